package ask

import (
	"slices"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/expr"
)

// poseRate makes a question of a rate, and builds its gap. Of δ and M, those that have no value
// take their defaults, unless keepOpen holds for them.
func (q *question) poseRate(keepOpen func(name string) bool) error {
	if err := q.interpret(); err != nil {
		return err
	}
	switch {
	case q.Towards.Point != nil:
		return badInput("", q.Input, "the sample size of a rate tends to infinity; for what happens as %s, use limit", q.Towards.Format(q.Var))
	case len(q.Others) > 0:
		return badInput(varFlag, "", "a rate has one sample size; only compare and claim take several variables")
	case q.Var != sizeName && !withoutLogarithms(q.Expr).Has(q.Var):
		q.warnOfRivals() // such as √(T log N)/T
	}
	q.bound = q.checker.bound
	defaultM := expr.Int(1)
	if a := q.source.algorithm; a != nil {
		q.bound = q.checker.algorithmBound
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
		case keepOpen(name):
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
		return checkSize("", q.gap)
	}
	return nil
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

// inRate keeps a δ or M open that is an unknown, or that the rate itself holds as a parameter.
func (q *question) inRate(name string) bool {
	return q.Expr.Has(name) || slices.Contains(q.unknowns, name)
}

func noneOpen(string) bool { return false }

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
