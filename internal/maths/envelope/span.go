package envelope

import (
	"slices"

	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
	"github.com/ratecheck/ratecheck/internal/maths/logpower"
)

const (
	// scaleCount counts the scales n, log n, log log n and log log log n.
	scaleCount = 4
	// functionProducts is about what an exponential costs, in products.
	functionProducts = 20
	// fewTerms is how many monomials are kept apart to find a sign.
	fewTerms = 6
)

// span is a Span with its scales, and the detail in which functions are expanded on it.
type span struct {
	Span
	prec interval.Prec
	// first and last enclose each scale at the two ends, and then the logarithm of the last scale.
	// Only the first count scales are used: those are at least 1 all along the span.
	first, last [scaleCount + 1]interval.Interval
	count       int

	terms      int // how many monomials an expansion keeps apart
	order      int // of the remainder in Taylor's formula
	keepsWaves bool
	oscillates bool // a sine or cosine of something that grows was met
}

func newSpan(of Span) *span {
	s := &span{Span: of, prec: of.Prec, terms: fewTerms, order: 1}
	s.first[0], s.last[0] = interval.Point(s.From), interval.Between(s.From, s.To)
	if !s.To.IsInf() {
		s.last[0] = interval.Point(s.To)
	}
	for ; s.count < scaleCount && interval.Int(1).AtMost(s.first[s.count]); s.count++ {
		s.spend(4 * functionProducts)
		s.first[s.count+1], s.last[s.count+1] = s.prec.Log(s.first[s.count]), s.prec.Log(s.last[s.count])
	}
	return s
}

func (s *span) require(condition bool) {
	if !condition {
		panic(&exact.Failure{Kind: exact.Obstacle})
	}
}

// spend pays double, for the exponents and slices that go with each product.
func (s *span) spend(products int64) { s.Evaluator.Spend(2*products, s.prec) }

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

func (m monomial) isConstant() bool {
	return !slices.ContainsFunc(m[:], func(exponent scalar) bool { return !exponent.isConstant() })
}

// extreme returns m with each exponent that varies at one end of its range, or invalid if that is
// infinite. As the scales are at least 1, that bounds m from the same side.
func (m monomial) extreme(end func(interval.Interval) interval.Float) logpower.Monomial {
	exponents := make(logpower.Monomial, len(m))
	for k, exponent := range m {
		if exponent.isConstant() {
			exponents[k] = exponent.box
		} else if at := end(exponent.box); !at.IsInf() {
			exponents[k] = interval.Point(at)
		}
	}
	return exponents
}

// monomialRange encloses m all along the span.
func (s *span) monomialRange(m monomial) interval.Interval {
	log := s.logRange(m.extreme(interval.Interval.Hi))
	if !m.isConstant() {
		log = interval.Between(s.logRange(m.extreme(interval.Interval.Lo)).Lo(), log.Hi())
	}
	return s.prec.Exp(log)
}

// logRange encloses the logarithm of the monomial with the given exponents. It may be invalid.
func (s *span) logRange(exponents logpower.Monomial) interval.Interval {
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
	case !s.To.IsInf() || sign == 0:
		return interval.Hull(atFirst, atLast)
	case sign < 0:
		return interval.Between(interval.Inf(-1), atFirst.Hi())
	}
	return interval.Between(atFirst.Lo(), interval.Inf(1))
}

// trend encloses the derivative of a monomial's logarithm with respect to the logarithm of its
// fastest scale: a + b/log n + c/(log n·log log n) + … for nᵃ·logᵇ n·(log log n)ᶜ….
func (s *span) trend(exponents logpower.Monomial) interval.Interval {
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
