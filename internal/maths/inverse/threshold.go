package inverse

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/consult"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// margin names the factor by which a guess is moved. No user can type it.
const margin = "κ′"

// Threshold is the point from which a gap that vanishes stays at or below a level that tends to 0.
type Threshold struct {
	// Gap is the leading term of the gap.
	Gap *expr.Expr
	// Leading is a function of the level whose ratio to the threshold tends to 1.
	Leading *expr.Expr
	// Formula is the threshold itself, before rounding up, for all small levels; nil if it has no
	// closed form.
	Formula *expr.Expr
}

// inversion holds the options for questions about the gap, and for those in which the level's name
// stands for its reciprocal and grows.
type inversion struct {
	ctx          context.Context
	gap          *expr.Expr
	inN, inLevel asymptotic.Options
	// steady is set if the gap is monotone for large real n.
	steady bool
}

// Find inverts a gap that tends to 0 for all values of the parameters. Its error names the obstacle.
func Find(ctx context.Context, gap *expr.Expr, level string, opts asymptotic.Options) (Threshold, error) {
	v := inversion{ctx, gap, opts, opts, consult.IsSteady(ctx, gap, opts)}
	v.inLevel.Var, v.inLevel.Continuous = level, true
	answer, err := asymptotic.Leading(ctx, gap, opts)
	if err != nil {
		return Threshold{}, err
	}
	lead := answer.Cases[0].Result.Leading
	switch {
	case len(answer.Cases) > 1:
		return Threshold{}, fmt.Errorf("the leading term of the gap depends on whether %s (an assumption can settle that)", answer.Cases[0].When.Unicode())
	case lead == nil || !consult.IsSteady(v.ctx, lead, v.inN):
		return Threshold{}, errors.New("the gap has no one leading term that falls steadily")
	case !lead.Has(opts.Var):
		return Threshold{}, fmt.Errorf("the gap is 0 for large %s, so the threshold does not grow", expr.Symbol(opts.Var).Unicode())
	}
	found := Threshold{Gap: lead}
	formula := v.formula()
	guesses := Guesses(ctx, expr.Mul(lead, expr.Symbol(level)), opts.Var, v.inLevel)
	if formula != nil {
		guesses = append(guesses, Leading(ctx, v.flip(formula), v.inLevel))
	}
	i := slices.IndexFunc(guesses, func(guess *expr.Expr) bool { return v.proves(lead, guess) })
	if i < 0 {
		return found, fmt.Errorf("the gap falls like %s, and no leading term of its inverse could be proved", lead.Unicode())
	}
	found.Leading = v.flip(guesses[i])
	if formula != nil && v.tendsToOne(expr.Div(v.flip(formula), guesses[i])) {
		found.Formula = formula
	}
	return found, nil
}

// flip puts the level's reciprocal in its place.
func (v inversion) flip(e *expr.Expr) *expr.Expr {
	return op.With(e, v.inLevel.Var, expr.Div(expr.Int(1), expr.Symbol(v.inLevel.Var)))
}

func (v inversion) formula() *expr.Expr {
	e := exactly{equation{x: v.inN.Var, form: shape.AllBut(v.inN.Real...)}, func(c *expr.Expr) int {
		for sign, relation := range [...]expr.Relation{expr.Less, expr.Equal, expr.Greater} {
			if consult.Proves(v.ctx, c, relation, expr.Int(0), v.inN) {
				return sign - 1
			}
		}
		return 0
	}}
	if !v.steady {
		return nil
	}
	return e.root(e.form.Of(v.gap), expr.Symbol(v.inLevel.Var))
}

func (v inversion) tendsToOne(e *expr.Expr) bool {
	return consult.Sole(asymptotic.Limit(v.ctx, expr.Sub(e, expr.Int(1)), v.inLevel)).Kind == asymptotic.Zero
}

// proves reports whether the gap is below the level from κ·guess on for each κ > 1, and above it just
// before κ·guess for each κ < 1. The leading term may stand in for the gap if it does so by a margin.
func (v inversion) proves(lead, guess *expr.Expr) bool {
	if !consult.Proves(v.ctx, guess, expr.Greater, expr.Int(1), v.inLevel) {
		return false
	}
	for _, side := range [...]expr.Relation{expr.Greater, expr.Less} {
		opts, one := v.inLevel, expr.Int(1)
		opts.Assume = append(slices.Clip(opts.Assume), expr.Comparison{Left: expr.Symbol(margin), Relation: side, Right: one})
		excess := func(f *expr.Expr) *expr.Expr {
			n := expr.Mul(expr.Symbol(margin), guess)
			return expr.Neg(op.Log(expr.Mul(op.With(f, v.inN.Var, n), expr.Symbol(opts.Var))))
		}
		if v.staysOff(excess(lead), side, opts) {
			continue
		}
		if !v.steady || !consult.Proves(v.ctx, excess(v.gap), side, expr.Int(0), opts) {
			return false
		}
	}
	return true
}

// staysOff reports whether f has a limit on that side of 0.
func (v inversion) staysOff(f *expr.Expr, side expr.Relation, opts asymptotic.Options) bool {
	switch b := consult.Sole(asymptotic.Limit(v.ctx, f, opts)); b.Kind {
	case asymptotic.PlusInfinity:
		return side == expr.Greater
	case asymptotic.MinusInfinity:
		return side == expr.Less
	case asymptotic.Finite:
		return b.Value != nil && consult.Proves(v.ctx, b.Value, side, expr.Int(0), opts)
	}
	return false
}
