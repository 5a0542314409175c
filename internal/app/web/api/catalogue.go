package api

import (
	"context"
	"strconv"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/app/flags"
	"github.com/ratecheck/ratecheck/internal/app/questions"
	"github.com/ratecheck/ratecheck/internal/course/exam"
	"github.com/ratecheck/ratecheck/stability"
)

type catalogueAnswer struct {
	Bounds      []boundEntry    `json:"bounds"`
	Questions   []questionEntry `json:"questions"`
	MaxKeyBytes int             `json:"maxKeyBytes"`
	// Seed is freshly drawn. It and those that follow it serve for new quizzes.
	Seed string `json:"seed"`
}

type boundEntry struct {
	Name        string   `json:"name"`
	Summary     string   `json:"summary"`
	Math        string   `json:"math"`
	Assumptions []string `json:"assumptions,omitempty"`
	Source      string   `json:"source"`
}

type questionEntry struct {
	Name    string       `json:"name"`
	Summary string       `json:"summary"`
	Inputs  []inputEntry `json:"inputs"`
}

type inputEntry struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	// Example may be empty.
	Example string `json:"example"`
}

// catalogue tells the page what it needs to set up its controls.
func catalogue(context.Context, struct{}) catalogueAnswer {
	answer := catalogueAnswer{MaxKeyBytes: maxKeyBytes, Seed: strconv.FormatUint(exam.NewSeed(), 10)}
	for _, bound := range stability.Bounds() {
		formula := bound.Formula.Substitute(map[string]*expr.Expr{"beta": expr.Symbol("beta_n")})
		answer.Bounds = append(answer.Bounds, boundEntry{bound.Name, bound.Summary, formula.MathML(), bound.Assumptions, bound.Source})
	}
	var picking flags.List
	var chosen []questionEntry
	for _, question := range questions.All() {
		if needed, _ := question.Inputs.Find(question.Needs); isPickedByInput(question) {
			picking = append(picking, needed)
		}
		chosen = append(chosen, questionEntry{question.Name, question.Summary, inputEntries(question.Inputs)})
	}
	answer.Questions = append([]questionEntry{{automatic, "Automatic", inputEntries(picking)}}, chosen...)
	return answer
}

func inputEntries(inputs flags.List) []inputEntry {
	examples := map[string]string{"n": "100; 10^4", "for": "T", "over": "η", "training": "1/T"}
	entries := make([]inputEntry, len(inputs))
	for i, input := range inputs {
		entries[i] = inputEntry{input.Name, label(input.Name), examples[input.Name]}
	}
	return entries
}
