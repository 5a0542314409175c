package exact

import (
	"context"
	"fmt"
	"slices"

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
	// Spent is a budget that ran out.
	Spent
	// TooLarge is a magnitude or a count past a limit of package certify.
	TooLarge
	// Periodic asks for the work to be done in each residue class of Modulus.
	Periodic
	// Refined asks for the work to be done again, now that an earlier part can be written in finer ones.
	Refined
)

// Failure is the value with which a computation panics. Arithmetic would drown in error
// returns, so failures unwind to the nearest Try.
type Failure struct {
	Kind FailureKind
	// Reason is set for Obstacle, Undefined, Spent and TooLarge.
	Reason string
	// About, if set, is what "%s" in the Reason stands for. Most failures are never read, and printing is dear.
	About *expr.Expr
	// Split is set for Open. Its sides may compare either way.
	Split expr.Comparison
	// Regions is set for Open in place of Split, where the engine has split the parameters.
	Regions []expr.Clause
	// Modulus is set for Periodic.
	Modulus int
}

// Stuck stops the computation with an obstacle.
func Stuck(format string, args ...any) {
	panic(&Failure{Kind: Obstacle, Reason: fmt.Sprintf(format, args...)})
}

// Reject stops the computation, whose value does not exist.
func Reject(reason string) {
	panic(&Failure{Kind: Undefined, Reason: reason})
}

// Catch runs work and returns the failure that stopped it, if that is of one of the kinds.
// Others pass through.
func Catch(work func(), kinds ...FailureKind) (failure *Failure) {
	defer func() {
		if raised := recover(); raised != nil {
			var ours bool
			if failure, ours = raised.(*Failure); !ours || !slices.Contains(kinds, failure.Kind) {
				panic(raised)
			}
		}
	}()
	work()
	return nil
}

// Try catches each failure but a request to start again.
func Try(work func()) *Failure { return Catch(work, Obstacle, Spent, TooLarge, Undefined, Open) }

// Attempt catches the lack of a proof.
func Attempt(work func()) *Failure { return Catch(work, Obstacle, Spent) }

// Succeeds reports whether work ends with a proof and with a value. A split passes through.
func Succeeds(work func()) bool { return Catch(work, Obstacle, Spent, Undefined) == nil }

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

// Spend uses up steps, and fails as Spent once there are none left.
func (b *Budget) Spend(steps int) {
	b.left -= steps
	if b.left < b.nextCheck {
		b.nextCheck = b.left - stepsBetweenChecks
		if b.ctx.Err() != nil {
			b.left = -1
		}
	}
	if b.left < 0 {
		panic(&Failure{Kind: Spent, Reason: "the proof needs more steps than the budget allows"})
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
