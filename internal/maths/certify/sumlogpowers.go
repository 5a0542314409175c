package certify

import (
	"github.com/ratecheck/ratecheck/internal/maths/interval"
	"github.com/ratecheck/ratecheck/internal/maths/logpower"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// maxLogPower bounds the exponents in logPowers.
const maxLogPower = 32

// logPowers sums c·z^p·(log z)^q, with z = t + t₀, where its integral is known. The first terms are
// added up, so that z is large enough for Euler–Maclaurin.
func (s summation) logPowers(term *node, form shape.Sum) (value, bool) {
	headLength := int64(s.prec)/2 + 4*maxLogPower
	if s.shorterThan(2 * headLength) {
		return value{}, false
	}
	head, tail := s.between(s.first, plus(s.first, headLength-1)), s.between(plus(s.first, headLength), s.last)
	factors, fits := tail.linearPowers(form)
	exponents := logpower.Monomial{interval.Int(0), interval.Int(0)}
	for i, f := range factors {
		level := 0
		if f.logged {
			level = 1
		}
		exponents[level] = s.box(f.power)
		fits = fits && f.sign > 0 && (i == 0 || f.shift.equals(factors[0].shift)) && exponents[level].Abs().AtMost(interval.Int(maxLogPower))
	}
	if !fits || len(factors) == 0 || !s.add(integer(plus(s.first, 1)), factors[0].shift).positive() {
		return value{}, false
	}
	p, shift := s.prec+16, s.box(factors[0].shift)
	from := exponents.At(p, p.Add(interval.BigInt(tail.first), shift), s.spend)
	to := exponents.At(p, p.Add(interval.BigInt(plus(tail.last, 1)), shift), s.spend)
	negligible := from.Value().Magnitude() - int64(s.prec)
	inFirstTerms := p.Div(p.Sub(from.Sum(negligible), to.Sum(negligible)), from.Value())
	if !inFirstTerms.Valid() {
		return value{}, false
	}
	return s.add(head.direct(term), s.mul(s.termAt(term, tail.first), value{box: inFirstTerms})), true
}
