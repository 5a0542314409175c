package recurrence

// Recurrences that leave a choice: between the branches of a maximum, or within a class that has no
// order of its own.

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// worstBranch solves a recurrence that takes a maximum of linear branches. The sequence lies above
// the solution of each. It lies below a multiple of the largest order G among them, by induction, if
// in every branch G exceeds what the earlier members make of it by the order of the driving term.
func (s *solver) worstBranch(u rule) (sequence, bool) {
	choice := op.Find(u.right, func(e *expr.Expr) bool { return e.Op() == expr.OpMax && s.mentions(e) })
	if u.relation&expr.Greater != 0 || choice == nil {
		return sequence{}, false
	}
	around, _, ok := split(u.right, func(e *expr.Expr) bool { return e == choice })
	if !ok || len(around) != 1 || around[0].over != nil || s.mentions(around[0].coefficient) || s.sign(around[0].coefficient) <= 0 {
		return sequence{}, false
	}
	var branches []linear
	for _, taken := range choice.Args() {
		right := u.right.Replace(func(e *expr.Expr) *expr.Expr { return map[*expr.Expr]*expr.Expr{choice: taken}[e] })
		l, isLinear := s.readLinear(rule{expr.Equal, right, u.starts})
		if !isLinear || slices.ContainsFunc(l.terms, func(t term) bool { return t.over != nil || s.mayBeNegative(t) }) {
			return sequence{}, false
		}
		branches = append(branches, l)
	}

	told, worst := len(s.working), estimate{}
	for _, l := range branches {
		if size := s.weigh(l); size.order != nil && (worst.order == nil || !s.isBigO(size.order, worst.order)) {
			worst = size
		}
	}
	s.working = s.working[:told]
	if worst.order == nil || slices.ContainsFunc(branches, func(l linear) bool { return !s.outgrows(worst.order, l) }) {
		return sequence{}, false
	}
	s.tell("Substitution: a large multiple of %s, the order of the worst branch, bounds the sequence whichever branch each step takes", worst.order.Unicode())
	if worst.sign <= 0 {
		worst = estimate{order: worst.order}
	}
	worst.coefficient = nil
	return s.bound(u.relation, worst.form()), true
}

// outgrows reports whether g exceeds the earlier members of l, however they are rounded, by the order of its driving term.
func (s *solver) outgrows(g *expr.Expr, l linear) bool {
	return !slices.ContainsFunc([]func(x, y *expr.Expr) *expr.Expr{expr.Add, expr.Sub}, func(move func(x, y *expr.Expr) *expr.Expr) bool {
		slack := expr.Sub(g, total(l.terms, func(t term) *expr.Expr {
			if t = s.earlier(t); t.rounds {
				t.at = move(t.at, s.room(t))
			}
			return expr.Mul(t.coefficient, s.at(g, t.at))
		}))
		return s.sign(slack) <= 0 || !s.isBigO(l.driving, slack)
	})
}

// withClasses puts another class in place of each that is picked, in a driving term that adds them up.
func (s *solver) withClasses(driving *expr.Expr, picked func(*expr.Expr) bool, class expr.Op, factor *expr.Expr) *expr.Expr {
	parts, _, ok := split(driving, picked)
	if !ok || slices.ContainsFunc(parts, func(t term) bool { return t.over != nil || s.mayBeNegative(t) }) {
		exact.Stuck("cannot find the order of %s", driving.Unicode())
	}
	return driving.Replace(func(e *expr.Expr) *expr.Expr {
		if picked(e) {
			return expr.New(class, expr.Mul(e.Arg(0), factor))
		}
		return nil
	})
}

// withoutLowerClasses reads "= … + Ω(g)" as "≥ … + Θ(g)".
func (s *solver) withoutLowerClasses(l linear) linear {
	if isOmega := func(e *expr.Expr) bool { return e.Op() == expr.OpBigOmega }; l.driving.Any(isOmega) && l.relation&expr.Less == 0 {
		l.relation, l.driving = l.relation|expr.Greater, s.withClasses(l.driving, isOmega, expr.OpTheta, integer(1))
	}
	return l
}

// weighUpToLogarithms serves a driving term Õ(g). Up to the index n its logarithms are at most their
// value at n, so they multiply the bound that O(g) gives. They do nothing if e^√(log n), which
// outgrows them all, does nothing.
func (s *solver) weighUpToLogarithms(l linear) estimate {
	wide, told := l, len(s.working)
	wide.driving = s.withClasses(l.driving, op.HidesLogs, expr.OpBigO, op.Exp(expr.New(expr.OpSqrt, op.Log(s.n))))
	narrow := s.estimate(s.withClasses(l.driving, op.HidesLogs, expr.OpBigO, integer(1)))
	bound := s.upperBound(l.terms, narrow)
	if narrow.order == nil || s.compare(narrow.order, bound.order) == asymptotic.LittleO {
		var found estimate
		narrowTold, assumed := len(s.working), len(s.assumed)
		if exact.Attempt(func() { found = s.weigh(wide) }) == nil && s.isBigO(found.order, bound.order) {
			s.working = slices.Delete(s.working, told, narrowTold)
			return found
		}
		s.working, s.assumed = s.working[:narrowTold], s.assumed[:assumed]
	}
	s.tell("The hidden logarithms multiply that bound by no more than themselves")
	return estimate{order: expr.New(expr.OpOtilde, bound.order)}
}
