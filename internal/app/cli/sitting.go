package cli

import (
	"context"
	"io"
	"maps"
	"os"
	"os/signal"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/internal/app/prompt"
)

const greeting = "Type a rate, such as log n/√n, or 'help'. Ctrl-D leaves.\n"

// opensPrompt reports whether the command line asks no question of someone at a terminal.
func (in *invocation) opensPrompt() bool {
	return !in.named && in.command.name == "check" && len(in.args) == 0 && !in.has("algorithm") && in.stdinIsTerminal
}

// runPrompt opens a sitting, with the flags of the command line as its first settings.
func runPrompt(ctx context.Context, in *invocation, stdout io.Writer) error {
	if _, err := in.checker(); err != nil {
		return err
	}
	// Ctrl-C between two commands must not end the sitting.
	strays := make(chan os.Signal, 1)
	signal.Notify(strays, os.Interrupt)
	defer signal.Stop(strays)

	in.complain(greeting)
	return prompt.Run(ctx, &sitting{stdout: stdout, stderr: in.stderr, settings: in.values})
}

// A sitting is the time between opening the prompt and leaving it.
type sitting struct {
	stdout, stderr io.Writer
	// settings are flags that go to every command that has them.
	settings map[string][]string
	over     bool
}

// Execute implements prompt.Shell.
func (s *sitting) Execute(ctx context.Context, line string, replies *prompt.Replies) bool {
	in := &invocation{console: newConsole(replies, s.stdout, s.stderr)}
	in.atPrompt, in.stdinIsTerminal = true, true
	in.stdout.Reset(replies.Watch(s.stdout))

	line = withoutProgramName(line)
	if line == "" || line[0] == '#' {
		return true
	}
	if in.execute(ctx, s.read(in, line)) == exitInterrupted {
		in.complain("\nCancelled.\n")
	}
	return !s.over
}

// withoutProgramName lets a line be pasted from a shell or from the manual.
func withoutProgramName(line string) string {
	line = strings.TrimSpace(line)
	for _, lead := range []string{"$ ratecheck ", "ratecheck ", "ratecheck> "} {
		line = strings.TrimPrefix(line, lead)
	}
	return strings.TrimSpace(line)
}

// read makes in the invocation that the line asks for.
func (s *sitting) read(in *invocation, line string) error {
	if line == "?" {
		line = "help"
	}
	if isBareSetting(line) {
		line = "set " + line
	}
	name, rest, _ := strings.Cut(line, " ")
	if c, found := findCommand(promptCommands(s), name); found {
		in.command, in.named = c, true
		if rest = strings.Trim(rest, ` '"`); rest != "" {
			in.args = []string{rest}
		}
		return nil
	}
	if err := in.parseArgs(splitWords(line), groupTypedWords); err != nil {
		return err
	}
	in.standing = !in.has("set") && !in.has("assume")
	for name, values := range s.settings {
		_, applies := findFlag(in.command.flags, name)
		if applies && (name == "set" || name == "assume" || !in.has(name)) {
			in.values[name] = slices.Concat(values, in.values[name])
		}
	}
	return nil
}

// change applies an edit to the settings, unless the library rejects the result.
func (s *sitting) change(in *invocation, edit func(settings map[string][]string) error) error {
	trial := &invocation{values: maps.Clone(s.settings)}
	if err := edit(trial.values); err != nil {
		return err
	}
	if _, err := trial.checker(); err != nil {
		return err
	}
	if _, err := trial.sizes(); err != nil {
		return err
	}
	s.settings = trial.values
	s.printSettings(in)
	return nil
}
