package schedule

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
)

// maxWork bounds the work on one problem: the nodes of all the expressions that are examined.
const maxWork = 200_000

var errTooLarge = errors.New("the rate has too many terms to solve")

// splitError says that a step goes differently in each region of the parameters.
type splitError struct{ regions []expr.Clause }

func (*splitError) Error() string { return parametersDecide }

// afford pays for examining e, and reports whether there was enough left.
func (s *solver) afford(e *expr.Expr) bool {
	return *s.work > 0 && !e.Any(func(*expr.Expr) bool { *s.work--; return *s.work <= 0 })
}

// options pays for a question to the engine about f, in which variable tends to infinity.
func (s *solver) options(f *expr.Expr, variable string) (asymptotic.Options, error) {
	if !s.afford(f) {
		return asymptotic.Options{}, errTooLarge
	}
	opts := s.opts
	opts.Var = variable
	return opts, nil
}

// common returns the result on which all cases agree, or else a *splitError.
func common[T any](answer asymptotic.Answer[T], agree func(a, b T) bool) (T, error) {
	first := answer.Cases[0].Result
	split := &splitError{}
	agreed := true
	for _, c := range answer.Cases {
		split.regions = append(split.regions, c.When)
		agreed = agreed && agree(first, c.Result)
	}
	if !agreed {
		return first, split
	}
	return first, nil
}

// limit returns Zero, Finite, PlusInfinity or MinusInfinity, with the behaviour behind it.
func (s *solver) limit(f *expr.Expr, variable string) (asymptotic.Behaviour, error) {
	opts, err := s.options(f, variable)
	if err != nil {
		return asymptotic.Behaviour{}, err
	}
	answer, err := asymptotic.Limit(s.ctx, f, opts)
	if err != nil {
		return asymptotic.Behaviour{}, err
	}
	b, err := common(answer, func(a, b asymptotic.Behaviour) bool { return a.Kind == b.Kind })
	if err == nil && (b.Kind == asymptotic.Undecided || b.Kind == asymptotic.NoLimit || b.Kind == asymptotic.Depends) {
		err = fmt.Errorf("%s has no one limit that is known", f.Unicode())
	}
	return b, err
}

// tendsTo reports whether the limit of f in n is proved to be of that kind for all parameters.
func (s *solver) tendsTo(f *expr.Expr, kind asymptotic.Kind) bool {
	b, err := s.limit(f, s.n)
	return err == nil && b.Kind == kind
}

// order returns a simple g with f = Θ(g).
func (s *solver) order(f *expr.Expr, variable string) (*expr.Expr, error) {
	opts, err := s.options(f, variable)
	if err != nil {
		return nil, err
	}
	answer, err := asymptotic.Leading(s.ctx, f, opts)
	if err != nil {
		return nil, err
	}
	b, err := common(answer, func(a, b asymptotic.Behaviour) bool {
		return a.Order == b.Order || a.Order != nil && b.Order != nil && a.Order.Equal(b.Order)
	})
	if err != nil {
		return nil, err
	}
	// The engine's order may be an upper bound only, as it is for 1 + (−1)ⁿ.
	plain := len(answer.Cases) == 1 && b.Leading != nil && s.form.Holds(b.Leading)
	if b.Order == nil || !plain && !s.grows(f, b.Order, variable, asymptotic.Theta) {
		return nil, fmt.Errorf("the exact order of %s is not known", f.Unicode())
	}
	return b.Order, nil
}

// grows reports whether, for all parameters, f is proved to stand in one of the relations to g.
func (s *solver) grows(f, g *expr.Expr, variable string, relations ...asymptotic.Relation) bool {
	opts, err := s.options(expr.Div(f, g), variable)
	if err != nil {
		return false
	}
	answer, err := asymptotic.Compare(s.ctx, f, g, opts)
	if err != nil {
		return false
	}
	for _, c := range answer.Cases {
		if !slices.Contains(relations, c.Result.Relation) {
			return false
		}
	}
	return true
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
func (s *solver) sign(f *expr.Expr) (expr.Relation, error) {
	if s.form.Holds(f) {
		return expr.Greater, nil
	}
	for _, sign := range []expr.Relation{expr.Greater, expr.Less, expr.Equal} {
		opts, err := s.options(f, s.n)
		if err != nil {
			return 0, err
		}
		answer, err := asymptotic.Eventually(s.ctx, expr.Comparison{Left: f, Relation: sign, Right: expr.Int(0)}, opts)
		if err != nil {
			return 0, err
		}
		truth, err := common(answer, func(a, b asymptotic.Truth) bool { return a == b })
		if err != nil || truth == asymptotic.True {
			return sign, err
		}
	}
	return 0, errors.New("a factor of the rate is not proved to keep one sign and stay off 0")
}

// vanishes says whether f tends to 0; Varies if the parameters decide that.
func (s *solver) vanishes(f *expr.Expr) asymptotic.Truth {
	opts, err := s.options(f, s.n)
	if err != nil {
		return asymptotic.Unknown
	}
	answer, err := asymptotic.Vanishes(s.ctx, f, nil, opts)
	if err != nil {
		return asymptotic.Unknown
	}
	v, err := common(answer, func(a, b asymptotic.Vanishing) bool { return a.Truth == b.Truth })
	if err != nil {
		return asymptotic.Varies
	}
	return v.Truth
}
