package interval

import (
	"math/big"
	"sync"
)

// tangents caches the tangent numbers 1, 2, 16, 272, …, from which the Bernoulli numbers follow.
var tangents struct {
	sync.Mutex
	numbers []*big.Int
	column  []big.Int // the last column of Knuth and Buckholtz's triangle
}

// tangent returns the k-th tangent number, for k ≥ 1.
func tangent(k int) *big.Int {
	tangents.Lock()
	defer tangents.Unlock()
	var factor, own, carried big.Int
	for j := len(tangents.numbers); j < k; j++ {
		tangents.column = append(tangents.column, big.Int{})
		column := tangents.column
		column[0].MulRange(1, int64(j))
		for i := 1; i <= j; i++ {
			own.Mul(&column[i], factor.SetInt64(int64(j-i)))
			column[i].Add(&own, carried.Mul(&column[i-1], factor.SetInt64(int64(j-i+2))))
		}
		tangents.numbers = append(tangents.numbers, new(big.Int).Set(&column[j]))
	}
	return tangents.numbers[k-1]
}

// evenBernoulli returns B₂ₖ as a fraction, not in lowest terms.
func evenBernoulli(k int) (numerator, denominator *big.Int) {
	numerator = new(big.Int).Mul(tangent(k), big.NewInt(int64(2*k)))
	if k%2 == 0 {
		numerator.Neg(numerator)
	}
	fours := shifted(big.NewInt(1), int64(2*k))
	return numerator, shifted(fours.Sub(fours, big.NewInt(1)), int64(2*k))
}

// Bernoulli returns the Bernoulli number Bₙ, with B₁ = −1/2. The cost grows as n³.
func Bernoulli(n int) *big.Rat {
	switch {
	case n == 0:
		return big.NewRat(1, 1)
	case n == 1:
		return big.NewRat(-1, 2)
	case n%2 == 1:
		return new(big.Rat)
	}
	return new(big.Rat).SetFrac(evenBernoulli(n / 2))
}

// eulerMaclaurin encloses the correction Σ B₂ₖ·cₖ, remainder included, to a sum of t^−s from z
// onwards. c₁ is first, and cₖ₊₁/cₖ = (s+2k−1)(s+2k)/((2k+1)(2k+2)·z²). It stops at a term
// below 2^negligible, or where the terms turn and grow.
func (p Prec) eulerMaclaurin(first, s, z Interval, negligible int64) Interval {
	sum, c, square := Int(0), first, p.Square(z)
	divisor, inverse := square, Int(1)
	if !square.IsPoint() {
		// A long divisor is inverted once. A short one is quicker to divide by.
		divisor, inverse = Int(1), p.Inv(square)
	}
	w, previous := p, int64(farOff)
	for k := int64(1); ; k++ {
		numerator, denominator := evenBernoulli(int(k))
		term := w.Mul(c, w.Div(w.Round(BigInt(numerator)), BigInt(denominator).trimmed()))
		sum = p.Add(sum, term)
		size := term.Magnitude()
		if (size <= negligible || size >= previous) && Int(1-2*k).Below(s) {
			return p.Add(sum, eulerMaclaurinRemainder(term))
		}
		// Later terms are smaller, and need fewer bits.
		w, previous = Prec(min(int64(p), max(0, size-negligible)+2*guardBits)), size
		c = w.Mul(c, w.Mul(w.Add(s, Int(2*k-1)), w.Add(s, Int(2*k))))
		c = w.Div(w.Mul(c, w.Round(inverse)), w.Mul(w.Round(divisor), Int((2*k+1)*(2*k+2))))
	}
}

// eulerMaclaurinRemainder bounds what follows the term k: once s + 2k > 1, |remainder| ≤ |term|.
func eulerMaclaurinRemainder(term Interval) Interval { return term.PlusMinus() }

// trimmed returns the point x without the trailing zeros of its mantissa.
func (x Interval) trimmed() Interval {
	zeros := int64(x.lo.mantissa.TrailingZeroBits())
	return Point(newFloat(shifted(x.lo.mantissa, -zeros), x.lo.exp.offset(zeros)))
}
