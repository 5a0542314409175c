package certify

import (
	"math/big"

	"github.com/ratecheck/ratecheck/expr"
)

const maxPeriod = 60

// periodic sums a term with parts such as (−1)ᵗ, cos(πt/2) or ⌊t/3⌋ over each residue class of the
// index, on which those parts are smooth.
func (s summation) periodic(term *node) (value, bool) {
	periods := map[*node]int64{}
	period := s.findPeriods(term, periods)
	if period == 0 || period > maxPeriod || s.shorterThan(period) {
		return value{}, false
	}
	total := small(0)
	for residue := range period {
		start := plus(s.first, residue)
		last := new(big.Int).Sub(s.last, start)
		class := residueClass{summation: s, start: start, stride: period, periods: periods, rewritten: map[*node]*node{}}
		total = s.add(total, s.between(new(big.Int), last.Div(last, big.NewInt(period))).of(class.rewrite(term)))
	}
	return total, true
}

// findPeriods records the period of each periodic part of n, with 0 for the other parts. It returns
// a common period, or 0 if there is no such part.
func (s summation) findPeriods(n *node, periods map[*node]int64) int64 {
	if _, seen := periods[n]; seen || !n.dependsOn(s.index) || n.op == expr.OpSum {
		return 0
	}
	common := s.periodOf(n)
	if periods[n] = common; common != 0 {
		return common
	}
	for _, arg := range n.args {
		switch period := s.findPeriods(arg, periods); {
		case common == 0:
			common = period
		case period != 0:
			common = min(common*big.NewRat(period, common).Num().Int64(), maxPeriod+1)
		}
	}
	return common
}

func (s summation) periodOf(n *node) int64 {
	switch n.op {
	case expr.OpPow:
		if base := n.args[0]; !base.dependsOn(s.index) && s.eval(base).neg().positive() {
			return s.stepsToWhole(n.args[1], literal(small(2), nil))
		}
	case expr.OpFloor, expr.OpCeil:
		return s.stepsToWhole(n.args[0], literal(small(1), nil))
	case expr.OpSin, expr.OpCos, expr.OpTan:
		return s.stepsToWhole(n.args[0], newNode(expr.OpMul, n.source, literal(small(2), nil), newNode(expr.OpPi, n.source)))
	}
	return 0
}

// stepsToWhole returns how many steps of the index move a linear arg by a multiple of unit, or 0.
func (s summation) stepsToWhole(arg, unit *node) int64 {
	if !s.isLinear(arg) {
		return 0
	}
	slope := newNode(expr.OpSub, arg.source, s.pinned(arg, big.NewInt(1)), s.pinned(arg, new(big.Int)))
	turn := s.tighten(newNode(expr.OpDiv, arg.source, slope, unit)).rat
	if turn == nil || turn.Denom().Cmp(big.NewInt(maxPeriod)) > 0 {
		return 0
	}
	return turn.Denom().Int64()
}

// pinned returns n with t in place of the index.
func (s summation) pinned(n *node, t *big.Int) *node {
	return residueClass{summation: s, start: t, rewritten: map[*node]*node{}}.rewrite(n)
}

// residueClass rewrites a term so that the index counts the members start + stride·k.
type residueClass struct {
	summation
	start     *big.Int
	stride    int64
	periods   map[*node]int64
	rewritten map[*node]*node
}

func (c residueClass) rewrite(n *node) *node {
	if !n.dependsOn(c.index) {
		return n
	}
	if c.rewritten[n] == nil {
		c.charge(nodeCost)
		c.rewritten[n] = c.rewriteAnew(n)
	}
	return c.rewritten[n]
}

func (c residueClass) rewriteAnew(n *node) *node {
	build := func(op expr.Op, args ...*node) *node { return newNode(op, n.source, args...) }
	switch {
	case n == c.index && c.stride == 0:
		return literal(integer(c.start), n.source)
	case n == c.index:
		return build(expr.OpAdd, literal(integer(c.start), n.source), build(expr.OpMul, literal(small(c.stride), n.source), n))
	case c.periods[n] == 0:
		args := make([]*node, len(n.args))
		for i, arg := range n.args {
			args[i] = c.rewrite(arg)
		}
		return build(n.op, args...)
	}
	atStart, arg := c.pinned(n, c.start), n.args[len(n.args)-1]
	c.tighten(atStart)
	moved := build(expr.OpSub, c.rewrite(arg), c.pinned(arg, c.start))
	switch n.op {
	case expr.OpPow:
		if size := build(expr.OpAbs, n.args[0]); !c.eval(size).is(1) {
			return build(expr.OpMul, atStart, build(expr.OpPow, size, moved))
		}
	case expr.OpFloor, expr.OpCeil:
		return build(expr.OpAdd, atStart, moved)
	}
	return atStart
}
