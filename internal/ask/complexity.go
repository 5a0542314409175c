package ask

import (
	"cmp"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/inverse"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/posynomial"
)

// sampleComplexity finds how the sample size grows as the name in target tends to 0.
func (q *question) sampleComplexity(target *expr.Expr) (*SamplesReport, error) {
	if err := q.poseRate(q.inRate); err != nil {
		return nil, err
	}
	level := target.Names()[0]
	if err := cmp.Or(q.needVariable(), q.checkTarget(target, level)); err != nil {
		return nil, err
	}
	q.describeRate(level)
	q.takeBounds([]string{level})
	q.narrow(q.awayFromZero(q.gap, q.opts))
	answer, err := q.vanishes()
	if err != nil {
		return nil, err
	}
	report := &SamplesReport{Bound: q.bound.Bound, Setting: q.setting(), Target: target, N: string(Undecided)}
	vanishing := slices.DeleteFunc(slices.Clone(answer.Cases), func(c asymptotic.Case[asymptotic.Vanishing]) bool { return c.Result.Truth == asymptotic.False })
	switch {
	case q.gap.Has(level):
		report.Reason = "the gap itself changes with " + words.Name(level)
	case len(vanishing) == 0:
		report.N, report.Reason = "never", "the gap does not vanish"
	case len(vanishing) > 1 || len(answer.Domain) > 1:
		report.Reason = "the parameters decide how the gap falls (narrow them with an assumption)"
	case vanishing[0].Result.Truth != asymptotic.True:
		report.Reason = "the gap is not proved to vanish"
	default:
		if when := vanishing[0].When; len(when) > 0 {
			q.assume(when.Unicode() + ", since otherwise the gap does not vanish")
		}
		q.opts.Assume = slices.Concat(q.opts.Assume, vanishing[0].When, slices.Concat(answer.Domain...))
		report.invert(q, q.gap, level)
	}
	return report, nil
}

// checkTarget makes sure that the target falls to 0 with its one name.
func (q *question) checkTarget(target *expr.Expr, level string) error {
	if len(op.AllNames(target)) > 1 || level == q.Var || op.HasClass(target) {
		return badInput(targetFlag, target.String(), "the target must be a number, or hold one name other than %s, as in %v", words.Name(q.Var), Mention{targetFlag, "epsilon"})
	}
	far, opts := op.With(target, level, reciprocal(expr.Symbol(level))), asymptotic.Options{Var: level, Continuous: true}
	if answer, err := asymptotic.Limit(q.ctx, reciprocal(far), opts); err != nil || answer.Cases[0].Result.Kind != asymptotic.PlusInfinity {
		return badInput(targetFlag, target.String(), "the target must fall to 0 as %s does, and %s does not", words.Name(level), target.Unicode())
	}
	return nil
}

func (r *SamplesReport) invert(q *question, gap *expr.Expr, level string) {
	named, logs := q.withWholeLogs(gap)
	found, err := inverse.Find(q.ctx, named, level, q.opts)
	if err != nil && len(logs) > 0 {
		found, err = inverse.Find(q.ctx, gap, level, q.opts) // Their values may matter.
	}
	if err != nil {
		r.Reason = err.Error()
		if inside := withoutClasses(gap); inside != gap {
			bare := SamplesReport{Target: r.Target}
			if bare.invert(q, inside, level); bare.Leading != nil {
				r.Reason = "a class such as O(·) leaves the constant open; the bound inside it takes " + words.Name(q.Var) + " ~ " + bare.Leading.Unicode()
			}
		}
		return
	}
	opts := q.opts
	r.Falls = q.tidy(found.Gap.Substitute(logs))
	opts.Var, logs[level] = level, r.Target
	r.N, r.Leading = "", posynomial.Tidy(q.ctx, found.Leading.Substitute(logs), posynomial.Vanishing, opts)
	if found.Formula != nil {
		if r.Formula = posynomial.Tidy(q.ctx, found.Formula.Substitute(logs), posynomial.Vanishing, opts); 4*len(r.Formula.String()) < 3*len(r.Leading.String()) && !r.Formula.Any(op.IsLambert) {
			r.Leading = r.Formula // The engine multiplies a square out.
		}
	}
}

// withWholeLogs gives a name to each positive logarithm of constants, so that log(H/δ) is not taken apart.
func (q *question) withWholeLogs(e *expr.Expr, moving ...string) (*expr.Expr, definitions) {
	logs := definitions{}
	return e.Replace(func(node *expr.Expr) *expr.Expr {
		switch {
		case node.Op().IsBinder() || node.Op().IsClass() || node.Op() == expr.OpPow && node.Arg(1).Has(q.opts.Var):
			return node
		case node.Op() != expr.OpLog || node.Has(q.opts.Var) || slices.ContainsFunc(moving, node.Has):
			return nil
		case !holdsAlways(q.ctx, positive(node), q.opts):
			return node
		}
		logs[node.Unicode()] = node
		return expr.Symbol(node.Unicode())
	}), logs
}
