package certify

import (
	"math/big"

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

// aside runs work on a machine of its own with the same budget, so that an evaluation may be under
// way. It returns only an error that is fatal.
func (m *Machine) aside(work func(*Machine) error) error {
	other := &Machine{ctx: m.ctx, work: m.work, shared: m.shared, clock: 1, memory: m.memory}
	err := work(other)
	if m.work, m.memory = other.work, other.memory; !IsFatal(err) {
		return nil
	}
	return err
}

// Constant encloses a formula with no names to about prec bits, and returns its value too if that is
// proved to be rational. The interval is invalid if no value is proved.
func (m *Machine) Constant(e *expr.Expr, prec interval.Prec) (box interval.Interval, rat *big.Rat, fatal error) {
	const cancellationBits = 4000
	fatal = m.aside(func(other *Machine) error {
		return other.Refine(e, nil, prec+16, "", func(estimate Estimate) bool {
			rat, box = estimate.Exact(), estimate.Box()
			return box.Accuracy() >= int64(prec) || estimate.Prec() > prec+cancellationBits
		})
	})
	return box, rat, fatal
}

// Range encloses e for all values in x of its one variable. It is invalid unless e is proved to be defined there.
func (m *Machine) Range(e *expr.Expr, variable string, x interval.Interval, prec interval.Prec) (box interval.Interval, fatal error) {
	fatal = m.aside(func(other *Machine) error {
		f, err := other.Function(e, variable)
		if err == nil {
			box, err = f.Range(x, prec)
		}
		return err
	})
	return box, fatal
}

// Spend draws on the budget for work done elsewhere: so many products at the given precision.
func (m *Machine) Spend(products int64, prec interval.Prec) (err error) {
	defer guard(&err)
	m.charge(products * productCost(prec))
	return nil
}
