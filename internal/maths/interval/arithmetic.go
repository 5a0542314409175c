package interval

import "math/big"

// Add encloses x + y.
func (p Prec) Add(x, y Interval) Interval {
	if !x.valid || !y.valid {
		return Interval{}
	}
	lo := p.add(x.lo, y.lo, down)
	if x.isShared() && y.isShared() && p.isUnrounded(lo) {
		return Point(lo)
	}
	return Between(lo, p.add(x.hi, y.hi, up))
}

// isShared is a quick test for most points, on which one operation can do for both ends.
func (x Interval) isShared() bool { return x.lo == x.hi }

// isUnrounded is a quick test for most exact results: rounding leaves at least p bits.
func (p Prec) isUnrounded(x Float) bool { return x.mantissa != nil && x.mantissa.BitLen() < int(p) }

// Sub encloses x − y.
func (p Prec) Sub(x, y Interval) Interval { return p.Add(x, y.Neg()) }

// Mul encloses x·y.
func (p Prec) Mul(x, y Interval) Interval {
	if !x.valid || !y.valid {
		return Interval{}
	}
	if y.straddles() {
		x, y = y, x
	}
	switch {
	case y.straddles():
		return Between(
			lesser(p.mul(x.lo, y.hi, down), p.mul(x.hi, y.lo, down)),
			greater(p.mul(x.lo, y.lo, up), p.mul(x.hi, y.hi, up)))
	case y.lo.Sign() >= 0:
		return Between(p.mul(x.lo, bySign(x.lo, y.lo, y.hi), down), p.mul(x.hi, bySign(x.hi, y.hi, y.lo), up))
	}
	return Between(p.mul(x.hi, bySign(x.hi, y.lo, y.hi), down), p.mul(x.lo, bySign(x.lo, y.hi, y.lo), up))
}

// Div encloses x/y. It is invalid if y may be 0.
func (p Prec) Div(x, y Interval) Interval {
	switch {
	case !x.valid || y.HasZero():
		return Interval{}
	case x.isShared() && y.isShared() && x.lo.mantissa != nil:
		return p.quoOfPoints(x.lo, y.lo)
	case y.Positive():
		return Between(p.quo(x.lo, bySign(x.lo, y.hi, y.lo), down), p.quo(x.hi, bySign(x.hi, y.lo, y.hi), up))
	}
	return Between(p.quo(x.hi, bySign(x.hi, y.hi, y.lo), down), p.quo(x.lo, bySign(x.lo, y.lo, y.hi), up))
}

// Inv encloses 1/x.
func (p Prec) Inv(x Interval) Interval { return p.Div(Int(1), x) }

func (x Interval) straddles() bool { return x.lo.Sign() < 0 && x.hi.Sign() > 0 }

func bySign(of, ifPositive, ifNegative Float) Float {
	if of.Sign() >= 0 {
		return ifPositive
	}
	return ifNegative
}

// Square encloses x².
func (p Prec) Square(x Interval) Interval {
	x = x.Abs()
	return p.Mul(x, x)
}

// Sqrt encloses √x. It is invalid if x may be negative.
func (p Prec) Sqrt(x Interval) Interval {
	if x.Lo().Sign() < 0 {
		return Interval{}
	}
	root := p.sqrt(x.lo, down)
	// A second root is spared where it would hardly differ, unless it may be exact or magnitudes are clamped.
	if size := x.Magnitude(); !x.isShared() && x.Accuracy() > max(int64(p)-16, narrowBits) && max(size, -size) < farOff/2 {
		return Between(root, p.add(root, p.sqrtRise(x, root), up))
	}
	return Between(root, p.sqrt(x.hi, up))
}

// sqrtRise bounds √hi − root, where root is √lo rounded down. The rounding takes less than 2^(1−p) of
// root, and √hi − √lo ≤ (hi − lo)/(2·√lo). The larger of the two counts twice.
func (p Prec) sqrtRise(x Interval, root Float) Float {
	slope := x.Width().Magnitude() - root.Magnitude()
	return dyadic(1, max(slope, root.Magnitude()+1-int64(p))+1)
}

// PowInt encloses xⁿ, with 0⁰ = 1.
func (p Prec) PowInt(x Interval, n *big.Int) Interval {
	switch {
	case !x.valid:
		return x
	case n.Sign() == 0:
		return Int(1)
	case n.Sign() < 0 && x.HasZero():
		return Interval{}
	case n.Bit(0) == 0 || x.lo.Sign() >= 0:
		return p.powNonNegative(x.Abs(), n)
	case x.hi.Sign() <= 0:
		return p.powNonNegative(x.Neg(), n).Neg()
	}
	return Hull(p.PowInt(Between(x.lo, Float{}), n), p.PowInt(Between(Float{}, x.hi), n))
}

func (p Prec) powNonNegative(x Interval, n *big.Int) Interval {
	if n.BitLen() > 64 {
		return p.Pow(x, BigInt(n))
	}
	w, count := p+Prec(n.BitLen()), new(big.Int).Abs(n)
	power := x
	for i := count.BitLen() - 2; i >= 0; i-- {
		power = w.Mul(power, power)
		if count.Bit(i) == 1 {
			power = w.Mul(power, x)
		}
	}
	if n.Sign() < 0 {
		return p.Inv(power)
	}
	return p.Round(power)
}

// Pow encloses x^y for a positive x, or for x ≥ 0 if y is positive.
func (p Prec) Pow(x, y Interval) Interval {
	if x.Lo().Sign() == 0 && y.Positive() {
		if x.hi.Sign() == 0 || x.hi.IsInf() {
			return x
		}
		return Hull(Int(0), p.Pow(Point(x.hi), y))
	}
	// The whole bits of y·log x are lost to the exponential, so they are worked in addition.
	w := p + guardBits
	product := w.Mul(y, w.Log(x))
	if whole := product.Magnitude(); whole > guardBits && whole <= MaxExponentBits {
		w += Prec(max(0, min(whole, x.Accuracy(), y.Accuracy())))
		product = w.Mul(y, w.Log(x))
	}
	return p.Exp(product)
}
