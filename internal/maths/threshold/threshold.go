// Package threshold finds the integer from which a sequence stays at or below a level.
//
// "Stays" is a claim about infinitely many n, so it is proved with the bounds of package envelope, which
// hold on a whole span, even an endless one. They give a start from which the sequence is clear for good. Below
// it, bisection from the right finds the last violation: a span is dropped where the bounds clear it,
// solved by the secant method where the slope has one sign, and tried integer by integer where short.
package threshold

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/certify"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// budgetPrec sizes the budget, which is enough for the longest threshold of an ordinary gap.
const budgetPrec = 4000

// Kind says how much is proved.
type Kind uint8

// The kinds of result.
const (
	// Undecided: no N is known. Reason names the obstacle.
	Undecided Kind = iota
	// Found: N is the least integer, at least 1, from which the gap stays at or below the level.
	Found
	// Never: the gap is above the level for arbitrarily large n.
	Never
	// Unproved: the gap is at or below the level at N and not at N − 1, so that the answer is at
	// least N, but it is not proved to stay there. Reason says how far the proof goes.
	Unproved
	// TooLarge: the answer has too many digits to print. Reason gives its size.
	TooLarge
)

// Result is what is known of the threshold.
type Result struct {
	Kind Kind
	// N is set for Found and Unproved.
	N *big.Int
	// Reason is a clause for the user, set unless Kind is Found.
	Reason string
}

// Find returns the least N such that gap is defined and at most level for every integer
// variable ≥ N. gap holds no other name, and level none. The errors are those of eval.Value.
func Find(ctx context.Context, gap *expr.Expr, variable string, level *expr.Expr) (Result, error) {
	if _, err := eval.Sign(ctx, level, nil); err != nil {
		return Result{}, err
	}
	s := &search{machine: certify.New(ctx, budgetPrec), excess: expr.Sub(gap, level), variable: variable}
	var result Result
	failure := exact.Try(func() {
		s.function = s.machine.Function(s.excess, variable)
		result = s.run(holdsEventually(ctx, expr.Comparison{Left: gap, Relation: expr.LessOrEqual, Right: level}, variable))
	})
	switch {
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	case failure == nil:
		return result, nil
	case failure.Kind == exact.Undefined:
		return Result{}, &eval.UndefinedError{Reason: certify.Reason(failure)}
	}
	return s.stopped(failure), nil
}

func never() Result {
	return Result{Kind: Never, Reason: "the gap is above the level for arbitrarily large n"}
}

func holdsEventually(ctx context.Context, claim expr.Comparison, variable string) asymptotic.Truth {
	answer, err := asymptotic.Eventually(ctx, claim, asymptotic.Options{Var: variable})
	if undefined, ok := errors.AsType[*asymptotic.UndefinedError](err); ok {
		exact.Reject(undefined.Reason)
	}
	if err != nil || len(answer.Cases) != 1 {
		return asymptotic.Unknown
	}
	return answer.Cases[0].Result
}

// stopped turns a failure of the search into a result that gives what is known.
func (s *search) stopped(failure *exact.Failure) Result {
	reason := certify.Reason(failure)
	if failure.Kind == exact.Spent {
		reason = "the search takes more work than the limit allows"
	}
	if s.clearFrom != nil {
		reason = fmt.Sprintf("the gap stays at or below the level from n = %s on, but it may do so sooner: %s", describe(s.clearFrom), reason)
	}
	return Result{Reason: reason}
}

func (s *search) run(eventually asymptotic.Truth) Result {
	if eventually == asymptotic.False {
		return never()
	}
	octave, violated := s.tail()
	switch {
	case violated:
		return never()
	case octave == nil:
		return s.withoutTail(eventually == asymptotic.True)
	}
	if edge := big.NewInt(lastOctave); octave.Cmp(edge) > 0 {
		if doubt := s.lastDoubt(edge, octave); doubt != nil {
			return s.tooLarge(doubt)
		}
		octave = edge
	}
	s.clearFrom = twoTo(octave).Floor()
	n := s.after(s.clearFrom)
	if len(n.String()) > maxDigits {
		return tooLargeAt(big.NewInt(int64(n.BitLen())))
	}
	return Result{Kind: Found, N: n}
}

// after returns the integer that follows the last violation up to end.
func (s *search) after(end *big.Int) *big.Int {
	if found := s.last(big.NewInt(1), end); found != nil {
		return plus(found, 1)
	}
	return big.NewInt(1)
}

// withoutTail searches up to a horizon, since nothing is proved about the n beyond one.
func (s *search) withoutTail(holdsEventually bool) Result {
	result := Result{Reason: "no bound on the gap was found that holds for all large n"}
	exact.Try(func() { // The last horizon that was reached stands.
		for _, decades := range []int64{3, 6, 12, 30, 100, 1000} {
			horizon := interval.PowerOfTen(decades)
			if n := s.after(horizon); n.BitLen() < horizon.BitLen()-1 {
				result = Result{Kind: Unproved, N: n, Reason: fmt.Sprintf("the gap is proved to stay at or below the level only up to n = 10^%d", decades)}
			} else {
				result = Result{Reason: fmt.Sprintf("the gap is still above the level close to n = 10^%d, and no bound was found that holds for all large n", decades)}
			}
		}
	})
	if holdsEventually {
		result.Reason += ", though it does stay there from some n on"
	}
	return result
}
