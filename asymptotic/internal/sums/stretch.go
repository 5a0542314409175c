package sums

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/poly"
	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// stretch proves what holds for all values of the index between two constants, ends excluded.
type stretch struct {
	Summer
	reading.Span
	inside *series.Form // any one of those values
	// reached is set if the index takes all the integers there, and rough once a proof holds for them only.
	reached, rough bool
}

func (r Summer) stretch(index string, low, high *series.Form) *stretch {
	x := series.Constant(r.Field.Unknown(true, nil))
	if high != nil {
		x = r.Div(r.Sub(high, low), r.Plus(x, 1))
	}
	return &stretch{Summer: r, Span: reading.Span{Index: index, Low: low, High: high}, inside: r.Add(low, x)}
}

func (s *stretch) value(e *expr.Expr) (value exact.Const, ok bool) {
	ok = exact.Succeeds(func() { value = s.ReadAt(e, s.Index, s.inside).ConstantTerm() })
	return value, ok
}

// defined takes an e that has a value somewhere, and so has all its parts that are free of the index.
func (s *stretch) defined(e *expr.Expr) bool {
	if !shape.Depends(e, s.Index) || e.Op() == expr.OpSymbol {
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
	return op.Of(e.Op()).Domain == op.Reals || op.IsClass(e) || e.Op() == expr.OpSequence
}

func (s *stretch) whole(e *expr.Expr) bool {
	return shape.Integer(e, func(name string) bool { return name == s.Index }, func(k *expr.Expr) bool { return s.sign(k, 0) > 0 })
}

// innerTerms profiles a sum or product that depends on the index only by its upper limit.
func (s *stretch) innerTerms(e *expr.Expr) (p profile, defined bool) {
	name := e.Arg(1).Name()
	if op.IsSeries(e) || shape.Depends(e.Arg(2), s.Index) || name != s.Index && shape.Depends(e.Arg(0), s.Index) || !s.defined(e.Arg(3)) {
		return p, false
	}
	exact.Succeeds(func() {
		p, defined = s.profile(e.Arg(0), reading.Span{Index: name, Low: s.Read(expr.New(expr.OpCeil, e.Arg(2)))})
	})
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
	if s.outgrows(s.shapes(s.Span).Of(e)) {
		return true
	}
	if op.IsWave(e) && s.whole(e.Arg(0)) { // π is irrational
		return s.nonZero(e.Arg(0), nil)
	}
	var f poly.Rational
	var ok bool
	if !exact.Succeeds(func() { f, ok = s.rational(s.shapes(s.Span).Of(e), s.Span) }) || !ok {
		return false
	}
	return !slices.ContainsFunc(f.Factors, func(x poly.Power) bool {
		if x.Degree() > 1 {
			return x.Degree() > 2
		}
		root := x.Poly[0].ConstantTerm().Neg()
		side, known := s.Field.KnownSign(s.Field.Sub(root, s.Low.ConstantTerm()))
		if value, rational := root.Rat(); rational && value.IsInt() && side > 0 && quotient != nil {
			s.Current = op.With(quotient, s.Index, s.Field.Expr(root))
			exact.Reject("divides by zero")
		}
		_, between := s.Field.FloorInside(root)
		return !between && (!known || side > 0)
	})
}

// outgrows proves by induction that one of two terms is the larger at each integer, as k! is beside 2ᵏ.
func (s *stretch) outgrows(f shape.Sum) (proved bool) {
	if len(f) != 2 || s.sign(f[0].Expr(), 0)*s.sign(f[1].Expr(), 0) >= 0 {
		return false
	}
	one, ratio := expr.Int(1), expr.Neg(expr.Div(f[0].Expr(), f[1].Expr()))
	step := expr.Div(op.With(ratio, s.Index, expr.Add(expr.Symbol(s.Index), one)), ratio)
	exact.Succeeds(func() {
		side, _ := s.Field.KnownSign(s.ReadAt(expr.Sub(ratio, one), s.Index, s.Plus(s.Low, 1)).ConstantTerm())
		proved = side != 0 && s.sign(expr.Sub(step, one), maxSlopes) == side
	})
	return proved
}

func (s *stretch) innerFactorsStay(product *expr.Expr) bool {
	inverse := slices.Clone(product.Args())
	inverse[0] = expr.Div(expr.Int(1), inverse[0])
	_, defined := s.innerTerms(expr.New(expr.OpProd, inverse...))
	return defined
}
