package envelope

import (
	"math/big"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// bernoulliSeries returns Σ B₂ₖ/divisor(2k)·x^(2−2k) over k ≥ 1, given 1/x. It is cut off after a term
// whose coefficient runs from 0 to its value. That holds the remainder of the series of log Γ(x) and
// of ψ(x) for all x > 0, which has the sign of the first term left out and is smaller.
func (s *span) bernoulliSeries(inverse expansion, divisor func(int64) int64) expansion {
	coefs := make([]scalar, (s.order+1)/2)
	for i := range coefs {
		k := int64(2*i + 2)
		s.spend(k)
		coefs[i] = s.exact(new(big.Rat).Quo(interval.Bernoulli(int(k)), big.NewRat(divisor(k), 1)))
	}
	last := len(coefs) - 1
	if coefs[last] = upTo(coefs[last]); last == 0 {
		return constant(coefs[0])
	}
	return s.polynomial(coefs, s.mul(inverse, inverse))
}

// digammaLessLog returns ψ(x) − log x = −1/(2x) − Σ B₂ₖ/(2k·x²ᵏ), given 1/x.
func (s *span) digammaLessLog(inverse expansion) expansion {
	series := s.bernoulliSeries(inverse, func(k int64) int64 { return -k })
	return s.mul(inverse, s.add(constant(s.ratio(-1, 2)), s.mul(series, inverse)))
}

// logGammaJet is Stirling's formula.
func (s *span) logGammaJet(x jet) jet {
	if len(x.value) == 1 && len(x.slope) == 0 {
		if t := x.value[0]; t.wave == nil && t.coefficient.isConstant() && s.sameMonomial(t.monomial, scaleMonomial(-1)) {
			return constantJet(s.constantValue(op.Log(expr.New(expr.OpGamma, t.coefficient.expr()))))
		}
	}
	log, inverse := s.log(x.value), s.inverse(x.value)
	rootOfTwoPi := s.constantValue(expr.Div(op.Log(expr.Mul(expr.Int(2), expr.New(expr.OpPi))), expr.Int(2)))
	series := s.mul(inverse, s.bernoulliSeries(inverse, func(k int64) int64 { return k * (k - 1) }))
	value := s.add(s.sub(s.mul(s.sub(x.value, constant(s.ratio(1, 2))), log), x.value), constant(rootOfTwoPi), series)
	return s.chain(value, x, func() expansion { return s.add(log, s.digammaLessLog(inverse)) })
}

// harmonicJet uses H(x) = ψ(x) + 1/x + γ, whose slope is (1 − θ/x)/x for some θ from 0 to 1/2.
func (s *span) harmonicJet(x jet) jet {
	inverse := s.inverse(x.value)
	value := s.add(s.log(x.value), constant(s.derived(s.prec.EulerGamma(), expr.OpEulerGamma)), inverse, s.digammaLessLog(inverse))
	return s.chain(value, x, func() expansion {
		return s.mul(inverse, s.sub(constant(whole(1)), s.scaled(inverse, upTo(s.ratio(1, 2)))))
	})
}
