package schedule

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/consult"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// maxSplits bounds the nesting of case splits on the parameters.
const maxSplits = 3

// outcome is the result in one region of the parameters.
type outcome struct {
	region expr.Clause
	Result
}

// solve answers if one region's condition serves for all of them, and else lists the regions.
func (s *solver) solve(gap *expr.Expr) Result {
	outcomes := s.outcomes(gap, nil, maxSplits)
	if i := slices.IndexFunc(outcomes, func(o outcome) bool { return o.Kind == Unsolved }); i >= 0 {
		return outcomes[i].Result
	}
candidates:
	for i, candidate := range outcomes {
		for j, other := range outcomes {
			if i != j && !s.within(other.region).restates(candidate.Result, other.Result) {
				continue candidates
			}
		}
		for _, other := range outcomes {
			candidate.Provided = cmp.Or(candidate.Provided, other.Provided)
		}
		if candidate.Kind == Limited {
			candidate.Reason = s.whereOutOfReach(candidate.Limits)
		}
		return candidate.Result
	}
	return Result{Reason: describeCases(outcomes)}
}

func (s *solver) outcomes(gap *expr.Expr, region expr.Clause, splits int) []outcome {
	var result Result
	failure := exact.Try(func() { result = s.within(region).solveRegion(gap) })
	switch {
	case failure == nil:
	case failure.Kind == exact.Open && splits > 0:
		var all []outcome
		for _, part := range failure.Regions {
			all = append(all, s.outcomes(gap, intersection(region, part), splits-1)...)
		}
		return all
	default:
		if result = s.within(region).solveByRegime(gap); result.Kind == Unsolved {
			result = Result{Reason: failure.Reason}
		}
	}
	if *s.work <= 0 {
		result = Result{Reason: tooLarge}
	}
	return []outcome{{region, result}}
}

// intersection joins two clauses, and writes p ≤ 1 and p ≥ 1 as p = 1.
func intersection(a, b expr.Clause) expr.Clause {
	joined := slices.Clone(a)
	for _, c := range b {
		i := slices.IndexFunc(joined, func(old expr.Comparison) bool {
			return old.Left.Equal(c.Left) && old.Right.Equal(c.Right) && old.Relation&c.Relation != 0
		})
		if i < 0 {
			joined = append(joined, c)
		} else {
			joined[i].Relation &= c.Relation
		}
	}
	return joined
}

func describeCases(outcomes []outcome) string {
	var answers []string
	where := map[string]expr.Condition{}
	for _, o := range outcomes {
		answer := o.Format((*expr.Expr).Unicode)
		if where[answer] == nil {
			answers = append(answers, answer)
		}
		where[answer] = append(where[answer], o.region)
	}
	for i, answer := range answers {
		answers[i] = fmt.Sprintf("%s if %s", answer, where[answer].Unicode())
	}
	return consult.ParametersDecide + ": " + strings.Join(answers, "; ")
}

// whereOutOfReach names the parameters for which a limit on a count leaves no room even for 1.
func (s *solver) whereOutOfReach(limits []Limit) string {
	if s.domain != Count || len(limits) != 1 || !limits[0].isExplicit() || limits[0].side != high {
		return ""
	}
	answer, err := asymptotic.Vanishes(s.ctx, reciprocal(limits[0].bound()), nil, s.opts)
	var where expr.Condition
	for _, c := range answer.Cases {
		if c.Result.Truth == asymptotic.False {
			where = append(where, c.When)
		}
	}
	if err != nil || where == nil {
		return ""
	}
	return "a count is at least 1, so none meets this if " + where.Unicode()
}
