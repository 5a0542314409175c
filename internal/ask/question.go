package ask

import (
	"context"
	"fmt"
	"slices"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
)

// question is an expression with the settings applied to it.
type question struct {
	Reading
	checker *Checker
	source  Input
	values  definitions
	opts    asymptotic.Options
	// domain is nil unless the question makes sense for only some values of the parameters.
	domain expr.Condition

	// The rest is set for a rate only.
	bound         *bound
	delta, m, gap *expr.Expr
}

// Parse says how text is read.
func (c *Checker) Parse(ctx context.Context, src Input) (*Reading, error) {
	q, err := c.interpret(src, c.values)
	if err != nil {
		return nil, err
	}
	c.describe(q, q.Expr)
	return &q.Reading, ctx.Err()
}

// interpret puts the definitions in, and chooses the variable.
func (c *Checker) interpret(src Input, values definitions) (*question, error) {
	q := &question{checker: c, source: src, values: values.forNamesIn(src.Expr)}
	q.Reading = Reading{Input: src.Text, Parsed: src.Expr, Var: c.size(), Notes: slices.Concat(src.Notes, c.notes), question: q}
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
		q.warn("--set brings in n, so %[1]s is taken to be a constant; if %[1]s is the sample size, write %[1]s for n", words.Name(typed))
	}
	if c.algorithm != nil && src.algorithm == nil {
		q.note("the expression that was typed takes the place of the algorithm %s", c.algorithm.Name)
	}
	q.opts = c.premises.options(q.Var)
	return q, nil
}

func (q *question) note(format string, args ...any) {
	q.Notes = append(q.Notes, Note{Text: fmt.Sprintf(format, args...)})
}

func (q *question) warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(q.Warnings, warning) {
		q.Warnings = append(q.Warnings, warning)
	}
}

// needVariable refuses an expression that has names, but none that tends to infinity.
func (q *question) needVariable(allowed ...string) error {
	if q.source.algorithm != nil || q.Expr.Has(q.Var) {
		return nil
	}
	names := without(allNames(q.Expr), allowed...)
	if len(names) == 0 {
		return nil
	}
	return badInput("", q.Input, "there is no %s here, only %s; say which name tends to infinity, as in --var %s",
		words.Name(q.Var), words.Names(names), names[len(names)-1])
}

// poseRate makes a question of a rate, and builds its gap. Of δ and M, those that have no value
// take their defaults, unless keepOpen holds for them.
func (c *Checker) poseRate(src Input, values definitions, keepOpen func(q *question, name string) bool) (*question, error) {
	q, err := c.interpret(src, values)
	if err != nil {
		return nil, err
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
	q.Expr, q.delta, q.m = q.Expr.Substitute(defaults), delta.Substitute(defaults), m.Substitute(defaults)
	q.gap = q.instantiate(q.bound.Formula, q.Expr)
	if q.bound.Name == customBound {
		err = checkSize("", q.gap)
	}
	return q, err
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
