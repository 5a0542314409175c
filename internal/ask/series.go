package ask

import (
	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/recurrence"
)

// seriesIn returns the series whose convergence decides that of e: e itself, perhaps with numbers
// added or as factors. It is nil if there is none.
func seriesIn(e *expr.Expr) *expr.Expr {
	isNumber := func(e *expr.Expr) bool { return e.Op() == expr.OpNumber && !op.IsZero(e) }
	switch commutes := op.IsSum(e) || e.Op() == expr.OpMul; {
	case op.IsSeries(e):
		return e
	case e.Op() == expr.OpNeg, (commutes || e.Op() == expr.OpDiv) && isNumber(e.Arg(1)):
		return seriesIn(e.Arg(0))
	case commutes && isNumber(e.Arg(0)):
		return seriesIn(e.Arg(1))
	}
	return nil
}

// addConvergence says whether the expression converges, if it is an infinite series or product.
func (q *question) addConvergence(report *LimitReport) error {
	series := seriesIn(q.Expr)
	if series == nil || series.Has(q.Var) {
		return nil
	}
	answer, err := q.prover().converges(series)
	if err != nil {
		return translate(err, "", q.Input, "the series")
	}
	accept(q, answer)
	whole, disagree := overall(answer.Cases,
		func(s asymptotic.Summability) bool { return s.Convergence == asymptotic.ConvergenceUndecided },
		func(a, b asymptotic.Summability) bool { return a.Convergence != b.Convergence })
	if disagree {
		whole = asymptotic.Summability{Convergence: asymptotic.ConvergenceDepends, Reason: parametersDecide}
	}
	report.Summability, report.SummabilityCases = &whole, splitCases(answer.Cases)
	return nil
}

// converges solves a recurrence among the terms in the series' own index.
func (p prover) converges(series *expr.Expr) (asymptotic.Answer[asymptotic.Summability], error) {
	undecided := func(obstacle string) asymptotic.Summability { return asymptotic.Summability{Reason: obstacle} }
	inIndex := p
	inIndex.opts.Var = series.Arg(1).Name()
	return solved(inIndex, series, undecided, func(inIndex prover, so recurrence.Solution) (asymptotic.Answer[asymptotic.Summability], error) {
		answer, err := asymptotic.Converges(p.q.ctx, so.Form, inIndex.opts)
		return mapCases(answer, func(s asymptotic.Summability) asymptotic.Summability {
			if !so.Exact && s.Convergence == asymptotic.ConvergenceDepends {
				return undecided(unsettled)
			}
			return s
		}), err
	})
}
