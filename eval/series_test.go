package eval_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/internal/testcases"
)

func assertRoundsTo(t *testing.T, formula, reference string, digits int) {
	t.Helper()
	got, err := eval.Value(t.Context(), parse(t, formula), nil, digits)
	if assert.NoError(t, err, formula) {
		value, _ := got.Decimal()
		want := decimal.RequireFromString(reference).Round(int32(digits - 1 - int(got.Exponent().Int64())))
		assert.True(t, want.Equal(value), "%s is %s, not %s", formula, want, value)
	}
}

func TestInfiniteSumsAndProducts(t *testing.T) {
	for i, row := range testcases.Read(t, "numbers-series.tsv") {
		assertRoundsTo(t, row["formula"], row["value"], 20)
		if i%7 == 0 {
			assertRoundsTo(t, row["formula"], row["value"], 45)
		}
	}
}

func TestInfiniteSumsToManyDigits(t *testing.T) {
	for series, closed := range map[string]string{
		"sum(1/k^2, k, 1, inf)": "pi^2/6", "sum(1/k!, k, 0, inf)": "e", "sum(sin(k)/k, k, 1, inf)": "(pi - 1)/2",
		"prod(1 + 1/k^2, k, 1, inf)": "sinh(pi)/pi",
	} {
		want, err := eval.Value(t.Context(), parse(t, closed), nil, 140)
		require.NoError(t, err)
		assertRoundsTo(t, series, want.String(), 120)
	}
}

func TestExactAndNestedInfiniteValues(t *testing.T) {
	checkValues(t, []valueCase{
		{"sum(k^2/2^k, k, 1, inf)", "1", 10, "6"},
		{"sum(1/n^k, k, 1, inf)", "9", 2, "0.13"},
		{"prod(1 - 1/k, k, 2, inf)", "1", 10, "0"},
		{"prod(1 - 9/k^2, k, 1, inf)", "1", 10, "0"},
		{"sum(sum(1/j^k, j, 2, inf), k, 2, n)", "3", 10, "0.8469909700"},      // ζ(2) + ζ(3) − 2
		{"sum(sum(1/(j*k)^2, j, 1, inf), k, 1, inf)", "1", 10, "2.705808084"}, // π⁴/36
		{"sum(sum(1/j, j, 1, k)/k^3, k, 1, inf)", "1", 10, "1.352904042"},     // π⁴/72
		{"sum(sin(k/n)/k, k, 1, inf)", "1000", 10, "1.570296327"},             // (π − 1/n)/2
		{"sum(abs(sin(k))/k^4, k, 1, inf) - sum(abs(sin(k))/k^4, k, 1, inf)", "1", 10, "0"},
	})
}

func TestADivergentSeriesHasNoValue(t *testing.T) {
	for _, term := range []string{
		"1", "1/k", "-1/(k*log(k))", "1/(k*log(k)*log(log(k)))", "k^(-1 - 1/k)", "2^k", "(-2)^k", "k!/(k/e)^k", "(-1)^k", "sin(k)",
		"(-1)^k*k/(k + 1)", "(-1)^k/(sqrt(k) + (-1)^k)", "log(1 + (-1)^k/sqrt(k))", "sin(k)^2/k", "1/k^2 + 10^(-99)/k", "(-1)^floor(k/2)",
	} {
		_, err := eval.Value(t.Context(), parse(t, "sum("+term+", k, 3, inf)"), nil, 10)
		assert.ErrorAs(t, err, new(*eval.UndefinedError), term)
		assert.ErrorContains(t, err, "diverges", term)
	}
	for text, reason := range map[string]string{
		"prod(1 + 1/k, k, 1, inf)":         "diverges",
		"prod(-1, k, 1, inf)":              "not proved to converge",
		"prod(2^((-1)^k), k, 1, inf)":      "not proved to converge",
		"sum(abs(sin(k))/k, k, 1, inf)":    "not proved to converge",
		"sum(sin(log(k))/k, k, 1, inf)":    "not proved to converge",
		"sum(1/(k - 5*10^9)^2, k, 1, inf)": "divides by zero",
		"sum(abs(sin(k))/k^2, k, 1, inf)":  "cannot be bounded closely enough",
	} {
		_, err := eval.Value(t.Context(), parse(t, text), nil, 20)
		assert.ErrorContains(t, err, reason, text)
	}
}

// The terms g(k) − g(k + 1) add up to g(3) if g tends to 0, however g is made.
func TestTelescopingSeriesAddUpToTheirFirstPart(t *testing.T) {
	falling := []string{"1/%s", "1/sqrt(%s)", "1/(%s^2 + 1)", "0.7^%s", "1/%s!", "log(%s)/%[1]s^2", "sin(1/%s)", "%s^(-3/2)"}
	bounded := []string{"(2 + 1/%s)", "(-1)^%s", "cos(2*%s)", "atan(%s)", "exp(1/%s)", "sin(pi*%s/3 + 1)", "(1 + 1/%s)^%[1]s"}
	random := rand.New(rand.NewPCG(11, 12))
	for range 12 {
		first, second := falling[random.IntN(len(falling))], bounded[random.IntN(len(bounded))]
		g := func(k string) string { return fmt.Sprintf(first, k) + "*" + fmt.Sprintf(second, k) }
		want, err := eval.Value(t.Context(), parse(t, g("(3)")), nil, 30)
		require.NoError(t, err)
		assertRoundsTo(t, "sum("+g("(k)")+" - "+g("(k + 1)")+", k, 3, inf)", want.String(), 11)
	}
}
