package eval_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/parser"
)

func recurrence(t testing.TB, text string) *expr.Expr {
	t.Helper()
	statement, err := parser.ParseStatement(text, parser.Options{})
	require.NoError(t, err, text)
	require.Len(t, statement.Parts, 1, text)
	require.Len(t, statement.Parts[0].Members, 1, text)
	return statement.Parts[0].Members[0].Expr
}

func TestRecurrences(t *testing.T) {
	for _, c := range []valueCase{
		{"T(n) = 2*T(n/2) + n, T(1) = 0", "2^40", 20, "43980465111040"},                                // n·log₂ n
		{"T(n) = T(floor(n/2)) + T(ceil(n/2)) + n - 1, T(1) = 0", "10^18", 30, "58847078495393153025"}, // 60n − 2⁶⁰ + 1
		{"F(n) = F(n-1) + F(n-2), F(0) = 0, F(1) = 1", "100", 30, "354224848179261915075"},
		{"T(n) = T(n-1) + n, T(0) = 0", "50000", 20, "1250025000"},
		{"T(n) = sum(T(k)*T(n-1-k), k, 0, n-1), T(0) = 1", "30", 20, "3814986502092304"}, // Catalan's numbers
		{"T(n) = 1 + sum(T(k), k, 0, n-1)/n, T(0) = 0", "5000", 10, "9.094508853"},       // Hₙ
		{"a(n+1) = a(n)/2 + 1/a(n), a(0) = 1", "60", 20, "1.4142135623730950488"},
		{"a(n+1) = 4*a(n)*(1 - a(n)), a(0) = sin(1)^2", "200", 10, "0.2293431026"}, // sin² 2²⁰⁰
		{"n*T(n) = (n+1)*T(n-1) + 2*n, T(0) = 0", "3", 3, "8.67"},
		{"a(n+1) - a(n) = 2*n + 1, a(0) = 0", "12", 10, "144"},
		{"T(2*n) = 3*T(n), T(1) = 1", "1024", 10, "59049"},
		{"T(n) = T(sqrt(n)) + 1, T(2) = 0", "2^64", 10, "6"},
		{"G(n) = n - G(G(n-1)), G(0) = 0", "1000", 10, "618"},
	} {
		got, err := eval.Value(t.Context(), recurrence(t, c.input), at(t, c.n), c.digits)
		if assert.NoError(t, err, c.input) {
			assert.Equal(t, c.want, got.String(), c.input)
		}
	}
}

func TestARecurrenceFollowsTheIndexOfASumAroundIt(t *testing.T) {
	powers := recurrence(t, "a(n) = c*a(n-1), a(0) = 1")
	got, err := eval.Value(t.Context(), expr.New(expr.OpSum, powers, expr.Symbol("c"), expr.Int(1), expr.Int(300)), at(t, "3"), 20)
	require.NoError(t, err)
	assert.Equal(t, "2038522500", got.String()) // (300·301/2)²
}

func TestARecurrenceSaysWhatItLacks(t *testing.T) {
	for text, reason := range map[string]string{
		"T(n) = 2*T(n/2) + n":                 "T has no starting value",
		"T(n) = 2*T(n/2) + n, T(1) = 1":       "T(5/2) is needed",
		"T(n) = T(n-1) + T(n-2), T(1) = 1":    "T(0) is needed",
		"T(n) = T(ceil(n/2)) + 1, T(0) = 1":   "T(1) needs a starting value",
		"T(n) = T(sqrt(n)) + 1, T(2) = 0":     "not a whole number",
		"T(n) <= T(n-1) + 1, T(1) = 1":        "only bounds",
		"T(n) = T(n-1) + Theta(n), T(1) = 1":  "class of functions",
		"T(n)^2 = T(n-1) + 1, T(1) = 1":       "must be solved for Tₙ",
		"T(2*n) = T(n) + 1, T(1) = 1":         "T(5) is needed, and the recurrence does not define it",
		"(n - 5)*T(n) = T(n-1) + 1, T(1) = 1": "T(5) is needed, and the recurrence does not define it",
	} {
		_, err := eval.Value(t.Context(), recurrence(t, text), at(t, "10"), 10)
		assert.ErrorAs(t, err, new(*eval.UndefinedError), text)
		assert.ErrorContains(t, err, reason, text)
	}
	_, err := eval.Value(t.Context(), recurrence(t, "T(n) = T(n-1) + 1, T(1) = 1"), at(t, "10^12"), 10)
	assert.ErrorAs(t, err, new(*eval.LimitError))
}
