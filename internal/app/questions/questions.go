// Package questions is the one table of questions. The command line, the prompt and the page all
// take from it what can be asked, what each question needs, and how it is answered.
package questions

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/internal/app/flags"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/show/render"
	"github.com/ratecheck/ratecheck/stability"
)

// A Question is one row of the table.
type Question struct {
	// Name is that of its command, and Usage follows it in help, as in "RATE --n N…".
	Name, Usage string
	// Summary is the question in one line, and Details a paragraph of help, broken into lines.
	Summary, Details string
	// Examples are command lines without the program's name.
	Examples []string
	// OfRate is set if it is about a bound, so that the algorithm, the bound, δ and M apply.
	OfRate bool
	// AddsToAlgorithm is set if a text beside an algorithm does not take its place.
	AddsToAlgorithm bool
	// Directed is set if its variable may go to any point.
	Directed bool
	// Inputs are what it takes besides the text and the settings. Needs names one that must be given.
	Inputs flags.List
	Needs  string

	// options are its own flags for which the page has no control.
	options flags.List
	answer  func(context.Context, *stability.Checker, Request) (render.Answer, error)
}

// A Request is one use of a question.
type Request struct {
	// Text is the formula or statement. If it is empty, the algorithm's rate stands in.
	Text   string
	Values flags.Values
	// Brief leaves out the working, which costs more than the answer.
	Brief bool
}

// Flags returns all the flags of the question's command, its own first.
func (q Question) Flags() flags.List {
	all := slices.Concat(q.options, q.Inputs)
	switch {
	case q.OfRate:
		all = all.With("algorithm", "bound", "delta", "M")
	case q.Directed:
		all = all.With("as")
	default:
		return all.WithSettings().With("digits", "json") // it has no working to show
	}
	return all.WithSettings().With("digits", "json", "latex", "trace")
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
	if len(inputs) > 1 && asker.FormOf(strings.Join(inputs, "; ")) == ask.CompareForm {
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

// Lacks reports whether the input that the question needs is not among the values.
func (q Question) Lacks(values flags.Values) bool { return q.Needs != "" && !values.Has(q.Needs) }

// Answer answers one request. It may be called from several goroutines at once, and a fault of
// ours on one input ends neither a pipe nor a sitting.
func (q Question) Answer(ctx context.Context, checker *stability.Checker, request Request) (reply render.Answer, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			reply, err = nil, &stability.UndecidedError{Reason: fmt.Sprintf("a bug in ratecheck stopped the work: %v", fault)}
		}
	}()
	return q.answer(ctx, checker, request)
}
