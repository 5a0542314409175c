package sums

import (
	"math/big"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/poly"
	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

func (r Summer) multiplyOut(factor *expr.Expr, name string, from *series.Form, count int) *series.Form {
	product := series.Integer(1)
	for i := range count {
		product = r.CompactProduct(product, r.ReadAt(factor, name, r.Plus(from, i)))
	}
	return product
}

// product takes a span that is not empty.
func (r Summer) product(e *expr.Expr, s reading.Span) (value *series.Form) {
	factor := e.Arg(0)
	if s.Fixed() {
		if count := r.Count(s).ConstantTerm(); r.Field.Expr(count) == nil && r.PlainSign(r.Plus(r.Count(s), 1)) <= 0 {
			exact.Stuck("cannot tell whether %s has any factors", e.Unicode())
		}
	}
	if s.Endless() && s.Low.Top == nil && !r.varies(factor, s.Index) {
		return r.endlessProduct(e, s)
	}
	t, method := r.shapes(s).Of(factor).Product(), "Γ's recurrence"
	if s.Endless() || exact.Attempt(func() { value = r.closedProduct(t, s) }) != nil {
		value, method = r.productByLogs(factor, s), "the sum of its logarithms"
	}
	r.Note(reading.Step{Rule: reading.RuleSum, Of: e, Name: method}, value)
	return value
}

// boundedProduct takes a bounded number of factors, which changes with n and may be 0.
func (r Summer) boundedProduct(factor *expr.Expr, s reading.Span) *series.Form {
	t := r.Lead(r.ReadAt(factor, s.Index, r.Add(s.Low, series.Constant(r.Field.Abs(r.Field.Bounded(false))))))
	if r.Growth(t.Monomial) != 0 || r.Field.Sign(t.Coef) <= 0 {
		exact.Stuck("cannot tell how many factors %s a product has", factor.Unicode())
	}
	return series.Constant(r.Field.Bounded(true))
}

// endlessProduct is the limit of the partial products.
func (r Summer) endlessProduct(e *expr.Expr, s reading.Span) *series.Form {
	defer r.Untraced()()
	var limit *exact.Const
	for _, found := range reading.Cover(r.Region, reading.Scene{Modulus: 1}, func(inner *reading.Reader) reading.Course {
		return inner.CourseOf(On(inner).product(e, reading.Span{Index: s.Index, Low: s.Low, High: r.N.Form()}), reading.AimLimit)
	}) {
		c := found.Seen
		if !c.Converges() || c.Diverges() || limit != nil && !r.Field.IsZero(r.Field.Sub(*limit, c.Low.Value)) {
			exact.Stuck("%s is not known to converge", e.Unicode())
		}
		limit = &c.Low.Value
	}
	return series.Constant(*limit)
}

// closedProduct takes factors that are each a power of a constant or of a rational function with real roots.
func (r Summer) closedProduct(t shape.Term, s reading.Span) *series.Form {
	p := r.shapes(s)
	// The constant factors are raised at once, so that signs which cancel do not split n by its parity.
	value, lead := series.Integer(1), r.Read(expr.Rat(t.Coef))
	for _, f := range t.Factors {
		_, whole := f.Exponent.Int()
		switch {
		case !shape.Depends(f.Base, s.Index):
			base := r.Read(f.Base)
			if r.Sign(base) <= 0 && !whole && !r.wholeAlong(f.Exponent.Expr(), s) || r.IsZero(base) && !f.Exponent.Same(shape.Int(1)) {
				exact.Stuck("%s may have no value", f.Expr().Unicode())
			}
			value = r.Mul(value, r.raised(base, r.sum(f.Exponent.Expr(), s)))
		case f.Exponent.Depends(s.Index):
			exact.Stuck("an exponent holds the index")
		default:
			monic, constant := r.productOfPower(p.Of(f.Base), f.Exponent, s)
			value, lead = r.CompactProduct(value, monic), r.Mul(lead, constant)
		}
	}
	return r.Mul(value, r.raised(lead, r.Count(s)))
}

// wholeAlong reports whether e is an integer for each index of s.
func (r Summer) wholeAlong(e *expr.Expr, s reading.Span) bool {
	return r.WholeValued(op.With(e, s.Index, expr.New(expr.OpFloor, expr.Symbol(s.Index)))) && !e.Any(func(node *expr.Expr) bool {
		return node.Op() == expr.OpPow && node.Arg(1).Op() != expr.OpNumber
	})
}

// raised takes an exponent that is a positive integer, unless the base is positive.
func (r Summer) raised(base, exponent *series.Form) *series.Form {
	switch r.Sign(base) {
	case 0:
		return series.Zero()
	case -1:
		return r.Mul(r.Rotate(r.Scale(exponent, r.Field.Pi())).Cos, r.raised(r.Neg(base), exponent))
	}
	return r.Exp(r.Mul(exponent, r.Log(base)))
}

// productOfPower leaves it to the caller to multiply by lead for each index.
func (r Summer) productOfPower(base, exponent shape.Sum, s reading.Span) (value, lead *series.Form) {
	k, whole := exponent.Int()
	f, rational := r.rational(base, s)
	if !rational && whole && k > 0 {
		return r.Power(r.doublingProduct(base, s), exact.Int(k)), series.Integer(1)
	}
	if !rational || slices.ContainsFunc(f.Factors, func(x poly.Power) bool { return x.Degree() > 1 }) {
		exact.Stuck("%s does not split into linear factors", base.Expr().Unicode())
	}
	r.requireNoPoles(base.Expr(), s)
	value, sign := series.Integer(1), r.Sign(f.Lead)
	for _, x := range f.Factors {
		rising, side := r.rising(x.Poly[0], s)
		if x.Times%2 != 0 {
			sign *= side
		} else {
			sign *= side * side
		}
		r.Current = shape.Factor{Base: base.Expr(), Exponent: exponent}.Expr()
		value = r.CompactProduct(value, r.Power(rising, exact.Int(x.Times)))
	}
	if whole {
		return r.Power(value, exact.Int(k)), r.Power(f.Lead, exact.Int(k))
	}
	if sign <= 0 {
		exact.Stuck("%s is not known to be positive", base.Expr().Unicode())
	}
	return r.raised(r.Mul(value, r.raised(f.Lead, r.Count(s))), r.Read(exponent.Expr())), series.Integer(1)
}

// rising returns the product of k + shift over s, and the sign that all those share, or 0.
func (r Summer) rising(shift *series.Form, s reading.Span) (product *series.Form, side int) {
	first, last := r.Add(s.Low, shift), r.Add(s.High, shift)
	switch {
	case r.Sign(first) > 0:
		r.Sparingly(func() { product = r.Mul(r.GammaPower(r.Plus(last, 1), 1), r.GammaPower(first, -1)) })
		if product.Series && !product.Wobbles {
			product = series.Single(r.Factorise(product)) // Its later terms then need no place among other powers.
		}
		return product, 1
	case r.Sign(last) < 0:
		size := r.Mul(r.GammaPower(r.Sub(series.Integer(1), first), 1), r.GammaPower(r.Neg(last), -1))
		return r.Mul(r.raised(series.Integer(-1), r.Count(s)), size), -1
	case r.IsZero(last):
		return series.Zero(), 0
	}
	var below *series.Form
	if failure := exact.Attempt(func() { below = r.GammaPower(first, -1) }); failure != nil {
		// A parameter may be at any of the poles. The reflection formula holds there too.
		z := r.Formula(first)
		if z == nil || first.Top != nil {
			panic(failure)
		}
		pi := expr.New(expr.OpPi)
		shown := expr.Div(expr.Mul(expr.New(expr.OpGamma, expr.Sub(expr.Int(1), z)), expr.New(expr.OpSin, expr.Mul(pi, z))), pi)
		below = series.Constant(r.Remainder(reading.Wobble{Kind: reading.UnknownValue, Of: first, Shown: shape.Plain().Normal(shown)}))
	}
	r.Sparingly(func() { product = r.Mul(r.GammaPower(r.Plus(last, 1), 1), below) })
	return product, 0
}

// requireNoPoles checks that no divisor in a rational function is 0 at an index of s.
func (r Summer) requireNoPoles(e *expr.Expr, s reading.Span) {
	for _, arg := range e.Args() {
		r.requireNoPoles(arg, s)
	}
	if e.Op() != expr.OpDiv || !shape.Depends(e.Arg(1), s.Index) {
		return
	}
	f, ok := r.rational(r.shapes(s).Of(e.Arg(1)), s)
	if !ok || slices.ContainsFunc(f.Factors, func(x poly.Power) bool { return x.Degree() > 2 }) {
		undefinedTerms(e, s)
	}
	for _, x := range f.Factors {
		root := r.Neg(x.Poly[0])
		if x.Degree() > 1 || r.Sign(r.Sub(s.Low, root)) > 0 || !s.Endless() && r.Sign(r.Sub(root, s.High)) > 0 {
			continue
		}
		if r.Sign(r.Sub(root, r.Floor(root))) == 0 {
			r.Current = e
			exact.Reject("divides by zero")
		}
	}
}

// doublingProduct telescopes cos u, if u halves at each step, and 1 + u, if u is squared.
func (r Summer) doublingProduct(factor shape.Sum, s reading.Span) *series.Form {
	p, e := r.shapes(s), factor.Expr()
	if e.Op() == expr.OpCos {
		if ratio, ok := p.Geometric(p.Of(e.Arg(0)), s.Index); ok && ratio.Same(p.Div(shape.Int(1), shape.Int(2))) {
			sine := func(k *series.Form) *series.Form { return r.Rotate(r.ReadAt(e.Arg(0), s.Index, k)).Sin }
			if last := sine(s.High); r.Sign(last) != 0 {
				return r.Div(sine(r.Plus(s.Low, -1)), r.Mul(last, r.raised(series.Integer(2), r.Count(s))))
			}
		}
	}
	if u := p.Add(factor, shape.Int(-1)); len(u) == 1 && u[0].Coef.Cmp(big.NewRat(1, 1)) == 0 &&
		!slices.ContainsFunc(u[0].Factors, func(f shape.Factor) bool {
			ratio, ok := p.Geometric(f.Exponent, s.Index)
			return !ok || !ratio.Same(shape.Int(2)) || shape.Depends(f.Base, s.Index)
		}) {
		gap := func(k *series.Form) *series.Form { return r.Sub(series.Integer(1), r.ReadAt(u.Expr(), s.Index, k)) }
		if first := gap(s.Low); r.Sign(first) != 0 {
			return r.Div(gap(r.Plus(s.High, 1)), first)
		}
	}
	exact.Stuck("%s does not telescope", e.Unicode())
	return nil
}
