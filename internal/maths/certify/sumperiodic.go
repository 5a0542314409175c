package certify

import (
	"math/big"

	"github.com/ratecheck/ratecheck/expr"
)

const maxPeriod = 60

// periodic sums a term over each of its residue classes.
func (s summation) periodic(term *node) (value, bool) {
	classes, total := s.residueClasses(term), small(0)
	for _, class := range classes {
		total = s.add(total, class.of(class.term))
	}
	return total, classes != nil
}

// classRun is one residue class of a range, with the term as it is on that class.
type classRun struct {
	summation
	term *node
}

// residueClasses splits the range of a term with parts such as (−1)ᵗ, cos(πt/2) or ⌊t/3⌋ into
// classes on which those parts are smooth. It returns nil if there is no such part.
func (s summation) residueClasses(term *node) (classes []classRun) {
	periods := map[*node]int64{}
	period := s.findPeriods(term, periods)
	if period == 0 || period > maxPeriod || s.shorterThan(period) {
		return nil
	}
	for residue := range period {
		start := plus(s.first, residue)
		last := new(big.Int).Sub(s.last, start)
		class := residueClass{summation: s, start: start, stride: period, periods: periods, rewritten: map[*node]*node{}}
		classes = append(classes, classRun{s.between(new(big.Int), last.Div(last, big.NewInt(period))), class.rewrite(term)})
	}
	return classes
}

// findPeriods records the period of each periodic part of n, with 0 for the other parts. It returns
// a common period, or 0 if there is no such part.
func (s summation) findPeriods(n *node, periods map[*node]int64) int64 {
	if _, seen := periods[n]; seen || !n.dependsOn(s.index) || n.op.IsBinder() {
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
	case n.sequence != nil && n.sequence.uses&c.index.uses != 0:
		fail(TooLarge, c.whole.source, "%s has too many irregular terms to add up")
	case c.periods[n] == 0:
		args := make([]*node, len(n.args))
		for i, arg := range n.args {
			args[i] = c.rewrite(arg)
		}
		if n.sequence != nil {
			return n.sequence.member(n.source, args[0])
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
