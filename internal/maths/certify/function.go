package certify

import (
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// Function is an expression in one variable, made ready for many evaluations.
type Function struct {
	machine        *Machine
	root, variable *node
}

// Function compiles e, in which variable is the only name.
func (m *Machine) Function(e *expr.Expr, variable string) (f Function, err error) {
	defer guard(&err)
	in := newScope().with(variable, expr.Symbol(variable))
	return Function{machine: m, root: m.compile(e, nil, in), variable: in.variable}, nil
}

// Range encloses the values of f on all of x, and so proves that it is defined there.
// An Undefined failure holds for all of x.
func (f Function) Range(x interval.Interval, prec interval.Prec) (box interval.Interval, err error) {
	defer guard(&err)
	m := f.machine
	m.setPrec(prec)
	m.bind(f.variable, m.enclosed(x))
	return m.box(m.eval(f.root)), nil
}

// Sign returns the sign of f at the finite number x, starting at the given precision.
func (f Function) Sign(x interval.Float, prec interval.Prec) (sign int, err error) {
	defer guard(&err)
	m := f.machine
	m.setPrec(prec)
	m.bind(f.variable, m.enclosed(interval.Point(x)))
	m.refine(f.root, prec, "the sign of %s cannot be proved", func(Estimate) (known bool) {
		sign, known = m.sign(f.root)
		return known
	})
	return sign, nil
}

// Spend draws on the budget for work done elsewhere: so many products at the given precision.
func (m *Machine) Spend(products int64, prec interval.Prec) (err error) {
	defer guard(&err)
	m.charge(products * productCost(prec))
	return nil
}
