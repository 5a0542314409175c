package sums

import (
	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// sumPieces is the number of stretches, of equal length on a log scale, into which a sum is cut.
// Its bounds are loose by at most that root of the upper limit, for terms like powers of the index.
const sumPieces = 16

// total bounds a sum whose lower limit is fixed.
func (r Summer) total(e *expr.Expr) reading.Bracket {
	summand, index := e.Arg(0), e.Arg(1).Name()
	first := r.Read(expr.New(expr.OpCeil, e.Arg(2)))
	if op.IsSeries(e) || first.Top != nil || first.Wobbles {
		exact.Stuck("the limits of a sum have no bounds")
	}
	last := r.squeeze(expr.New(expr.OpFloor, e.Arg(3)))
	if last.High.Infinite != 0 {
		result := r.boundedTotal(summand, reading.Span{Index: index, Low: first, High: r.N.Form()})
		if r.CompareBounds(last.Low, reading.Bound{Form: first}) >= 0 {
			result.Low = r.firstTerm(summand, index, first)
		}
		return result
	}
	each := r.termsBetween(summand, reading.Span{Index: index, Low: first, High: last.High.Form})
	if !r.TendsTo(last.Low.Finite(), 1) {
		most := r.Greater(reading.Bound{Form: r.Count(reading.Span{Index: index, Low: first, High: last.High.Form})}, reading.Bound{Form: series.Zero()})
		return r.BracketProduct(each, reading.Bracket{Low: reading.Bound{Form: series.Zero()}, High: most})
	}
	if r.SignOf(each.Low) < 0 {
		size := r.piecewiseTotal(op.Abs(summand), reading.Span{Index: index, Low: first, High: last.High.Form}, 1)
		return reading.Bracket{Low: r.Negated(size), High: size}
	}
	result := reading.Bracket{
		Low:  r.piecewiseTotal(summand, reading.Span{Index: index, Low: first, High: last.Low.Form}, -1),
		High: r.piecewiseTotal(summand, reading.Span{Index: index, Low: first, High: last.High.Form}, 1),
	}
	if r.SignOf(result.Low) == 0 {
		result.Low = r.firstTerm(summand, index, first)
	}
	return result
}

// firstTerm is a lower bound on a sum of non-negative terms that is not empty.
func (r Summer) firstTerm(summand *expr.Expr, index string, first *series.Form) reading.Bound {
	value := r.ReadAt(summand, index, first)
	if _, signed := r.EventualSign(value); signed && !value.Wobbles {
		return reading.Bound{Form: value}
	}
	return reading.Bound{Form: series.Zero()}
}

func (r Summer) termsBetween(summand *expr.Expr, over reading.Span) reading.Bracket {
	return reading.Squeezer{Reader: r.Reader, Ranging: []reading.Span{over}}.Squeeze(summand)
}

// piecewiseTotal bounds a growing sum of non-negative terms from below (side −1) or above (side 1).
// A stretch of length l holds between l − 1 and l + 1 integers.
func (r Summer) piecewiseTotal(summand *expr.Expr, over reading.Span, side int) reading.Bound {
	total := reading.ExactBracket(series.Zero())
	size := r.Lead(over.High).Form()
	for i, from := 1, over.Low; i <= sumPieces+1; i++ {
		to := r.Power(size, exact.Ratio(i, sumPieces))
		if i >= sumPieces {
			to = r.Scale(over.High, exact.Ratio(i-sumPieces+1, 2))
		}
		count := r.Plus(r.Sub(to, from), side)
		total = r.BracketSum(total, r.BracketProduct(r.termsBetween(summand, reading.Span{Index: over.Index, Low: from, High: to}), reading.ExactBracket(count)))
		from = to
	}
	if side < 0 {
		return total.Low
	}
	return total.High
}

// boundedTotal takes a sum of unknown length, which is bounded if its terms do not hold n and the
// whole series is.
func (r Summer) boundedTotal(summand *expr.Expr, all reading.Span) reading.Bracket {
	if r.varies(summand, all.Index) {
		exact.Stuck("a sum of unknown length has no bounds")
	}
	if terms, defined := r.profile(summand, all); !defined || terms.sign <= 0 {
		exact.Stuck("a sum of unknown length has terms of unknown sign")
	}
	result := reading.Bracket{Low: reading.Bound{Form: series.Zero()}, High: reading.Bound{Infinite: 1}}
	if r.Size(r.growingSum(summand, all, nil)) <= 0 {
		result.High = reading.Bound{Form: series.Constant(r.Field.Unknown(true, nil))}
	}
	return result
}
