package certify

import (
	"fmt"
	"math/big"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/closedform"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// isPoint reports whether n stands for one number, and not for its values on a range.
func (m *Machine) isPoint(n *node) bool { return n.uses&m.ranging == 0 }

// sign returns the sign of n, if it can be proved at this precision.
func (m *Machine) sign(n *node) (sign int, known bool) {
	if sign, known = m.eval(n).sign(); known {
		return sign, true
	}
	return m.tighten(n).sign()
}

// tighten returns the value of n, improved by whatever cancels in its closed form.
func (m *Machine) tighten(n *node) value {
	v := m.eval(n)
	if v.rat != nil || n.tightened || !m.isPoint(n) {
		return v
	}
	if v = m.simplified(n, v, false); v.rat == nil && v.box.Accuracy() < int64(m.prec)/2 {
		v = m.simplified(n, v, true)
	}
	if n.op != expr.OpNumber {
		n.value, n.tightened = v, true
	}
	return v
}

// simplified returns v, the value of n, or a better one from its closed form.
func (m *Machine) simplified(n *node, v value, expandTiny bool) value {
	// An identity is only a hope, so the search for one leaves most of the work to other means.
	allowance := m.work / 32
	afford := func(products int64) bool {
		if allowance -= products * m.productCost; allowance >= 0 {
			m.spend(products)
		}
		return allowance >= 0
	}
	closedform.Calculate(m.prec, afford, func(algebra *closedform.Algebra) {
		if expandTiny {
			algebra.ExpandTiny()
		}
		t := translator{machine: m, Algebra: algebra, forms: map[*node]closedform.Form{}}
		form := t.form(n)
		if exact := form.Rational(); exact != nil {
			v = value{rat: exact}
		} else {
			v = m.enclosed(interval.Intersect(v.box, algebra.Enclose(form)))
		}
	})
	return v
}

// translator turns nodes, which their evaluation has proved to be defined, into closed forms.
type translator struct {
	*closedform.Algebra
	machine *Machine
	forms   map[*node]closedform.Form
	sums    []*node
}

func constantForm(top, bottom int64) closedform.Form { return closedform.Rat(big.NewRat(top, bottom)) }

func (t *translator) form(n *node) closedform.Form {
	form, found := t.forms[n]
	if found {
		return form
	}
	switch v := t.machine.eval(n); {
	case v.rat != nil:
		form = closedform.Rat(v.rat)
	case n.op == expr.OpSum, n.op == expr.OpNumber:
		form = t.Opaque(t.nameOf(n), v.box)
	default:
		args := make([]closedform.Form, len(n.args))
		for i, arg := range n.args {
			args[i] = t.form(arg)
		}
		form = t.apply(n.op, v.box, args)
	}
	t.forms[n] = form
	return form
}

// nameOf gives one name to sums that are written alike and see no variable from outside.
func (t *translator) nameOf(n *node) string {
	for i, earlier := range t.sums {
		if n.op == expr.OpSum && n.uses|earlier.uses == 0 && t.sameNode(n, earlier) {
			return fmt.Sprint("sum", i)
		}
	}
	t.sums = append(t.sums, n)
	return fmt.Sprint("sum", len(t.sums)-1)
}

func (t *translator) sameNode(a, b *node) bool {
	t.machine.charge(nodeCost)
	if a.op != b.op || a.uses != b.uses || len(a.args) != len(b.args) || a.op == expr.OpNumber && !a.value.equals(b.value) {
		return false
	}
	for i := range a.args {
		if !t.sameNode(a.args[i], b.args[i]) {
			return false
		}
	}
	return true
}

func (t *translator) apply(op expr.Op, box interval.Interval, args []closedform.Form) closedform.Form {
	switch op {
	case expr.OpE:
		return t.Exp(constantForm(1, 1))
	case expr.OpPi:
		return t.Pi()
	case expr.OpAdd:
		return t.Add(args[0], args[1])
	case expr.OpSub:
		return t.Sub(args[0], args[1])
	case expr.OpMul:
		return t.Mul(args[0], args[1])
	case expr.OpDiv:
		return t.Div(args[0], args[1])
	case expr.OpPow:
		return t.Pow(args[0], args[1])
	case expr.OpNeg:
		return args[0].Neg()
	case expr.OpSqrt:
		return t.Pow(args[0], constantForm(1, 2))
	case expr.OpExp:
		return t.Exp(args[0])
	case expr.OpLog:
		return t.Log(args[0])
	case expr.OpAbs:
		return t.Mul(args[0], constantForm(int64(t.Sign(args[0])), 1))
	case expr.OpMin, expr.OpMax:
		return t.extreme(op, args)
	case expr.OpSin:
		return t.Sin(args[0])
	case expr.OpCos:
		return t.Cos(args[0])
	case expr.OpTan:
		return t.Div(t.Sin(args[0]), t.Cos(args[0]))
	case expr.OpAtan:
		return t.Atan(args[0], box)
	case expr.OpSinh, expr.OpCosh, expr.OpTanh:
		return t.hyperbolic(op, args[0])
	case expr.OpGamma:
		return t.Gamma(args[0], box)
	case expr.OpFactorial:
		return t.Gamma(t.Add(args[0], constantForm(1, 1)), box)
	case expr.OpZeta:
		return t.Zeta(args[0], box)
	}
	return t.Opaque(fmt.Sprint("op", op), box, args...)
}

func (t *translator) extreme(op expr.Op, args []closedform.Form) closedform.Form {
	best := args[0]
	for _, next := range args[1:] {
		if (t.Sign(t.Sub(next, best)) < 0) == (op == expr.OpMin) {
			best = next
		}
	}
	return best
}

func (t *translator) hyperbolic(op expr.Op, x closedform.Form) closedform.Form {
	rising, falling := t.Exp(x), t.Exp(x.Neg())
	switch op {
	case expr.OpSinh:
		return t.Mul(t.Sub(rising, falling), constantForm(1, 2))
	case expr.OpCosh:
		return t.Mul(t.Add(rising, falling), constantForm(1, 2))
	}
	return t.Div(t.Sub(rising, falling), t.Add(rising, falling))
}
