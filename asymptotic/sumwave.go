package asymptotic

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// maxWaves bounds the leading terms that are taken off a summand to find the waves inside it.
const maxWaves = 8

// averaged reads a summand with each polynomial in the sine and cosine of an angle replaced by its
// mean. By Dirichlet's test, what that leaves out adds up to a constant plus O(swing). It needs
// amplitudes that end up monotonic, which all forms without wobbles do.
func (r *reader) averaged(summand *expr.Expr, index string) (terms, swing *series.Form) {
	left, terms := r.readAt(summand, index, r.N.Form()), series.Zero()
	average := func(t series.Term) bool {
		mean, step, found := r.meanOfWave(t.Coef)
		if !found || t.Monomial.Form().Wobbles {
			return false
		}
		size := r.Quotient(r.Lead(t.Monomial.Form()).Monomial, step)
		if swing == nil || r.CompareGrowth(size, r.Lead(swing).Monomial) > 0 {
			swing = size.Form()
		}
		left, terms = r.Sub(left, series.Single(t)), r.Add(terms, r.Scale(t.Monomial.Form(), mean))
		return true
	}
	if !slices.ContainsFunc(r.pins, func(p pinning) bool { return p.kind == spinning }) {
		return left, nil
	}
	for _, t := range left.Terms {
		average(t)
	}
	// A wave inside a function, as in 1/(√n + sin n), comes out in the expansion.
	for range maxWaves {
		if !left.Wobbles {
			break
		}
		t := r.Lead(left)
		if t.Coef.Is(0) || r.summable(t.Monomial) {
			break
		}
		if !t.Coef.Wobbles() {
			left, terms = r.Sub(left, series.Single(t)), r.Add(terms, series.Single(t))
		} else if !average(t) {
			break
		}
	}
	return r.Add(terms, left), swing
}

// meanOfWave also returns the order of the angle's step. That must tend to 0, or to an irrational
// part of a turn, so that no multiple of it comes near a whole turn.
func (r *reader) meanOfWave(c exact.Const) (mean exact.Const, step series.Monomial, found bool) {
	for _, p := range r.pins {
		if p.kind != spinning || !c.Wobbles() || p.of.Wobbles || p.of.Jumps {
			continue
		}
		if mean, found = r.Field.MeanOverTurn(c, p.value, p.cos); found {
			slope := r.Lead(r.Derivative(p.of))
			size := r.Growth(slope.Monomial)
			_, away := r.Field.KnownSign(slope.Coef)
			return mean, slope.Monomial, away && (size < 0 || size == 0 && r.Field.Div(slope.Coef, r.Field.Pi()).Irrational())
		}
	}
	return mean, nil, false
}
