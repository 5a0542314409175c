package certify

import (
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// fail leaves the evaluation. A "%s" in the reason stands for about.
func fail(kind exact.FailureKind, about *expr.Expr, reason string) {
	panic(&exact.Failure{Kind: kind, About: about, Reason: reason})
}

// attempt returns the failure of step, if it is one that leaves work to try something else.
func attempt(step func()) *exact.Failure {
	return exact.Catch(step, exact.Obstacle, exact.Undefined, exact.TooLarge)
}

// Reason words a failure. It quotes no long formula, which shared nodes can make exponentially so.
func Reason(f *exact.Failure) string {
	const mostNodes, mostBytes = 40, 120
	quoted, nodes := "a part of the expression", 0
	if f.About != nil && !f.About.Any(func(*expr.Expr) bool { nodes++; return nodes > mostNodes }) {
		if text := f.About.Unicode(); len(text) <= mostBytes {
			quoted = text
		}
	}
	return strings.Replace(f.Reason, "%s", quoted, 1)
}
