package envelope

import (
	"math/big"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// smooth is a function g, as the way to extend its Taylor series at x: given the first
// coefficients, it returns the next, g⁽ᵏ⁾(x)/k!. It works on scalars so that constants stay exact.
type smooth func(x scalar, earlier []scalar) scalar

func (g smooth) series(x scalar, count int) (coefs []scalar) {
	for range count {
		coefs = append(coefs, g(x, coefs))
	}
	return coefs
}

// compose applies g to f. If f is a constant c plus a small u, Taylor's formula keeps u's order:
// g(f) = g(c) + g′(c)·u + … + g⁽ᵏ⁾(ξ)/k!·uᵏ for some ξ between c and f.
func (s *span) compose(g smooth, f expansion) expansion {
	c, u := whole(0), f
	if len(f) > 0 && f[0].wave == nil && s.sameMonomial(f[0].monomial, scaleMonomial(-1)) {
		c, u = f[0].coefficient, f[1:]
	}
	if len(u) == 0 {
		return constant(g(c, nil))
	}
	small := s.rangeOf(u)
	all := s.prec.Add(c.box, small)
	if size := small.Magnitude(); size < -1 && (c.isZero() || size < c.box.Magnitude()-2) {
		order := min(s.order, int(int64(s.prec)/-size)+1)
		var last scalar
		attempt(func() { last = g.lagrange(interval.Hull(c.box, all), order) })
		if last.box.Bounded() {
			return s.polynomial(append(g.series(c, order), last), u)
		}
	}
	return constant(g(varying(all), nil))
}

// lagrange encloses the coefficient of the remainder of the given order, for all ξ in between.
func (g smooth) lagrange(between interval.Interval, order int) scalar {
	return varying(g.series(varying(between), order+1)[order].box)
}

// polynomial returns Σ coefs[k]·uᵏ for a small u, of whose higher powers it keeps fewer terms.
func (s *span) polynomial(coefs []scalar, u expansion) expansion {
	parts, power := []expansion{constant(coefs[0])}, u
	for k := 1; k < len(coefs); k++ {
		if k > 1 {
			power = s.collect(s.products(power, u), max(1, s.terms-k))
		}
		parts = append(parts, s.products(power, constant(coefs[k])))
	}
	return s.add(parts...)
}

func (s *span) ratio(top, bottom int) scalar { return s.exact(big.NewRat(int64(top), int64(bottom))) }

func (s *span) over(x, y scalar) scalar { return s.times(x, s.raised(y, whole(-1))) }

// applied returns function(x), which enclose encloses.
func (s *span) applied(function expr.Op, enclose func(interval.Interval) interval.Interval, x scalar) scalar {
	s.spend(4 * functionProducts)
	value := s.derived(enclose(x.box), function, x)
	if value.formula != nil && value.box.HasZero() {
		return s.constantValue(value.formula)
	}
	return value
}

func (s *span) powerFunction(power scalar) smooth {
	return func(x scalar, a []scalar) scalar {
		k := len(a)
		if k == 0 {
			return s.raised(x, power)
		}
		binomial := s.times(s.minus(power, whole(int64(k-1))), s.ratio(1, k))
		if k == 1 && !x.isConstant() {
			s.require(!x.box.HasZero())
			return s.times(binomial, s.raised(x, s.plus(power, whole(-1))))
		}
		return s.times(binomial, s.over(a[k-1], x))
	}
}

// elementary returns one of exp, log, sin, cos, atan and tanh.
func (s *span) elementary(function expr.Op) smooth {
	p := s.prec
	return func(x scalar, a []scalar) scalar {
		switch k := len(a); {
		case function == expr.OpExp && k == 0:
			return s.applied(function, p.Exp, x)
		case function == expr.OpExp:
			return s.times(a[k-1], s.ratio(1, k))
		case function == expr.OpLog && k == 0:
			return s.applied(function, p.Log, x)
		case function == expr.OpLog:
			return s.times(s.raised(x, whole(int64(-k))), s.ratio(k%2*2-1, k))
		case function == expr.OpSin, function == expr.OpCos:
			return s.circular(function == expr.OpSin, x, a)
		case function == expr.OpAtan:
			return s.arctangent(x, a)
		case function == expr.OpTanh:
			return s.hyperbolicTangent(x, a)
		}
		panic(op.Unknown(function))
	}
}

func (s *span) circular(sine bool, x scalar, a []scalar) scalar {
	switch k := len(a); {
	case k > 1:
		return s.times(a[k-2], s.ratio(-1, k*(k-1)))
	case sine == (k == 1):
		return s.applied(expr.OpCos, s.prec.Cos, x)
	case sine:
		return s.applied(expr.OpSin, s.prec.Sin, x)
	}
	return s.times(whole(-1), s.applied(expr.OpSin, s.prec.Sin, x))
}

// arctangent follows from (1 + x²)·y′ = 1.
func (s *span) arctangent(x scalar, a []scalar) scalar {
	k, top := len(a), whole(1)
	switch {
	case k == 0:
		return s.applied(expr.OpAtan, s.prec.Atan, x)
	case k > 1:
		top = s.plus(s.times(s.times(x, a[k-1]), s.ratio(2-2*k, k)), s.times(a[k-2], s.ratio(2-k, k)))
	}
	return s.over(top, s.plus(whole(1), s.raised(x, whole(2))))
}

// hyperbolicTangent follows from y′ = 1/cosh² x = 1 − y².
func (s *span) hyperbolicTangent(x scalar, a []scalar) scalar {
	k, square := len(a), whole(0)
	switch k {
	case 0:
		return s.applied(expr.OpTanh, s.prec.Tanh, x)
	case 1:
		return s.raised(s.applied(expr.OpCosh, s.prec.Cosh, x), whole(-2))
	}
	for j := range k {
		square = s.plus(square, s.times(a[j], a[k-1-j]))
	}
	return s.times(square, s.ratio(-1, k))
}
