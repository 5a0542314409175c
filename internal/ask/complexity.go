package ask

import (
	"context"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/inverse"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/posynomial"
)

// sampleComplexity finds how the sample size grows as the name in target tends to 0.
func (c *Checker) sampleComplexity(ctx context.Context, src Input, target *expr.Expr) (*SamplesReport, error) {
	q, err := c.poseRate(src, c.values, inRate)
	if err == nil {
		err = q.needVariable()
	}
	if err != nil {
		return nil, err
	}
	level := target.Names()[0]
	if err := q.checkTarget(ctx, target, level); err != nil {
		return nil, err
	}
	c.describeRate(ctx, q, level)
	q.takeBounds([]string{level})
	q.narrow(ctx, awayFromZero(ctx, q.gap, q.opts))
	answer, err := q.vanishes(ctx)
	if err != nil {
		return nil, err
	}
	report := &SamplesReport{Bound: q.bound.Bound, Setting: q.numericSetting(ctx), Target: target, N: string(Undecided)}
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
		report.invert(ctx, q, level)
	}
	report.Reading = q.Reading
	return report, nil
}

// checkTarget makes sure that the target falls to 0 with its one name.
func (q *question) checkTarget(ctx context.Context, target *expr.Expr, level string) error {
	if len(allNames(target)) > 1 || level == q.Var || target.Any(isClass) {
		return badInput(targetFlag, target.String(), "the target must be a number, or hold one name other than %s, as in %v", words.Name(q.Var), Mention{targetFlag, "epsilon"})
	}
	far, opts := target.Substitute(definitions{level: expr.Div(expr.Int(1), expr.Symbol(level))}), asymptotic.Options{Var: level, Continuous: true}
	if answer, err := asymptotic.Limit(ctx, expr.Div(expr.Int(1), far), opts); err != nil || answer.Cases[0].Result.Kind != asymptotic.PlusInfinity {
		return badInput(targetFlag, target.String(), "the target must fall to 0 as %s does, and %s does not", words.Name(level), target.Unicode())
	}
	return nil
}

// numericSetting names the δ, M and C that have a value.
func (q *question) numericSetting(ctx context.Context) string {
	return strings.Join(slices.DeleteFunc(strings.Split(q.curve(ctx, 0).Setting, ", "), func(equation string) bool {
		name, value, _ := strings.Cut(equation, " = ")
		return name == value
	}), ", ")
}

func (r *SamplesReport) invert(ctx context.Context, q *question, level string) {
	gap, logs := withWholeLogs(ctx, q.gap, q.opts)
	found, err := inverse.Find(ctx, gap, level, q.opts)
	if err != nil && len(logs) > 0 {
		found, err = inverse.Find(ctx, q.gap, level, q.opts) // Their values may matter.
	}
	if err != nil {
		r.Reason = err.Error()
		if inside := *q; withoutClasses(q.gap) != q.gap {
			inside.gap = withoutClasses(q.gap)
			bare := SamplesReport{Target: r.Target}
			if bare.invert(ctx, &inside, level); bare.Leading != nil {
				r.Reason = "a class such as O(·) leaves the constant open; the bound inside it takes " + words.Name(q.Var) + " ~ " + bare.Leading.Unicode()
			}
		}
		return
	}
	opts := q.opts
	r.Falls = posynomial.Tidy(ctx, found.Gap.Substitute(logs), posynomial.Growing, opts)
	opts.Var, logs[level] = level, r.Target
	r.N, r.Leading = "", posynomial.Tidy(ctx, found.Leading.Substitute(logs), posynomial.Vanishing, opts)
	if found.Formula != nil {
		if r.Formula = posynomial.Tidy(ctx, found.Formula.Substitute(logs), posynomial.Vanishing, opts); 4*len(r.Formula.String()) < 3*len(r.Leading.String()) && !r.Formula.Any(op.IsLambert) {
			r.Leading = r.Formula // The engine multiplies a square out.
		}
	}
}

// withWholeLogs gives a name to each positive logarithm of constants, so that log(H/δ) is not taken apart.
func withWholeLogs(ctx context.Context, e *expr.Expr, opts asymptotic.Options, moving ...string) (*expr.Expr, definitions) {
	logs := definitions{}
	return e.Replace(func(node *expr.Expr) *expr.Expr {
		switch {
		case node.Op().IsBinder() || node.Op().IsClass() || node.Op() == expr.OpPow && node.Arg(1).Has(opts.Var):
			return node
		case node.Op() != expr.OpLog || node.Has(opts.Var) || slices.ContainsFunc(moving, node.Has):
			return nil
		case !holdsAlways(ctx, expr.Comparison{Left: node, Relation: expr.Greater, Right: expr.Int(0)}, opts):
			return node
		}
		logs[node.Unicode()] = node
		return expr.Symbol(node.Unicode())
	}), logs
}
