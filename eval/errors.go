package eval

import (
	"errors"

	"github.com/ratecheck/ratecheck/internal/maths/certify"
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

// public turns a failure of the machinery into one of the errors above.
func public(err error) error {
	failure, ok := errors.AsType[*certify.Failure](err)
	switch {
	case !ok:
		return err
	case failure.Cause == certify.Undefined:
		return &UndefinedError{failure.Error()}
	case failure.Cause == certify.Unproved:
		return &UnprovedError{failure.Error()}
	}
	return &LimitError{failure.Error()}
}
