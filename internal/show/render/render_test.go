package render

import (
	"encoding/xml"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/stability"
)

func badAt(text string, column int) Failure {
	return Failure{Input: text, Err: &stability.InputError{Text: text, Column: column, Message: "bad " + text[:1]}}
}

func TestTheCaretCountsDisplayWidth(t *testing.T) {
	for _, c := range []struct {
		text           string
		column, indent int
	}{
		{"1/√n²?", 6, 5},
		{"1＋ｎ?", 4, 5},       // full-width characters take two cells
		{"O\u0303(n?", 5, 3}, // a combining tilde takes none
		{"1\t+?", 4, 3},
		{"1/(n", 5, 4},
		{"1/(n", 99, 4},
	} {
		lines := strings.Split(badAt(c.text, c.column).Document().Text(Style{}), "\n")
		assert.Equal(t, indent+strings.Repeat(" ", c.indent)+"^", lines[2], c.text)
	}
}

func TestALongInputIsCutDownToTheMark(t *testing.T) {
	text := strings.Repeat("n+", 5000) + "?" + strings.Repeat("+n", 5000)
	lines := strings.Split(badAt(text, 10001).Document().Text(Style{}), "\n")
	shown := []rune(lines[1])
	assert.LessOrEqual(t, len(shown), 80)
	assert.Equal(t, '?', shown[strings.Index(lines[2], "^")])
}

func TestTypedTextStaysText(t *testing.T) {
	const typed = "<b>&\"\x1b[2J</b>"
	document := badAt(typed, 1).Document()
	assert.NotContains(t, document.Text(Style{}), "\x1b")
	assert.Equal(t, "<p class=\"error\">error: bad &lt;</p>\n"+
		"<pre class=\"excerpt\"><mark>&lt;</mark>b&gt;&amp;&#34;\ufffd[2J&lt;/b&gt;</pre>\n", document.HTML())
}

func TestSentencesWrapButFormulasDoNot(t *testing.T) {
	var d Document
	sum := expr.Add(expr.Symbol("n"), expr.Add(expr.Int(100), expr.Symbol("alpha")))
	d.add(roleRemark, "one two three ", sum, ", four")
	facts := table{role: roleFacts}
	facts.addRow("βₙ", "one two three four")
	facts.addRow("name", "")
	d.addTable(facts)
	assert.Equal(t, "one two three\n  "+sum.Unicode()+",\n  four\n"+
		"  βₙ     one two\n         three\n         four\n  name\n", d.Text(Style{Width: 18}))
}

func TestThePageShowsFormulasAsMathML(t *testing.T) {
	checker, err := stability.New(stability.Settings{})
	require.NoError(t, err)
	report, err := checker.Check(t.Context(), "log n/√n")
	require.NoError(t, err)
	why := checker.Explain(t.Context(), report)
	page := Check(report, why).Document().HTML()

	assert.Contains(t, page, report.Parsed.MathML())
	assert.Contains(t, page, `<p class="verdict no">`+why.Headline)
	assert.Contains(t, page, `<table class="gaps"><tr><th>`)
	assert.NoError(t, xml.Unmarshal([]byte("<div>"+page+"</div>"), new(struct{})))
}

func TestAnyOpenPartMakesTheOutcomeUndecided(t *testing.T) {
	type behaviours = []asymptotic.Case[asymptotic.Behaviour]
	depends := asymptotic.Behaviour{Kind: asymptotic.Depends}
	for name, answer := range map[string]Answer{
		"verdict":        Brief(&stability.CheckReport{Verdict: stability.Undecided}),
		"one case":       Brief(&stability.CheckReport{Verdict: stability.Depends, Cases: []stability.Case{{Verdict: stability.Undecided}}}),
		"limit's case":   Limit(&stability.LimitReport{Behaviour: depends, Cases: behaviours{{}}}),
		"no closed form": Limit(&stability.LimitReport{Behaviour: asymptotic.Behaviour{Kind: asymptotic.Finite}}),
		"relation":       Compare(&stability.CompareReport{}),
		"schedule":       Solve(&stability.SolveReport{}),
		"samples":        Samples(&stability.SamplesReport{N: "undecided"}),
		"digits":         Failure{Err: &stability.UndecidedError{}},
	} {
		assert.Equal(t, Undecided, answer.Outcome(), name)
		assert.Equal(t, BadInput, Several{answer, Failure{Err: errors.New("bad")}}.Outcome(), name)
	}
}

func TestASequenceIsNotShownAsTheConstantOfItsName(t *testing.T) {
	checker, err := stability.New(stability.Settings{})
	require.NoError(t, err)
	solved, err := checker.Solve(t.Context(), "e_n/n", "")
	require.NoError(t, err)
	assert.Contains(t, Solve(solved).Document().Text(Style{}), "eₙ = n^(1/4)   works")
	checked, err := checker.Check(t.Context(), "e_n/n")
	require.NoError(t, err)
	assert.Contains(t, Brief(checked).Document().Text(Style{}), "a changing eₙ needs")
}
