package schedule

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
)

// givenLimits returns the bounds that were assumed of the unknown, as limits.
func (s *solver) givenLimits() []Limit {
	var limits []Limit
	for _, c := range s.given {
		if s.signs(c.Right) != expr.Greater {
			continue
		}
		if c.Relation&expr.Greater == 0 {
			limits = append(limits, Limit{c.Left, expr.New(expr.OpBigO, c.Right), high})
		}
		if c.Relation&expr.Less == 0 {
			limits = append(limits, Limit{c.Left, expr.New(expr.OpBigOmega, c.Right), low})
		}
	}
	return limits
}

// withinGiven drops the limits that the assumed bounds imply, and sees whether they allow the rest.
func (s *solver) withinGiven(r Result) Result {
	given := s.givenLimits()
	if r.Kind != Limited || given == nil {
		return r
	}
	for _, limit := range r.Limits {
		if slices.ContainsFunc(given, func(g Limit) bool { return limit.side == g.side.opposite() && s.breaks(limit, g.bound()) }) {
			return Result{Kind: Never, Reason: "it would take " + show(limit) + ", but " + s.given.Unicode(), Provided: r.Provided}
		}
	}
	needed := slices.DeleteFunc(slices.Clone(r.Limits), func(limit Limit) bool { return s.allFollow(given, []Limit{limit}) })
	if len(needed) == 0 {
		return Result{Kind: Always, Reason: "it takes " + r.Format((*expr.Expr).Unicode) + ", which follows from " + s.given.Unicode()}
	}
	r.Limits = needed
	return r
}

// meetsGiven reports whether value is proved to lie within the assumed bounds for large n.
func (s *solver) meetsGiven(value *expr.Expr) bool {
	return !slices.ContainsFunc(s.given, func(c expr.Comparison) bool { return s.signs(expr.Sub(value, c.Right))&^c.Relation != 0 })
}
