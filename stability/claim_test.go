package stability_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/stability"
)

func TestClaimCases(t *testing.T) {
	eachRow(t, func(t *testing.T, row map[string]string) {
		report, err := checker(t, row["options"]).Claim(t.Context(), row["input"])
		require.NoError(t, err)
		assert.Equal(t, row["truth"], string(report.Truth), report.Reason)
		for _, link := range report.Links {
			assert.NotEmpty(t, link.Reason)
		}
	}, "claims.tsv")
}

func TestAFalseLinkSaysWhatIsTrueInstead(t *testing.T) {
	for claim, want := range map[string]string{
		"2^(2n) = O(2^n)":                   "2^(2n) = Θ(4ⁿ)",
		"(1+1/n)^n = e - 1/(2n) + O(1/n^2)": "= e − e/(2n) + O(1/n²)",
		"n! ~ (n/e)^n":                      "n! ~ √(2π)·√n",
		"O(n^2) = O(n)":                     "n² is in O(n²)",
		"2^n ≥ n^2 for n ≥ 1":               "not at n = 3",
		`\lim_{x\to 1} 1/(x-1) = \infty`:    "from below",
		"T(n) = 2T(n/2) + n, T(n) = Θ(n^2)": "Θ(n·log n)",
	} {
		report, err := checker(t, "").Claim(t.Context(), claim)
		require.NoError(t, err, claim)
		assert.Equal(t, stability.Fails, report.Truth, claim)
		assert.Contains(t, report.Reason, want)
	}
}

func TestAClaimThatMayBeMeantOtherwiseIsMarked(t *testing.T) {
	for claim, want := range map[string]bool{
		"2^(log n) = Θ(n)": true, "1/2n = Θ(n)": true, "n^2 = O(n) for most inputs": true, "O(n) ≠ O(n^2)": true,
		"n + O(n) = Θ(n)":  true,
		"n^2 = O(n log n)": false,
	} {
		report, err := checker(t, "").Claim(t.Context(), claim)
		require.NoError(t, err, claim)
		assert.Equal(t, stability.Fails, report.Truth, claim)
		assert.Equal(t, want, report.Ambiguous, claim)
	}
}

func TestWhatCouldChangeAClaimIsAWarning(t *testing.T) {
	for claim, want := range map[string]string{
		"T = O(n)":                    "T is taken to be a constant",
		"k n = O(n) for k ≤ n":        "for constant k",
		"T(n) = 2T(n-1) ⇒ T(n) = 2^n": "one solution",
		"n^a = O(n^2) for a < 3 and n^a = O(n) for a < 1": "applied to all parts",
		"n^2 > 4 iff n > 2":              "the converse is not tested",
		"n^a = O(n) ⇔ a < 1/2b":          "the other reading",
		"n^a = O(n) for a < 1/2b":        "the other reading",
		"log(a-1)/n → 0 ⇔ a > 1/2":       "tested only where a > 1",
		"1/n ↑ 0":                        "monotone is not tested",
		`\lim_{x\to\infty} \sin(πx) = 0`: "for real x, the claim is false",
		"x → 0 as x → 0+ from below":     "is left out",
	} {
		report, err := checker(t, "--var "+map[bool]string{true: "x", false: "n"}[strings.Contains(claim, "x")]).Claim(t.Context(), claim)
		require.NoError(t, err, claim)
		assert.Contains(t, strings.Join(report.Warnings, "; "), want, claim)
	}
}

func TestAClaimIsNotTrueByAssumingWhatItClaims(t *testing.T) {
	for _, claim := range []string{
		"T = √n ⇔ T/n → 0", "T/n → 0 ⇔ T = √n", "T/n → 0 ⇒ T = √n", "T/n → 0 iff T = √n", "f(n) = O(n^2) ⇔ f(n) = n",
		"1/n → 0 iff n is even", "n^a = O(n) ⇔ n^(2a) = O(n^2)", "n^2 > 4 ⇔ n > 100", "n = O(n d) as n, d → ∞ ⇔ d > 3",
		"a ≤ 1 ⇔ n^a = O(n) ⇔ n^a = O(n^2)", "n^a = O(n^2) iff a ≤ 1; n^a = O(n)", "n^2 = O(n) ⇔ n^3 = O(n)",
		"n = O(n) ⇔ n = O(n^2); n^2 = O(n) ⇔ n^3 = O(n)",
	} {
		report, err := checker(t, "").Claim(t.Context(), claim)
		require.NoError(t, err, claim)
		assert.Equal(t, stability.TruthUndecided, report.Truth, claim)
	}
}

func TestASettingMayBeUsedByTheConclusionAlone(t *testing.T) {
	report, err := checker(t, "--set b=1").Claim(t.Context(), "n^a = O(n) ⇔ a ≤ b")
	require.NoError(t, err)
	assert.Equal(t, stability.Holds, report.Truth)
	assert.Empty(t, report.Warnings)
}

func TestASignMeansTheSameThroughAMacro(t *testing.T) {
	c, err := stability.New(stability.Settings{Macros: `\newcommand{\same}{\Leftrightarrow} \newcommand{\up}{\uparrow}`})
	require.NoError(t, err)
	report, err := c.Claim(t.Context(), `n^a = O(n) \same a \le 2`)
	require.NoError(t, err)
	assert.Equal(t, stability.Fails, report.Truth)
	report, err = c.Claim(t.Context(), `1/n \up 0`)
	require.NoError(t, err)
	assert.Len(t, report.Warnings, 1)
}

// A monomial is c·nᵃ·(ln n)ᵇ, plus a term that is smaller by a factor of n.
type monomial struct{ c, a, b int }

func randomMonomial(random *rand.Rand) monomial {
	return monomial{1 + random.IntN(2), random.IntN(3) - 1, random.IntN(3) - 1}
}

func (m monomial) String() string {
	return fmt.Sprintf("(%d + 1/n)*n^(%d)*ln(n)^(%d)", m.c, m.a, m.b)
}

// log returns the logarithm of its value at n = e⁶⁰⁰, where ln n is already far from any constant.
func (m monomial) log() float64 {
	return math.Log(float64(m.c)) + float64(m.a)*600 + float64(m.b)*math.Log(600)
}

func TestClaimsAgreeWithNumbers(t *testing.T) {
	random, c := rand.New(rand.NewPCG(13, 1)), checker(t, "")
	for range 60 {
		f, g := randomMonomial(random), randomMonomial(random)
		excess := f.log() - g.log()
		for form, want := range map[string]bool{
			"%v = O(%v)": excess < 3, "%v ∈ o(%v)": excess < -3, "%v ≍ %v": math.Abs(excess) < 3, "%v ≳ %v": excess > -3,
			"%v ∉ ω(%v)": excess < 3, "%v ~ %v": f == g, "%v ≤ %v": excess <= 0, "%v > %v": excess > 0, "(%v)/(%v) → 0": excess < -3,
			"%v = Õ(%v)": excess < 100, "O(%v) = O(%v)": excess < 3, "%v ≤ Θ(%v)": excess < 3, "%v = (1 + o(1))*%v": f == g,
		} {
			claim := fmt.Sprintf(form, f, g)
			report, err := c.Claim(t.Context(), claim)
			require.NoError(t, err, claim)
			assert.Equal(t, strconv.FormatBool(want), string(report.Truth), claim)
		}
	}
}

func TestRanksAgreeWithNumbers(t *testing.T) {
	random, c := rand.New(rand.NewPCG(13, 3)), checker(t, "")
	for range 30 {
		functions, texts := make([]monomial, 3+random.IntN(10)), []string{}
		for i := range functions {
			functions[i] = randomMonomial(random)
			texts = append(texts, functions[i].String())
		}
		report, err := c.Rank(t.Context(), texts...)
		require.NoError(t, err)
		require.Len(t, report.Ranks, len(functions))
		for i, f := range functions {
			assert.True(t, report.Ranks[i] == 1 || slices.Contains(report.Ranks, report.Ranks[i]-1), "a gap in %v", report.Ranks)
			for j, g := range functions {
				assert.Equal(t, f.log()-g.log() < -3, report.Ranks[i] < report.Ranks[j], "%v against %v", f, g)
			}
		}
	}
}

func TestARankingNamesThePairThatCannotBeOrdered(t *testing.T) {
	report, err := checker(t, "").Rank(t.Context(), "n", "n^3", "n^(1+sin n)")
	require.NoError(t, err)
	assert.Nil(t, report.Ranks)
	assert.Equal(t, [2]int{0, 2}, report.Pair)
	assert.Equal(t, asymptotic.Incomparable, report.Growth.Relation)
}

func TestConditionsThatMultiplyAreGivenUpOn(t *testing.T) {
	var links []string
	for i := range 6 {
		links = append(links, fmt.Sprintf("n^(a_%d) ≠ Θ(n^(b_%[1]d) + n)", i))
	}
	report, err := checker(t, "").Claim(t.Context(), strings.Join(links, " and "))
	require.NoError(t, err)
	assert.Equal(t, stability.TruthUndecided, report.Truth)
	assert.Contains(t, report.Reason, "more than 16 cases")
}

func TestReportsMarshalWithTheirFormulas(t *testing.T) {
	c := checker(t, "")
	claim, err := c.Claim(t.Context(), "n^a ≪ n")
	require.NoError(t, err)
	gap, err := c.Gap(t.Context(), "1/n", "100")
	require.NoError(t, err)
	for want, report := range map[string]any{
		`"Parsed":"log(n)/n"`: check(t, "log n/n", ""), `"Left":"n^a"`: claim, `"Beta":"0.01"`: gap, `"Right":"o(sqrt(n))"`: solve(t, "T/n", ""),
	} {
		encoded, err := json.Marshal(report)
		require.NoError(t, err)
		assert.Contains(t, string(encoded), want)
		assert.NotContains(t, string(encoded), "{}")
	}
}
