package interval

import (
	"math"
	"math/big"
)

// MaxExponentBits bounds the argument of Exp: beyond ±2^MaxExponentBits it overflows or underflows.
// That is a little past 10^10000.
const MaxExponentBits = 34000

// Exp encloses eˣ.
func (p Prec) Exp(x Interval) Interval {
	whole := x.Magnitude()
	switch {
	case !x.valid:
		return x
	case x.Width().Magnitude() > -narrowBits:
		return atEndpoints(x, p.Exp, Float{}, Inf(1))
	case whole > MaxExponentBits:
		return outOfRange(x.Positive())
	case whole < -int64(p):
		// 1 + x ≤ eˣ ≤ 1 + x + x², which keeps the side of 1.
		return p.Add(Int(1), p.Add(x, Hull(Int(0), p.Square(x))))
	case whole <= 0:
		return p.expOfFraction(x)
	}
	w := p + Prec(whole) + guardBits
	log2 := w.Log2()
	twos := (Prec(whole) + guardBits).quo(x.lo, log2.lo, down).fixed(0)
	return p.expOfFraction(w.Sub(x, w.Mul(BigInt(twos), log2))).scaled(exponentOf(twos))
}

func outOfRange(overflow bool) Interval {
	edge := shifted(big.NewInt(1), MaxExponentBits)
	if overflow {
		return Between(NewFloat(big.NewInt(1), edge), Inf(1))
	}
	return Between(Float{}, NewFloat(big.NewInt(1), edge.Neg(edge)))
}

// expOfFraction encloses eˣ for a narrow x within ±1, as (e^(x/2^h))^(2^h).
func (p Prec) expOfFraction(x Interval) Interval {
	halvings := max(0, p.reductionBits()+x.Magnitude())
	w := p + guardBits + Prec(halvings)
	value, slack := fixedSeries(x.lo.fixed(int64(w)-halvings), w, expRatio)
	square := newInt()
	for range halvings {
		value.Rsh(square.Mul(value, value), uint(w))
	}
	// A squaring doubles the error, multiplies it by the value and adds a unit. The values multiply to
	// less than e. Across the width of x the slope is below 4.
	spread := x.Width().fixed(int64(w) + 2)
	spread.Add(spread, shifted(big.NewInt(slack+2), halvings+2))
	return p.Round(w.fromFixed(value, spread))
}

// Log encloses the natural logarithm. It is invalid unless x is positive.
func (p Prec) Log(x Interval) Interval {
	switch {
	case !x.Positive():
		return Interval{}
	case x.Accuracy() < narrowBits:
		return atEndpoints(x, p.Log, Float{}, Inf(1))
	}
	twos := x.lo.top()
	estimate := x.lo.scaled(twos.neg()).Float64()
	if estimate < math.Sqrt2/2 {
		twos, estimate = twos.offset(-1), 2*estimate
	}
	w := p + guardBits
	return p.Add(w.logNearOne(x.scaled(twos.neg()), estimate), w.Mul(BigInt(twos.big()), w.Log2()))
}

// logNearOne encloses log x for a narrow x close to estimate, which lies between 1/√2 and √2.
func (p Prec) logNearOne(x Interval, estimate float64) Interval {
	const shortSeries, guessBits = 400, 52
	guess := Int(0)
	if p > shortSeries && math.Abs(estimate-1) > 1e-9 {
		// Any guess is sound. A good one leaves a series that gains 100 bits a term.
		guess = Point(dyadic(int64(math.Ldexp(math.Log(estimate), guessBits)), -guessBits))
		x = p.Mul(x, p.expOfFraction(guess.Neg()))
	}
	z := p.Div(p.Sub(x, Int(1)), p.Add(x, Int(1)))
	return p.Add(guess, p.oddSeries(z, atanhRatio).Scale(1))
}

// Sinh encloses the hyperbolic sine.
func (p Prec) Sinh(x Interval) Interval {
	if x.Magnitude() < -2 {
		return p.Round((p + guardBits).oddSeries(x, sinhRatio))
	}
	w := p + guardBits
	return p.Sub(w.Exp(x), w.Exp(x.Neg())).Scale(-1)
}

func sinhRatio(k int64) (int64, int64) { return 1, 2 * k * (2*k + 1) }

// Cosh encloses the hyperbolic cosine.
func (p Prec) Cosh(x Interval) Interval {
	w := p + guardBits
	return p.Add(Int(1), w.Square(w.Sinh(x.Scale(-1))).Scale(1))
}

// Tanh encloses the hyperbolic tangent.
func (p Prec) Tanh(x Interval) Interval {
	w := p + guardBits
	if x.Magnitude() < -2 {
		return p.Div(w.Sinh(x), w.Cosh(x))
	}
	return p.Sub(Int(1), w.Div(Int(2), w.Add(w.Exp(x.Scale(1)), Int(1))))
}
