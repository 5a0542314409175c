package ask

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
)

const (
	// maxSchedules bounds the step counts and sequences that one check solves for.
	maxSchedules = 4
	// stepsOnceStuck is the engine's budget for each hint and line of explanation about a formula
	// that it could not decide, and would most likely spend a whole budget on again.
	stepsOnceStuck = 10_000
)

// Check decides whether the bound vanishes for a rate. It is the fast part of the answer.
func (c *Checker) Check(ctx context.Context, src Input) (*CheckReport, error) {
	return answerEachReading(ctx, c, c.afterSteps(src), (*question).check)
}

func (r *CheckReport) outcome() string {
	if r.Verdict == Undecided {
		return ""
	}
	return "the verdict changes to " + strings.ToUpper(string(r.Verdict))
}

// contrastVerdicts notes the second verdict. Two that depend on parameters differ if their conditions do.
func (q *question) contrastVerdicts(first, second *CheckReport, note *Note) string {
	if note.Verdict = second.Verdict; second.Verdict != first.Verdict {
		return second.outcome()
	}
	if len(second.Cases) > 0 && len(first.Cases) > 0 {
		if same, _ := asymptotic.Equivalent(q.ctx, first.Condition(), second.Condition(), q.opts); same == asymptotic.False {
			return "the verdict changes to YES exactly when " + second.Condition().Unicode()
		}
	}
	return ""
}

func (q *question) check() (*CheckReport, error) {
	if err := q.poseRate(q.inRate); err != nil {
		return nil, err
	}
	if err := q.needVariable(); err != nil {
		return nil, err
	}
	q.describeRate()
	answer, err := q.vanishes()
	if err != nil {
		return nil, err
	}
	report := &CheckReport{Bound: q.bound.Bound, Gap: q.gap, Verdict: overallVerdict(answer)}
	for _, region := range answer.Cases {
		report.Reason = cmp.Or(report.Reason, region.Result.Obstacle)
		if len(answer.Cases) > 1 {
			report.Cases = append(report.Cases, Case{region.When, verdictOf(region.Result.Truth)})
		}
	}
	if q.brief {
		return report, nil
	}
	if report.Reason != "" {
		q.opts.Steps = stepsOnceStuck
	}
	if report.Verdict == Depends && (!q.checker.noExamples || !SettledByCases(report)) {
		report.Witnesses = q.witnesses(answer)
	}
	unknowns := q.freeSchedules()
	for _, unknown := range unknowns[:min(len(unknowns), maxSchedules)] {
		report.Schedules = append(report.Schedules, q.resume(q.ctx).solveFor(unknown).Schedule)
	}
	return report, nil
}

// vanishes asks the engine about the gap, and records what its answer takes for granted.
func (q *question) vanishes() (asymptotic.Answer[asymptotic.Vanishing], error) {
	p := q.prover()
	answer, err := p.vanishes(q.Expr, q.deciding)
	if isUndefined(err) {
		// Lay the blame on the rate if it is at fault by itself.
		if _, own := p.vanishes(q.Expr, func(rate *expr.Expr) *expr.Expr { return rate }); own != nil {
			return answer, translate(own, "", q.Input, "the rate")
		}
	}
	if err != nil {
		return answer, translate(err, "", q.Input, "the gap")
	}
	if len(q.resolutions) > 0 {
		answer.Cases = mergeCases(p, answer.Cases, func(a, b asymptotic.Vanishing) bool { return a.Truth == b.Truth })
	}
	q.Trace = answer.Steps
	q.restrict(answer.Domain, "the rate or its gap is negative or undefined")
	if slices.ContainsFunc(answer.Cases, func(c asymptotic.Case[asymptotic.Vanishing]) bool { return c.Result.SignUnproved }) {
		q.Assumptions = append(q.Assumptions, "the rate is not negative for large "+words.Name(q.Var))
	}
	return answer, nil
}

// onlyTheRateCounts reports whether a known bound vanishes exactly when its deciding expression
// does, which costs less to ask.
func (q *question) onlyTheRateCounts() bool {
	return q.delta.Op() == expr.OpNumber && q.m.Op() == expr.OpNumber && q.values[constantName] == nil && q.Var != constantName
}

// deciding returns an expression that vanishes exactly when the gap for a rate does.
func (q *question) deciding(rate *expr.Expr) *expr.Expr {
	if q.bound.Deciding != nil && q.onlyTheRateCounts() {
		return q.instantiate(q.bound.Deciding, rate)
	}
	return q.instantiate(q.bound.Formula, rate)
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
