package reading

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// function reads a node whose arguments are all values.
func (r *Reader) function(e *expr.Expr) *series.Form {
	o := e.Op()
	if len(e.Args()) == 0 || o.IsBinder() {
		exact.Stuck("%s", op.Unknown(o))
	}
	if o == expr.OpLog && op.IsLambert(e.Arg(0)) {
		return r.logOfLambert(e)
	}
	first := r.Read(e.Arg(0))
	if (o == expr.OpFloor || o == expr.OpCeil) && r.WholeValued(e.Arg(0)) {
		return first
	}
	value := first
	for _, arg := range e.Args()[1:] {
		second := r.Read(arg)
		r.Current = e
		value = r.applyToTwo(o, value, second)
	}
	whole := o == expr.OpDoubleFactorial && r.WholeValued(e.Arg(0))
	if r.Current = e; o == expr.OpDoubleFactorial {
		value = r.doubleFactorial(first, whole)
	} else if len(e.Args()) == 1 {
		value = r.apply(o, first)
	}
	if o == expr.OpFactorial {
		r.divisibles = append(r.divisibles, divisible{value, series.Zero(), first, e.Arg(0)})
	}
	r.noteFunction(e, first, value)
	return value
}

// logOfLambert uses log W(x) = log x − W(x), which no expansion would show to hold in all terms.
func (r *Reader) logOfLambert(e *expr.Expr) *series.Form {
	w, x := r.Read(e.Arg(0)), r.Read(e.Arg(0).Arg(0))
	r.Current = e
	return r.Sub(r.Log(x), w)
}

// apply takes any function of one argument.
func (r *Reader) apply(o expr.Op, f *series.Form) *series.Form {
	switch o {
	case expr.OpNeg:
		return r.Neg(f)
	case expr.OpSqrt:
		return r.Power(f, exact.Ratio(1, 2))
	case expr.OpExp:
		return r.Exp(f)
	case expr.OpLog:
		return r.Log(f)
	case expr.OpAbs:
		return r.Abs(f)
	case expr.OpFloor:
		return r.Floor(f)
	case expr.OpCeil:
		return r.ceil(f)
	case expr.OpFactorial:
		return r.GammaPower(r.Plus(f, 1), 1)
	case expr.OpGamma:
		return r.GammaPower(f, 1)
	case expr.OpHarmonic:
		return r.Harmonic(f)
	case expr.OpZeta:
		return r.zeta(f)
	case expr.OpAtan:
		return r.Atan(f)
	case expr.OpSin, expr.OpCos, expr.OpTan:
		return r.ratioIn(r.Rotate(f), o)
	case expr.OpSinh, expr.OpCosh, expr.OpTanh:
		return r.ratioIn(r.Hyperbolic(f), o)
	case expr.OpLambertW, expr.OpLambertWLower:
		return r.LambertW(f, o == expr.OpLambertWLower)
	}
	exact.Stuck("%s", op.Unknown(o))
	return nil
}

func (e *Engine) ratioIn(angle series.Rotation, o expr.Op) *series.Form {
	switch o {
	case expr.OpSin, expr.OpSinh:
		return angle.Sin
	case expr.OpCos, expr.OpCosh:
		return angle.Cos
	}
	return e.Div(angle.Sin, angle.Cos)
}

func (r *Reader) applyToTwo(o expr.Op, f, g *series.Form) *series.Form {
	switch o {
	case expr.OpMin:
		return r.extreme(f, g, -1)
	case expr.OpMax:
		return r.extreme(f, g, 1)
	case expr.OpBinomial:
		return r.binomial(f, g)
	case expr.OpLogStar:
		return r.logStar(f, g)
	}
	exact.Stuck("%s", op.Unknown(o))
	return nil
}

func (r *Reader) readPower(e *expr.Expr) *series.Form {
	if e.Arg(0).Op() == expr.OpE {
		return r.function(op.Exp(e.Arg(1)))
	}
	base := r.Read(e.Arg(0))
	var value *series.Form
	if p, ok := r.literal(e.Arg(1)); ok {
		r.Current = e
		value = r.Power(base, p)
	} else {
		exponent := r.Read(e.Arg(1))
		r.Current = e
		if value = r.raise(e, base, exponent); exponent.Top != nil {
			r.Note(Step{Rule: RuleExpLog, Of: e}, value)
			return value
		}
	}
	r.noteFunction(e, base, value)
	return value
}

func (r *Reader) raise(e *expr.Expr, base, exponent *series.Form) *series.Form {
	p, steady := exponent.Constant()
	steady = steady && !p.Wobbles()
	if _, rational := p.Rat(); steady && rational {
		return r.Power(base, p)
	}
	switch sign := r.Sign(base); {
	case sign == 0:
		return series.Constant(r.Field.PowerOfZero(exact.Int(r.Sign(exponent))))
	case sign < 0:
		r.requireInteger(e, exponent)
		return r.Mul(r.parity(e.Arg(1), exponent), r.Exp(r.Mul(exponent, r.Log(r.Neg(base)))))
	case steady:
		return r.Power(base, p)
	}
	value := r.Exp(r.Mul(exponent, r.Log(base)))
	r.divisibles = append(r.divisibles, divisible{value, base, exponent, e.Arg(1)})
	return value
}

// requireInteger checks the exponent of a negative base.
func (r *Reader) requireInteger(power *expr.Expr, exponent *series.Form) {
	if r.WholeValued(power.Arg(1)) {
		return
	}
	r.Current = power
	if c, ok := exponent.Constant(); !ok || c.Irrational() {
		sign, known := r.EventualSign(r.Sub(exponent, r.Floor(exponent)))
		if known && sign == 0 {
			return
		}
		if known {
			exact.Reject("raises a negative number to a power that is not an integer")
		}
	}
	const doubt = "raises a negative number to a power that may not be an integer"
	// Whoever writes (1 − ημ)^T means ημ ≤ 1, so the other values leave the domain.
	if slices.ContainsFunc(power.Arg(0).Names(), func(name string) bool { return name != r.Variable }) && r.Split {
		exact.Reject(doubt)
	}
	exact.Stuck("%s %s", power.Unicode(), doubt)
}

// parity returns (−1)ᵏ. For k = ⌊x⌋ it hangs on which half of [0, 1) holds the fractional part of x/2.
func (r *Reader) parity(source *expr.Expr, k *series.Form) *series.Form {
	if source.Op() != expr.OpFloor || !k.Wobbles {
		return r.Rotate(r.Scale(k, r.Field.Pi())).Cos
	}
	half := r.Scale(r.Read(source.Arg(0)), exact.Ratio(1, 2))
	if side, known := r.EventualSign(r.Sub(series.Constant(exact.Ratio(1, 2)), r.Sub(half, r.Floor(half)))); known && side != 0 {
		return series.Integer(side)
	}
	_, cos := r.Field.SinCos(r.Field.Mul(r.Field.Pi(), r.Remainder(Wobble{Kind: BoundedRest, Of: k, Source: source})))
	return series.Constant(cos)
}
