package api

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/internal/app/questions"
	"github.com/ratecheck/ratecheck/stability"
)

func post[Answer any](t *testing.T, question string, request any) Answer {
	t.Helper()
	text, err := json.Marshal(request)
	require.NoError(t, err)
	text, err = new(Engine).Answer(t.Context(), question, text)
	require.NoError(t, err)
	var answer Answer
	require.NoError(t, json.Unmarshal(text, &answer))
	return answer
}

func TestTheQuizKeepsItsVerdictsUntilAllIsAnswered(t *testing.T) {
	for _, answers := range []string{"", "ynyyn", "yn-ynn", "ynyynnn"} {
		answer := post[quizAnswer](t, "quiz", quizRequest{Answers: answers})
		require.Len(t, answer.Questions, 6)
		assert.Nil(t, answer.Chart)
		assert.Nil(t, answer.Questions[0].Result)
	}
	assert.Equal(t, "6 of 6 right.", post[quizAnswer](t, "quiz", quizRequest{Answers: "ynyynn"}).Summary)
	assert.Regexp(t, `^√n·βₙ = 1\b`, post[quizAnswer](t, "quiz", quizRequest{Answers: "yyyyyy"}).Questions[1].Result.Why)
	assert.Equal(t, "0 of 6 right.", post[quizAnswer](t, "quiz", quizRequest{Answers: "nynnyy"}).Summary)
}

func TestDrawnRatesHaveAVerdictAndACurve(t *testing.T) {
	for _, seed := range strings.Fields("0 1 2 3 4 5 6 999999") {
		answer := post[quizAnswer](t, "quiz", quizRequest{Seed: seed, Answers: "yyyyyy"})
		require.NotNil(t, answer.Chart, answer.Summary)
		assert.Equal(t, 6, strings.Count(answer.Chart.SVG, `class="curve"`))
		for _, entry := range answer.Chart.Legend {
			assert.Contains(t, []stability.Verdict{stability.Yes, stability.No}, entry.Verdict, entry.Label)
		}
	}
}

func TestAWordIsASeedToo(t *testing.T) {
	rates := func(seed string) []quizQuestion {
		return post[quizAnswer](t, "quiz", quizRequest{Seed: seed}).Questions
	}
	assert.Equal(t, rates("week3"), rates("week3"))
	assert.NotEqual(t, rates("week3"), rates("week4"))
	assert.NotEqual(t, rates("week3"), rates(""))
}

func TestTheCatalogueOffersEveryQuestionOfTheTable(t *testing.T) {
	offered := post[catalogueAnswer](t, "catalogue", struct{}{}).Questions
	require.Len(t, offered, len(questions.All())+1)
	assert.Equal(t, automatic, offered[0].Name)
	assert.True(t, slices.ContainsFunc(offered[0].Inputs, func(input inputEntry) bool { return input.Label == "Target gap" }))
}

func TestACancelledQuestionHasNoAnswer(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	engine := new(Engine)
	_, err := engine.Answer(ctx, "chart", []byte(`{"rate": "1/n"}`))
	require.ErrorIs(t, err, context.Canceled)
	assert.Empty(t, engine.traces.traces, "no unfinished curve is kept")
}
