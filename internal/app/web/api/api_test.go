package api

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/internal/show/render"
	"github.com/ratecheck/ratecheck/stability"
)

func ask[Answer any](t *testing.T, question string, request any) Answer {
	t.Helper()
	text, err := json.Marshal(request)
	require.NoError(t, err)
	text, err = new(Engine).Answer(t.Context(), question, text)
	require.NoError(t, err)
	var answer Answer
	require.NoError(t, json.Unmarshal(text, &answer))
	return answer
}

func TestTheReportIsThatOfTheCommandLine(t *testing.T) {
	checker, err := stability.New(stability.Settings{Delta: "0.01", Set: []string{"L=2", "T=n^(1/4)"}})
	require.NoError(t, err)
	checked, err := checker.Check(t.Context(), "L²T/n")
	require.NoError(t, err)
	want := render.Check(checked, checker.Explain(t.Context(), checked)).Document().HTML()

	request := reportRequest{settings{Delta: " 0.01", Set: "L=2; T=n^(1/4);"}, "L²T/n"}
	assert.Equal(t, reportAnswer{HTML: want, Verdict: stability.Yes}, ask[reportAnswer](t, "report", request))
}

func TestAFaultNamesItsControl(t *testing.T) {
	for want, request := range map[string]reportRequest{
		"":       {Rate: " "},
		"rate":   {Rate: "1/(n"},
		"delta":  {settings{Delta: "2"}, "1/n"},
		"M":      {settings{M: "-1"}, "1/n"},
		"bound":  {settings{Bound: "beta +"}, "1/n"},
		"set":    {settings{Set: "L"}, "1/n"},
		"assume": {settings{Assume: "a <"}, "1/n"},
	} {
		assert.Equal(t, want, ask[reportAnswer](t, "report", request).Fault)
	}
}

func TestListsAreCutBetweenEntriesOnly(t *testing.T) {
	assert.Equal(t, []string{"L=1", "T=min(n, 9)", "c=0,5", "μ=2"}, splitList("L=1, T=min(n, 9); c=0,5,μ=2; "))
	assert.Empty(t, splitList(" ; "))
}

func TestTheChartSaysWhyACurveIsMissing(t *testing.T) {
	for _, c := range []struct {
		request          chartRequest
		note, suggestion string
		curves           int
	}{
		{chartRequest{Rate: "1/n"}, "", "", 8},
		{chartRequest{Rate: "1/(n", Off: []string{"1", "alpha"}}, "", "", 5},
		{chartRequest{Rate: "4L²/(μn)"}, "needs a value for L, μ", "L = 1; μ = 1", 7},
		{chartRequest{Rate: "O(1/n)"}, "No curve for O(1/n)", "", 7},
		{chartRequest{Rate: "1/n", settings: settings{Bound: "bkz20"}}, "needs a value for C", "C = 1", 0},
		{chartRequest{Rate: "1/n", settings: settings{Bound: "bkz20", Set: "C = 1"}}, "", "", 8},
	} {
		c.request.Alpha = "0.6"
		answer := ask[chartAnswer](t, "chart", c.request)
		assert.Contains(t, answer.Note, c.note)
		assert.Equal(t, c.note == "", answer.Note == "", answer.Note)
		assert.Equal(t, c.suggestion, answer.Suggestion)
		assert.Equal(t, c.curves, strings.Count(answer.Chart.SVG, `class="curve"`), "%+v", c.request)
		assert.Len(t, answer.Chart.Legend, 8)
	}
	assert.Nil(t, ask[chartAnswer](t, "chart", chartRequest{To: "3"}).Chart)
}

func TestTheQuizKeepsItsVerdictsUntilAllIsAnswered(t *testing.T) {
	for _, answers := range []string{"", "ynyyn", "yn-ynn", "ynyynnn"} {
		answer := ask[quizAnswer](t, "quiz", quizRequest{Answers: answers})
		require.Len(t, answer.Questions, 6)
		assert.Nil(t, answer.Chart)
		assert.Nil(t, answer.Questions[0].Result)
	}
	assert.Equal(t, "6 of 6 right.", ask[quizAnswer](t, "quiz", quizRequest{Answers: "ynyynn"}).Summary)
	assert.Regexp(t, `^√n·βₙ = 1\b`, ask[quizAnswer](t, "quiz", quizRequest{Answers: "yyyyyy"}).Questions[1].Result.Why)
	assert.Equal(t, "0 of 6 right.", ask[quizAnswer](t, "quiz", quizRequest{Answers: "nynnyy"}).Summary)
}

func TestDrawnRatesHaveAVerdictAndACurve(t *testing.T) {
	for _, seed := range strings.Fields("0 1 2 3 4 5 6 999999") {
		answer := ask[quizAnswer](t, "quiz", quizRequest{Seed: seed, Answers: "yyyyyy"})
		require.NotNil(t, answer.Chart, answer.Summary)
		assert.Equal(t, 6, strings.Count(answer.Chart.SVG, `class="curve"`))
		for _, entry := range answer.Chart.Legend {
			assert.Contains(t, []stability.Verdict{stability.Yes, stability.No}, entry.Verdict, entry.Label)
		}
	}
}

func TestALongKeyStillListsItsWrongRow(t *testing.T) {
	key := "rate,answer\n" + strings.Repeat("1/n,yes\n", maxRows+10) + "1/√n,yes\n"
	answer := ask[keyAnswer](t, "key", keyRequest{Data: []byte(key)})
	require.Len(t, answer.Rows, maxRows+1)
	assert.Equal(t, "1/√n", answer.Rows[maxRows].Rate)
	assert.False(t, answer.Passed)
	assert.Contains(t, answer.Summary, "501 rows are listed")
}

func TestACancelledQuestionHasNoAnswer(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	engine := new(Engine)
	_, err := engine.Answer(ctx, "chart", []byte(`{"rate": "1/n"}`))
	require.ErrorIs(t, err, context.Canceled)
	assert.Empty(t, engine.traces.traces, "no unfinished curve is kept")
}
