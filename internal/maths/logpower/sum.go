package logpower

import "github.com/ratecheck/ratecheck/internal/maths/interval"

// rough is enough for bounds that only go into error terms.
const rough = interval.Prec(32)

// Sum encloses Σ m(z + j) over j ≥ 0, with an error of about 2^negligible if z is large enough. Where
// the sum diverges, the difference of its values at two points still encloses the sum between them.
// It is invalid where integral is.
func (s Start) Sum(negligible int64) interval.Interval {
	order, remainder := s.orderFor(s.prec.Pi().Scale(1), negligible)
	return s.prec.Add(s.prec.Add(s.integral(), s.corrections(order)), remainder.PlusMinus())
}

// corrections returns m(z)/2 − Σ B₂ₖ/(2k)!·m⁽²ᵏ⁻¹⁾(z), with the derivatives below the given order.
func (s Start) corrections(order int) interval.Interval {
	p, sum, factorial := s.prec, interval.Int(1).Scale(-1), interval.Int(1)
	for k, derivative := range s.derivatives(order) {
		if factorial = p.Mul(factorial, whole(k+1)); k%2 == 1 {
			s.spend(int64(4 + k/8))
			sum = p.Sub(sum, p.Div(p.Mul(p.Rat(interval.Bernoulli(k+1)), derivative), factorial))
		}
	}
	return p.Mul(s.value, sum)
}

// WaveSums encloses Σ m(t)·cos ωt and Σ m(t)·sin ωt over t = z, z + 1, …, for an m that vanishes.
// They are invalid if ω may be a multiple of 2π.
func (s Start) WaveSums(omega interval.Interval, negligible int64) (cos, sin interval.Interval) {
	p := s.prec
	// 2·|sin(ω/2)| is at most the distance from ω to such a multiple.
	order, remainder := s.orderFor(p.Sin(omega.Scale(-1)).Abs().Scale(1), negligible)
	cos, sin = s.waveCorrections(omega, order)
	return p.Add(cos, remainder.PlusMinus()), p.Add(sin, remainder.PlusMinus())
}

// waveCorrections applies e^(iωz)/(1 − e^(iω + D)) to m, with the derivatives D below the given order.
// The quotient is 1/2 + (i/2)·cot(ω/2 − iD/2), and the series of the cotangent follows from cot′ = −1 − cot².
func (s Start) waveCorrections(omega interval.Interval, order int) (cos, sin interval.Interval) {
	p := s.prec
	s.spend(int64(200 + order*order))
	cot := []interval.Interval{p.Div(p.Cos(omega.Scale(-1)), p.Sin(omega.Scale(-1)))}
	parts := [2]interval.Interval{interval.Int(0), interval.Int(1).Scale(-1)} // imaginary, real
	for k, derivative := range s.derivatives(order) {
		parts[k%2] = p.Add(parts[k%2], p.Mul(whole(1-k&2), p.Mul(cot[k], derivative)).Scale(-int64(k+1)))
		square := convolve(p, cot, cot, k)
		if k == 0 {
			square = p.Add(square, interval.Int(1))
		}
		cot = append(cot, p.Div(square, whole(-k-1)))
	}
	angle := p.Mul(omega, s.scales[0])
	cos, sin = p.Mul(s.value, p.Cos(angle)), p.Mul(s.value, p.Sin(angle))
	return p.Sub(p.Mul(cos, parts[1]), p.Mul(sin, parts[0])), p.Add(p.Mul(sin, parts[1]), p.Mul(cos, parts[0]))
}

// orderFor returns the least order whose remainder is negligible, or else the one with the least remainder.
//
// If all frequencies in Poisson's formula are at least d, the remainder of order K ≥ 2 is at most
// 4·d^−K·∫|m⁽ᴷ⁾|. Cauchy's estimate gives |m⁽ᴷ⁾(t)| ≤ K!·(2/t)^K·C·m(t), where C is the swing, and so
//
//	remainder ≤ 4·C·m(z)·z·K!·(2/(d·z))^K/(K − τ − 1)   for K > τ + 1.
func (s Start) orderFor(d interval.Interval, negligible int64) (order int, remainder interval.Interval) {
	z, tau := s.scales[0], rough.Round(s.growth())
	step := rough.Div(interval.Int(2), rough.Mul(d, z))
	size := rough.Mul(rough.Mul(rough.Mul(s.swing(), s.value), z), step).Scale(2)
	for order = 2; size.Bounded(); order++ {
		s.spend(4)
		factor := rough.Mul(step, whole(order))
		size = rough.Mul(size, factor)
		fall := rough.Sub(whole(order-1), tau)
		if remainder = rough.Div(size, fall); fall.Positive() && (remainder.Magnitude() <= negligible || !factor.Below(interval.Int(1))) {
			return order, remainder
		}
	}
	return 2, interval.Interval{}
}

// swing returns a C with |m(w)| ≤ C·m(t) for all t ≥ z and complex w within t/2 of t.
//
// log w is within log 2 of log t. If a scale moves by a share x < 1 of itself, its logarithm moves by
// at most x/(1 − x).
func (s Start) swing() interval.Interval {
	moved := rough.Log2()
	log := rough.Mul(s.exponents[0].Abs(), moved)
	for k, exponent := range s.exponents[1:] {
		clearance := rough.Sub(s.scales[k+1], moved)
		if !clearance.Positive() {
			return interval.Interval{}
		}
		moved = rough.Div(moved, clearance)
		log = rough.Add(log, rough.Mul(exponent.Abs(), moved))
	}
	return rough.Exp(log)
}
