package eval

import (
	"context"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/certify"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// UndefinedError reports bad input: an expression that has no one real value, such as 1/0,
// O(n) or a name that was given no value.
type UndefinedError struct{ Reason string }

func (e *UndefinedError) Error() string { return e.Reason }

// UnprovedError reports that the digits could not be proved. The input may well be good.
type UnprovedError struct{ Reason string }

func (e *UnprovedError) Error() string { return e.Reason }

// LimitError reports a question past a stated limit of digits, magnitude or work.
type LimitError struct{ Reason string }

func (e *LimitError) Error() string { return e.Reason }

// refine is [certify.Machine.Refine], with a failure as one of the errors above or that of ctx.
func refine(ctx context.Context, e *expr.Expr, values map[string]*expr.Expr, prec interval.Prec, doubt string, enough func(certify.Estimate) bool) error {
	switch failure := exact.Try(func() { certify.New(ctx, prec).Refine(e, values, prec, doubt, enough) }); {
	case failure == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case failure.Kind == exact.Undefined:
		return &UndefinedError{certify.Reason(failure)}
	case failure.Kind == exact.Obstacle:
		return &UnprovedError{certify.Reason(failure)}
	default:
		return &LimitError{certify.Reason(failure)}
	}
}
