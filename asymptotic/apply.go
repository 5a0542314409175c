package asymptotic

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// apply takes any function of one argument.
func (r *reader) apply(op expr.Op, f *form) *form {
	switch op {
	case expr.OpNeg:
		return r.neg(f)
	case expr.OpSqrt:
		return r.power(f, exact.Ratio(1, 2))
	case expr.OpExp:
		return r.exp(f)
	case expr.OpLog:
		return r.log(f)
	case expr.OpAbs:
		return r.abs(f)
	case expr.OpFloor:
		return r.floor(f)
	case expr.OpCeil:
		return r.ceil(f)
	case expr.OpFactorial:
		return r.gammaPower(r.plus(f, 1), 1)
	case expr.OpGamma:
		return r.gammaPower(f, 1)
	case expr.OpHarmonic:
		return r.harmonic(f)
	case expr.OpZeta:
		return r.zeta(f)
	case expr.OpAtan:
		return r.atan(f)
	case expr.OpSin, expr.OpCos, expr.OpTan:
		return r.ratioIn(r.rotate(f), op)
	case expr.OpSinh, expr.OpCosh, expr.OpTanh:
		return r.ratioIn(r.hyperbolic(f), op)
	}
	return f // the minimum or maximum of one
}

func (e *engine) ratioIn(angle rotation, op expr.Op) *form {
	switch op {
	case expr.OpSin, expr.OpSinh:
		return angle.sin
	case expr.OpCos, expr.OpCosh:
		return angle.cos
	}
	return e.div(angle.sin, angle.cos)
}

func (r *reader) applyToTwo(op expr.Op, f, g *form) *form {
	switch op {
	case expr.OpMin:
		return r.extreme(f, g, -1)
	case expr.OpMax:
		return r.extreme(f, g, 1)
	}
	return r.binomial(f, g)
}

func (r *reader) readPower(e *expr.Expr) *form {
	if e.Arg(0).Op() == expr.OpE {
		exponent := r.read(e.Arg(1))
		r.current = e
		return r.exp(exponent)
	}
	base, exponent := r.read(e.Arg(0)), r.read(e.Arg(1))
	r.current = e
	p, steady := exponent.constant()
	steady = steady && !p.Wobbles()
	if _, rational := p.Rat(); steady && rational {
		return r.power(base, p)
	}
	switch sign := r.sign(base); {
	case sign == 0:
		return constant(r.PowerOfZero(exact.Int(r.sign(exponent))))
	case sign < 0:
		r.requireInteger(e, exponent)
		return r.mul(r.parity(e.Arg(1), exponent), r.exp(r.mul(exponent, r.log(r.neg(base)))))
	case steady:
		return r.power(base, p)
	}
	value := r.exp(r.mul(exponent, r.log(base)))
	r.divisibles = append(r.divisibles, divisible{value, base, exponent, e.Arg(1)})
	return value
}

// requireInteger checks the exponent of a negative base.
func (r *reader) requireInteger(power *expr.Expr, exponent *form) {
	if r.wholeValued(power.Arg(1)) {
		return
	}
	r.current = power
	if c, ok := exponent.constant(); !ok || c.Irrational() {
		sign, known := r.eventualSign(r.sub(exponent, r.floor(exponent)))
		if known && sign == 0 {
			return
		}
		if known {
			exact.Reject("raises a negative number to a power that is not an integer")
		}
	}
	const doubt = "raises a negative number to a power that may not be an integer"
	// Whoever writes (1 − ημ)^T means ημ ≤ 1, so the other values leave the domain.
	if slices.ContainsFunc(power.Arg(0).Names(), func(name string) bool { return name != r.variable }) && r.split {
		exact.Reject(doubt)
	}
	exact.Stuck("%s %s", power.Unicode(), doubt)
}

// parity returns (−1)ᵏ. For k = ⌊x⌋ it hangs on which half of [0, 1) holds the fractional part of x/2.
func (r *reader) parity(source *expr.Expr, k *form) *form {
	if source.Op() != expr.OpFloor || !k.wobbles {
		return r.rotate(r.scale(k, r.Pi())).cos
	}
	half := r.scale(r.read(source.Arg(0)), exact.Ratio(1, 2))
	if side, known := r.eventualSign(r.sub(constant(exact.Ratio(1, 2)), r.sub(half, r.floor(half)))); known && side != 0 {
		return integer(side)
	}
	_, cos := r.SinCos(r.Mul(r.Pi(), r.remainder(wobble{kind: boundedRest, of: k, source: source})))
	return constant(cos)
}
