package ask

import (
	"errors"
	"slices"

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

// pose makes a question of what is to be made least, in which the unknowns have no value.
func (r *MinimizeReport) pose(q *question, over string, training *Input) error {
	all := q.source.Expr
	if training != nil {
		all = expr.Add(training.Expr, all)
	}
	if err := q.readUnknowns(all, overFlag, over); err != nil {
		return err
	}
	if r.Over = q.unknowns; len(r.Over) == 0 {
		return badInput(overFlag, "", "say which name to choose, as in %v", Mention{overFlag, "eta"})
	}
	if err := q.freeUnknowns(all); err != nil {
		return err
	}
	if r.OfGap {
		return r.poseGap(q, all, training)
	}
	if err := q.interpret(); err != nil {
		return err
	}
	r.Objective = q.Expr
	varying := slices.Clip(r.Over)
	if q.growsBySteps(q.Expr, r.Over) {
		varying = append(varying, stepsName)
	}
	q.describe(q.Expr, varying...)
	return q.checkUnknowns(overFlag, "the expression", q.Expr)
}

// poseGap takes the gap of a rate, plus any training error. All is the sum of the two as they were read.
func (r *MinimizeReport) poseGap(q *question, all *expr.Expr, training *Input) (err error) {
	values := q.values
	if err := q.poseRate(func(name string) bool { return q.inRate(name) || all.Has(name) }); err != nil {
		return err
	}
	if training != nil {
		if r.Training, err = q.addTraining(*training, values); err != nil {
			return err
		}
	}
	r.Bound, r.Objective = q.bound.Bound, q.gap
	q.Parsed = all // A setting is in use if either part holds its name.
	q.describeRate(r.Over...)
	q.Parsed = q.source.Expr
	return q.checkUnknowns(overFlag, "the gap or the training error", q.gap)
}

// addTraining adds the training error to the gap, and returns it with the settings applied.
func (q *question) addTraining(training Input, values definitions) (*expr.Expr, error) {
	part := q.again()
	part.source, part.unknowns, part.values = training, q.unknowns, values
	part.checker.algorithm, part.checker.variable = nil, q.Var
	if err := part.interpret(); err != nil {
		return nil, err
	}
	for _, note := range training.Notes {
		if note.Other != nil {
			q.warn("in the training error, %s", words.Clause(note.Text))
		} else {
			q.note("in the training error, %s", words.Clause(note.Text))
		}
	}
	q.Warnings = withNew(q.Warnings, part.Warnings...)
	for _, step := range indexedNames(q.gap) {
		if stem := stem(step); part.Expr.Has(stem) {
			q.note("%s is taken to be %s at every step", words.Name(step), words.Name(stem))
			q.Expr, q.gap = rename(q.Expr, step, stem), rename(q.gap, step, stem)
		}
	}
	q.gap = expr.Add(part.Expr, q.gap)
	return part.Expr, nil
}

// checkFixedParts refuses an f that has no value whatever the unknowns are, and lists what it needs of
// the parameters.
func (q *question) checkFixedParts(f *expr.Expr, unknowns []string) error {
	if slices.ContainsFunc(unknowns, f.Has) {
		for i, arg := range f.Args() {
			switch {
			case f.Op().IsBinder() && i < 2:
				continue
			case f.Op() == expr.OpDiv && i == 1 && !slices.ContainsFunc(unknowns, arg.Has):
				arg = reciprocal(arg)
			}
			if err := q.checkFixedParts(arg, unknowns); err != nil {
				return err
			}
		}
		return nil
	}
	answer, err := asymptotic.Vanishes(q.ctx, f, nil, q.opts)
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
		!slices.ContainsFunc(q.opts.Assume, func(c expr.Comparison) bool { return mentions(c, stepsName) && !mentions(c, unknowns...) })
}
