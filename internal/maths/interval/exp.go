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
		return p.expOfTiny(x)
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

// expOfTiny uses 1 + x ≤ eˣ ≤ 1 + x + x² for |x| ≤ 1, which keeps the side of 1.
func (p Prec) expOfTiny(x Interval) Interval {
	return p.Add(Int(1), p.Add(x, Hull(Int(0), p.Square(x))))
}

// expOfFraction encloses eˣ for a narrow x within ±1.
func (p Prec) expOfFraction(x Interval) Interval {
	halvings := max(0, p.reductionBits()+x.Magnitude())
	return p.Round((p + guardBits + Prec(halvings)).expBySquaring(x, halvings))
}

// expBySquaring encloses eˣ as (e^(x/2^h))^(2^h), where x/2^h lies within ±1/2.
func (p Prec) expBySquaring(x Interval, halvings int64) Interval {
	value, slack := p.fixedSeries(int(p), x.lo.fixed(int64(p)-halvings), expRatio)
	square := newInt()
	for range halvings {
		value.Rsh(square.Mul(value, value), uint(p))
	}
	slack = afterSquarings(slack, halvings)
	return p.fromFixed(value, slack.Add(slack, p.acrossWidth(x)))
}

// afterSquarings bounds what becomes of an error. A squaring doubles it, multiplies it by the value and
// adds a unit. The values multiply to less than e, so it stays below 4·2^h·(slack + 2).
func afterSquarings(slack *big.Int, halvings int64) *big.Int {
	return slack.Lsh(slack.Add(slack, big.NewInt(2)), uint(halvings+2))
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
	if estimate < leastKnot/float64(knots) {
		twos, estimate = twos.offset(-1), 2*estimate
	}
	w := p + guardBits
	return p.Add(w.logNearOne(x.scaled(twos.neg()), estimate), w.Mul(BigInt(twos.big()), w.Log2()))
}

// logNearOne encloses log x for a narrow x close to estimate, which lies between 3/4 and 3/2. It is
// log c + 2·atanh((x − c)/(x + c)) for any c, and a close c leaves a short series.
func (p Prec) logNearOne(x Interval, estimate float64) Interval {
	const longSeries, guessBits = 6000, 52
	var c, log Interval
	if p > longSeries && math.Abs(estimate-1) > 1e-9 {
		log = Point(dyadic(int64(math.Ldexp(math.Log(estimate), guessBits)), -guessBits))
		x, c = p.Mul(x, p.expOfFraction(log.Neg())), Int(1)
	} else {
		knot := int64(estimate*knots + 0.5)
		c, log = Point(dyadic(knot, -knotBits)), p.logOfKnot(knot)
	}
	offset := p.Sub(x, c)
	if sign, known := offset.Sign(); known && sign == 0 {
		return log
	}
	return p.Add(log, p.oddSeries(p.Div(offset, p.Add(x, c)), atanhRatio).Scale(1))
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
