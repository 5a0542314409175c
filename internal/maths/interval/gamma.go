package interval

import (
	"math/big"
	"math/bits"
)

// Gamma encloses Γ(x). It is invalid if x may hold a pole.
func (p Prec) Gamma(x Interval) Interval {
	w := p + guardBits + Prec(x.WholeBits())
	switch {
	case x.coversPole():
		return Interval{}
	case x.Negative():
		return p.Mul(w.Div(w.Pi(), w.Sin(w.Mul(w.Pi(), x))), w.Exp(w.LogGamma(w.Sub(Int(1), x)).Neg()))
	case x.Lo().Magnitude() > MaxExponentBits && x.Positive():
		return outOfRange(true)
	}
	return p.Exp(w.LogGamma(x))
}

// coversPole is a quick test for some of the intervals that hold a pole of Γ.
func (x Interval) coversPole() bool { return x.Negative() && x.Width().Magnitude() > 0 }

// LogGamma encloses log Γ(x) for a positive x.
func (p Prec) LogGamma(x Interval) Interval {
	switch {
	case !x.Positive():
		return Interval{}
	case x.Accuracy() < narrowBits:
		return p.wideLogGamma(x)
	}
	w := p + guardBits + Prec(bits.Len(uint(p)))
	shift := p.stirlingShift(x)
	z := w.Add(x, Int(shift))
	sum := w.Sub(w.Mul(w.Sub(z, Int(1).Scale(-1)), w.Log(z)), z)
	sum = w.Add(sum, w.Log(w.Pi().Scale(1)).Scale(-1))
	sum = w.Add(sum, w.eulerMaclaurin(w.Inv(z).Scale(-1), Int(0), z, z.Magnitude()-int64(w)))
	product, _ := w.rising(x, shift, false)
	return p.Sub(sum, w.Log(product))
}

// wideLogGamma uses that log Γ is convex, with its least value −0.1214… at 1.4616….
func (p Prec) wideLogGamma(x Interval) Interval {
	value := hullAtEnds(x, p.LogGamma)
	if x.Overlaps(Between(dyadic(23, -4), dyadic(24, -4))) {
		value = Hull(value, Point(dyadic(-1, -3)))
	}
	return value
}

// Digamma encloses ψ(x) = Γ′(x)/Γ(x). It is invalid if x may hold a pole.
func (p Prec) Digamma(x Interval) Interval {
	w := p + guardBits
	switch {
	case x.coversPole():
		return Interval{}
	case x.Negative():
		long := w + Prec(x.WholeBits())
		angle := long.Mul(long.Pi(), x)
		return p.Sub(w.Digamma(w.Sub(Int(1), x)), w.Mul(w.Pi(), w.Div(w.Cos(angle), w.Sin(angle))))
	case !x.Positive():
		return Interval{}
	case x.Accuracy() < narrowBits:
		return atEndpoints(x, p.Digamma, Float{}, Inf(1))
	}
	shift := p.stirlingShift(x)
	z := w.Add(x, Int(shift))
	sum := w.Sub(w.Log(z), w.Inv(z).Scale(-1))
	sum = w.Sub(sum, w.eulerMaclaurin(w.Inv(w.Square(z)).Scale(-1), Int(1), z, -int64(w)))
	product, slope := w.rising(x, shift, true)
	return p.Sub(sum, w.Div(slope, product))
}

// stirlingShift returns how far to move x up for an asymptotic series to give p bits. At high
// precision a longer way pays, since it saves Bernoulli numbers.
func (p Prec) stirlingShift(x Interval) int64 {
	goal := int64(p)/4 + 16 + int64(p)*int64(min(p, 40000))/16000
	if Int(goal).Below(x) {
		return 0
	}
	return max(0, goal-x.lo.Floor().Int64())
}

// rising encloses x(x+1)…(x+count−1) and, if asked, its derivative, for a positive x.
//
// It multiplies out blocks of factors as polynomials with integer coefficients, so that each
// block takes one long product.
func (p Prec) rising(x Interval, count int64, withSlope bool) (product, slope Interval) {
	block := min(count, 4+int64(p)/1024)
	powers := []Interval{Int(1)}
	for i := range block {
		powers = append(powers, p.Mul(powers[i], x))
	}
	product, slope = Int(1), Int(0)
	for from := int64(0); from < count; from += block {
		value, derivative := Int(0), Int(0)
		for i, coefficient := range risingPolynomial(from, min(from+block, count)) {
			value = p.Add(value, p.Mul(BigInt(coefficient), powers[i]))
			if withSlope && i > 0 {
				derivative = p.Add(derivative, p.Mul(BigInt(new(big.Int).Mul(coefficient, big.NewInt(int64(i)))), powers[i-1]))
			}
		}
		if withSlope {
			slope = p.Add(p.Mul(slope, value), p.Mul(product, derivative))
		}
		product = p.Mul(product, value)
	}
	return product, slope
}

// risingPolynomial returns the coefficients of (x+from)…(x+to−1), the constant first.
func risingPolynomial(from, to int64) []*big.Int {
	coefficients := []*big.Int{big.NewInt(1)}
	var product, factor big.Int
	for k := from; k < to; k++ {
		factor.SetInt64(k)
		coefficients = append(coefficients, big.NewInt(1))
		for i := len(coefficients) - 2; i > 0; i-- {
			coefficients[i].Add(product.Mul(coefficients[i], &factor), coefficients[i-1])
		}
		coefficients[0].Mul(coefficients[0], &factor)
	}
	return coefficients
}
