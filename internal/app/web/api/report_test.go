package api

import (
	"html"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/internal/show/render"
	"github.com/ratecheck/ratecheck/stability"
)

func typed(text string, s settings) query { return query{settings: s, Rate: text, Question: automatic} }

func (q query) with(input, value string) query {
	q.Inputs = map[string]string{input: value}
	return q
}

func textOf(markup string) string {
	return html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(markup, ""))
}

func TestTheReportIsThatOfTheCommandLine(t *testing.T) {
	checker, err := stability.New(stability.Settings{Delta: "0.01", Set: []string{"L=2", "T=n^(1/4)"}})
	require.NoError(t, err)
	checked, err := checker.Check(t.Context(), "L²T/n")
	require.NoError(t, err)
	want := render.Check(checked, checker.Explain(t.Context(), checked)).Document().HTML()

	request := typed("L²T/n", settings{Delta: " 0.01", Set: "L=2; T=n^(1/4);"})
	assert.Equal(t, reportAnswer{HTML: want, Question: "check", Verdict: stability.Yes}, post[reportAnswer](t, "report", request))
}

func TestTheFormAndTheInputsPickTheQuestion(t *testing.T) {
	for _, c := range []struct {
		query          query
		question, says string
	}{
		{typed("n^(a+b)", settings{Assume: "a, b real"}), "check", "real constants"},
		{typed("L T/n", settings{Set: "L=1, T=min(n, 9);"}), "check", "vanishes"},
		{typed("1/n", settings{}).with("gap", "0.01"), "samples", "13"},
		{typed("1/n", settings{}).with("n", "100; 10^4"), "gap", "0.0368"},
		{typed("1/(ηn) + η", settings{}).with("over", "η"), "minimize", "η"},
		{query{Rate: "T/n", Question: "minimize", Inputs: map[string]string{"over": "T", "training": "1/T"}}, "minimize", "gap"},
		{typed("n² = O(n)", settings{Delta: "a bad one, but hidden"}), "claim", "alse"},
		{typed("n² = O(n³)", settings{}).with("gap", "0.01"), "claim", "“Target gap” has no part"},
		{typed("n log n ; n²", settings{}), "compare", "o"},
		{typed("sin(x)/x", settings{As: "x → 0"}), "limit", "1"},
		{typed("1/T", settings{Var: "T"}), "check", "vanishes"},
		{query{Rate: "T/n", Question: "solve"}, "solve", "T"},
	} {
		answer := post[reportAnswer](t, "report", c.query)
		assert.Equal(t, c.question, answer.Question, c.query.Rate)
		assert.Empty(t, answer.Fault, answer.HTML)
		assert.Contains(t, textOf(answer.HTML), c.says)
	}
}

func TestAFaultNamesItsControl(t *testing.T) {
	for want, request := range map[string]query{
		"":         typed(" ", settings{}),
		"rate":     typed("1/(n", settings{}),
		"delta":    typed("1/n", settings{Delta: "2"}),
		"M":        typed("1/n", settings{M: "-1"}),
		"bound":    typed("1/n", settings{Bound: ownBound, Formula: " "}),
		"set":      typed("1/n", settings{Set: "L"}),
		"assume":   typed("1/n", settings{Assume: "a <"}),
		"var":      typed("1/n", settings{Var: "2"}),
		"as":       typed("1/x", settings{As: "x"}),
		"log-base": typed("1/n", settings{LogBase: "1"}),
		"gap":      {Rate: "1/n", Question: "samples"},
		"question": {Rate: "1/n", Question: "none such"},
	} {
		assert.Equal(t, want, post[reportAnswer](t, "report", request).Fault)
	}
}

func TestMessagesNameControlsAndNoFlags(t *testing.T) {
	flag := regexp.MustCompile(`--[a-z]|\s-M\b`)
	for _, c := range []struct {
		query query
		says  string
	}{
		{typed("1/√n", settings{}), "Bound: bkz20"},
		{typed("1/T", settings{}), "Variable: T"},
		{typed("1/n", settings{Set: "L = 1"}), "“Values”"},
		{typed("1/n", settings{Set: "n = 1"}), "“Sample sizes”"},
		{typed("T/n", settings{Set: "T = 1/2n"}), "“Values”"},
		{typed("1/n", settings{Assume: "b < 0"}), "“Assume”"},
		{typed("1/n", settings{Delta: "2"}), "“δ”"},
		{typed("1/n", settings{M: "0"}), "“M”"},
		{typed("1/n", settings{Delta: "0.1", Set: "δ = 0.2"}), "takes the place of δ: 0.1"},
		{typed("L/n", settings{}).with("gap", "0.1"), "Values: L"},
		{typed("1/n", settings{}).with("gap", "0"), "“Target gap”"},
		{typed("1/n", settings{Set: "gap = 0.01"}), "Target gap: 0.01"},
		{typed("2^(log n) = O(n^0.9)", settings{}), "Base of log: 2"},
		{query{Rate: "a b/n", Question: "solve"}, "Solve for"},
		{query{Rate: "1/n", Question: "eval"}, "Sample sizes"},
	} {
		said := textOf(post[reportAnswer](t, "report", c.query).HTML)
		assert.Contains(t, said, c.says)
		assert.NotRegexp(t, flag, said)
		assert.NotRegexp(t, flag, post[chartAnswer](t, "chart", chartRequest{query: c.query, Off: []string{"1", "2", "3", "4", "5", "6"}}).Note)
	}
}

func TestAProposalIsAButtonThatKeepsTheOtherValues(t *testing.T) {
	for changes, request := range map[string]query{
		`{"bound":"bkz20"}`:    typed("1/√n", settings{}),
		`{"set":"c = 2; L=1"}`: typed("cL/n", settings{Set: "c = 2;"}).with("gap", "0.1"),
		`{"gap":"0.01","question":"auto","set":"L = 1; c = 2"}`: typed("cL/n", settings{Set: "L = 1; gap = 0.01; c = 2"}),
	} {
		assert.Contains(t, post[reportAnswer](t, "report", request).HTML, `data-changes="`+html.EscapeString(changes)+`"`)
	}
}
