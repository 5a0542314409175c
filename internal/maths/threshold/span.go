package threshold

import (
	"errors"

	"github.com/ratecheck/ratecheck/internal/maths/certify"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

const (
	// scaleCount counts the scales n, log n, log log n and log log log n.
	scaleCount = 4
	// functionProducts is about what an exponential costs, in products.
	functionProducts = 20
)

// span is a range of n that starts at 1 or later, and may have no end.
type span struct {
	machine *certify.Machine
	prec    interval.Prec
	// first and last enclose each scale at the two ends, and then the logarithm of the last scale.
	// Only the first count scales are used: those are at least 1 all along the span.
	first, last [scaleCount + 1]interval.Interval
	count       int
	bounded     bool
	// smoothsSteps makes floor(u) stand for u − θ, with θ any constant in [0, 1].
	smoothsSteps bool
}

// noBound is the panic of an expansion that finds no bound. It carries an error if no other
// span will fare better.
type noBound struct{ fatal error }

func newSpan(machine *certify.Machine, prec interval.Prec, from, to interval.Float) *span {
	s := &span{machine: machine, prec: prec, bounded: !to.IsInf()}
	s.first[0], s.last[0] = interval.Point(from), interval.Between(from, to)
	if s.bounded {
		s.last[0] = interval.Point(to)
	}
	for ; s.count < scaleCount && interval.Int(1).AtMost(s.first[s.count]); s.count++ {
		s.spend(4 * functionProducts)
		s.first[s.count+1], s.last[s.count+1] = prec.Log(s.first[s.count]), prec.Log(s.last[s.count])
	}
	return s
}

func (s *span) require(condition bool) {
	if !condition {
		panic(noBound{})
	}
}

func (s *span) check(err error) {
	if isFatal(err) {
		panic(noBound{err})
	}
	s.require(err == nil)
}

// isFatal reports whether err is the end of the budget or of the context.
func isFatal(err error) bool {
	failure, ok := errors.AsType[*certify.Failure](err)
	return err != nil && (!ok || failure.Cause == certify.Exhausted)
}

// spend pays double, for the exponents and slices that go with each product.
func (s *span) spend(products int64) { s.check(s.machine.Spend(2*products, s.prec)) }

// scale encloses scale k all along the span.
func (s *span) scale(k int) interval.Interval { return interval.Hull(s.first[k], s.last[k]) }

// monomial is a product of powers of the scales.
type monomial [scaleCount]scalar

// scaleMonomial returns scale k, or 1 if k is negative.
func scaleMonomial(k int) (m monomial) {
	zero := whole(0)
	for i := range m {
		m[i] = zero
	}
	if k >= 0 {
		m[k] = whole(1)
	}
	return m
}

func (s *span) monomialProduct(a, b monomial) monomial {
	for k := range a {
		a[k] = s.plus(a[k], b[k])
	}
	return a
}

func (s *span) monomialPower(m monomial, power scalar) monomial {
	for k := range m {
		m[k] = s.times(m[k], power)
	}
	return m
}

func (s *span) monomialRatio(a, b monomial) monomial {
	return s.monomialProduct(a, s.monomialPower(b, whole(-1)))
}

func (s *span) sameMonomial(a, b monomial) bool {
	for k := range a {
		if !s.same(a[k], b[k]) {
			return false
		}
	}
	return true
}

// compareGrowth orders monomials by their largest exponents. It guides choices, and proves nothing.
func compareGrowth(a, b monomial) int {
	for k := range a {
		if order := a[k].box.Hi().Cmp(b[k].box.Hi()); order != 0 {
			return order
		}
	}
	return 0
}

// monomialRange encloses m all along the span. As the scales are at least 1, m lies between the
// monomials with its least and its greatest exponents.
func (s *span) monomialRange(m monomial) interval.Interval {
	var least, greatest [scaleCount]interval.Interval
	fixed := true
	for k, exponent := range m {
		least[k], greatest[k] = endOf(exponent.box.Lo()), endOf(exponent.box.Hi())
		fixed = fixed && exponent.isConstant()
	}
	if fixed {
		for k, exponent := range m {
			least[k] = exponent.box
		}
		return s.prec.Exp(s.logRange(least))
	}
	return s.prec.Exp(interval.Between(s.logRange(least).Lo(), s.logRange(greatest).Hi()))
}

// endOf returns the point x, or an invalid interval if it is infinite.
func endOf(x interval.Float) interval.Interval {
	if x.IsInf() {
		return interval.Interval{}
	}
	return interval.Point(x)
}

// logRange encloses the logarithm of the monomial with the given exponents. It may be invalid.
func (s *span) logRange(exponents [scaleCount]interval.Interval) interval.Interval {
	s.spend(2*functionProducts + 16)
	atFirst, atLast, anywhere := interval.Int(0), interval.Int(0), interval.Int(0)
	for k, exponent := range exponents[:s.count] {
		atFirst = s.prec.Add(atFirst, s.prec.Mul(exponent, s.first[k+1]))
		atLast = s.prec.Add(atLast, s.prec.Mul(exponent, s.last[k+1]))
		anywhere = s.prec.Add(anywhere, s.prec.Mul(exponent, s.scale(k+1)))
	}
	switch sign, monotone := s.trend(exponents).Sign(); {
	case !monotone:
		return anywhere
	case s.bounded || sign == 0:
		return interval.Hull(atFirst, atLast)
	case sign < 0:
		return interval.Between(interval.Inf(-1), atFirst.Hi())
	}
	return interval.Between(atFirst.Lo(), interval.Inf(1))
}

// trend encloses the derivative of a monomial's logarithm with respect to the logarithm of its
// fastest scale: a + b/log n + c/(log n·log log n) + … for nᵃ·logᵇ n·(log log n)ᶜ….
func (s *span) trend(exponents [scaleCount]interval.Interval) interval.Interval {
	trend, weight, started := interval.Int(0), interval.Int(1), false
	for k, exponent := range exponents[:s.count] {
		if started {
			weight = s.prec.Div(weight, s.scale(k))
		}
		trend = s.prec.Add(trend, s.prec.Mul(exponent, weight))
		started = started || !varying(exponent).isZero()
	}
	return trend
}
