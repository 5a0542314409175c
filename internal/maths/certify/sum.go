package certify

import (
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// fewTerms is the length up to which a sum is simply added up.
const fewTerms = 24

// ofSome encloses the sum of any selection of the terms.
func (s summation) ofSome(term *node) value {
	each := s.termRange(term)
	if !each.Valid() {
		fail(Unproved, s.whole.source, "the limits of %s cannot be told from integers")
	}
	all := s.prec.Mul(each, interval.BigInt(s.count()))
	if sign, _ := each.Sign(); sign != 0 && each.Accuracy() < 8 {
		all = s.box(s.of(term))
	}
	return value{box: interval.Hull(interval.Int(0), all)}
}

// of returns the sum of term, by the first method that fits.
func (s summation) of(term *node) value {
	switch {
	case s.shorterThan(1):
		return small(0)
	case !term.dependsOn(s.index):
		return s.mul(integer(s.count()), s.eval(term))
	case s.shorterThan(fewTerms):
		return s.direct(term)
	}
	for _, method := range []func(*node) (value, bool){s.linear, s.polynomialGeometric} {
		if total, fits := method(term); fits {
			return total
		}
	}
	// A high precision is often a search for an exact value, which only adding up can give.
	if s.shorterThan(int64(s.prec) / 2) {
		return s.direct(term)
	}
	for _, method := range []func(*node) (value, bool){s.powers, s.logarithms, s.logPowers, s.periodic} {
		if total, fits := method(term); fits {
			return total
		}
	}
	return s.adaptive(term)
}

func (s summation) direct(term *node) value { return s.fold(term, small(0), s.add) }

// linear takes apart a sum of terms, and takes out factors that are free of the index.
func (s summation) linear(term *node) (value, bool) {
	switch term.op {
	case expr.OpAdd:
		return s.add(s.of(term.args[0]), s.of(term.args[1])), true
	case expr.OpSub:
		return s.sub(s.of(term.args[0]), s.of(term.args[1])), true
	case expr.OpNeg:
		return s.of(term.args[0]).neg(), true
	case expr.OpMul:
		for i, factor := range term.args {
			if !factor.dependsOn(s.index) {
				return s.mul(s.eval(factor), s.of(term.args[1-i])), true
			}
		}
	case expr.OpDiv:
		if !term.args[1].dependsOn(s.index) {
			return s.div(s.of(term.args[0]), s.nonZero(term, term.args[1])), true
		}
	}
	return value{}, false
}
