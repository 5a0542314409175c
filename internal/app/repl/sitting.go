// Package repl is the interactive prompt: a line editor, settings that last for the sitting, and
// the reading of typed lines, whose formulas need no quotes. A Program runs the commands.
package repl

import (
	"context"
	"maps"
	"strings"

	"github.com/ratecheck/ratecheck/internal/app/flags"
)

// A Program is the command line that stands behind the prompt.
type Program interface {
	// Run carries out a line, given as its Words. The standing flags go to every command that has them.
	Run(ctx context.Context, words []string, standing flags.Values, replies *Replies)
	// Validate says why the flags cannot stand.
	Validate(standing flags.Values) error
	// Reply shows the outcome of one of the prompt's own commands.
	Reply(text string, err error)
	// Complete returns what the last word may become, unless that is the name of a file.
	Complete(words []string) (candidates []string, file bool)
}

// A Sitting is the time between opening the prompt and leaving it.
type Sitting struct {
	program  Program
	settings flags.Values
	over     bool
}

// New returns a sitting that starts with the given settings.
func New(program Program, settings flags.Values) *Sitting {
	s := &Sitting{program: program, settings: flags.Values{}}
	maps.Copy(s.settings, settings)
	return s
}

// Execute carries out a line. A command that has questions of its own reads from replies.
func (s *Sitting) Execute(ctx context.Context, line string, replies *Replies) {
	line = withoutProgramName(line)
	switch {
	case line == "" || line[0] == '#':
		return
	case line == "?":
		line = "help"
	case isBareSetting(line):
		line = "set " + line
	}
	name, operand, _ := strings.Cut(line, " ")
	for _, c := range Commands() {
		if c.Name == name {
			s.program.Reply(c.run(s, strings.Trim(operand, ` '"`)))
			return
		}
	}
	s.program.Run(ctx, Words(line), s.settings, replies)
}

// withoutProgramName lets a line be pasted from a shell or from the manual.
func withoutProgramName(line string) string {
	line = strings.TrimSpace(line)
	for _, lead := range []string{"$ ratecheck ", "ratecheck ", promptText} {
		line = strings.TrimPrefix(line, lead)
	}
	return strings.TrimSpace(line)
}
