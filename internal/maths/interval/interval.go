// Package interval is real arithmetic rounded outwards: a result holds the true value for every
// choice of members of the arguments.
//
// The operations are methods of the working precision, as in p.Mul(p.Log(x), y). Where an argument
// may lie outside the domain the result is invalid, and so is everything computed from it. A value
// too large to hold gets an infinite endpoint, and one too small an endpoint at 0. Intervals are
// immutable, and all of the package is safe for concurrent use.
package interval

import (
	"fmt"
	"math/big"
)

// Interval is the real numbers from Lo to Hi. The zero value is invalid: it encloses nothing.
type Interval struct {
	lo, hi Float
	valid  bool
}

// Prec is a working precision in bits. Results are good to about that many, less what
// cancellation and the width of the arguments take away.
type Prec int

// Between returns the interval from lo to hi, which must be in order.
func Between(lo, hi Float) Interval { return Interval{lo: lo, hi: hi, valid: true} }

// Point returns the interval that holds only the finite number x.
func Point(x Float) Interval { return Between(x, x) }

// Int returns i exactly.
func Int(i int64) Interval { return Point(dyadic(i, 0)) }

// BigInt returns i exactly. It keeps i, which must not change afterwards.
func BigInt(i *big.Int) Interval { return Point(newFloat(i, exponent{})) }

// Rat encloses r, which must not change afterwards.
func (p Prec) Rat(r *big.Rat) Interval {
	if r.IsInt() {
		return p.Round(BigInt(r.Num()))
	}
	return p.Div(BigInt(r.Num()), BigInt(r.Denom()))
}

// Round shortens the endpoints of x to p bits.
func (p Prec) Round(x Interval) Interval {
	x.lo, x.hi = p.round(x.lo, down), p.round(x.hi, up)
	return x
}

// Valid reports whether x is an enclosure at all.
func (x Interval) Valid() bool { return x.valid }

// Bounded reports whether x is valid and has finite endpoints.
func (x Interval) Bounded() bool { return x.valid && !x.lo.IsInf() && !x.hi.IsInf() }

// Lo returns the lower endpoint, −∞ if x is invalid.
func (x Interval) Lo() Float {
	if !x.valid {
		return Inf(-1)
	}
	return x.lo
}

// Hi returns the upper endpoint, +∞ if x is invalid.
func (x Interval) Hi() Float {
	if !x.valid {
		return Inf(1)
	}
	return x.hi
}

// Sign returns the sign that all members of x share, if there is one.
func (x Interval) Sign() (sign int, known bool) {
	if sign = x.Lo().Sign(); sign == x.Hi().Sign() {
		return sign, true
	}
	return 0, false
}

// Positive reports whether all of x lies above 0.
func (x Interval) Positive() bool { return x.Lo().Sign() > 0 }

// Negative reports whether all of x lies below 0.
func (x Interval) Negative() bool { return x.Hi().Sign() < 0 }

// HasZero reports whether x may be 0.
func (x Interval) HasZero() bool { return !x.Positive() && !x.Negative() }

// IsPoint reports whether x has one member.
func (x Interval) IsPoint() bool { return x.valid && x.lo.Cmp(x.hi) == 0 }

// Below reports whether all of x lies below all of y.
func (x Interval) Below(y Interval) bool { return x.Hi().Cmp(y.Lo()) < 0 }

// AtMost reports whether no member of x lies above a member of y.
func (x Interval) AtMost(y Interval) bool { return x.Hi().Cmp(y.Lo()) <= 0 }

// Overlaps reports whether x and y may be equal.
func (x Interval) Overlaps(y Interval) bool { return !x.Below(y) && !y.Below(x) }

// Magnitude returns the least k with |x| < 2^k, clamped to ±2^60.
func (x Interval) Magnitude() int64 { return max(x.Lo().Magnitude(), x.Hi().Magnitude()) }

// Width returns an upper bound on Hi − Lo.
func (x Interval) Width() Float {
	const rough = Prec(30)
	switch {
	case !x.Bounded():
		return Inf(1)
	case x.isShared():
		return Float{}
	case x.lo.exp == x.hi.exp && x.lo.mantissa != nil && x.hi.mantissa != nil:
		return rough.rounded(newInt().Sub(x.hi.mantissa, x.lo.mantissa), x.lo.exp, up)
	}
	return rough.add(x.hi, x.lo.neg(), up)
}

// Accuracy returns roughly the number of leading bits on which the members of x agree.
func (x Interval) Accuracy() int64 {
	width := x.Width()
	switch {
	case width.Sign() == 0:
		return farOff
	case width.IsInf() || x.HasZero():
		return 0
	}
	return x.lo.top().above(width.top())
}

// WholeBits returns how many bits before the point are known, up to MaxExponentBits. Functions such
// as Γ work with that many more.
func (x Interval) WholeBits() int64 { return max(0, min(x.Magnitude(), x.Accuracy(), MaxExponentBits)) }

// Neg returns −x.
func (x Interval) Neg() Interval {
	if x.isShared() {
		x.lo = x.lo.neg()
		x.hi = x.lo
		return x
	}
	x.lo, x.hi = x.hi.neg(), x.lo.neg()
	return x
}

// Abs returns |x|.
func (x Interval) Abs() Interval {
	switch {
	case x.lo.Sign() >= 0:
		return x
	case x.hi.Sign() <= 0:
		return x.Neg()
	}
	return Between(Float{}, greater(x.lo.neg(), x.hi))
}

// Scale returns x·2^by.
func (x Interval) Scale(by int64) Interval { return x.scaled(exponent{small: by}) }

func (x Interval) scaled(by exponent) Interval {
	x.lo, x.hi = x.lo.scaled(by), x.hi.scaled(by)
	return x
}

// PlusMinus returns the interval from −|x| to |x|.
func (x Interval) PlusMinus() Interval {
	x = x.Abs()
	x.lo = x.hi.neg()
	return x
}

// String is for debugging.
func (x Interval) String() string {
	if !x.valid {
		return "invalid"
	}
	return fmt.Sprintf("[%v, %v]", x.lo, x.hi)
}

// Hull returns the least interval that holds both x and y.
func Hull(x, y Interval) Interval {
	return Interval{lo: lesser(x.lo, y.lo), hi: greater(x.hi, y.hi), valid: x.valid && y.valid}
}

// Intersect returns the common part of two enclosures of one number. Either may be invalid.
func Intersect(x, y Interval) Interval {
	return Interval{lo: greater(x.Lo(), y.Lo()), hi: lesser(x.Hi(), y.Hi()), valid: x.valid || y.valid}
}

// Min encloses the lesser of x and y.
func Min(x, y Interval) Interval {
	return Interval{lo: lesser(x.lo, y.lo), hi: lesser(x.hi, y.hi), valid: x.valid && y.valid}
}

// Max encloses the greater of x and y.
func Max(x, y Interval) Interval {
	return Interval{lo: greater(x.lo, y.lo), hi: greater(x.hi, y.hi), valid: x.valid && y.valid}
}
