// Package inverse solves an equation for a name, exactly or as another name goes to its limit.
//
// A solution is guessed by isolating the fastest occurrence of the name, with the slower ones held at
// the last guess. Nothing rests on a guess: the engine proves it by putting it back in.
package inverse

import (
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

const (
	// rounds is how often a guess is put back in. Each round settles one more logarithm.
	rounds = 3
	// maxBranches bounds the guesses, of which each term of a sum may give one.
	maxBranches = 4
)

// Leading returns the leading term of f if all values of the parameters share one, and else f.
func Leading(ctx context.Context, f *expr.Expr, opts asymptotic.Options) *expr.Expr {
	answer, err := asymptotic.Leading(ctx, f, opts)
	if err != nil || len(answer.Cases) > 1 || answer.Cases[0].Result.Leading == nil {
		return f
	}
	return answer.Cases[0].Result.Leading
}

// Guesses returns functions of the variable that may solve f = 1 for the positive x, the simplest first.
func Guesses(ctx context.Context, f *expr.Expr, x string, opts asymptotic.Options) []*expr.Expr {
	var simple, full []*expr.Expr
	one, variable := expr.Int(1), expr.Symbol(opts.Var)
	for _, start := range [...]*expr.Expr{variable, expr.Div(one, variable), op.Log(variable)} {
		first := equation{x, shape.AllBut(opts.Real...), start}
		for branch, guess := range first.isolate(f, one) {
			e := first
			for round := 0; round < rounds && e.held != nil && branch < maxBranches; round++ {
				lead := positiveLead(ctx, guess, opts)
				if lead != nil && round > 0 && lead.Equal(e.held) {
					break
				}
				if e.held = lead; lead != nil {
					guess = e.isolate(f, one)[branch]
				}
			}
			if e.held != nil && e.held != start && !slices.ContainsFunc(simple, e.held.Equal) {
				simple, full = append(simple, e.held), append(full, guess)
			}
		}
	}
	return append(simple, full...)
}

// positiveLead is Leading, but nil for a guess that is undefined or negative.
func positiveLead(ctx context.Context, guess *expr.Expr, opts asymptotic.Options) *expr.Expr {
	if _, err := asymptotic.Vanishes(ctx, guess, guess, opts); err != nil {
		return nil
	}
	return Leading(ctx, guess, opts)
}

// equation isolates x.
type equation struct {
	x    string
	form shape.Positive
	// held stands for x in the slower factors.
	held *expr.Expr
}

// like is a coefficient that is free of x, times a part that is not.
type like struct{ coef, part shape.Sum }

// collect gathers the terms of s by what they hold of x, and returns the rest apart.
func (e equation) collect(s shape.Sum) (fixed shape.Sum, groups []like) {
	if expanded, ok := e.form.Expand(s, e.x); ok {
		s = expanded
	}
	fixed, moving := s.Partition(e.x)
	for _, t := range moving {
		coef, part := e.form.Split(t, e.x)
		if i := slices.IndexFunc(groups, func(g like) bool { return g.part.Same(part) }); i >= 0 {
			groups[i].coef = e.form.Add(groups[i].coef, coef)
		} else {
			groups = append(groups, like{coef, part})
		}
	}
	return fixed, groups
}

// logOf returns the logarithm of a power with a positive base.
func (e equation) logOf(f shape.Factor) shape.Sum {
	if f.Base.Op() == expr.OpE {
		return f.Exponent
	}
	return e.form.Mul(f.Exponent, e.form.Of(op.Log(f.Base)))
}

// isolate returns a value of x with f ≈ value for each term of f that may be the largest.
func (e equation) isolate(f, value *expr.Expr) []*expr.Expr {
	var found []*expr.Expr
	fixed, groups := e.collect(e.form.Of(f))
	if len(fixed) > 0 {
		value = expr.Sub(value, fixed.Expr())
	}
	for _, g := range groups {
		found = append(found, e.isolateProduct(g.part.Product(), expr.Div(value, g.coef.Expr()))...)
	}
	return found
}

func (e equation) isolateProduct(t shape.Term, value *expr.Expr) []*expr.Expr {
	fastest := slices.MaxFunc(t.Factors, func(f, g shape.Factor) int { return e.speed(f.Expr()) - e.speed(g.Expr()) })
	var exponent shape.Sum
	for _, f := range t.Factors {
		switch {
		case fastest.Exponent.Depends(e.x) && f.Exponent.Depends(e.x):
			exponent = e.form.Add(exponent, e.logOf(f))
		case f.Base != fastest.Base:
			value = expr.Div(value, op.With(f.Expr(), e.x, e.held))
		}
	}
	if fastest.Exponent.Depends(e.x) {
		return e.isolate(exponent.Expr(), op.Log(value))
	}
	if !fastest.Exponent.Same(shape.Int(1)) {
		value = expr.Pow(value, e.form.Div(shape.Int(1), fastest.Exponent).Expr())
	}
	switch base := fastest.Base; base.Op() {
	case expr.OpSymbol:
		return []*expr.Expr{value}
	case expr.OpLog:
		return e.isolate(base.Arg(0), op.Exp(value))
	case expr.OpAdd, expr.OpSub:
		return e.isolate(base, value)
	}
	return nil
}

// speed ranks how fast f can change with x: each exponential adds to it, and each logarithm takes
// away. A sum ranks just below its fastest term, so that a plain power is isolated first.
func (e equation) speed(f *expr.Expr) int {
	const level, none = 100, -1 << 20
	if !f.Has(e.x) {
		return none
	}
	speed := none
	for i, arg := range f.Args() {
		switch kind := f.Op(); {
		case kind == expr.OpExp, kind == expr.OpPow && i == 1:
			speed = max(speed, e.speed(arg)+level)
		case kind == expr.OpLog:
			speed = max(speed, e.speed(arg)-level)
		case kind == expr.OpAdd, kind == expr.OpSub:
			speed = max(speed, e.speed(arg)-1)
		default:
			speed = max(speed, e.speed(arg))
		}
	}
	if f.Op() == expr.OpSymbol {
		return 0
	}
	return speed
}
