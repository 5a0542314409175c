package envelope

import (
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// jet is a function with its derivative in n. Only its values at integers matter, so a jump may be
// bridged by a steep ramp, and a sum by straight lines.
type jet struct{ value, slope expansion }

func constantJet(c scalar) jet { return jet{value: constant(c)} }

func (s *span) addJets(f, g jet) jet { return jet{s.add(f.value, g.value), s.add(f.slope, g.slope)} }

func (s *span) scaledJet(f jet, by scalar) jet {
	return jet{s.scaled(f.value, by), s.scaled(f.slope, by)}
}

func (s *span) subJets(f, g jet) jet { return s.addJets(f, s.scaledJet(g, whole(-1))) }

func (s *span) mulJets(f, g jet) jet {
	return jet{s.mul(f.value, g.value), s.add(s.mul(f.slope, g.value), s.mul(f.value, g.slope))}
}

// chain returns g(f), given its value and a way to find g′(f), which may fail where g(f) did not.
func (s *span) chain(value expansion, f jet, derivative func() expansion) jet {
	if len(f.slope) == 0 {
		return jet{value: value}
	}
	outer := anything()
	attempt(func() { outer = derivative() })
	return jet{value, s.mul(outer, f.slope)}
}

func (s *span) powJet(f jet, power scalar) jet {
	return s.chain(s.pow(f.value, power), f, func() expansion {
		return s.scaled(s.pow(f.value, s.plus(power, whole(-1))), power)
	})
}

func (s *span) logJet(f jet) jet {
	return s.chain(s.log(f.value), f, func() expansion { return s.inverse(f.value) })
}

// fraction returns a quantity that varies from 0 to 1.
func fraction() expansion { return constant(upTo(whole(1))) }

// boundedJet applies sin, cos, atan or tanh.
func (s *span) boundedJet(function expr.Op, x jet) jet {
	g := s.elementary(function)
	var value expansion
	switch {
	case s.keepsWaves && (function == expr.OpSin || function == expr.OpCos):
		value = s.sinusoid(function, x.value)
	case function == expr.OpAtan && interval.Int(4).Below(s.rangeOf(x.value)):
		quarterTurn := s.constantValue(expr.Div(expr.New(expr.OpPi), expr.Int(2)))
		value = s.sub(constant(quarterTurn), s.compose(g, s.inverse(x.value)))
	default:
		value = s.compose(g, x.value)
	}
	return s.chain(value, x, func() expansion {
		if function == expr.OpAtan {
			return s.inverse(s.add(constant(whole(1)), s.mul(x.value, x.value)))
		}
		return constant(g.lagrange(s.rangeOf(x.value), 1))
	})
}

func (s *span) absJet(x jet) jet {
	switch sign := s.signsOf(x.value); {
	case sign.NeverNegative:
		return x
	case sign.NeverPositive:
		return s.scaledJet(x, whole(-1))
	}
	size := s.collapse(x.value)
	size.coefficient = varying(size.coefficient.box.Abs())
	return jet{expansion{size}, s.mul(x.slope, between(interval.Int(-1), interval.Int(1)))}
}

// extremeJet applies min or max.
func (s *span) extremeJet(op expr.Op, x, y jet) jet {
	excess := s.sub(y.value, x.value)
	sign := s.signsOf(excess)
	switch {
	case sign == Signs{}:
		either := fraction()
		return jet{s.add(x.value, s.mul(either, excess)), s.add(s.mul(either, x.slope), s.mul(either, y.slope))}
	case sign.NeverNegative == (op == expr.OpMin):
		return x
	}
	return y
}

func (s *span) floorJet(x jet) jet {
	values := s.rangeOf(x.value)
	lo, hi := values.Lo().Floor(), values.Hi().Floor()
	if lo != nil && hi != nil && lo.Cmp(hi) == 0 {
		return constantJet(s.derived(interval.BigInt(lo), expr.OpFloor, varying(values)))
	}
	value := s.sub(x.value, fraction())
	if lo != nil && hi != nil && values.Width().Magnitude() <= 1 {
		value = between(interval.BigInt(lo), interval.BigInt(hi))
	}
	return jet{value, s.mul(x.slope, constant(varying(interval.Between(interval.Float{}, interval.Inf(1)))))}
}

// zetaJet uses that ζ(x) − 1 lies between 2^−x and 3·2^−x for x ≥ 2.
func (s *span) zetaJet(x jet) jet {
	power := s.exp(s.scaled(x.value, s.times(whole(-1), s.applied(expr.OpLog, s.prec.Log, whole(2)))))
	return jet{s.add(constant(whole(1)), s.mul(between(interval.Int(1), interval.Int(3)), power)), anything()}
}

// lambertJet uses that W(x) = log x − log W(x) lies between log x − log log x and log x for x ≥ e, where
// its slope W/(x·(1 + W)) lies between 1/(2x) and 1/x.
func (s *span) lambertJet(x jet) jet {
	log := s.log(x.value)
	return s.chain(s.sub(log, s.mul(fraction(), s.log(log))), x, func() expansion {
		return s.mul(between(s.ratio(1, 2).box, interval.Int(1)), s.inverse(x.value))
	})
}
