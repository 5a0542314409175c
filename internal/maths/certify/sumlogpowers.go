package certify

import (
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// maxLogPower bounds the exponents in a logPower.
const maxLogPower = 32

// logPower is the function z^p·(log z)^q.
type logPower struct{ p, q value }

// logPowers sums c·z^p·(log z)^q, with z = t + t₀, where its integral is elementary: p is −1, or q is
// a natural number. The first terms are added up, so that z is large enough for Euler–Maclaurin.
func (s summation) logPowers(term *node) (value, bool) {
	headLength := int64(s.prec)/2 + 4*maxLogPower
	if s.shorterThan(2 * headLength) {
		return value{}, false
	}
	head, tail := s.between(s.first, plus(s.first, headLength-1)), s.between(plus(s.first, headLength), s.last)
	f, shift, fits := tail.asLogPower(term)
	if !fits || !s.add(integer(s.first), s.add(shift, small(1))).positive() {
		return value{}, false
	}
	from, to := s.add(integer(tail.first), shift), s.add(integer(plus(tail.last, 1)), shift)
	scale := s.div(s.termAt(term, tail.first), s.logPowerAt(term, f, from))
	corrections, remainder := s.logPowerCorrections(f, s.box(from), s.box(to))
	primitive := func(z value, correction interval.Interval) value {
		here := s.logPowerAt(term, f, z)
		return s.mul(here, s.add(s.integralOverValue(f, z), value{box: correction}))
	}
	total := s.sub(primitive(to, corrections[1]), primitive(from, corrections[0]))
	total = s.add(total, s.mul(s.logPowerAt(term, f, from), value{box: remainder.PlusMinus()}))
	return s.add(head.direct(term), s.mul(scale, total)), true
}

func (s summation) asLogPower(term *node) (f logPower, shift value, fits bool) {
	factors, fits := s.linearPowers(term)
	f = logPower{small(0), small(0)}
	for _, factor := range factors {
		if factor.logged {
			f.q = factor.power
		} else {
			f.p = factor.power
		}
		shift = factor.shift
		fits = fits && factor.sign > 0 && shift.equals(factors[0].shift) && s.box(factor.power).Abs().AtMost(interval.Int(maxLogPower))
	}
	natural := f.q.integer() != nil && f.q.positive() && !s.box(s.add(f.p, small(1))).HasZero()
	return f, shift, fits && (natural || f.p.is(-1) && f.q.rat != nil)
}

func (s summation) logOf(z value) value {
	s.spendFunctions(3, 0)
	return value{box: s.prec.Log(s.box(z))}
}

func (s summation) logPowerAt(term *node, f logPower, z value) value {
	return s.mul(s.powReal(term, z, f.p), s.powReal(term, s.logOf(z), f.q))
}

// integralOverValue returns a primitive of f at z, divided by f(z).
func (s summation) integralOverValue(f logPower, z value) value {
	log := s.logOf(z)
	switch {
	case f.p.is(-1) && f.q.is(-1):
		return s.mul(s.mul(z, log), s.logOf(log))
	case f.p.is(-1):
		return s.div(s.mul(z, log), s.add(f.q, small(1)))
	}
	// Integration by parts lowers q until it is 0.
	rise := s.add(f.p, small(1))
	total, part := small(0), s.div(z, rise)
	for q := f.q.integer().Int64(); q >= 0; q-- {
		total = s.add(total, part)
		part = s.div(s.mul(part, small(-q)), s.mul(rise, log))
	}
	return total
}

// logPowerCorrections returns −1/2 + Σ B₂ₖ/(2k)!·f⁽²ᵏ⁻¹⁾/f at each end, and a bound on the
// remainder over f(from).
//
// The m-th derivative is f·z^−m·Σ cⱼ/(log z)^j. Beyond from, its size falls at least as fast as
// z^(p+|q|−m), which bounds the integral in the remainder.
func (s summation) logPowerCorrections(f logPower, from, to interval.Interval) (corrections [2]interval.Interval, remainder interval.Interval) {
	w, p, q := s.prec+16, s.box(f.p), s.box(f.q)
	ends := [2]interval.Interval{from, to}
	var inverseLogs, weights [2]interval.Interval // a weight is z^−m/(m+1)!
	for i, z := range ends {
		corrections[i], inverseLogs[i], weights[i] = interval.Int(-1).Scale(-1), w.Inv(w.Log(z)), interval.Int(1)
	}
	coefficients := []interval.Interval{interval.Int(1)}
	for m := int64(1); ; m++ {
		s.spend(8 + 4*int64(len(coefficients)))
		coefficients = differentiate(w, coefficients, w.Sub(p, interval.Int(m-1)), q)
		bernoulli := w.Rat(interval.Bernoulli(int(m + m%2)))
		if m%2 == 0 {
			sizes := make([]interval.Interval, len(coefficients))
			for j, c := range coefficients {
				sizes[j] = c.Abs()
			}
			fall := w.Sub(interval.Int(m-1), w.Add(p, q.Abs()))
			remainder = w.Div(w.Mul(w.Mul(bernoulli, weights[0]), horner(w, sizes, inverseLogs[0])), fall)
			if fall.Positive() && (remainder.Magnitude() < -int64(s.prec) || m > int64(w)+4*maxLogPower) {
				return corrections, remainder
			}
		}
		for i, z := range ends {
			weights[i] = w.Div(weights[i], w.Mul(z, interval.Int(m+1)))
			if m%2 == 1 {
				corrections[i] = w.Add(corrections[i], w.Mul(w.Mul(bernoulli, weights[i]), horner(w, coefficients, inverseLogs[i])))
			}
		}
	}
}

// differentiate takes the coefficients of z^p·Σ cⱼ·(log z)^(q−j) to those of its derivative, times z.
func differentiate(w interval.Prec, coefficients []interval.Interval, p, q interval.Interval) []interval.Interval {
	next := make([]interval.Interval, 0, len(coefficients)+1)
	carried := interval.Int(0)
	for j, c := range coefficients {
		next = append(next, w.Add(w.Mul(p, c), carried))
		carried = w.Mul(c, w.Sub(q, interval.Int(int64(j))))
	}
	if sign, known := carried.Sign(); known && sign == 0 {
		return next
	}
	return append(next, carried)
}

func horner(w interval.Prec, coefficients []interval.Interval, x interval.Interval) interval.Interval {
	sum := interval.Int(0)
	for j := len(coefficients) - 1; j >= 0; j-- {
		sum = w.Add(w.Mul(sum, x), coefficients[j])
	}
	return sum
}
