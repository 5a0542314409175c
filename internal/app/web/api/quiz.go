package api

import (
	"context"
	"fmt"
	"strings"

	"github.com/ratecheck/ratecheck/internal/course/exam"
	"github.com/ratecheck/ratecheck/internal/show/plot"
	"github.com/ratecheck/ratecheck/stability"
)

type quizRequest struct {
	size
	// Seed draws the rates. It is a number or a word, or empty for the six exam rates.
	Seed string `json:"seed"`
	// Answers has y or n for each rate.
	Answers string `json:"answers"`
}

// quizAnswer holds no result, summary or chart until every rate has an answer.
type quizAnswer struct {
	Questions []quizQuestion `json:"questions"`
	Summary   string         `json:"summary"`
	Chart     *chart         `json:"chart,omitempty"`
}

type quizQuestion struct {
	Label  string      `json:"label"`
	Math   string      `json:"math"`
	Result *quizResult `json:"result,omitempty"`
}

type quizResult struct {
	Right bool   `json:"right"`
	Why   string `json:"why"`
}

func (e *Engine) quiz(ctx context.Context, request quizRequest) quizAnswer {
	rates := plot.ExamRates()
	if seed := strings.TrimSpace(request.Seed); seed != "" {
		rates = exam.Rates(exam.Seed(seed))
	}
	answer, err := e.mark(ctx, rates, request)
	if err != nil {
		return quizAnswer{Questions: []quizQuestion{}, Summary: err.Error()}
	}
	return answer
}

func (e *Engine) mark(ctx context.Context, rates []string, request quizRequest) (answer quizAnswer, err error) {
	scene, err := newScene(ctx, settings{}, "")
	if err != nil {
		return answer, err
	}
	complete := len(request.Answers) == len(rates) && strings.Trim(request.Answers, "yn") == ""
	right := 0
	for i, rate := range rates {
		report, err := scene.checker.Check(ctx, rate)
		if err != nil {
			return answer, err
		}
		question := quizQuestion{Label: plot.Label(report), Math: report.Expr.MathML()}
		if complete {
			question.Result = &quizResult{
				Right: (request.Answers[i] == 'y') == (report.Verdict == stability.Yes),
				Why:   claims(scene.checker.Explain(ctx, report)),
			}
			if question.Result.Right {
				right++
			}
		}
		answer.Questions = append(answer.Questions, question)
	}
	if complete {
		answer.Summary = fmt.Sprintf("%d of %d right.", right, len(rates))
		var curves chartAnswer
		e.drawGaps(ctx, numbered(rates, scene), nil, request.size, &curves)
		answer.Chart = curves.Chart
	}
	return answer, nil
}

// claims is an explanation on one line, less its first step: the criterion, which all rates share.
func claims(why stability.Explanation) string {
	var steps []string
	for _, step := range why.Steps[min(1, len(why.Steps)):] {
		steps = append(steps, step.Claim)
	}
	return strings.Join(steps, "; ")
}
