package schedule

import (
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// Same decides whether claim allows the same sequences as solved, the solution of p. The limits
// of claim may have any left side, and any of o, ω, O, Ω and Θ on the right.
func Same(ctx context.Context, p Problem, solved, claim Result) asymptotic.Truth {
	s := newSolver(ctx, p)
	if solved.Kind == Unsolved {
		return asymptotic.Unknown
	}
	if p.Alias != nil {
		claim.Limits = slices.Clone(claim.Limits)
		for i, limit := range claim.Limits {
			limit.Left, limit.Right = op.Replaced(limit.Left, p.Alias, s.unknown()), op.Replaced(limit.Right, p.Alias, s.unknown())
			if claim.Limits[i] = limit; slices.ContainsFunc(p.Alias.Names(), limit.ratio().Has) {
				return asymptotic.Unknown
			}
		}
	}
	if s.restates(claim, solved) {
		return asymptotic.True
	}
	// They differ if some sequence meets one and not the other.
	restated := s.reduce(claim)
	for _, value := range s.candidates(Result{Limits: slices.Concat(solved.Limits, restated.Limits, claim.Limits)}) {
		if value, ok := s.member(value); ok && s.tellsApart(solved, claim, value, maxSplits) {
			return asymptotic.False
		}
	}
	if restated.Kind != Unsolved && restated.Kind != Limited && solved.Kind != Limited {
		return asymptotic.False
	}
	return asymptotic.Unknown
}

// reduce solves the limits of a claim afresh, if all of them are strict.
func (s *solver) reduce(claim Result) Result {
	if claim.Kind != Limited {
		return claim
	}
	var sum *expr.Expr
	for _, limit := range claim.Limits {
		if kind := limit.Right.Op(); kind != expr.OpLittleO && kind != expr.OpLittleOmega {
			return Result{}
		}
		if sum == nil {
			sum = limit.ratio()
		} else {
			sum = expr.Add(sum, limit.ratio())
		}
	}
	return s.tryRegion(sum)
}

// restates reports whether claim is proved to say what solved does.
func (s *solver) restates(claim, solved Result) bool {
	if claim.Kind == Limited && claim.Format((*expr.Expr).String) == solved.Format((*expr.Expr).String) {
		return true
	}
	claim = s.reduce(claim)
	return claim.Kind != Unsolved && claim.Kind == solved.Kind &&
		s.allFollow(claim.Limits, solved.Limits) && s.allFollow(solved.Limits, claim.Limits)
}

// tellsApart reports whether, for some parameters, value meets exactly one of a and b.
func (s *solver) tellsApart(a, b Result, value *expr.Expr, splits int) (apart bool) {
	failure := exact.Try(func() { apart = s.meets(a, value) != s.meets(b, value) })
	return apart || failure != nil && splits > 0 && slices.ContainsFunc(failure.Regions, func(region expr.Clause) bool {
		return s.within(region).tellsApart(a, b, value, splits-1)
	})
}

func (s *solver) meets(r Result, value *expr.Expr) bool {
	return r.Kind != Never && !slices.ContainsFunc(r.Limits, func(limit Limit) bool {
		kind := s.limit(s.at(limit.ratio(), value), s.n).Kind
		switch limit.Right.Op() {
		case expr.OpBigO, expr.OpBigOmega:
			return kind != asymptotic.Zero && kind != asymptotic.Finite
		case expr.OpTheta:
			return kind != asymptotic.Finite
		}
		return kind != asymptotic.Zero
	})
}
