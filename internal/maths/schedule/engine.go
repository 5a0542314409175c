package schedule

import (
	"errors"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/consult"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// maxWork bounds the work on one problem: the nodes of all the expressions that are examined.
const maxWork = 200_000

const tooLarge = "the rate has too many terms to solve"

// orZero returns the result of a step that the proof can do without, or the zero value if it fails.
func orZero[T any](step func() T) (result T) {
	_ = exact.Try(func() { result = step() })
	return result
}

// afford pays for examining e, and reports whether there was enough left.
func (s *solver) afford(e *expr.Expr) bool {
	return *s.work > 0 && !e.Any(func(*expr.Expr) bool { *s.work--; return *s.work <= 0 })
}

// options pays for a question to the engine about f, in which variable tends to infinity.
func (s *solver) options(f *expr.Expr, variable string) asymptotic.Options {
	if !s.afford(f) {
		exact.Stuck(tooLarge)
	}
	opts := s.opts
	opts.Var = variable
	return opts
}

// common returns the result on which all cases agree. An error of the engine unwinds too.
func common[T any](answer asymptotic.Answer[T], err error, agree func(a, b T) bool) T {
	if _, undefined := errors.AsType[*asymptotic.UndefinedError](err); undefined {
		exact.Reject(err.Error())
	} else if err != nil {
		exact.Stuck("%s", err)
	}
	return consult.Agreed(answer, agree)
}

// limit returns Zero, Finite, PlusInfinity or MinusInfinity, with the behaviour behind it.
func (s *solver) limit(f *expr.Expr, variable string) asymptotic.Behaviour {
	answer, err := asymptotic.Limit(s.ctx, f, s.options(f, variable))
	b := common(answer, err, func(a, b asymptotic.Behaviour) bool { return a.Kind == b.Kind })
	if b.Kind == asymptotic.Undecided || b.Kind == asymptotic.NoLimit || b.Kind == asymptotic.Depends {
		exact.Stuck("%s has no one limit that is known", f.Unicode())
	}
	return b
}

// tendsTo reports whether the limit of f in n is proved to be of that kind for all parameters.
func (s *solver) tendsTo(f *expr.Expr, kind asymptotic.Kind) bool {
	return orZero(func() bool { return s.limit(f, s.n).Kind == kind })
}

// order returns a simple g with f = Θ(g).
func (s *solver) order(f *expr.Expr, variable string) *expr.Expr {
	answer, err := asymptotic.Leading(s.ctx, f, s.options(f, variable))
	b := common(answer, err, func(a, b asymptotic.Behaviour) bool { return op.SameTree(a.Order, b.Order) })
	// The engine's order may be an upper bound only, as it is for 1 + (−1)ⁿ.
	plain := len(answer.Cases) == 1 && b.Leading != nil && s.form.Holds(b.Leading)
	if b.Order == nil || !plain && !s.grows(f, b.Order, variable, asymptotic.Theta) {
		exact.Stuck("the exact order of %s is not known", f.Unicode())
	}
	return b.Order
}

// grows reports whether, for all parameters, f is proved to stand in one of the relations to g.
func (s *solver) grows(f, g *expr.Expr, variable string, relations ...asymptotic.Relation) bool {
	return orZero(func() bool {
		answer, err := asymptotic.Compare(s.ctx, f, g, s.options(expr.Div(f, g), variable))
		return err == nil && !slices.ContainsFunc(answer.Cases, func(c asymptotic.Case[asymptotic.Growth]) bool {
			return !slices.Contains(relations, c.Result.Relation)
		})
	})
}

// atMost reports whether f = O(g) is proved.
func (s *solver) atMost(f, g *expr.Expr, variable string) bool {
	return s.grows(f, g, variable, asymptotic.LittleO, asymptotic.Theta, asymptotic.BigO)
}

// atLeast reports whether f = Ω(g) is proved.
func (s *solver) atLeast(f, g *expr.Expr, variable string) bool {
	return s.grows(f, g, variable, asymptotic.LittleOmega, asymptotic.Theta, asymptotic.BigOmega)
}

// sign returns the one sign that f, which is free of the unknown, has for all large n.
func (s *solver) sign(f *expr.Expr) expr.Relation {
	if s.form.Holds(f) {
		return expr.Greater
	}
	for _, sign := range []expr.Relation{expr.Greater, expr.Less, expr.Equal} {
		answer, err := asymptotic.Eventually(s.ctx, expr.Comparison{Left: f, Relation: sign, Right: expr.Int(0)}, s.options(f, s.n))
		if common(answer, err, func(a, b asymptotic.Truth) bool { return a == b }) == asymptotic.True {
			return sign
		}
	}
	exact.Stuck("a factor of the rate is not proved to keep one sign and stay off 0")
	return 0
}

// hasSign reports whether f is proved to have that sign.
func (s *solver) hasSign(f *expr.Expr, sign expr.Relation) bool {
	return orZero(func() bool { return s.sign(f) == sign })
}

// vanishes says whether f tends to 0; Unknown if the parameters decide that.
func (s *solver) vanishes(f *expr.Expr) asymptotic.Truth {
	return orZero(func() asymptotic.Truth {
		answer, err := asymptotic.Vanishes(s.ctx, f, nil, s.options(f, s.n))
		return common(answer, err, func(a, b asymptotic.Vanishing) bool { return a.Truth == b.Truth }).Truth
	})
}
