package exact

import (
	"context"
	"fmt"

	"github.com/ratecheck/ratecheck/expr"
)

// FailureKind says why a computation stopped.
type FailureKind uint8

// The kinds of failure.
const (
	// Obstacle is a proof that we could not find.
	Obstacle FailureKind = iota
	// Undefined is a proof that the value does not exist.
	Undefined
	// Open is a sign that the parameters decide.
	Open
)

// Failure is the value with which a computation panics. Arithmetic would drown in error
// returns, so failures unwind to the nearest Try.
type Failure struct {
	Kind FailureKind
	// Reason is set for Obstacle and Undefined.
	Reason string
	// Split is set for Open. Its sides may compare either way.
	Split expr.Comparison
}

// Stuck stops the computation with an obstacle.
func Stuck(format string, args ...any) {
	panic(&Failure{Kind: Obstacle, Reason: fmt.Sprintf(format, args...)})
}

// Reject stops the computation, whose value does not exist.
func Reject(reason string) {
	panic(&Failure{Kind: Undefined, Reason: reason})
}

// Try runs work and returns the failure that stopped it, if one did.
func Try(work func()) (failure *Failure) {
	defer func() {
		if raised := recover(); raised != nil {
			var ours bool
			if failure, ours = raised.(*Failure); !ours {
				panic(raised)
			}
		}
	}()
	work()
	return nil
}

// Attempt is Try for obstacles alone: the other failures pass through.
func Attempt(work func()) *Failure {
	failure := Try(work)
	if failure != nil && failure.Kind != Obstacle {
		panic(failure)
	}
	return failure
}

// Succeeds reports whether work ends without an obstacle and with a value. A split passes through.
func Succeeds(work func()) bool {
	failure := Try(work)
	if failure != nil && failure.Kind == Open {
		panic(failure)
	}
	return failure == nil
}

// Budget counts steps, never time, so that every machine gives the same answer.
type Budget struct {
	ctx       context.Context
	left      int
	nextCheck int
}

// stepsBetweenChecks spaces out the looks at the context, which take a lock.
const stepsBetweenChecks = 4096

// NewBudget returns a budget of so many steps, which also ends when ctx does.
func NewBudget(ctx context.Context, steps int) *Budget {
	return &Budget{ctx: ctx, left: steps, nextCheck: steps - stepsBetweenChecks}
}

// Spend uses up steps, and fails with an obstacle once there are none left.
func (b *Budget) Spend(steps int) {
	b.left -= steps
	if b.left < b.nextCheck {
		b.nextCheck = b.left - stepsBetweenChecks
		if b.ctx.Err() != nil {
			b.left = -1
		}
	}
	if b.left < 0 {
		Stuck("the proof needs more steps than the budget allows")
	}
}

// Left returns the number of steps that remain, which is negative once the budget is spent.
func (b *Budget) Left() int { return b.left }

// Within runs work on at most so many of the remaining steps, and returns what stopped it.
// It keeps one hopeless approach from starving the others.
func (b *Budget) Within(steps int, work func()) *Failure {
	reserve := max(0, b.left-steps)
	b.left, b.nextCheck = b.left-reserve, b.nextCheck-reserve
	defer func() { b.left, b.nextCheck = b.left+reserve, b.nextCheck+reserve }()
	return Attempt(work)
}
