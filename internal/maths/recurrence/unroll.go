package recurrence

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// unroll returns the sequence itself, from its last start on, or nil if it has no such form.
//
// With constant coefficients, each root r of the characteristic polynomial takes one order off:
// y(n) = T(n) − r·T(n − 1) satisfies the recurrence of the other roots.
func (s *solver) unroll(l linear) *expr.Expr {
	factors, ok := s.lags(l)
	if !ok || len(l.starts) == 0 || op.HasClass(l.driving) || slices.ContainsFunc(factors, op.HasClass) {
		return nil
	}
	last := l.starts.last()
	values := make([]*expr.Expr, len(factors)) // the newest first
	for i := range values {
		if values[i] = l.starts[last-i]; values[i] == nil || op.HasClass(values[i]) {
			return nil
		}
	}
	if len(factors) > 1 {
		var complexRoots []*expr.Expr
		if factors, complexRoots = s.characteristicRoots(factors); complexRoots != nil {
			return nil
		}
	}
	var stage func(factors, values []*expr.Expr) *expr.Expr
	stage = func(factors, values []*expr.Expr) *expr.Expr {
		if len(factors) == 0 {
			return l.driving
		}
		without := func(root *expr.Expr) []*expr.Expr {
			differences := make([]*expr.Expr, len(values)-1)
			for i := range differences {
				differences[i] = s.tidy(expr.Sub(values[i], expr.Mul(root, values[i+1])))
			}
			return differences
		}
		// Two different roots give Binet's formula, whose constants are simpler.
		if len(factors) == 2 && s.sign(expr.Sub(factors[0], factors[1])) != 0 {
			part := func(root, other *expr.Expr) *expr.Expr {
				return expr.Mul(root, s.firstOrder(root, l.driving, last, without(other)[0]))
			}
			return expr.Div(expr.Sub(part(factors[0], factors[1]), part(factors[1], factors[0])), s.tidy(expr.Sub(factors[0], factors[1])))
		}
		return s.firstOrder(factors[0], stage(factors[1:], without(factors[0])), last, values[0])
	}
	return stage(factors, values)
}

// firstOrder solves y(n) = factor·y(n − 1) + driving, from y(first) = start.
func (s *solver) firstOrder(factor, driving *expr.Expr, first int, start *expr.Expr) *expr.Expr {
	j, k := s.fresh(), s.fresh()
	// carried is what becomes of e, if it is added at the index from.
	carried := func(e, from *expr.Expr) *expr.Expr {
		gain := expr.Pow(factor, s.tidy(expr.Sub(s.n, from)))
		switch {
		case is(factor, 1):
			return e
		case factor.Has(s.opts.Var):
			gain = expr.New(expr.OpProd, s.at(factor, k), k, s.tidy(expr.Add(from, integer(1))), s.n)
		}
		if is(e, 1) {
			return gain
		}
		return expr.Mul(e, gain)
	}
	var parts []*expr.Expr
	if !is(start, 0) {
		parts = append(parts, carried(start, integer(first)))
	}
	if !is(driving, 0) {
		parts = append(parts, expr.New(expr.OpSum, carried(s.at(driving, j), j), j, integer(first+1), s.n))
	}
	return total(parts, func(e *expr.Expr) *expr.Expr { return e })
}

// finiteMember solves a recurrence of which no growth rate in its own index would be of use.
func (s *solver) finiteMember(u rule, at *expr.Expr) sequence {
	var unrolled *expr.Expr
	l, isLinear := s.readLinear(u)
	if isLinear {
		unrolled = s.unroll(l)
	}
	if unrolled == nil {
		exact.Stuck("%s must be unrolled here, which takes a linear recurrence and its starting values", expr.Sequence(s.name, at).Unicode())
	}
	last := u.starts.last()
	if enough := expr.Sub(at, integer(last)); len(enough.Names()) == 0 && s.sign(enough) < 0 {
		exact.Stuck("%s lies before the last start", expr.Sequence(s.name, at).Unicode())
	} else if last > 1 {
		s.assume("%s ≥ %d", at.Unicode(), last)
	}
	s.tell("Unrolled from its start, %s %s %s", s.shownMember(), l.relation.Unicode(), unrolled.Unicode())
	switch {
	case l.relation == expr.Equal:
		return sequence{form: unrolled, exact: true}
	case l.relation != expr.LessOrEqual || !s.positiveFrom(last+1, l.terms):
		exact.Stuck("only ≤ with positive coefficients can be unrolled into a bound")
	}
	s.assume("%s is never negative", s.shown())
	return sequence{form: expr.New(expr.OpBigO, unrolled), extreme: unrolled}
}
