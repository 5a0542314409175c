// Package envelope bounds a function of an integer n on a whole span, even an endless one.
//
// The function is written as a few powers of n and its logarithms, with intervals for coefficients.
// Unlike an asymptotic series, that holds at every n of the span. It gives the signs from which
// package threshold finds sample sizes, and the tails of infinite sums.
package envelope

import (
	"math/big"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// An Evaluator finds the values of parts of a function, on a budget. Where it proves none it returns
// an invalid interval. Its errors end all work: they are those of the budget or of a context.
type Evaluator interface {
	// Constant encloses a formula with no names, and returns its value too if that is rational.
	Constant(e *expr.Expr, prec interval.Prec) (interval.Interval, *big.Rat, error)
	// Range encloses e for all values in x of its one variable.
	Range(e *expr.Expr, variable string, x interval.Interval, prec interval.Prec) (interval.Interval, error)
	// Spend pays for so many products.
	Spend(products int64, prec interval.Prec) error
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
func (s Span) Signs(e *expr.Expr, variable string) (value, slope Signs, err error) {
	err = bound(func() {
		x := newSpan(s).expander(variable, identity())
		f := x.jet(e)
		value, slope = x.signsOf(f.value), x.signsOf(f.slope)
	})
	return value, slope, err
}

// noBound is the panic of an expansion that finds no bound. It carries an error if no other
// span will fare better.
type noBound struct{ fatal error }

// bound runs an attempt to find bounds. It returns an error only if all attempts must stop.
func bound(attempt func()) (fatal error) {
	defer func() {
		cause := recover()
		if failure, ok := cause.(noBound); ok {
			fatal = failure.fatal
		} else if cause != nil {
			panic(cause)
		}
	}()
	attempt()
	return nil
}
