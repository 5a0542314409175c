package series

import "github.com/ratecheck/ratecheck/internal/maths/exact"

type poweredStream struct {
	power exact.Const
	*stream
}

// taylor is the series Σ coef(k)·ε^(first + step·k).
type taylor struct {
	first, step int
	coef        func(k int) *Form
}

// monomialStream multiplies series atoms of one scale. Exponents are added first, since they often cancel.
func (e *Algebra) monomialStream(m Monomial) *stream {
	if len(m) == 1 {
		return e.atomStream(m[0])
	}
	var exponent *stream
	for _, x := range m {
		if x.Kind == ExpAtom {
			exponent = e.merge(exponent, e.shifted(e.smallStream(x.Epsilon), exact.Const{}, Constant(x.Power)))
		}
	}
	result := e.exponential(exponent, exact.Int(1))
	for _, x := range m {
		if x.Kind != ExpAtom {
			result = e.streamProduct(result, e.atomStream(x))
		}
	}
	return result
}

// atomStream returns the stream of a power of a series atom, in the atom's own fastest scale.
// It is never nil.
func (e *Algebra) atomStream(x Factor) *stream {
	for _, known := range x.streams {
		if known.power.Same(x.Power) {
			return known.stream
		}
	}
	var result *stream
	switch k, _ := x.Power.Int(); {
	case x.Kind == ExpAtom:
		result = e.exponential(e.smallStream(x.Epsilon), x.Power)
	case x.Kind > ExpAtom && k > 1:
		result = e.streamProduct(e.atomStream(Factor{x.Atom, exact.Int(k / 2)}), e.atomStream(Factor{x.Atom, exact.Int(k - k/2)}))
	case x.Kind == omegaAtom:
		result = e.omegaStream(x.Atom)
	default:
		result = e.substituted(e.taylorOf(x), e.smallStream(x.Epsilon))
	}
	x.streams = append(x.streams, poweredStream{x.Power, result})
	return result
}

func (e *Algebra) smallStream(epsilon *Form) *stream {
	small := e.expand(epsilon, epsilon.Top)
	// ε is known to be small, so these coefficients are zero whatever they look like.
	for small != nil && e.Field.Sign(small.power) >= 0 {
		small = small.next()
	}
	return small
}

// exponential returns the stream y of exp(p·ε) from w·y′ = p·w·ε′·y, in which each term of y needs
// only earlier ones. That costs one product of streams, where Horner's rule costs one for each term.
func (e *Algebra) exponential(small *stream, p exact.Const) *stream {
	y := &stream{coef: Integer(1)}
	y.more = func() *stream {
		slope := e.weighted(small, func(power exact.Const) exact.Const { return e.Field.Mul(p, power) })
		return e.weighted(e.streamProduct(slope, y), e.Field.Inv)
	}
	return y
}

// weighted multiplies each coefficient by a function of its power.
func (e *Algebra) weighted(s *stream, weight func(power exact.Const) exact.Const) *stream {
	if s == nil {
		return nil
	}
	return &stream{power: s.power, coef: e.Scale(s.coef, weight(s.power)), more: func() *stream { return e.weighted(s.next(), weight) }}
}

func (e *Algebra) substituted(series taylor, small *stream) *stream {
	stride := small
	for range series.step - 1 {
		stride = e.streamProduct(stride, small)
	}
	result := e.powerSeries(series.coef, 0, stride)
	for range series.first {
		result = e.streamProduct(small, result)
	}
	if result == nil {
		return &stream{power: exact.Int(-1), coef: Zero()}
	}
	return result
}

func (e *Algebra) taylorOf(x Factor) taylor {
	alternating := func(k int, size exact.Const) *Form { return Constant(e.Field.Div(exact.Int(1-k%2*2), size)) }
	switch x.Kind {
	case UnitAtom:
		return e.binomialSeries(x.Power)
	case LogAtom:
		return taylor{1, 1, func(k int) *Form { return alternating(k, exact.Int(k+1)) }}
	case SinAtom:
		return taylor{1, 2, func(k int) *Form { return alternating(k, e.Factorial(2*k+1)) }}
	case CosAtom:
		return taylor{0, 2, func(k int) *Form { return alternating(k, e.Factorial(2*k)) }}
	case AtanAtom:
		return taylor{1, 2, func(k int) *Form { return alternating(k, exact.Int(2*k+1)) }}
	case lambertAtom:
		return taylor{1, 1, func(k int) *Form {
			return alternating(k, e.Field.Div(e.Factorial(k+1), e.Field.Pow(exact.Int(k+1), exact.Int(k))))
		}}
	case branchAtom:
		return e.branchSeries()
	case stirlingAtom:
		return taylor{x.derivative + 1, 2, func(k int) *Form { return Constant(e.stirlingCoefficient(x.derivative, k+1)) }}
	}
	return taylor{1, 1, func(k int) *Form {
		return e.Scale(e.LogGammaDerivative(x.derivative+k+1, x.centre), e.Field.Inv(e.Factorial(k+1)))
	}}
}

// binomialSeries is that of (1 + ε)ᵖ.
func (e *Algebra) binomialSeries(p exact.Const) taylor {
	coefs := []exact.Const{exact.Int(1)}
	return taylor{0, 1, func(k int) *Form {
		for j := len(coefs); j <= k; j++ {
			coefs = append(coefs, e.Field.Mul(coefs[j-1], e.Field.Div(e.Field.Sub(p, exact.Int(j-1)), exact.Int(j))))
		}
		if coefs[k].Is(0) {
			return nil
		}
		return Constant(coefs[k])
	}}
}

// Factorial returns k!.
func (e *Algebra) Factorial(k int) exact.Const { return e.Field.Gamma(exact.Int(k + 1)) }
