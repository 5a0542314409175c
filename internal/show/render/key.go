package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/answerkey"
)

// KeyRow is the finding on one row of an answer key.
type KeyRow struct {
	File string
	answerkey.Result
	// Filled is set if the answer was blank, and has been filled in.
	Filled bool
	// Warnings are about the whole file, and go with its first row. Only the records hold them.
	Warnings []string
}

// Outcome implements Answer.
func (r KeyRow) Outcome() Outcome {
	if r.Status != answerkey.OK {
		return KeyNotOK
	}
	return Answered
}

// Remarkable reports whether there is more to say of the row than that it is right.
func (r KeyRow) Remarkable() bool { return r.Status != answerkey.OK || r.Reason != "" || r.Filled }

// Document implements Answer.
func (r KeyRow) Document() Document {
	f := located{place: placeIn(r.File, r.Sheet, r.Line), status: string(r.Status), role: statusRole(r.Status), what: clipped(r.Rate), reason: r.Reason}
	if r.Filled {
		f.status = "filled"
	}
	if r.ID != "" {
		f.what = "[" + clipped(r.ID) + "] " + f.what
	}
	if r.Answer != "" {
		f.what += ": " + clipped(r.Answer)
	}
	if r.Status != answerkey.OK && r.CorrectUnicode != "" {
		f.what += ", should be " + r.CorrectUnicode
	}
	return Document{f}
}

type keyRecord struct {
	Input    string           `json:"input"`
	Parsed   string           `json:"parsed,omitempty"`
	File     string           `json:"file"`
	Sheet    string           `json:"sheet,omitempty"`
	Line     int              `json:"line,string"`
	ID       string           `json:"id"`
	Ask      string           `json:"ask,omitempty"`
	Answer   string           `json:"answer"`
	Status   answerkey.Status `json:"status"`
	Correct  string           `json:"correct"`
	Reason   string           `json:"reason"`
	Slip     string           `json:"slip,omitempty"`
	Points   string           `json:"points"`
	Filled   bool             `json:"filled,omitempty"`
	Warnings []string         `json:"warnings,omitempty"`
	// Error takes the place of Parsed, as in the objects of every command.
	Error map[string]string `json:"error,omitempty"`
}

// Records implements Answer.
func (r KeyRow) Records() []any {
	record := keyRecord{
		Input: r.Rate, Parsed: r.Parsed, File: r.File, Sheet: r.Sheet, Line: r.Line, ID: r.ID, Ask: r.Ask, Answer: r.Answer,
		Status: r.Status, Correct: r.Correct, Reason: r.Reason, Slip: r.Slip, Points: r.Points.String(), Filled: r.Filled, Warnings: r.Warnings,
	}
	if r.Parsed == "" {
		record.Error = map[string]string{"message": r.Reason}
	}
	return []any{record}
}

// FileRemarks is a line about a file for each sentence, such as its warnings or its summary.
func FileRemarks(file string, sentences ...string) Document {
	var d Document
	for _, sentence := range sentences {
		d = append(d, located{place: file, what: sentence})
	}
	return d
}

// PaintStatus gives text the colour of a status, where the style allows colour.
func PaintStatus(style Style, status answerkey.Status, text string) string {
	return statusRole(status).paint(style, text)
}

func statusRole(status answerkey.Status) role {
	switch status {
	case answerkey.OK:
		return roleYes
	case answerkey.Unclear:
		return roleDepends
	}
	return roleNo
}

// located is a block that starts with file:line:, which editors and CI systems turn into a link.
// It never wraps.
type located struct {
	place, status string
	role          role // of the status
	what, reason  string
}

func placeIn(path, sheet string, line int) string {
	if sheet != "" {
		path += "[" + sheet + "]"
	}
	return fmt.Sprintf("%s:%d", path, line)
}

func (l located) writeText(w *textWriter) {
	lead := Printable(l.place) + ": "
	if l.status != "" {
		lead += l.role.paint(w.Style, l.status) + ": "
	}
	w.line("", lead+Printable(l.what))
	if l.reason != "" {
		w.line("", indent+indent+Printable(l.reason))
	}
}

func (l located) writeHTML(b *strings.Builder) {
	b.WriteString(`<p class="finding">` + escape(l.place) + ": ")
	if l.status != "" {
		say(l.status).writeElement(b, "strong", l.role.class())
		b.WriteString(": ")
	}
	b.WriteString(escape(l.what))
	if l.reason != "" {
		say(l.reason).writeElement(b, "small", "")
	}
	b.WriteString("</p>")
}

func (l located) writeLaTeX(b *strings.Builder) {
	parts := slices.DeleteFunc([]string{l.place, l.status, l.what, l.reason}, func(part string) bool { return part == "" })
	paragraph{text: say(strings.Join(parts, ": "))}.writeLaTeX(b)
}

func clipped(text string) string {
	if runes := []rune(text); len(runes) > 70 {
		return string(runes[:69]) + "…"
	}
	return text
}
