package asymptotic

import "github.com/ratecheck/ratecheck/internal/maths/exact"

type poweredStream struct {
	power exact.Const
	*stream
}

// taylor is the series Σ coef(k)·ε^(first + step·k).
type taylor struct {
	first, step int
	coef        func(k int) *form
}

// monomialStream multiplies series atoms of one scale. Exponents are added first, since they often cancel.
func (e *engine) monomialStream(m monomial) *stream {
	if len(m) == 1 {
		return e.atomStream(m[0])
	}
	var exponent *stream
	for _, x := range m {
		if x.kind == expAtom {
			exponent = e.merge(exponent, e.shifted(e.smallStream(x.epsilon), exact.Const{}, constant(x.power)))
		}
	}
	result := e.exponential(exponent, exact.Int(1))
	for _, x := range m {
		if x.kind != expAtom {
			result = e.streamProduct(result, e.atomStream(x))
		}
	}
	return result
}

// atomStream returns the stream of a power of a series atom, in the atom's own fastest scale.
// It is never nil.
func (e *engine) atomStream(x factor) *stream {
	for _, known := range x.streams {
		if known.power.Same(x.power) {
			return known.stream
		}
	}
	var result *stream
	switch k, _ := x.power.Int(); {
	case x.kind == expAtom:
		result = e.exponential(e.smallStream(x.epsilon), x.power)
	case x.kind > expAtom && k > 1:
		result = e.streamProduct(e.atomStream(factor{x.atom, exact.Int(k / 2)}), e.atomStream(factor{x.atom, exact.Int(k - k/2)}))
	default:
		result = e.substituted(e.taylorOf(x), e.smallStream(x.epsilon))
	}
	x.streams = append(x.streams, poweredStream{x.power, result})
	return result
}

func (e *engine) smallStream(epsilon *form) *stream {
	small := e.expand(epsilon, epsilon.top)
	// ε is known to be small, so these coefficients are zero whatever they look like.
	for small != nil && e.Sign(small.power) >= 0 {
		small = small.next()
	}
	return small
}

// exponential returns the stream y of exp(p·ε) from w·y′ = p·w·ε′·y, in which each term of y needs
// only earlier ones. That costs one product of streams, where Horner's rule costs one for each term.
func (e *engine) exponential(small *stream, p exact.Const) *stream {
	y := &stream{coef: integer(1)}
	y.more = func() *stream {
		slope := e.weighted(small, func(power exact.Const) exact.Const { return e.Mul(p, power) })
		return e.weighted(e.streamProduct(slope, y), e.Inv)
	}
	return y
}

// weighted multiplies each coefficient by a function of its power.
func (e *engine) weighted(s *stream, weight func(power exact.Const) exact.Const) *stream {
	if s == nil {
		return nil
	}
	return &stream{power: s.power, coef: e.scale(s.coef, weight(s.power)), more: func() *stream { return e.weighted(s.next(), weight) }}
}

func (e *engine) substituted(series taylor, small *stream) *stream {
	stride := small
	for range series.step - 1 {
		stride = e.streamProduct(stride, small)
	}
	result := e.powerSeries(series.coef, 0, stride)
	for range series.first {
		result = e.streamProduct(small, result)
	}
	if result == nil {
		return &stream{power: exact.Int(-1), coef: sorted()}
	}
	return result
}

func (e *engine) taylorOf(x factor) taylor {
	alternating := func(k int, size exact.Const) *form { return constant(e.Div(exact.Int(1-k%2*2), size)) }
	switch x.kind {
	case unitAtom:
		return e.binomialSeries(x.power)
	case logAtom:
		return taylor{1, 1, func(k int) *form { return alternating(k, exact.Int(k+1)) }}
	case sinAtom:
		return taylor{1, 2, func(k int) *form { return alternating(k, e.factorial(2*k+1)) }}
	case cosAtom:
		return taylor{0, 2, func(k int) *form { return alternating(k, e.factorial(2*k)) }}
	case atanAtom:
		return taylor{1, 2, func(k int) *form { return alternating(k, exact.Int(2*k+1)) }}
	case stirlingAtom:
		return taylor{x.derivative + 1, 2, func(k int) *form { return constant(e.stirlingCoefficient(x.derivative, k+1)) }}
	}
	return taylor{1, 1, func(k int) *form {
		return e.scale(e.logGammaDerivative(x.derivative+k+1, x.centre), e.Inv(e.factorial(k+1)))
	}}
}

// binomialSeries is that of (1 + ε)ᵖ.
func (e *engine) binomialSeries(p exact.Const) taylor {
	coefs := []exact.Const{exact.Int(1)}
	return taylor{0, 1, func(k int) *form {
		for j := len(coefs); j <= k; j++ {
			coefs = append(coefs, e.Mul(coefs[j-1], e.Div(e.Sub(p, exact.Int(j-1)), exact.Int(j))))
		}
		if coefs[k].Is(0) {
			return nil
		}
		return constant(coefs[k])
	}}
}

func (e *engine) factorial(k int) exact.Const { return e.Gamma(exact.Int(k + 1)) }
