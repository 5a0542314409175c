package ask

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/internal/ask/words"
)

const (
	// maxSchedules bounds the step counts and sequences that one check solves for.
	maxSchedules = 4
	// stepsOnceStuck is the engine's budget for each hint and line of explanation about a rate that
	// it could not decide, and would most likely spend a whole budget on again.
	stepsOnceStuck = 10_000
)

// Check decides whether the bound vanishes for a rate. It is the fast part of the answer.
func (c *Checker) Check(ctx context.Context, src Input) (*CheckReport, error) {
	report, answer, err := c.decide(ctx, src)
	if err != nil {
		return nil, err
	}
	q := report.question
	if report.Reason != "" {
		q.opts.Steps = stepsOnceStuck
	}
	if report.Verdict == Depends {
		report.Witnesses = q.witnesses(ctx, answer)
	}
	unknowns := q.freeSchedules()
	for _, unknown := range unknowns[:min(len(unknowns), maxSchedules)] {
		report.Schedules = append(report.Schedules, q.solve(ctx, unknown).Schedule)
	}
	if report.Verdict != Undecided {
		for note, other := range c.otherReadings(src, q.Notes) {
			if second, _, err := other.decide(ctx, other.src); err == nil {
				note.contrastVerdicts(ctx, report, second)
			}
		}
	}
	report.Reading = q.Reading
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return report, nil
}

// decide finds the verdict and its cases.
func (c *Checker) decide(ctx context.Context, src Input) (*CheckReport, asymptotic.Answer[asymptotic.Vanishing], error) {
	var answer asymptotic.Answer[asymptotic.Vanishing]
	q, err := c.poseRate(src, c.values, inRate)
	if err == nil {
		err = q.needVariable()
	}
	if err != nil {
		return nil, answer, err
	}
	c.describeRate(ctx, q)
	if answer, err = q.vanishes(ctx); err != nil {
		return nil, answer, err
	}
	report := &CheckReport{Reading: q.Reading, Bound: q.bound.Bound, Gap: q.gap, Verdict: overallVerdict(answer)}
	for _, region := range answer.Cases {
		report.Reason = cmp.Or(report.Reason, region.Result.Obstacle)
		if len(answer.Cases) > 1 {
			report.Cases = append(report.Cases, Case{region.When, verdictOf(region.Result.Truth)})
		}
	}
	return report, answer, nil
}

// vanishes asks the engine about the gap, and records what its answer takes for granted.
func (q *question) vanishes(ctx context.Context) (asymptotic.Answer[asymptotic.Vanishing], error) {
	answer, err := asymptotic.Vanishes(ctx, q.gap, q.Expr, q.opts)
	if _, undefined := errors.AsType[*asymptotic.UndefinedError](err); undefined {
		// Lay the blame on the rate if it is at fault by itself.
		if _, own := asymptotic.Vanishes(ctx, q.Expr, q.Expr, q.opts); own != nil {
			return answer, translate(own, "", q.Input, "the rate")
		}
	}
	if err != nil {
		return answer, translate(err, "", q.Input, "the gap")
	}
	q.restrict(answer.Domain, "the rate or its gap is negative or undefined")
	if slices.ContainsFunc(answer.Cases, func(c asymptotic.Case[asymptotic.Vanishing]) bool { return c.Result.SignUnproved }) {
		q.Assumptions = append(q.Assumptions, "the rate is not negative for large "+words.Name(q.Var))
	}
	return answer, nil
}

func verdictOf(truth asymptotic.Truth) Verdict {
	return [...]Verdict{asymptotic.Unknown: Undecided, asymptotic.True: Yes, asymptotic.False: No, asymptotic.Varies: Depends}[truth]
}

// overallVerdict is Depends as soon as both outcomes are proved to occur.
func overallVerdict(answer asymptotic.Answer[asymptotic.Vanishing]) Verdict {
	var seen [asymptotic.Varies + 1]bool
	for _, c := range answer.Cases {
		seen[c.Result.Truth] = true
	}
	switch {
	case seen[asymptotic.Varies] || seen[asymptotic.True] && seen[asymptotic.False]:
		return Depends
	case seen[asymptotic.Unknown]:
		return Undecided
	case seen[asymptotic.True]:
		return Yes
	}
	return No
}
