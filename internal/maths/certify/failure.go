package certify

import (
	"errors"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
)

// Cause is the kind of a Failure.
type Cause uint8

// The causes.
const (
	// Undefined is proved: there is no one real value.
	Undefined Cause = iota
	// Unproved may go away at a higher precision, or on a narrower range.
	Unproved
	// TooLarge is a magnitude or a count past a limit.
	TooLarge
	// Exhausted is the end of the budget of work.
	Exhausted
)

// Failure says why there is no enclosure. Its text is put together only when it is read.
type Failure struct {
	Cause Cause
	at    *expr.Expr
	text  string // "%s" stands for at
}

func (f *Failure) Error() string { return strings.Replace(f.text, "%s", describe(f.at), 1) }

// IsFatal reports whether err is the end of the budget or of the context.
func IsFatal(err error) bool {
	failure, ok := errors.AsType[*Failure](err)
	return err != nil && (!ok || failure.Cause == Exhausted)
}

// describe prints e unless it is long. Shared nodes can make it exponentially so.
func describe(e *expr.Expr) string {
	const mostNodes, mostBytes = 40, 120
	nodes := 0
	if e == nil || e.Any(func(*expr.Expr) bool { nodes++; return nodes > mostNodes }) {
		return "a part of the expression"
	}
	if text := e.Unicode(); len(text) <= mostBytes {
		return text
	}
	return "a part of the expression"
}

// cancelled is the panic that carries a context's error.
type cancelled struct{ error }

// fail leaves the evaluation. It is recovered by attempt or guard.
func fail(cause Cause, at *expr.Expr, text string) {
	panic(&Failure{Cause: cause, at: at, text: text})
}

// guard turns the panics of this package into the errors of its exported functions.
func guard(err *error) {
	switch cause := recover().(type) {
	case nil:
	case *Failure:
		*err = cause
	case cancelled:
		*err = cause.error
	default:
		panic(cause)
	}
}

// attempt returns the failure of step, if it is one that leaves work to try something else.
func attempt(step func()) (failure *Failure) {
	defer func() {
		cause := recover()
		if failure, _ = cause.(*Failure); cause != nil && (failure == nil || failure.Cause == Exhausted) {
			panic(cause)
		}
	}()
	step()
	return nil
}

// rethrow takes a fatal error, which guard has made, back into an evaluation.
func rethrow(err error) {
	if failure, ok := errors.AsType[*Failure](err); ok {
		panic(failure)
	} else if err != nil {
		panic(cancelled{err})
	}
}
