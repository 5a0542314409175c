package certify

import (
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// product multiplies the terms. A long run of one sign is the exponential of a sum of logarithms.
func (s summation) product(term *node) value {
	switch {
	case s.shorterThan(1):
		return small(1)
	case !term.dependsOn(s.index):
		return s.powInt(s.eval(term), s.count())
	case s.shorterThan(2 * int64(s.prec)):
		return s.fold(term, small(1), s.mul)
	}
	if sign, _ := s.termRange(term).Sign(); sign != 0 {
		logs := s.of(s.node(op.Log(op.Abs(term.source))))
		return s.mul(s.powInt(small(int64(sign)), s.count()), s.exp(s.whole, logs))
	}
	if total, periodic := s.byClasses(term, s.combinationOf(expr.OpProd)); periodic {
		return total
	}
	if s.count().BitLen() > maxHalvings {
		fail(exact.TooLarge, s.whole.source, "%s has too many irregular factors to multiply")
	}
	middle := s.middle()
	return s.mul(s.between(s.first, middle).product(term), s.between(plus(middle, 1), s.last).product(term))
}
