// Package eval finds the value of an expression with every digit proved.
//
// It encloses the value in an interval, and raises the precision until all of the interval rounds
// to the same digits. Rational values, and those that simple identities make rational, such as
// √2·√2 and log 8/log 2, are exact. An infinite sum or product has a value only with a proved tail,
// and a recurrence only from its starting values. Where no proof is found the result is an error, never a guess.
//
// The work is bounded by a count of operations, not by time. The functions are safe for concurrent
// use, and stop when their context is cancelled.
package eval

import (
	"context"
	"fmt"
	"math/big"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/certify"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// MaxDigits is the most significant digits that Value gives.
const MaxDigits = 10000

const (
	// spareBits lets the first precision suffice unless a good deal cancels.
	spareBits = 40
	// cheapBits is the precision up to which an evaluation costs less than a search for identities.
	cheapBits = 8000
)

// Value returns e rounded to the given number of significant digits, a tie going away from zero.
// values gives each name in e a value, which may hold other names and the index of a sum.
// The error is an *UndefinedError, an *UnprovedError, a *LimitError or that of ctx.
func Value(ctx context.Context, e *expr.Expr, values map[string]*expr.Expr, digits int) (Number, error) {
	if digits < 1 || digits > MaxDigits {
		return Number{}, &LimitError{fmt.Sprintf("the number of digits must be from 1 to %d, not %d", MaxDigits, digits)}
	}
	const doubt = "the digits of %s cannot be proved: it cannot be told from 0, or from a tie in rounding"
	var result Number
	prec := interval.Prec(digits*10/3 + spareBits)
	err := refine(ctx, e, values, prec, doubt, func(estimate certify.Estimate) (done bool) {
		// Most identities show at once. After that, more precision is the cheaper hope for a while.
		if result, done = round(estimate, digits); !done && (estimate.Prec() == prec || estimate.Prec() > cheapBits) {
			estimate.Tighten()
			result, done = round(estimate, digits)
		}
		return done
	})
	return result, err
}

// Sign returns the proved sign of e: −1, 0 or 1. Its values and errors are those of Value.
func Sign(ctx context.Context, e *expr.Expr, values map[string]*expr.Expr) (int, error) {
	const prec = spareBits + 20
	sign := 0
	err := refine(ctx, e, values, prec, "%s cannot be told from 0", func(estimate certify.Estimate) (known bool) {
		if sign, known = estimate.Box().Sign(); !known {
			sign, known = estimate.Compare(new(big.Rat))
		}
		return known
	})
	return sign, err
}
