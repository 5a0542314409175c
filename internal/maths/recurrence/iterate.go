package recurrence

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// An orbit is a sequence in which each member is one function of the one before.
type orbit struct {
	x, next *expr.Expr
	// start is nil if it is not given, and then positive.
	start *expr.Expr
}

func (o orbit) after(e *expr.Expr) *expr.Expr { return op.With(o.next, o.x.Name(), e) }

// stepFrom writes the right side as a function of x, the member before, if it names no other.
func (s *solver) stepFrom(x *expr.Expr, u rule) (next *expr.Expr, ok bool) {
	next = u.right.Replace(func(e *expr.Expr) *expr.Expr {
		if s.isMember(e) && s.stepsBack(s.n, e.Arg(0)) == 1 {
			return x
		}
		return nil
	})
	return next, !s.mentions(next) && !op.HasClass(next)
}

// iterate solves T(n) = F(T(n − 1)) for a continuous F. A sequence that keeps moving one way leaves
// every interval without a fixed point, so the sign of F(x) − x gives its limit.
func (s *solver) iterate(u rule) sequence {
	x, relation := s.fresh(), u.relation
	next, ok := s.stepFrom(x, u)
	if !ok || next.Has(s.opts.Var) ||
		next.Any(func(e *expr.Expr) bool { return e != x && e.Has(x.Name()) && op.Of(e.Op()).Smoothness == op.Rough }) {
		exact.Stuck("the recurrence is not linear, and is not one continuous function applied again and again")
	}
	o, reach := orbit{x: x, next: next}, against0(x, expr.Greater)
	if len(u.starts) > 0 {
		if o.start = u.starts[u.starts.last()]; op.HasClass(o.start) {
			exact.Stuck("a recurrence that is not linear needs the value of its start")
		}
		reach = expr.Comparison{Left: x, Relation: expr.GreaterOrEqual, Right: o.start}
	}

	var form *expr.Expr
	switch {
	case relation&expr.Less == 0 && s.provesFor(x, expr.Sub(next, x), expr.Greater, reach):
		s.tell("Each step raises %s, and no fixed point lies ahead, so it tends to ∞", s.shown())
		form = s.escape(o.after(s.n), s.shown())
	case relation&expr.Greater == 0 && s.positiveBelowStart(o, expr.Sub(x, next)) && (relation != expr.Equal || s.positiveBelowStart(o, next)):
		form = s.descend(o, s.shown())
	case relation == expr.Equal:
		return s.converge(o)
	default:
		exact.Stuck("cannot tell where %s goes; a starting value may help", s.shown())
	}
	found := s.bound(relation, form)
	if relation&expr.Less != 0 && !s.positiveBelowStart(o, next) {
		found.extreme = nil // with = the sequence may turn negative
	}
	return found
}

// descend finds how fast a positive orbit tends to 0, if each step lowers it.
func (s *solver) descend(o orbit, subject string) *expr.Expr {
	s.tell("Each step lowers %s, and no fixed point lies above 0, so it tends to 0", subject)
	reciprocal := func(e *expr.Expr) *expr.Expr { return expr.Div(integer(1), e) }
	return reciprocal(s.escape(reciprocal(o.after(reciprocal(s.n))), "1/"+subject))
}

// converge proves that an orbit tends to a fixed point, and how fast if it comes from one side.
func (s *solver) converge(o orbit) sequence {
	if o.start != nil && s.isFixed(o, o.start) {
		s.tell("The start is a fixed point, so %s never moves", s.shown())
		return sequence{form: o.start, exact: true}
	}
	points := slices.DeleteFunc(s.fixedPointGuesses(o), func(point *expr.Expr) bool { return !s.isFixed(o, point) })
	for _, point := range points {
		for _, beside := range []func(x, y *expr.Expr) *expr.Expr{expr.Add, expr.Sub} {
			if o.start == nil {
				break
			}
			distance := func(e *expr.Expr) *expr.Expr { return beside(integer(0), expr.Sub(e, point)) }
			gap := orbit{x: o.x, next: distance(o.after(beside(point, o.x))), start: distance(o.start)}
			if s.positiveBelowStart(gap, expr.Sub(o.x, gap.next)) && s.positiveBelowStart(gap, gap.next) {
				subject := op.Abs(s.tidy(expr.Sub(expr.Symbol(s.name), point))).Unicode()
				if form := beside(point, s.descend(gap, subject)); is(point, 0) || s.hasLeadingTerm(form) {
					return sequence{form: form}
				}
				return approaching(point)
			}
		}
		if s.attractsAllPositive(o, point) {
			s.tell("Every positive value is drawn to the fixed point %s, monotonically in the end or in every second step", point.Unicode())
			return approaching(point)
		}
	}
	if o.start == nil {
		exact.Stuck("cannot tell where %s goes; a starting value may help", s.shown())
	}
	return s.settle(o, points)
}

func approaching(point *expr.Expr) sequence {
	return sequence{form: expr.Add(point, expr.New(expr.OpLittleO, integer(1)))}
}

func (s *solver) isFixed(o orbit, point *expr.Expr) bool {
	return s.proves(expr.Sub(o.after(point), point), expr.Equal)
}

// fixedPointGuesses returns what solves F(x) = x, if that is a simple polynomial equation in x or √x.
func (s *solver) fixedPointGuesses(o orbit) []*expr.Expr {
	equation, square := expr.Sub(o.next, o.x), powerOf(integer(2))
	if o.next.Op() == expr.OpSqrt {
		equation = expr.Sub(o.next.Arg(0), square(o.x))
	}
	if guesses := s.zeros(equation, o.x); guesses != nil {
		return guesses
	}
	guesses := []*expr.Expr{integer(0), integer(1)}
	for _, root := range s.zeros(op.With(equation, o.x.Name(), square(o.x)), o.x) {
		guesses = append(guesses, square(root))
	}
	return guesses
}

// attractsAllPositive reports whether one step, or two, moves each positive value towards the
// point, and from one of the sides never across it.
func (s *solver) attractsAllPositive(o orbit, point *expr.Expr) bool {
	positive := func(e *expr.Expr) bool {
		return s.provesFor(o.x, e, expr.Greater, against0(o.x, expr.Greater))
	}
	if o.start != nil && !positive(o.start) && !positive(o.after(o.start)) || !positive(point) || !positive(o.next) {
		return false
	}
	above, below := expr.Add(point, o.x), expr.Div(point, expr.Add(integer(1), o.x))
	twice := func(e *expr.Expr) *expr.Expr { return o.after(o.after(e)) }
	return slices.ContainsFunc([]func(*expr.Expr) *expr.Expr{o.after, twice}, func(step func(*expr.Expr) *expr.Expr) bool {
		return positive(expr.Sub(above, step(above))) && positive(expr.Sub(step(below), below)) &&
			(positive(expr.Sub(step(above), point)) || positive(expr.Sub(point, step(below))))
	})
}

// escape finds how fast y grows, if y → ∞ and each step takes y to next(y), written in the index.
// It looks for a function of y that gains a constant in each step, by the Stolz–Cesàro theorem.
func (s *solver) escape(next *expr.Expr, subject string) *expr.Expr {
	s.opts.Continuous = true
	defer func() { s.opts.Continuous = false }()
	positive := func(e *expr.Expr) *expr.Expr {
		if b := s.limit(e); b.Kind == asymptotic.Finite && b.Value != nil && s.sign(b.Value) > 0 {
			return b.Value
		}
		return nil
	}
	gain := func(of *expr.Expr) *expr.Expr { return positive(expr.Sub(s.at(of, next), of)) }
	tell := func(of, gained *expr.Expr) {
		s.tell("With y = %s, each step adds %s to %s in the limit, and the Stolz–Cesàro theorem gives the order",
			subject, gained.Unicode(), s.tidy(s.at(of, expr.Symbol("y"))).Unicode())
	}
	one, y := integer(1), s.n

	if rate := gain(op.Log(y)); rate != nil && s.isBigO(expr.Sub(op.Log(expr.Div(next, y)), rate), expr.Pow(op.Log(y), integer(-2))) {
		tell(op.Log(y), rate)
		return expr.New(expr.OpTheta, op.Exp(expr.Mul(rate, s.n)))
	}
	if rate := gain(op.Log(op.Log(y))); rate != nil && s.compare(next, expr.Pow(y, op.Exp(rate))) == asymptotic.Theta {
		tell(op.Log(op.Log(y)), rate)
		return op.Exp(expr.New(expr.OpTheta, op.Exp(expr.Mul(rate, s.n))))
	}
	step := op.Log(expr.Sub(next, y))
	if power := positive(expr.Sub(one, expr.Div(step, op.Log(y)))); power != nil {
		if rate := gain(expr.Pow(y, power)); rate != nil {
			tell(expr.Pow(y, power), rate)
			return estimate{order: expr.Pow(expr.Mul(rate, s.n), expr.Div(one, power)), coefficient: one}.form()
		}
	}
	if slope := positive(expr.Neg(expr.Div(step, y))); slope != nil {
		if rate := gain(op.Exp(expr.Mul(slope, y))); rate != nil {
			tell(op.Exp(expr.Mul(slope, y)), rate)
			return expr.Add(expr.Div(op.Log(expr.Mul(rate, s.n)), slope), expr.New(expr.OpLittleO, one))
		}
	}
	// A step that varies as slowly as a logarithm is the same at y and at the number of steps.
	var size estimate
	if exact.Attempt(func() { size = s.estimate(expr.Sub(next, y)) }) == nil && size.sign > 0 {
		order, steps := expr.Mul(y, size.order), expr.Div(y, size.order)
		same := func(at *expr.Expr) bool { return s.leads(size.order, s.at(size.order, at)) }
		if rate := gain(steps); rate != nil && same(order) && same(expr.Mul(integer(2), y)) {
			tell(steps, rate)
			return estimate{order: order, coefficient: rate}.form()
		}
	}
	return expr.New(expr.OpLittleOmega, one)
}

// positiveBelowStart reports whether e is positive for every x in (0, start].
func (s *solver) positiveBelowStart(o orbit, e *expr.Expr) bool {
	if o.start == nil {
		return s.provesFor(o.x, e, expr.Greater, against0(o.x, expr.Greater))
	}
	below := expr.Comparison{Left: o.x, Relation: expr.LessOrEqual, Right: o.start}
	return s.proves(o.start, expr.Greater) &&
		(s.provesFor(o.x, e, expr.Greater, against0(o.x, expr.Greater), below) || s.enclosedPositive(o, e) || s.concavePositive(o, e))
}

// concavePositive proves e > 0 on (0, start] from its ends, if e is concave.
func (s *solver) concavePositive(o orbit, e *expr.Expr) bool {
	bend := derivative(e, o.x)
	if bend != nil {
		bend = derivative(bend, o.x)
	}
	return bend != nil && s.proves(op.With(e, o.x.Name(), o.start), expr.Greater) &&
		s.proves(op.With(e, o.x.Name(), integer(0)), expr.GreaterOrEqual) &&
		s.provesFor(o.x, bend, expr.LessOrEqual, against0(o.x, expr.Greater))
}
