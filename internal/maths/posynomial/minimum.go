package posynomial

import (
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// Unknown is a positive name whose best value is sought.
type Unknown struct {
	Name string
	// Bounds has the name alone on each left side, and no unknown on the right.
	Bounds expr.Clause
	// Whole is set for a count.
	Whole bool
}

// boundsOn returns the bounds on the low (−1) or high (1) side.
func (u Unknown) boundsOn(side int) expr.Clause {
	return slices.DeleteFunc(slices.Clone(u.Bounds), func(c expr.Comparison) bool { return c.Relation&exact.SignSet(side) != 0 })
}

// bound returns the tightest of those, or nil.
func (u Unknown) bound(side int) (value *expr.Expr) {
	for _, c := range u.boundsOn(side) {
		value = tighter(side, value, c.Right)
	}
	return value
}

// tighter joins two bounds on one side, of which either may be nil.
func tighter(side int, x, y *expr.Expr) *expr.Expr {
	if side < 0 {
		return extreme(expr.OpMax, x, y)
	}
	return extreme(expr.OpMin, x, y)
}

func isStrict(c expr.Comparison) bool { return c.Relation&expr.Equal == 0 }

// Choice is a value for each unknown, and what they give.
type Choice struct {
	// At holds 0 or ∞ for an unknown that has no best value, and then the others may hold its name.
	At      []*expr.Expr
	Minimum *expr.Expr
}

// Optimum is the least value of an expression, or else the obstacle to finding it.
type Optimum struct {
	Choice
	// Exact is unset if the choice is the best only up to a constant factor as the variable grows.
	Exact, Attained bool
	// ForLarge is set if the proof waits for the variable to be large.
	ForLarge bool
	// Balanced holds the terms that decide the choice.
	Balanced []*expr.Expr
	// Uniform is the best up to a constant factor for all values of the other names; nil if that is
	// the choice itself.
	Uniform *Choice
	// Obstacle is set if Minimum is nil, and ByParameters if that is because the parameters decide.
	Obstacle     string
	ByParameters bool
	// free is set if the best value of one unknown has yet to be held to its bounds.
	free bool
}

// Minimize finds the least value of an f whose terms are products of powers of the unknowns.
func Minimize(ctx context.Context, f *expr.Expr, unknowns []Unknown, opts asymptotic.Options) (Optimum, error) {
	cases, err := question[Optimum]{
		ask: func(a *algebra) Optimum {
			m := minimiser{a, unknowns, new(bool)}
			f := withPlainSums(f)
			var best *Optimum
			if a.Within(maxSteps/4, func() { best = m.exactly(f, unknowns) }) != nil || best == nil {
				best = new(m.byOrder(f))
			}
			best.ForLarge = *m.waits
			return *best
		},
		undecided: func(obstacle string) Optimum { return Optimum{Obstacle: obstacle} },
		merge: func(a, b Optimum) (Optimum, bool) {
			if a.Minimum == nil || b.Minimum == nil {
				return a, a.Minimum == b.Minimum
			}
			a.ForLarge = a.ForLarge || b.ForLarge
			return a, a.Minimum.Equal(b.Minimum) && slices.EqualFunc(a.At, b.At, (*expr.Expr).Equal) && a.Exact == b.Exact
		},
	}.answer(ctx, opts)
	if err != nil {
		return Optimum{}, err
	}
	if len(cases) > 1 {
		return Optimum{Obstacle: "the best choice depends on whether " + cases[0].When.Unicode() + " (an assumption can settle that)", ByParameters: true}, nil
	}
	return cases[0].Result, nil
}

type minimiser struct {
	*algebra
	unknowns []Unknown
	// waits is set once a step has used that the variable is large.
	waits *bool
}

func (m minimiser) tidy(e *expr.Expr) *expr.Expr { return Tidy(m.ctx, e, Growing, m.opts) }

func (m minimiser) moves(e *expr.Expr) bool {
	return slices.ContainsFunc(m.unknowns, func(u Unknown) bool { return shape.Depends(e, u.Name) })
}

// withPlainSums writes a sum of T equal terms as a product. A name such as η_t is an unknown, and so
// the same at every step.
func withPlainSums(f *expr.Expr) *expr.Expr {
	return f.Replace(func(e *expr.Expr) *expr.Expr {
		if e.Op() != expr.OpSum || e.Arg(0).Has(e.Arg(1).Name()) || !e.Arg(2).Equal(expr.Int(1)) || e.Arg(3).Op() != expr.OpSymbol {
			return nil
		}
		return expr.Mul(e.Arg(0), e.Arg(3))
	})
}

// holds reports whether a comparison that is free of the unknowns is proved for large n.
func (m minimiser) holds(left *expr.Expr, relation expr.Relation, right *expr.Expr) bool {
	proved := !m.moves(left) && !m.moves(right) && m.eventually(left, relation, right)
	*m.waits = *m.waits || proved && (left.Has(m.opts.Var) || right.Has(m.opts.Var))
	return proved
}

// signOf returns the sign of a coefficient for large n, or 0 if none is proved.
func (m minimiser) signOf(coef shape.Sum) int {
	t := coef.Product()
	sign := t.Coef.Sign()
	for _, f := range t.Factors {
		switch e := f.Expr(); {
		case m.form.Holds(e) || m.holds(e, expr.Greater, expr.Int(0)):
		case m.holds(e, expr.Less, expr.Int(0)):
			sign = -sign
		default:
			return 0
		}
	}
	return sign
}
