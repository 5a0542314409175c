package envelope

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// Tail is what is proved of a series, from the start of an endless span on.
type Tail struct {
	// Sum is bounded only if the series is proved to converge.
	Sum interval.Interval
	// Infinite is 1 or −1 if the partial sums tend to that infinity.
	Infinite int
	// Vanishes says that the terms tend to 0, and Persists that they do not.
	Vanishes, Persists bool

	// Steep hints that the terms follow no power of n, as with 2⁻ⁿ, so that only a later start helps.
	Steep bool
	// Oscillates hints that the terms swing too fast for a long run of them to be summed in panels.
	Oscillates bool
}

// Tail sums e over the span. It keeps so many terms of e apart, and lets errors up to 2^negligible pass.
func (s Span) Tail(e *expr.Expr, variable string, terms int, negligible int64) (tail Tail) {
	attempt(func() {
		along := newSpan(s)
		along.terms, along.order, along.keepsWaves = terms, terms, true
		defer func() { tail.Oscillates = along.oscillates }()
		tail = along.tail(along.expander(variable, jet{value: identity().value}).jet(e).value, negligible)
	})
	return tail
}

func (s *span) tail(f expansion, negligible int64) Tail {
	tail := Tail{Sum: interval.Int(0), Steep: len(f) > 0 && !f[0].monomial.isConstant()}
	var unsummed expansion
	for _, t := range f {
		sum := s.sumOf(t, negligible)
		if tail.Sum = s.prec.Add(tail.Sum, sum); !sum.Bounded() {
			unsummed = append(unsummed, t)
		}
	}
	tail.Vanishes = s.vanishesBeside(f, scaleMonomial(-1))
	if len(unsummed) == 0 {
		return tail
	}
	lead := s.collapse(unsummed)
	least := lead.monomial.extreme(interval.Interval.Lo)
	if finite, known := least.Summable(); known && !finite {
		tail.Infinite, _ = lead.coefficient.box.Sign()
	}
	tail.Persists = s.persists(f[0]) && s.vanishesBeside(f[1:], f[0].monomial)
	return tail
}

// vanishesBeside reports whether f/m is proved to tend to 0.
func (s *span) vanishesBeside(f expansion, m monomial) bool {
	return !slices.ContainsFunc(f, func(t term) bool {
		return !t.coefficient.box.Bounded() || !s.monomialRatio(t.monomial, m).extreme(interval.Interval.Hi).Vanishes()
	})
}

// persists reports whether t is proved not to tend to 0. No wave does, except the sine of a multiple of π.
func (s *span) persists(t term) bool {
	flat := t.wave != nil && t.wave.sine && s.prec.Sin(s.frequency(t.wave)).HasZero()
	return !flat && !t.coefficient.box.HasZero() && s.monomialRange(t.monomial).Positive()
}

// sumOf encloses the sum of t over the span. It is invalid unless that is proved to converge.
func (s *span) sumOf(t term, negligible int64) interval.Interval {
	exponents := t.monomial.extreme(interval.Interval.Hi)
	if !t.coefficient.box.Bounded() || !exponents.Vanishes() {
		return interval.Interval{}
	}
	start, each := exponents.At(s.prec, s.first[0], s.spend), t.still().coefficient.box
	sum := s.prec.Mul(each, start.Bound())
	if sum.Magnitude() <= negligible {
		return sum
	}
	negligible -= each.Magnitude()
	if t.wave != nil && t.coefficient.isConstant() && t.monomial.isConstant() {
		cos, sin := start.WaveSums(s.frequency(t.wave), negligible)
		if t.wave.sine {
			cos = sin
		}
		sum = interval.Intersect(sum, s.prec.Mul(t.coefficient.box, cos))
	}
	if finite, _ := exponents.Summable(); !finite || !t.monomial.isConstant() || t.wave != nil && sum.Bounded() {
		return sum
	}
	// The monomial is positive, so a coefficient that varies within its interval keeps the sum within this.
	return interval.Intersect(sum, s.prec.Mul(each, start.Sum(negligible)))
}
