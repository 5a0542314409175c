package ask

import (
	"cmp"
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/recurrence"
)

const (
	valueDigits      = 20
	parametersDecide = "the parameters decide"
	noValue          = "there is no real value"
)

// Limit finds the limit and the leading term of any expression.
func (c *Checker) Limit(ctx context.Context, src Input) (*LimitReport, error) {
	src.scope.underLim = false
	return answerEachReading(ctx, c, src, (*question).limit)
}

func (q *question) limit() (*LimitReport, error) {
	if err := q.poseFunction(); err != nil {
		return nil, err
	}
	if len(q.Others) > 0 {
		return nil, badInput(varFlag, "", "a limit has one variable; only compare and claim take several")
	}
	provers, settings := q.provers(nil), &q.checker.settings
	answer, err := limitOnEachSide(provers, q.Expr)
	if err != nil {
		return nil, translate(err, "", q.Input, "the expression")
	}
	accept(q, answer)
	report := &LimitReport{Behaviour: overallBehaviour(answer.Cases), Cases: splitCases(answer.Cases)}
	if report.Value != nil && len(report.Value.Names()) == 0 {
		if value, err := eval.Value(q.ctx, report.Value, nil, cmp.Or(settings.Digits, valueDigits)); err == nil {
			report.Approx = &value
		}
	}
	if err := q.addConvergence(report); err != nil || q.brief {
		return report, err
	}
	if report.Order == nil && q.Expr.Op() == expr.OpRecurrence && len(q.resolutions) > 0 {
		if form := alone(q.resolutions[0].answer, nil).Form; form != nil && op.IsClass(form) {
			report.Class = form
		}
	}
	report.UpperBound = onlyBounds(provers, nil, q.Expr, report.Behaviour)
	for _, region := range report.Cases {
		report.UpperBounds = append(report.UpperBounds, onlyBounds(provers, region.When, q.Expr, region.Result))
	}
	if settings.Terms > 0 {
		report.Series, err = expandOnEachSide(provers, q.Expr, settings.Terms)
	}
	return report, translate(err, "", q.Input, "the expression")
}

// onlyBounds reports whether the order of f is known from above only.
func onlyBounds(provers []prover, when expr.Clause, f *expr.Expr, b asymptotic.Behaviour) bool {
	return b.Order != nil && b.Leading == nil && slices.ContainsFunc(provers, func(p prover) bool {
		if b.Kind == asymptotic.Undecided && !recurrence.In(f) {
			p.opts.Steps = stepsOnceStuck
		}
		return p.given(when).relation(f, b.Order) != asymptotic.Theta
	})
}

func limitOnEachSide(provers []prover, f *expr.Expr) (asymptotic.Answer[asymptotic.Behaviour], error) {
	ask := func(p prover) (asymptotic.Answer[asymptotic.Behaviour], error) { return p.limit(f) }
	return onEachSide(provers, ask, func(below prover, first, second asymptotic.Behaviour) asymptotic.Behaviour {
		return below.joinSides(f, first, second)
	})
}

// joinSides returns what f does at a point, from what it does above and below. The prover is below.
func (p prover) joinSides(f *expr.Expr, above, below asymptotic.Behaviour) asymptotic.Behaviour {
	for _, kind := range []asymptotic.Kind{asymptotic.NoLimit, asymptotic.Undecided, asymptotic.Depends} {
		if above.Kind == kind || below.Kind == kind {
			return asymptotic.Behaviour{Kind: kind, Reason: map[bool]string{true: above.Reason, false: below.Reason}[above.Kind == kind]}
		}
	}
	values := func(r expr.Relation) bool {
		return above.Value != nil && below.Value != nil && p.proves(expr.Comparison{Left: above.Value, Relation: r, Right: below.Value})
	}
	infinite := func(b asymptotic.Behaviour) bool { return b.Kind != asymptotic.Zero && b.Kind != asymptotic.Finite }
	switch {
	case infinite(above) && above.Kind == below.Kind, values(expr.Equal):
	case infinite(above), infinite(below), values(expr.NotEqual):
		return asymptotic.Behaviour{Kind: asymptotic.NoLimit, Reason: "it " + tellCourse(above) + " from above, and " + tellCourse(below) + " from below"}
	default:
		return asymptotic.Behaviour{Reason: "cannot tell whether the limits from the two sides are equal"}
	}
	if above.Leading == nil || !op.SameTree(above.Leading, below.Leading) && p.relation(expr.Sub(f, above.Leading), above.Leading) != asymptotic.LittleO {
		above.Leading, above.Order = nil, nil
	}
	return above
}

// expandOnEachSide gives one expansion for both sides of a point, if the one from above serves.
func expandOnEachSide(provers []prover, f *expr.Expr, count int) ([]asymptotic.Case[asymptotic.Series], error) {
	var all []asymptotic.Case[asymptotic.Series]
	var lastErr error
	for _, p := range provers {
		if len(all) == 1 && p.isExpansion(f, all[0].Result) {
			all[0].When = all[0].When[:len(all[0].When)-1]
			break
		}
		answer, err := p.expand(f, count)
		lastErr = err
		for _, c := range answer.Cases {
			if len(provers) > 1 {
				side := expr.Comparison{Left: expr.Symbol(p.way.name), Relation: exact.SignSet(p.way.side), Right: p.q.Towards.Point}
				c.When = append(slices.Clip(c.When), side)
			}
			all = append(all, c)
		}
	}
	if len(all) == 0 {
		return nil, lastErr
	}
	return all, nil
}

func (p prover) isExpansion(f *expr.Expr, s asymptotic.Series) bool {
	for _, term := range s.Terms {
		f = expr.Sub(f, term)
	}
	if s.Rest == nil {
		return s.Obstacle == "" && p.proves(expr.Comparison{Left: f, Relation: expr.Equal, Right: expr.Int(0)})
	}
	return isAtMost(p.relation(f, s.Rest))
}

// tellCourse words a limit, as in "tends to 1"; "" if it is undecided.
func tellCourse(b asymptotic.Behaviour) string {
	if b.Value != nil {
		return "tends to " + b.Value.Unicode()
	}
	return map[asymptotic.Kind]string{
		asymptotic.Finite:        "tends to a constant",
		asymptotic.PlusInfinity:  "tends to ∞",
		asymptotic.MinusInfinity: "tends to −∞",
		asymptotic.NoLimit:       "has no limit",
		asymptotic.Depends:       "depends on the function meant",
	}[b.Kind]
}

func (r *LimitReport) outcome() string {
	if s := r.Summability; s != nil && s.Convergence == asymptotic.Divergent {
		return "it diverges"
	}
	if r.Approx != nil && r.Value.Any(op.IsSeries) {
		return "the limit is about " + r.Approx.String()
	}
	if r.Kind == asymptotic.Finite && r.Value != nil {
		return "the limit is " + r.Value.Unicode()
	}
	return map[asymptotic.Kind]string{
		asymptotic.Zero:          "the limit is 0",
		asymptotic.PlusInfinity:  "the limit is ∞",
		asymptotic.MinusInfinity: "the limit is −∞",
		asymptotic.NoLimit:       "there is no limit",
		asymptotic.Depends:       "the limit depends on what is left open",
	}[r.Kind]
}

// overallBehaviour keeps only what holds for all values of the parameters.
func overallBehaviour(cases []asymptotic.Case[asymptotic.Behaviour]) asymptotic.Behaviour {
	if len(cases) == 1 {
		return cases[0].Result
	}
	b, disagree := overall(cases, func(b asymptotic.Behaviour) bool { return b.Kind == asymptotic.Undecided }, func(a, b asymptotic.Behaviour) bool {
		return b.Kind == asymptotic.Depends || a.Kind != b.Kind || !op.SameTree(a.Value, b.Value)
	})
	if disagree {
		return asymptotic.Behaviour{Kind: asymptotic.Depends, Reason: parametersDecide}
	}
	return asymptotic.Behaviour{Kind: b.Kind, Value: b.Value, Reason: b.Reason}
}
