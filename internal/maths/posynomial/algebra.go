package posynomial

import (
	"context"
	"errors"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/consult"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

const (
	// maxSteps is the budget of one question.
	maxSteps = 3_000_000
	// maxSplits bounds the nesting of case splits on the parameters.
	maxSplits = 4
	// maxDecimalExponent bounds a literal that is written out as a fraction.
	maxDecimalExponent = 400
)

// algebra is exact arithmetic in one region of the parameters.
type algebra struct {
	*exact.Field
	ctx context.Context
	// opts assumes the region.
	opts asymptotic.Options
	form shape.Positive
}

func newAlgebra(ctx context.Context, budget *exact.Budget, opts asymptotic.Options) *algebra {
	return &algebra{exact.NewField(budget), ctx, opts, shape.AllBut(opts.Real...)}
}

// constant reads e with each name as a parameter.
func (a *algebra) constant(e *expr.Expr) exact.Const {
	a.Spend(1)
	arg := func(i int) exact.Const { return a.constant(e.Arg(i)) }
	switch e.Op() {
	case expr.OpNumber:
		if size := e.Decimal().Exponent(); max(size, -size) <= maxDecimalExponent {
			return exact.Rational(exact.FromBig(e.Decimal().Rat()))
		}
	case expr.OpSymbol:
		return a.Parameter(e.Name(), a.form(e.Name()))
	case expr.OpE:
		return a.Exp(exact.Int(1))
	case expr.OpPi:
		return a.Pi()
	case expr.OpAdd:
		return a.Add(arg(0), arg(1))
	case expr.OpSub:
		return a.Sub(arg(0), arg(1))
	case expr.OpNeg:
		return arg(0).Neg()
	case expr.OpMul:
		return a.Mul(arg(0), arg(1))
	case expr.OpDiv:
		return a.Div(arg(0), arg(1))
	case expr.OpPow:
		return a.Pow(arg(0), arg(1))
	case expr.OpSqrt:
		return a.Pow(arg(0), exact.Ratio(1, 2))
	case expr.OpExp:
		return a.Exp(arg(0))
	case expr.OpLog:
		return a.Log(arg(0))
	}
	exact.Stuck("%s has no exact value to work with", e.Unicode())
	return exact.Const{}
}

// assume records a comparison, and reports whether it can hold.
func (a *algebra) assume(c expr.Comparison) bool {
	return a.Assume(a.constant(expr.Sub(c.Left, c.Right)), c.Relation)
}

// eventually reports whether the engine proves a comparison for large values of the variable.
func (a *algebra) eventually(left *expr.Expr, relation expr.Relation, right *expr.Expr) bool {
	a.Spend(engineCost / 10)
	return consult.Proves(a.ctx, left, relation, right, a.opts)
}

// tree returns the formula of a constant.
func (a *algebra) tree(c exact.Const) *expr.Expr {
	shown := a.Expr(c)
	if shown == nil {
		exact.Stuck("a constant has no formula")
	}
	return shown
}

// question is something that is asked in each region of the parameters.
type question[T any] struct {
	ask       func(*algebra) T
	undecided func(obstacle string) T
	// merge returns one result that holds for both regions, if they are one case.
	merge func(a, b T) (T, bool)
}

// answer asks in each region that opts allows. Its assumptions must be about constants.
func (q question[T]) answer(ctx context.Context, opts asymptotic.Options) ([]asymptotic.Case[T], error) {
	cases := q.explore(ctx, exact.NewBudget(ctx, maxSteps), opts, nil)
	if len(cases) == 0 {
		return nil, errors.Join(ctx.Err(), asymptotic.ErrContradiction)
	}
	return cases, ctx.Err()
}

func (q question[T]) explore(ctx context.Context, budget *exact.Budget, opts asymptotic.Options, region expr.Clause) []asymptotic.Case[T] {
	within := opts
	within.Assume = slices.Concat(region, opts.Assume)
	a := newAlgebra(ctx, budget, within)
	var cases []asymptotic.Case[T]
	failure := exact.Try(func() {
		if slices.ContainsFunc(within.Assume, func(c expr.Comparison) bool { return !a.assume(c) }) {
			return
		}
		result := q.ask(a)
		if len(region) > 0 && !a.Inhabited() {
			exact.Stuck("cannot tell whether any values satisfy %s", region.Unicode())
		}
		cases = []asymptotic.Case[T]{{When: region, Result: result}}
	})
	switch {
	case failure == nil:
		return cases
	case failure.Kind == exact.Undefined:
		failure.Reason = "a constant " + failure.Reason
	case failure.Kind == exact.Open && len(region) == maxSplits:
		failure.Reason = "the parameters split into too many cases (narrow them with an assumption)"
	case failure.Kind == exact.Open:
		split := failure.Split
		for _, split.Relation = range [...]expr.Relation{expr.Greater, expr.Equal, expr.Less} {
			cases = append(cases, q.explore(ctx, budget, opts, append(slices.Clip(region), split))...)
		}
		return q.merged(cases, len(region))
	}
	return []asymptotic.Case[T]{{When: region, Result: q.undecided(failure.Reason)}}
}

// merged joins the parts of the split at that depth which have one result.
func (q question[T]) merged(cases []asymptotic.Case[T], depth int) []asymptotic.Case[T] {
	var kept []asymptotic.Case[T]
next:
	for _, c := range cases {
		for i, old := range kept {
			if result, same := q.merge(old.Result, c.Result); same && len(old.When) == depth+1 && len(c.When) == depth+1 {
				kept[i].Result = result
				kept[i].When[depth].Relation |= c.When[depth].Relation
				continue next
			}
		}
		kept = append(kept, c)
	}
	if len(kept) == 1 {
		kept[0].When = kept[0].When[:depth]
	}
	return kept
}
