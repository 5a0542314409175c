package certify

import (
	"math/big"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// Function is an expression in one variable, made ready for many evaluations.
type Function struct {
	machine        *Machine
	root, variable *node
}

// Function compiles e, in which variable is the only name.
func (m *Machine) Function(e *expr.Expr, variable string) Function {
	in := newScope().with(variable, expr.Symbol(variable))
	return Function{machine: m, root: m.compile(e, nil, in), variable: in.variable}
}

// Range encloses the values of f on all of x. It is invalid unless f is proved to be defined there,
// and undefined says that f is proved to have a value nowhere in x.
func (f Function) Range(x interval.Interval, prec interval.Prec) (box interval.Interval, undefined bool) {
	m := f.machine
	m.setPrec(prec)
	failure := attempt(func() { box = m.box(m.at(f.root, f.variable, m.enclosed(x))) })
	return box, failure != nil && failure.Kind == exact.Undefined
}

// Sign returns the sign of f at the finite number x, starting at the given precision.
func (f Function) Sign(x interval.Float, prec interval.Prec) (sign int) {
	m := f.machine
	m.setPrec(prec)
	m.bind(f.variable, m.enclosed(interval.Point(x)))
	m.refine(f.root, prec, "the sign of %s cannot be proved", func(Estimate) (known bool) {
		sign, known = m.sign(f.root)
		return known
	})
	return sign
}

// aside returns another machine on the same budget, for use while an evaluation is under way.
func (m *Machine) aside() *Machine { return &Machine{resources: m.resources, clock: 1} }

// Constant encloses a formula with no names to about prec bits, and returns its value too if that is
// proved to be rational. The interval is invalid if no value is proved.
func (m *Machine) Constant(e *expr.Expr, prec interval.Prec) (box interval.Interval, rat *big.Rat) {
	const cancellationBits = 4000
	attempt(func() {
		m.aside().Refine(e, nil, prec+16, "", func(estimate Estimate) bool {
			rat, box = estimate.Tighten(), estimate.Box()
			return box.Accuracy() >= int64(prec) || estimate.Prec() > prec+cancellationBits
		})
	})
	return box, rat
}

// Range encloses e for all values in x of its one variable. It is invalid unless e is proved to be defined there.
func (m *Machine) Range(e *expr.Expr, variable string, x interval.Interval, prec interval.Prec) (box interval.Interval) {
	attempt(func() { box, _ = m.aside().Function(e, variable).Range(x, prec) })
	return box
}

// Spend draws on the budget for work done elsewhere: so many products at the given precision.
func (m *Machine) Spend(products int64, prec interval.Prec) { m.charge(products * productCost(prec)) }
