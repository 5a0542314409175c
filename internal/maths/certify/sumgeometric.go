package certify

import (
	"math/big"

	"github.com/ratecheck/ratecheck/expr"
)

const maxDegree = 200

// shape says that a term is a polynomial in the index, of at most some degree, times ratio^index.
type shape struct {
	degree int64
	ratio  value
}

func (s summation) shapeOf(n *node) (shape, bool) {
	s.charge(nodeCost)
	switch {
	case !n.dependsOn(s.index):
		return shape{0, small(1)}, true
	case n == s.index:
		return shape{1, small(1)}, true
	}
	switch n.op {
	case expr.OpNeg:
		return s.shapeOf(n.args[0])
	case expr.OpAdd, expr.OpSub, expr.OpMul, expr.OpDiv:
		return s.shapeOfPair(n)
	case expr.OpExp:
		return s.geometricShape(n, s.isLinear(n.args[0]))
	case expr.OpSqrt:
		inner, fits := s.shapeOf(n.args[0])
		return s.geometricShape(n, fits && inner.degree == 0)
	case expr.OpPow:
		if n.args[1].dependsOn(s.index) {
			return s.geometricShape(n, !n.args[0].dependsOn(s.index) && s.isLinear(n.args[1]))
		}
		base, fits := s.shapeOf(n.args[0])
		if power, whole := s.eval(n.args[1]).within(maxDegree); fits && whole && power >= 0 {
			return shape{base.degree * power, s.powInt(base.ratio, big.NewInt(power))}, base.degree*power <= maxDegree
		}
		return s.geometricShape(n, fits && base.degree == 0)
	}
	return shape{}, false
}

func (s summation) shapeOfPair(n *node) (shape, bool) {
	x, fits := s.shapeOf(n.args[0])
	if !fits {
		return shape{}, false
	}
	y, fits := s.shapeOf(n.args[1])
	switch {
	case !fits:
		return shape{}, false
	case n.op == expr.OpMul:
		return shape{x.degree + y.degree, s.mul(x.ratio, y.ratio)}, x.degree+y.degree <= maxDegree
	case n.op == expr.OpDiv:
		return shape{x.degree, s.div(x.ratio, y.ratio)}, y.degree == 0
	}
	return shape{max(x.degree, y.degree), x.ratio}, x.ratio.equals(y.ratio)
}

// geometricShape reads the ratio off two terms of n, if n is known to be geometric.
func (s summation) geometricShape(n *node, geometric bool) (shape, bool) {
	if !geometric {
		return shape{}, false
	}
	this, next := s.termAt(n, s.first), s.termAt(n, plus(s.first, 1))
	if s.box(this).HasZero() || s.box(next).HasZero() {
		return shape{}, false
	}
	return shape{0, s.div(next, this)}, true
}

func (s summation) isLinear(n *node) bool {
	form, fits := s.shapeOf(n)
	return fits && form.degree <= 1 && form.ratio.is(1)
}

// polynomialGeometric sums P(t)·rᵗ in closed form, from the differences of P at the ends.
func (s summation) polynomialGeometric(term *node) (value, bool) {
	form, fits := s.shapeOf(term)
	if !fits {
		return value{}, false
	}
	if form.ratio.is(1) {
		// Newton's series: Σ Δᵏ P(first) · binomial(count, k+1).
		total, choices := small(0), small(1)
		for k, difference := range s.differences(term, s.first, form) {
			choices = s.div(s.mul(choices, integer(plus(s.count(), -int64(k)))), small(int64(k+1)))
			total = s.add(total, s.mul(difference, choices))
		}
		return total, true
	}
	excess := s.sub(form.ratio, small(1))
	if s.box(excess).HasZero() {
		return value{}, false
	}
	// The term is the difference of rᵗ/(r−1) · Σ (−r/(r−1))ᵏ Δᵏ P(t).
	antidifference := func(t *big.Int) value {
		total, weight := small(0), s.div(small(1), excess)
		for _, difference := range s.differences(term, t, form) {
			total = s.add(total, s.mul(weight, difference))
			weight = s.div(s.mul(weight, form.ratio.neg()), excess)
		}
		return total
	}
	return s.sub(antidifference(plus(s.last, 1)), antidifference(s.first)), true
}

// differences returns the forward differences at j = 0 of term(t+j)/ratio^j, up to the degree.
func (s summation) differences(term *node, t *big.Int, form shape) []value {
	table := make([]value, form.degree+1)
	for j := range table {
		table[j] = s.div(s.termAt(term, plus(t, int64(j))), s.powInt(form.ratio, big.NewInt(int64(j))))
	}
	for k := 1; k < len(table); k++ {
		for j := len(table) - 1; j >= k; j-- {
			table[j] = s.sub(table[j], table[j-1])
		}
	}
	return table
}
