package ask

import (
	"context"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/parser"
)

// question is an expression with the settings applied to it.
type question struct {
	Reading
	checker *Checker
	source  Input
	values  definitions
	opts    asymptotic.Options
	// domain is nil unless the question makes sense for only some values of the parameters.
	domain      expr.Condition
	resolutions []resolution

	// The rest is set for a rate only.
	bound         *bound
	delta, m, gap *expr.Expr
}

// Parse says how text is read.
func (c *Checker) Parse(ctx context.Context, src Input) (*Reading, error) {
	return answerOnce(ctx, c, src, func(c *Checker, src Input) (*Reading, error) {
		q, err := c.interpret(src, c.values)
		if err != nil {
			return nil, err
		}
		c.describe(q, q.Expr, c.others...)
		return &q.Reading, nil
	})
}

// interpret puts the definitions in, and chooses the variable.
func (c *Checker) interpret(src Input, values definitions) (*question, error) {
	q := &question{checker: c, source: src, values: values.forNamesIn(src.Expr)}
	q.Reading = Reading{Input: src.Text, Parsed: src.Expr, Var: c.size(), Others: c.others, question: q}
	q.Notes, q.Warnings = slices.Concat(src.Notes, src.scope.notes, c.notes), slices.Concat(src.scope.warnings, c.warnings)
	if err := c.refuseFrozen(src); err != nil {
		return nil, err
	}
	q.Expr = q.values.applyTo(src.Expr, q.Var)
	if q.Expr != q.Parsed {
		if err := checkSize("", q.Expr); err != nil {
			return nil, err
		}
	}
	if c.variable == "" {
		q.Var = findVariable(q.Expr)
	}
	if q.Var != c.size() {
		q.note("there is no n, so %s takes its place", words.Name(q.Var))
		if slices.ContainsFunc(c.premises.comparisons, func(p expr.Comparison) bool { return mentions(p, q.Var) }) {
			return nil, badInput(assumeFlag, "", "an assumption is about constants, and %s tends to infinity", words.Name(q.Var))
		}
	} else if typed := findVariable(q.Parsed); c.variable == "" && typed != sizeName && q.Expr.Has(typed) {
		q.warn("%[2]v brings in n, so %[1]s is taken to be a constant; if %[1]s is the sample size, write %[1]s for n", words.Name(typed), Mention{Flag: setFlag})
	}
	if moving := c.premises.moving; len(moving) > 0 && len(src.Varying) == 0 {
		return nil, c.aboutConstants(moving.Unicode())
	}
	if point := c.towards.Point; point != nil && (point.Has(q.Var) || point.Any(isClass)) {
		return nil, badInput("", q.Input, "the point that %s tends to must be a constant", words.Name(q.Var))
	}
	if c.algorithm != nil && src.algorithm == nil {
		q.note("the expression that was typed takes the place of the algorithm %s", c.algorithm.Name)
	}
	q.opts, q.Towards = c.premises.options(q.Var), q.sided(q.Var, c.towards)
	q.opts.Trace = c.settings.Trace
	if q.Towards.Point != nil {
		q.Towards.Point = q.values.applyTo(q.Towards.Point, q.Var)
	}
	return q, nil
}

// refuseFrozen refuses a name such as η_T or N(λ) that changes with an unknown.
func (c *Checker) refuseFrozen(src Input) error {
	if len(src.Varying) == 0 || !src.typed {
		return nil
	}
	opts := c.ParserOptions()
	opts.Varying = append(opts.Varying, src.Varying...)
	statement, err := parser.ParseStatement(src.Text, opts)
	if err != nil {
		return syntaxError(err, "", src.Text)
	}
	again, err := c.FromStatement(src.Text, statement)
	if err != nil {
		return err
	}
	for _, sequence := range sequencesIn(c.values.applyTo(again.Expr, c.size())) {
		if i := slices.IndexFunc(src.Varying, sequence.Arg(0).Has); i >= 0 {
			return badInput("", src.Text, "%s changes with %s, so it is no constant; write it out, or write a product with *",
				sequence.Unicode(), words.Name(src.Varying[i]))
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

// describeVariable says what a reader of a limit may not expect of the variable.
func (q *question) describeVariable() {
	q.warnOfRivals()
	if q.Var != sizeName && q.Expr.Any(runsBesideSize) {
		q.warn("%s grows here, and n is held constant", words.Name(q.Var))
	}
	if q.mayBeMeantReal() {
		q.assume(words.Name(q.Var) + " is an integer, unless you add " + q.checker.mention(assumeFlag, q.Var+" real"))
	}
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
	if q.source.algorithm != nil || q.Expr.Has(q.Var) || q.source.scope.towards != nil || q.Expr.Any(asymptotic.IsSeries) {
		return nil
	}
	names := without(allNames(q.Expr), allowed...)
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

// poseRate makes a question of a rate, and builds its gap. Of δ and M, those that have no value
// take their defaults, unless keepOpen holds for them.
func (c *Checker) poseRate(src Input, values definitions, keepOpen func(q *question, name string) bool) (*question, error) {
	q, err := c.interpret(src, values)
	if err != nil {
		return nil, err
	}
	switch {
	case q.Towards.Point != nil:
		return nil, badInput("", q.Input, "the sample size of a rate tends to infinity; for what happens as %s, use limit", q.Towards.Format(q.Var))
	case len(c.others) > 0:
		return nil, badInput(varFlag, "", "a rate has one sample size; only compare and claim take several variables")
	case q.Var != sizeName && !withoutLogarithms(q.Expr).Has(q.Var):
		q.warnOfRivals() // such as √(T log N)/T
	}
	q.bound = c.bound
	defaultM := expr.Int(1)
	if a := src.algorithm; a != nil {
		q.bound = c.algorithmBound
		if a.M != nil {
			defaultM = q.put(a.M)
		}
	}
	defaults := definitions{}
	choose := func(name string, fallback *expr.Expr) *expr.Expr {
		switch {
		case q.values[name] != nil:
			return q.put(expr.Symbol(name))
		case name == q.Var:
			return fallback
		case keepOpen(q, name):
			return expr.Symbol(name)
		}
		defaults[name] = fallback
		return fallback
	}
	delta, m := choose(deltaName, defaultDelta()), choose(rangeName, defaultM)
	if q.Expr.Has(deltaName) || q.Expr.Has(rangeName) {
		q.Expr = q.Expr.Substitute(defaults)
	}
	q.delta, q.m = delta.Substitute(defaults), m.Substitute(defaults)
	q.gap = q.instantiate(q.bound.Formula, q.Expr)
	if q.bound.Name == customBound {
		err = checkSize("", q.gap)
	}
	return q, err
}

func withoutLogarithms(e *expr.Expr) *expr.Expr {
	return e.Replace(func(node *expr.Expr) *expr.Expr {
		if node.Op() == expr.OpLog {
			return expr.Int(1)
		}
		return nil
	})
}

func defaultDelta() *expr.Expr { return expr.Number(decimal.New(5, -2)) }

// inRate keeps a δ or M that the rate itself holds as a parameter.
func inRate(q *question, name string) bool { return q.Expr.Has(name) }

func noneOpen(*question, string) bool { return false }

// put applies the definitions to an expression of the settings or the catalogue, in which n is
// the sample size unless the rate has an n of its own.
func (q *question) put(e *expr.Expr) *expr.Expr {
	e = q.values.applyTo(e, q.Var)
	if q.Expr.Has(sizeName) {
		return e
	}
	return rename(e, sizeName, q.Var)
}

// instantiate fills in a formula of a bound. The rate's own node stands for each beta, so that
// a class such as O(1/n) is one function throughout.
func (q *question) instantiate(formula, rate *expr.Expr) *expr.Expr {
	values := definitions{rateName: rate, deltaName: q.delta, rangeName: q.m}
	if q.Var != sizeName {
		values[sizeName] = expr.Symbol(q.Var)
	}
	for name := range q.values {
		if values[name] == nil && formula.Has(name) {
			values[name] = q.put(expr.Symbol(name))
		}
	}
	return formula.Substitute(values)
}
