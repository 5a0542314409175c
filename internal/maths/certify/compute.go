package certify

import (
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// compute evaluates n, and fails unless that proves n to be defined.
func (m *Machine) compute(n *node) value {
	m.charge(nodeCost / 4)
	v := m.apply(n)
	if v.rat == nil && !v.box.Valid() {
		fail(exact.Obstacle, n.source, "%s cannot be proved to have a value")
	}
	return v
}

func (m *Machine) apply(n *node) value {
	switch n.op {
	case expr.OpE:
		return m.exp(n, small(1))
	case expr.OpPi:
		m.spendFunctions(1, 0)
		return value{box: m.prec.Pi()}
	case expr.OpEulerGamma:
		return m.eulerGamma()
	case expr.OpAdd:
		return m.add(m.eval(n.args[0]), m.eval(n.args[1]))
	case expr.OpSub:
		return m.sub(m.eval(n.args[0]), m.eval(n.args[1]))
	case expr.OpMul:
		return m.mul(m.eval(n.args[0]), m.eval(n.args[1]))
	case expr.OpDiv:
		return m.div(m.eval(n.args[0]), m.nonZero(n, n.args[1]))
	case expr.OpNeg:
		return m.eval(n.args[0]).neg()
	case expr.OpPow:
		return m.pow(n)
	case expr.OpSqrt:
		return m.sqrt(m.nonNegative(n, n.args[0], "%s takes the root of a negative number"))
	case expr.OpExp:
		return m.exp(n, m.eval(n.args[0]))
	case expr.OpLog:
		return m.log(n)
	case expr.OpAbs:
		return m.eval(n.args[0]).abs()
	case expr.OpMin, expr.OpMax:
		return m.extreme(n)
	case expr.OpFloor:
		return m.floor(n, n.args[0])
	case expr.OpCeil:
		return m.floor(n, newNode(expr.OpNeg, n.source, n.args[0])).neg()
	case expr.OpGamma:
		return m.gamma(n, m.nearPoles(n.args[0]))
	case expr.OpFactorial:
		return m.factorial(n, m.nearPoles(n.args[0]))
	case expr.OpBinomial:
		return m.binomial(n)
	case expr.OpHarmonic:
		return m.harmonic(n)
	case expr.OpZeta:
		return m.zeta(n)
	case expr.OpDoubleFactorial:
		return m.doubleFactorial(n)
	case expr.OpLogStar:
		return m.logStar(n)
	case expr.OpLambertW, expr.OpLambertWLower:
		return m.lambert(n)
	case expr.OpSum, expr.OpProd:
		return m.binder(n)
	case expr.OpSequence:
		return m.member(n)
	case expr.OpSin, expr.OpCos, expr.OpTan:
		return m.circular(n)
	case expr.OpAtan:
		return m.total(n, interval.Prec.Atan)
	case expr.OpSinh:
		return m.total(n, interval.Prec.Sinh)
	case expr.OpCosh:
		return m.total(n, interval.Prec.Cosh)
	case expr.OpTanh:
		return m.total(n, interval.Prec.Tanh)
	}
	panic(&exact.Failure{Kind: exact.Undefined, Reason: op.Unknown(n.op).Error()})
}

// nonZero returns the value of arg, by which n divides.
func (m *Machine) nonZero(n, arg *node) value {
	switch sign, known := m.sign(arg); {
	case !known:
		fail(exact.Obstacle, arg.source, "the divisor %s cannot be told from 0")
	case sign == 0:
		fail(exact.Undefined, n.source, "%s divides by zero")
	}
	return m.eval(arg)
}

// nonNegative returns the value of arg, and blames n with the given text if it is negative.
func (m *Machine) nonNegative(n, arg *node, text string) value {
	sign, known := m.sign(arg)
	if sign < 0 {
		fail(exact.Undefined, n.source, text)
	}
	v := m.eval(arg)
	if !known && v.box.Lo().Sign() < 0 {
		fail(exact.Obstacle, arg.source, "the sign of %s cannot be proved")
	}
	return v
}

func (m *Machine) sqrt(x value) value {
	m.spend(5)
	return m.enclosed(m.prec.Sqrt(m.box(x)))
}

func (m *Machine) log(n *node) value {
	x := m.nonNegative(n, n.args[0], "%s takes the logarithm of a negative number")
	if x.is(0) {
		fail(exact.Undefined, n.source, "%s takes the logarithm of zero")
	}
	return m.logOf(x)
}

func (m *Machine) logOf(x value) value {
	m.spendFunctions(3, 0)
	return m.enclosed(m.prec.Log(m.box(x)))
}

func (m *Machine) exp(n *node, x value) value {
	box := m.box(x)
	m.spendFunctions(1, 0)
	m.spendReduction(box, interval.MaxExponentBits)
	return m.inRange(n, m.prec.Exp(box))
}

// spendReduction pays for dividing x by log 2 or π, which is done only up to limit bits.
func (m *Machine) spendReduction(x interval.Interval, limit int64) {
	if whole := x.Magnitude(); whole > int64(m.prec) && whole <= limit {
		m.charge(8 * productCost(interval.Prec(whole)))
	}
}

// inRange notes an overflow or an underflow of n. Neither need matter, as in 1 + exp(−exp(exp(100))).
func (m *Machine) inRange(n *node, box interval.Interval) value {
	beyond := func(x interval.Float) bool {
		return x.Sign() != 0 && !x.IsInf() && x.BigMagnitude().BitLen() >= interval.MaxExponentBits-1
	}
	if size := box.Abs(); !size.Bounded() && beyond(size.Lo()) {
		m.note(exact.TooLarge, n, "%s is too large: the limit is about 10^(10^10000)")
	} else if size.HasZero() && beyond(size.Hi()) {
		m.note(exact.TooLarge, n, "%s is too close to 0: the limit is about 10^(−10^10000)")
	}
	return m.enclosed(box)
}

func (m *Machine) pow(n *node) value {
	base, exponent := n.args[0], n.args[1]
	if base.op == expr.OpE {
		return m.exp(n, m.eval(exponent))
	}
	sign, known := m.sign(base)
	if sign <= 0 {
		m.tighten(exponent)
	}
	x, y := m.eval(base), m.eval(exponent)
	if whole := y.integer(); whole != nil {
		if whole.Sign() < 0 {
			x = m.nonZero(n, base)
		}
		power := m.powInt(x, whole)
		if power.rat == nil {
			return m.inRange(n, power.box)
		}
		return power
	}
	switch {
	case sign < 0 && y.rat == nil && mayBeInteger(y.box):
		fail(exact.Obstacle, n.source, "the exponent in %s cannot be proved to be an integer")
	case sign < 0:
		fail(exact.Undefined, n.source, "%s takes a fractional power of a negative number")
	case known && sign == 0 && m.box(y).Negative():
		fail(exact.Undefined, n.source, "%s divides by zero")
	case !known:
		x = m.nonNegative(n, base, "")
	}
	return m.powReal(n, x, y)
}

func mayBeInteger(x interval.Interval) bool {
	least, greatest := x.Lo().Ceil(), x.Hi().Floor()
	return least == nil || greatest == nil || least.Cmp(greatest) <= 0
}

// powReal is never given a negative x.
func (m *Machine) powReal(n *node, x, y value) value {
	if whole := y.integer(); whole != nil {
		return m.powInt(x, whole)
	}
	if y.rat != nil && x.positive() && y.rat.Denom().BitLen() <= 3 {
		switch y.rat.Denom().Int64() {
		case 2:
			return m.powInt(m.sqrt(x), y.rat.Num())
		case 4:
			return m.powInt(m.sqrt(m.sqrt(x)), y.rat.Num())
		}
	}
	exponent := m.box(y)
	m.spendFunctions(4, exponent.WholeBits())
	return m.inRange(n, m.prec.Pow(m.box(x), exponent))
}

func (m *Machine) circular(n *node) value {
	x := m.box(m.eval(n.args[0]))
	if x.Abs().Lo().Magnitude() > interval.MaxAngleBits {
		m.note(exact.TooLarge, n, "the angle in %s is too large: the limit is about 10^39000")
	}
	m.spendFunctions(5, 0)
	m.spendReduction(x, interval.MaxAngleBits)
	switch n.op {
	case expr.OpSin:
		return m.enclosed(m.prec.Sin(x))
	case expr.OpCos:
		return m.enclosed(m.prec.Cos(x))
	}
	tangent := m.prec.Tan(x)
	if !tangent.Valid() {
		cosine := m.nonZero(n, newNode(expr.OpCos, n.source, n.args[0]))
		return m.div(m.eval(newNode(expr.OpSin, n.source, n.args[0])), cosine)
	}
	return m.enclosed(tangent)
}

// total applies a function that is defined everywhere.
func (m *Machine) total(n *node, function func(interval.Prec, interval.Interval) interval.Interval) value {
	x := m.box(m.eval(n.args[0]))
	m.spendFunctions(4, 0)
	m.spendReduction(x, interval.MaxExponentBits)
	return m.inRange(n, function(m.prec, x))
}
