package sums

import (
	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// recurrentSum is exact for the terms xᵏ and xᵏ·sin(θk + φ), which obey linear recurrences.
func (r Summer) recurrentSum(term shape.Sum, s reading.Span) (*series.Form, bool) {
	p, summand := r.shapes(s), term.Expr()
	var step shape.Sum
	_, t, waves := term.Product().Without(func(f shape.Factor) (linear bool) {
		if op.IsWave(f.Base) && f.Exponent.Same(shape.Int(1)) && smooth(f.Base) && !s.Fixed() {
			step, _, linear = p.Linear(p.Of(f.Base.Arg(0)), s.Index)
		}
		return linear
	})
	if _, geometric := p.Geometric(shape.Sum{t}, s.Index); !geometric || op.HasClass(summand) {
		return nil, false
	}
	size := r.ReadAt(t.Expr(), s.Index, s.Low)
	if r.IsZero(size) {
		return nil, false
	}
	ratio := r.Div(r.ReadAt(t.Expr(), s.Index, r.Plus(s.Low, 1)), size)
	if s.Endless() && r.Sign(r.Plus(r.Mul(ratio, ratio), -1)) >= 0 {
		return nil, false
	}
	// The sum from k on is ahead(k)/divisor.
	ahead := func(k *series.Form) *series.Form { return r.ReadAt(summand, s.Index, k) }
	divisor := r.Sub(series.Integer(1), ratio)
	if waves {
		if turn := r.Rotate(r.Read(step.Expr())); r.IsZero(turn.Sin) {
			divisor = r.Sub(series.Integer(1), r.Mul(ratio, turn.Cos))
		} else {
			weight, single := r.Sub(series.Integer(1), r.Mul(r.Add(ratio, ratio), turn.Cos)), ahead
			ahead = func(k *series.Form) *series.Form { return r.Add(r.Mul(weight, single(k)), single(r.Plus(k, 1))) }
			divisor = r.Add(weight, r.Mul(ratio, ratio))
		}
	}
	switch {
	case s.Endless():
		return r.Div(ahead(s.Low), divisor), true
	case r.IsZero(divisor):
		return r.Mul(r.Count(s), ahead(s.Low)), true
	}
	return r.Div(r.Sub(ahead(s.Low), ahead(r.Plus(s.High, 1))), divisor), true
}

// gammaSum is exact for the inverse or the logarithm of a positive linear function, so that
// Σ 1/k is Hₙ and Σ log k is log n! to all orders.
func (r Summer) gammaSum(term shape.Sum, s reading.Span) *series.Form {
	p, t := r.shapes(s), term.Product()
	if s.Endless() || len(t.Factors) != 1 || s.High.Wobbles || s.Low.Wobbles {
		return nil
	}
	line, power := t.Factors[0].Base, t.Factors[0].Exponent
	logarithm := line.Op() == expr.OpLog && power.Same(shape.Int(1))
	if logarithm {
		line = line.Arg(0)
	}
	slope, offset, linear := p.Linear(p.Of(line), s.Index)
	_, plainSlope := slope.Rat()
	if _, plainOffset := offset.Rat(); !linear || !plainSlope || !plainOffset || !logarithm && !power.Same(shape.Int(-1)) {
		return nil
	}
	scale, weight := r.Read(slope.Expr()), r.Read(expr.Rat(t.Coef))
	if r.Sign(scale) <= 0 {
		return nil
	}
	shift := r.Div(r.Read(offset.Expr()), scale)
	first, after := r.Add(s.Low, shift), r.Plus(r.Add(s.High, shift), 1)
	switch {
	case r.PlainSign(first) <= 0:
		return nil
	case logarithm:
		logs := r.Sub(r.Log(r.GammaPower(after, 1)), r.Log(r.GammaPower(first, 1)))
		return r.Mul(weight, r.Add(logs, r.Mul(r.Count(s), r.Log(scale))))
	}
	return r.Mul(r.Div(weight, scale), r.Sub(r.hurwitz(1, first), r.hurwitz(1, after)))
}

// polynomialSum holds between any limits, since it is an identity.
func (r Summer) polynomialSum(summand *expr.Expr, s reading.Span) *series.Form {
	a := r.antidifference(r.ReadAt(summand, s.Index, r.N.Form()), maxPolynomialTerms)
	return r.Sub(r.Compose(a.main, s.High), r.Compose(a.main, r.Plus(s.Low, -1)))
}
