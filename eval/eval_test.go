package eval_test

import (
	"context"
	"encoding/json"
	"strconv"
	"strings"
	"testing"

	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/testcases"
	"github.com/ratecheck/ratecheck/parser"
)

func parse(t testing.TB, text string) *expr.Expr {
	t.Helper()
	reading, err := parser.Parse(text)
	require.NoError(t, err, text)
	return reading.Expr
}

func at(t testing.TB, n string) map[string]*expr.Expr { return map[string]*expr.Expr{"n": parse(t, n)} }

func gap(t testing.TB, rate string) *expr.Expr {
	return parse(t, "b + (2*n*b + 1)*sqrt(log(1/0.05)/(2*n))").Substitute(map[string]*expr.Expr{"b": parse(t, rate)})
}

type valueCase struct {
	input, n string
	digits   int
	want     string
}

func checkValues(t *testing.T, cases []valueCase) {
	t.Helper()
	for _, c := range cases {
		got, err := eval.Value(t.Context(), parse(t, c.input), at(t, c.n), c.digits)
		if assert.NoError(t, err, c.input) {
			assert.Equal(t, c.want, got.String(), "%s at n = %s", c.input, c.n)
		}
	}
}

func TestAcceptanceCases(t *testing.T) {
	for _, row := range append(testcases.Read(t, "numbers-basic.tsv"), testcases.Read(t, "numbers-wide.tsv")...) {
		if row["command"] != "eval" {
			continue
		}
		options := strings.Fields(row["options"])
		require.Equal(t, []string{"--n", "--digits"}, []string{options[0], options[2]})
		digits, err := strconv.Atoi(options[3])
		require.NoError(t, err)
		got, err := eval.Value(t.Context(), parse(t, row["input"]), at(t, options[1]), digits)
		require.NoError(t, err, row["input"])
		if whole, small := got.Decimal(); small {
			assert.True(t, decimal.RequireFromString(row["expected"]).Equal(whole), "%s is not %s", row["input"], got)
		} else {
			assert.Equal(t, row["expected"], got.String())
		}
	}
}

func TestExactValuesStayExact(t *testing.T) {
	checkValues(t, []valueCase{
		{"sqrt(n) - 3", "9", 10, "0"},
		{"sqrt(2)*sqrt(2)", "1", 10, "2"},
		{"sqrt(n) - 2*sqrt(3)", "12", 10, "0"},
		{"(sqrt(n+1) - sqrt(n))*(sqrt(n+1) + sqrt(n))", "10^100", 10, "1"},
		{"floor(sqrt(n))", "10^40", 30, "1e+20"},
		{"floor(log(8)/log(2))", "1", 10, "3"},
		{"ceil(log(n)/log(10))", "10^1000", 10, "1000"},
		{"n^(1/3)", "1009^3", 10, "1009"},
		{"2^(-log(n)/log(2))", "1000", 10, "0.001"},
		{"10^(log(7)/log(10))", "1", 10, "7"},
		{"log(exp(n)) - exp(log(n))", "10^30", 10, "0"},
		{"log(6*n) - log(2) - log(3*n)", "10^30 + 57", 10, "0"},
		{"sqrt(log(20)) - log(20)*log(20)^(-1/2)", "1", 10, "0"},
		{"sqrt(1 + pi)^2 - pi", "1", 10, "1"},
		{"sin(pi*n)", "10^100", 10, "0"},
		{"cos(pi*n/3)", "10^100", 10, "-0.5"},
		{"sin(n)^2 + cos(n)^2", "5", 10, "1"},
		{"cosh(n)^2 - sinh(n)^2", "5", 10, "1"},
		{"atan(sqrt(3))/pi*3", "1", 10, "1"},
		{"gamma(5/2)/sqrt(pi)", "1", 10, "0.75"},
		{"n!/(n-1)!", "10^9 + 1", 20, "1000000001"},
		{"pi^2/zeta(2) + 1/zeta(-1)", "1", 10, "-6"},
		{"(-1)^n", "10^1000 + 1", 10, "-1"},
		{"(-2)^sqrt(n)", "9", 10, "-8"},
		{"0^0 + 0^pi", "1", 10, "1"},
		{"max(sqrt(2)^2, 2, 1)", "1", 10, "2"},
		{"3^100000 - 9^50000", "1", 10, "0"},
		{"harmonic(n)", "6", 10, "2.45"},
		{"binomial(n, 3) + binomial(3, n) + binomial(n, -1)", "10", 10, "120"},
		{"binomial(-2, 3) + binomial(1/2, 2)", "1", 10, "-4.125"},
	})
}

func TestRounding(t *testing.T) {
	checkValues(t, []valueCase{
		{"1/8", "1", 2, "0.13"},
		{"-1/8", "1", 2, "-0.13"},
		{"0.15", "1", 1, "0.2"},
		{"sqrt(0.0225)", "1", 1, "0.2"},
		{"1/8 + exp(-n)", "10^30", 2, "0.13"},
		{"1/8 - exp(-n)", "10^30", 2, "0.12"},
		{"0.9995", "1", 3, "1.00"},
		{"0.99949", "1", 3, "0.999"},
		{"1 - exp(-n)", "10^30", 5, "1.0000"},
		{"123456", "1", 3, "1.23e+05"},
		{"123456", "1", 6, "123456"},
		{"1/30000", "1", 3, "3.33e-05"},
		{"1/3000", "1", 3, "0.000333"},
	})
}

func TestFarAndCancellingValues(t *testing.T) {
	checkValues(t, []valueCase{
		{"sqrt(n+1) - sqrt(n)", "10^1000", 10, "5.000000000e-501"},
		{"n^3*(sin(1/n) - 1/n)", "10^1000", 10, "-0.1666666667"},
		{"(1 + exp(-n)) - 1", "10^30", 10, "2.482662621e-434294481903251827651128918917"},
		{"exp(n)*log(1 + exp(-n))", "10^30", 10, "1.000000000"},
		{"exp(n)*(sqrt(4 + exp(-n)) - 2)", "10^30", 10, "0.2500000000"},
		{"exp(2*n)*(1 - cos(exp(-n))) + exp(3*n)*(sin(exp(-n)) - exp(-n))", "10^30", 10, "0.3333333333"},
		{"exp(n)*(exp(1/n - exp(-n)) - exp(1/n))", "10^6", 10, "-1.000001000"},
		{"binomial(2*n, n)/4^n", "10^30", 20, "5.6418958354775628695e-16"},
		{"9^9^9", "1", 10, "4.281247732e+369693099"},
		{"1 + exp(-exp(exp(n)))", "100", 5, "1.0000"},
		{"tanh(n) + atan(n)", "10^100", 10, "2.570796327"},
		{"gamma(-5/2) + zeta(1/2) + euler_gamma", "1", 10, "-1.828447564"},
	})
}

func TestTenThousandDigits(t *testing.T) {
	got, err := eval.Value(t.Context(), parse(t, "pi"), nil, eval.MaxDigits)
	require.NoError(t, err)
	other, err := eval.Value(t.Context(), parse(t, "4*(atan(1/2) + atan(1/3))"), nil, eval.MaxDigits)
	require.NoError(t, err)
	assert.Equal(t, got.String(), other.String())
	assert.Len(t, got.String(), eval.MaxDigits+1)
	assert.True(t, strings.HasSuffix(got.String(), "525637568"))
}

func TestUndefined(t *testing.T) {
	for input, reason := range map[string]string{
		"1/(n - 4)":             "divides by zero",
		"1/(sqrt(2)^2 - 2)":     "divides by zero",
		"0^(-n)":                "divides by zero",
		"tan(pi/2)":             "divides by zero",
		"log(n - 4)":            "logarithm of zero",
		"log(3 - n)":            "logarithm of a negative number",
		"sqrt(pi - n)":          "root of a negative number",
		"(-n)^pi":               "fractional power",
		"(-n)!":                 "pole",
		"zeta(n/4)":             "pole",
		"harmonic(-n)":          "negative integer",
		"O(1/n)":                "class of functions",
		"T(n)":                  "unknown sequence",
		"c/n":                   "c has no value",
		"0*log(0)":              "logarithm of zero",
		"sum(1/(t-77),t,1,1e9)": "divides by zero",
	} {
		_, err := eval.Value(t.Context(), parse(t, input), at(t, "4"), 10)
		assert.ErrorAs(t, err, new(*eval.UndefinedError), input)
		assert.ErrorContains(t, err, reason, input)
	}
}

func TestUnprovedIsNeverGuessed(t *testing.T) {
	const zero = "(atan(1/2) + atan(1/3) - pi/4)"
	for _, input := range []string{zero, "1/" + zero, "floor" + zero, "0.12345 + " + zero} {
		_, err := eval.Value(t.Context(), parse(t, input), nil, 4)
		assert.ErrorAs(t, err, new(*eval.UnprovedError), input)
	}
}

func TestLimits(t *testing.T) {
	tower := strings.Repeat("exp(", 60) + "n" + strings.Repeat(")", 60)
	for _, input := range []string{"9^9^9^9", "sin(10^10^10)", tower, "1/" + tower, "((10^9)!)!", "sum(sin(t^2), t, 1, 10^15)", "sum(1/t, t, 1, 9^9^9)"} {
		_, err := eval.Value(t.Context(), parse(t, input), at(t, "1"), 10)
		assert.ErrorAs(t, err, new(*eval.LimitError), input)
	}
	for _, digits := range []int{0, eval.MaxDigits + 1} {
		_, err := eval.Value(t.Context(), expr.Int(1), nil, digits)
		assert.ErrorAs(t, err, new(*eval.LimitError))
	}
}

func TestValuesMayHoldNamesAndIndices(t *testing.T) {
	values := map[string]*expr.Expr{"n": expr.Int(16), "T": parse(t, "sqrt(n)"), "eta_t": parse(t, "3/t")}
	got, err := eval.Value(t.Context(), parse(t, "sum(eta_t, t, 1, T)"), values, 10)
	require.NoError(t, err)
	assert.Equal(t, "6.25", got.String())

	values["n"] = parse(t, "T + 1")
	_, err = eval.Value(t.Context(), parse(t, "n"), values, 10)
	assert.ErrorContains(t, err, "refers to itself")
}

func TestSharedNodesAreEvaluatedOnce(t *testing.T) {
	e := expr.New(expr.OpPi)
	for range 200 {
		e = expr.Add(e, e)
	}
	got, err := eval.Value(t.Context(), expr.Div(e, parse(t, "2^200*pi")), nil, 10)
	require.NoError(t, err)
	assert.Equal(t, "1", got.String())
}

func TestSign(t *testing.T) {
	for input, want := range map[string]int{
		"exp(pi) - pi^e": 1, "exp(pi*sqrt(163)) - 640320^3 - 744": -1, "log(4) - 2*log(2)": 0, "(1 - exp(-10^30)) - 1": -1, "9^9^9^9": 1,
	} {
		got, err := eval.Sign(t.Context(), parse(t, input), nil)
		require.NoError(t, err, input)
		assert.Equal(t, want, got, input)
	}
}

func TestNumber(t *testing.T) {
	tiny, err := eval.Value(t.Context(), parse(t, "-exp(-10^12)"), nil, 3)
	require.NoError(t, err)
	assert.Equal(t, "-5.6", tiny.Mantissa().String())
	assert.Equal(t, "-434294481904", tiny.Exponent().String())
	assert.Equal(t, -1, tiny.Sign())
	assert.False(t, tiny.Exact())
	assert.InDelta(t, -434294481903.25, tiny.Log10(), 0.01)
	_, fits := tiny.Decimal()
	assert.False(t, fits)

	text, err := json.Marshal(tiny)
	require.NoError(t, err)
	assert.Equal(t, `"-5.60e-434294481904"`, string(text))

	var zero eval.Number
	assert.Equal(t, "0", zero.String())
	assert.True(t, zero.Exact())
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := eval.Value(ctx, parse(t, "sum(sin(t^2), t, 1, 10^5)"), nil, 10)
	assert.ErrorIs(t, err, context.Canceled)
}
