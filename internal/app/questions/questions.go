// Package questions is the one table of questions. The command line, the prompt and the page all
// take from it what can be asked, what each question needs, and how it is answered.
package questions

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/show/render"
	"github.com/ratecheck/ratecheck/stability"
)

// A Question is one row of the table.
type Question struct {
	Name string
	// Summary is the question in one line.
	Summary string
	// OfRate is set if it is about a bound, so that the algorithm, the bound, δ and M apply.
	OfRate bool
	// AddsToAlgorithm is set if a text beside an algorithm does not take its place.
	AddsToAlgorithm bool
	// Directed is set if its variable may go to any point.
	Directed bool
	// Inputs are what it takes besides the text and the settings.
	Inputs []Input

	answer func(context.Context, *stability.Checker, Request) (render.Answer, error)
}

// An Input is a value that a question takes.
type Input struct {
	Name string
	// Value stands for the value in help.
	Value, Help string
	Required    bool
}

// A Request is one use of a question.
type Request struct {
	// Text is the formula or statement. If it is empty, the algorithm's rate stands in.
	Text string
	// Values holds what was given for each input, by its name.
	Values map[string][]string
	// Brief leaves out the working, which costs more than the answer.
	Brief bool
}

func (r Request) value(name string) string {
	if values := r.Values[name]; len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// All returns the table.
func All() []Question {
	sizes := Input{Name: "n", Value: "N…", Help: "sample sizes, such as 100 10^4 1e100; repeatable"}
	neededSizes := sizes
	neededSizes.Required = true
	return []Question{
		{Name: "check", Summary: "Does the bound vanish, and why?", OfRate: true, answer: check},
		{Name: "gap", Summary: "How large is the gap?", OfRate: true, answer: gap, Inputs: []Input{neededSizes}},
		{
			Name: "samples", Summary: "From which n on does the gap stay at or below ε?", OfRate: true, answer: samples,
			Inputs: []Input{{Name: "gap", Value: "ε", Help: "the largest gap that will do, or a name for it", Required: true}},
		},
		{
			Name: "solve", Summary: "How may T grow with n?", OfRate: true, answer: solve,
			Inputs: []Input{{Name: "for", Value: "NAME", Help: "the unknown (the step count, or the only parameter); repeatable"}},
		},
		{
			Name: "minimize", Summary: "Which value of a parameter is best, and what does it give?", OfRate: true, AddsToAlgorithm: true, answer: minimize,
			Inputs: []Input{
				{Name: "over", Value: "NAME", Help: "the name to choose; repeatable", Required: true},
				{Name: "training", Value: "EXPR", Help: "a training error, to add to the gap of the rate"},
			},
		},
		{Name: "limit", Summary: "What are its limit and its leading term?", Directed: true, answer: limit},
		{Name: "compare", Summary: "Which grows faster?", Directed: true, answer: compare},
		{Name: "claim", Summary: "Is this asymptotic statement true?", Directed: true, answer: claim},
		{Name: "eval", Summary: "What is its value?", answer: value, Inputs: []Input{sizes}},
		{Name: "parse", Summary: "How is it read?", answer: parse},
	}
}

// Find returns the question of that name.
func Find(name string) (Question, bool) {
	table := All()
	if i := slices.IndexFunc(table, func(q Question) bool { return q.Name == name }); i >= 0 {
		return table[i], true
	}
	return Question{}, false
}

// ForText returns the question that a text asks by its form: a relation is a claim, lim and a
// series ask for a limit, several functions for their comparison, and anything else is a rate.
func ForText(checker *stability.Checker, text string) Question {
	return forForm((*ask.Checker)(checker).FormOf(text))
}

// ForLine is ForText for a line that may hold several inputs. Formulas without names are then each
// a rate, and so are inputs whose forms differ.
func ForLine(checker *stability.Checker, inputs []string) Question {
	asker := (*ask.Checker)(checker)
	if asker.FormOf(strings.Join(inputs, "; ")) == ask.CompareForm {
		return forForm(ask.CompareForm)
	}
	forms := make([]ask.Form, len(inputs))
	for i, text := range inputs {
		forms[i] = asker.FormOf(text)
	}
	if forms = slices.Compact(forms); len(forms) != 1 || forms[0] == ask.ListForm {
		return forForm(ask.RateForm)
	}
	return forForm(forms[0])
}

func forForm(form ask.Form) Question {
	q, _ := Find([...]string{ask.RateForm: "check", ask.LimitForm: "limit", ask.ListForm: "compare", ask.CompareForm: "compare", ask.ClaimForm: "claim"}[form])
	return q
}

// Missing returns an input that the question needs and the values lack.
func (q Question) Missing(values map[string][]string) (Input, bool) {
	for _, input := range q.Inputs {
		if input.Required && len(values[input.Name]) == 0 {
			return input, true
		}
	}
	return Input{}, false
}

// Answer answers one request. It may be called from several goroutines at once, and a fault of
// ours on one input ends neither a pipe nor a sitting.
func (q Question) Answer(ctx context.Context, checker *stability.Checker, request Request) (reply render.Answer, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			reply, err = nil, &stability.UndecidedError{Reason: fmt.Sprintf("a bug in ratecheck stopped the work: %v", fault)}
		}
	}()
	if reply, err = q.answer(ctx, checker, request); err != nil {
		return nil, err
	}
	return reply, nil
}
