package posynomial

import (
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// Joint is the condition on several sequences under which an expression vanishes.
type Joint struct {
	// Limits holds equations such as d/ε = o(√n), which are necessary and together sufficient.
	Limits expr.Clause
	// Never is set if no sequences meet them.
	Never bool
	// Obstacle is set if nothing was proved.
	Obstacle string
}

// Solve finds for which of the free variables f tends to 0 as the variable of the options grows.
// A sum of terms that are not negative vanishes exactly when each of them does.
func Solve(ctx context.Context, p Problem, f *expr.Expr) (Joint, error) {
	cases, err := question[Joint]{
		ask:       func(a *algebra) Joint { return newSpace(a, p).joint(withPlainSums(f)) },
		undecided: func(obstacle string) Joint { return Joint{Obstacle: obstacle} },
		merge: func(a, b Joint) (Joint, bool) {
			return a, a.Never == b.Never && a.Obstacle == b.Obstacle && a.Limits.String() == b.Limits.String()
		},
	}.answer(ctx, p.Options)
	switch {
	case err != nil:
		return Joint{}, err
	case len(cases) > 1:
		return Joint{Obstacle: "the condition depends on whether " + cases[0].When.Unicode() + " (an assumption can settle that)"}, nil
	}
	return cases[0].Result, nil
}

func (s *space) isFree(e *expr.Expr) bool {
	return slices.ContainsFunc(s.moving(e), func(v Variable) bool { return v.Course == Free })
}

func (s *space) joint(f *expr.Expr) Joint {
	var terms []shape.Term
	vet := func(t shape.Term) {
		if !s.keepsSign(t.Expr(), expr.GreaterOrEqual) {
			exact.Stuck("%s may be negative, so terms may cancel", t.Expr().Unicode())
		}
	}
	for _, t := range s.roughTerms(s.form.Of(f), s.isFree, vet) {
		if s.isFree(t.Expr()) || !s.vanishes(t.Expr(), nil) {
			vet(t)
			terms = append(terms, t)
		}
	}
	// The longest terms are the first to go where others imply them.
	slices.SortStableFunc(terms, func(a, b shape.Term) int { return len(a.Factors) - len(b.Factors) })
	joint, satisfiable := Joint{}, false
	s.given(terms).cells(func(c *cell) { satisfiable = satisfiable || c.allows() })
	for i := len(terms) - 1; i >= 0; i-- {
		if others := slices.Delete(slices.Clone(terms), i, i+1); satisfiable && s.vanishes(terms[i].Expr(), others) {
			terms = others
		}
	}
	for _, t := range terms {
		if s.isFree(t.Expr()) {
			joint.Limits = append(joint.Limits, s.limit(t))
		} else if satisfiable {
			exact.Stuck("the limit of %s is not known", t.Expr().Unicode())
		}
	}
	joint.Never = !satisfiable
	return joint
}

// given returns the space in which the terms vanish.
func (s *space) given(vanishing []shape.Term) *space {
	narrowed := *s
	narrowed.Given, narrowed.atoms = slices.Clone(s.Given), slices.Clone(s.atoms)
	for _, t := range vanishing {
		narrowed.Given = append(narrowed.Given, expr.Comparison{Left: t.Expr(), Relation: expr.Equal, Right: expr.New(expr.OpLittleO, expr.Int(1))})
	}
	return &narrowed
}

// vanishes reports whether e is proved to tend to 0 wherever the terms do.
func (s *space) vanishes(e *expr.Expr, given []shape.Term) bool {
	return s.given(given).survey(e, expr.Int(1), false).possible == expr.Less
}

// limit restates that a term vanishes, with its first factor that holds a free variable to the power 1.
func (s *space) limit(t shape.Term) expr.Comparison {
	var scale exact.Const
	rest, unknown := t.Part(func(f shape.Factor) bool { return s.isFree(f.Expr()) })
	_, fixed := rest.Part(func(f shape.Factor) bool { return f.Depends(s.opts.Var) })
	for i, f := range unknown.Factors {
		if len(s.moving(f.Exponent.Expr())) > 0 {
			unknown.Factors[i] = shape.Factor{Base: f.Expr(), Exponent: shape.Int(1)}
		}
		if p := s.constant(unknown.Factors[i].Exponent.Expr()); scale.Is(0) || s.Sign(scale) < 0 && s.Sign(p) > 0 {
			scale = p
		}
	}
	free := s.NewProduct()
	for _, f := range unknown.Factors {
		free.Times(f.Base, s.Div(s.constant(f.Exponent.Expr()), scale))
	}
	class := expr.OpLittleO
	if s.Sign(scale) < 0 {
		class = expr.OpLittleOmega
	}
	bound := expr.Pow(fixed.Expr(), s.tree(s.Inv(scale).Neg()))
	if answer, err := asymptotic.Leading(s.ctx, bound, s.opts); err == nil && len(answer.Cases) == 1 && answer.Cases[0].Result.Leading != nil {
		bound = answer.Cases[0].Result.Order
	}
	return expr.Comparison{Left: free.Expr(), Relation: expr.Equal, Right: expr.New(class, bound)}
}
