package asymptotic

import (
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
	if !shape.Depends(summand, name) && !IsSeries(inner) && !s.endless() {
		count := expr.Add(expr.Sub(r.rounded(expr.OpFloor, inner.Arg(3), s), r.rounded(expr.OpCeil, inner.Arg(2), s)), expr.Int(1))
		var counts bool
		if exact.Succeeds(func() { counts = r.signOf(uniform{r, s, p}.bounds(p.Of(count)).low) >= 0 }) && counts && p.Total(summand) {
			return expr.Mul(summand, count)
		}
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
		shape.Depends(inner.Arg(3), s.index) || name != s.index && shape.Depends(inner.Arg(0), s.index) {
		return nil, false
	}
	last := r.read(inner.Arg(3))
	return expr.Int(int64(low + d)), r.Sign(r.Sub(last, r.Plus(s.high, d-1))) >= 0
}

// rounded returns a limit of an inner sum as an integer.
func (r *reader) rounded(round expr.Op, limit *expr.Expr, s span) *expr.Expr {
	if r.wholeAlong(limit, s) {
		return limit
	}
	return expr.New(round, limit)
}
