package asymptotic

import (
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// sumPieces is the number of stretches, of equal length on a log scale, into which a sum is cut.
// Its bounds are loose by at most that root of the upper limit, for terms like powers of the index.
const sumPieces = 16

// total bounds a sum whose lower limit is fixed.
func (s squeezer) total(e *expr.Expr) bracket {
	summand, index := e.Arg(0), e.Arg(1).Name()
	first := s.read(expr.New(expr.OpCeil, e.Arg(2)))
	if len(s.ranging) > 0 || IsSeries(e) || first.Top != nil || first.Wobbles {
		exact.Stuck("the limits of a sum have no bounds")
	}
	last := s.squeeze(expr.New(expr.OpFloor, e.Arg(3)))
	if last.high.infinite != 0 {
		result := s.boundedTotal(summand, span{index, first, s.N.Form()})
		if s.compareBounds(last.low, bound{Form: first}) >= 0 {
			result.low = s.firstTerm(summand, index, first)
		}
		return result
	}
	each := s.termsBetween(summand, span{index, first, last.high.Form})
	if !s.TendsTo(last.low.finite(), 1) {
		most := s.greater(bound{Form: s.count(span{index, first, last.high.Form})}, bound{Form: series.Zero()})
		return s.bracketProduct(each, bracket{bound{Form: series.Zero()}, most})
	}
	if s.signOf(each.low) < 0 {
		size := s.piecewiseTotal(expr.New(expr.OpAbs, summand), span{index, first, last.high.Form}, 1)
		return bracket{s.negated(size), size}
	}
	result := bracket{
		s.piecewiseTotal(summand, span{index, first, last.low.Form}, -1),
		s.piecewiseTotal(summand, span{index, first, last.high.Form}, 1),
	}
	if s.signOf(result.low) == 0 {
		result.low = s.firstTerm(summand, index, first)
	}
	return result
}

// firstTerm is a lower bound on a sum of non-negative terms that is not empty.
func (s squeezer) firstTerm(summand *expr.Expr, index string, first *series.Form) bound {
	if value := s.readAt(summand, index, first); !value.Wobbles {
		return bound{Form: value}
	}
	return bound{Form: series.Zero()}
}

func (s squeezer) termsBetween(summand *expr.Expr, over span) bracket {
	return squeezer{s.reader, []span{over}}.squeeze(summand)
}

// piecewiseTotal bounds a growing sum of non-negative terms from below (side −1) or above (side 1).
// A stretch of length l holds between l − 1 and l + 1 integers.
func (s squeezer) piecewiseTotal(summand *expr.Expr, over span, side int) bound {
	total := exactBracket(series.Zero())
	size := s.Lead(over.high).Form()
	for i, from := 1, over.low; i <= sumPieces+1; i++ {
		to := s.Power(size, exact.Ratio(i, sumPieces))
		if i >= sumPieces {
			to = s.Scale(over.high, exact.Ratio(i-sumPieces+1, 2))
		}
		count := s.Plus(s.Sub(to, from), side)
		total = s.bracketSum(total, s.bracketProduct(s.termsBetween(summand, span{over.index, from, to}), exactBracket(count)))
		from = to
	}
	if side < 0 {
		return total.low
	}
	return total.high
}

// boundedTotal takes a sum of unknown length, which is bounded if its terms do not hold n and the
// whole series is.
func (s squeezer) boundedTotal(summand *expr.Expr, all span) bracket {
	if s.varies(summand, all.index) {
		exact.Stuck("a sum of unknown length has no bounds")
	}
	if terms, defined := s.profile(summand, all); !defined || terms.sign <= 0 {
		exact.Stuck("a sum of unknown length has terms of unknown sign")
	}
	result := bracket{bound{Form: series.Zero()}, bound{infinite: 1}}
	if s.Growth(s.Lead(s.growingSum(summand, all, nil)).Monomial) <= 0 {
		result.high = bound{Form: series.Constant(s.Field.Unknown(true, nil))}
	}
	return result
}
