// Package consult reads the engine's answers for the packages that reduce their questions to it.
// Each step of their proofs needs one result that holds for all values of the parameters.
package consult

import (
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// Sole returns the one result that holds for all the parameters, or else the undecided zero value.
func Sole[T any](answer asymptotic.Answer[T], err error) (result T) {
	if err == nil && answer.Domain == nil && len(answer.Cases) == 1 {
		result = answer.Cases[0].Result
	}
	return result
}

// Agreed returns the result on which all cases agree. Otherwise it fails as Open, with their regions.
func Agreed[T any](answer asymptotic.Answer[T], agree func(a, b T) bool) T {
	first := answer.Cases[0].Result
	if !slices.ContainsFunc(answer.Cases[1:], func(c asymptotic.Case[T]) bool { return !agree(first, c.Result) }) {
		return first
	}
	open := &exact.Failure{Kind: exact.Open, Reason: ParametersDecide}
	for _, c := range answer.Cases {
		open.Regions = append(open.Regions, c.When)
	}
	panic(open)
}

// ParametersDecide is the obstacle where such regions are not followed up.
const ParametersDecide = "the parameters decide (narrow them with an assumption)"

// Proves reports whether the comparison is proved for large n and all the parameters.
func Proves(ctx context.Context, left *expr.Expr, relation expr.Relation, right *expr.Expr, opts asymptotic.Options) bool {
	if op.IsZero(right) && relation&expr.Greater != 0 && shape.AllBut(opts.Real...).Holds(left) {
		return true
	}
	return Sole(asymptotic.Eventually(ctx, expr.Comparison{Left: left, Relation: relation, Right: right}, opts)) == asymptotic.True
}

// IsSteady reports whether f lies in a Hardy field. Such a function is monotone for large real n,
// and any two of them can be compared.
func IsSteady(ctx context.Context, f *expr.Expr, opts asymptotic.Options) bool {
	return !f.Any(func(e *expr.Expr) bool {
		switch e.Op() {
		case expr.OpSymbol, expr.OpAdd, expr.OpSub, expr.OpNeg, expr.OpMul, expr.OpDiv, expr.OpSqrt, expr.OpExp, expr.OpLog,
			expr.OpMin, expr.OpMax, expr.OpAbs, expr.OpAtan, expr.OpTanh, expr.OpSinh, expr.OpCosh, expr.OpLambertW, expr.OpLambertWLower:
			return false
		case expr.OpPow:
			return e.Arg(1).Has(opts.Var) && !Proves(ctx, e.Arg(0), expr.Greater, expr.Int(0), opts)
		}
		return e.Has(opts.Var) || e.Op().IsClass()
	})
}
