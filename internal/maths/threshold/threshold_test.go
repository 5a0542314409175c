package threshold

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/certify"
	"github.com/ratecheck/ratecheck/internal/testcases"
	"github.com/ratecheck/ratecheck/parser"
)

func parse(t *testing.T, text string) *expr.Expr {
	t.Helper()
	reading, err := parser.Parse(text)
	require.NoError(t, err, text)
	return reading.Expr
}

func gapOf(rate string) string {
	return fmt.Sprintf("(%[1]s) + (2*n*(%[1]s) + 1)*sqrt(log(20)/(2*n))", rate)
}

func find(t *testing.T, gap, level string) Result {
	t.Helper()
	result, err := Find(t.Context(), parse(t, gap), "n", parse(t, level))
	require.NoError(t, err, gap)
	return result
}

func TestAcceptanceCases(t *testing.T) {
	for _, row := range testcases.Read(t, "numbers-catalogue.tsv") {
		if row["command"] != "samples" {
			continue
		}
		result := find(t, gapOf(row["input"]), strings.TrimPrefix(row["options"], "--gap "))
		if row["expected"] == "never" {
			assert.Equal(t, Never, result.Kind, row["input"])
		} else if assert.Equal(t, Found, result.Kind, result.Reason) {
			assert.Equal(t, row["expected"], result.N.String())
		}
	}
}

func TestKnownThresholds(t *testing.T) {
	for _, c := range []struct{ gap, level, want string }{
		{"1/n", "0.01", "100"}, // equality counts
		{"1/n", "2", "1"},
		{"0*n", "0", "1"},
		{"1 - 1/n", "1", "1"},
		{"sin(n)", "1", "1"},
		{"1/log(n)", "5", "2"},
		{"1/log(log(n))", "0.5", "1619"},
		{"1/sqrt(n - 1000)", "2", "1001"},
		{"1/floor(sqrt(n))", "1e-20", "1" + strings.Repeat("0", 40)},
		{"n^(-1/3)", "1e-30", "1" + strings.Repeat("0", 90)},
		{"1/n + exp(-(n - 10^9)^2)", "0.01", "1000000003"}, // a spike that no sampling would find
		{"binomial(2*n, n)/4^n", "0.001", "318310"},
		{"prod(1 - 1/(2*t), t, 1, n)", "0.001", "318310"},
		{"lambertw(n)/n", "exp(-10)", "220265"}, // ⌈10·e¹⁰⌉
		{"sum(-(1/t), t, 1, n)/-n", "0.001", "9764"},
		{"zeta(n)/n", "0.001", "1001"},
	} {
		if result := find(t, c.gap, c.level); assert.Equal(t, Found, result.Kind, "%s: %s", c.gap, result.Reason) {
			assert.Equal(t, c.want, result.N.String(), c.gap)
		}
	}
}

func TestLongThresholdsAreCrossings(t *testing.T) {
	for _, c := range []struct {
		gap, level string
		digits     int
	}{
		{gapOf("log(n)^3/n^0.51"), "0.1", 1168},
		{gapOf("n^(-0.5002)"), "0.1", 6944},
		{gapOf("1/sqrt(n)"), "sqrt(2*log(20)) + 1e-40", 81},
		{gapOf("sum(0.1/t, t, 1, n)/n"), "1e-30", 64},
		{"exp(-sqrt(log(n)))", "1e-4", 37},
	} {
		result := find(t, c.gap, c.level)
		require.Equal(t, Found, result.Kind, "%s: %s", c.gap, result.Reason)
		assert.Len(t, result.N.String(), c.digits, c.gap)
		for offset, want := range map[int64]int{-1: 1, 0: -1} {
			n := expr.Rat(new(big.Rat).SetInt(plus(result.N, offset)))
			sign, err := eval.Sign(t.Context(), expr.Sub(parse(t, c.gap), parse(t, c.level)), map[string]*expr.Expr{"n": n})
			require.NoError(t, err, c.gap)
			assert.Equal(t, want, sign, c.gap)
		}
	}
}

func TestAgreesWithTryingEveryInteger(t *testing.T) {
	const level, horizon = 0.0123, 200_000
	harmonic := make([]float64, horizon+1)
	for n := 1; n <= horizon; n++ {
		harmonic[n] = harmonic[n-1] + 1/float64(n)
	}
	for gap, estimate := range map[string]func(n float64) float64{
		"(2 + sin(n))/sqrt(n)":        func(n float64) float64 { return (2 + math.Sin(n)) / math.Sqrt(n) },
		"(20 + (-1)^n)/n":             func(n float64) float64 { return (20 + math.Pow(-1, n)) / n },
		"floor(sqrt(n))/n":            func(n float64) float64 { return math.Floor(math.Sqrt(n)) / n },
		"ceil(log(n))^2/n":            func(n float64) float64 { return math.Pow(math.Ceil(math.Log(n)), 2) / n },
		"min(1, max(50/n, 9000/n^2))": func(n float64) float64 { return min(1, max(50/n, 9000/n/n)) },
		"n^10/1.001^n":                func(n float64) float64 { return math.Exp(10*math.Log(n) - n*math.Log(1.001)) },
		"sqrt(n+1) - sqrt(n)":         func(n float64) float64 { return math.Sqrt(n+1) - math.Sqrt(n) },
		"n^(9/n) - 1":                 func(n float64) float64 { return math.Pow(n, 9/n) - 1 },
		"harmonic(n)^2/n":             func(n float64) float64 { return math.Pow(harmonic[int(n)], 2) / n },
		"sum(9/(t*n), t, 1, sqrt(n))": func(n float64) float64 { return 9 * harmonic[int(math.Sqrt(n))] / n },
	} {
		want := horizon
		for estimate(float64(want-1)) <= level {
			want--
		}
		if result := find(t, gap, fmt.Sprint(level)); assert.Equal(t, Found, result.Kind, "%s: %s", gap, result.Reason) {
			assert.Equal(t, int64(want), result.N.Int64(), gap)
		}
	}
}

func TestNever(t *testing.T) {
	for gap, level := range map[string]string{gapOf("1/sqrt(n)"): "sqrt(2*log(20))", "log(log(n))": "5", "1/n": "0"} {
		assert.Equal(t, Never, find(t, gap, level).Kind, gap)
	}
}

func TestTooLargeToPrint(t *testing.T) {
	for _, c := range []struct{ gap, level, about string }{
		{"1/log(n)", "1e-6", "10^434294"},
		{gapOf("1/(sqrt(n)*log(n)^0.1)"), "0.1", "10^(3.35312e+13)"}, // (√(2·log 20)/0.1)¹⁰/log 10
		{"1/log(log(n))", "0.01", "10^(1.16743e+43)"},
	} {
		result := find(t, c.gap, c.level)
		assert.Equal(t, TooLarge, result.Kind, c.gap)
		assert.Contains(t, result.Reason, c.about)
	}
}

// No bound on tan n holds for all n, so the result must not claim that the gap stays.
func TestSaysWhatIsUnproved(t *testing.T) {
	result := find(t, "tan(n)/n^9", "0.001")
	require.Equal(t, Unproved, result.Kind)
	assert.Equal(t, "2", result.N.String())
	assert.Contains(t, result.Reason, "only up to n = 10^3")
}

func TestASawtoothIsCrossedAtItsLastTooth(t *testing.T) {
	// The last n at which ⌊√n⌋/n is above 1/(k + 1/2) lies just below k·(k + 1/2).
	result := find(t, "floor(sqrt(n))/n", "1/(10^12 + 1/2)")
	require.Equal(t, Found, result.Kind, result.Reason)
	assert.Equal(t, "1000000000000500000000000", result.N.String())
}

func TestASearchThatRunsOutSaysHowFarItCame(t *testing.T) {
	result, err := Find(certify.WithShare(t.Context(), 0.02), parse(t, "(2 + sin(n))/n"), "n", parse(t, "1e-15"))
	require.NoError(t, err)
	assert.Equal(t, Undecided, result.Kind)
	assert.Regexp(t, `^the gap stays at or below the level from n = 3\d{15} on, .*more work than the limit allows$`, result.Reason)
}

func TestErrors(t *testing.T) {
	for gap, level := range map[string]string{"c/n": "1", "O(1/n)": "1", "1/n": "1/0"} {
		_, err := Find(t.Context(), parse(t, gap), "n", parse(t, level))
		assert.ErrorAs(t, err, new(*eval.UndefinedError), gap)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Find(ctx, parse(t, "1/n"), "n", expr.Int(1))
	assert.ErrorIs(t, err, context.Canceled)
}
