package certify

import (
	"math/big"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

const (
	// limitProducts is what one limit of a binder costs, in products. Nested sums do little else.
	limitProducts = 5
	// driftBits is how much accuracy a binder may lose by being continued instead of started afresh.
	driftBits = 24
)

// binding is what a sum or product keeps, to take its term apart and to continue its last value.
type binding struct {
	compiler *compiler
	scope    *scope // of the term
	earlier  *partial
}

// summation runs an index over the integers from first to last.
type summation struct {
	*Machine
	whole       *node // the sum or product as written, for messages
	index       *node
	first, last *big.Int
}

// combination is what a binder does with its terms.
type combination struct {
	empty      int64
	op         expr.Op
	all        func(summation, *node) value
	join, undo func(x, y value) value
}

func (m *Machine) combinationOf(binder expr.Op) combination {
	if binder == expr.OpProd {
		return combination{1, expr.OpMul, summation.product, m.mul, m.div}
	}
	return combination{0, expr.OpAdd, summation.of, m.add, m.sub}
}

// binder evaluates a sum or a product.
func (m *Machine) binder(n *node) value {
	term, first := n.args[0], m.limit(n.args[2])
	s := summation{Machine: m, whole: n, index: n.args[1]}
	if n.args[3].op == expr.OpInfinity {
		s.requireExact(first)
		return s.between(first.lo, nil).endless(term)
	}
	last := m.limit(n.args[3])
	if n.op == expr.OpProd || first.exact() && last.exact() {
		s.requireExact(first, last)
		return s.between(first.lo, last.lo).continued(term)
	}
	// Where a limit is uncertain, each term in doubt may or may not count.
	total := s.between(first.hi, last.lo).of(term)
	doubts := [][2]*big.Int{{first.lo, plus(first.hi, -1)}, {plus(last.lo, 1), last.hi}}
	if first.hi.Cmp(last.lo) > 0 {
		doubts = [][2]*big.Int{{first.lo, last.hi}}
	}
	for _, doubt := range doubts {
		if doubt[0].Cmp(doubt[1]) <= 0 {
			total = m.add(total, s.between(doubt[0], doubt[1]).ofSome(term))
		}
	}
	return total
}

// integerRange holds a limit of a binder, which may not be known exactly.
type integerRange struct{ lo, hi *big.Int }

func (r integerRange) exact() bool { return r.lo.Cmp(r.hi) == 0 }

func (s summation) requireExact(limits ...integerRange) {
	for _, limit := range limits {
		if !limit.exact() {
			fail(exact.Obstacle, s.whole.source, "the limits of %s cannot be told from integers")
		}
	}
}

func (m *Machine) limit(n *node) integerRange {
	m.spend(limitProducts)
	box := m.box(m.eval(n))
	if box.Magnitude() > interval.MaxExponentBits {
		kind := exact.Obstacle
		if box.Abs().Lo().Magnitude() > interval.MaxExponentBits {
			kind = exact.TooLarge
		}
		fail(kind, n.source, "the limit %s of a sum or product is too large: the most is about 10^10000")
	}
	return integerRange{box.Lo().Ceil(), box.Hi().Floor()}
}

// partial is the value that a binder last had.
type partial struct {
	first, last *big.Int
	value       value
	prec        interval.Prec
	time        uint64
}

// continued returns the value of the binder, from its last one if only a limit has moved by a
// step. A product within a sum, or a recurrence on its full history, then takes linear work.
func (s summation) continued(term *node) value {
	how := s.combinationOf(s.whole.op)
	total, found := s.fromEarlier(term, how)
	if !found {
		total = how.all(s, term)
	}
	s.whole.binding.earlier = &partial{s.first, s.last, total, s.prec, s.clock}
	return total
}

func (s summation) fromEarlier(term *node, how combination) (total value, found bool) {
	earlier := s.whole.binding.earlier
	if earlier == nil || earlier.prec < s.prec || s.shorterThan(3) || !s.unchanged(term.uses&^s.index.uses, earlier.time) {
		return total, false
	}
	switch sameFirst, sameLast := s.first.Cmp(earlier.first) == 0, s.last.Cmp(earlier.last) == 0; {
	case sameFirst && s.last.Cmp(plus(earlier.last, 1)) == 0:
		total = how.join(earlier.value, s.termAt(term, s.last))
	case sameLast && s.first.Cmp(plus(earlier.first, 1)) == 0:
		dropped := s.termAt(term, earlier.first)
		if s.box(dropped).HasZero() {
			return total, false
		}
		total = how.undo(earlier.value, dropped)
	default:
		return total, false
	}
	return s.shortened(total), total.rat != nil || total.box.Accuracy() > int64(s.prec)-driftBits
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

// fold joins the terms to total, one by one.
func (s summation) fold(term *node, total value, join func(x, y value) value) value {
	for t := s.first; t.Cmp(s.last) <= 0; t = plus(t, 1) {
		total = s.shortened(join(total, s.termAt(term, t)))
	}
	return total
}

// shortened gives up the exactness of a long fraction, which would make each later step dear.
func (m *Machine) shortened(v value) value {
	if v.rat != nil && !v.rat.IsInt() && v.size() > 4*int64(m.prec) {
		return value{box: m.box(v)}
	}
	return v
}
