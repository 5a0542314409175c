package asymptotic

import (
	"math/big"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/integral"
	"github.com/ratecheck/ratecheck/asymptotic/internal/poly"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// maxSlopes is how often a sign is argued from that of a derivative.
const maxSlopes = 2

// stretch proves what holds for all values of the index between two constants, ends excluded.
type stretch struct {
	*reader
	span
	inside *series.Form // any one of those values
	// reached is set if the index takes all the integers there, and rough once a proof holds for them only.
	reached, rough bool
}

func (r *reader) stretch(index string, low, high *series.Form) *stretch {
	x := series.Constant(r.Field.Unknown(true, nil))
	if high != nil {
		x = r.Div(r.Sub(high, low), r.Plus(x, 1))
	}
	return &stretch{reader: r, span: span{index, low, high}, inside: r.Add(low, x)}
}

func (s *stretch) value(e *expr.Expr) (value exact.Const, ok bool) {
	ok = exact.Succeeds(func() { value = s.readAt(e, s.index, s.inside).ConstantTerm() })
	return value, ok
}

// defined takes an e that has a value somewhere, and so has all its parts that are free of the index.
func (s *stretch) defined(e *expr.Expr) bool {
	if !shape.Depends(e, s.index) || e.Op() == expr.OpSymbol {
		return true
	}
	if e.Op().IsBinder() {
		_, plain := s.value(e)
		_, all := s.innerTerms(e)
		return plain || all
	}
	if slices.ContainsFunc(e.Args(), func(arg *expr.Expr) bool { return !s.defined(arg) }) {
		return false
	}
	x := e.Arg(0)
	above := func(bound int64) bool { return s.sign(expr.Sub(x, expr.Int(bound)), maxSlopes) > 0 }
	switch e.Op() {
	case expr.OpDiv:
		return s.nonZero(e.Arg(1), e)
	case expr.OpPow:
		if k, whole := shape.Plain().Of(e.Arg(1)).Int(); whole {
			return k >= 0 || s.nonZero(x, e)
		}
		if above(0) {
			return true
		}
		s.rough = true
		return s.reached && s.whole(e.Arg(1)) && (s.sign(e.Arg(1), 0) > 0 || s.nonZero(x, nil))
	case expr.OpSqrt, expr.OpLog, expr.OpGamma:
		return above(0)
	case expr.OpFactorial, expr.OpHarmonic, expr.OpBinomial:
		return above(-1)
	case expr.OpDoubleFactorial:
		return s.reached && s.whole(x) && above(-2)
	case expr.OpZeta:
		return above(1)
	case expr.OpTan:
		return s.nonZero(expr.New(expr.OpCos, x), nil)
	}
	return op.Of(e.Op()).Domain == op.Reals || isClass(e) || e.Op() == expr.OpSequence
}

func (s *stretch) whole(e *expr.Expr) bool {
	return shape.Integer(e, func(name string) bool { return name == s.index }, func(k *expr.Expr) bool { return s.sign(k, 0) > 0 })
}

// innerTerms profiles a sum or product that depends on the index only by its upper limit.
func (s *stretch) innerTerms(e *expr.Expr) (p profile, defined bool) {
	name := e.Arg(1).Name()
	if IsSeries(e) || shape.Depends(e.Arg(2), s.index) || name != s.index && shape.Depends(e.Arg(0), s.index) || !s.defined(e.Arg(3)) {
		return p, false
	}
	exact.Succeeds(func() { p, defined = s.profile(e.Arg(0), span{name, s.read(expr.New(expr.OpCeil, e.Arg(2))), nil}) })
	return p, defined
}

// nonZero rejects the quotient, unless that is nil, if it finds an index at which e is 0.
func (s *stretch) nonZero(e, quotient *expr.Expr) bool {
	if s.sign(e, maxSlopes) != 0 {
		return true
	}
	switch e.Op() {
	case expr.OpMul:
		return s.nonZero(e.Arg(0), quotient) && s.nonZero(e.Arg(1), quotient)
	case expr.OpDiv, expr.OpNeg, expr.OpAbs, expr.OpSqrt:
		return s.nonZero(e.Arg(0), quotient)
	case expr.OpPow:
		if k := e.Arg(1); k.Op() != expr.OpNumber || k.Decimal().IsZero() {
			quotient = nil
		}
		return s.nonZero(e.Arg(0), quotient)
	case expr.OpProd:
		return s.reached && s.innerFactorsStay(e)
	}
	if s.rough = true; !s.reached {
		return false
	}
	if isWave(e) && s.whole(e.Arg(0)) { // π is irrational
		return s.nonZero(e.Arg(0), nil)
	}
	var f poly.Rational
	var ok bool
	if !exact.Succeeds(func() { f, ok = s.rational(s.shapes(s.span).Of(e), s.span) }) || !ok {
		return false
	}
	return !slices.ContainsFunc(f.Factors, func(x poly.Power) bool {
		if x.Degree() > 1 {
			return x.Degree() > 2
		}
		root := x.Poly[0].ConstantTerm().Neg()
		side, known := s.Field.KnownSign(s.Field.Sub(root, s.low.ConstantTerm()))
		if _, whole := root.Int(); whole && side > 0 && quotient != nil {
			s.current = with(quotient, s.index, s.Field.Expr(root))
			exact.Reject("divides by zero")
		}
		_, between := s.Field.FloorInside(root)
		return !between && (!known || side > 0)
	})
}

func (s *stretch) innerFactorsStay(product *expr.Expr) bool {
	inverse := slices.Clone(product.Args())
	inverse[0] = expr.Div(expr.Int(1), inverse[0])
	_, defined := s.innerTerms(expr.New(expr.OpProd, inverse...))
	return defined
}

// sign returns the sign that the defined e has throughout, or 0.
func (s *stretch) sign(e *expr.Expr, slopes int) int {
	s.Spend(8)
	if value, ok := s.value(e); ok {
		if sign, _ := s.Field.KnownSign(value); sign != 0 {
			return sign
		}
	}
	if sign := s.signByParts(s.shapes(s.span).Of(e), slopes); sign != 0 || slopes == 0 {
		return sign
	}
	if sign := s.signBySlope(e, slopes); sign != 0 {
		return sign
	}
	return s.signDespiteWaves(s.shapes(s.span).Of(e), slopes)
}

// signDespiteWaves takes a sum whose other terms outweigh the amplitudes of its sines and cosines.
func (s *stretch) signDespiteWaves(f shape.Sum, slopes int) int {
	steady, amplitude, waves := expr.Int(0), expr.Int(0), false
	for _, t := range f {
		calm := shape.Term{Coef: t.Coef, Factors: slices.DeleteFunc(slices.Clone(t.Factors), func(x shape.Factor) bool {
			k, _ := x.Exponent.Int()
			return k > 0 && isWave(x.Base) && x.Depends(s.index)
		})}
		if len(calm.Factors) == len(t.Factors) {
			steady = expr.Add(steady, t.Expr())
			continue
		}
		sign := s.sign(calm.Expr(), 0)
		if waves = true; sign == 0 {
			return 0
		}
		amplitude = expr.Add(amplitude, expr.Mul(expr.Int(int64(sign)), calm.Expr()))
	}
	for _, side := range [2]int64{1, -1} {
		if waves && s.sign(expr.Sub(expr.Mul(expr.Int(side), steady), amplitude), slopes-1) > 0 {
			return int(side)
		}
	}
	return 0
}

func (s *stretch) signByParts(f shape.Sum, slopes int) (shared int) {
	p := s.shapes(s.span)
	if len(f) == 2 && len(f[1].Factors) == 0 && len(f[0].Factors) == 1 && new(big.Rat).Neg(f[1].Coef).Cmp(f[0].Coef) == 0 {
		switch x := f[0].Factors[0]; { // x − 1
		case !x.Exponent.Same(shape.Int(1)) && s.sign(x.Base, slopes) > 0:
			return f[0].Coef.Sign() * s.sign(x.Exponent.Expr(), slopes) * s.sign(expr.Sub(x.Base, expr.Int(1)), slopes)
		case x.Exponent.Same(shape.Int(1)) && x.Base.Op() == expr.OpFactorial:
			return f[0].Coef.Sign() * max(0, s.sign(expr.Sub(x.Base.Arg(0), expr.Int(1)), slopes))
		}
	}
	for _, t := range f {
		sign := t.Coef.Sign()
		for _, x := range t.Factors {
			k, whole := x.Exponent.Int()
			base := s.signOfFunction(x.Base, slopes)
			if base == 0 && !p.Of(x.Base).Same(f) {
				base = s.sign(x.Base, slopes)
			}
			switch {
			case whole && k%2 == 0:
				sign *= base * base
			case whole || base > 0:
				sign *= base
			default:
				return 0
			}
		}
		if sign == 0 || sign*shared < 0 {
			return 0
		}
		shared = sign
	}
	return shared
}

func (s *stretch) signOfFunction(e *expr.Expr, slopes int) int {
	positive := func(all ...*expr.Expr) int {
		if slices.ContainsFunc(all, func(x *expr.Expr) bool { return s.sign(x, slopes) <= 0 }) {
			return 0
		}
		return 1
	}
	one, pi := expr.Int(1), expr.New(expr.OpPi)
	switch e.Op() {
	case expr.OpLog:
		return s.sign(expr.Sub(e.Arg(0), one), slopes)
	case expr.OpSin:
		return positive(e.Arg(0), expr.Sub(pi, e.Arg(0)))
	case expr.OpCos:
		return s.signOfFunction(expr.New(expr.OpSin, expr.Add(e.Arg(0), expr.Div(pi, expr.Int(2)))), slopes)
	case expr.OpTan:
		return positive(expr.New(expr.OpSin, e.Arg(0)), expr.New(expr.OpCos, e.Arg(0)))
	case expr.OpAtan, expr.OpSinh, expr.OpTanh:
		return s.sign(e.Arg(0), slopes)
	case expr.OpGamma, expr.OpHarmonic, expr.OpCeil, expr.OpDoubleFactorial:
		return positive(e.Arg(0))
	case expr.OpFactorial:
		return positive(expr.Add(e.Arg(0), one))
	case expr.OpFloor:
		return positive(expr.Sub(e.Arg(0), one))
	case expr.OpMin, expr.OpMax:
		return positive(e.Args()...)
	case expr.OpBinomial:
		return positive(expr.Add(e.Arg(0), one), expr.Add(e.Arg(1), one), expr.Add(expr.Sub(e.Arg(0), e.Arg(1)), one))
	case expr.OpSum, expr.OpProd:
		terms, defined := s.innerTerms(e)
		if defined && terms.sign > 0 && e.Op() == expr.OpProd && s.innerFactorsStay(e) {
			return 1
		}
		if start := s.Field.Expr(terms.start); defined && start != nil && e.Op() == expr.OpSum {
			return terms.sign * positive(expr.Sub(e.Arg(3), start))
		}
	}
	return 0
}

// signBySlope takes a monotonic e, which has a sign throughout if it has it at the worse end.
func (s *stretch) signBySlope(e *expr.Expr, slopes int) (sign int) {
	everywhere := *s
	everywhere.reached = false
	if !smooth(e) || !shape.Depends(e, s.index) || !everywhere.defined(e) {
		return 0
	}
	_ = exact.Catch(func() { // Without a slope or a limit there is no such proof.
		p := s.shapes(s.span)
		slope := s.sign(integral.Derivative(p, p.Of(e), s.index).Expr(), slopes-1)
		for _, end := range [2]int{-1, 1} {
			if slope != 0 && sign == 0 && s.Sign(s.readAt(e, s.index, s.near(end))) == -end*slope {
				sign = -end * slope
			}
		}
	}, exact.Obstacle, exact.Undefined, exact.Periodic)
	return sign
}

// near returns a sequence that tends to the lower (−1) or upper (1) end from inside.
func (s *stretch) near(end int) *series.Form {
	switch {
	case end < 0:
		return s.Add(s.low, s.Inv(s.N.Form()))
	case s.endless():
		return s.N.Form()
	}
	return s.Sub(s.high, s.Inv(s.N.Form()))
}
