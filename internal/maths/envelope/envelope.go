// Package envelope bounds a function of an integer n on a whole span, even an endless one.
//
// The function is written as a few powers of n and its logarithms, with intervals for coefficients.
// Unlike an asymptotic series, that holds at every n of the span. It gives the signs from which
// package threshold finds sample sizes, and the tails of infinite sums.
package envelope

import (
	"math/big"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// An Evaluator finds the values of parts of a function. Where it proves none it returns an invalid
// interval. When its budget ends it fails as [exact.Spent], which this package lets through.
type Evaluator interface {
	// Constant encloses a formula with no names, and returns its value too if that is rational.
	Constant(e *expr.Expr, prec interval.Prec) (interval.Interval, *big.Rat)
	// Range encloses e for all values in x of its one variable.
	Range(e *expr.Expr, variable string, x interval.Interval, prec interval.Prec) interval.Interval
	// Spend pays for so many products.
	Spend(products int64, prec interval.Prec)
}

// Span is a range of n that starts at 1 or later, and may have no end.
type Span struct {
	Evaluator Evaluator
	Prec      interval.Prec
	From, To  interval.Float
	// SmoothsSteps makes floor(u) stand for u − θ, with θ any constant in [0, 1].
	SmoothsSteps bool
}

// Signs says what is proved of the sign of a function all along a span.
type Signs struct{ NeverNegative, NeverPositive, Positive bool }

// Signs returns what is proved of e and of its slope. Any proof also shows e to be defined.
func (s Span) Signs(e *expr.Expr, variable string) (value, slope Signs) {
	attempt(func() {
		x := newSpan(s).expander(variable, identity())
		f := x.jet(e)
		value, slope = x.signsOf(f.value), x.signsOf(f.slope)
	})
	return value, slope
}

// attempt runs a search for bounds, and leaves it at the first requirement that fails.
func attempt(search func()) { exact.Catch(search, exact.Obstacle) }
