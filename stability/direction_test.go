package stability_test

import (
	"cmp"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/stability"
)

func TestLimitsAtAPoint(t *testing.T) {
	kinds := map[string]asymptotic.Kind{"none": asymptotic.NoLimit, "+inf": asymptotic.PlusInfinity, "-inf": asymptotic.MinusInfinity}
	eachRow(t, func(t *testing.T, row map[string]string) {
		report, err := checker(t, row["options"]).Limit(t.Context(), row["expr"])
		require.NoError(t, err)
		if kind, listed := kinds[row["limit"]]; listed {
			assert.Equal(t, kind, report.Kind, report.Reason)
			return
		}
		require.NotNil(t, report.Value, report.Reason)
		assert.Equal(t, parse(t, row["limit"]).String(), report.Value.String())
	}, "limits-points.tsv")
}

// On each side of the point, what an expansion leaves out is about as small as it says.
func TestExpansionsAtAPointAgreeWithNumbers(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	for range 30 {
		point := pick("1", "2", "1/2", "3")
		part := func() string {
			return pick("exp(x)", "ln(x)", "sqrt(x)", "1/x", "x^2", "abs(x - "+point+")", "(x - "+point+")")
		}
		text := "(" + part() + pick(" + ", "*") + part() + ")/" + "(" + part() + ")"
		report, err := checker(t, "--terms 2 --as x->"+point).Limit(t.Context(), text)
		require.NoError(t, err, text)
		require.NotEmpty(t, report.Series, text)
		for _, step := range []string{" + 10^-30", " - 10^-30"} {
			at := map[string]*expr.Expr{"x": parse(t, point+step)}
			series := report.Series[0].Result
			if len(report.Series) == 2 && strings.HasPrefix(step, " -") {
				series = report.Series[1].Result
			}
			require.Empty(t, series.Obstacle, text)
			rest, allowed := report.Expr, cmp.Or(series.Rest, parse(t, "10^-200"))
			for _, term := range series.Terms {
				rest = expr.Sub(rest, term)
			}
			room := expr.Sub(expr.Mul(expr.Int(1000), expr.New(expr.OpAbs, allowed)), expr.New(expr.OpAbs, rest))
			sign, err := eval.Sign(t.Context(), room, at)
			require.NoError(t, err, text)
			assert.Positive(t, sign, "%s at %s%s", text, point, step)
		}
	}
}

func TestAnUnclearVariableGetsTheLikelyChoices(t *testing.T) {
	for text, want := range map[string]string{
		"1/ε²": "--as 'epsilon -> 0'", "T/ε": "--var T or --as 'epsilon -> 0'", "sin x/x": "--var x or --as 'x -> 0'", "a/b": "--var b",
	} {
		_, err := checker(t, "").Limit(t.Context(), text)
		assert.ErrorContains(t, err, want)
	}
}

func TestARecurrenceOverStepsKeepsTheSampleSize(t *testing.T) {
	const convex, nonConvex = "δ_{t+1} = δ_t + 2η/n, δ_0 = 0", "δ_{t+1} ≤ (1 + c/t)δ_t + b/(t n), δ_1 = 0"
	assert.Equal(t, "n", check(t, convex, "").Var)
	assert.Equal(t, stability.Yes, check(t, convex, "--set T=n^0.4").Verdict)
	assert.Equal(t, stability.No, check(t, convex+", T = √n", "").Verdict)
	assert.Equal(t, stability.Yes, check(t, nonConvex, "--set T=n --set c=0.4").Verdict)
	assert.Equal(t, stability.Depends, check(t, nonConvex, "--set T=n --set c=0.5").Verdict)

	solved, err := checker(t, "--set c=1/4").Solve(t.Context(), nonConvex, "T")
	require.NoError(t, err)
	assert.Equal(t, "T = o(n^2)", solved.Format((*expr.Expr).String))

	limit, err := checker(t, "").Limit(t.Context(), convex)
	require.NoError(t, err)
	assert.Contains(t, limit.Warnings, "t grows here, and n is held constant")
}

// The second bound keeps a sequence that is never negative at 1 or above, so no rate of it vanishes.
func TestAnUpperBoundDependsOnlyIfItAllowsZero(t *testing.T) {
	assert.Equal(t, stability.Depends, check(t, "β(n) ≤ β(n-1)/2 + 1/√n", "").Verdict)
	assert.NotEqual(t, stability.Depends, check(t, "β(n) ≤ 2β(n-1) - 1", "").Verdict)
}

func TestTermsBelowZeroAreWrittenInTheVariable(t *testing.T) {
	for text, want := range map[string]string{"sin x - x": "-(x^3)/6", "1 - cos x": "x^2/2", "1/sin x": "1/x"} {
		report, err := checker(t, "").Limit(t.Context(), text+" as x → 0-")
		require.NoError(t, err)
		assert.Equal(t, want, report.Leading.String())
	}
}

func TestOrdersOfRecurrences(t *testing.T) {
	eachRow(t, func(t *testing.T, row map[string]string) {
		c := checker(t, row["options"])
		report, err := c.Limit(t.Context(), row["input"])
		require.NoError(t, err)
		require.NotNil(t, report.Order, report.Reason)
		assert.False(t, report.UpperBound)
		assert.NotEmpty(t, report.Theorems)
		growth, err := c.Compare(t.Context(), report.Order.String(), row["order"])
		require.NoError(t, err)
		assert.Equal(t, asymptotic.Theta, growth.Relation)
	}, "orders.tsv")
}
