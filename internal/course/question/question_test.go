package question

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/internal/files/table"
	"github.com/ratecheck/ratecheck/stability"
)

// answers lists written answers by the status that each must get.
type answers map[Status][]string

func solve(t *testing.T, q Question, model string) *Solution {
	t.Helper()
	solver, err := NewSolver(stability.Settings{})
	require.NoError(t, err)
	return solver.Solve(t.Context(), q, model)
}

// expect judges each answer as a key would: as the model answer of its own row.
func expect(t *testing.T, q Question, want answers) {
	t.Helper()
	for status, list := range want {
		for _, answer := range list {
			f := solve(t, q, answer).Judge(t.Context(), answer)
			assert.Equal(t, status.String(), f.Status.String(), "%+v: %q: %s", q, answer, f.Reason)
			assert.True(t, f.Status == Right || f.Reason != "", "%+v: %q has no reason", q, answer)
		}
	}
}

func TestVanishes(t *testing.T) {
	expect(t, Question{Rate: "log n/n"}, answers{
		Right: {"yes", "Y", "TRUE", "✓", "ja", "WAHR", "oui", "Yes.", `\checkmark`, "✓ yes", "yes, since √n·βₙ → 0",
			"yes — √n βₙ → 0", "yes(clearly)", "yes → it shrinks"},
		Wrong:   {"no", "N", "FALSCH", "✗", "non", "depends", "no (too slow)"},
		Invalid: {"", "x", "maybe", "yes/no", "yes (no)", "no idea", "yes?", "1", "0", "0.037", "-"},
	})
	expect(t, Question{Kind: Vanishes, Rate: "1/√n"}, answers{Right: {"0"}, Wrong: {"1"}, Invalid: {"α > 1/2", "yes, if n is large", "no, it diverges"}})
	for _, rate := range []string{"O(1/√n)", "n^-α", "T(n)/n"} {
		expect(t, Question{Rate: rate}, answers{Unclear: {"yes", "no"}, Right: {"depends"}, Invalid: {""}})
	}
	for _, rate := range []string{"1/(n", "-1/n", "", "1/(n-n)"} {
		expect(t, Question{Rate: rate}, answers{Invalid: {"yes", "no"}})
	}
}

func TestTwoReadingsMatterOnlyIfTheyDisagree(t *testing.T) {
	expect(t, Question{Rate: "n^-1/2"}, answers{Unclear: {"yes", "no"}})
	expect(t, Question{Rate: "n^-3/4"}, answers{Right: {"yes"}, Wrong: {"no"}})
	expect(t, Question{Rate: "n^-3/4", N: "10000"}, answers{Unclear: {"0.26", "0.012"}})
	expect(t, Question{Kind: Order, Rate: "1/√n"}, answers{Unclear: {"Θ(n^-1/2)"}})
}

func TestGap(t *testing.T) {
	q := Question{Rate: "1/n", N: "10^4"} // 0.03681620246…
	expect(t, q, answers{
		Right: {"0.037", "0.04", ".0368", "0.036816", "3.7e-2", "3.7×10⁻²", `3.68 \cdot 10^{-2}`, "3.7%", "≈ 0.037", "gap ≤ 0.037", "0.036…",
			"1/10^4 + 3√(log(20)/20000)", "1/10^4 + 3√(log(20)/20000) ≈ 0.037", "0.0001 + 3·0.012 ≈ 0.0368", "0.037.", "0.03681620246021224819564"},
		Wrong:   {"0.036", "0.040", "0.0370", "-0.037", "37", "1/27", "0.03681620246021224819574"},
		Unclear: {"0", "0.0"},
		Invalid: {"small", "0.037 or 0.05", "0.05 = 0.037", "3·0.02 = 0.037", "0.0 37"},
	})
	expect(t, Question{Kind: Gap, Rate: "1/n", N: "10^4"}, answers{Invalid: {"gap > 0.037", "yes"}})
	q.Tolerance = "0.001"
	expect(t, q, answers{Right: {"0.036", "0.0378", "0.04", "1/27"}, Wrong: {"0.0379", "0.0358"}})
	q.Tolerance = "±1 %"
	expect(t, q, answers{Right: {"0.0365", "0.03718"}, Wrong: {"0.0364", "0.03719"}})

	for _, bad := range []Question{
		{Kind: Gap, Rate: "1/n"}, {Rate: "c/n", N: "100"}, {Rate: "1/n", N: "0"}, {Rate: "1/n", N: "many"},
		{Rate: "1/n", N: "100", Tolerance: "-1"}, {Kind: "guess", Rate: "1/n"},
	} {
		expect(t, bad, answers{Invalid: {"0.037"}})
	}
}

func TestRoundingIsExactAtATie(t *testing.T) {
	expect(t, Question{Kind: Limit, Rate: "1/8 + 1/n"}, answers{Right: {"0.13", "0.12", "0.125", "0.1250"}, Wrong: {"0.124"}})
	expect(t, Question{Kind: Limit, Rate: "0.135 + 1/n"}, answers{Right: {"0.14"}, Wrong: {"0.13"}})
	expect(t, Question{Kind: Limit, Rate: "1/8 + 10^(-40) + 1/n"}, answers{Right: {"0.13"}, Wrong: {"0.12"}})
	expect(t, Question{Kind: Limit, Rate: "1/8 - 10^(-40) + 1/n"}, answers{Right: {"0.12"}, Wrong: {"0.13"}})
	expect(t, Question{Kind: Limit, Rate: "1/2 + 1/n", Tolerance: "0.01"}, answers{Right: {"0.51", "0.49"}, Wrong: {"0.5100000000000000000001"}})
}

func TestSamples(t *testing.T) {
	expect(t, Question{Rate: "1/n", Target: "0.01"}, answers{
		Right: {"135008", "n ≥ 135008", "n = 135008", "1.35e5", "1.4×10^5"},
		Wrong: {"135007", "135009", "135000", "never", "1.36e5"},
	})
	expect(t, Question{Rate: "1/√n", Target: "0.1"}, answers{Right: {"never", "∞"}, Wrong: {"1000"}})
	expect(t, Question{Rate: "1/n", Target: "0.01", N: "100"}, answers{Invalid: {"135008"}})
	expect(t, Question{Kind: Samples, Rate: "1/n"}, answers{Invalid: {"135008"}})
}

func TestCondition(t *testing.T) {
	expect(t, Question{Rate: "n^-α"}, answers{
		Right:   {"α > 1/2", "2α > 1", "0.5 < alpha", `\alpha > \frac12`, "yes, iff α > 1/2", "for all α > 0.5", "α ∈ (1/2, ∞)"},
		Wrong:   {"α ≥ 1/2", "α > 1", "α < 1/2", "always", "never", "α > 0.51", "1/2 < α < 1"},
		Invalid: {"b > 1/2", "α >"},
	})
	expect(t, Question{Rate: "n^-a + n^-b"}, answers{Right: {"b > 1/2 and a > 1/2", "a, b > 1/2"}, Wrong: {"a > 1/2 or b > 1/2", "a > 1/2"}})
	expect(t, Question{Rate: "n^(-1-α)"}, answers{Right: {"always", "α > 0"}, Wrong: {"α > 1"}})
	expect(t, Question{Kind: Condition, Rate: "O(n^-α)"}, answers{Unclear: {"α > 1/2"}})
}

func TestSchedule(t *testing.T) {
	expect(t, Question{Rate: "2L²ηT/n"}, answers{
		Right:   {"T = o(√n)", "T = o(n^0.5)", `T \in o(\sqrt{n})`, "T ≪ √n", "T/√n → 0", "T = o(3√n)"},
		Wrong:   {"T = O(√n)", "T = o(n)", "T = o(n^(1/4))", "T = Θ(√n)", "always", "never"},
		Unclear: {"T = o(n^1/2)"},
		Invalid: {"S = o(√n)", "T = o(√n"},
	})
	expect(t, Question{Rate: "1/(λn)"}, answers{Right: {"λ = ω(1/√n)"}, Wrong: {"λ = Ω(1/√n)"}})
	expect(t, Question{Rate: "sum(c/t, t, 1, T)/n"}, answers{Right: {"log T = o(√n)"}, Wrong: {"T = o(e^√n)"}})
	expect(t, Question{Rate: "T/√n"}, answers{Right: {"never"}, Wrong: {"always"}})
	expect(t, Question{Kind: Schedule, Rate: "T/n"}, answers{Right: {"o(√n)"}, Wrong: {"O(√n)"}, Invalid: {"yes"}})
}

func TestLimit(t *testing.T) {
	limit := func(rate string) Question { return Question{Kind: Limit, Rate: rate} }
	expect(t, limit("(1+1/n)^n"), answers{
		Right: {"e", "exp(1)", "2.718", "2.72", "→ e"}, Wrong: {"2.71", "3", "1", "∞", "none", "π"}, Invalid: {"yes", "c", "n"},
	})
	expect(t, limit("√n(√(n+1) − √n)"), answers{Right: {"1/2", "0.5", "log 2/log 4"}, Wrong: {"1", "0", "1/3"}})
	expect(t, limit("log n/n"), answers{Right: {"0", "0.00"}, Wrong: {"1", "0.01", "∞"}})
	expect(t, limit("log n"), answers{Right: {"∞", "+inf", `\infty`}, Wrong: {"−∞", "0", "none"}, Unclear: {"diverges"}})
	expect(t, limit("(-1)^n"), answers{Right: {"none", "does not exist"}, Wrong: {"1", "∞"}})
	expect(t, limit("(1+c/n)^n"), answers{Right: {"e^c"}, Wrong: {"e", "c"}})
	expect(t, limit("q^n"), answers{Unclear: {"0", "∞"}, Right: {"depends"}})
	expect(t, limit("1/√n"), answers{Right: {"0", "√(2·log(1/δ))", "2.45"}, Wrong: {"1", "2", "2.5"}})
	expect(t, Question{Rate: "(1+1/n)^n"}, answers{Right: {"e", "2.718", "+2.718"}, Invalid: {"2.5"}, Wrong: {"∞"}})
}

func TestOrder(t *testing.T) {
	expect(t, Question{Rate: "√(n+1) − √n"}, answers{
		Right:   {"Θ(1/√n)", `\Theta(n^{-1/2})`, "βₙ = Θ(5/√n)", "O(1/√n)"},
		Wrong:   {"Θ(1/n)", "Θ(1)", "O(1)", "o(1/√n)", "Ω(1/√n)", "Θ(log n/√n)"},
		Unclear: {"Õ(1/√n)"},
	})
	expect(t, Question{Kind: Order, Rate: "√(n+1) − √n"}, answers{Right: {"1/√n", "~ 1/(2√n)"}, Wrong: {"~ 1/√n"}, Invalid: {"yes", "Θ(1/k)"}})
	expect(t, Question{Rate: "sum(k, k, 1, n)"}, answers{Right: {"n(n+1)/2 = Θ(n²)"}})
	expect(t, Question{Rate: "O(1/n)"}, answers{Unclear: {"Θ(1/n)"}})
	expect(t, Question{Rate: "n^-α + 1/n"}, answers{Unclear: {"Θ(1/n)"}})
}

func TestSlipsAreNamed(t *testing.T) {
	gap := Question{Rate: "1/n", N: "10000"}
	for _, c := range []struct {
		question     Question
		answer, slip string
	}{
		{gap, "0.036", "cut off instead of rounded"},
		{gap, "0.0243", "log base 10"},
		{gap, "0.0442", "log base 2"},
		{gap, "0.0001", "βₙ, not the gap"},
		{gap, "0.0367", "first term"},
		{gap, "0.0370", "trailing zeros"},
		{gap, "0.0369", "rounded up"},
		{Question{Rate: "1/n", Target: "0.01"}, "135007", "rounded down"},
		{Question{Rate: "1/n", Target: "0.01"}, "58747", "log base 10"},
		{Question{Rate: "T/n"}, "T = O(√n)", "O for o"},
		{Question{Rate: "O(1/√n)"}, "yes", "O for o"},
		{Question{Rate: "1/(λn)"}, "λ = Ω(1/√n)", "Ω for ω"},
		{Question{Rate: "n^-α"}, `\alpha \geq 1/2`, "≥ for >"},
		{Question{Rate: "1/(n^α log n)"}, "α > 1/2", "> for ≥"},
		{Question{Rate: "q^n"}, "q > 1", "wrong way"},
		{Question{Rate: "1/log n"}, "yes", "βₙ → 0"},
	} {
		assert.Contains(t, solve(t, c.question, c.answer).Judge(t.Context(), c.answer).Slip, c.slip, c.answer)
	}
}

func TestTheAnswerReadsBackInEveryStyle(t *testing.T) {
	for _, q := range []Question{
		{Rate: "1/n"}, {Rate: "1/n", N: "1e100"}, {Rate: "1/n", Target: "0.01"}, {Rate: "n^-a + n^-b"}, {Rate: "T log(T+1)/n"},
		{Kind: Limit, Rate: "-log n"}, {Kind: Limit, Rate: "(1+1/n)^(n/2)"}, {Kind: Order, Rate: "H_n/n"},
	} {
		for _, style := range []Style{ASCII, Unicode, LaTeX} {
			answer := solve(t, q, "").Answer(t.Context(), style)
			expect(t, q, answers{Right: {table.Plain(answer)}})
		}
	}
}

func TestAClaimThatIsWrittenOutKeepsItsTruth(t *testing.T) {
	for claim, truth := range map[string]string{"n^a = O(n) ⇔ a < 2": "false", "n^a = O(n) ⇒ a < 2": "true", `a < 0 \iff n^a = O(n)`: "false"} {
		written := solve(t, Question{Kind: Claim, Rate: claim}, "").Parsed
		assert.Equal(t, truth, solve(t, Question{Kind: Claim, Rate: written}, "").Answer(t.Context(), ASCII), written)
	}
}

func TestAReasonNamesNoFlag(t *testing.T) {
	reason := solve(t, Question{Rate: "2^(log n)/n^1.3"}, "yes").Judge(t.Context(), "yes").Reason
	assert.Contains(t, reason, "the setting log-base “2”")
}

func TestAFalseReasonIsQuotedAsItWasWritten(t *testing.T) {
	f := solve(t, Question{Rate: "1/√n"}, "no").Mark(t.Context(), Reply{Text: "no, it decays faster than 1/√n"})
	assert.Contains(t, f.Reason, "its reason “it decays faster than 1/√n” is false")
}

func TestARowsSettingsStandInForTheSolversOwn(t *testing.T) {
	defaults, err := NewSolver(stability.Settings{Delta: "0.01", M: "2"})
	require.NoError(t, err)
	for row, want := range map[Settings]string{{}: "δ = 0.01, M = 2", {M: "3"}: "δ = 0.01, M = 3", {Delta: "0.1"}: "δ = 0.1, M = 2"} {
		solver, err := defaults.With(row)
		require.NoError(t, err)
		assert.Contains(t, solver.Solve(t.Context(), Question{Rate: "1/n", N: "100"}, "").Judge(t.Context(), "7").Reason, want)
	}
	_, err = defaults.With(Settings{Delta: "2"})
	assert.Error(t, err)
}
