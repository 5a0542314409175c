package ask

import (
	"cmp"
	"context"

	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
)

// Eval computes the value of an expression at n, which may be empty if the value needs none.
func (c *Checker) Eval(ctx context.Context, src Input, n string) (*EvalReport, error) {
	return answerEachReading(ctx, c, src, tellValue, func(c *Checker, src Input) (*EvalReport, error) {
		return c.eval(ctx, src, n)
	})
}

func (c *Checker) eval(ctx context.Context, src Input, n string) (*EvalReport, error) {
	q, err := c.poseExpression(src)
	switch {
	case q == nil || err != nil && !isBlank(n):
		return nil, err
	case src.scope.towards != nil || q.Towards.Point != nil:
		return nil, badInput("", src.Text, "a value needs no direction; for the limit as %s, use limit", q.Towards.Format(q.Var))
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
		c.warnOutsideRanges(ctx, &report.Reading, report.At)
		at[q.Var] = report.At
		subject += " at " + words.Equation(expr.Symbol(q.Var), report.At)
	case q.Expr.Has(q.Var):
		return nil, badInput("", src.Text, "%s has no value; give it one, as in %v", words.Name(q.Var), Mention{sizeFlag, "10^4"})
	}
	if report.Value, err = eval.Value(ctx, q.Expr, at, cmp.Or(c.digits, valueDigits)); err != nil {
		return nil, translate(err, "", src.Text, subject)
	}
	return report, nil
}

func tellValue(r *EvalReport) string { return "the value is " + r.Value.String() }

// FormulaReport is an expression with the values put in, and its variable left free.
type FormulaReport struct {
	Reading
	// Formula equals the expression for all large values of the variable.
	Formula *expr.Expr
	// Rounded is Formula with a number for its constant factor; nil if that adds nothing.
	Rounded *expr.Expr
}

// Simplify puts the values into a text and collects its terms. It returns nil if the text is bad,
// if some other name than the variable has no value, or if nothing is gained.
func (c *Checker) Simplify(ctx context.Context, text string) *FormulaReport {
	src, err := c.Read(text)
	if err != nil || src.scope.towards != nil {
		return nil
	}
	report, err := answerOnce(ctx, c, src, func(c *Checker, src Input) (*FormulaReport, error) {
		q, err := c.poseExpression(src)
		if err != nil {
			return nil, err
		}
		p := q.provers(ctx, nil)[0]
		report := &FormulaReport{Reading: q.Reading, Formula: p.simplify(q.Expr)}
		if b := p.behaviour(q.Expr); b.Leading != nil && b.Order != nil && p.proves(expr.Comparison{Left: q.Expr, Relation: expr.Equal, Right: b.Leading}) {
			factor, err := eval.Value(ctx, p.simplify(expr.Div(b.Leading, b.Order)), nil, cmp.Or(c.digits, gapDigits))
			if number, ok := factor.Decimal(); err == nil && ok && !factor.Exact() {
				report.Rounded = times(expr.Number(number), b.Order)
			}
		}
		return report, q.needValues(q.Expr)
	})
	if err != nil || !report.Expr.Has(report.Var) || report.Formula.Equal(report.Parsed) && report.Rounded == nil {
		return nil
	}
	return report
}

// times writes c·(1/n) as c/n.
func times(factor, e *expr.Expr) *expr.Expr {
	if e.Op() == expr.OpDiv && e.Arg(0).Equal(expr.Int(1)) {
		return expr.Div(factor, e.Arg(1))
	}
	return expr.Mul(factor, e)
}
