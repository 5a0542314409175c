package recurrence

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// A transform is a one-to-one function of positive members.
type transform struct {
	there, back func(*expr.Expr) *expr.Expr
	// rewrite expresses the transformed right side in the transformed members, or returns nil.
	rewrite func(right *expr.Expr) *expr.Expr
	// anySign says that back is defined for every real number.
	anySign bool
}

func powerOf(exponent *expr.Expr) func(*expr.Expr) *expr.Expr {
	return func(e *expr.Expr) *expr.Expr { return expr.Pow(e, exponent) }
}

// linearised solves a recurrence that is linear in the logarithms, the squares or the reciprocals of
// its members. Positive coefficients make it rise with each member, so an inequality carries over.
func (s *solver) linearised(u rule) (sequence, bool) {
	isPositive := func(e *expr.Expr) bool { return !op.HasClass(e) && s.proves(e, expr.Greater) }
	if len(u.starts) == 0 || op.HasClass(u.right) || slices.ContainsFunc(u.starts.indices(), func(at int) bool { return !isPositive(u.starts[at]) }) {
		return sequence{}, false
	}
	first, reciprocal := u.starts.last()+1, powerOf(integer(-1))
	for _, by := range []transform{
		{op.Log, op.Exp, func(e *expr.Expr) *expr.Expr { return s.logarithm(e, first) }, true},
		{powerOf(integer(2)), powerOf(expr.Div(integer(1), integer(2))), s.square, false},
		{reciprocal, reciprocal, func(*expr.Expr) *expr.Expr { return s.reciprocal(u) }, false},
	} {
		v := rule{relation: expr.Equal, right: by.rewrite(u.right), starts: starts{}}
		if v.right == nil {
			continue
		}
		for at, value := range u.starts {
			v.starts[at] = s.tidy(by.there(value))
		}
		l, isLinear := s.readLinear(v)
		if !isLinear || slices.ContainsFunc(l.terms, func(t term) bool { return t.over != nil }) ||
			(!by.anySign || u.relation != expr.Equal) && !s.positiveFrom(first, l.terms) ||
			!by.anySign && !s.provesFrom(first, l.driving, expr.GreaterOrEqual) {
			continue
		}
		s.transformed = by.there(expr.Sequence(s.name, s.n)).Unicode()
		s.tell("The members are positive, and %s has a linear recurrence", s.transformed)
		found := s.solveLinear(l)
		s.transformed = ""
		if !by.anySign && !found.exact && s.estimate(found.form).sign <= 0 {
			exact.Stuck("no positive lower bound was found for %s", by.there(expr.Sequence(s.name, s.n)).Unicode())
		}
		if found.form = by.back(found.form); u.relation != expr.Equal {
			found = s.bound(u.relation, found.form)
		}
		return found, true
	}
	return sequence{}, false
}

// logarithm turns a product of powers of members, and of positive factors, into a sum.
func (s *solver) logarithm(e *expr.Expr, first int) *expr.Expr {
	switch kind := e.Op(); {
	case s.isMember(e):
		return e
	case !s.mentions(e):
		if s.provesFrom(first, e, expr.Greater) {
			return op.Log(e)
		}
	case kind == expr.OpSqrt:
		return s.logarithm(expr.Pow(e.Arg(0), expr.Div(integer(1), integer(2))), first)
	case kind == expr.OpPow && !s.mentions(e.Arg(1)):
		if base := s.logarithm(e.Arg(0), first); base != nil {
			return expr.Mul(e.Arg(1), base)
		}
	case kind == expr.OpMul || kind == expr.OpDiv:
		if a, b := s.logarithm(e.Arg(0), first), s.logarithm(e.Arg(1), first); a != nil && b != nil {
			return expr.New(map[expr.Op]expr.Op{expr.OpMul: expr.OpAdd, expr.OpDiv: expr.OpSub}[kind], a, b)
		}
	}
	return nil
}

// square takes the root off an expression in which each member is squared.
func (s *solver) square(e *expr.Expr) *expr.Expr {
	if e.Op() != expr.OpSqrt {
		return nil
	}
	bare := false
	e = e.Arg(0).Replace(func(e *expr.Expr) *expr.Expr {
		if e.Op() == expr.OpPow && s.isMember(e.Arg(0)) && is(e.Arg(1), 2) {
			return e.Arg(0)
		}
		bare = bare || s.isMember(e)
		return nil
	})
	if bare {
		return nil
	}
	return e
}

// reciprocal turns x/(p + q·x), of the member x before, into p·x + q.
func (s *solver) reciprocal(u rule) *expr.Expr {
	x, names := s.fresh(), s.names()
	next, ok := s.stepFrom(x, u)
	if !ok || next.Op() != expr.OpDiv {
		return nil
	}
	factor, rest, linearTop := names.Linear(names.Of(next.Arg(0)), x.Name())
	q, p, linearBottom := names.Linear(names.Of(next.Arg(1)), x.Name())
	if !linearTop || !linearBottom || len(rest) > 0 {
		return nil
	}
	before := expr.Sequence(s.name, expr.Sub(s.n, integer(1)))
	return expr.Div(expr.Add(expr.Mul(p.Expr(), before), q.Expr()), factor.Expr())
}

// separable solves T(n) = x + g(n)·x^(1 − p), of the member x before, where p·g > 0 and p is not in
// [0, 1]. By Bernoulli's inequality each step adds at least p·g to y = T^p. If that sums to far more
// than g, or to a finite amount, then g/y → 0, and the step comes to p·g in the limit.
func (s *solver) separable(u rule) (sequence, bool) {
	x, names := s.fresh(), s.names()
	next, ok := s.stepFrom(x, u)
	step := names.Of(expr.Sub(next, x))
	if !ok || len(step) != 1 || !next.Has(s.opts.Var) {
		return sequence{}, false
	}
	free, power := names.Split(step[0], x.Name())
	if len(power) != 1 || len(power[0].Factors) != 1 || !power[0].Factors[0].Base.Equal(x) || power[0].Factors[0].Exponent.Depends(x.Name()) {
		return sequence{}, false
	}
	p := s.tidy(expr.Sub(integer(1), power[0].Factors[0].Exponent.Expr()))
	first, start := 2, (*expr.Expr)(nil)
	if len(u.starts) > 0 {
		first, start = u.starts.last()+1, u.starts[u.starts.last()]
	}
	gain := s.tidy(expr.Mul(p, free.Expr()))
	if p.Has(s.opts.Var) || start != nil && !s.proves(start, expr.Greater) || !s.provesFrom(first, gain, expr.Greater) {
		return sequence{}, false
	}
	falls := s.sign(p) < 0
	stays := !falls && s.sign(expr.Sub(p, integer(1))) > 0 || falls && start != nil && s.provesFrom(first, op.With(next, x.Name(), start), expr.Greater)
	// An inequality bounds the sequence only on the side to which it moves.
	ahead := map[bool]expr.Relation{true: expr.Less, false: expr.Greater}[falls]
	size := s.estimate(gain)
	if size.coefficient == nil || u.relation&^(ahead|expr.Equal) != 0 || !stays && (!falls || u.relation == expr.Equal) {
		return sequence{}, false
	}
	y, converges := s.summed(size.order)
	switch {
	case converges:
		y = estimate{order: integer(1), sign: 1}
	case s.compare(gain, y.order) != asymptotic.LittleO:
		return sequence{}, false
	default:
		y.coefficient = expr.Mul(size.coefficient, y.coefficient)
	}
	s.tell("Each step adds %s to %s in the limit, so that has the order %s", gain.Unicode(), expr.Pow(expr.Symbol(s.name), p).Unicode(), y.order.Unicode())
	found := s.bound(u.relation, expr.Pow(y.form(), expr.Div(integer(1), p)))
	if !stays {
		found.extreme = nil // with = the sequence may turn negative
	}
	return found, true
}
