// Package render shows the reports of package stability as text, as JSON and as HTML.
//
// Each report becomes an Answer. An Answer has one Document, which holds all the wording and
// is laid out for a terminal or for a page, and records for programs.
package render

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf8"
)

// Outcome is how a question ended. Of several outcomes, the greatest speaks for them all.
type Outcome uint8

// The outcomes.
const (
	Answered  Outcome = iota // whatever the verdict
	Undecided                // a proof failed
	KeyNotOK                 // a row of an answer key is not right, or a claim is not true
	BadInput
)

// Answer is the reply to one input. Only the form that is asked for is built.
type Answer interface {
	Outcome() Outcome
	// Document is the answer for people.
	Document() Document
	// Records are the answer for programs: values that each encode as one JSON object.
	Records() []any
}

// Several is one answer made of others.
type Several []Answer

// Outcome implements Answer.
func (s Several) Outcome() Outcome {
	worst := Answered
	for _, answer := range s {
		worst = max(worst, answer.Outcome())
	}
	return worst
}

// Document implements Answer.
func (s Several) Document() Document {
	var d Document
	for _, answer := range s {
		d = append(d, answer.Document()...)
	}
	return d
}

// Records implements Answer.
func (s Several) Records() []any {
	var records []any
	for _, answer := range s {
		records = append(records, answer.Records()...)
	}
	return records
}

// WriteJSON writes each record as a JSON object on a line of its own.
func WriteJSON(w io.Writer, records ...any) error {
	encoder := json.NewEncoder(harmless{w})
	encoder.SetEscapeHTML(false) // conditions are full of < and >
	for _, record := range records {
		if err := encoder.Encode(record); err != nil {
			return err
		}
	}
	return nil
}

// harmless escapes the characters that JSON allows in a string, but that could steer a terminal.
type harmless struct{ io.Writer }

func (w harmless) Write(record []byte) (int, error) {
	steers := func(r rune) bool { return r >= 0x7f && steersTerminal(r) }
	escaped, rest := []byte(nil), record
	for at := bytes.IndexFunc(rest, steers); at >= 0; at = bytes.IndexFunc(rest, steers) {
		r, size := utf8.DecodeRune(rest[at:])
		escaped, rest = fmt.Appendf(append(escaped, rest[:at]...), `\u%04x`, r), rest[at+size:]
	}
	if escaped != nil {
		rest = append(escaped, rest...)
	}
	_, err := w.Writer.Write(rest)
	return len(record), err
}

func undecidedIf(open bool) Outcome {
	if open {
		return Undecided
	}
	return Answered
}
