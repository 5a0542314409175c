package certify

import (
	"math"
	"math/big"
	"math/cmplx"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
	"github.com/ratecheck/ratecheck/internal/testcases"
	"github.com/ratecheck/ratecheck/parser"
)

// ample makes rounding far smaller than any truncation here, and far larger than the error of a reference.
const ample = interval.Prec(120)

func parse(t *testing.T, text string) *expr.Expr {
	t.Helper()
	reading, err := parser.Parse(text)
	require.NoError(t, err, text)
	return reading.Expr
}

// over returns the sum of a term in t from first to last, ready to be worked out.
func over(t *testing.T, term string, first, last int64) (summation, *node) {
	t.Helper()
	m := New(t.Context(), ample)
	m.setPrec(ample)
	whole := m.compile(parse(t, "sum("+term+", t, 1, 2)"), nil, newScope())
	return summation{m, whole, whole.args[1], big.NewInt(first), big.NewInt(last)}, whole.args[0]
}

func assertHolds(t *testing.T, formula string, got interval.Interval, about ...any) {
	t.Helper()
	assert.True(t, got.Bounded() && got.Overlaps(interval.Prec(300).Rat(testcases.Reference(t, formula))), "%s is not in %v %v", formula, got, about)
}

func TestAPanelHoldsTheErrorsOfItsRuleAndOfGregorysFormula(t *testing.T) {
	// With many nodes the error of a low order is the larger one, and with a high order that of few nodes.
	for _, c := range []struct{ order, nodes int }{{2, 40}, {3, 40}, {5, 40}, {20, 2}, {20, 4}, {20, 6}} {
		s, term := over(t, "1/t", 64, 95)
		a := &adaptiveSum{term: term, goal: ample, order: c.order, total: small(0), scale: interval.Int(1)}
		_, spread := s.onDisc(term, small(80), interval.Int(64))
		a.addPanel(s, small(80), spread, int64(c.nodes))
		a.closeEnds(s)
		assertHolds(t, "sum(1/t, t, 64, 95)", s.box(a.total), c)
	}
}

func TestAFlatPanelHoldsAllItsTerms(t *testing.T) {
	s, term := over(t, "1/t", 64, 95)
	a := &adaptiveSum{term: term, goal: 1, total: small(0), scale: interval.Int(1)}
	a.visit(s, s.termRange(term))
	assertHolds(t, "sum(1/t, t, 64, 95)", s.box(a.total))
}

func TestASpreadHoldsTheValuesAroundItsCircle(t *testing.T) {
	const centre, radius = 8, 2
	for text, f := range map[string]func(z complex128) complex128{
		"t + 2*t":    func(z complex128) complex128 { return 3 * z },
		"t*t":        func(z complex128) complex128 { return z * z },
		"-t/(t - 5)": func(z complex128) complex128 { return -z / (z - 5) },
		"t^3":        func(z complex128) complex128 { return z * z * z },
		"t^(-3/2)":   func(z complex128) complex128 { return cmplx.Pow(z, -1.5) },
		"3^t":        func(z complex128) complex128 { return cmplx.Pow(3, z) },
		"t^t":        func(z complex128) complex128 { return cmplx.Pow(z, z) },
		"sqrt(t)":    cmplx.Sqrt, "exp(t)": cmplx.Exp, "log(t)": cmplx.Log, "sin(t)": cmplx.Sin, "cos(t)": cmplx.Cos,
		"sinh(t)": cmplx.Sinh, "cosh(t)": cmplx.Cosh, "atan(t)": cmplx.Atan,
		"abs(-t)":    func(z complex128) complex128 { return z },
		"min(t, 20)": func(z complex128) complex128 { return z },
		"harmonic(t)": func(z complex128) complex128 {
			return cmplx.Log(z) + 0.5772156649 + 1/(2*z) - 1/(12*z*z)
		},
	} {
		s, term := over(t, text, 0, 0)
		_, spread := s.onDisc(term, small(centre), interval.Int(radius))
		require.True(t, spread.Bounded(), text)
		for k := range 24 {
			z := centre + cmplx.Rect(radius, float64(k)*math.Pi/12)
			assert.LessOrEqual(t, cmplx.Abs(f(z)-f(centre)), spread.Hi().Float64()*(1+1e-9), text)
		}
	}
	for _, text := range []string{"1/(t - 7)", "sqrt(t - 7)", "abs(t - 7)", "min(t, 9)", "floor(t/9)", "tan(t)", "harmonic(1/2 - t)", "sum(j, j, 1, t)"} {
		s, term := over(t, text, 0, 0)
		_, spread := s.onDisc(term, small(centre), interval.Int(radius))
		assert.False(t, spread.Bounded(), "%s is not analytic in the disc", text)
	}
}

func TestASpreadHoldsTheStoredLargestChange(t *testing.T) {
	for _, text := range []string{"t^(-3)", "max(t^2, 1)", "max(1, t^2)", "min(200, t^2)", "harmonic(t - 5)"} {
		s, term := over(t, text, 0, 0)
		_, spread := s.onDisc(term, small(8), interval.Int(2))
		require.True(t, spread.Bounded() && spread.Hi().Sign() > 0, text)
		assertHolds(t, "spread("+text+", t, 8, 2)", spread.PlusMinus())
	}
}

func TestTheTailOfATaylorSeriesIsHeld(t *testing.T) {
	for _, u := range []float64{0.5, 0.125, -0.125, -0.5} {
		for tail, theta := range map[taylorTail]float64{
			expTail: (math.Expm1(u) - u) / (u * u), logTail: (u - math.Log1p(u)) / (u * u),
			sinTail: (1 - math.Sin(u)/u) / (u * u), cosTail: (1 - math.Cos(u)) / (u * u),
		} {
			got := tail.theta(ample, ample.Rat(new(big.Rat).SetFloat64(u)))
			assert.True(t, got.Overlaps(ample.Rat(new(big.Rat).SetFloat64(theta))), "tail %d at %v", tail, u)
		}
	}
}

func TestRangesHoldWhatAnUncertainStepLeavesOpen(t *testing.T) {
	for _, c := range []struct {
		text     string
		from, to float64
		holds    []string
	}{
		{"sum(1/t, t, 1, n)", 1.5, 3.5, []string{"1", "11/6"}},
		{"sum(1/t, t, n, 3)", 0.5, 2.5, []string{"1/3", "11/6"}},
		{"floor(n)", 0.5, 2.5, []string{"0", "2"}},
		{"logstar(n, 2)", 1.5, 5, []string{"1", "3"}},
	} {
		x := interval.Hull(ample.Rat(new(big.Rat).SetFloat64(c.from)), ample.Rat(new(big.Rat).SetFloat64(c.to)))
		got := New(t.Context(), ample).Range(parse(t, c.text), "n", x, ample)
		for _, text := range c.holds {
			want, _ := new(big.Rat).SetString(text)
			assert.True(t, got.Bounded() && got.Overlaps(ample.Rat(want)), "%s is not in %s = %v", text, c.text, got)
		}
	}
}

func TestTheFloorOfAHugeNumberHoldsItsFraction(t *testing.T) {
	m := New(t.Context(), ample)
	m.setPrec(ample)
	whole := interval.Int(1).Scale(10_000)
	x := literal(value{box: interval.Prec(10_010).Add(whole, interval.Int(1).Scale(-1))}, nil)
	assert.True(t, m.floor(x, x).box.Overlaps(whole))
}
