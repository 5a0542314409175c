package stability

import (
	"context"

	"github.com/ratecheck/ratecheck/internal/ask"
)

// Goal says what Minimize makes least. Over lists the unknowns, as in "eta, T". If OfGap is set, the
// expression is a stability rate, and its gap is made least, with the Training error added to it.
type Goal = ask.Goal

// Choice gives each unknown a value, in At, and says what Minimum that leads to.
type Choice = ask.Choice

// MinimizeReport holds a [Reading] and the best [Choice], whose Minimum is nil if it is undecided.
// Unless Exact is set, the choice is the best only up to a constant factor as the variable grows,
// and unless Attained is, the minimum is only approached. Reason names the obstacle.
//
// Over names the unknowns, and Counts those that are whole numbers. Objective is what was made least:
// the expression or, if OfGap is set, the gap of the [Bound] plus any Training error. Balanced holds
// the terms that decide the choice, and on each side of a Pivot one of them is too large. Uniform,
// unless nil, is a choice that is best up to a constant factor for all values of the other names.
type MinimizeReport = ask.MinimizeReport

// Minimize finds the values of some unknowns that make an expression least. Beside an algorithm the
// expression is the training error, which is added to the algorithm's gap.
func (c *Checker) Minimize(ctx context.Context, text string, goal Goal) (*MinimizeReport, error) {
	return about(ctx, c, text, func(ctx context.Context, in ask.Input) (*MinimizeReport, error) {
		return c.asker().Minimize(ctx, in, goal)
	})
}
