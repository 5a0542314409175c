package sums

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// methodSteps is what one way to a mixed sum may spend, so that it leaves some for the others.
const methodSteps = 200_000

// mixedSum takes a summand from which n cannot be factored out, and tries the exact methods first.
func (r Summer) mixedSum(term shape.Sum, s reading.Span) (total *series.Form) {
	summand := term.Expr()
	r.requireEnds(term, s)
	for _, method := range []struct {
		name string
		sum  func(shape.Sum, reading.Span) *series.Form
	}{
		{"the mean of its terms", r.meanSum},
		{"its one term that is not 0", r.sumOverZero},
		{"dividing by the product", r.carriedSum},
		{"a shift of the index", r.shiftedSum},
		{"a hypergeometric identity", r.hyperSum},
		{"partial fractions", func(term shape.Sum, s reading.Span) *series.Form { return r.fractionSum(term, s, 1) }},
		{"leaving out its floors", r.unroundedSum},
		{"a Riemann sum", r.riemannSum},
		{"the Riemann sum of an improper integral", r.improperSum},
		{"comparison with an integral", func(term shape.Sum, s reading.Span) *series.Form { return r.fractionSum(term, s, 2) }},
		{"terms that are uniformly equivalent", r.equivalentSum},
		{"its weights", r.weightedSum},
		{"its largest terms", r.peakedSum},
		{"Laplace's method", r.gaussianSum},
		{"multiplying out", r.expandedSum},
		{"the order of its terms", r.evenSum},
	} {
		// A method may look beyond the span, where a term need have no value.
		if r.Within(methodSteps, func() { exact.Succeeds(func() { total = method.sum(term, s) }) }) == nil && total != nil {
			r.sumMethod = method.name
			return total
		}
	}
	r.Irregular = true
	r.Spend(1) // A spent budget is the better reason.
	exact.Stuck("the terms %s mix %s with the index", summand.Unicode(), r.Variable)
	return nil
}

// meanSum takes fixed limits. By continuity, the mean of the terms is the summand at some point between
// them. Without continuity it still has the order and the sign that all terms share.
func (r Summer) meanSum(term shape.Sum, s reading.Span) *series.Form {
	if !s.Fixed() {
		return nil
	}
	r.Irregular = true
	mean := r.ReadAt(term.Expr(), s.Index, r.Add(r.Plus(s.Low, -1), series.Constant(r.Field.Bounded(true))))
	if limit, _ := r.Field.Settle(r.Lead(mean).Coef); limit.Wobbles() {
		var total *series.Form
		if exact.Succeeds(func() { total = r.equivalentSum(term, s) }) && total != nil {
			return total
		}
	}
	if !smooth(term.Expr()) {
		mean = r.roughly(mean)
	}
	return r.Mul(r.Count(s), mean)
}

// roughly keeps only the order and the sign of f.
func (r Summer) roughly(f *series.Form) *series.Form {
	t := r.Lead(f)
	t.Coef = r.Field.Mul(exact.Int(r.Field.Sign(t.Coef)), r.Field.Bounded(true))
	return series.Single(t)
}

// requireEnds rejects a sum whose first or last term has no value, or that passes a pole.
func (r Summer) requireEnds(term shape.Sum, s reading.Span) {
	if s.Fixed() {
		return
	}
	r.WithoutSplitting(func() { // Each method proves for itself that the terms are defined.
		r.ReadAt(term.Expr(), s.Index, s.Low)
		if !s.Endless() {
			r.ReadAt(term.Expr(), s.Index, s.High)
		}
		if _, rational := r.rational(term, s); rational {
			r.requireNoPoles(term.Expr(), s)
		}
	})
}

// sumOverZero takes terms with a factor 0^(H − k), into which (1 − c)^(H − k) turns for c = 1.
func (r Summer) sumOverZero(term shape.Sum, s reading.Span) *series.Form {
	p, t := r.shapes(s), term.Product()
	for i, f := range t.Factors {
		slope, _, _ := p.Linear(f.Exponent, s.Index)
		others := t.Drop(i).Expr()
		if !s.Endless() && s.Low.Top == nil && slope.Same(shape.Int(-1)) && !shape.Depends(f.Base, s.Index) && r.IsZero(r.Read(f.Base)) && !r.varies(others, s.Index) {
			r.definedTerms(others, s)
			return r.ReadAt(term.Expr(), s.Index, s.High)
		}
	}
	return nil
}

// shiftedSum looks for an integer h such that n comes out of the summand once h ± index is the index.
func (r Summer) shiftedSum(term shape.Sum, s reading.Span) (total *series.Form) {
	p, summand, k := r.shapes(s), term.Expr(), expr.Symbol(s.Index)
	summand.Any(func(node *expr.Expr) bool {
		if !op.IsSum(node) || summand.Any(func(x *expr.Expr) bool { return x.Op().IsBinder() || shape.Subscripted(x.Name(), s.Index) }) {
			return false
		}
		slope, offset, linear := p.Linear(p.Of(node), s.Index)
		sign, _ := slope.Int()
		offset = slices.DeleteFunc(slices.Clone(offset), func(t shape.Term) bool { return !r.varies(t.Expr(), s.Index) })
		if !linear || sign*sign != 1 || len(offset) == 0 || !r.WholeValued(offset.Expr()) {
			return false
		}
		h := r.Read(offset.Expr())
		if h.Wobbles {
			return false
		}
		if r.Sign(h) < 0 {
			h, offset, sign = r.Neg(h), offset.Neg(), -sign
		}
		moved := reading.Span{Index: s.Index, Low: r.Add(h, s.Low)}
		switch {
		case s.Endless() && sign < 0:
			return false
		case sign < 0:
			moved.Low, moved.High = r.Sub(h, s.High), r.Sub(h, s.Low)
		case !s.Endless():
			moved.High = r.Add(h, s.High)
		}
		shifted := op.With(summand, s.Index, expr.Mul(expr.Int(int64(sign)), expr.Sub(k, offset.Expr())))
		if !slices.ContainsFunc(r.separate(shifted, moved), func(x part) bool { return r.varies(x.inner.Expr(), s.Index) }) {
			total = r.sum(shifted, moved)
		}
		return total != nil
	})
	return total
}

func (r Summer) expandedSum(term shape.Sum, s reading.Span) *series.Form {
	if terms, ok := r.shapes(s).Expand(term, s.Index); ok && len(terms) > 1 {
		return r.sum(terms.Expr(), s)
	}
	return nil
}
