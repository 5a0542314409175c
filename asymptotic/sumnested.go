package asymptotic

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// loosenedSum rewrites a sum inside the terms of another over s, as sums that each depend on n or on
// the outer index but not on both. It returns nil if that fails.
func (r *reader) loosenedSum(inner *expr.Expr, s span) *expr.Expr {
	p, summand, name := r.shapes(s), inner.Arg(0), inner.Arg(1).Name()
	between := func(term, low, high *expr.Expr) *expr.Expr {
		return expr.New(expr.OpSum, term, inner.Arg(1), low, high)
	}
	if name != s.index && (shape.Depends(summand, s.index) || r.varies(summand, name)) {
		within := shape.Positive(func(other string) bool { return other != name && p(other) })
		terms, ok := within.Expand(within.Of(summand), name)
		if !ok || IsSeries(inner) && len(terms) > 1 {
			return nil
		}
		total := expr.Int(0)
		for _, t := range terms {
			free, bound := within.Split(t, name)
			if bound.Depends(s.index) || r.varies(bound.Expr(), name) || !within.Total(free.Expr()) {
				return nil
			}
			total = expr.Add(total, expr.Mul(free.Expr(), between(bound.Expr(), inner.Arg(2), inner.Arg(3))))
		}
		return total
	}
	if first, found := r.startOfTails(inner, s); found {
		return expr.Sub(between(summand, first, inner.Arg(3)), between(summand, first, expr.Sub(inner.Arg(2), expr.Int(1))))
	}
	return nil
}

// startOfTails takes a sum or product from k + d to a limit that is free of k, the index of s. If that
// limit is never passed, it returns where the longest of these tails starts.
func (r *reader) startOfTails(inner *expr.Expr, s span) (first *expr.Expr, found bool) {
	p, name := r.shapes(s), inner.Arg(1).Name()
	slope, offset, linear := p.Linear(p.Of(inner.Arg(2)), s.index)
	d, whole := offset.Int()
	low, fixed := wholeNumber(s.low)
	if !linear || !slope.Same(shape.Int(1)) || !whole || !fixed || s.endless() || IsSeries(inner) ||
		shape.Depends(inner.Arg(3), s.index) || name != s.index && shape.Depends(inner.Arg(0), s.index) || r.varies(inner.Arg(0), name) {
		return nil, false
	}
	last := r.read(expr.New(expr.OpFloor, inner.Arg(3)))
	return expr.Int(int64(low + d)), r.Sign(r.Sub(last, r.Plus(s.high, d-1))) >= 0
}

// carriedSum takes Σ g(k)·∏ f(j) with j from k + d to H, into which a linear recurrence unrolls.
// It is P(H)·Σ g(k)/P(k + d − 1), where P is the product from the start.
func (r *reader) carriedSum(term shape.Sum, s span) *series.Form {
	t := term.Product()
	at := slices.IndexFunc(t.Factors, func(f shape.Factor) bool {
		return f.Base.Op() == expr.OpProd && f.Depends(s.index) && r.varies(f.Base, s.index) && !f.Exponent.Depends(s.index)
	})
	if at < 0 {
		return nil
	}
	tail, times := t.Factors[at].Base, t.Factors[at].Exponent
	first, found := r.startOfTails(tail, s)
	k, whole := times.Int()
	if !found || !whole {
		return nil
	}
	t.Factors = slices.Concat(t.Factors[:at], t.Factors[at+1:])
	factor, before := tail.Arg(0), expr.Sub(tail.Arg(2), expr.Int(1))
	upTo := func(high *expr.Expr) *expr.Expr {
		return expr.Pow(expr.New(expr.OpProd, factor, tail.Arg(1), first, high), times.Expr())
	}
	factors := span{tail.Arg(1).Name(), r.read(first), r.N.Form()}
	if r.neverVanishes(factor, factors) {
		return r.Mul(r.read(upTo(tail.Arg(3))), r.sum(expr.Div(t.Expr(), upTo(before)), s))
	}
	if k < 0 || r.varies(t.Expr(), s.index) || !r.TendsTo(s.high, 1) {
		return nil
	}
	// An early factor may be 0, so P is known only up to a constant, and so is the sum.
	weights, carried := r.definedTerms(t.Expr(), s), r.definedTerms(factor, factors)
	var logs, a *antidifference
	product := func(limit *series.Form) *series.Form { return r.Exp(r.Scale(r.partialSum(logs, limit), exact.Int(k))) }
	if untilPeriod(func() {
		inner := r.ofIndex()
		if r.Sign(inner.readAt(factor, factors.index, r.N.Form())) <= 0 {
			exact.Stuck("the factors of %s do not end up positive", tail.Unicode())
		}
		logs = r.antidifferenceOf(expr.New(expr.OpLog, factor), factors.index)
		a = r.antidifference(r.Div(inner.readAt(t.Expr(), s.index, r.N.Form()), product(inner.readAt(before, s.index, r.N.Form()))), r.kept)
	}) > 0 {
		return nil
	}
	a.summand, a.index, a.kept, r.truncated = term.Expr(), s.index, r.kept, true
	start := wobble{kind: unknownValue, of: s.low, source: anonymous(a.summand, s.index)}
	if weights.sign > 0 && carried.sign > 0 && r.converges(a) {
		start.kind = positiveValue
	}
	sum := r.Add(r.partialSum(a, s.high), series.Constant(r.remainder(start)))
	return r.Mul(sum, product(r.read(expr.New(expr.OpFloor, tail.Arg(3)))))
}

// neverVanishes reports whether a factor is proved to have a value other than 0 all along s.
func (r *reader) neverVanishes(factor *expr.Expr, s span) (proved bool) {
	return exact.Succeeds(func() { r.definedTerms(expr.Div(expr.Int(1), factor), s) })
}
