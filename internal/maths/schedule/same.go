package schedule

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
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
			limit.Left, limit.Right = replaced(limit.Left, p.Alias, s.unknown()), replaced(limit.Right, p.Alias, s.unknown())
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
		if op := limit.Right.Op(); op != expr.OpLittleO && op != expr.OpLittleOmega {
			return Result{}
		}
		if sum == nil {
			sum = limit.ratio()
		} else {
			sum = expr.Add(sum, limit.ratio())
		}
	}
	result, err := s.solveRegion(sum)
	if err != nil {
		return Result{}
	}
	return result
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
func (s *solver) tellsApart(a, b Result, value *expr.Expr, splits int) bool {
	inA, errA := s.meets(a, value)
	inB, errB := s.meets(b, value)
	err := cmp.Or(errA, errB)
	if open, ok := errors.AsType[*splitError](err); ok && splits > 0 {
		return slices.ContainsFunc(open.regions, func(region expr.Clause) bool {
			return s.within(region).tellsApart(a, b, value, splits-1)
		})
	}
	return err == nil && inA != inB
}

func (s *solver) meets(r Result, value *expr.Expr) (bool, error) {
	for _, limit := range r.Limits {
		b, err := s.limit(s.at(limit.ratio(), value), s.n)
		if err != nil {
			return false, err
		}
		within := b.Kind == asymptotic.Zero
		switch limit.Right.Op() {
		case expr.OpBigO, expr.OpBigOmega:
			within = within || b.Kind == asymptotic.Finite
		case expr.OpTheta:
			within = b.Kind == asymptotic.Finite
		}
		if !within {
			return false, nil
		}
	}
	return r.Kind != Never, nil
}
