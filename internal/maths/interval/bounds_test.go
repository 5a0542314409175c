package interval

import (
	"fmt"
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ratecheck/ratecheck/internal/testcases"
)

// Guard bits hide a missing error term. So these tests call each approximation below the level at
// which those are added, with so few terms or bits that the one error under test is the largest.

// ample makes rounding far smaller than any truncation here, and far larger than the error of a reference.
const ample = Prec(120)

func assertHolds(t *testing.T, formula string, got Interval, about ...any) {
	t.Helper()
	assert.True(t, got.Bounded() && holds(got, Prec(300).Rat(testcases.Reference(t, formula))), "%s is not in %v %v", formula, got, about)
}

func TestASeriesHoldsItsTail(t *testing.T) {
	for goal := 1; goal < 40; goal++ {
		assertHolds(t, "exp(1/2)", ample.seriesTo(goal, ratio(ample, 1, 2), expRatio), goal)
		assertHolds(t, "exp(-1/2)", ample.seriesTo(goal, ratio(ample, -1, 2), expRatio), goal)
	}
}

func TestASeriesHoldsItsRounding(t *testing.T) {
	geometric := func(int64) (int64, int64) { return 1, 1 }
	for p := Prec(4); p < 100; p++ {
		// The sum must hold even a unit further on, which is 1/2.
		x := ratio(p, 1, 2).lo.fixed(int64(p))
		assert.True(t, holds(p.fromFixed(p.fixedSeries(int(p), x.Sub(x, big.NewInt(1)), geometric)), Int(2)), p)
		assertHolds(t, "exp(3/8)", p.series(ratio(p, 3, 8), expRatio), p)
	}
}

func TestASeriesHoldsAllOfAWideArgument(t *testing.T) {
	x := Hull(ratio(ample, 3, 8), ratio(ample, 1, 2))
	assertHolds(t, "exp(1/2)", ample.series(x, expRatio))
	assertHolds(t, "exp(1)", ample.expBySquaring(Hull(x, Int(1)), 3))
}

func TestSquaringMagnifiesTheError(t *testing.T) {
	for halvings := int64(1); halvings < 24; halvings++ {
		assertHolds(t, "exp(1)", Prec(50).expBySquaring(Int(1), halvings), halvings)
	}
}

func TestTheExponentialOfATinyNumberHoldsItsSquare(t *testing.T) {
	assertHolds(t, "exp(1/2)", ample.expOfTiny(ratio(ample, 1, 2)))
	assertHolds(t, "exp(-1/2)", ample.expOfTiny(ratio(ample, -1, 2)))
}

func TestTheRootOfANarrowIntervalHoldsItsUpperEnd(t *testing.T) {
	for p := Prec(24); p < 100; p++ {
		for _, width := range []int64{int64(p) - 12, int64(p) + 40} {
			assertHolds(t, "sqrt(2)", p.Sqrt(Hull(Prec(200).Sub(Int(2), Int(1).Scale(-width)), Int(2))), p, width)
		}
		assert.False(t, p.Sqrt(Prec(300).Add(Int(4), Int(1).Scale(-200).PlusMinus())).AtMost(Int(2)), p)
	}
}

func TestAnArcHoldsItsTail(t *testing.T) {
	for count := int64(1); count < 12; count++ {
		assertHolds(t, "atan(1/5)", ample.arcSeries(5, -1, count), count)
		assertHolds(t, "atanh(1/3)", ample.arcSeries(3, 1, count), count)
	}
}

func TestEulersConstantHoldsEachOfItsErrors(t *testing.T) {
	for _, n := range []int64{1, 2, 5} {
		for terms := 2 * n; terms < 2*n+8; terms++ {
			top, bottom := ample.besselSums(n, terms)
			assertHolds(t, fmt.Sprintf("euler_gamma*I0(%d) + K0(%[1]d)", 2*n), top, terms)
			assertHolds(t, fmt.Sprintf("I0(%d)", 2*n), bottom, terms)
		}
		assertHolds(t, "euler_gamma", ample.brentMcMillan(n, 30), n)
	}
}

func TestEulerMaclaurinHoldsItsRemainder(t *testing.T) {
	p, s, z := ample, Int(3), Int(4)
	for negligible := int64(0); negligible > -40; negligible-- {
		correction := p.eulerMaclaurin(p.Div(s, z).Scale(-1), s, z, negligible)
		assertHolds(t, "zeta(3, 4)", p.Div(p.Add(ratio(p, 5, 2), correction), Int(64)), negligible)
	}
}

func TestZetaHoldsTheTermsThatDieOut(t *testing.T) {
	for bits := int64(1); bits < 12; bits++ {
		assertHolds(t, "zeta(3)", ample.hurwitz(Int(3), Int(1), bits), bits)
		assertHolds(t, "zeta(20)", ample.hurwitz(Int(20), Int(1), 6*bits), bits)
	}
}

func TestAWideArgumentHoldsTheTurningPoints(t *testing.T) {
	assertHolds(t, "log(gamma(3/2))", ample.LogGamma(Hull(Int(1), Int(2))))
	assert.True(t, holds(ample.Sin(Hull(Int(1), Int(2))), Int(1)))
	assert.True(t, holds(ample.Cos(Hull(Int(3), Int(4))), Int(-1)))
}

func TestLambertsWIsBracketed(t *testing.T) {
	quarter := ratio(ample, -1, 4)
	for p := Prec(2); p < 100; p += 3 {
		assertHolds(t, "lambertw(1)", p.LambertW(Int(1)), p)
		assertHolds(t, "lambertw(-1/4)", p.LambertW(quarter), p)
		assertHolds(t, "lambertw(-1/4, -1)", p.LambertWLower(quarter), p)
	}
	half, eighth := ratio(ample, 1, 2), ratio(ample, 1, 8)
	assertHolds(t, "lambertw(1)", ample.lambertBracket(Int(1), half, eighth, false))
	assert.False(t, ample.lambertBracket(Int(1), half, eighth.Scale(-4), false).Valid(), "the root lies outside")
	assert.False(t, ample.lambertBracket(quarter, ratio(ample, -17, 8), eighth, false).Valid(), "that root is on the other branch")
}
