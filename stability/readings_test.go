package stability_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/stability"
)

func TestEveryQuestionSaysWhenASecondReadingChangesTheAnswer(t *testing.T) {
	ctx, c := t.Context(), checker(t, "--digits 3")
	assertLoud := func(reading stability.Reading, want string) {
		t.Helper()
		require.Len(t, reading.Notes, 1)
		assert.True(t, reading.Notes[0].ChangesVerdict)
		assert.Contains(t, reading.Notes[0].Text, "Read that way, "+want)
	}
	assertLoud(solve(t, "T/n log n", "").Reading, "the answer changes to T = o(√n/log n)")
	assertLoud(solve(t, "ηT/n", "--for T --set eta=n^-1/2").Reading, "the answer changes to T = o(n)")

	limit, err := c.Limit(ctx, "n^-1/2 * n")
	require.NoError(t, err)
	assertLoud(limit.Reading, "the limit is ∞")

	growth, err := c.Compare(ctx, "n", "n^1/2")
	require.NoError(t, err)
	assertLoud(growth.Reading, "F = ω(G)")

	gap, err := c.Gap(ctx, "n^-1/2", "100")
	require.NoError(t, err)
	assertLoud(gap.Reading, "the gap is 2.67")

	samples, err := c.Samples(ctx, "1/2n", "0.1")
	require.NoError(t, err)
	assertLoud(samples.Reading, "the answer changes to never")

	value, err := c.Eval(ctx, "1/2n", "10")
	require.NoError(t, err)
	assertLoud(value.Reading, "the value is 5")
}

func TestASecondReadingWithTheSameAnswerStaysANote(t *testing.T) {
	report, err := checker(t, "").Limit(t.Context(), "n^-1/2")
	require.NoError(t, err)
	require.Len(t, report.Notes, 1)
	assert.False(t, report.Notes[0].ChangesVerdict)
}

func TestAStepCountIsAtLeastOneInACheckToo(t *testing.T) {
	for rate, want := range map[string]stability.Verdict{
		"T(n)/√n": stability.No, "1/(T(n)*n)": stability.Yes,
		"T(n)/n": stability.Depends, "K(n)/√n": stability.Depends,
	} {
		assert.Equal(t, want, check(t, rate, "").Verdict, rate)
	}
	assert.Contains(t, check(t, "T(n)/√n", "").Assumptions, "Tₙ is any count of at least 1")
	assert.Contains(t, check(t, "sum(1/t, t, 1, K(n))/n", "").Assumptions, "Kₙ is any count of at least 1")
}

func TestASlipInANameOfTheCatalogueGetsASuggestion(t *testing.T) {
	for options, want := range map[string]string{
		"--bound bzk20": "did you mean bkz20?", "--bound leave": "did you mean leave-one-out?",
		"--algorithm sdg": "did you mean sgd?", "--algorithm boosting": "the known ones are constant",
	} {
		s, _ := settings(t, options)
		_, err := stability.New(s)
		assert.ErrorContains(t, err, want)
	}
}

func TestALimIsUsedOrReported(t *testing.T) {
	ctx, c := t.Context(), checker(t, "")
	for _, text := range []string{"lim 1/n", `\lim_{n\to\infty} 1/n`} {
		notes := check(t, text, "").Notes
		require.Len(t, notes, 1, text)
		assert.Contains(t, notes[0].Text, `"lim" is left out`)

		limit, err := c.Limit(ctx, text)
		require.NoError(t, err)
		assert.Empty(t, limit.Notes, text)

		_, err = c.Eval(ctx, text, "2")
		assert.ErrorContains(t, err, "use limit", text)
	}
}

func TestAnUnknownIsSpelledSoThatItReadsBack(t *testing.T) {
	assert.Equal(t, "pi_n = o(sqrt(n))", solve(t, "pi_n/n", "").Format((*expr.Expr).String))
	assert.Equal(t, "d*e_n = o(sqrt(n))", solve(t, "e_n d/n", "--for e_n,d").Format((*expr.Expr).String))
}
