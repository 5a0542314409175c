package asymptotic_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/asymptotic"
)

func stepsOf(t *testing.T, text string) (lines []string) {
	answer, err := asymptotic.Limit(t.Context(), parse(t, text), asymptotic.Options{Trace: true})
	require.NoError(t, err, text)
	for _, step := range answer.Steps {
		lines = append(lines, step.String())
	}
	return lines
}

func TestTheLogHoldsTheStepsTaken(t *testing.T) {
	for text, want := range map[string]string{
		"log(n)/sqrt(n)":    "scale: log(n)/sqrt(n) gives 1/sqrt(n) (0)",
		"sqrt(n+1)-sqrt(n)": "cancel: sqrt(n + 1) - sqrt(n) gives 1/(2*sqrt(n))",
		"(n+1)-n":           "cancel: n + 1 - n gives 1",
		"1/n+1/n!":          "dominant: 1/n + 1/factorial(n) gives 1/n",
		"n*sin(1/n)":        "taylor: sin(1/n) gives 1/n, then -1/(6*n^3)",
		"harmonic(n)":       "harmonic: harmonic(n) gives log(n), then euler_gamma",
		"(1+1/n)^n":         "exp-log: (1 + 1/n)^n gives e",
		"sin(n)/n":          "bounded: sin(n)",
		"floor(n/2)":        "[1 mod 2] piece: floor(n/2) gives n/2",
		"min(n^a,n)":        "[a < 1] piece: min(n^a, n) gives n^a",
		"n^(sin(n)-2)":      "squeeze: n^(sin(n) - 2), at least 1/n^3, at most 1/n",
	} {
		assert.Contains(t, stepsOf(t, text), want)
	}
	assert.False(t, slices.ContainsFunc(stepsOf(t, "binomial(n,2)"), func(line string) bool { return line[:4] == "stir" }))
}

func TestTracingChangesNoAnswer(t *testing.T) {
	for _, family := range rateFamilies() {
		for _, f := range family.rates(t, 12) {
			for _, steps := range []int{0, 400} {
				plain, err := asymptotic.Limit(t.Context(), f, asymptotic.Options{Steps: steps})
				require.NoError(t, err, f)
				traced, err := asymptotic.Limit(t.Context(), f, asymptotic.Options{Steps: steps, Trace: true})
				require.NoError(t, err, f)
				assert.Empty(t, plain.Steps)
				traced.Steps = nil
				assert.Equal(t, plain, traced, f)
			}
		}
	}
}

func TestASpentBudgetIsAnOutcomeOfItsOwn(t *testing.T) {
	for text, steps := range map[string]int{"n^7*(sin(tan(1/n))-tan(sin(1/n)))": 800, "sin(e^n)": 0} {
		answer, err := asymptotic.Limit(t.Context(), parse(t, text), asymptotic.Options{Steps: steps})
		require.NoError(t, err)
		assert.Equal(t, asymptotic.Undecided, answer.Cases[0].Result.Kind, text)
		assert.Equal(t, steps > 0, answer.OutOfSteps, text)
	}
}
