// Package logpower sums and integrates the monomials z^p·(log z)^q·(log log z)^r·… from a point to infinity.
//
// Sums come from Poisson's formula, integrated by parts. Without a wave that is the Euler–Maclaurin
// formula, and with (−1)^z it is Boole's.
package logpower

import (
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// Monomial holds the exponents of z, log z, log log z and so on.
type Monomial []interval.Interval

// A Start is a monomial at the point z from which it is summed.
type Start struct {
	prec      interval.Prec
	spend     func(products int64)
	exponents Monomial            // the last is not 0, unless it is the first
	scales    []interval.Interval // z, log z, …, one more than there are exponents
	value     interval.Interval
}

// At returns m at z, where each scale that m holds must exceed 1. spend is told of the work.
func (m Monomial) At(p interval.Prec, z interval.Interval, spend func(products int64)) Start {
	for len(m) > 1 && is(m[len(m)-1], 0) {
		m = m[:len(m)-1]
	}
	spend(40 * int64(len(m)+1))
	s, log := Start{prec: p, spend: spend, exponents: m, scales: []interval.Interval{z}}, interval.Int(0)
	for k, exponent := range m {
		s.scales = append(s.scales, p.Log(s.scales[k]))
		log = p.Add(log, p.Mul(exponent, s.scales[k+1]))
	}
	if s.scales[len(m)].Positive() {
		s.value = p.Exp(log)
	}
	return s
}

func is(x interval.Interval, i int64) bool { return x.IsPoint() && x.Overlaps(interval.Int(i)) }

// Value encloses the monomial at z.
func (s Start) Value() interval.Interval { return s.value }

// beyond returns the sign of the first exponent that is not the given one, measured from that.
func (m Monomial) beyond(exponent int64) (sign int, known bool) {
	for _, e := range m {
		if !is(e, exponent) {
			return rough.Sub(e, interval.Int(exponent)).Sign()
		}
	}
	return int(-exponent), true // the exponents that follow are 0
}

// Vanishes reports whether m is proved to tend to 0.
func (m Monomial) Vanishes() bool {
	sign, _ := m.beyond(0)
	return sign < 0
}

// Summable reports whether the sum of m is finite, by Bertrand's test.
func (m Monomial) Summable() (finite, known bool) {
	sign, known := m.beyond(-1)
	return sign < 0, known
}

// growth returns a τ with m(t) ≤ m(z)·(t/z)^τ for all t ≥ z. The derivative of log m in log t is
// p + q/log t + r/(log t·log log t) + …, in which no positive part rises.
func (s Start) growth() interval.Interval {
	p, tau, weight := s.prec, s.exponents[0], interval.Int(1)
	for k, exponent := range s.exponents[1:] {
		weight = p.Div(weight, s.scales[k+1])
		tau = p.Add(tau, p.Mul(interval.Max(exponent, interval.Int(0)), weight))
	}
	return tau
}

// Bound quickly encloses Σ m(z + j) over j ≥ 0, from 0 upwards. It is invalid unless m falls faster than a power below −1.
//
// The sum is at most m(z) + ∫ m(z)·(t/z)^τ dt = m(z)·(1 + z/(−τ − 1)).
func (s Start) Bound() interval.Interval {
	p := s.prec
	fall := p.Sub(interval.Int(-1), s.growth())
	if !fall.Positive() {
		return interval.Interval{}
	}
	return interval.Hull(interval.Int(0), p.Mul(s.value, p.Add(interval.Int(1), p.Div(s.scales[0], fall))))
}

// derivatives returns those of m at z, from the 0th on, over m(z).
func (s Start) derivatives(count int) []interval.Interval {
	p, coefs := s.prec, make([]interval.Interval, count)
	// The Taylor series is in w, where t = z·(1 + w). That of (1 + w)^p is binomial.
	coefs[0] = interval.Int(1)
	for k := 1; k < count; k++ {
		coefs[k] = p.Div(p.Mul(coefs[k-1], p.Sub(s.exponents[0], whole(k-1))), whole(k))
	}
	if s.spend(6 * int64(count)); len(s.exponents) > 1 {
		s.spend(int64(count * count * (1 + len(s.exponents))))
		logs := s.logFactors(count)
		for k := count - 1; k > 0; k-- {
			coefs[k] = convolve(p, coefs, logs, k)
		}
	}
	weight := interval.Int(1)
	for k := 1; k < count; k++ {
		weight = p.Div(p.Mul(weight, whole(k)), s.scales[0])
		coefs[k] = p.Mul(coefs[k], weight)
	}
	return coefs
}

// logFactors returns the series of the factors that are logarithms, over their value at z.
func (s Start) logFactors(count int) []interval.Interval {
	p := s.prec
	// rise is the series of a scale's logarithm less its value at z, and slope is its derivative.
	rise, total := make([]interval.Interval, count), make([]interval.Interval, count)
	for k := range rise {
		rise[k], total[k] = p.Div(whole(k%2*2-1), whole(k)), interval.Int(0)
	}
	for level, exponent := range s.exponents[1:] {
		rise[0] = interval.Int(0)
		slope := make([]interval.Interval, count-1)
		for k := range slope {
			slope[k] = interval.Int(0)
			slope[k] = p.Div(p.Sub(p.Mul(whole(k+1), rise[k+1]), convolve(p, slope, rise, k)), s.scales[level+1])
		}
		for k, coef := range slope {
			rise[k+1], total[k] = p.Div(coef, whole(k+1)), p.Add(total[k], p.Mul(exponent, coef))
		}
	}
	series := []interval.Interval{interval.Int(1)}
	for k := 1; k < count; k++ {
		series = append(series, p.Div(convolve(p, series, total, k-1), whole(k)))
	}
	return series
}

// convolve returns the coefficient k of the product of two series.
func convolve(p interval.Prec, a, b []interval.Interval, k int) interval.Interval {
	sum := interval.Int(0)
	for j := range k + 1 {
		sum = p.Add(sum, p.Mul(a[j], b[k-j]))
	}
	return sum
}

func whole(i int) interval.Interval { return interval.Int(int64(i)) }
