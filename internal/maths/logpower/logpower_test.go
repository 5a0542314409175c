package logpower

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ratecheck/ratecheck/internal/maths/interval"
	"github.com/ratecheck/ratecheck/internal/testcases"
)

// ample makes rounding far smaller than any truncation here, and far larger than the error of a reference.
const ample = interval.Prec(120)

func at16(exponents ...float64) Start {
	m := make(Monomial, len(exponents))
	for i, exponent := range exponents {
		m[i] = ample.Rat(new(big.Rat).SetFloat64(exponent))
	}
	return m.At(ample, interval.Int(16), func(int64) {})
}

func assertHolds(t *testing.T, formula string, got interval.Interval, about ...any) {
	t.Helper()
	assert.True(t, got.Bounded() && got.Overlaps(interval.Prec(300).Rat(testcases.Reference(t, formula))), "%s is not in %v %v", formula, got, about)
}

func TestSumsHoldTheirRemaindersAtEveryOrder(t *testing.T) {
	for negligible := int64(4); negligible > -120; negligible -= 3 {
		assertHolds(t, "sum(1/(t*log(t)^3), t, 16, inf)", at16(-1, -3).Sum(negligible), negligible)
		assertHolds(t, "sum(log(t)^8/t^6, t, 16, inf)", at16(-6, 8).Sum(negligible), negligible)
		assertHolds(t, "sum(t^(-30), t, 16, inf)", at16(-30).Sum(negligible-110), negligible)
		cos, sin := at16(-0.5).WaveSums(interval.Int(1), negligible)
		assertHolds(t, "sum(cos(t)/sqrt(t), t, 16, inf)", cos, negligible)
		assertHolds(t, "sum(sin(t)/sqrt(t), t, 16, inf)", sin, negligible)
	}
}

func TestTheQuickBoundHoldsTheSum(t *testing.T) {
	assertHolds(t, "sum(t^(-30), t, 16, inf)", at16(-30).Bound())
	assertHolds(t, "sum(log(t)^8/t^6, t, 16, inf)", at16(-6, 8).Bound())
	assert.False(t, at16(-1, -3).Bound().Valid())
}

func TestTheSwingHoldsTheValueAtTheNearestPoint(t *testing.T) {
	// 8 is within 16/2 of 16, and there 1/log⁴⁰ t is (4/3)⁴⁰ times as large.
	assert.Greater(t, at16(0, -40).swing().Lo().Float64(), 99437.0)
	assert.Greater(t, at16(-10).swing().Hi().Float64(), 1023.9)
}

func TestAContinuedFractionHoldsItsRest(t *testing.T) {
	for depth := range 30 {
		assertHolds(t, "e*E1(1)", legendreFraction(ample, interval.Int(1), interval.Int(1), depth), depth)
	}
}

func TestBertrandsTest(t *testing.T) {
	for want, monomials := range map[bool][][]float64{
		true:  {{-1.5, 9}, {-1, -1.5}, {-1, -1, -2}},
		false: {{-1}, {-1, -1}, {-1, -1, -1}, {-0.5, -9}, {0}},
	} {
		for _, exponents := range monomials {
			finite, known := at16(exponents...).exponents.Summable()
			assert.True(t, known, exponents)
			assert.Equal(t, want, finite, exponents)
		}
	}
}
