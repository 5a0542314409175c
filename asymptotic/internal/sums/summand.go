package sums

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/poly"
	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// part is one product in a summand, of which outer is free of the index.
type part struct{ outer, inner shape.Sum }

// varies reports whether e changes with n, or with the index of a sum around it.
func (r Summer) varies(e *expr.Expr, own string) bool {
	return own != r.Variable && e.Has(r.Variable) || slices.ContainsFunc(r.Indices, func(i reading.Index) bool {
		return i.Name != own && shape.Depends(e, i.Name)
	})
}

// shapes returns the normal form for the terms of a sum over s.
func (r Summer) shapes(s reading.Span) shape.Positive {
	return func(name string) bool {
		if name == s.Index {
			return r.PlainSign(s.Low) > 0
		}
		for _, i := range slices.Backward(r.Indices) {
			if i.Name == name {
				return r.PlainSign(i.Value) > 0
			}
		}
		return !slices.Contains(r.Real, name)
	}
}

// separate writes a summand as a sum of parts, with n outside wherever it can be taken out. Terms
// with the same outside stay together, since they may cancel.
func (r Summer) separate(summand *expr.Expr, s reading.Span) (parts []part) {
	p := r.shapes(s)
	terms := p.Of(summand)
	if !r.varies(summand, s.Index) && (len(terms) != 1 || s.Endless() ||
		!slices.ContainsFunc(terms[0].Factors, func(f shape.Factor) bool { return !f.Depends(s.Index) })) {
		return []part{{shape.Int(1), terms}}
	}
	for _, t := range terms {
		// Multiplying out is of use only if it takes n out of every part.
		separated := r.separateTerm(t, s, true)
		if len(separated) > 1 && slices.ContainsFunc(separated, func(x part) bool { return r.varies(x.inner.Expr(), s.Index) }) {
			separated = r.separateTerm(t, s, false)
		}
		for _, x := range separated {
			if len(terms)+len(separated) > 2 {
				outer := x.outer.Product()
				x.inner = p.Mul(x.inner, shape.Sum{{Coef: outer.Coef}})
				x.outer = p.Of(shape.Monic(outer.Factors...).Expr())
			}
			if at := slices.IndexFunc(parts, func(y part) bool {
				return x.outer.Same(y.outer) && r.addsUp(x.inner, s) && r.addsUp(y.inner, s)
			}); at >= 0 {
				parts[at].inner = p.Add(parts[at].inner, x.inner)
			} else {
				parts = append(parts, x)
			}
		}
	}
	return parts
}

// addsUp reports an inside that loses nothing by being added to others like it.
func (r Summer) addsUp(inner shape.Sum, s reading.Span) bool {
	return !r.varies(inner.Expr(), s.Index) && (s.Endless() || inner.Depends(s.Index) && !inner.Expr().Any(op.IsWave))
}

func (r Summer) separateTerm(t shape.Term, s reading.Span, multiplyOut bool) []part {
	p := r.shapes(s)
	parts := []part{{shape.Sum{{Coef: t.Coef}}, shape.Int(1)}}
	for _, f := range t.Factors {
		var product []part
		for _, y := range r.separateFactor(f, s, multiplyOut) {
			for _, x := range parts {
				r.Spend(8)
				product = append(product, part{p.Mul(x.outer, y.outer), p.Mul(x.inner, y.inner)})
			}
		}
		parts = product
	}
	return parts
}

func (r Summer) separateFactor(f shape.Factor, s reading.Span, multiplyOut bool) []part {
	p, one := r.shapes(s), shape.Int(1)
	power := f.Expr()
	whole := p.Of(power)
	switch {
	case !f.Depends(s.Index):
		return []part{{whole, one}}
	case !r.varies(power, s.Index):
		return []part{{one, whole}}
	}
	base := p.Of(f.Base)
	switch k, integer := f.Exponent.Int(); {
	case !base.Depends(s.Index):
		exponent, ok := p.Expand(f.Exponent, s.Index)
		if !ok {
			break
		}
		fixed, moving := exponent.Partition(s.Index)
		if sign := r.Sign(r.Read(f.Base)); sign > 0 || sign < 0 && r.WholeValued(fixed.Expr()) {
			return []part{{p.Pow(base, fixed), p.Pow(base, moving)}}
		}
	case f.Exponent.Depends(s.Index):
	case integer && k > 0 && k <= series.MaxMultipliedOut && (multiplyOut || len(base) == 1):
		if terms, ok := p.Expand(p.Pow(r.loosened(f.Base, s), f.Exponent), s.Index); ok && (len(terms) > 1 || !terms.Same(whole)) {
			var parts []part
			for _, t := range terms {
				parts = append(parts, r.separateTerm(t, s, multiplyOut)...)
			}
			return parts
		}
	case len(base) == 1 && !base.Same(whole):
		if x, ok := r.positivePart(base, s); ok {
			return []part{{p.Pow(x.outer, f.Exponent), p.Pow(x.inner, f.Exponent)}}
		}
	}
	return []part{{one, whole}}
}

// loosened writes a logarithm or an inner sum as several, in which n and the index are further apart.
func (r Summer) loosened(e *expr.Expr, s reading.Span) shape.Sum {
	p := r.shapes(s)
	switch e.Op() {
	case expr.OpLog:
		if b := e.Arg(0); b.Op() == expr.OpBinomial && !s.Endless() && r.bends(p.Of(b).Product(), s, -1) {
			log := func(x *expr.Expr) *expr.Expr { return op.Log(expr.New(expr.OpFactorial, x)) }
			return p.Of(expr.Sub(log(b.Arg(0)), expr.Add(log(b.Arg(1)), log(expr.Sub(b.Arg(0), b.Arg(1))))))
		}
		if x, ok := r.positivePart(p.Of(e.Arg(0)), s); ok {
			return p.Of(expr.Add(op.Log(x.outer.Expr()), op.Log(x.inner.Expr())))
		}
	case expr.OpSum:
		if loose := r.loosenedSum(e, s); loose != nil {
			return p.Of(loose)
		}
	}
	return p.Of(e)
}

// positivePart writes a product as outer·inner with a positive outer, so that roots and logarithms split.
func (r Summer) positivePart(product shape.Sum, s reading.Span) (part, bool) {
	if len(product) != 1 {
		return part{}, false
	}
	outer, inner := r.shapes(s).Split(product[0], s.Index)
	return part{outer, inner}, r.varies(outer.Expr(), s.Index) && r.Sign(r.Read(outer.Expr())) > 0
}

// rational factors a quotient of polynomials in the index, which is not 0.
func (r Summer) rational(f shape.Sum, s reading.Span) (result poly.Rational, ok bool) {
	p, ring, t := r.shapes(s), r.ring(), f.Product()
	result.Lead = r.Read(expr.Rat(t.Coef))
	for _, x := range t.Factors {
		if !x.Depends(s.Index) {
			result.Lead = r.Mul(result.Lead, r.Read(x.Expr()))
			continue
		}
		k, whole := x.Exponent.Int()
		if !whole || max(k, -k) > maxPolynomialTerms {
			return result, false
		}
		top, bottom, ok := p.Rational(p.Of(x.Base), s.Index)
		if !ok || max(len(top), len(bottom)) > maxPolynomialTerms {
			return result, false
		}
		above, below := ring.Of(top, r.Read), ring.Of(bottom, r.Read)
		if len(above) == 0 || len(below) == 0 {
			return result, false
		}
		result = ring.Times(ring.Times(result, ring.Factor(above), k), ring.Factor(below), -k)
	}
	return result, t.Coef.Sign() != 0
}

func (r Summer) ring() poly.Ring { return poly.Ring{Forms: r.Algebra} }

// smooth reports whether e has no jump, corner or unknown part.
func smooth(e *expr.Expr) bool {
	return !e.Any(func(node *expr.Expr) bool { return op.Of(node.Op()).Smoothness != op.Analytic })
}

// wholeNumber returns f if it is a small integer, or else 0.
func wholeNumber(f *series.Form) (int, bool) {
	if k, whole := f.ConstantTerm().Int(); whole && f.Top == nil {
		return k, true
	}
	return 0, false
}
