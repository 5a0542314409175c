package eval_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/eval"
)

func TestProducts(t *testing.T) {
	checkValues(t, []valueCase{
		{"prod(t, t, 1, n)", "0", 10, "1"},
		{"prod(1 + 1/t, t, 1, n)", "99", 10, "100"},
		{"prod(-2, t, 1, n)", "5", 10, "-32"},
		{"prod(t - 5000, t, 1, n)", "10^9", 10, "0"},
		{"prod(t, t, 1, n)/n!", "10^9", 15, "1.00000000000000"},
		{"sqrt(pi*n)*prod(1 - 1/(2*t), t, 1, n)", "10^30", 15, "1.00000000000000"},
		{"prod(1 + 1/t^2, t, 1, n)", "10^18", 15, "3.67607791037498"}, // sinh π/π
		{"prod(1 + (-1)^t/t, t, 2, n)", "10^18", 20, "1.0000000000000000010"},
		{"sum(prod(1 + 1/k, k, t + 1, n)/t, t, 1, n)", "10^4", 10, "10000.00000"},
	})
}

// Multiplying pieces of twenty factors takes none of the short cuts, and so checks them all.
func TestLongProductsAgreeWithMultiplyingOut(t *testing.T) {
	for _, factor := range []string{"1 + 0.3/t", "t - 700.5", "-t/(t + 2)", "1 + (-1)^t/t^2", "cos(1/t)", "t^(1/t)", "sin(t)"} {
		short, err := eval.Value(t.Context(), parse(t, fmt.Sprintf("prod(%s, t, 2, n + 1)", factor)), at(t, "1000"), 15)
		require.NoError(t, err, factor)
		long, err := eval.Value(t.Context(), parse(t, fmt.Sprintf("prod(prod(%s, t, 20*j + 2, 20*j + 21), j, 0, 49)", factor)), nil, 15)
		require.NoError(t, err, factor)
		assert.Equal(t, long.String(), short.String(), factor)
	}
}

func TestFurtherFunctions(t *testing.T) {
	checkValues(t, []valueCase{
		{"n!! + (n + 1)!! + 0!! + (-1)!!", "7", 10, "491"},
		{"(-5)!!", "1", 3, "0.333"},
		{"(2*n)!!*(2*n - 1)!!/(2*n)!", "10^12", 10, "1.000000000"},
		{"logstar(n, 2)", "65536", 10, "4"},
		{"logstar(n + 1, 2)", "65536", 10, "5"},
		{"logstar(2^n, 2)", "65536", 10, "5"},
		{"logstar(e^e) + logstar(1) + logstar(-3)", "1", 10, "2"},
		{"lambertw(n*exp(n))", "10^30", 10, "1e+30"},
		{"lambertw(-1/e) + lambertw(-1/e, -1) + lambertw(0)", "1", 10, "-2"},
		{"lambertw(-2*exp(-2), -1)", "1", 10, "-2"},
		{"lambertw(n)*exp(lambertw(n))", "7", 10, "7"},
		{"n*lambertw(1/n)", "10^100", 10, "1.000000000"},
		{"(lambertw(1/n - 1/e) + 1)*sqrt(n/(2*e))", "10^100", 10, "1.000000000"},
		{"(lambertw(1/n - 1/e, -1) + 1)*sqrt(n/(2*e))", "10^100", 10, "-1.000000000"},
		{"lambertw(-exp(-n), -1) + n + log(n)", "10^9", 3, "-2.07e-08"},
	})
	for _, text := range []string{"(-2)!!", "logstar(5, 1)", "lambertw(-1)", "lambertw(0, -1)", "lambertw(1, -1)", "prod(1/(t - 3), t, 1, 10^9)"} {
		_, err := eval.Value(t.Context(), parse(t, text), nil, 10)
		assert.ErrorAs(t, err, new(*eval.UndefinedError), text)
	}
}
