package envelope_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/certify"
	"github.com/ratecheck/ratecheck/internal/maths/envelope"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
	"github.com/ratecheck/ratecheck/parser"
)

func parse(t *testing.T, text string) *expr.Expr {
	t.Helper()
	reading, err := parser.Parse(text)
	require.NoError(t, err, text)
	return reading.Expr
}

// Every proof rests on this: an expansion holds the value at each integer of its span, and the
// range of its slope holds the step to the next integer.
func TestExpansionsHoldValuesAndSteps(t *testing.T) {
	const prec = interval.Prec(200)
	parts := []string{
		"n", "sqrt(n+3)", "log(n+1)", "log(log(n+2))", "n^(1/pi)", "(n - 30)", "floor(sqrt(n))", "(2 + sin(n))", "(-2)^n/2^n",
		"harmonic(n)", "exp(-n/500)", "exp(sqrt(log(n+1)))", "min(n, 300)", "abs(n - 700)", "atan(n/50)", "(1 + 1/n)^n", "cos(1/n)",
		"log(n!)", "binomial(n+2, 2)", "sinh(1/n)", "tanh(n/90)", "sum(1/sqrt(t), t, 1, n)", "sum(1/t, t, 1, sqrt(n))",
		"sum(0.9^t, t, 1, n)", "sum(log(t)/t^2, t, 1, 2*n)", "sum(1/(t+n), t, 1, n)",
		"prod(1 - 1/(2*t), t, 1, n)", "prod(1 + 1/t^2, t, 1, n)", "(2^n + n)/(2^n - 1/2)", "zeta(n + 1)", "sum(t^3 - t, t, 2, n + 1)", "lambertw(n)", "sum(-(n/t), t, 1, n)",
	}
	random, checked := rand.New(rand.NewPCG(9, 10)), 0
	for range 300 {
		pick := func() string { return "(" + parts[random.IntN(len(parts))] + ")" }
		e := parse(t, pick()+string("+-*/"[random.IntN(4)])+pick())
		from := int64(math.Exp(14 * random.Float64()))
		n := from + int64(math.Exp(math.Log(float64(from))*1.2*random.Float64())) - 1
		to := interval.Int(n + 1 + random.Int64N(n-from+1)).Lo()
		if random.IntN(3) == 0 {
			to = interval.Inf(1)
		}
		machine := certify.New(t.Context(), prec)
		values, slopes := envelope.Span{Evaluator: machine, Prec: 64, From: interval.Int(from).Lo(), To: to}.Ranges(e)
		if !values.Valid() {
			continue
		}
		function := machine.Function(e, "n")
		here, _ := function.Range(interval.Int(n), prec)
		require.True(t, here.Valid(), "%v near %d", e, n)
		next, _ := function.Range(interval.Int(n+1), prec)
		require.True(t, next.Valid(), "%v near %d", e, n)
		require.True(t, values.Overlaps(here), "%v at %d is %v, not in %v on [%d, %v]", e, n, here, values, from, to)
		require.True(t, slopes.Overlaps(prec.Sub(next, here)), "the step of %v at %d is not in %v on [%d, %v]", e, n, slopes, from, to)
		checked++
	}
	assert.Greater(t, checked, 200)
}
