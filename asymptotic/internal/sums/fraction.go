package sums

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/poly"
	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// fractionSum takes a rational function whose poles have at most the given degree. It is exact for
// linear ones. A quadratic one rises and falls once or twice, so its sum is its integral, up to its largest term.
func (r Summer) fractionSum(term shape.Sum, s reading.Span, degree int) *series.Form {
	f, rational := r.rational(term, s)
	if !rational || slices.ContainsFunc(f.Factors, func(x poly.Power) bool {
		return x.Times < 0 && (x.Degree() > degree || x.Degree() == 2 && x.Times < -1)
	}) {
		return nil
	}
	ring := r.ring()
	if s.Endless() && ring.Side(f.Factors, 1).Degree() > ring.Side(f.Factors, -1).Degree()-2 {
		return nil
	}
	r.requireNoPoles(term.Expr(), s)
	whole, fractions := ring.PartialFractions(f)
	q, _ := r.reduce(whole, poly.One(), poly.One())
	total := series.Zero()
	// between takes a function of which the parts that grow are known to cancel at infinity.
	between := func(from func(k *series.Form) *series.Form) *series.Form {
		if s.Endless() {
			return from(s.Low)
		}
		return r.Sub(from(s.Low), from(r.Plus(s.High, 1)))
	}
	for _, x := range fractions {
		var from func(k *series.Form) *series.Form
		switch shift := x.Poly[0]; {
		case x.Degree() == 2:
			from = r.integralOfQuadratic(x, &total)
		case r.Sign(r.Add(s.Low, shift)) > 0:
			from = func(k *series.Form) *series.Form { return r.Mul(x.Top[0], r.hurwitz(x.Times, r.Add(k, shift))) }
		case !s.Endless() && r.Sign(r.Add(s.High, shift)) < 0:
			from = func(k *series.Form) *series.Form {
				return r.Scale(r.Mul(x.Top[0], r.hurwitz(x.Times, r.Sub(series.Integer(1), r.Add(k, shift)))), exact.Int(x.Times%2*2-1))
			}
		default:
			return nil
		}
		total = r.Add(total, between(from))
	}
	return r.Sub(total, between(func(k *series.Form) *series.Form { return ring.At(q, k) }))
}

// integralOfQuadratic returns the integral of x from k on, less what grows, and adds to total a bound on x.
func (r Summer) integralOfQuadratic(x poly.Fraction, total **series.Form) func(k *series.Form) *series.Form {
	shift, height := r.ring().Square(x.Poly)
	width, odd := r.Power(height, exact.Ratio(1, 2)), x.Top.Coef(1)
	even := r.Div(r.Sub(x.Top[0], r.Mul(odd, shift)), width)
	for _, size := range [2]*series.Form{odd, even} {
		*total = r.Add(*total, r.Scale(r.Div(size, width), r.Field.Bounded(false)))
	}
	r.Irregular = true
	return func(k *series.Form) *series.Form {
		angle := r.Sub(series.Constant(r.Field.Mul(r.Field.Pi(), exact.Ratio(1, 2))), r.Atan(r.Div(r.Add(k, shift), width)))
		return r.Sub(r.Mul(even, angle), r.Scale(r.Mul(odd, r.Log(r.ring().At(x.Poly, k))), exact.Ratio(1, 2)))
	}
}
