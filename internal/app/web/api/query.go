package api

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/internal/app/flags"
	"github.com/ratecheck/ratecheck/internal/app/questions"
	"github.com/ratecheck/ratecheck/stability"
)

// automatic is the choice of question that leaves it to the text and the inputs.
const automatic = "auto"

// query is what the user asks in the first view.
type query struct {
	settings
	// Rate is any statement.
	Rate string `json:"rate"`
	// Question is automatic, or a name from the table; check if it is empty.
	Question string `json:"question"`
	// Inputs holds the text of the inputs on show, by their names.
	Inputs map[string]string `json:"inputs"`
}

func (q query) values() flags.Values {
	values := flags.Values{}
	for name, text := range q.Inputs {
		if entries := flags.SplitList(text, ';'); name == "n" && len(entries) > 0 {
			values[name] = entries
		} else if !isBlank(text) {
			values[name] = []string{strings.TrimSpace(text)}
		}
	}
	return values
}

// questions returns one or more questions. The first says whether the bound has a part in them.
func (q query) questions() ([]questions.Question, error) {
	asked, err := q.picked()
	if err == nil && asked[0].Name == "minimize" && isBlank(q.Inputs["training"]) {
		asked[0].OfRate = false // the formula itself is minimised
	}
	return asked, err
}

func (q query) picked() ([]questions.Question, error) {
	if q.Question != automatic {
		chosen, ok := questions.Find(cmp.Or(q.Question, "check"))
		if !ok {
			return nil, &stability.InputError{Flag: "--question", Message: "choose one from the list"}
		}
		return []questions.Question{chosen}, nil
	}
	checker, err := q.withoutBound().checker(0, control)
	if err != nil {
		return nil, err
	}
	byForm := questions.ForText(checker, q.Rate)
	if !byForm.OfRate {
		return []questions.Question{byForm}, nil
	}
	values := q.values()
	byInputs := slices.DeleteFunc(questions.All(), func(question questions.Question) bool {
		return !isPickedByInput(question) || question.Lacks(values)
	})
	if len(byInputs) == 0 {
		return []questions.Question{byForm}, nil
	}
	return byInputs, nil
}

// isPickedByInput reports whether filling in the input that a question needs asks it of a rate, as
// a target gap asks for the sample size.
func isPickedByInput(question questions.Question) bool {
	return question.OfRate && question.Needs != ""
}
