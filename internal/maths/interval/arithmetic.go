package interval

import "math/big"

// Add encloses x + y.
func (p Prec) Add(x, y Interval) Interval {
	if !x.valid || !y.valid {
		return Interval{}
	}
	return Between(p.add(x.lo, y.lo, down), p.add(x.hi, y.hi, up))
}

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
	return Between(p.sqrt(x.lo, down), p.sqrt(x.hi, up))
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
