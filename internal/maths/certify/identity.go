package certify

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// stepCost is what a step of package exact costs.
const stepCost = 150

// isPoint reports whether n stands for one number, and not for its values on a range.
func (m *Machine) isPoint(n *node) bool { return n.uses&m.ranging == 0 }

// sign returns the sign of n, if it can be proved at this precision.
func (m *Machine) sign(n *node) (sign int, known bool) {
	if sign, known = m.eval(n).sign(); known {
		return sign, true
	}
	return m.tighten(n).sign()
}

// tighten returns the value of n, improved by whatever cancels in its exact form.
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

// simplified returns v, the value of n, or a better one from its exact form.
func (m *Machine) simplified(n *node, v value, expandTiny bool) value {
	// An identity is only a hope, so the search for one leaves most of the work to other means.
	allowance := int(m.work / 32 / stepCost)
	budget := exact.NewBudget(m.ctx, allowance)
	t := translator{machine: m, field: exact.NewField(budget), expandsTiny: expandTiny, forms: map[*node]exact.Const{}}
	exact.Try(func() {
		form := t.form(n)
		if r, rational := form.Rat(); rational {
			v = value{rat: r.Big()}
		} else {
			v = m.enclosed(interval.Intersect(v.box, t.enclose(form)))
		}
	})
	m.charge(int64(allowance-max(0, budget.Left())) * stepCost)
	return v
}

// translator turns nodes, which their evaluation has proved to be defined, into exact constants.
type translator struct {
	machine     *Machine
	field       *exact.Field
	expandsTiny bool
	forms       map[*node]exact.Const
	opaque      []*node
	remainders  []knownRemainder
}

func (t *translator) enclose(c exact.Const) interval.Interval {
	return t.field.Enclose(c, t.machine.prec)
}

// within returns a new number of which nothing is known but box.
func (t *translator) within(box interval.Interval) exact.Const {
	return t.field.Opaque(nil, func(interval.Prec) interval.Interval { return box })
}

func (t *translator) form(n *node) exact.Const {
	form, found := t.forms[n]
	if !found {
		form = t.formAnew(n)
		t.forms[n] = form
	}
	return form
}

func (t *translator) formAnew(n *node) (form exact.Const) {
	v := t.machine.eval(n)
	if v.rat != nil {
		return exact.Rational(exact.FromBig(v.rat))
	}
	var args []exact.Const
	if !n.op.IsBinder() {
		for _, arg := range n.args {
			args = append(args, t.form(arg))
		}
	}
	known := false
	if exact.Try(func() { form, known = t.apply(n.op, args) }); known {
		return form
	}
	if i := slices.IndexFunc(t.opaque, func(earlier *node) bool { return t.sameCall(n, earlier) }); i >= 0 {
		return t.forms[t.opaque[i]]
	}
	t.opaque = append(t.opaque, n)
	return t.within(v.box)
}

// sameCall reports whether a and b apply one function to equal arguments, or are binders that are
// written alike and see no variable from outside.
func (t *translator) sameCall(a, b *node) bool {
	switch {
	case a.op != b.op, a.op == expr.OpNumber, a.op == expr.OpSymbol, a.sequence != b.sequence:
		return false
	case a.op.IsBinder():
		return a.uses|b.uses == 0 && t.sameNode(a, b)
	}
	return slices.EqualFunc(a.args, b.args, func(x, y *node) bool { return t.forms[x].Same(t.forms[y]) })
}

func (t *translator) sameNode(a, b *node) bool {
	t.machine.charge(nodeCost)
	if a.op != b.op || a.uses != b.uses || a.sequence != b.sequence || a.op == expr.OpNumber && !a.value.equals(b.value) {
		return false
	}
	return slices.EqualFunc(a.args, b.args, t.sameNode)
}

// apply returns op(args...), unless no identity is known for op.
func (t *translator) apply(op expr.Op, args []exact.Const) (form exact.Const, known bool) {
	f, one := t.field, exact.Int(1)
	switch op {
	case expr.OpE:
		form = f.Exp(one)
	case expr.OpPi:
		form = f.Pi()
	case expr.OpEulerGamma:
		form = f.EulerGamma()
	case expr.OpAdd:
		form = f.Add(args[0], args[1])
	case expr.OpSub:
		form = f.Sub(args[0], args[1])
	case expr.OpMul:
		form = f.Mul(args[0], args[1])
	case expr.OpDiv:
		form = f.Div(args[0], args[1])
	case expr.OpPow:
		form = t.pow(args[0], args[1])
	case expr.OpNeg:
		form = args[0].Neg()
	case expr.OpSqrt:
		form = t.pow(args[0], exact.Ratio(1, 2))
	case expr.OpExp:
		form = t.exp(args[0])
	case expr.OpLog:
		form = t.log(args[0])
	case expr.OpMin, expr.OpMax:
		form = t.extreme(op, args)
	case expr.OpSin:
		form, _ = t.sinCos(args[0])
	case expr.OpCos:
		_, form = t.sinCos(args[0])
	case expr.OpTan:
		form = f.Div(t.sinCos(args[0]))
	case expr.OpSinh, expr.OpCosh, expr.OpTanh:
		form = t.hyperbolic(op, args[0])
	case expr.OpFactorial:
		form = f.Gamma(f.Add(args[0], one))
	case expr.OpDoubleFactorial:
		form = args[1]
	case expr.OpAbs, expr.OpAtan, expr.OpGamma, expr.OpHarmonic, expr.OpZeta, expr.OpLambertW, expr.OpLambertWLower:
		form = f.Apply(op, args[0])
	default:
		return form, false
	}
	return form, true
}

func (t *translator) extreme(op expr.Op, args []exact.Const) exact.Const {
	best := args[0]
	for _, next := range args[1:] {
		if (t.field.Sign(t.field.Sub(next, best)) < 0) == (op == expr.OpMin) {
			best = next
		}
	}
	return best
}

func (t *translator) hyperbolic(op expr.Op, x exact.Const) exact.Const {
	f, rising, falling := t.field, t.exp(x), t.exp(x.Neg())
	switch op {
	case expr.OpSinh:
		return f.Mul(f.Sub(rising, falling), exact.Ratio(1, 2))
	case expr.OpCosh:
		return f.Mul(f.Add(rising, falling), exact.Ratio(1, 2))
	}
	return f.Div(f.Sub(rising, falling), f.Add(rising, falling))
}
