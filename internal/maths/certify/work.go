package certify

import (
	"context"
	"math"
	"sync/atomic"

	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// Work is counted in units of very roughly a nanosecond. The weights are a model, and only
// decide when to give up.
const (
	baseBudget = 1_200_000_000
	nodeCost   = 600
)

type sharedKey struct{}

// WithShare returns a context in which all evaluations together may spend that share of the budget
// of one. Unlike a deadline, it stops them at the same place on every computer.
func WithShare(ctx context.Context, share float64) context.Context {
	left := new(atomic.Int64)
	left.Store(int64(share * baseBudget))
	return context.WithValue(ctx, sharedKey{}, left)
}

// budget grows a little with the precision, so that Γ is within reach at 10,000 digits.
func budget(prec interval.Prec) int64 { return baseBudget + 15000*productCost(prec) }

// productCost follows Karatsuba's exponent.
func productCost(prec interval.Prec) int64 {
	words := int64(prec) / 64
	return nodeCost + 20*words*int64(math.Sqrt(float64(words)))
}

// functionProducts is what an exponential costs, in products.
func functionProducts(prec interval.Prec) int64 { return 2 * int64(math.Cbrt(float64(prec))) }

func (m *Machine) setPrec(prec interval.Prec) { m.prec, m.productCost = prec, productCost(prec) }

func (m *Machine) charge(work int64) {
	if m.work -= work; m.work < 0 || m.shared != nil && m.shared.Add(-work) < 0 || m.ctx.Err() != nil {
		fail(exact.Spent, nil, "the value takes more work than the limit allows")
	}
}

func (m *Machine) spend(products int64) { m.charge(products * m.productCost) }

// spendFunctions pays for some exponentials or logarithms, worked with extra bits.
func (m *Machine) spendFunctions(count, extra int64) {
	prec := m.prec + interval.Prec(extra)
	m.charge(count * functionProducts(prec) * productCost(prec))
}

// spendStirling pays for an asymptotic series at x, with extra bits. The larger x is, the shorter the series.
func (m *Machine) spendStirling(x interval.Interval, extra int64) {
	prec := m.prec + interval.Prec(extra)
	terms := int64(prec) / (2 * max(min(x.Abs().Lo().Magnitude(), int64(prec))-8, 8))
	m.charge((12*functionProducts(prec) + 5*terms) * productCost(prec))
	// A small x is first moved up, with one short product for each step.
	if steps := int64(prec)/4 + int64(prec)*int64(prec)/16000; x.Abs().Lo().Float64() < float64(steps) {
		m.charge(steps * (5*nodeCost + int64(prec)/2))
	}
}

// spendZeta pays for ζ(s, a), which adds a power for every third bit unless a is large.
func (m *Machine) spendZeta(s, a interval.Interval) {
	m.spendStirling(a, 0)
	if a.Lo().Magnitude() > 16 {
		return
	}
	powers := int64(m.prec)/3 + 16
	if s.Positive() {
		// The terms may die out sooner.
		powers = int64(min(float64(powers), 1+math.Exp2(float64(m.prec)/s.Lo().Float64())*(1+a.Hi().Float64())))
	}
	if m.enclosed(s.Scale(1)).integer() != nil {
		m.spend(8 * powers)
	} else {
		m.spendFunctions(4*powers, 0)
	}
}
