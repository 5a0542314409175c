package sums

import (
	"math/big"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// maxSlopes is how often a sign is argued from that of a derivative.
const maxSlopes = 2

// sign returns the sign that the defined e has throughout, or 0.
func (s *stretch) sign(e *expr.Expr, slopes int) int {
	s.Spend(8)
	if value, ok := s.value(e); ok {
		if sign, _ := s.Field.KnownSign(value); sign != 0 {
			return sign
		}
	}
	if sign := s.signByParts(s.shapes(s.Span).Of(e), slopes); sign != 0 || slopes == 0 {
		return sign
	}
	if sign := s.signBySlope(e, slopes); sign != 0 {
		return sign
	}
	return s.signDespiteWaves(s.shapes(s.Span).Of(e), slopes)
}

// signDespiteWaves takes a sum whose other terms outweigh the amplitudes of its sines and cosines.
func (s *stretch) signDespiteWaves(f shape.Sum, slopes int) int {
	steady, amplitude, waves := expr.Int(0), expr.Int(0), false
	for _, t := range f {
		calm := shape.Term{Coef: t.Coef, Factors: slices.DeleteFunc(slices.Clone(t.Factors), func(x shape.Factor) bool {
			k, _ := x.Exponent.Int()
			return k > 0 && op.IsWave(x.Base) && x.Depends(s.Index)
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
	p := s.shapes(s.Span)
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
	if !smooth(e) || !shape.Depends(e, s.Index) || !everywhere.defined(e) {
		return 0
	}
	p := s.shapes(s.Span)
	derivative, elementary := p.Derivative(p.Of(e), s.Index)
	if !elementary {
		return 0
	}
	_ = exact.Catch(func() { // Without a slope or a limit there is no such proof.
		slope := s.sign(derivative.Expr(), slopes-1)
		for _, end := range [2]int{-1, 1} {
			if slope != 0 && sign == 0 && s.Sign(s.ReadAt(e, s.Index, s.near(end))) == -end*slope {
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
		return s.Add(s.Low, s.Inv(s.N.Form()))
	case s.Endless():
		return s.N.Form()
	}
	return s.Sub(s.High, s.Inv(s.N.Form()))
}
