package cli

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/ratecheck/ratecheck/internal/app/flags"
	"github.com/ratecheck/ratecheck/internal/files/source"
	"github.com/ratecheck/ratecheck/internal/show/render"
	"github.com/ratecheck/ratecheck/stability"
)

// An invocation is one use of a command.
type invocation struct {
	console
	command command
	// named is false if the command is check only because none was given.
	named  bool
	args   []string
	values flags.Values
	// standing is set if every definition and assumption comes from the prompt's settings.
	standing bool

	// outcome is the worst so far, and decides the exit code.
	outcome render.Outcome
	shown   bool
	// said holds the cautions that have been printed, in this run or in the whole sitting.
	said map[string]bool
}

func (in *invocation) has(name string) bool { return in.values.Has(name) }

func (in *invocation) value(name string) string { return in.values.Last(name) }

// count returns the value of a flag that counts something, or fallback if it was not given.
// Like any number in a flag it may be an expression, such as 10^3.
func (in *invocation) count(name string, fallback int) (int, error) {
	if !in.has(name) {
		return fallback, nil
	}
	text := in.value(name)
	count, err := strconv.Atoi(text)
	if err != nil {
		count = wholeValue(text)
	}
	if count < 1 {
		return 0, fmt.Errorf("--%s: %q is not a whole number of at least 1", name, text)
	}
	return count, nil
}

// wholeValue returns the value of an expression if it is a modest whole number, or else 0.
func wholeValue(text string) int {
	checker, err := stability.New(stability.Settings{Digits: 30})
	if err != nil {
		return 0
	}
	report, err := checker.Eval(context.Background(), text, "")
	if err != nil {
		return 0
	}
	value, err := strconv.ParseFloat(report.Value.String(), 64)
	if err != nil || value != float64(int32(value)) {
		return 0
	}
	return int(value)
}

// settings returns what the shared flags say.
func (in *invocation) settings() (stability.Settings, error) {
	digits, err := in.count("digits", 0)
	if err != nil {
		return stability.Settings{}, err
	}
	terms, err := in.count("terms", 0)
	if err != nil {
		return stability.Settings{}, err
	}
	macros, err := in.macros()
	return stability.Settings{
		MayGoUnused: in.standing,
		Var:         in.value("var"),
		Bound:       in.value("bound"),
		Algorithm:   in.value("algorithm"),
		Delta:       in.value("delta"),
		M:           in.value("M"),
		Set:         in.values["set"],
		Assume:      in.values["assume"],
		Digits:      digits,
		Terms:       terms,
		As:          in.value("as"),
		LogBase:     in.value("log-base"),
		Macros:      macros,
		Trace:       in.has("trace"),
	}, err
}

// macros returns the text of the files that --macros names.
func (in *invocation) macros() (string, error) {
	var all strings.Builder
	for _, path := range in.values["macros"] {
		err := readNamedFile(path, func(r io.Reader) error {
			text, err := source.ReadText(r, in.value("encoding"))
			all.WriteString(text + "\n")
			return err
		})
		if err != nil {
			return "", &stability.InputError{Flag: "--macros", Text: path, Message: err.Error()}
		}
	}
	return all.String(), nil
}

// checker returns a checker under the shared flags.
func (in *invocation) checker() (*stability.Checker, error) {
	settings, err := in.settings()
	if err != nil {
		return nil, err
	}
	return stability.New(settings)
}

// record lets an outcome count towards the exit code.
func (in *invocation) record(outcome render.Outcome) { in.outcome = max(in.outcome, outcome) }

// A printout is an answer that is ready to be written.
type printout struct {
	text      string
	outcome   render.Outcome
	complaint bool // it belongs on stderr
	// caution is a sentence that text holds and again lacks, since it is said only once.
	caution, again string
}

// show writes an answer as text or, under --json, as JSON, and records its outcome.
func (in *invocation) show(answer render.Answer) {
	_ = in.write(in.layOut(answer)) // finish reports the error
}

// layOut changes nothing, so that many answers can be laid out at once.
func (in *invocation) layOut(answer render.Answer) printout {
	p := printout{outcome: answer.Outcome()}
	_, failed := answer.(render.Failure)
	switch {
	case in.has("json"):
		var b bytes.Buffer
		if err := render.WriteJSON(&b, answer.Records()...); err != nil {
			return in.layOut(render.Failure{Err: err})
		}
		p.text = b.String()
	case failed && p.outcome == render.BadInput:
		p.text, p.complaint = answer.Document().Text(in.errorStyle), true
	default:
		document := answer.Document()
		p.text = in.textOf(document)
		if caution, rest := document.Caution(); caution != "" {
			p.caution, p.again = caution, in.textOf(rest)
		}
	}
	return p
}

func (in *invocation) textOf(document render.Document) string {
	if in.has("latex") {
		return document.LaTeX()
	}
	return document.Text(in.style)
}

func (in *invocation) write(p printout) error {
	in.record(p.outcome)
	if p.complaint {
		in.complain(p.text)
		return nil
	}
	if in.shown && !in.has("json") && !in.has("brief") {
		in.print("\n")
	}
	in.shown = true
	if p.caution != "" && in.said[p.caution] {
		p.text = p.again
	}
	in.said[p.caution] = true
	_, err := in.stdout.WriteString(p.text)
	return err
}

// print writes to stdout, which keeps any error for finish to report.
func (c *console) print(text string) { _, _ = c.stdout.WriteString(text) }

// usageError is a complaint about the command line, with the way to its help.
func (in *invocation) usageError(format string, args ...any) error {
	help := "ratecheck help"
	if in.atPrompt {
		help = "help"
	}
	if in.named && in.command.name != "help" {
		help += " " + in.command.name
	}
	return fmt.Errorf("%s (see '%s')", fmt.Sprintf(format, args...), help)
}
