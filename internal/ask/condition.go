package ask

import (
	"context"
	"errors"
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
	claimed, err := c.readCondition("", answer)
	if err != nil {
		return asymptotic.Unknown, err
	}
	return equivalent(ctx, report, claimed, answer)
}

// EquivalentCondition is Equivalent for a condition that has been read.
func (c *Checker) EquivalentCondition(ctx context.Context, report *CheckReport, claimed expr.Condition) (asymptotic.Truth, error) {
	return equivalent(ctx, report, claimed, claimed.Unicode())
}

func equivalent(ctx context.Context, report *CheckReport, claimed expr.Condition, answer string) (asymptotic.Truth, error) {
	if report.question == nil || report.Verdict != Yes && report.Verdict != No && !SettledByCases(report) {
		return asymptotic.Unknown, nil
	}
	q := report.question.resume(ctx)
	for _, comparison := range slices.Concat(claimed...) {
		if holdsClass(comparison) {
			return asymptotic.Unknown, badInput("", answer, "a condition compares constants, and cannot hold a class such as o(·)")
		}
		if foreign := without(expr.Sub(comparison.Left, comparison.Right).Names(), without(q.gap.Names(), q.Var)...); len(foreign) > 0 {
			return asymptotic.Unknown, notInRate(answer, foreign)
		}
	}
	vanishing := intersect(report.Condition(), q.domain)
	same, err := asymptotic.Equivalent(ctx, vanishing, intersect(claimed, q.domain), q.opts)
	if same == asymptotic.True && !q.hasValueWherever(claimed, vanishing) {
		return asymptotic.Unknown, nil
	}
	return same, translate(err, "", answer, "the condition")
}

// hasValueWherever reports whether each side of a condition is proved to have a value throughout a region.
func (q *question) hasValueWherever(condition, region expr.Condition) bool {
	p := q.prover()
	for _, comparison := range slices.Concat(condition...) {
		for _, clause := range region {
			answer, err := p.given(clause).eventually(comparison)
			if answer.Domain != nil || err != nil && !errors.Is(err, asymptotic.ErrContradiction) {
				return false
			}
		}
	}
	return true
}
