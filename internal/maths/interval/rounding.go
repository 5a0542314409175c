package interval

import (
	"math"
	"math/big"
)

// direction is the way in which an endpoint is rounded.
type direction bool

const (
	down direction = false
	up   direction = true
)

// rounded returns mantissa·2^exp cut to p bits. It uses up mantissa.
func (p Prec) rounded(mantissa *big.Int, exp exponent, way direction) Float {
	excess := mantissa.BitLen() - int(p)
	if excess <= 0 {
		return newFloat(mantissa, exp)
	}
	inexact := mantissa.TrailingZeroBits() < uint(excess)
	mantissa.Rsh(mantissa, uint(excess))
	if inexact && way == up {
		mantissa.Add(mantissa, big.NewInt(1))
	}
	return Float{mantissa: mantissa, exp: exp.offset(int64(excess))}
}

func (p Prec) round(x Float, way direction) Float {
	if x.mantissa == nil || x.mantissa.BitLen() <= int(p) {
		return x
	}
	return p.rounded(newInt().Set(x.mantissa), x.exp, way)
}

// fromFloor rounds a number that is floor·2^exp if exact, and else less than a unit more. It uses up floor.
func (p Prec) fromFloor(floor *big.Int, exp exponent, exact bool, way direction) Float {
	if exact {
		// Without its trailing zeros it keeps later products short.
		zeros := floor.TrailingZeroBits()
		floor, exp = floor.Rsh(floor, zeros), exp.offset(int64(zeros))
	} else if way == up {
		floor.Add(floor, big.NewInt(1))
	}
	return p.rounded(floor, exp, way)
}

// add is never given infinities of opposite signs.
func (p Prec) add(x, y Float, way direction) Float {
	switch {
	case x.IsInf() || y.Sign() == 0:
		return p.round(x, way)
	case y.IsInf() || x.Sign() == 0:
		return p.round(y, way)
	}
	lead := x.top().above(y.top())
	if lead < 0 {
		x, y, lead = y, x, -lead
	}
	// Far below the last bit of both x and the result, only the sign of y matters.
	if reach := int64(max(x.mantissa.BitLen(), int(p))) + 2; lead > reach {
		y = Float{mantissa: big.NewInt(int64(y.Sign())), exp: x.top().offset(-reach)}
	}
	shift := x.exp.above(y.exp)
	if shift < 0 {
		x, y, shift = y, x, -shift
	}
	sum := shifted(x.mantissa, shift)
	return p.rounded(sum.Add(sum, y.mantissa), y.exp, way)
}

// mul takes 0·∞ as 0, since an infinite endpoint is not a member of its interval.
func (p Prec) mul(x, y Float, way direction) Float {
	if x.mantissa == nil || y.mantissa == nil {
		return Inf(x.Sign() * y.Sign())
	}
	return p.rounded(newInt().Mul(x.mantissa, y.mantissa), x.exp.plus(y.exp), way)
}

// quo is never given a zero divisor or two infinities.
func (p Prec) quo(x, y Float, way direction) Float {
	switch {
	case y.IsInf():
		return Float{}
	case x.mantissa == nil:
		return Inf(x.Sign() * y.Sign())
	}
	quotient, exp, exact := p.floorQuo(x, y)
	return p.fromFloor(quotient, exp, exact, way)
}

// quoOfPoints rounds x/y both ways from one division. Both are finite and not 0.
func (p Prec) quoOfPoints(x, y Float) Interval {
	quotient, exp, exact := p.floorQuo(x, y)
	above := newInt().Set(quotient)
	return Between(p.fromFloor(quotient, exp, exact, down), p.fromFloor(above, exp, exact, up))
}

// floorQuo returns x/y rounded down to more than p bits, as quotient·2^exp.
func (p Prec) floorQuo(x, y Float) (quotient *big.Int, exp exponent, exact bool) {
	shift := int64(max(0, int(p)+1+y.mantissa.BitLen()-x.mantissa.BitLen()))
	quotient = shifted(x.mantissa, shift)
	var rest big.Int
	if quotient.QuoRem(quotient, y.mantissa, &rest); rest.Sign() != 0 && x.Sign() != y.Sign() {
		quotient.Sub(quotient, big.NewInt(1))
	}
	return quotient, x.exp.plus(y.exp.neg()).offset(-shift), rest.Sign() == 0
}

// sqrt is never given a negative number.
func (p Prec) sqrt(x Float, way direction) Float {
	if x.mantissa == nil {
		return x
	}
	shift := int64(max(0, 2*int(p)-x.mantissa.BitLen()))
	exp, odd := x.exp.offset(-shift).half()
	root, exact := floorSqrt(shifted(x.mantissa, shift+int64(odd)))
	return p.fromFloor(root, exp, exact, way)
}

// floorSqrt returns ⌊√n⌋ and whether that is exact. It doubles the precision at each step, which
// big.Int.Sqrt does not.
func floorSqrt(n *big.Int) (root *big.Int, exact bool) {
	root = sqrtFromAbove(n)
	square := newInt().Mul(root, root)
	for square.Cmp(n) > 0 {
		square.Sub(square, root)
		square.Sub(square, root.Sub(root, big.NewInt(1)))
	}
	return root, square.Cmp(n) == 0
}

// sqrtFromAbove returns ⌊√n⌋ or slightly more: a step of Newton's method never falls below it.
func sqrtFromAbove(n *big.Int) *big.Int {
	root, step, rest := newInt(), newInt(), newInt()
	var improve func(dropped int64)
	// improve sets root to that of n/4^dropped.
	improve = func(dropped int64) {
		length := int64(n.BitLen()) - 2*dropped
		if length <= 64 {
			root.SetInt64(int64(math.Sqrt(float64(step.Rsh(n, uint(2*dropped)).Uint64()))) + 1)
			return
		}
		more := length/4 - 2
		improve(dropped + more)
		step.QuoRem(step.Rsh(n, uint(2*dropped+more)), root, rest)
		root.Rsh(step.Add(step, root.Lsh(root, uint(more))), 1)
	}
	improve(0)
	return root
}
