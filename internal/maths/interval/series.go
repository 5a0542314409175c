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
func (p Prec) series(x Interval, ratio termRatio) Interval { return p.seriesTo(int(p), x, ratio) }

// seriesTo is series, cut off at a term below 2^−goal.
func (p Prec) seriesTo(goal int, x Interval, ratio termRatio) Interval {
	sum, slack := p.fixedSeries(goal, x.lo.fixed(int64(p)), ratio)
	return p.fromFixed(sum, slack.Add(slack, p.acrossWidth(x)))
}

// acrossWidth bounds, in units of 2^−p, how far a function with a slope of at most 4 moves across x.
// That is the slope of the series here, as Σ k/2^(k−1) = 4, and of eˣ up to 1.
func (p Prec) acrossWidth(x Interval) *big.Int {
	spread := x.Width().fixed(int64(p) + 2)
	return spread.Add(spread, big.NewInt(1))
}

// fromFixed returns (value ± slack)/2^p. It uses up value.
func (p Prec) fromFixed(value, slack *big.Int) Interval {
	unit, lo := exponent{small: -int64(p)}, newInt().Sub(value, slack)
	return Between(newFloat(lo, unit), newFloat(value.Add(value, slack), unit))
}

// fixedSeries sums a power series at |x| ≤ 1/2, with all numbers scaled by 2^p, up to a term below
// 2^−goal. The true sum, even at a point one unit away from x, lies within slack units.
func (p Prec) fixedSeries(goal int, x *big.Int, ratio termRatio) (sum, slack *big.Int) {
	count := termsNeeded(int(p)-x.BitLen(), goal, ratio)
	slack = p.seriesTail(goal)
	return p.partialSum(x, ratio, count), slack.Add(slack, big.NewInt(seriesRounding(count)))
}

// seriesTail bounds the terms from one below 2^−goal on. Each is at most half the one before, so
// their sum is below 2·2^−goal.
func (p Prec) seriesTail(goal int) *big.Int { return shifted(big.NewInt(2), int64(int(p)-goal)) }

// seriesRounding bounds the error of partialSum. A power of x is off by at most 2 units and a partial
// sum is at most 2, so a step adds at most 8 units and magnifies none. Moving x by a unit adds 4.
func seriesRounding(count int64) int64 { return 8*count + 4 }

// partialSum adds so many terms, by Horner's rule in blocks (Paterson and Stockmeyer), so that n terms
// take 2√n long products. Divisions are slow, so it divides only when the divisors fill a word.
func (p Prec) partialSum(x *big.Int, ratio termRatio, count int64) *big.Int {
	block := int64(math.Sqrt(float64(count)))
	numbers := p.scratch(int(block) + 5)
	sum, product, factor, rest, powers := &numbers[0], &numbers[1], &numbers[2], &numbers[3], numbers[4:]
	powers[0].Lsh(factor.SetInt64(1), uint(p))
	for i := range block {
		powers[i+1].Rsh(product.Mul(&powers[i], x), uint(p))
	}
	divisor := int64(1) // the partial sum is sum/divisor
	for k := count; k > 0; k-- {
		if k%block == 0 {
			sum.Rsh(product.Mul(sum, &powers[block]), uint(p))
		}
		numerator, denominator := ratio(k)
		if bits.Len64(uint64(divisor))+bits.Len64(uint64(denominator)) > 63 {
			sum.QuoRem(sum, factor.SetInt64(divisor), rest)
			divisor = 1
		}
		if divisor *= denominator; numerator != 1 {
			sum, product = product.Mul(sum, factor.SetInt64(numerator)), sum
		}
		sum.Add(sum, product.Mul(&powers[(k-1)%block], factor.SetInt64(divisor)))
	}
	sum.QuoRem(sum, factor.SetInt64(divisor), rest)
	return sum
}

// scratch returns integers with room for a product of two fixed-point numbers, from two allocations.
func (p Prec) scratch(count int) []big.Int {
	words := 2*int(p)/bits.UintSize + 4
	numbers, room := make([]big.Int, count), make([]big.Word, count*words)
	for i := range numbers {
		numbers[i].SetBits(room[i*words : i*words : (i+1)*words])
	}
	return numbers
}

// termsNeeded returns an index whose term is below 2^−goal, given that |x| ≤ 2^−smallness.
func termsNeeded(smallness, goal int, ratio termRatio) int64 {
	count := int64(0)
	for gained := 0; gained < goal; {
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

// hullAtEnds holds the values of f at the ends of x, where f must tend to +∞ if x does.
func hullAtEnds(x Interval, f func(Interval) Interval) Interval {
	value := f(Point(x.lo))
	switch {
	case x.hi.IsInf():
		value.hi = x.hi
	case !x.IsPoint():
		value = Hull(value, f(Point(x.hi)))
	}
	return value
}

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
