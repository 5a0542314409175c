package stability

import (
	"cmp"
	"context"

	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/ask/tutor"
)

// SamplesReport says from which n on the gap stays at or below a Target. N is every digit of that
// n, or "never", or "undecided", and Reason explains the last two. It also holds a [Reading], the
// [Bound], and the Setting of δ and M.
//
// If the target holds a name, N is empty, and the ratio of n to Leading tends to 1 as that name tends
// to 0. Formula is then n before it is rounded up, or nil, and Falls is the leading term of the gap.
type SamplesReport = ask.SamplesReport

// Samples finds the n from which the gap stays at or below target, which is an expression.
func (c *Checker) Samples(ctx context.Context, rate, target string) (*SamplesReport, error) {
	report, err := about(ctx, c, rate, func(ctx context.Context, in ask.Input) (*SamplesReport, error) {
		return c.asker().Samples(ctx, in, target)
	})
	if err == nil && report.N == "never" {
		report.Reason = cmp.Or(tutor.WhyNever(ctx, &report.Reading), report.Reason)
	}
	return report, err
}
