package interval

import (
	"math/big"
	"math/bits"
	"sync/atomic"
)

// constant remembers the best enclosure computed so far. Goroutines that race each store a true one.
type constant struct{ best atomic.Pointer[knownTo] }

type knownTo struct {
	prec  Prec
	value Interval
}

var cachedPi, cachedLog2, cachedEulerGamma constant

// at returns the constant rounded outwards, which does not depend on what was asked before,
// unless it lies within 2^−64 units of a p-bit number.
func (c *constant) at(p Prec, compute func(Prec) Interval) Interval {
	best := c.best.Load()
	if best == nil || best.prec < p+64 {
		ample := p + p/16 + 192
		best = &knownTo{prec: ample, value: compute(ample)}
		c.best.Store(best)
	}
	return p.Round(best.value)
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

// EulerGamma encloses Euler's constant γ.
func (p Prec) EulerGamma() Interval {
	return cachedEulerGamma.at(p, Prec.brentMcMillan)
}

// brentMcMillan uses that Σ bₖ·(Hₖ − log n)/Σ bₖ, with bₖ = (nᵏ/k!)², is above γ by less than π·e^(−4n).
func (p Prec) brentMcMillan() Interval {
	n := int64(p)*7/40 + 2
	square := Int(n * n)
	weight, weighted := Int(1), p.Log(Int(n)).Neg()
	bottom, top := weight, weighted
	for k := int64(1); k <= n*18/5+1; k++ {
		weight = p.Div(p.Mul(weight, square), Int(k*k))
		weighted = p.Div(p.Add(p.Mul(weighted, square), p.Mul(weight, Int(k))), Int(k*k))
		bottom, top = p.Add(bottom, weight), p.Add(top, weighted)
	}
	// The terms now fall by more than half each time, so the last one bounds the rest.
	ratio := p.Div(p.Add(top, weighted.PlusMinus()), p.Add(bottom, weight.PlusMinus()))
	return p.Add(ratio, Int(1).Scale(-int64(p)).PlusMinus())
}

// arcOfInverse encloses atanh(1/q) if sign is 1, and atan(1/q) if it is −1.
func (p Prec) arcOfInverse(q, sign int64) Interval {
	count := int64(p)/int64(bits.Len64(uint64(q*q))-1) + 2
	top, odds, power := splitArc(sign*q*q, 0, count)
	sum := p.Div(BigInt(top.Mul(top, big.NewInt(sign*q))), BigInt(odds.Mul(odds, power)))
	return p.Add(sum, Int(1).Scale(-int64(p)).PlusMinus())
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
