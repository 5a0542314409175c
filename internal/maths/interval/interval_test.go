package interval

import (
	"math"
	"math/big"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func ratio(p Prec, top, bottom int64) Interval { return p.Rat(big.NewRat(top, bottom)) }

func holds(outer, inner Interval) bool {
	return outer.valid && outer.lo.Cmp(inner.lo) <= 0 && inner.hi.Cmp(outer.hi) <= 0
}

func randomPoint(random *rand.Rand) Interval {
	return Point(dyadic(random.Int64N(1<<21)-1<<20, random.Int64N(14)-28))
}

var functions = []struct {
	name     string
	enclose  func(Prec, Interval) Interval
	estimate func(float64) float64
}{
	{"sqrt", Prec.Sqrt, math.Sqrt}, {"exp", Prec.Exp, math.Exp}, {"log", Prec.Log, math.Log},
	{"sin", Prec.Sin, math.Sin}, {"cos", Prec.Cos, math.Cos}, {"tan", Prec.Tan, math.Tan},
	{"atan", Prec.Atan, math.Atan}, {"sinh", Prec.Sinh, math.Sinh}, {"cosh", Prec.Cosh, math.Cosh},
	{"tanh", Prec.Tanh, math.Tanh}, {"gamma", Prec.Gamma, math.Gamma},
	{"digamma", Prec.Digamma, nil}, {"zeta", Prec.Zeta, nil},
	{"cube", func(p Prec, x Interval) Interval { return p.PowInt(x, big.NewInt(3)) }, func(x float64) float64 { return x * x * x }},
	{"x^-2", func(p Prec, x Interval) Interval { return p.PowInt(x, big.NewInt(-2)) }, func(x float64) float64 { return 1 / (x * x) }},
}

func TestArithmeticHoldsTheExactResult(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	operations := []struct {
		enclose func(Prec, Interval, Interval) Interval
		exact   func(z, x, y *big.Rat) *big.Rat
	}{{Prec.Add, (*big.Rat).Add}, {Prec.Sub, (*big.Rat).Sub}, {Prec.Mul, (*big.Rat).Mul}, {Prec.Div, (*big.Rat).Quo}}
	for range 3000 {
		p, operation := Prec(2+random.IntN(40)), operations[random.IntN(len(operations))]
		x := Hull(randomPoint(random), randomPoint(random)).Scale(random.Int64N(120) - 60)
		y := Hull(randomPoint(random), randomPoint(random))
		got := operation.enclose(p, x, y)
		if !got.valid {
			require.True(t, y.HasZero())
			continue
		}
		for _, corner := range [][2]Float{{x.lo, y.lo}, {x.lo, y.hi}, {x.hi, y.lo}, {x.hi, y.hi}} {
			want := operation.exact(new(big.Rat), corner[0].Rat(999), corner[1].Rat(999))
			require.True(t, got.lo.Rat(999).Cmp(want) <= 0 && want.Cmp(got.hi.Rat(999)) <= 0, "%v, %v", x, y)
		}
	}
}

func TestFunctionsAreTightAndHoldABetterEnclosure(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, f := range functions {
		for range 25 {
			p, x := Prec(30+random.IntN(450)), randomPoint(random)
			got := f.enclose(p, x)
			if !got.valid {
				require.False(t, x.Positive(), "%s%v", f.name, x)
				continue
			}
			require.True(t, holds(got, f.enclose(p+150, x)), "%s%v at %d bits", f.name, x, p)
			require.Greater(t, got.Accuracy(), int64(p-12), "%s%v", f.name, x)
			if f.estimate != nil {
				require.InEpsilon(t, f.estimate(x.lo.Float64()), got.lo.Float64(), 1e-7, "%s%v", f.name, x)
			}
		}
	}
}

func TestFunctionsHoldTheValuesInsideAnInterval(t *testing.T) {
	const p = Prec(64)
	random := rand.New(rand.NewPCG(5, 6))
	for _, f := range functions {
		for range 60 {
			start, width := randomPoint(random), randomPoint(random).Scale(-random.Int64N(2)*random.Int64N(40))
			x := Hull(start, p.Add(start, width))
			inside := Prec(200).Add(start, Prec(200).Mul(width, ratio(p, random.Int64N(17), 16)))
			if got := f.enclose(p, x); got.valid {
				require.True(t, holds(got, f.enclose(160, inside)), "%s%v", f.name, x)
			}
		}
	}
}

func TestIdentities(t *testing.T) {
	for _, p := range []Prec{64, 500, 4096} {
		half, third := ratio(p, 1, 2), ratio(p, 1, 3)
		for name, sides := range map[string][2]Interval{
			"4·atan 1 = π":          {p.Atan(Int(1)).Scale(2), p.Pi()},
			"exp log 2 = 2":         {p.Exp(p.Log2()), Int(2)},
			"log exp ⅓ = ⅓":         {p.Log(p.Exp(third)), third},
			"cos(π/3) = ½":          {p.Cos(p.Mul(p.Pi(), third)), half},
			"Γ(½)² = π":             {p.Square(p.Gamma(half)), p.Pi()},
			"Γ(⅓)Γ(⅔) = 2π/√3":      {p.Mul(p.Gamma(third), p.Gamma(third.Scale(1))), p.Div(p.Pi().Scale(1), p.Sqrt(Int(3)))},
			"−ψ(½) = γ + 2·log 2":   {p.Digamma(half).Neg(), p.Add(p.EulerGamma(), p.Log2().Scale(1))},
			"6·ζ(2) = π²":           {p.Mul(Int(6), p.Zeta(Int(2))), p.Square(p.Pi())},
			"ζ(−3) = 1/120":         {p.Zeta(Int(-3)), ratio(p, 1, 120)},
			"ζ(−1, ¼) = 1/96":       {p.Hurwitz(Int(-1), half.Scale(-1)), ratio(p, 1, 96)},
			"ζ(½, ½) = (√2−1)·ζ(½)": {p.Hurwitz(half, half), p.Mul(p.Sub(p.Sqrt(Int(2)), Int(1)), p.Zeta(half))},
		} {
			assert.True(t, sides[0].Overlaps(sides[1]), "%s at %d bits", name, p)
			assert.Greater(t, sides[0].Accuracy(), int64(p-16), "%s at %d bits", name, p)
		}
	}
	assert.InDelta(t, 0.5772156649015329, Prec(64).EulerGamma().lo.Float64(), 1e-15)
}

func TestFarMagnitudes(t *testing.T) {
	const p = Prec(64)
	googol := Prec(400).PowInt(Int(10), big.NewInt(100))
	tiny := p.Exp(googol.Neg())
	assert.True(t, tiny.Positive())
	assert.True(t, holds(p.Log(tiny), googol.Neg()))
	assert.True(t, Int(1).AtMost(p.Add(Int(1), tiny)))

	overflow := p.Exp(p.Exp(googol))
	assert.True(t, overflow.Positive())
	assert.False(t, overflow.Bounded())
	assert.Nil(t, overflow.Hi().Floor())
	assert.True(t, p.Inv(overflow).Below(tiny))
	assert.True(t, holds(Int(1).PlusMinus(), p.Sin(overflow)))
}

func TestInvalidPropagates(t *testing.T) {
	const p = Prec(64)
	invalid := p.Inv(Int(1).PlusMinus())
	for _, f := range functions {
		assert.False(t, f.enclose(p, invalid).Valid(), f.name)
	}
	assert.False(t, p.Mul(Int(0), invalid).Valid())
	assert.False(t, Hull(Int(0), invalid).Valid())
	assert.False(t, p.Gamma(Int(-2)).Valid())
	assert.False(t, p.Zeta(Int(1)).Valid())
	_, known := invalid.Sign()
	assert.False(t, known)
}

func TestBernoulli(t *testing.T) {
	for n, want := range map[int]string{0: "1", 1: "-1/2", 2: "1/6", 3: "0", 4: "-1/30", 12: "-691/2730", 20: "-174611/330"} {
		assert.Equal(t, want, Bernoulli(n).RatString())
	}
}

func TestCachesAreShared(t *testing.T) {
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			p := Prec(4400 + 50*i)
			assert.True(t, p.Square(p.Gamma(ratio(p, 1, 2))).Overlaps(p.Pi()))
		})
	}
	group.Wait()
}
