package questions_test

import (
	"cmp"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/internal/app/questions"
	"github.com/ratecheck/ratecheck/internal/show/render"
	"github.com/ratecheck/ratecheck/stability"
)

func TestAStatementsFormPicksItsQuestion(t *testing.T) {
	checker, err := stability.New(stability.Settings{})
	require.NoError(t, err)
	for name, texts := range map[string][]string{
		"check":   {"log n/√n", "βₙ = 1/n", "Δ ≤ 2/n = O(1/n)", "T/n where T = √n", "β(n) = β(n-1)/2", "1/(n", ""},
		"claim":   {"n log n = O(n²)", "log n/√n → 0", `\lim_{x\to 0} \sin x/x = 1`, "T(n) = 2T(n/2) + n = Θ(n)", "f(n) = n², f(n) = O(n)"},
		"limit":   {`\lim_{x\to 0} \sin x/x`, "sum(1/k^2, k, 1, inf)", "T(n) = 2T(n/2) + n", "x log x as x → 0"},
		"compare": {"f(n) = n and g(n) = n²", "n ; n² ; 2^n"},
	} {
		for _, text := range texts {
			assert.Equal(t, name, questions.ForText(checker, text).Name, text)
		}
	}
}

func TestEveryQuestionAnswersForPeopleAndForPrograms(t *testing.T) {
	checker, err := stability.New(stability.Settings{})
	require.NoError(t, err)
	values := map[string][]string{"n": {"100"}, "gap": {"0.1"}, "for": {"T"}, "over": {"T"}}
	texts := map[string]string{"solve": "T/n", "minimize": "T/n + 1/T", "compare": "n ; 1", "claim": "1 ≪ n"}
	for _, q := range questions.All() {
		require.False(t, q.Lacks(values), q.Name)
		answer, err := q.Answer(t.Context(), checker, questions.Request{Text: cmp.Or(texts[q.Name], "1/n"), Values: values})
		require.NoError(t, err, q.Name)
		assert.Equal(t, render.Answered, answer.Outcome(), q.Name)
		assert.Len(t, answer.Records(), 1, q.Name)
		assert.Contains(t, answer.Document().HTML(), "<math", q.Name)
		assert.False(t, strings.ContainsFunc(answer.Document().LaTeX(), func(r rune) bool { return r > unicode.MaxASCII }), answer.Document().LaTeX())
	}
}

func TestSeveralRatesOnALineAreEachChecked(t *testing.T) {
	checker, err := stability.New(stability.Settings{})
	require.NoError(t, err)
	for line, want := range map[string]string{
		"1/n;1/√n": "check", "1/n;n = O(1)": "check", "n = O(1);1 ≪ n": "claim", "f(n) = n;g(n) = 1": "compare",
	} {
		assert.Equal(t, want, questions.ForLine(checker, strings.Split(line, ";")).Name, line)
	}
}
