package stability_test

import (
	"cmp"
	"math/big"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/testcases"
	"github.com/ratecheck/ratecheck/stability"
)

func TestInverses(t *testing.T) {
	for _, row := range testcases.Read(t, "inverses.tsv") {
		t.Run(row["input"], func(t *testing.T) {
			report, err := checker(t, row["options"]).Samples(t.Context(), row["input"], "epsilon")
			require.NoError(t, err)
			if want := row["leading"]; want == "never" || want == "undecided" {
				assert.Equal(t, want, report.N)
				assert.NotEmpty(t, report.Reason)
				return
			}
			require.NotNil(t, report.Leading, report.Reason)
			for _, epsilon := range []float64{0.01, 0.03} {
				at := map[string]float64{"epsilon": epsilon}
				assert.InEpsilon(t, float(parse(t, row["leading"]), at), float(report.Leading, at), 1e-9, report.Leading)
			}
			assert.Equal(t, row["formula"] != "", report.Formula != nil)
		})
	}
}

// The exact search knows nothing of leading terms. With numbers for the parameters, the formula must
// round up to its answer, and the leading term must come closer as the gap shrinks.
func TestInversesAgreeWithExactSampleSizes(t *testing.T) {
	compared := 0
	for _, row := range testcases.Read(t, "inverses.tsv") {
		report, err := checker(t, row["options"]).Samples(t.Context(), row["input"], "epsilon")
		require.NoError(t, err)
		if report.Leading == nil || strings.Contains(report.Leading.String(), "exp(1/epsilon)") {
			continue
		}
		values, options := map[string]*expr.Expr{}, row["options"]
		for _, name := range report.Expr.Names() {
			if name != report.Var {
				value := strconv.FormatFloat(float(expr.Symbol(name), nil), 'f', 1, 64)
				values[name], options = parse(t, value), options+" --set "+name+"="+value
			}
		}
		var misses []float64
		for _, target := range []string{"1e-6", "1e-60"} {
			exact, err := checker(t, options).Samples(t.Context(), row["input"], target)
			require.NoError(t, err, row["input"])
			n, ok := new(big.Rat).SetString(exact.N)
			require.True(t, ok, "%s: %s", row["input"], exact.Reason)
			values["epsilon"] = parse(t, target)
			value := func(e *expr.Expr) float64 {
				number, err := eval.Value(t.Context(), e, values, 10)
				require.NoError(t, err, e)
				parsed, err := strconv.ParseFloat(number.String(), 64)
				require.NoError(t, err)
				return parsed
			}
			if report.Formula != nil {
				assert.InDelta(t, 0.5, value(expr.Sub(expr.Add(expr.Rat(n), parse(t, "1e-9")), report.Formula)), 0.5, "%s at %s", report.Formula, target)
			}
			// Rounding up hides up to 1 of the difference.
			miss := expr.New(expr.OpMax, expr.Sub(expr.New(expr.OpAbs, expr.Sub(expr.Rat(n), report.Leading)), expr.Int(2)), expr.Int(0))
			misses = append(misses, value(expr.Div(miss, expr.Rat(n))))
		}
		// For n! the relative error is about log log log(1/ε)/log log(1/ε), which has hardly begun to fall.
		if row["input"] != "1/factorial(n)" {
			assert.LessOrEqual(t, misses[1], cmp.Or(misses[0], 0.05), row["input"])
		}
		assert.Less(t, misses[1], 0.5, row["input"])
		compared++
	}
	assert.Greater(t, compared, 30)
}

func TestANamedTargetMustFallWithItsName(t *testing.T) {
	report, err := checker(t, "--bound none").Samples(t.Context(), "1/sqrt(n)", "ε/2")
	require.NoError(t, err)
	assert.Equal(t, "4/epsilon^2", report.Leading.String())
	for _, target := range []string{"1/ε", "ε+1", "ε·γ", "n", "-ε"} {
		_, err := checker(t, "").Samples(t.Context(), "1/n", target)
		assert.ErrorAs(t, err, new(*stability.InputError), target)
	}
}

func TestAClassIsInvertedByTheBoundInside(t *testing.T) {
	report, err := checker(t, "--bound none").Samples(t.Context(), "O(sqrt(d/n))", "epsilon")
	require.NoError(t, err)
	assert.Nil(t, report.Leading)
	assert.Contains(t, report.Reason, "n ~ d/ε²")
}
