package interval

import (
	"math"
	"math/big"
	"math/bits"
)

const (
	// guardBits is what a function works with beyond the precision that it was asked for.
	guardBits = 24
	// narrowBits is the accuracy from which an argument is treated in one piece. A wider one
	// is taken at its endpoints.
	narrowBits = 24
)

// termRatio gives the quotient of the coefficients k and k − 1 of a power series that starts
// with 1. Its magnitude is at most 1.
type termRatio func(k int64) (numerator, denominator int64)

// series encloses a power series at |x| ≤ 1/2, to about p bits after the point.
func (p Prec) series(x Interval, ratio termRatio) Interval {
	sum, slack := fixedSeries(x.lo.fixed(int64(p)), p, ratio)
	// The slope is at most Σ k/2^(k−1) = 4.
	spread := x.Width().fixed(int64(p) + 2)
	return p.fromFixed(sum, spread.Add(spread, big.NewInt(slack+1)))
}

// fromFixed returns (value ± slack)/2^p.
func (p Prec) fromFixed(value, slack *big.Int) Interval {
	unit := exponent{small: -int64(p)}
	return Between(newFloat(newInt().Sub(value, slack), unit), newFloat(newInt().Add(value, slack), unit))
}

// fixedSeries sums a power series at |x| ≤ 1/2, with all numbers scaled by 2^p. The true sum, even at a
// point one unit away from x, lies within slack units.
//
// It is Horner's rule in blocks (Paterson and Stockmeyer), so that n terms take 2√n long products.
// A power of x is off by at most 2 units and a partial sum is at most 2, so a step adds at most 8
// units of error and magnifies none. The tail adds 2 units, and moving x adds 4.
func fixedSeries(x *big.Int, p Prec, ratio termRatio) (sum *big.Int, slack int64) {
	count := termsNeeded(int(p)-x.BitLen(), p, ratio)
	block := int64(math.Sqrt(float64(count)))
	powers := make([]*big.Int, block+1)
	powers[0] = shifted(big.NewInt(1), int64(p))
	product, factor, rest := newInt(), newInt(), newInt()
	for i := range block {
		powers[i+1] = shifted(product.Mul(powers[i], x), -int64(p))
	}
	sum = newInt()
	for k := count; k > 0; k-- {
		if k%block == 0 {
			sum.Rsh(product.Mul(sum, powers[block]), uint(p))
		}
		numerator, denominator := ratio(k)
		product.Mul(sum, factor.SetInt64(numerator))
		sum.QuoRem(product, factor.SetInt64(denominator), rest)
		sum.Add(sum, powers[(k-1)%block])
	}
	return sum, 8*count + 6
}

// termsNeeded returns an index whose term is below 2^−p, given that |x| ≤ 2^−smallness.
func termsNeeded(smallness int, p Prec, ratio termRatio) int64 {
	count := int64(0)
	for gained := 0; gained < int(p); {
		count++
		numerator, denominator := ratio(count)
		gained += max(smallness, 1) + bits.Len64(uint64(denominator/max(numerator, -numerator))) - 1
	}
	return count
}

// The series of eˣ, and of sin(z)/z, atanh(z)/z and atan(z)/z in x = z².
func expRatio(k int64) (int64, int64)   { return 1, k }
func sinRatio(k int64) (int64, int64)   { return -1, 2 * k * (2*k + 1) }
func atanhRatio(k int64) (int64, int64) { return 2*k - 1, 2*k + 1 }
func atanRatio(k int64) (int64, int64)  { return 1 - 2*k, 2*k + 1 }

// oddSeries encloses z times a series in z², for |z| ≤ 0.7.
func (p Prec) oddSeries(z Interval, ratio termRatio) Interval {
	return p.Mul(z, p.series(p.Square(z), ratio))
}

// reductionBits is how small to make an argument before summing a series at it.
func (p Prec) reductionBits() int64 { return int64(math.Cbrt(float64(p))) + 2 }

// atEndpoints encloses an increasing function f from its values at the ends of x.
func atEndpoints(x Interval, f func(Interval) Interval, atMinusInf, atPlusInf Float) Interval {
	lo, hi := atMinusInf, atPlusInf
	if !x.lo.IsInf() {
		lo = f(Point(x.lo)).Lo()
	}
	if !x.hi.IsInf() {
		hi = f(Point(x.hi)).Hi()
	}
	return Between(lo, hi)
}
