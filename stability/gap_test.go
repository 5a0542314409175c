package stability_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/stability"
)

func TestGap(t *testing.T) {
	report, err := checker(t, "--algorithm mean-absolute --set B=2 --digits 2").Gap(t.Context(), "", "800", "4")
	require.NoError(t, err)
	assert.Equal(t, "δ = 0.05, M = 2", report.Setting)
	first := report.Points[0]
	assert.Equal(t, []string{"800", "0.0025", "0.26"}, []string{first.N.String(), first.Beta.String(), first.Gap.String()})
	assert.False(t, first.Vacuous)
	assert.True(t, report.Points[1].Vacuous)
}

func TestAGapOfExactlyMIsVacuous(t *testing.T) {
	report, err := checker(t, "--bound expected").Gap(t.Context(), "10/n", "10", "10.000000000001")
	require.NoError(t, err)
	assert.True(t, report.Points[0].Vacuous)
	assert.False(t, report.Points[1].Vacuous)
	assert.Contains(t, report.Warnings[0], "whole number")
}

func TestTheDefaultDeltaReachesTheRate(t *testing.T) {
	report, err := checker(t, "").Gap(t.Context(), "δ/n", "10")
	require.NoError(t, err)
	assert.Equal(t, "0.005", report.Points[0].Beta.String())
}

func TestGapsThatHaveNoValue(t *testing.T) {
	for _, c := range [][4]string{
		{"1/n", "", "0.5", "at least 1"},
		{"1/n", "", "-3", "at least 1"},
		{"1/n", "", "k", "not a number"},
		{"1/log n", "", "1", "undefined"},
		{"(n-5)/n^2", "", "3", "negative"},
		{"L/(μn)", "", "10", "L and μ have no value"},
		{"O(1/n)", "", "10", "class"},
		{"1/n", "--bound fv18", "10", "leaves C unspecified"},
		{"1/n", "--delta 5/n", "3", "between 0 and 1"},
		{"1/n", "-M log(n)", "1", "exceed 0"},
	} {
		_, err := checker(t, c[1]).Gap(t.Context(), c[0], c[2])
		require.ErrorAs(t, err, new(*stability.InputError), c)
		assert.ErrorContains(t, err, c[3])
	}
}

func TestAnAssumptionMayBreakAtOneSampleSizeOnly(t *testing.T) {
	c := checker(t, "--algorithm gd --set L=1 --set T=5 --set beta=1 --set eta=20/√n")
	for n, warnings := range map[string]int{"99": 1, "100": 0} {
		report, err := c.Gap(t.Context(), "", n)
		require.NoError(t, err)
		assert.Len(t, report.Warnings, warnings)
	}
}

func TestSamplesSaysWhyNever(t *testing.T) {
	for rate, want := range map[string]string{"1/√n": "settles at √(2·log(1/δ)) ≈ 2.45", "log n/√n": "grows without bound"} {
		report, err := checker(t, "").Samples(t.Context(), rate, "0.1")
		require.NoError(t, err)
		assert.Equal(t, "never", report.N)
		assert.Contains(t, report.Reason, want)
	}
}

func TestSamplesRefusesBadInput(t *testing.T) {
	for _, c := range [][3]string{{"1/n", "0", "exceed 0"}, {"1/n", "", "--gap"}, {"-1/n", "0.1", "negative"}, {"c/n", "0.1", "no value"}} {
		_, err := checker(t, "").Samples(t.Context(), c[0], c[1])
		require.ErrorAs(t, err, new(*stability.InputError), c)
		assert.ErrorContains(t, err, c[2])
	}
}

func TestLimitSumsUpItsCases(t *testing.T) {
	report, err := checker(t, "--terms 2").Limit(t.Context(), "(1+1/n)^n")
	require.NoError(t, err)
	assert.Equal(t, "2.7182818284590452354", report.Approx.String())
	assert.Len(t, report.Series[0].Result.Terms, 2)

	report, err = checker(t, "").Limit(t.Context(), "n^(a-1)")
	require.NoError(t, err)
	assert.Equal(t, asymptotic.Depends, report.Kind)
	assert.Len(t, report.Cases, 3)
}

func TestCompareSumsUpItsCases(t *testing.T) {
	report, err := checker(t, "").Compare(t.Context(), `m^a\;\log m`, "m")
	require.NoError(t, err)
	assert.Equal(t, "m", report.Var)
	assert.Equal(t, asymptotic.RelationDepends, report.Relation)

	_, err = checker(t, "").Compare(t.Context(), `n\;\log n`, "")
	assert.ErrorContains(t, err, "two expressions")
}

func TestEvalNeedsEveryValue(t *testing.T) {
	report, err := checker(t, "--set a=3").Eval(t.Context(), "a/8", "")
	require.NoError(t, err)
	assert.Equal(t, "0.375", report.Value.String())
	for _, c := range [][3]string{{"1/n", "", "--n"}, {"a/8", "", "--set"}, {"k^2", "3", "--var k"}, {"1/n", "0", "at least 1"}} {
		_, err := checker(t, "").Eval(t.Context(), c[0], c[1])
		assert.ErrorContains(t, err, c[2])
	}
}

// The first n of each of the next 200 teeth was checked in mpmath.
func TestSamplesFindsTheLastToothOfASawtooth(t *testing.T) {
	for rate, want := range map[string]string{
		"ceil(n^0.9)/n^1.45":           "5961148466849307895664975944",
		"sum(1/√t, t, 1, n^0.9)/n":     "6250717214754465152159340050763283",
		"sum(1/t, t, 1, n^0.9)/n^0.55": "153584576428953277304811284487132162234676438443178293798172560662436235",
	} {
		report, err := checker(t, "").Samples(t.Context(), rate, "0.1")
		require.NoError(t, err)
		assert.Equal(t, want, report.N, report.Reason)
	}
}

func TestAGapOutsideWhatTheRateIsGivenForIsWarnedOf(t *testing.T) {
	for rate, want := range map[string]string{"c/n for n ≥ 100": "n ≥ 100 fails at n = 11", "c/n for c > 3": "c > 3 fails for the values that are set"} {
		report, err := checker(t, "--set c=1").Gap(t.Context(), rate, "11", "100")
		require.NoError(t, err)
		assert.Equal(t, []string{want}, report.Warnings)
	}
}
