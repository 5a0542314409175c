package certify

import (
	"math/big"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// extreme evaluates min or max.
func (m *Machine) extreme(n *node) value {
	best := m.eval(n.args[0])
	for _, arg := range n.args[1:] {
		next := m.eval(arg)
		sign, known := m.sub(next, best).sign()
		switch {
		case !known && n.op == expr.OpMin:
			best = m.enclosed(interval.Min(m.box(best), m.box(next)))
		case !known:
			best = m.enclosed(interval.Max(m.box(best), m.box(next)))
		case (sign < 0) == (n.op == expr.OpMin):
			best = next
		}
	}
	return best
}

// floor returns that of arg, which is the argument of n or its negative.
func (m *Machine) floor(n, arg *node) value {
	x := m.eval(arg)
	if x.rat != nil {
		return integer(new(big.Int).Div(x.rat.Num(), x.rat.Denom()))
	}
	if x.box.Magnitude() > m.exactBits() {
		return value{box: m.prec.Sub(x.box, interval.Hull(interval.Int(0), interval.Int(1)))}
	}
	lo, hi := x.box.Lo().Floor(), x.box.Hi().Floor()
	if lo.Cmp(hi) == 0 {
		return integer(lo)
	}
	if m.isPoint(arg) {
		if m.tighten(arg).rat != nil {
			return m.floor(n, arg)
		}
		if new(big.Int).Sub(hi, lo).BitLen() == 1 {
			sign, known := m.sign(newNode(expr.OpSub, arg.source, arg, literal(integer(hi), nil)))
			switch {
			case known && sign < 0:
				return integer(lo)
			case known:
				return integer(hi)
			}
			m.note(exact.Obstacle, n.args[0], "%s cannot be told from an integer")
		}
	}
	return value{box: interval.Hull(interval.BigInt(lo), interval.BigInt(hi))}
}

// logStar finds the lowest of the towers 1, b, bᵇ, … that is at least x.
func (m *Machine) logStar(n *node) value {
	const highestTower = 100
	x, base := n.args[0], n.args[1]
	tower := literal(small(1), n.source)
	switch sign, known := m.sign(newNode(expr.OpSub, base.source, base, tower)); {
	case !known:
		fail(exact.Obstacle, base.source, "the base %s cannot be told from 1")
	case sign <= 0:
		fail(exact.Undefined, n.source, "%s needs a base above 1")
	}
	least := int64(0)
	for height := range int64(highestTower) {
		switch sign, known := m.sign(newNode(expr.OpSub, x.source, x, tower)); {
		case sign > 0:
			least = height + 1
		case known:
			return m.enclosed(interval.Hull(interval.Int(least), interval.Int(height)))
		}
		tower = newNode(expr.OpPow, n.source, base, tower)
	}
	panic(&exact.Failure{Kind: exact.TooLarge, About: n.source, Reason: "the logarithms in %s do not come down to 1 within 100 steps"})
}
