package ask

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// readTraining returns the training error, or nil.
func (c *Checker) readTraining(src Input, goal Goal) (*Input, error) {
	typed := c.algorithm != nil && src.algorithm == nil
	switch {
	case typed && !isBlank(goal.Training):
		return nil, badInput(trainingFlag, goal.Training, "beside an algorithm the expression is the training error, so give it once")
	case typed:
		return &src, nil
	case isBlank(goal.Training):
		return nil, nil
	}
	training, err := c.Read(goal.Training)
	if bad, ok := errors.AsType[*InputError](err); ok {
		bad.Flag = trainingFlag
	}
	return &training, err
}

func (c *Checker) poseObjective(ctx context.Context, src Input, training *Input, goal Goal) (*question, *MinimizeReport, error) {
	all := src
	if training != nil {
		all.Expr = expr.Add(training.Expr, src.Expr)
	}
	unknowns, err := c.readUnknowns(all, overFlag, goal.Over)
	if err == nil && len(unknowns) == 0 {
		err = badInput(overFlag, "", "say which name to choose, as in %v", Mention{overFlag, "eta"})
	}
	if err != nil {
		return nil, nil, err
	}
	values, err := c.valuesWithout(all, unknowns)
	if err != nil {
		return nil, nil, err
	}
	src.Varying = unknowns
	report := &MinimizeReport{Over: unknowns, OfGap: goal.OfGap}
	if !goal.OfGap {
		q, err := c.interpret(src, values)
		if err != nil {
			return nil, nil, err
		}
		report.Objective = q.Expr
		varying := slices.Clip(unknowns)
		if q.growsBySteps(q.Expr, unknowns) {
			varying = append(varying, stepsName)
		}
		c.describe(q, q.Expr, varying...)
		return q, report, q.checkUnknowns(overFlag, "the expression", q.Expr, unknowns)
	}
	q, err := c.poseRate(src, values, func(q *question, name string) bool {
		return slices.Contains(unknowns, name) || inRate(q, name) || all.Expr.Has(name)
	})
	if err != nil {
		return nil, nil, err
	}
	report.Bound = q.bound.Bound
	if training != nil {
		if report.Training, err = q.addTraining(*training, values, unknowns); err != nil {
			return nil, nil, err
		}
	}
	rate := q.Parsed
	q.Parsed, report.Objective = all.Expr, q.gap // A setting is in use if either part holds its name.
	c.describeRate(ctx, q, unknowns...)
	q.Parsed = rate
	return q, report, q.checkUnknowns(overFlag, "the gap or the training error", q.gap, unknowns)
}

// addTraining adds the training error to the gap, and returns it with the settings applied.
func (q *question) addTraining(training Input, values definitions, unknowns []string) (*expr.Expr, error) {
	training.Varying = unknowns
	alone := *q.checker
	alone.algorithm, alone.variable = nil, q.Var
	part, err := alone.interpret(training, values)
	if err != nil {
		return nil, err
	}
	for _, note := range training.Notes {
		if note.Other != nil {
			q.warn("in the training error, %s", words.Clause(note.Text))
		} else {
			q.note("in the training error, %s", words.Clause(note.Text))
		}
	}
	for _, warning := range part.Warnings {
		q.warn("%s", warning)
	}
	for _, step := range indexedNames(q.gap) {
		if stem, _, _ := strings.Cut(step, "_"); part.Expr.Has(stem) {
			q.note("%s is taken to be %s at every step", words.Name(step), words.Name(stem))
			constant := definitions{step: expr.Symbol(stem)}
			q.Expr, q.gap = q.Expr.Substitute(constant), q.gap.Substitute(constant)
		}
	}
	q.gap = expr.Add(part.Expr, q.gap)
	return part.Expr, nil
}

// checkFixedParts refuses an f that has no value whatever the unknowns are, and lists what it needs of
// the parameters.
func (q *question) checkFixedParts(ctx context.Context, f *expr.Expr, unknowns []string) error {
	if slices.ContainsFunc(unknowns, f.Has) {
		for i, arg := range f.Args() {
			switch {
			case f.Op().IsBinder() && i < 2:
				continue
			case f.Op() == expr.OpDiv && i == 1 && !slices.ContainsFunc(unknowns, arg.Has):
				arg = expr.Div(expr.Int(1), arg)
			}
			if err := q.checkFixedParts(ctx, arg, unknowns); err != nil {
				return err
			}
		}
		return nil
	}
	answer, err := asymptotic.Vanishes(ctx, f, nil, q.opts)
	q.restrict(answer.Domain, noValue)
	return translate(err, "", q.Input, "the expression")
}

// withoutClasses opens the O(·), Θ(·) and Õ(·) that are terms or factors of e.
func withoutClasses(e *expr.Expr) *expr.Expr {
	return e.Replace(func(node *expr.Expr) *expr.Expr {
		switch o := node.Op(); {
		case o == expr.OpBigO || o == expr.OpTheta || op.HidesLogs(node):
			return withoutClasses(node.Arg(0))
		case o == expr.OpAdd || o == expr.OpMul:
			return nil
		}
		return node
	})
}

// growsBySteps reports whether T is to grow: a bound from optimisation has no n.
func (q *question) growsBySteps(f *expr.Expr, unknowns []string) bool {
	return !f.Has(q.Var) && q.checker.variable == "" && f.Has(stepsName) && !slices.Contains(unknowns, stepsName) &&
		!slices.ContainsFunc(q.opts.Assume, func(c expr.Comparison) bool { return mentions(c, stepsName) && !mentionsAny(c, unknowns) })
}
