package cli

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/ratecheck/ratecheck/internal/app/flags"
	"github.com/ratecheck/ratecheck/internal/app/questions"
	"github.com/ratecheck/ratecheck/internal/show/render"
	"github.com/ratecheck/ratecheck/internal/text/chars"
	"github.com/ratecheck/ratecheck/stability"
)

// questionCommands returns a command for each question that is about a rate, or for each other one.
func questionCommands(ofRate bool) (table []command) {
	for _, q := range questions.All() {
		if q.OfRate == ofRate {
			table = append(table, command{
				name: q.Name, usage: q.Usage, summary: q.Summary, details: q.Details, examples: q.Examples,
				operands: formulaOperands, flags: q.Flags(), question: q, run: runQuestion,
			})
		}
	}
	return table
}

// runQuestion puts the command's question for each argument, for the algorithm, or else for each
// line of stdin.
func runQuestion(ctx context.Context, in *invocation) error {
	q := in.command.question
	if q.Name == "compare" {
		in.args = asLists(in.args)
	}
	_, problem := in.values.Sizes()
	if q.Lacks(in.values) {
		problem = in.missing(q.Needs)
	}
	inputs, err := in.inputs()
	if err != nil {
		return err
	}
	var checker *stability.Checker
	if problem == nil {
		checker, problem = in.checker()
	}
	if problem != nil && !in.has("json") {
		return problem
	}

	brief := in.has("json") || in.has("brief")

	// Under --json every input has its object, even if they all fail alike.
	answer := func(next input) printout {
		var reply render.Answer
		err := cmp.Or(problem, next.err)
		if err == nil {
			reply, err = q.Answer(ctx, checker, questions.Request{Text: next.text, Values: in.values, Brief: brief})
		}
		if err != nil {
			reply = render.Failure{Input: cmp.Or(next.text, in.value("algorithm")), Err: err, Place: in.place(next)}
		}
		return in.layOut(reply)
	}
	if err := inOrder(ctx, inputs, answer, in.write, in.stdout.Flush); err != nil {
		return err
	}
	if !in.shown && problem != nil {
		return problem
	}
	in.hintAtQuotes(ctx, checker)
	return nil
}

// asLists takes the arguments for one list, unless they are lists themselves.
func asLists(args []string) []string {
	isList := func(text string) bool { return len(flags.SplitList(text, ';')) > 1 }
	args = slices.DeleteFunc(args, func(arg string) bool { return arg == ";" })
	if len(args) > 1 && !slices.ContainsFunc(args, isList) {
		return []string{strings.Join(args, " ; ")}
	}
	return args
}

// place names an input that is one of several.
func (in *invocation) place(next input) string {
	switch {
	case next.line > 0:
		return fmt.Sprint("line ", next.line)
	case len(in.args) > 1:
		return fmt.Sprintf("'%s'", chars.Shorten(next.text, enoughToKnow))
	}
	return ""
}

func (in *invocation) inputs() (iter.Seq[input], error) {
	switch {
	case in.has("algorithm") && len(in.args) > 0 && !in.command.question.AddsToAlgorithm:
		return nil, in.usageError("--algorithm stands in place of a rate, so give it or %q, not both", in.args[0])
	case in.has("algorithm") && len(in.args) == 0:
		return argumentInputs([]string{""}), nil
	case len(in.args) > 0 && (in.atPrompt || !slices.Equal(in.args, []string{"-"})):
		return argumentInputs(in.args), nil
	case len(in.args) == 0 && in.stdinIsTerminal:
		return nil, in.usageError("%s needs an input: %[1]s %s", in.command.name, in.command.usage)
	}
	return streamInputs(in.stdin), nil
}

// missing complains that a flag must be given.
func (in *invocation) missing(name string) error {
	return in.usageError("%s needs --%s: %[1]s %[3]s", in.command.name, name, in.command.usage)
}

// hintAtQuotes speaks up where a shell has split one formula into arguments that make no sense.
func (in *invocation) hintAtQuotes(ctx context.Context, checker *stability.Checker) {
	if len(in.args) < 2 || in.atPrompt || in.has("json") || in.outcome != render.BadInput {
		return
	}
	unreadable := func(text string) bool {
		_, err := checker.Parse(ctx, text)
		return err != nil
	}
	isOneInput := func(text string) bool {
		reading, err := checker.Parse(ctx, text)
		return err == nil && (len(reading.Warnings) == 0 || in.command.name == "claim" && !slices.ContainsFunc(in.args, hasSpace))
	}
	if whole := strings.Join(in.args, " "); slices.ContainsFunc(in.args, unreadable) && isOneInput(whole) {
		in.complain(fmt.Sprintf("Each argument is one input. If you meant a single one, quote it: '%s'\n", render.Printable(whole)))
	}
}

func hasSpace(text string) bool { return strings.ContainsFunc(text, unicode.IsSpace) }
