package interval

import (
	"math/big"
	"math/bits"
	"sync/atomic"
)

// constant remembers the best enclosure computed so far, and how it was last rounded. Goroutines that
// race each store a true one.
type constant struct{ best, rounded atomic.Pointer[knownTo] }

type knownTo struct {
	prec  Prec
	value Interval
}

// Logarithms start from the nearest of the knots k/2^knotBits between 3/4 and 3/2.
const (
	knotBits  = 7
	knots     = 1 << knotBits
	leastKnot = 3 * knots / 4
)

var (
	cachedPi, cachedLog2, cachedEulerGamma constant
	cachedKnotLogs                         [leastKnot + 1]constant
)

// at returns the constant rounded outwards, which does not depend on what was asked before,
// unless it lies within 2^−64 units of a p-bit number.
func (c *constant) at(p Prec, compute func(Prec) Interval) Interval {
	if last := c.rounded.Load(); last != nil && last.prec == p {
		return last.value
	}
	best := c.best.Load()
	if best == nil || best.prec < p+64 {
		ample := p + p/16 + 192
		best = &knownTo{prec: ample, value: compute(ample)}
		c.best.Store(best)
	}
	rounded := &knownTo{prec: p, value: p.Round(best.value)}
	c.rounded.Store(rounded)
	return rounded.value
}

// Pi encloses π.
func (p Prec) Pi() Interval {
	return cachedPi.at(p, func(w Prec) Interval {
		return w.Sub(w.arcOfInverse(5, -1).Scale(4), w.arcOfInverse(239, -1).Scale(2))
	})
}

// Log2 encloses log 2.
func (p Prec) Log2() Interval {
	return cachedLog2.at(p, func(w Prec) Interval {
		first := w.Mul(Int(18), w.arcOfInverse(26, 1))
		return w.Add(first, w.Sub(w.arcOfInverse(8749, 1).Scale(3), w.arcOfInverse(4801, 1).Scale(1)))
	})
}

// logOfKnot encloses log(knot/2^knotBits).
func (p Prec) logOfKnot(knot int64) Interval {
	if knot == knots {
		return Int(0)
	}
	return cachedKnotLogs[knot-leastKnot].at(p, func(w Prec) Interval {
		return w.oddSeries(w.Div(Int(knot-knots), Int(knot+knots)), atanhRatio).Scale(1)
	})
}

// EulerGamma encloses Euler's constant γ.
func (p Prec) EulerGamma() Interval {
	return cachedEulerGamma.at(p, func(w Prec) Interval {
		n := int64(w)*7/40 + 2
		return w.brentMcMillan(n, n*18/5+1)
	})
}

// brentMcMillan encloses γ, from so many terms of the series at n.
func (p Prec) brentMcMillan(n, terms int64) Interval {
	top, bottom := p.besselSums(n, terms)
	return p.Sub(p.Div(top, bottom), brentMcMillanError(n))
}

// brentMcMillanError uses that the quotient of besselSums is above γ by less than π·e^(−4n) < 2^(2 − 23n/4).
func brentMcMillanError(n int64) Interval { return Hull(Int(0), Int(1).Scale(2-23*n/4)) }

// besselSums encloses Σ bₖ·(Hₖ − log n) and Σ bₖ, with bₖ = (nᵏ/k!)², from at least 2n terms.
func (p Prec) besselSums(n, terms int64) (top, bottom Interval) {
	square := Int(n * n)
	weight, weighted := Int(1), p.Log(Int(n)).Neg()
	bottom, top = weight, weighted
	for k := int64(1); k <= terms; k++ {
		weight = p.Div(p.Mul(weight, square), Int(k*k))
		weighted = p.Div(p.Add(p.Mul(weighted, square), p.Mul(weight, Int(k))), Int(k*k))
		bottom, top = p.Add(bottom, weight), p.Add(top, weighted)
	}
	return p.Add(top, halvingTail(weighted)), p.Add(bottom, halvingTail(weight))
}

// halvingTail bounds the terms after last, if each is at most half the one before: |last|·(1/2 + 1/4 + …) = |last|.
func halvingTail(last Interval) Interval { return last.PlusMinus() }

// arcOfInverse encloses atanh(1/q) if sign is 1, and atan(1/q) if it is −1.
func (p Prec) arcOfInverse(q, sign int64) Interval {
	return p.arcSeries(q, sign, int64(p)/int64(bits.Len64(uint64(q*q))-1)+2)
}

// arcSeries encloses the same from so many terms.
func (p Prec) arcSeries(q, sign, count int64) Interval {
	top, odds, power := splitArc(sign*q*q, 0, count)
	sum := p.Div(BigInt(top.Mul(top, big.NewInt(sign*q))), BigInt(odds.Mul(odds, power)))
	return p.Add(sum, arcTail(q, count))
}

// arcTail bounds the terms from count on, for q ≥ 2: Σ q^−(2k+1) ≤ q^(−2·count).
func arcTail(q, count int64) Interval {
	return Int(1).Scale(-count * int64(bits.Len64(uint64(q*q))-1)).PlusMinus()
}

// splitArc returns Σ 1/((2k+1)·base^(k−from+1)) over from ≤ k < to as top/(odds·power), by binary splitting.
func splitArc(base, from, to int64) (top, odds, power *big.Int) {
	if to-from == 1 {
		return big.NewInt(1), big.NewInt(2*from + 1), big.NewInt(base)
	}
	top, odds, power = splitArc(base, from, (from+to)/2)
	laterTop, laterOdds, laterPower := splitArc(base, (from+to)/2, to)
	top.Mul(top.Mul(top, laterOdds), laterPower)
	top.Add(top, laterTop.Mul(laterTop, odds))
	return top, odds.Mul(odds, laterOdds), power.Mul(power, laterPower)
}
