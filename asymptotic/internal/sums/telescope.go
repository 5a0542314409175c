package sums

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

const (
	// maxGuesses bounds the functions whose differences are compared with a summand.
	maxGuesses = 16
	// maxStride is the longest step of those differences.
	maxStride = 4
	// guessSteps is what all of them may spend.
	guessSteps = 60_000
)

// telescopedTail is closedTail for terms c·(g(k + m) − g(k)). It guesses g, and lets the engine prove
// the identity for large k. The two sides are analytic, so that proves it for all.
func (r Summer) telescopedTail(a *antidifference, s reading.Span) (tail *series.Form) {
	if !a.summand.Any(func(node *expr.Expr) bool {
		return op.IsSum(node) || node.Op() == expr.OpAtan
	}) {
		noClosedForm()
	}
	_ = r.Within(guessSteps, func() { // An obstacle is just no closed form.
		for _, g := range r.guesses(a, s) {
			if exact.Succeeds(func() { r.WithoutSplitting(func() { tail = r.tailByGuess(a, g, s) }) }) && tail != nil {
				return
			}
		}
	})
	if tail == nil {
		noClosedForm()
	}
	return tail
}

func (r Summer) tailByGuess(a *antidifference, g *expr.Expr, s reading.Span) *series.Form {
	at := func(k *series.Form, ahead int) *series.Form { return r.ReadAt(g, s.Index, r.Plus(k, ahead)) }
	n, wanted := r.N.Form(), r.Lead(a.terms)
	for stride := 1; stride <= maxStride; stride++ {
		difference := r.Sub(at(n, stride), at(n, 0))
		t := r.Lead(difference)
		if t.Coef.Is(0) || difference.Wobbles || r.CompareGrowth(t.Monomial, wanted.Monomial) != 0 {
			break
		}
		scale := r.Field.Div(wanted.Coef, t.Coef)
		if !r.IsZero(r.Sub(a.terms, r.Scale(difference, scale))) {
			continue
		}
		tail := series.Zero()
		for i := range stride {
			tail = r.Add(tail, r.Sub(r.constantTermOf(at(n, i+1)), at(s.Low, i)))
		}
		if r.stretch(s.Index, r.Sub(s.Low, series.Constant(exact.Ratio(1, 2))), nil).defined(g) {
			return r.Scale(tail, scale)
		}
	}
	noClosedForm()
	return nil
}

// guesses lists the parts of the summand, their inverses, and what is left of it without one divisor.
func (r Summer) guesses(a *antidifference, s reading.Span) (all []*expr.Expr) {
	p := r.shapes(s)
	add := func(g *expr.Expr) {
		if g = p.Normal(g); shape.Depends(g, s.Index) && !slices.ContainsFunc(all, g.Equal) {
			all = append(all, g)
		}
	}
	terms := p.Of(a.summand)
	for _, t := range terms {
		if len(terms) > 1 {
			add(t.Expr())
		}
		for _, f := range t.Factors {
			switch power, _ := f.Exponent.Int(); {
			case power < 0:
				add(f.Expr())
				add(expr.Div(t.Expr(), f.Expr()))
			case f.Base.Op() == expr.OpAtan:
				for _, g := range r.arctangentsFor(f.Base.Arg(0), s) {
					add(g)
				}
			case f.Base.Op() == expr.OpLog:
				for _, x := range p.Of(f.Base.Arg(0)).Product().Factors {
					add(op.Log(x.Base))
				}
			}
		}
	}
	a.summand.Any(func(node *expr.Expr) bool {
		if len(node.Args()) == 1 && node.Op() != expr.OpNeg {
			add(node)
			add(expr.Div(expr.Int(1), node))
		}
		return false
	})
	return all[:min(len(all), maxGuesses)]
}

// arctangentsFor takes c/(k² + p·k + q), which may be the tangent of a difference of arctangents of linear functions.
func (r Summer) arctangentsFor(tangent *expr.Expr, s reading.Span) (guesses []*expr.Expr) {
	p := r.shapes(s)
	top, bottom, ok := p.Rational(p.Of(tangent), s.Index)
	for m := int64(1); ok && len(top) == 1 && len(bottom) == 3 && m <= maxStride; m++ {
		c, slope := expr.Div(top[0].Expr(), bottom[2].Expr()), expr.Div(bottom[1].Expr(), bottom[2].Expr())
		shifted := expr.Add(expr.Symbol(s.Index), expr.Div(expr.Sub(slope, expr.Int(m)), expr.Int(2)))
		guesses = append(guesses, expr.New(expr.OpAtan, expr.Div(expr.Mul(expr.Int(m), shifted), c)))
	}
	return guesses
}
