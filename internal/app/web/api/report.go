package api

import (
	"context"
	"errors"
	"html"
	"maps"
	"regexp"
	"slices"

	"github.com/ratecheck/ratecheck/internal/app/questions"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/show/render"
	"github.com/ratecheck/ratecheck/stability"
)

type reportAnswer struct {
	// HTML is the document that the command line prints. It is empty if nothing is asked.
	HTML string `json:"html"`
	// Question is the name of the one that is answered, or of the first.
	Question string `json:"question"`
	// Verdict is given for check alone.
	Verdict stability.Verdict `json:"verdict"`
	// Fault names the control whose text is bad, if one is.
	Fault string `json:"fault"`
}

func report(ctx context.Context, q query) reportAnswer {
	proposed := newOffers(q.settings)
	answer, err := q.answer(ctx, proposed)
	if err != nil {
		failure := render.Failure{Input: q.Rate, Err: explainGapAsValue(err, proposed), Setting: proposed.name}
		answer.HTML = failure.Document().HTML()
		if failure.Outcome() == render.BadInput {
			answer.Fault = "rate"
		}
		if bad, ok := errors.AsType[*stability.InputError](err); ok && bad.Flag != "" {
			answer.Fault = ask.Mention{Flag: bad.Flag}.Setting()
		}
	}
	answer.HTML = proposed.buttons(answer.HTML)
	return answer
}

func (q query) answer(ctx context.Context, proposed offers) (answer reportAnswer, err error) {
	asked, err := q.questions()
	if err != nil {
		return answer, err
	}
	if answer.Question = asked[0].Name; !asked[0].OfRate {
		q.settings = q.withoutBound()
	}
	checker, err := q.checker(0, proposed.name)
	if err != nil || isBlank(q.Rate) {
		return answer, err
	}
	values, unused := q.values(), q.values()
	for _, question := range asked {
		if question.Lacks(values) {
			return answer, &stability.InputError{Flag: "--" + question.Needs, Message: "fill it in for this question"}
		}
		reply, err := question.Answer(ctx, checker, questions.Request{Text: q.Rate, Values: values})
		if err != nil {
			return answer, err
		}
		answer.HTML += reply.Document().HTML()
		answer.Verdict = render.VerdictOf(reply)
		for _, input := range question.Inputs {
			delete(unused, input.Name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(unused)) {
		answer.HTML += `<p class="note">Note: ` + html.EscapeString(control(ask.Mention{Flag: name})) + " has no part in this question.</p>"
	}
	return answer, nil
}

// explainGapAsValue leads from “gap = 0.01” among the values to the control that takes it.
func explainGapAsValue(err error, proposed offers) error {
	bad, ok := errors.AsType[*stability.InputError](err)
	if !ok || bad.Flag != "--set" {
		return err
	}
	entry := regexp.MustCompile(`(?i)(?:^|[;,])\s*(?:target\s+)?gap\s*(?:<=|[=<≤])\s*([^;,\s][^;,]*)`)
	set := proposed.settings.Set
	at := entry.FindStringSubmatchIndex(set)
	if at == nil {
		return err
	}
	words := proposed.name(ask.Mention{Flag: "--gap", Value: set[at[2]:at[3]]})
	proposed.changes[words]["set"] = joinList(set[:at[0]], set[min(at[1]+1, len(set)):])
	proposed.changes[words]["question"] = automatic // another may have no target gap
	return &stability.InputError{Flag: bad.Flag, Message: "the gap is not set but found; for the sample size that reaches it, use " + words}
}
