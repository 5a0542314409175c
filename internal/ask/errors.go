package ask

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/eval"
)

// InputError reports input that cannot be read, or that makes no sense.
type InputError struct {
	// Flag names the setting at fault, such as "--delta"; empty if the expression itself is.
	Flag string
	// Text is the text at fault.
	Text string
	// Column is the place in Text, counted in characters from 1; 0 if there is none.
	Column int
	// Message is the whole complaint, with its suggestion.
	Message string

	wording *wording
}

// A wording is a message that speaks of settings, before it is put together.
type wording struct {
	format string
	args   []any
}

func (w wording) text(name func(Mention) string) string {
	args := slices.Clone(w.args)
	for i, arg := range args {
		if mention, ok := arg.(Mention); ok {
			args[i] = name(mention)
		}
	}
	return fmt.Sprintf(w.format, args...)
}

// A Mention is a setting that a message speaks of, perhaps with a value to give it.
type Mention struct{ Flag, Value string }

// Setting returns the setting's bare name: "log-base" for --log-base.
func (m Mention) Setting() string { return strings.TrimLeft(m.Flag, "-") }

// String words the mention as it is typed in a shell.
func (m Mention) String() string {
	if strings.ContainsAny(m.Value, " <>") {
		return m.Flag + " '" + m.Value + "'"
	}
	return strings.TrimSpace(m.Flag + " " + m.Value)
}

// Reword returns an error's text with each setting named as a front end without flags calls it.
func Reword(err error, name func(Mention) string) string {
	bad, ok := errors.AsType[*InputError](err)
	if !ok {
		return err.Error()
	}
	message := bad.Message
	if bad.wording != nil {
		message = bad.wording.text(name)
	}
	if bad.Flag == "" {
		return message
	}
	return name(Mention{Flag: bad.Flag}) + ": " + message
}

func (e *InputError) Error() string {
	if e.Flag == "" {
		return e.Message
	}
	return e.Flag + ": " + e.Message
}

// UndecidedError reports a number whose digits could not be proved. Reports that have a way
// to say "undecided" use that instead.
type UndecidedError struct {
	// Reason names the obstacle.
	Reason string
}

func (e *UndecidedError) Error() string { return "undecided: " + e.Reason }

func badInput(flag, text, format string, args ...any) error {
	bad := &InputError{Flag: flag, Text: text, Message: fmt.Sprintf(format, args...)}
	if slices.ContainsFunc(args, func(arg any) bool { _, ok := arg.(Mention); return ok }) {
		bad.wording = &wording{format, args}
	}
	return bad
}

func badInputAt(flag, text string, column int, format string, args ...any) error {
	return &InputError{Flag: flag, Text: text, Column: column, Message: fmt.Sprintf(format, args...)}
}

// translate turns an error of the engine or the evaluator into one of this package's. Subject
// names what was being worked on.
func translate(err error, flag, text, subject string) error {
	if undefined, ok := errors.AsType[*asymptotic.UndefinedError](err); ok {
		if undefined.Negative {
			return badInput(flag, text, "%s is negative for arbitrarily large sample sizes, and a stability rate cannot be", subject)
		}
		return badInput(flag, text, "%s is undefined: %s", subject, undefined.Reason)
	}
	if undefined, ok := errors.AsType[*eval.UndefinedError](err); ok {
		return badInput(flag, text, "%s is undefined: %s", subject, undefined.Reason)
	}
	if limit, ok := errors.AsType[*eval.LimitError](err); ok {
		return badInput(flag, text, "%s is out of reach: %s", subject, limit.Reason)
	}
	if unproved, ok := errors.AsType[*eval.UnprovedError](err); ok {
		return &UndecidedError{Reason: unproved.Reason}
	}
	if errors.Is(err, asymptotic.ErrContradiction) {
		return badInput(assumeFlag, "", "%v (a name is positive, and δ is below 1, unless you assume it real)", err)
	}
	if _, own := errors.AsType[*InputError](err); own || err == nil || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return badInput(flag, text, "%v", err)
}
