package sums

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// maxWaves bounds the leading terms that are taken off a summand to find the waves inside it.
const maxWaves = 8

// Averaged reads a summand with each polynomial in the sine and cosine of an angle replaced by its
// mean. By Dirichlet's test, what that leaves out adds up to a constant plus O(swing). It needs
// amplitudes that end up monotonic, which all forms without wobbles do.
func (r Summer) Averaged(summand *expr.Expr, index string) (terms, swing *series.Form) {
	left, terms := r.ReadAt(summand, index, r.N.Form()), series.Zero()
	average := func(t series.Term) bool {
		mean, step, found := r.meanOfWave(t.Coef)
		if !found || t.Form().Wobbles {
			return false
		}
		size := r.Quotient(r.Lead(t.Form()).Monomial, step)
		if swing == nil || r.CompareGrowth(size, r.Lead(swing).Monomial) > 0 {
			swing = size.Form()
		}
		left, terms = r.Sub(left, series.Single(t)), r.Add(terms, r.Scale(t.Form(), mean))
		return true
	}
	if !left.Wobbles || !slices.ContainsFunc(r.Wobbles, func(w *reading.Wobble) bool { return w.Kind == reading.Spinning }) {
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
		if t.Coef.Is(0) || r.Summable(t.Monomial) {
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

// meanOfWave also returns the order of the angle's step. That must tend to 0, or to a part of a turn
// of which no multiple in the polynomial is whole.
func (r Summer) meanOfWave(c exact.Const) (mean exact.Const, step series.Monomial, found bool) {
	for _, w := range r.Wobbles {
		if w.Kind != reading.Spinning || !c.Wobbles() || w.Of.Wobbles || w.Of.Jumps {
			continue
		}
		if mean, found = r.Field.MeanOverTurn(c, w.Value, w.Cos, MaxSummandPeriod); found {
			slope := r.Lead(r.Derivative(w.Of))
			turns := r.Field.Div(slope.Coef, r.Field.Mul(exact.Int(2), r.Field.Pi()))
			part, rational := turns.Rat()
			apart := turns.Irrational() || rational && part.Den().Cmp(exact.Frac(MaxSummandPeriod, 1)) > 0
			size := r.Growth(slope.Monomial)
			_, away := r.Field.KnownSign(slope.Coef)
			return mean, slope.Monomial, away && (size < 0 || size == 0 && apart)
		}
	}
	return mean, nil, false
}
