package exact

import (
	"context"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

func newTestField(t *testing.T) *Field { return NewField(NewBudget(t.Context(), 10_000_000)) }

func TestRatAgreesWithBigRatAcrossTheWordBoundary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func() *big.Rat {
		size := int64(1) << (1 + random.IntN(40))
		return big.NewRat(random.Int64N(2*size)-size, 1+random.Int64N(size))
	}
	for range 2000 {
		x, y := draw(), draw()
		r, s := FromBig(x), FromBig(y)
		assert.Zero(t, r.Add(s).Big().Cmp(new(big.Rat).Add(x, y)), "%v + %v", x, y)
		assert.Zero(t, r.Mul(s).Big().Cmp(new(big.Rat).Mul(x, y)), "%v · %v", x, y)
		assert.Equal(t, x.Cmp(y), r.Cmp(s), "%v against %v", x, y)
		assert.Zero(t, r.Floor().Big().Num().Cmp(new(big.Int).Div(x.Num(), x.Denom())), "⌊%v⌋", x)
	}
}

func TestIdentitiesAreZero(t *testing.T) {
	f := newTestField(t)
	a, root2, half := f.Parameter("a", true), f.sqrt(Int(2)), Ratio(1, 2)
	sin, cos := f.SinCos(a)
	plusOne := func(c Const) Const { return f.Add(c, Int(1)) }
	for name, sides := range map[string][2]Const{
		"√8 = 2√2":                 {f.sqrt(Int(8)), f.Mul(Int(2), root2)},
		"log 6/log 36 = 1/2":       {f.Div(f.Log(Int(6)), f.Log(Int(36))), half},
		"1/(√2 + 1) = √2 − 1":      {f.Inv(plusOne(root2)), f.Sub(root2, Int(1))},
		"√(3 + 2√2) = 1 + √2":      {f.sqrt(f.Add(Int(3), f.sqrt(Int(8)))), plusOne(root2)},
		"log(√2 + 1) = −log(√2−1)": {f.Log(plusOne(root2)), f.Log(f.Sub(root2, Int(1))).Neg()},
		"a/(a+1) + 1/(a+1) = 1":    {f.Add(f.Div(a, plusOne(a)), f.Inv(plusOne(a))), Int(1)},
		"4ᵃ = (2ᵃ)²":               {f.Pow(Int(4), a), f.Pow(f.Pow(Int(2), a), Int(2))},
		"sin² + cos² = 1":          {f.Add(f.Mul(sin, sin), f.Mul(cos, cos)), Int(1)},
		"Γ(a + 1) = a·Γ(a)":        {f.Gamma(plusOne(a)), f.Mul(a, f.Gamma(a))},
		"Γ(1/4)·Γ(3/4) = π√2":      {f.Mul(f.Gamma(Ratio(1, 4)), f.Gamma(Ratio(3, 4))), f.Mul(f.Pi(), root2)},
		"ψ(1/2) = −γ − log 4":      {f.Digamma(half), f.Add(f.EulerGamma(), f.Log(Int(4))).Neg()},
		"Γ(10⁹ + 1) = 10⁹·Γ(10⁹)":  {f.Gamma(Int(1e9 + 1)), f.Mul(Int(1e9), f.Gamma(Int(1e9)))},
		"∛(100003³) = 100003":      {f.Pow(f.Pow(Int(100003), Int(3)), Ratio(1, 3)), Int(100003)},
		"log pq = log p + log q":   {f.Add(f.Log(Int(100003)), f.Log(Int(100019))), f.Log(f.Mul(Int(100003), Int(100019)))},
		"W(2e²) = 2":               {f.LambertW(f.Mul(Int(2), f.Exp(Int(2)))), Int(2)},
		"W₋₁(−log 2/2) = −log 4":   {f.LambertWLower(f.Div(f.Log(half), Int(2))), f.Log(Ratio(1, 4))},
		"W(a)·e^W(a) = a":          {f.Mul(f.LambertW(a), f.Exp(f.LambertW(a))), a},
		"ζ(4) = π⁴/90":             {f.Zeta(Int(4), Int(1)), f.Div(f.Pow(f.Pi(), Int(4)), Int(90))},
		"ζ(−1) = −1/12":            {f.Zeta(Int(-1), Int(1)), Ratio(-1, 12)},
	} {
		assert.True(t, f.IsZero(f.Sub(sides[0], sides[1])), name)
	}
}

func TestANearMissIsNotZero(t *testing.T) {
	f := newTestField(t)
	ramanujan := f.Exp(f.Mul(f.Pi(), f.sqrt(Int(163))))
	assert.Equal(t, -1, f.Sign(f.Sub(ramanujan, f.Add(f.Pow(Int(640320), Int(3)), Int(744)))))
}

func TestAnUnseenZeroIsAnObstacleAndNoSign(t *testing.T) {
	f := newTestField(t)
	machin := f.Sub(f.Add(f.Atan(Ratio(1, 2)), f.Atan(Ratio(1, 3))), f.Atan(Int(1)))
	failure := Try(func() { f.Sign(machin) })
	require.NotNil(t, failure)
	assert.Equal(t, Obstacle, failure.Kind)
	assert.Equal(t, "cannot prove the sign of atan(1/2) + atan(1/3) − π/4", failure.Reason)
}

func TestSplitsAreStatedPlainly(t *testing.T) {
	f := newTestField(t)
	a, b := f.Parameter("a", true), f.Parameter("b", true)
	for want, c := range map[string]Const{
		"a = 1/2":       f.Sub(Int(1), f.Mul(Int(2), a)),
		"a = 4":         f.Sub(f.sqrt(a), Int(2)),
		"a = 1":         f.Mul(b, f.Log(a)),
		"a = 3":         f.Sub(f.Pow(Int(2), a), Int(8)),
		"a = b":         f.Sub(f.Mul(a, a), f.Mul(b, b)),
		"a*b = 1":       f.Sub(f.Div(f.Mul(a, b), f.Add(f.Mul(a, b), Int(1))), Ratio(1, 2)),
		"a + 1/2 = b":   f.Sub(f.Add(a, Ratio(1, 2)), b),
		"a = exp(-1/2)": f.Add(f.Log(a), Ratio(1, 2)),
	} {
		failure := Try(func() { f.Sign(c) })
		require.NotNil(t, failure, want)
		require.Equal(t, Open, failure.Kind, want)
		failure.Split.Relation = expr.Equal
		assert.Equal(t, want, failure.Split.String())
	}
}

func TestFactsCombine(t *testing.T) {
	f := newTestField(t)
	a, b := f.Parameter("a", true), f.Parameter("b", true)
	require.True(t, f.Assume(f.Sub(a, b), expr.Greater))
	require.True(t, f.Assume(f.Sub(b, f.Log(Int(2))), expr.GreaterOrEqual))
	assert.Equal(t, 1, f.Sign(f.Sub(a, Ratio(1, 2))))
	assert.True(t, f.Inhabited())
	assert.False(t, f.Assume(f.Sub(f.Add(a, b), Int(1)), expr.Less))
}

func TestFactsThatOnlyLookPossibleHaveNoWitness(t *testing.T) {
	f := newTestField(t)
	a, b := f.Parameter("a", true), f.Parameter("b", true)
	require.True(t, f.Assume(f.Sub(a, Int(1)), expr.Greater))
	require.True(t, f.Assume(f.Sub(b, Int(1)), expr.Greater))
	f.Assume(f.Sub(f.Mul(a, b), Int(1)), expr.Less)
	assert.False(t, f.Inhabited())
}

func TestAWobbleHasASignOnlyAwayFromZero(t *testing.T) {
	f := newTestField(t)
	sin, cos := f.Angle(nil)
	assert.Equal(t, 1, f.Sign(f.Add(f.Add(sin, cos), Ratio(3, 2))))
	assert.Equal(t, -1, f.Sign(f.Sub(f.Fading(), Ratio(1, 1000))))
	for _, c := range []Const{f.Add(sin, Int(1)), f.Mul(sin, sin), f.Fraction(nil), f.Fading()} {
		_, known := f.KnownSign(c)
		assert.False(t, known)
	}
}

func TestIrrationalClaimsOnlyWhatIsProved(t *testing.T) {
	f := newTestField(t)
	e := f.Exp(Int(1))
	for _, c := range []Const{f.sqrt(Int(2)), f.Inv(f.Pi()), f.Add(e, f.sqrt(Int(5))), f.Inv(f.Log(Int(2)))} {
		assert.True(t, c.Irrational(), f.Describe(c))
	}
	for _, c := range []Const{Ratio(1, 3), f.Div(e, f.Pi()), f.Add(e, f.Pi()), f.EulerGamma(), f.Pow(Int(3), Int(1_000_000))} {
		assert.False(t, c.Irrational(), f.Describe(c))
	}
}

func TestBudget(t *testing.T) {
	budget := NewBudget(t.Context(), 100)
	assert.NotNil(t, budget.Within(10, func() { budget.Spend(11) }))
	assert.Nil(t, Try(func() { budget.Spend(80) }), "the reserve is given back")
	assert.NotNil(t, Try(func() { budget.Spend(80) }))

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	assert.NotNil(t, Try(func() { NewBudget(ended, 1<<30).Spend(2 * stepsBetweenChecks) }))
}

func TestEnclosuresHoldWhatIsLeftOpen(t *testing.T) {
	f := newTestField(t)
	holds := func(c Const, value int64) bool { return f.Enclose(c, lowPrecision).Overlaps(interval.Int(value)) }
	wide := f.Opaque(nil, func(interval.Prec) interval.Interval {
		return interval.Hull(interval.Int(5), interval.Int(7)).Scale(-1)
	})
	assert.True(t, holds(f.Floor(wide), 2), "⌊5/2⌋")
	assert.True(t, holds(f.Floor(wide.Neg()), -4), "⌊−7/2⌋")
	fraction := f.Fraction(nil)
	assert.True(t, holds(fraction, 0) && holds(fraction, 1))
	sin, _ := f.Angle(nil)
	assert.True(t, holds(sin, -1) && holds(sin, 1))
}

func TestEqualFormulasAreOneOpaqueNumber(t *testing.T) {
	f := newTestField(t)
	pi := func(name string) Const { return f.Opaque(expr.Symbol(name), interval.Prec.Pi) }
	assert.True(t, pi("p").Same(pi("p")))
	assert.False(t, pi("p").Same(pi("q")))
	assert.Equal(t, -1, f.Sign(f.Sub(pi("p"), Ratio(355, 113))))
	assert.Equal(t, "p", f.Describe(pi("p")))
}

func TestLambertsWRefusesWhatIsOutsideItsDomain(t *testing.T) {
	f := newTestField(t)
	for _, call := range []func(){func() { f.LambertW(Ratio(-2, 5)) }, func() { f.LambertWLower(Int(0)) }} {
		failure := Try(call)
		require.NotNil(t, failure)
		assert.Equal(t, Undefined, failure.Kind)
	}
}
