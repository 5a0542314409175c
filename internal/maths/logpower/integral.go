package logpower

import (
	"math"

	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// maxLogPower bounds the power of a logarithm that is lowered by parts.
const maxLogPower = 200

// integral encloses ∫ m from z to infinity or, where that diverges, minus a primitive at z. It is
// invalid unless m is z^p·(log z)^q with p < −1 or a natural q, or is 1/z times such a monomial in log z.
func (s Start) integral() interval.Interval {
	p, z := s.prec, s.scales[0]
	switch {
	case is(s.exponents[0], -1) && len(s.exponents) == 1:
		return s.scales[1].Neg()
	case is(s.exponents[0], -1):
		return s.exponents[1:].At(p, s.scales[1], s.spend).integral()
	case len(s.exponents) > 2:
		return interval.Interval{}
	}
	fall, q, log := p.Sub(interval.Int(-1), s.exponents[0]), interval.Int(0), s.scales[1]
	if len(s.exponents) == 2 {
		q = s.exponents[1]
	}
	// By parts, q is lowered until it is 0 or less. share is z times the integrand that is left, at z.
	total, share := interval.Int(0), p.Mul(s.value, z)
	for range maxLogPower {
		if q.Negative() {
			return p.Add(total, p.Mul(p.Mul(share, log), s.legendre(q.Neg(), p.Mul(fall, log))))
		}
		s.spend(8)
		share = p.Div(share, fall)
		if total = p.Add(total, share); is(q, 0) {
			return total
		}
		share, q = p.Div(p.Mul(share, q), log), p.Sub(q, interval.Int(1))
	}
	return interval.Interval{}
}

// legendre encloses eˣ·x^(a−1)·Γ(1 − a, x) for positive a and x.
func (s Start) legendre(a, x interval.Interval) interval.Interval {
	if !x.Positive() {
		return interval.Interval{}
	}
	// n levels leave an error of about e^(−4·√(nx)).
	bits := float64(s.prec)
	root := bits * math.Ln2 / 4
	depth := int(min(root*root/x.Lo().Float64(), 100*bits) + bits/4)
	s.spend(6 * int64(depth))
	return legendreFraction(s.prec, a, x, depth)
}

// legendreFraction encloses 1/(x + a/(1 + 1/(x + (a+1)/(1 + 2/(x + …))))), from so many levels.
func legendreFraction(p interval.Prec, a, x interval.Interval, depth int) interval.Interval {
	rest := fractionRest(p, a, depth)
	for n := depth; n > 0; n-- {
		rest = p.Div(p.Add(a, whole(n-1)), p.Add(interval.Int(1), p.Div(whole(n), p.Add(x, rest))))
	}
	return p.Inv(p.Add(x, rest))
}

// fractionRest bounds what follows so many levels. All parts are positive, so 0 ≤ (a + depth)/(1 + …) ≤ a + depth.
func fractionRest(p interval.Prec, a interval.Interval, depth int) interval.Interval {
	return interval.Hull(interval.Int(0), p.Add(a, whole(depth)))
}
