package ask

import (
	"context"
	"math/big"

	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/threshold"
)

const targetFlag = "--gap"

// Samples finds the n from which the gap stays at or below target, which is an expression. If that
// holds a name, such as ε, it finds how n grows as the name tends to 0.
func (c *Checker) Samples(ctx context.Context, src Input, target string) (*SamplesReport, error) {
	return answerEachReading(ctx, c, c.afterSteps(src), func(q *question) (*SamplesReport, error) {
		if level, _, err := readExpr(targetFlag, target, q.checker.ParserOptions()); err == nil {
			if level = q.checker.values.applyTo(level, q.checker.size()); len(level.Names()) > 0 {
				return q.sampleComplexity(level)
			}
		}
		return q.samples(target)
	})
}

func (r *SamplesReport) outcome() string {
	switch {
	case r.Leading != nil:
		return "the answer changes to about " + r.Leading.Unicode()
	case r.N == string(Undecided):
		return ""
	}
	return "the answer changes to " + r.N
}

func (q *question) samples(target string) (*SamplesReport, error) {
	if err := q.poseNumbers(); err != nil {
		return nil, err
	}
	if isBlank(target) {
		return nil, badInput(targetFlag, "", "give the gap to reach, as in --gap 0.01")
	}
	level, err := q.checker.readConstant(targetFlag, target)
	if err != nil {
		return nil, err
	}
	switch sign, err := eval.Sign(q.ctx, level, nil); {
	case err != nil:
		return nil, translate(err, targetFlag, target, "the target")
	case sign <= 0:
		return nil, badInput(targetFlag, target, "the target must exceed 0, and %s does not", level.Unicode())
	}
	if _, err := q.vanishes(); err != nil {
		return nil, err
	}
	found, err := threshold.Find(q.ctx, q.gap, q.Var, level)
	if err != nil {
		return nil, translate(err, "", q.Input, "the gap")
	}
	report := &SamplesReport{Bound: q.bound.Bound, Setting: q.setting(), Target: level, N: string(Undecided), Reason: found.Reason}
	switch found.Kind {
	case threshold.Found:
		report.N = found.N.String()
		q.checkRequirements(expr.Rat(new(big.Rat).SetInt(found.N)))
	case threshold.Never:
		report.N = "never"
	case threshold.Unproved:
		report.Reason = "the gap falls to the target at " + words.Name(q.Var) + " = " + found.N.String() + ", but " + found.Reason
	}
	return report, nil
}

// SamplesReport says from which n on the gap stays at or below a target.
type SamplesReport struct {
	Reading
	Bound   Bound
	Setting string
	Target  *expr.Expr
	// N is every digit of that n, or "never", or "undecided". It is empty if Leading is set.
	N string
	// Leading is set if the target holds a name. The ratio of n to it tends to 1 as that name tends to 0.
	Leading *expr.Expr
	// Formula is then n itself, before it is rounded up, once the target is small; nil if n has no
	// closed form.
	Formula *expr.Expr
	// Falls is then the leading term of the gap.
	Falls *expr.Expr
	// Reason explains "never" and "undecided", with whatever is known about n.
	Reason string
}
