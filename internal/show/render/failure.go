package render

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/stability"
)

// Failure is the reply to an input that has no report, because it is bad or because a number
// could not be proved.
type Failure struct {
	Input string
	Err   error
	// Place says which of several inputs this is, as in "line 3". It may be empty.
	Place string
	// Setting names a setting for a front end without flags. It may be nil.
	Setting func(ask.Mention) string
}

func (f Failure) message() string {
	if f.Setting == nil {
		return f.Err.Error()
	}
	return ask.Reword(f.Err, f.Setting)
}

// Outcome implements Answer.
func (f Failure) Outcome() Outcome {
	if _, open := errors.AsType[*stability.UndecidedError](f.Err); open {
		return Undecided
	}
	return BadInput
}

// Document implements Answer.
func (f Failure) Document() Document {
	var d Document
	var place phrase
	if f.Place != "" {
		place = say(f.Place, ": ")
	}
	if f.Outcome() == Undecided {
		d.add(roleUndecided, place, f.message())
		return d
	}
	d.add(roleError, "error: ", place, f.message())
	if bad, ok := errors.AsType[*stability.InputError](f.Err); ok && bad.Column > 0 && strings.TrimSpace(bad.Text) != "" {
		d = append(d, excerpt{bad.Text, bad.Column})
	}
	return d
}

type failureRecord struct {
	Input string      `json:"input"`
	Error errorRecord `json:"error"`
}

type errorRecord struct {
	Message   string `json:"message"`
	Column    int    `json:"column,omitempty,string"`
	Flag      string `json:"flag,omitempty"`
	Undecided bool   `json:"undecided,omitempty"`
}

// Records implements Answer.
func (f Failure) Records() []any {
	record := errorRecord{Message: f.message(), Undecided: f.Outcome() == Undecided}
	if bad, ok := errors.AsType[*stability.InputError](f.Err); ok {
		record.Flag = bad.Flag
		// The text at fault may be one side of a comparison.
		if start := strings.LastIndex(f.Input, bad.Text); bad.Flag == "" && bad.Column > 0 && start >= 0 {
			record.Column = utf8.RuneCountInString(f.Input[:start]) + bad.Column
		}
	}
	return []any{failureRecord{f.Input, record}}
}
