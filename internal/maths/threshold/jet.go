package threshold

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
	s.check(bound(func() { outer = derivative() }))
	return jet{value, s.mul(outer, f.slope)}
}

// bound runs an attempt to find bounds. It returns an error only if all attempts must stop.
func bound(attempt func()) (fatal error) {
	defer func() {
		cause := recover()
		if failure, ok := cause.(noBound); ok {
			fatal = failure.fatal
		} else if cause != nil {
			panic(cause)
		}
	}()
	attempt()
	return nil
}

func (s *span) powJet(f jet, power scalar) jet {
	return s.chain(s.pow(f.value, power), f, func() expansion {
		return s.scaled(s.pow(f.value, s.plus(power, whole(-1))), power)
	})
}

func (s *span) logJet(f jet) jet {
	return s.chain(s.log(f.value), f, func() expansion { return s.inverse(f.value) })
}

// upTo returns a quantity that varies from 0 to 1/divisor.
func (s *span) upTo(divisor int64) expansion {
	return between(interval.Int(0), s.oneOver(divisor).box)
}

// logGammaJet is Stirling's formula, whose errors lie between 0 and the next term for all x > 0.
func (s *span) logGammaJet(x jet) jet {
	log, inverse, half := s.log(x.value), s.inverse(x.value), s.oneOver(2)
	rootOfTwoPi := s.constantValue(expr.Div(expr.New(expr.OpLog, expr.Mul(expr.Int(2), expr.New(expr.OpPi))), expr.Int(2)))
	value := s.add(s.sub(s.mul(s.sub(x.value, constant(half)), log), x.value), constant(rootOfTwoPi), s.mul(s.upTo(12), inverse))
	return s.chain(value, x, func() expansion {
		return s.sub(log, s.mul(inverse, s.add(constant(half), s.mul(s.upTo(12), inverse))))
	})
}

// harmonicJet uses the like bounds on ψ and ψ′.
func (s *span) harmonicJet(x jet) jet {
	inverse := s.inverse(x.value)
	tail := s.mul(inverse, s.sub(constant(s.oneOver(2)), s.mul(s.upTo(12), inverse)))
	value := s.add(s.log(x.value), constant(s.derived(s.prec.EulerGamma(), expr.OpEulerGamma)), tail)
	return s.chain(value, x, func() expansion {
		return s.mul(inverse, s.sub(constant(whole(1)), s.mul(s.upTo(2), inverse)))
	})
}

// boundedJet applies sin, cos, atan or tanh.
func (s *span) boundedJet(op expr.Op, x jet) jet {
	p, one := s.prec, interval.Int(1)
	enclose, slope := p.Sin, p.Cos
	switch op {
	case expr.OpCos:
		enclose, slope = p.Cos, func(y interval.Interval) interval.Interval { return p.Sin(y).Neg() }
	case expr.OpAtan:
		enclose, slope = p.Atan, func(y interval.Interval) interval.Interval { return p.Inv(p.Add(one, p.Square(y))) }
	case expr.OpTanh:
		enclose, slope = p.Tanh, func(y interval.Interval) interval.Interval { return p.Inv(p.Square(p.Cosh(y))) }
	}
	return s.chain(s.compose(s.elementary(op, enclose, slope), x.value), x, func() expansion {
		if op == expr.OpAtan {
			return s.inverse(s.add(constant(whole(1)), s.mul(x.value, x.value)))
		}
		s.spend(6 * functionProducts)
		return constant(varying(slope(s.rangeOf(x.value))))
	})
}

func (s *span) absJet(x jet) jet {
	switch sign := s.signsOf(x.value); {
	case sign.neverNegative:
		return x
	case sign.neverPositive:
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
	case sign == signs{}:
		either := s.upTo(1)
		return jet{s.add(x.value, s.mul(either, excess)), s.add(s.mul(either, x.slope), s.mul(either, y.slope))}
	case sign.neverNegative == (op == expr.OpMin):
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
	value := s.sub(x.value, s.upTo(1))
	if lo != nil && hi != nil && values.Width().Magnitude() <= 1 {
		value = between(interval.BigInt(lo), interval.BigInt(hi))
	}
	return jet{value, s.mul(x.slope, constant(varying(interval.Between(interval.Float{}, interval.Inf(1)))))}
}
