package certify

import (
	"math/big"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// nearPoles returns the value of arg, made exact if it may be an integer below 1.
func (m *Machine) nearPoles(arg *node) value {
	v := m.eval(arg)
	if v.rat == nil && v.box.Lo().Cmp(interval.Int(1).Lo()) <= 0 && mayBeInteger(v.box) {
		return m.tighten(arg)
	}
	return v
}

func (v value) negativeInteger() bool { return v.integer() != nil && v.rat.Sign() < 0 }

func (m *Machine) factorial(n *node, x value) value { return m.gamma(n, m.add(x, small(1))) }

func (m *Machine) gamma(n *node, x value) value {
	if x.is(0) || x.negativeInteger() {
		fail(exact.Undefined, n.source, "%s lies at a pole of the gamma function")
	}
	if k, ok := x.within(m.exactBits()); ok && k*int64(x.integer().BitLen()) <= m.exactBits() {
		m.charge(100*k + productCost(interval.Prec(10*k)))
		return integer(new(big.Int).MulRange(1, k-1))
	}
	box := m.box(x)
	if box.Abs().Lo().Magnitude() <= interval.MaxExponentBits {
		m.spendStirling(box, box.WholeBits())
	}
	return m.inRange(n, m.prec.Gamma(box))
}

func (m *Machine) doubleFactorial(n *node) value {
	k, short := m.eval(n.args[0]).within(m.exactBits() / 8)
	if !short || k < -1 {
		return m.eval(n.args[1])
	}
	m.charge(k * (100 + k/16))
	product := big.NewInt(1)
	for ; k > 1; k -= 2 {
		product.Mul(product, big.NewInt(k))
	}
	return integer(product)
}

func (m *Machine) lambert(n *node) value {
	arg := n.args[0]
	sign, _ := m.sign(arg)
	if n.op == expr.OpLambertWLower && m.box(m.eval(arg)).Lo().Sign() >= 0 {
		fail(exact.Undefined, n.source, "%s has no value: the lower branch takes only numbers from −1/e up to 0")
	}
	if sign < 0 {
		clearance := newNode(expr.OpAdd, arg.source, arg, newNode(expr.OpExp, arg.source, literal(small(-1), nil)))
		switch side, known := m.sign(clearance); {
		case side < 0:
			fail(exact.Undefined, n.source, "%s takes Lambert's W of a number below −1/e")
		case known && side == 0:
			return small(-1)
		}
	}
	m.spendFunctions(60, 0)
	if n.op == expr.OpLambertWLower {
		return m.enclosed(m.prec.LambertWLower(m.box(m.eval(arg))))
	}
	return m.enclosed(m.prec.LambertW(m.box(m.eval(arg))))
}

func (m *Machine) logGamma(x value) value {
	box := m.box(x)
	m.spendStirling(box, 0)
	return value{box: m.prec.LogGamma(box)}
}

func (m *Machine) digamma(x value) value {
	if k, short := x.within(fewTerms); short && k > 0 {
		return m.sub(m.reciprocals(1, k-1), m.eulerGamma())
	}
	box := m.box(x)
	m.spendStirling(box, 0)
	return value{box: m.prec.Digamma(box)}
}

func (m *Machine) eulerGamma() value {
	if m.prec > m.eulerGammaPaid {
		m.charge(int64(m.prec) * (5*nodeCost + int64(m.prec)/2))
		m.eulerGammaPaid = m.prec
	}
	return value{box: m.prec.EulerGamma()}
}

func (m *Machine) binomial(n *node) value {
	top, bottom := m.tighten(n.args[0]), m.tighten(n.args[1])
	rest := m.sub(top, bottom)
	if top.positive() {
		rest = m.tighten(newNode(expr.OpSub, n.source, n.args[0], n.args[1]))
	}
	switch {
	case bottom.negativeInteger():
		return small(0)
	case top.negativeInteger() && bottom.integer() != nil:
		mirrored := m.choose(n, m.sub(rest.neg(), small(1)), bottom, m.sub(top.neg(), small(1)))
		return m.mul(m.powInt(small(-1), bottom.integer()), mirrored)
	case top.negativeInteger() && bottom.rat == nil && mayBeInteger(bottom.box):
		fail(exact.Obstacle, n.args[1].source, "%s cannot be told from an integer")
	case top.negativeInteger():
		return m.factorial(n, top)
	case rest.negativeInteger():
		return small(0)
	}
	return m.choose(n, top, bottom, rest)
}

// choose is the binomial coefficient away from the poles of its three factorials. rest is top − bottom.
func (m *Machine) choose(n *node, top, bottom, rest value) value {
	if _, short := bottom.within(int64(m.prec)); !short && rest.integer() != nil {
		bottom, rest = rest, bottom
	}
	if k, short := bottom.within(int64(m.prec)); short {
		product := small(1)
		for i := range k {
			product = m.div(m.mul(product, m.sub(top, small(i))), small(i+1))
		}
		return product
	}
	return m.div(m.factorial(n, top), m.mul(m.factorial(n, bottom), m.factorial(n, rest)))
}

func (m *Machine) harmonic(n *node) value {
	x := m.nearPoles(n.args[0])
	if x.negativeInteger() {
		fail(exact.Undefined, n.source, "%s has no value at a negative integer")
	}
	if k, short := x.within(int64(m.prec) / 2); short {
		return m.reciprocals(1, k)
	}
	return m.add(m.digamma(m.add(x, small(1))), m.eulerGamma())
}

// reciprocals adds 1/from to 1/to by halves, which keeps most of the fractions short.
func (m *Machine) reciprocals(from, to int64) value {
	switch {
	case from > to:
		return small(0)
	case from == to:
		return value{rat: big.NewRat(1, from)}
	}
	return m.add(m.reciprocals(from, (from+to)/2), m.reciprocals((from+to)/2+1, to))
}

func (m *Machine) zeta(n *node) value {
	s := m.nearPoles(n.args[0])
	if s.is(1) {
		fail(exact.Undefined, n.source, "%s lies at the pole of the zeta function")
	}
	if s.negativeInteger() && s.integer().Bit(0) == 0 {
		return small(0)
	}
	box := m.box(s)
	if box.Negative() {
		m.spendStirling(box, box.WholeBits())
	}
	m.spendZeta(box.Abs(), interval.Int(1))
	return m.inRange(n, m.prec.Zeta(box))
}
