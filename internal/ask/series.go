package ask

import (
	"cmp"
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/recurrence"
)

// seriesIn returns the series whose convergence decides that of e: e itself, perhaps with numbers
// added or as factors. It is nil if there is none.
func seriesIn(e *expr.Expr) *expr.Expr {
	isNumber := func(e *expr.Expr) bool { return e.Op() == expr.OpNumber && !isZero(e) }
	switch op := e.Op(); {
	case asymptotic.IsSeries(e):
		return e
	case op == expr.OpNeg, slices.Contains([]expr.Op{expr.OpAdd, expr.OpSub, expr.OpMul, expr.OpDiv}, op) && isNumber(e.Arg(1)):
		return seriesIn(e.Arg(0))
	case slices.Contains([]expr.Op{expr.OpAdd, expr.OpSub, expr.OpMul}, op) && isNumber(e.Arg(0)):
		return seriesIn(e.Arg(1))
	}
	return nil
}

// addConvergence says whether the expression converges, if it is an infinite series or product.
func (q *question) addConvergence(ctx context.Context, report *LimitReport) error {
	series := seriesIn(q.Expr)
	if series == nil || series.Has(q.Var) {
		return nil
	}
	answer, err := q.provers(ctx, nil)[0].converges(series)
	if err != nil {
		return translate(err, "", q.Input, "the series")
	}
	accept(q, answer)
	overall := answer.Cases[0].Result
	if len(answer.Cases) > 1 {
		report.SummabilityCases, overall = answer.Cases, overallSummability(answer.Cases)
	}
	report.Summability = &overall
	return nil
}

// converges solves a recurrence among the terms in the series' own index.
func (p prover) converges(series *expr.Expr) (asymptotic.Answer[asymptotic.Summability], error) {
	undecided := func(obstacle string) asymptotic.Summability { return asymptotic.Summability{Reason: obstacle} }
	inIndex := p
	inIndex.opts.Var = series.Arg(1).Name()
	return solved(inIndex, series, undecided, func(inIndex prover, so recurrence.Solution) (asymptotic.Answer[asymptotic.Summability], error) {
		answer, err := asymptotic.Converges(p.ctx, so.Form, inIndex.opts)
		return mapCases(answer, func(s asymptotic.Summability) asymptotic.Summability {
			if !so.Exact && s.Convergence == asymptotic.ConvergenceDepends {
				return undecided(unsettled)
			}
			return s
		}), err
	})
}

func overallSummability(cases []asymptotic.Case[asymptotic.Summability]) asymptotic.Summability {
	var decided, open *asymptotic.Summability
	for _, c := range cases {
		switch {
		case c.Result.Convergence == asymptotic.ConvergenceUndecided:
			open = &c.Result
		case decided != nil && decided.Convergence != c.Result.Convergence:
			return asymptotic.Summability{Convergence: asymptotic.ConvergenceDepends, Reason: parametersDecide}
		default:
			decided = &c.Result
		}
	}
	return *cmp.Or(open, decided)
}
