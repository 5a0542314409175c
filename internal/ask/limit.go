package ask

import (
	"cmp"
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
)

const (
	valueDigits      = 20
	parametersDecide = "the parameters decide"
	noValue          = "there is no real value"
)

// poseExpression makes a question of an expression whose behaviour for large n is asked for.
func (c *Checker) poseExpression(src Input) (*question, error) {
	q, err := c.interpret(src, c.values)
	if err != nil {
		return nil, err
	}
	c.describe(q, q.Expr)
	return q, q.needVariable()
}

// Limit finds the limit and the leading term of any expression.
func (c *Checker) Limit(ctx context.Context, src Input) (*LimitReport, error) {
	return answerEachReading(ctx, c, src, tellLimit, func(c *Checker, src Input) (*LimitReport, error) {
		return c.limit(ctx, src)
	})
}

func (c *Checker) limit(ctx context.Context, src Input) (*LimitReport, error) {
	q, err := c.poseExpression(src)
	if err != nil {
		return nil, err
	}
	answer, err := asymptotic.Limit(ctx, q.Expr, q.opts)
	if err != nil {
		return nil, translate(err, "", src.Text, "the expression")
	}
	q.restrict(answer.Domain, noValue)
	report := &LimitReport{Reading: q.Reading, Behaviour: overallBehaviour(answer.Cases)}
	if len(answer.Cases) > 1 {
		report.Cases = answer.Cases
	}
	if report.Value != nil && len(report.Value.Names()) == 0 {
		if value, err := eval.Value(ctx, report.Value, nil, cmp.Or(c.digits, valueDigits)); err == nil {
			report.Approx = &value
		}
	}
	if c.terms > 0 {
		series, err := asymptotic.Expand(ctx, q.Expr, c.terms, q.opts)
		if err != nil {
			return nil, translate(err, "", src.Text, "the expression")
		}
		report.Series = series.Cases
	}
	return report, ctx.Err()
}

// overallBehaviour claims that the limit depends on the parameters only if two decided cases differ.
func overallBehaviour(cases []asymptotic.Case[asymptotic.Behaviour]) asymptotic.Behaviour {
	if len(cases) == 1 {
		return cases[0].Result
	}
	var decided []asymptotic.Behaviour
	var obstacle string
	for _, c := range cases {
		if c.Result.Kind == asymptotic.Undecided {
			obstacle = c.Result.Reason
		} else {
			decided = append(decided, c.Result)
		}
	}
	differs := func(b asymptotic.Behaviour) bool {
		return b.Kind == asymptotic.Depends || b.Kind != decided[0].Kind || !sameExpr(b.Value, decided[0].Value)
	}
	switch {
	case slices.ContainsFunc(decided, differs):
		return asymptotic.Behaviour{Kind: asymptotic.Depends, Reason: parametersDecide}
	case len(decided) < len(cases):
		return asymptotic.Behaviour{Reason: obstacle}
	}
	return asymptotic.Behaviour{Kind: decided[0].Kind, Value: decided[0].Value, Reason: decided[0].Reason}
}

func sameExpr(a, b *expr.Expr) bool { return a == b || a != nil && b != nil && a.Equal(b) }

// Compare finds which of two expressions grows faster. Its input comes from ReadPair or Pair.
func (c *Checker) Compare(ctx context.Context, src Input) (*CompareReport, error) {
	return answerEachReading(ctx, c, src, tellGrowth, func(c *Checker, src Input) (*CompareReport, error) {
		return c.compare(ctx, src)
	})
}

func (c *Checker) compare(ctx context.Context, src Input) (*CompareReport, error) {
	q, err := c.poseExpression(src)
	if err != nil {
		return nil, err
	}
	answer, err := asymptotic.Compare(ctx, q.Expr.Arg(0), q.Expr.Arg(1), q.opts)
	if err != nil {
		return nil, translate(err, "", src.Text, "one side")
	}
	q.restrict(answer.Domain, noValue)
	report := &CompareReport{Reading: q.Reading, F: q.Parsed.Arg(0), G: q.Parsed.Arg(1), Growth: overallGrowth(answer.Cases)}
	if len(answer.Cases) > 1 {
		report.Cases = answer.Cases
	}
	return report, nil
}

func overallGrowth(cases []asymptotic.Case[asymptotic.Growth]) asymptotic.Growth {
	if len(cases) == 1 {
		return cases[0].Result
	}
	var overall, open asymptotic.Growth
	allDecided := true
	for _, c := range cases {
		switch relation := c.Result.Relation; {
		case relation == asymptotic.RelationUndecided:
			open.Obstacle, allDecided = c.Result.Obstacle, false
		case overall.Relation == asymptotic.RelationUndecided || overall.Relation == relation:
			overall.Relation = relation
		default:
			overall.Relation = asymptotic.RelationDepends
		}
	}
	if allDecided || overall.Relation == asymptotic.RelationDepends {
		return overall
	}
	return open
}

// Eval computes the value of an expression at n, which may be empty if the value needs none.
func (c *Checker) Eval(ctx context.Context, src Input, n string) (*EvalReport, error) {
	return answerEachReading(ctx, c, src, tellValue, func(c *Checker, src Input) (*EvalReport, error) {
		return c.eval(ctx, src, n)
	})
}

func (c *Checker) eval(ctx context.Context, src Input, n string) (*EvalReport, error) {
	q, err := c.poseExpression(src)
	if q == nil || err != nil && !isBlank(n) {
		return nil, err
	}
	if err := q.needValues(q.Expr); err != nil {
		return nil, err
	}
	report := &EvalReport{Reading: q.Reading}
	at, subject := definitions{}, "the expression"
	switch {
	case !isBlank(n):
		if report.At, err = c.readConstant(sizeFlag, n); err != nil {
			return nil, err
		}
		if _, err := sampleSize(ctx, report.At, 1); err != nil {
			return nil, err
		}
		at[q.Var] = report.At
		subject += " at " + words.Equation(expr.Symbol(q.Var), report.At)
	case q.Expr.Has(q.Var):
		return nil, badInput("", src.Text, "%s has no value; give it one, as in --n 10^4", words.Name(q.Var))
	}
	if report.Value, err = eval.Value(ctx, q.Expr, at, cmp.Or(c.digits, valueDigits)); err != nil {
		return nil, translate(err, "", src.Text, subject)
	}
	return report, nil
}
