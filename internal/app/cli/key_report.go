package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/ratecheck/ratecheck/answerkey"
	"github.com/ratecheck/ratecheck/internal/show/render"
)

// keyRecord is one row of a key under --json.
type keyRecord struct {
	Input   string           `json:"input"`
	Parsed  string           `json:"parsed,omitempty"`
	File    string           `json:"file"`
	Sheet   string           `json:"sheet,omitempty"`
	Line    int              `json:"line,string"`
	ID      string           `json:"id"`
	Ask     string           `json:"ask,omitempty"`
	Answer  string           `json:"answer"`
	Status  answerkey.Status `json:"status"`
	Correct string           `json:"correct"`
	Reason  string           `json:"reason"`
	Slip    string           `json:"slip,omitempty"`
	Points  string           `json:"points"`
	Filled  bool             `json:"filled,omitempty"`
	// Error takes the place of Parsed, as in the objects of every command.
	Error map[string]string `json:"error,omitempty"`
}

func newKeyRecord(path string, r answerkey.Result, filled bool) keyRecord {
	record := keyRecord{
		Input: r.Rate, Parsed: r.Parsed, File: path, Sheet: r.Sheet, Line: r.Line, ID: r.ID, Ask: r.Ask, Answer: r.Answer,
		Status: r.Status, Correct: r.Correct, Reason: r.Reason, Slip: r.Slip, Points: r.Points.String(), Filled: filled,
	}
	if r.Parsed == "" {
		record.Error = map[string]string{"message": r.Reason}
	}
	return record
}

// keyReport prints the rows of one key as they are checked.
type keyReport struct {
	in       *invocation
	path     string
	print    func(string)
	progress progress
	summary  answerkey.Summary
	filled   int
}

func newKeyReport(in *invocation, path string, rows int) *keyReport {
	return &keyReport{in: in, path: path, print: in.print, progress: progress{console: &in.console, total: rows, last: time.Now()}}
}

func (k *keyReport) add(r answerkey.Result, filled bool) error {
	k.summary.Add(r)
	if filled {
		k.filled++
	}
	if r.Status != answerkey.OK {
		k.in.record(render.KeyNotOK)
	}
	var err error
	switch {
	case k.in.has("json"):
		k.progress.makeRoom()
		err = render.WriteJSON(k.in.stdout, newKeyRecord(k.path, r, filled))
	case r.Status != answerkey.OK || r.Reason != "" || filled || k.in.has("all"):
		k.progress.makeRoom()
		k.print(describeRow(k.in.style, k.path, r, filled))
		_, err = k.in.stdout.Write(nil) // a closed pipe ends the check
	}
	k.progress.show(k.summary.Rows())
	return err
}

func (k *keyReport) end(more string) {
	k.progress.clear()
	if !k.in.has("json") {
		k.print(render.Printable(fmt.Sprintf("%s: %s%s", k.path, k.summary, more)) + "\n")
	}
}

// describeRow starts with file:line:, which editors and CI systems turn into a link.
func describeRow(style render.Style, path string, r answerkey.Result, filled bool) string {
	status := string(r.Status)
	if filled {
		status = "filled"
	}
	what := excerpt(r.Rate)
	if r.ID != "" {
		what = "[" + excerpt(r.ID) + "] " + what
	}
	if r.Answer != "" {
		what += ": " + excerpt(r.Answer)
	}
	if r.Status != answerkey.OK && r.CorrectUnicode != "" {
		what += ", should be " + r.CorrectUnicode
	}
	text := fmt.Sprintf("%s: %s: %s\n", place(path, r.Sheet, r.Line), paintStatus(style, r.Status, status), render.Printable(what))
	if r.Reason != "" {
		text += "    " + render.Printable(r.Reason) + "\n"
	}
	return text
}

func place(path, sheet string, line int) string {
	if sheet != "" {
		path += "[" + sheet + "]"
	}
	return render.Printable(fmt.Sprintf("%s:%d", path, line))
}

func excerpt(text string) string {
	if runes := []rune(text); len(runes) > 70 {
		return string(runes[:69]) + "…"
	}
	return text
}

func paintStatus(style render.Style, status answerkey.Status, text string) string {
	if !style.Colour {
		return text
	}
	colour := "31"
	switch status {
	case answerkey.OK:
		colour = "32"
	case answerkey.Unclear:
		colour = "33"
	}
	return "\x1b[1;" + colour + "m" + text + "\x1b[0m"
}

// progress is a line on a terminal that counts rows. A short check never shows it.
type progress struct {
	console *console
	total   int
	last    time.Time
	width   int // of the line that is showing
}

const progressInterval = 200 * time.Millisecond

func (p *progress) show(done int) {
	if !p.console.stderrIsTerminal || time.Since(p.last) < progressInterval {
		return
	}
	line := fmt.Sprintf("checked %d of %d rows (%d%%)", done, p.total, 100*done/p.total)
	p.console.complain("\r" + line)
	p.last, p.width = time.Now(), len(line)
}

func (p *progress) clear() {
	if p.width > 0 {
		p.console.complain("\r" + strings.Repeat(" ", p.width) + "\r")
		p.width = 0
	}
}

// makeRoom clears the line if output is about to land on the same terminal.
func (p *progress) makeRoom() {
	if p.console.style.Width > 0 {
		p.clear()
	}
}
