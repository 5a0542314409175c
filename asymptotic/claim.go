package asymptotic

import (
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/expr"
)

// Eventually decides whether the comparison holds for all large n, or outright if it is free of n.
func Eventually(ctx context.Context, claim expr.Comparison, opts Options) (Answer[Truth], error) {
	difference := expr.Sub(claim.Left, claim.Right)
	return truthQuestion(func(g region) Truth { return g.eventually(difference, claim.Relation) }).answer(ctx, opts, difference)
}

func truthQuestion(decide func(region) Truth) question[Truth] {
	return question[Truth]{
		ask: func(g region) (Truth, bool) {
			truth := decide(g)
			return truth, truth != Unknown
		},
		undecided: func(string) Truth { return Unknown },
		merge:     func(a, b Truth) (Truth, bool) { return a, a == b },
	}
}

// eventually decides whether e has one of the signs for all large n.
func (g region) eventually(e *expr.Expr, signs expr.Relation) Truth {
	s := g.Survey(e, reading.AimSign)
	switch {
	case s.Everywhere(func(c reading.Course) bool { return c.Signs&^signs == 0 }):
		return True
	case s.Somewhere(func(c reading.Course) bool { return c.Signs&signs == 0 }):
		return False
	}
	return Unknown
}

// Equivalent decides whether two conditions on the parameters hold for the same values.
func Equivalent(ctx context.Context, a, b expr.Condition, opts Options) (Truth, error) {
	all := slices.Concat(slices.Concat(a, b)...)
	if err := wellFormed(all); err != nil {
		return Unknown, err
	}
	if reading.Mentions(all, newSearch(ctx, opts).Var) {
		return Unknown, reading.ErrVariableAssumed
	}
	answer, err := truthQuestion(func(g region) Truth {
		if g.holds(a) == g.holds(b) {
			return True
		}
		return False
	}).answer(ctx, opts)
	has := func(truth Truth) bool {
		return slices.ContainsFunc(answer.Cases, func(c Case[Truth]) bool { return c.Result == truth })
	}
	switch {
	case has(False):
		return False, err
	case has(Unknown) || err != nil:
		return Unknown, err
	}
	return True, nil
}

func (g region) holds(condition expr.Condition) bool {
	return slices.ContainsFunc(condition, func(clause expr.Clause) bool {
		return !slices.ContainsFunc(clause, func(c expr.Comparison) bool { return !g.Field.Holds(g.Difference(c), c.Relation) })
	})
}
