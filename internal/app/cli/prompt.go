package cli

import (
	"context"
	"io"
	"slices"

	"github.com/ratecheck/ratecheck/internal/app/flags"
	"github.com/ratecheck/ratecheck/internal/app/questions"
	"github.com/ratecheck/ratecheck/internal/app/repl"
)

const greeting = "Type a rate, such as log n/√n, a claim, or 'help'. Ctrl-D leaves.\n"

const promptHelp = `
A formula needs no quotes there, as in gap log n/n n=100, and ; separates two.
A claim, a limit or a recurrence needs no command.
Tab completes, ↑ and Ctrl-R bring back earlier lines, Ctrl-C drops the line or
stops the work, and Ctrl-D leaves.
`

// opensPrompt reports whether the command line asks no question of someone at a terminal.
func (in *invocation) opensPrompt() bool {
	return !in.named && in.command.name == "check" && len(in.args) == 0 && !in.has("algorithm") && in.stdinIsTerminal
}

// runPrompt opens a sitting, with the flags of the command line as its first settings.
func runPrompt(ctx context.Context, in *invocation, stdout io.Writer) error {
	if _, err := in.checker(); err != nil {
		return err
	}
	in.complain(greeting)
	return repl.New(newPrompted(stdout, in.stderr), in.values).Run(ctx)
}

// promptCommands describes, for help and completion, the commands that exist only at the prompt.
func promptCommands() []command {
	var table []command
	for _, c := range repl.Commands() {
		table = append(table, command{name: c.Name, usage: c.Usage, summary: c.Summary, choices: c.Choices})
	}
	return table
}

func (in *invocation) printPromptHelp() {
	in.print("At the prompt, settings last until you leave:\n")
	in.printColumns(namesOf(promptCommands(), command.row))
	in.print(promptHelp)
}

// prompted is the command line as a repl.Program.
type prompted struct {
	stdout, stderr io.Writer
	said           map[string]bool
}

func newPrompted(stdout, stderr io.Writer) prompted {
	return prompted{stdout, stderr, map[string]bool{}}
}

func (p prompted) invocation(stdin io.Reader) *invocation {
	in := &invocation{console: newConsole(stdin, p.stdout, p.stderr), said: p.said}
	in.atPrompt, in.stdinIsTerminal = true, true
	return in
}

func (p prompted) Run(ctx context.Context, words []string, standing flags.Values, replies *repl.Replies) {
	in := p.invocation(replies)
	in.stdout.Reset(replies.Watch(p.stdout))
	if in.execute(ctx, in.readTyped(words, standing)) == exitInterrupted {
		in.complain("\nCancelled.\n")
	}
}

func (p prompted) Validate(standing flags.Values) error {
	trial := &invocation{values: standing}
	if _, err := trial.checker(); err != nil {
		return err
	}
	_, err := standing.Sizes()
	return err
}

func (p prompted) Reply(text string, err error) {
	in := p.invocation(nil)
	in.print(text)
	in.finish(context.Background(), err)
}

func (p prompted) Complete(words []string) (candidates []string, file bool) {
	candidates = complete(slices.Concat(commands(), promptCommands()), words)
	return candidates, slices.Contains(candidates, filesMark)
}

// readTyped makes in the invocation that a typed line asks for. With no command, its form picks one.
func (in *invocation) readTyped(words []string, standing flags.Values) error {
	if err := in.readWithStanding(words, standing); err != nil || in.named || in.command.name != "check" || len(in.args) == 0 {
		return err
	}
	checker, err := in.checker()
	if err != nil {
		return nil //nolint:nilerr // the command reports it
	}
	asked := questions.ForLine(checker, in.args).Name
	if asked == "check" {
		return nil
	}
	// Which words are flags depends on the command: in a claim, "a=2" is none.
	in.args = nil
	return in.readWithStanding(slices.Concat([]string{asked}, words), standing)
}

func (in *invocation) readWithStanding(words []string, standing flags.Values) error {
	if err := in.parseArgs(words); err != nil {
		return err
	}
	in.standing = !in.has("set") && !in.has("assume")
	for name, values := range standing {
		if in.command.flags.Has(name) && (name == "set" || name == "assume" || !in.has(name)) {
			in.values[name] = slices.Concat(values, in.values[name])
		}
	}
	return nil
}
