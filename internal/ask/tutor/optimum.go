package tutor

import (
	"context"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/ask/words"
)

// WorkMinimize says which terms were balanced, and why no other choice does better.
func WorkMinimize(_ context.Context, report *ask.MinimizeReport) []Step {
	if report.Minimum == nil || len(report.Balanced) == 0 {
		return nil
	}
	balance := claim(report.Balanced[0])
	for _, term := range report.Balanced[1:] {
		balance = balance.then(sameOrder(), term)
	}
	x := words.Name(report.Over[0])
	switch {
	case len(report.Over) > 1:
		return []Step{balance.since("these terms are balanced")}
	case report.Exact:
		return []Step{balance.since("these terms are balanced: f falls until " + x + " = " + report.At[0].Unicode() + ", and then rises")}
	case report.Pivot == nil:
		return []Step{balance.since("these terms are balanced: one rises with " + x + ", and the other falls")}
	}
	return []Step{
		balance.since("these terms are balanced"),
		claim(expr.Symbol("f"), equals(), expr.New(expr.OpBigOmega, report.Minimum)).
			since("by the rising terms if " + x + " ≥ " + report.Pivot.Unicode() + ", and else by the falling ones"),
	}
}

// workComplexity gives the equation whose solution is the leading term of a sample size.
func workComplexity(report *ask.SamplesReport) []Step {
	return []Step{
		claim(theGap(), like(), report.Falls).since("as " + words.Name(report.Var) + " grows"),
		claim(report.Falls, equals(), report.Target).since("solved for " + words.Name(report.Var) + ", and proved by putting the result back in"),
	}
}
