package certify

import (
	"math"
	"math/big"

	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// quadratureRule is Fejér's first rule on [−1, 1], for an even number of nodes. It lists the
// positive ones, whose mirror images have the same weights.
type quadratureRule struct {
	prec           interval.Prec
	nodes, weights []interval.Interval
}

// quadratureError bounds the error of the rule on a panel of the given length, if the integrand strays
// by at most spread from a constant in a disc four times as wide.
//
// The disc holds the Bernstein ellipse of ρ = 7.8, so a polynomial of degree n − 1 comes within
// 2ρ^(1−n)/(ρ − 1)·spread of the integrand. The rule is exact for it and has positive weights, which at
// most doubles that:
//
//	|error| ≤ length·spread·ρ^(1−n).
func quadratureError(spread, length interval.Interval, nodes int64) interval.Interval {
	const p = discPrec
	return p.Mul(p.Mul(spread, length), p.PowInt(p.Rat(big.NewRat(5, 39)), big.NewInt(nodes-1)))
}

// nodesFor returns enough nodes to cut an error by the given factor, in steps that let rules be shared.
func nodesFor(factor interval.Interval) int64 {
	const step = 8
	if !factor.Bounded() {
		return math.MaxInt64
	}
	return (max(factor.Magnitude(), 0)/3/step + 1) * step
}

// rule returns the one with so many nodes, good to the goal.
func (m *Machine) rule(count int, goal interval.Prec) quadratureRule {
	if m.rules == nil {
		m.rules = map[int]quadratureRule{}
	}
	if m.rules[count].prec < goal {
		m.spend(int64(count * count))
		m.rules[count] = newQuadratureRule(goal+16, count)
	}
	return m.rules[count]
}

func newQuadratureRule(p interval.Prec, count int) quadratureRule {
	// cosines[i] is cos(iπ/2n) over half a turn.
	cosines := make([]interval.Interval, 2*count+1)
	for i := range count + 1 {
		cosines[i] = p.Cos(p.Mul(p.Pi(), p.Rat(big.NewRat(int64(i), int64(2*count)))))
		cosines[2*count-i] = cosines[i].Neg()
	}
	rule := quadratureRule{prec: p}
	for odd := 1; odd < count; odd += 2 {
		sum := interval.Int(0)
		for k := 1; k <= count/2; k++ {
			angle := 2 * k * odd % (4 * count)
			sum = p.Add(sum, p.Div(cosines[min(angle, 4*count-angle)], interval.Int(int64(4*k*k-1))))
		}
		rule.nodes = append(rule.nodes, cosines[odd])
		rule.weights = append(rule.weights, p.Div(p.Sub(interval.Int(1), sum.Scale(1)), interval.Int(int64(count/2))))
	}
	return rule
}

// integrate applies the rule to term over centre ± halfWidth.
func (s summation) integrate(term *node, centre, halfWidth interval.Interval, rule quadratureRule) interval.Interval {
	p, total := s.prec, interval.Int(0)
	for i, x := range rule.nodes {
		s.spend(6)
		offset := p.Mul(halfWidth, x)
		right := s.box(s.at(term, s.index, value{box: p.Add(centre, offset)}))
		left := s.box(s.at(term, s.index, value{box: p.Sub(centre, offset)}))
		total = p.Add(total, p.Mul(rule.weights[i], p.Add(left, right)))
	}
	return p.Mul(total, halfWidth)
}
