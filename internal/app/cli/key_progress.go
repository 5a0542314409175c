package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/ratecheck/ratecheck/answerkey"
	"github.com/ratecheck/ratecheck/internal/show/render"
)

// keyReport prints the rows of one key as they are checked.
type keyReport struct {
	in       *invocation
	path     string
	print    func(string)
	progress progress
	warnings []string // until the first row has taken them
	summary  answerkey.Summary
	filled   int
}

func newKeyReport(in *invocation, path string, key *answerkey.Key) *keyReport {
	return &keyReport{in: in, path: path, print: in.print, warnings: key.Warnings(),
		progress: progress{console: &in.console, total: key.Len(), last: time.Now()}}
}

func (k *keyReport) add(r answerkey.Result, filled bool) (err error) {
	row := render.KeyRow{File: k.path, Result: r, Filled: filled, Warnings: k.warnings}
	k.warnings = nil
	k.summary.Add(r)
	if filled {
		k.filled++
	}
	k.in.record(row.Outcome())
	switch {
	case k.in.has("json"):
		k.progress.makeRoom()
		err = render.WriteJSON(k.in.stdout, row.Records()...)
	case row.Remarkable() || k.in.has("all"):
		k.progress.makeRoom()
		k.print(row.Document().Text(k.in.style))
		_, err = k.in.stdout.Write(nil) // a closed pipe ends the check
	}
	k.progress.show(k.summary.Rows())
	return err
}

func (k *keyReport) end(more string) {
	k.progress.clear()
	if !k.in.has("json") {
		k.print(render.FileRemarks(k.path, k.summary.String()+more).Text(k.in.style))
	}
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
