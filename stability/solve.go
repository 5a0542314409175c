package stability

import (
	"context"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/internal/ask"
)

// SolveReport says how an unknown may grow, or must. It holds a [Reading], the [Bound] and a [Schedule].
type SolveReport = ask.SolveReport

// Schedule is the condition on an Unknown under which the bound vanishes. It is necessary and
// sufficient. If its Kind is Limited, all its Limits must hold. Works and Fails are proved examples,
// or nil, and Reason names an obstacle or what is taken for granted. Its method Format writes it out.
type Schedule = ask.Schedule

// ScheduleKind says what sort of answer a Schedule is.
type ScheduleKind = ask.ScheduleKind

// The kinds of schedule.
const (
	Unsolved = ask.Unsolved
	Always   = ask.Always
	Never    = ask.Never
	Limited  = ask.Limited
)

// Constraint is a statement such as log(T) = o(√n). Left is the unknown or a function of it, and
// Right is a class: o(·) or ω(·).
type Constraint = ask.Constraint

// Solve finds how unknown may grow with n, or must, for the bound to vanish. An empty unknown
// means the rate's step count or unknown sequence, or else its only parameter.
func (c *Checker) Solve(ctx context.Context, rate, unknown string) (*SolveReport, error) {
	return about(ctx, c, rate, func(ctx context.Context, in ask.Input) (*SolveReport, error) {
		return c.asker().Solve(ctx, in, unknown)
	})
}

// Matches decides whether an answer such as "T = o(n^0.5)", "T²/n → 0", "T ≪ √n", "always" or
// "never" allows the same sequences as the report's schedule. It is Unknown if a second
// reading of the answer fares differently. Its error is an *InputError if the answer cannot be
// read as a schedule.
func (c *Checker) Matches(ctx context.Context, report *SolveReport, answer string) (asymptotic.Truth, error) {
	return c.asker().Matches(ctx, report, answer)
}
