package certify

import (
	"math/big"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

const (
	// fewTerms is the length up to which a sum is simply added up.
	fewTerms = 24
	// limitProducts is what one limit of a sum costs, in products. Nested sums do little else.
	limitProducts = 5
)

// summation adds terms over the integers from first to last.
type summation struct {
	*Machine
	whole       *node // the sum as written, for messages
	index       *node
	first, last *big.Int
}

func (m *Machine) sum(n *node) value {
	term, index := n.args[0], n.args[1]
	first, last := m.limit(n.args[2]), m.limit(n.args[3])
	over := func(from, to *big.Int) value { return summation{m, n, index, from, to}.of(term) }
	total := over(first.hi, last.lo)
	if first.lo.Cmp(first.hi) == 0 && last.lo.Cmp(last.hi) == 0 {
		return total
	}
	// Where a limit is uncertain, each term in doubt may or may not count.
	doubts := [][2]*big.Int{{first.lo, plus(first.hi, -1)}, {plus(last.lo, 1), last.hi}}
	if first.hi.Cmp(last.lo) > 0 {
		doubts = [][2]*big.Int{{first.lo, last.hi}}
	}
	for _, doubt := range doubts {
		if doubt[0].Cmp(doubt[1]) <= 0 {
			total = m.add(total, summation{m, n, index, doubt[0], doubt[1]}.ofSome(term))
		}
	}
	return total
}

// integerRange holds a limit of a sum, which may not be known exactly.
type integerRange struct{ lo, hi *big.Int }

func (m *Machine) limit(n *node) integerRange {
	m.spend(limitProducts)
	box := m.box(m.eval(n))
	if box.Magnitude() > interval.MaxExponentBits {
		cause := Unproved
		if box.Abs().Lo().Magnitude() > interval.MaxExponentBits {
			cause = TooLarge
		}
		fail(cause, n.source, "the limit %s of a sum is too large: the most is about 10^10000")
	}
	return integerRange{box.Lo().Ceil(), box.Hi().Floor()}
}

func plus(i *big.Int, by int64) *big.Int { return new(big.Int).Add(i, big.NewInt(by)) }

func (s summation) count() *big.Int { return plus(new(big.Int).Sub(s.last, s.first), 1) }

func (s summation) shorterThan(length int64) bool { return s.count().Cmp(big.NewInt(length)) < 0 }

func (s summation) between(first, last *big.Int) summation {
	s.first, s.last = first, last
	return s
}

func (s summation) termAt(term *node, t *big.Int) value { return s.at(term, s.index, integer(t)) }

// termRange encloses term for all real values of the index in the range. It is invalid if that fails.
func (s summation) termRange(term *node) (box interval.Interval) {
	span := interval.Hull(interval.BigInt(s.first), interval.BigInt(s.last))
	if attempt(func() { box = s.box(s.at(term, s.index, s.enclosed(span))) }) != nil {
		return interval.Interval{}
	}
	return box
}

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

func (s summation) direct(term *node) value {
	total := small(0)
	for t := s.first; t.Cmp(s.last) <= 0; t = plus(t, 1) {
		total = s.add(total, s.termAt(term, t))
		if total.rat != nil && !total.rat.IsInt() && total.size() > 4*int64(s.prec) {
			total = value{box: s.box(total)}
		}
	}
	return total
}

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
