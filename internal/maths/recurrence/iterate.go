package recurrence

import (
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

// iterate solves T(n) = F(T(n − 1)) for a continuous F. A sequence that keeps moving one way leaves
// every interval without a fixed point, so the sign of F(x) − x gives its limit.
func (s *solver) iterate(r expr.Recurrence, given starts) sequence {
	relation, right := s.solved(r)
	o := orbit{x: s.fresh()}
	o.next = right.Replace(func(e *expr.Expr) *expr.Expr {
		if s.isMember(e) && s.stepsBack(s.n, e.Arg(0)) == 1 {
			return o.x
		}
		return nil
	})
	if s.mentions(o.next) || o.next.Has(r.Index) || hasClass(o.next) ||
		o.next.Any(func(e *expr.Expr) bool { return e != o.x && e.Has(o.x.Name()) && op.Of(e.Op()).Smoothness == op.Rough }) {
		exact.Stuck("the recurrence is not linear, and is not one continuous function applied again and again")
	}
	reach := against0(o.x, expr.Greater)
	if len(given) > 0 {
		if o.start = given[given.last()]; hasClass(o.start) {
			exact.Stuck("a recurrence that is not linear needs the value of its start")
		}
		reach = expr.Comparison{Left: o.x, Relation: expr.GreaterOrEqual, Right: o.start}
	}

	var form *expr.Expr
	switch {
	case relation&expr.Less == 0 && s.proves(against0(expr.Sub(o.next, o.x), expr.Greater), o.x, reach):
		s.tell("Each step raises %s, and no fixed point lies ahead, so it tends to ∞", s.shown())
		form = s.escape(substitute(o.next, o.x, s.n), s.shown())
	case relation&expr.Greater == 0 && s.positiveBelowStart(o, expr.Sub(o.x, o.next)) && (relation != expr.Equal || s.positiveBelowStart(o, o.next)):
		s.tell("Each step lowers %s, and no fixed point lies above 0, so it tends to 0", s.shown())
		inverse := expr.Div(integer(1), substitute(o.next, o.x, expr.Div(integer(1), s.n)))
		form = expr.Div(integer(1), s.escape(inverse, "1/"+s.shown()))
	case relation == expr.Equal && o.start != nil:
		return s.settle(o)
	default:
		exact.Stuck("cannot tell where %s goes; a starting value may help", s.shown())
	}
	if relation == expr.Equal {
		return sequence{form: form}
	}
	found := s.bound(relation, form)
	if relation&expr.Less != 0 && !s.positiveBelowStart(o, o.next) {
		found.extreme = nil // with = the sequence may turn negative
	}
	return found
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
			subject, gained.Unicode(), s.at(of, expr.Symbol("y")).Unicode())
	}
	one, y := integer(1), s.n

	if rate := gain(logOf(y)); rate != nil && s.isBigO(expr.Sub(logOf(expr.Div(next, y)), rate), expr.Pow(logOf(y), integer(-2))) {
		tell(logOf(y), rate)
		return expr.New(expr.OpTheta, expOf(expr.Mul(rate, s.n)))
	}
	if rate := gain(logOf(logOf(y))); rate != nil && s.compare(next, expr.Pow(y, expOf(rate))) == asymptotic.Theta {
		tell(logOf(logOf(y)), rate)
		return expOf(expr.New(expr.OpTheta, expOf(expr.Mul(rate, s.n))))
	}
	step := logOf(expr.Sub(next, y))
	if power := positive(expr.Sub(one, expr.Div(step, logOf(y)))); power != nil {
		if rate := gain(expr.Pow(y, power)); rate != nil {
			tell(expr.Pow(y, power), rate)
			return estimate{order: expr.Pow(expr.Mul(rate, s.n), expr.Div(one, power)), coefficient: one}.form()
		}
	}
	if slope := positive(expr.Neg(expr.Div(step, y))); slope != nil {
		if rate := gain(expOf(expr.Mul(slope, y))); rate != nil {
			tell(expOf(expr.Mul(slope, y)), rate)
			return expr.Add(expr.Div(logOf(expr.Mul(rate, s.n)), slope), expr.New(expr.OpLittleO, one))
		}
	}
	return expr.New(expr.OpLittleOmega, one)
}

// positiveBelowStart reports whether e is positive for every x in (0, start].
func (s *solver) positiveBelowStart(o orbit, e *expr.Expr) bool {
	if o.start == nil {
		return s.proves(against0(e, expr.Greater), o.x, against0(o.x, expr.Greater))
	}
	below := expr.Comparison{Left: o.x, Relation: expr.LessOrEqual, Right: o.start}
	return s.proves(against0(o.start, expr.Greater), nil) &&
		(s.proves(against0(e, expr.Greater), o.x, against0(o.x, expr.Greater), below) || s.enclosedPositive(o, e))
}
