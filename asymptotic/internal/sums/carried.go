package sums

import (
	"cmp"

	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// carried is Σ weight(k)·∏ factor(j), with j from k + d to a limit H. A linear recurrence unrolls into that.
type carried struct {
	weight, factor *expr.Expr
	// before is k + d − 1, and first the lowest j of all.
	before, first, last *expr.Expr
	// factors is the span of j, which is taken to have no end.
	factors reading.Span
}

func (c carried) product(low, high *expr.Expr) *expr.Expr {
	return expr.New(expr.OpProd, c.factor, expr.Symbol(c.factors.Index), low, high)
}

// carriedSum finds P(H)·Σ weight(k)/P(k + d − 1), where P is the product from the start.
func (r Summer) carriedSum(term shape.Sum, s reading.Span) (total *series.Form) {
	power, others, found := term.Product().Without(func(f shape.Factor) bool {
		_, whole := f.Exponent.Int()
		return f.Base.Op() == expr.OpProd && whole && f.Depends(s.Index) && r.varies(f.Base, s.Index)
	})
	if !found {
		return nil
	}
	tail := power.Base
	first, found := r.startOfTails(tail, s)
	if !found {
		return nil
	}
	c := carried{
		weight: others.Expr(), factor: shape.Factor{Base: tail.Arg(0), Exponent: power.Exponent}.Expr(),
		before: expr.Sub(tail.Arg(2), expr.Int(1)), first: first, last: tail.Arg(3),
		factors: reading.Span{Index: tail.Arg(1).Name(), Low: r.Read(first)},
	}
	if exact.Attempt(func() { total = r.telescopedProducts(c, s) }) == nil && total != nil {
		return total
	}
	if !shape.Depends(c.factor, c.factors.Index) && r.Sign(r.Read(c.factor)) != 0 {
		return r.sum(expr.Mul(c.weight, expr.Pow(c.factor, expr.Sub(expr.New(expr.OpFloor, c.last), c.before))), s)
	}
	if r.varies(c.factor, c.factors.Index) {
		return nil
	}
	plain := !r.varies(c.weight, s.Index) && r.TendsTo(s.High, 1)
	try := func(method func(carried, reading.Span) *series.Form) bool {
		return plain && exact.Catch(func() { total = method(c, s) }, exact.Obstacle) == nil && total != nil
	}
	switch {
	case r.Kept == reading.FirstKept && try(r.forgetfulSum):
		return total
	case r.neverVanishes(c.factor, c.factors):
		return r.Mul(r.Read(c.product(first, c.last)), r.sum(expr.Div(c.weight, c.product(first, c.before)), s))
	case try(r.sumAfterZero):
		return total
	}
	return nil
}

// telescopedProducts takes weights w·(factor − 1), which make each term a difference of two products.
func (r Summer) telescopedProducts(c carried, s reading.Span) *series.Form {
	p := r.shapes(s)
	weight, rational := r.rational(p.Of(c.weight), s)
	growth, alsoRational := r.rational(p.Of(expr.Sub(op.With(c.factor, c.factors.Index, c.before), expr.Int(1))), s)
	if !rational || !alsoRational || r.IsZero(growth.Lead) {
		return nil
	}
	w := r.ring().Times(weight, growth, -1)
	if len(w.Factors) > 0 {
		return nil
	}
	r.requireNoPoles(p.Normal(c.weight), s)
	tail := c.product(c.before, c.last)
	return r.Mul(w.Lead, r.Sub(r.ReadAt(tail, s.Index, s.Low), r.ReadAt(tail, s.Index, r.Plus(s.High, 1))))
}

// neverVanishes reports whether a factor is proved to have a value other than 0 all along s.
func (r Summer) neverVanishes(factor *expr.Expr, s reading.Span) (proved bool) {
	return exact.Succeeds(func() { proved = r.WithoutSplitting(func() { r.definedTerms(expr.Div(expr.Int(1), factor), s) }) }) && proved
}

// late reads the weight, and the factor that comes with it, for large k.
func (r Summer) late(c carried, s reading.Span) (weight, factor *series.Form) {
	inner := r.ofIndex()
	if reading.UntilPeriod(func() {
		weight = inner.ReadAt(c.weight, s.Index, r.N.Form())
		factor = inner.ReadAt(c.factor, c.factors.Index, inner.ReadAt(c.before, s.Index, r.N.Form()))
	}) > 0 || r.Sign(factor) <= 0 {
		exact.Stuck("the factors %s do not end up positive", c.factor.Unicode())
	}
	return weight, factor
}

// forgetfulSum takes factors that wipe out the early terms. The sum obeys Z(k) = factor·Z(k − 1) + weight.
// If a u does so to leading order, and u/P tends to infinity, then Z ~ u by the Stolz–Cesàro theorem.
func (r Summer) forgetfulSum(c carried, s reading.Span) *series.Form {
	weight, factor := r.late(c, s)
	loss := r.Sub(series.Integer(1), factor)
	if factor.Wobbles || r.IsZero(weight) || r.Sign(loss) <= 0 {
		return nil
	}
	size := r.Lead(weight)
	u := r.Quotient(size.Monomial, r.Lead(loss).Monomial).Form()
	gain := r.Lead(r.Sub(series.Integer(1), r.Div(r.Mul(factor, r.Compose(u, r.Plus(r.N.Form(), -1))), u)))
	if gain.Coef.Is(0) || r.CompareGrowth(gain.Monomial, r.Lead(loss).Monomial) != 0 || r.Summable(gain.Monomial) || r.Field.Sign(gain.Coef) <= 0 {
		return nil
	}
	coef, settles := r.Field.Settle(size.Coef)
	if sign, _ := r.Field.KnownSign(size.Coef); settles && !coef.Wobbles() {
		coef = r.Field.Add(coef, r.Field.Fading())
	} else {
		coef = r.Field.Mul(exact.Int(cmp.Or(sign, 1)), r.Field.Bounded(sign != 0))
	}
	r.definedTerms(c.weight, s)
	r.definedTerms(c.factor, c.factors)
	r.Truncated, r.Irregular = true, true
	beyond := r.ReadAt(c.product(expr.Add(c.before, expr.Int(1)), c.last), s.Index, s.High)
	return r.Mul(beyond, r.Scale(r.Compose(u, s.High), r.Field.Div(coef, gain.Coef)))
}

// sumAfterZero allows an early factor to be 0. Then P is known only up to a constant, and so is the sum.
func (r Summer) sumAfterZero(c carried, s reading.Span) *series.Form {
	weight, _ := r.late(c, s)
	weights, factors := r.definedTerms(c.weight, s), r.definedTerms(c.factor, c.factors)
	product := func(limit *series.Form) *series.Form { return r.lateProduct(c.factor, c.factors.Index, limit) }
	a := r.antidifference(r.Div(weight, product(r.ReadAt(c.before, s.Index, r.N.Form()))), r.Kept)
	a.summand, a.index, a.kept, r.Truncated = expr.Div(c.weight, c.product(c.first, c.before)), s.Index, r.Kept, true
	start := reading.Wobble{Kind: reading.UnknownValue, Of: s.Low, From: s.Low, Source: anonymous(a.summand, s.Index), Kept: r.Kept}
	if weights.sign > 0 && factors.sign > 0 && r.converges(a) {
		start.Kind = reading.PositiveValue
	}
	return r.Mul(r.Add(r.partialSum(a, s.High), series.Constant(r.Remainder(start))), product(r.Read(expr.New(expr.OpFloor, c.last))))
}
