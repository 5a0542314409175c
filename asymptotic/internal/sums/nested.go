package sums

import (
	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// loosenedSum rewrites a sum inside the terms of another over s, as sums that each depend on n or on
// the outer index but not on both. It returns nil if that fails.
func (r Summer) loosenedSum(inner *expr.Expr, s reading.Span) *expr.Expr {
	p, summand, name := r.shapes(s), inner.Arg(0), inner.Arg(1).Name()
	between := func(term, low, high *expr.Expr) *expr.Expr {
		return expr.New(expr.OpSum, term, inner.Arg(1), low, high)
	}
	if !shape.Depends(summand, name) && !op.IsSeries(inner) && !s.Endless() {
		count := expr.Add(expr.Sub(r.rounded(expr.OpFloor, inner.Arg(3), s), r.rounded(expr.OpCeil, inner.Arg(2), s)), expr.Int(1))
		var counts bool
		if exact.Succeeds(func() { counts = r.SignOf(uniform{r, s, p}.bounds(p.Of(count)).Low) >= 0 }) && counts && p.Total(summand) {
			return expr.Mul(summand, count)
		}
	}
	if name != s.Index && (shape.Depends(summand, s.Index) || r.varies(summand, name)) {
		within := shape.Positive(func(other string) bool { return other != name && p(other) })
		terms, ok := within.Expand(within.Of(summand), name)
		if !ok || op.IsSeries(inner) && len(terms) > 1 {
			return nil
		}
		total := expr.Int(0)
		for _, t := range terms {
			free, bound := within.Split(t, name)
			if bound.Depends(s.Index) || r.varies(bound.Expr(), name) || !within.Total(free.Expr()) {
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
func (r Summer) startOfTails(inner *expr.Expr, s reading.Span) (first *expr.Expr, found bool) {
	p, name := r.shapes(s), inner.Arg(1).Name()
	slope, offset, linear := p.Linear(p.Of(inner.Arg(2)), s.Index)
	d, whole := offset.Int()
	low, fixed := wholeNumber(s.Low)
	if !linear || !slope.Same(shape.Int(1)) || !whole || !fixed || s.Endless() || op.IsSeries(inner) ||
		shape.Depends(inner.Arg(3), s.Index) || name != s.Index && shape.Depends(inner.Arg(0), s.Index) {
		return nil, false
	}
	last := r.Read(inner.Arg(3))
	return expr.Int(int64(low + d)), r.Sign(r.Sub(last, r.Plus(s.High, d-1))) >= 0
}

// rounded returns a limit of an inner sum as an integer.
func (r Summer) rounded(round expr.Op, limit *expr.Expr, s reading.Span) *expr.Expr {
	if r.wholeAlong(limit, s) {
		return limit
	}
	return expr.New(round, limit)
}
