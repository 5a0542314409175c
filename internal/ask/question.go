package ask

import (
	"context"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/parser"
)

// question is an expression with the settings applied to it.
type question struct {
	Reading
	// ctx is that of the call in progress. A later call about its report resumes the question.
	ctx     context.Context
	checker *Checker
	source  Input
	// unknowns are being solved for or chosen, so they do not stay fixed either.
	unknowns []string
	// values are those of the checker, unless the question has unknowns.
	values definitions
	opts   asymptotic.Options
	// domain is nil unless the question makes sense for only some values of the parameters.
	domain      expr.Condition
	resolutions []resolution
	// brief is set for a second reading, of which only the outcome is wanted.
	brief bool
	// ambiguous is set if another reading has another answer.
	ambiguous bool

	// The rest is set for a rate only.
	bound         *bound
	delta, m, gap *expr.Expr
}

// question returns a question that is yet to be posed.
func (c *Checker) question(ctx context.Context, src Input) *question {
	return &question{ctx: ctx, checker: c, source: src}
}

// resume returns a copy of the question for further work, which adds nothing to its report.
func (q *question) resume(ctx context.Context) *question {
	own := *q
	own.ctx, own.Theorems = ctx, nil
	own.Assumptions, own.resolutions = slices.Clip(q.Assumptions), slices.Clip(q.resolutions)
	return &own
}

// Parse says how text is read.
func (c *Checker) Parse(ctx context.Context, src Input) (*Reading, error) {
	src.scope.underLim = false // nothing is asked yet
	return answerEachReading(ctx, c, src, func(q *question) (*Reading, error) {
		if err := q.interpret(); err != nil {
			return nil, err
		}
		q.describe(q.Expr, q.Others...)
		return &q.Reading, nil
	})
}

// interpret puts the definitions in, and chooses the variable.
func (q *question) interpret() error {
	c, src := q.checker, q.source
	if q.values == nil {
		q.values = c.values
	}
	q.values = q.values.forNamesIn(src.Expr)
	q.Reading = Reading{Input: src.Text, Parsed: src.Expr, Var: c.size(), Others: c.others, question: q}
	q.Notes, q.Warnings = slices.Concat(src.Notes, src.scope.notes, c.notes), slices.Concat(src.scope.warnings, c.warnings)
	if err := q.refuseFrozen(); err != nil {
		return err
	}
	q.Expr = q.values.applyTo(src.Expr, q.Var)
	if q.Expr != q.Parsed {
		if err := checkSize("", q.Expr); err != nil {
			return err
		}
	}
	if c.variable == "" {
		q.Var = findVariable(q.Expr)
	}
	if q.Var != c.size() {
		q.note("there is no n, so %s takes its place", words.Name(q.Var))
		if constrains(c.premises.comparisons, q.Var) {
			return badInput(assumeFlag, "", "an assumption is about constants, and %s tends to infinity", words.Name(q.Var))
		}
	} else if typed := findVariable(q.Parsed); c.variable == "" && typed != sizeName && q.Expr.Has(typed) {
		q.warn("%[2]v brings in n, so %[1]s is taken to be a constant; if %[1]s is the sample size, write %[1]s for n", words.Name(typed), Mention{Flag: setFlag})
	}
	if moving := c.premises.moving; len(moving) > 0 && len(q.unknowns) == 0 {
		return c.aboutConstants(moving.Unicode())
	}
	if point := c.towards.Point; point != nil && (point.Has(q.Var) || op.HasClass(point)) {
		return badInput("", q.Input, "the point that %s tends to must be a constant", words.Name(q.Var))
	}
	if c.algorithm != nil && src.algorithm == nil {
		q.note("the expression that was typed takes the place of the algorithm %s", c.algorithm.Name)
	}
	q.opts, q.Towards = c.premises.options(q.Var), q.sided(q.Var, c.towards)
	q.opts.Trace = c.settings.Trace
	if q.Towards.Point != nil {
		q.Towards.Point = q.values.applyTo(q.Towards.Point, q.Var)
	}
	return nil
}

// refuseFrozen refuses a name such as η_T or N(λ) that changes with an unknown.
func (q *question) refuseFrozen() error {
	c, src := q.checker, q.source
	if len(q.unknowns) == 0 || !src.typed {
		return nil
	}
	opts := c.ParserOptions()
	opts.Varying = append(opts.Varying, q.unknowns...)
	statement, err := parser.ParseStatement(src.Text, opts)
	if err != nil {
		return syntaxError(err, "", src.Text)
	}
	again, err := c.FromStatement(src.Text, statement)
	if err != nil {
		return err
	}
	for _, sequence := range op.Sequences(c.values.applyTo(again.Expr, c.size())) {
		if i := slices.IndexFunc(q.unknowns, sequence.Arg(0).Has); i >= 0 {
			return badInput("", src.Text, "%s changes with %s, so it is no constant; write it out, or write a product with *",
				sequence.Unicode(), words.Name(q.unknowns[i]))
		}
	}
	return nil
}

// warnOfRivals speaks up where N or m took the place of n, and another name may be meant.
func (q *question) warnOfRivals() {
	if q.checker.variable != "" || q.Var == sizeName {
		return
	}
	rivals := slices.DeleteFunc(without(q.Expr.Names(), q.Var), func(name string) bool { return !mayGrow(name) })
	if len(rivals) > 0 {
		q.warn("%s grows here, and %s %s; for another choice, use %v", words.Name(q.Var), words.Names(rivals),
			words.Agree(rivals, "is constant", "are constant"), Mention{varFlag, rivals[0]})
	}
}

// pose makes a question of any expression, and says what a reader may not expect of its variable.
// Varying are the names beside the variables that are no constants.
func (q *question) pose(varying ...string) error {
	if err := q.interpret(); err != nil {
		return err
	}
	q.describe(q.Expr, append(varying, q.Others...)...)
	q.warnOfRivals()
	if q.Var != sizeName && q.Expr.Any(runsBesideSize) {
		q.warn("%s grows here, and n is held constant", words.Name(q.Var))
	}
	if q.mayBeMeantReal() {
		q.assume(words.Name(q.Var) + " is an integer, unless you add " + q.checker.mention(assumeFlag, q.Var+" real"))
	}
	return nil
}

// poseFunction is pose for an expression that must hold the variable, if it holds any name.
func (q *question) poseFunction() error {
	if err := q.pose(); err != nil {
		return err
	}
	return q.needVariable(q.Others...)
}

// mayBeMeantReal reports whether the variable is taken for an integer against custom, where that can matter.
func (q *question) mayBeMeantReal() bool {
	seesIntegers := func(e *expr.Expr) bool {
		return slices.Contains([]expr.Op{expr.OpSin, expr.OpCos, expr.OpTan, expr.OpFloor, expr.OpCeil}, e.Op()) && e.Has(q.Var)
	}
	return !q.Towards.isFinite() && !q.opts.Continuous && slices.Contains([]string{"x", "y", "z"}, q.Var) && q.Expr.Any(seesIntegers)
}

// needVariable refuses an expression that has names, but none that tends to infinity.
func (q *question) needVariable(allowed ...string) error {
	if q.source.algorithm != nil || q.Expr.Has(q.Var) || q.source.scope.towards != nil || q.Expr.Any(op.IsSeries) {
		return nil
	}
	names := without(op.AllNames(q.Expr), allowed...)
	if len(names) == 0 {
		return nil
	}
	if q.Towards.Point != nil {
		return badInput("", q.Input, "there is no %s here, only %s, and the direction is %s", words.Name(q.Var), words.Names(names), q.Towards.Format(q.Var))
	}
	format, args := "there is no %s here, only %s; say which name tends to infinity, as in ", []any{words.Name(q.Var), words.Names(names)}
	choices := likelyChoices(names)
	switch shrinks := func(m Mention) bool { return m.Flag == asFlag }; {
	case !slices.ContainsFunc(choices, shrinks):
	case q.bound == nil:
		format = "there is no %s here, only %s; say which name moves and where to, as in "
	case slices.ContainsFunc(choices, func(m Mention) bool { return !shrinks(m) }):
		choices = slices.DeleteFunc(choices, shrinks)
	default:
		return badInput("", q.Input, "there is no %s here, only %s; name the sample size with %v, or ask for a limit with %v",
			append(args, Mention{Flag: varFlag}, choices[0])...)
	}
	for _, choice := range choices {
		args = append(args, choice)
	}
	return badInput("", q.Input, format+"%v"+strings.Repeat(" or %v", len(choices)-1), args...)
}
