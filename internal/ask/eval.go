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
	return answerEachReading(ctx, c, src, func(q *question) (*EvalReport, error) { return q.eval(n) })
}

func (q *question) eval(n string) (*EvalReport, error) {
	c, src := q.checker, q.source
	err := q.pose()
	if err == nil && !isBlank(n) {
		err = q.needVariable(q.Others...)
	}
	switch {
	case err != nil:
		return nil, err
	case src.scope.towards != nil || src.scope.underLim || q.Towards.Point != nil:
		return nil, badInput("", src.Text, "a value needs no direction; for the limit as %s, use limit", q.Towards.Format(q.Var))
	}
	if err := q.needValues(q.Expr); err != nil {
		return nil, err
	}
	report := &EvalReport{}
	at, subject := definitions{}, "the expression"
	switch {
	case !isBlank(n):
		if report.At, err = c.readConstant(sizeFlag, n); err != nil {
			return nil, err
		}
		if _, err := sampleSize(q.ctx, report.At, 1); err != nil {
			return nil, err
		}
		q.warnOutsideRanges(report.At)
		at[q.Var] = report.At
		subject += " at " + words.Equation(expr.Symbol(q.Var), report.At)
	case q.Expr.Has(q.Var):
		return nil, badInput("", src.Text, "%s has no value; give it one, as in %v", words.Name(q.Var), Mention{sizeFlag, "10^4"})
	}
	if report.Value, err = eval.Value(q.ctx, q.Expr, at, cmp.Or(c.settings.Digits, valueDigits)); err != nil {
		return nil, translate(err, "", src.Text, subject)
	}
	return report, nil
}

func (r *EvalReport) outcome() string { return "the value is " + r.Value.String() }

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
	if err != nil || src.scope.towards != nil || src.scope.underLim {
		return nil
	}
	report, err := answerEachReading(ctx, c, src, func(q *question) (*FormulaReport, error) {
		if err := q.poseFunction(); err != nil {
			return nil, err
		}
		p := q.prover()
		report := &FormulaReport{Formula: p.simplify(q.Expr)}
		if b := p.behaviour(q.Expr); b.Leading != nil && b.Order != nil && p.proves(expr.Comparison{Left: q.Expr, Relation: expr.Equal, Right: b.Leading}) {
			factor, err := eval.Value(ctx, p.simplify(expr.Div(b.Leading, b.Order)), nil, cmp.Or(c.settings.Digits, gapDigits))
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
