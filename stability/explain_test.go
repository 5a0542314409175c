package stability_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/stability"
)

func explain(t *testing.T, rate, options string) stability.Explanation {
	t.Helper()
	return checker(t, options).Explain(t.Context(), check(t, rate, options))
}

func TestStepsSayWhatDecides(t *testing.T) {
	for _, c := range [][3]string{
		{"log n/√n", "", "√n·βₙ = log n: the powers of n cancel"},
		{"log n/√n", "", "gap ~ √(2·log(1/δ))·log n"},
		{"log n/n", "", "log n/√n → 0: √n outgrows log n"},
		{"1/log n", "", "√n/log n → ∞: √n outgrows log n"},
		{"√(n+1) - √n", "", "the largest terms cancel: βₙ ~ 1/(2√n)"},
		{"√(n+1) - √n", "", "gap → √(2·log(1/δ))/2 ≈ 1.22"},
		{"binom(2n,n)/4^n", "", "Stirling"},
		{"0", "", "gap → 0: it falls like 1/√n"},
		{"min(1/n, 1/√n)", "", "since βₙ = 1/n for large n"},
		{"(2+sin n)/√n", "", "between two positive constants"},
		{"(1+(-1)^n)/√n", "", "no limit"},
		{"O(1/√n)", "", "√n·βₙ = O(1)"},
		{"O(1/√n)", "", "gap ↛ 0: for βₙ = 1/√n"},
		{"n^-α", "", "gap → 0 if α > 1/2: for example α = 1, where βₙ = 1/n"},
		{"", "--algorithm erm --set mu=2 --set L=4", "βₙ = 32/n"},
		{"1/m", "", "√m·βₘ = 1/√m"},
		{"1/log n", "--bound bkz20", "gap → 0 ⇔ βₙ·log n → 0"},
		{"1/log^2 n", "--bound fv19 --set C=2", "gap → C = 2"},
		{"1/√(n log n)", "--delta 1/n", "gap → √2 ≈ 1.41"},
	} {
		var lines []string
		for _, step := range explain(t, c[0], c[1]).Steps {
			lines = append(lines, step.Claim+": "+step.Why)
		}
		assert.Contains(t, strings.Join(lines, "\n"), c[2])
	}
}

func TestRemarks(t *testing.T) {
	for _, c := range [][3]string{
		{"log^3 n/n^0.51", "", "the gap rises until about n = 10¹³⁰"},
		{"1e300/n", "", "stays above M until about n = 10⁶⁰¹"},
		{"n^-0.49/log^5 n", "", "falls until about n = 10²¹⁷"},
		{"1/√n", "", "--bound bkz20"},
		{"1/log n", "", "--bound fv18"},
		{"1/n", "-M √n", "--bound expected"},
		{"O(1/√n)", "", "o(1/√n) would be"},
		{"2L²ηT/n", "", "exactly when T = o(√n): T = n^(1/4) works"},
		{"T(n)/n", "", "exactly when T = o(√n)"},
		{"1/√n", "", "does not mean that the algorithm overfits"},
		{"1/n", "", "not a small risk"},
	} {
		assert.Contains(t, strings.Join(explain(t, c[0], c[1]).Remarks, "\n"), c[2])
	}
	for _, rate := range []string{"1/n", "log n/n", "1", "(2+sin n)/n^0.6"} {
		assert.Len(t, explain(t, rate, "").Remarks, 1, rate)
	}
}

func TestAYesForAFreeStepCountSaysSo(t *testing.T) {
	assert.Equal(t, "Yes, for constant T: the bound vanishes.", explain(t, "T/n", "").Headline)
}

func TestTheTableStartsWhereTheRateDoes(t *testing.T) {
	for rate, want := range map[string][]string{"log n/√n": {"10²", "10⁴", "10⁶"}, "1/(n - 5000)": {"10⁴", "10⁶", "10⁸"}} {
		table := explain(t, rate, "").Table
		require.Len(t, table, len(want))
		for i, point := range table {
			assert.Equal(t, want[i], point.At.Unicode())
		}
	}
	assert.Empty(t, explain(t, "c/n", "").Table)
}

func TestOnlyALargeFactorialIsExplainedByStirling(t *testing.T) {
	for rate, want := range map[string]bool{"binomial(2n, n)/4^n": true, "gamma(1/n)/n^2": false, "binomial(n, 2)/n^3": false} {
		steps := checker(t, "").Explain(t.Context(), check(t, rate, "")).Steps
		assert.Equal(t, want, strings.Contains(fmt.Sprint(steps), "Stirling"), rate)
	}
}

func TestNearestNeighbourIsSaidToBeStableAtAFreshPoint(t *testing.T) {
	const options = "--algorithm 1nn --bound expected"
	remarks := checker(t, options).Explain(t.Context(), check(t, "", options)).Remarks
	assert.Contains(t, remarks[0], "fresh random point")
}

func TestAnEquationThatHoldsOnlyFarOutSaysSo(t *testing.T) {
	for _, rate := range []string{"floor(10^7/n)", "ceil(100/n)/n", "min(1, 100/n) + 1/n^2"} {
		steps := checker(t, "").Explain(t.Context(), check(t, rate, "")).Steps
		assert.Contains(t, steps[1].Why, "for large n", rate)
	}
}
