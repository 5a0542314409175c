package sums

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/poly"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// knownSeries returns Σ weight(k)·h(k)/h(start) from start on, where h is the term without its
// rational factor, for the families that have a name.
func (r Summer) knownSeries(h *hyper, weight poly.Poly, start *series.Form) *series.Form {
	ring := r.ring()
	origin, sum := r.seriesFromOrigin(h, weight)
	steps, whole := wholeNumber(r.Sub(start, origin))
	if !whole || steps < 0 || steps > series.MaxShift {
		noClosedForm()
	}
	r.Recur(origin, steps, func(k *series.Form, _ int) {
		sum = r.Mul(r.Sub(sum, ring.At(weight, k)), ring.At(r.linearProduct(h.down), k))
		sum = r.Div(sum, r.Mul(h.x, ring.At(r.linearProduct(h.up), k)))
	})
	return sum
}

// seriesFromOrigin is knownSeries for the start at which the family is usually written.
func (r Summer) seriesFromOrigin(h *hyper, weight poly.Poly) (origin, sum *series.Form) {
	one, half := series.Integer(1), exact.Ratio(1, 2)
	halfApart := func(low, high *series.Form) bool { return r.Sub(high, low).Same(series.Constant(half)) }
	if len(h.up) == 0 && len(h.down) == 2 && halfApart(h.down[0], h.down[1]) {
		return r.cosineSeries(h, weight)
	}
	if weight.Degree() > 0 || len(h.down) == 0 {
		noClosedForm()
	}
	// The usual start is where the first factorial below is 0!.
	slices.SortStableFunc(h.down, func(a, b *series.Form) int { return r.Sign(r.Sub(a, b)) })
	at := max(0, slices.IndexFunc(h.down, isWhole))
	origin = r.Sub(one, h.down[at])
	gap := r.Sub(one, h.x)
	switch family := [2]int{len(h.up), len(h.down)}; {
	case family == [2]int{0, 1}:
		sum = r.Exp(h.x)
	case family == [2]int{1, 1} && r.fallsFast(h) && r.Sign(h.x) > 0 && halfApart(h.up[0], h.down[0]) && isWhole(h.up[0]):
		tangent := r.Power(r.Div(h.x, gap), half) // of arcsin √x
		origin, sum = r.Sub(one, h.up[0]), r.Div(r.Atan(tangent), r.Mul(tangent, gap))
	case family == [2]int{1, 1} && (h.last != nil || r.fallsFast(h) || h.x.Same(series.Integer(-1)) && r.Sign(r.Sub(h.down[0], h.up[0])) > 0):
		sum = r.raised(gap, r.Neg(r.Add(origin, h.up[0]))) // the binomial theorem
	case family == [2]int{2, 2} && r.IsZero(gap):
		a, b, c := r.Add(origin, h.up[0]), r.Add(origin, h.up[1]), r.Add(origin, h.down[1-at])
		excess := r.Sub(c, r.Add(a, b))
		if r.Sign(excess) <= 0 {
			noClosedForm()
		}
		sum = r.Mul(r.GammaPower(c, 1), r.GammaPower(excess, 1)) // Gauss's theorem, or Vandermonde's
		sum = r.Mul(sum, r.Mul(r.GammaPower(r.Sub(c, a), -1), r.GammaPower(r.Sub(c, b), -1)))
	default:
		noClosedForm()
	}
	return origin, r.Mul(weight[0], sum)
}

func isWhole(f *series.Form) bool {
	_, whole := wholeNumber(f)
	return whole
}

// cosineSeries takes the terms (4x)ʲ/(2j)! or (4x)ʲ/(2j + 1)!, with a linear weight.
func (r Summer) cosineSeries(h *hyper, weight poly.Poly) (origin, sum *series.Form) {
	if weight.Degree() > 1 {
		noClosedForm()
	}
	z := r.Scale(r.Power(r.Abs(h.x), exact.Ratio(1, 2)), exact.Int(2))
	sign, turn := r.Sign(h.x), r.Hyperbolic(z)
	if sign < 0 {
		turn = r.Rotate(z)
	}
	// The sum of the terms, and of 2j times the terms.
	origin, sum = r.Sub(series.Integer(1), h.down[1]), turn.Cos
	moment := r.Scale(r.Mul(z, turn.Sin), exact.Int(sign))
	if isWhole(h.down[0]) {
		origin, sum = r.Sub(series.Integer(1), h.down[0]), r.Div(turn.Sin, z)
		moment = r.Sub(turn.Cos, sum)
	}
	return origin, r.Add(r.Mul(r.ring().At(weight, origin), sum), r.Scale(r.Mul(weight.Coef(1), moment), exact.Ratio(1, 2)))
}
