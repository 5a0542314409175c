package ask

import (
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
)

// SettledByCases reports whether the parameters decide, and nothing else does.
func SettledByCases(r *CheckReport) bool {
	return len(r.Cases) > 0 && !slices.ContainsFunc(r.Cases, func(c Case) bool { return c.Verdict != Yes && c.Verdict != No })
}

// Equivalent decides whether a condition such as "2α > 1" holds for exactly those parameter
// values for which the report's bound vanishes. Its error is an *InputError if the answer
// cannot be read as a condition.
func (c *Checker) Equivalent(ctx context.Context, report *CheckReport, answer string) (asymptotic.Truth, error) {
	claimed, err := readCondition("", answer)
	if err != nil {
		return asymptotic.Unknown, err
	}
	if report.question == nil || report.Verdict != Yes && report.Verdict != No && !SettledByCases(report) {
		return asymptotic.Unknown, nil
	}
	q := report.question
	for _, comparison := range slices.Concat(claimed...) {
		if holdsClass(comparison) {
			return asymptotic.Unknown, badInput("", answer, "a condition compares constants, and cannot hold a class such as o(·)")
		}
		if foreign := without(expr.Sub(comparison.Left, comparison.Right).Names(), without(q.gap.Names(), q.Var)...); len(foreign) > 0 {
			return asymptotic.Unknown, notInRate(answer, foreign)
		}
	}
	same, err := asymptotic.Equivalent(ctx, intersect(report.Condition(), q.domain), intersect(claimed, q.domain), q.opts)
	return same, translate(err, "", answer, "the condition")
}

// intersect narrows a condition to a domain, which is nil if it is everything.
func intersect(condition, domain expr.Condition) expr.Condition {
	if domain == nil {
		return condition
	}
	var both expr.Condition
	for _, a := range condition {
		for _, b := range domain {
			both = append(both, slices.Concat(a, b))
		}
	}
	return both
}
