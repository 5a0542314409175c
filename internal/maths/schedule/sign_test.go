package schedule

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/parser"
)

// Whole schedules are tested in package stability, which builds their gaps.

func solverFor(t *testing.T, domain Domain) *solver {
	t.Helper()
	return newSolver(t.Context(), Problem{Unknown: "x", Domain: domain, Options: asymptotic.Options{Var: "n"}})
}

func parse(t *testing.T, text string) *expr.Expr {
	t.Helper()
	reading, err := parser.Parse(text)
	require.NoError(t, err)
	return reading.Expr
}

func TestSignsHoldOnTheWholeDomain(t *testing.T) {
	for text, want := range map[string][3]expr.Relation{
		// Positive, Count, Probability
		"log(x)":              {op.AnySign, expr.GreaterOrEqual, expr.LessOrEqual},
		"log(1 + x)":          {expr.Greater, expr.Greater, expr.Greater},
		"x - 1":               {op.AnySign, expr.GreaterOrEqual, expr.LessOrEqual},
		"x - 2":               {op.AnySign, op.AnySign, expr.Less},
		"1 - exp(-x)":         {expr.Greater, expr.Greater, expr.Greater},
		"x*log(1/x)":          {op.AnySign, expr.LessOrEqual, expr.GreaterOrEqual},
		"(a - 1)*x":           {op.AnySign, op.AnySign, op.AnySign},
		"x^2 - 3*x + 2":       {op.AnySign, op.AnySign, op.AnySign},
		"sum(1/t, t, 1, x)":   {expr.GreaterOrEqual, expr.Greater, expr.GreaterOrEqual},
		"sum(1/t, t, 2, x)":   {expr.GreaterOrEqual, expr.GreaterOrEqual, expr.GreaterOrEqual},
		"sum(t - 3, t, 1, x)": {op.AnySign, op.AnySign, op.AnySign},
	} {
		for domain, signs := range want {
			assert.Equal(t, signs, solverFor(t, Domain(domain)).signs(parse(t, text)), "%s in domain %d", text, domain)
		}
	}
}

func TestPolesAreSeen(t *testing.T) {
	s := solverFor(t, Positive)
	for text, want := range map[string]bool{"1/log(x)": true, "(x - 1)^(-2)": true, "log(abs(x - 1))": true, "1/log(1 + x)": false, "log(x)/x": false} {
		assert.Equal(t, want, s.hasPole(parse(t, text)), text)
	}
}

func TestHugeProductsAreRefused(t *testing.T) {
	gap := parse(t, "1/n")
	for i := range int64(30) {
		gap = expr.Mul(gap, expr.Add(expr.Pow(expr.Symbol("x"), expr.Int(i+2)), expr.Symbol("n")))
	}
	assert.Equal(t, Result{Reason: tooLarge}, solverFor(t, Count).solve(gap))
}

func TestDeepNestingRunsOutOfWork(t *testing.T) {
	x := expr.Symbol("x")
	gap := x
	for range 25 {
		gap = op.Log(expr.Add(one(), expr.Mul(x, gap)))
	}
	assert.Equal(t, Result{Reason: tooLarge}, solverFor(t, Count).solve(gap))
}
