package render

import (
	"fmt"

	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/course/scan"
)

// Scan shows the false claims of a document and a count of all its links. With all, it lists each link.
func Scan(file string, report *scan.Report, all bool) Answer { return scanAnswer{report, file, all} }

type scanAnswer struct {
	*scan.Report
	file string
	all  bool
}

// Outcome is Answered even if some claims are undecided, so that only a false one fails a build.
func (a scanAnswer) Outcome() Outcome {
	if a.Count(ask.Fails) > 0 {
		return KeyNotOK
	}
	return Answered
}

func (a scanAnswer) place(line int) string { return fmt.Sprintf("%s:%d: ", a.file, line) }

func (a scanAnswer) Document() Document {
	var d Document
	for _, warning := range a.Warnings {
		d.add(roleWarning, a.place(warning.Line), "warning: ", warning.Text)
	}
	tones := map[ask.Truth]role{ask.Holds: roleYes, ask.Fails: roleNo, ask.TruthUndecided: roleUndecided, scan.Skipped: roleAside}
	for _, f := range a.Findings {
		if a.all || f.Truth == ask.Fails {
			d.add(tones[f.Truth], unbroken(a.place(f.Line)+string(f.Truth)+": "+f.Input))
			reason := table{role: roleSteps}
			reason.addRow(sentence(f.Reason))
			d.addTable(reason)
		}
	}
	d.add(roleResult, ScanSummary(a.file, a.Report))
	return d
}

// ScanSummary counts the links of a document.
func ScanSummary(file string, r *scan.Report) string {
	return fmt.Sprintf("%s: %d true, %d false, %d undecided, %d skipped",
		file, r.Count(ask.Holds), r.Count(ask.Fails), r.Count(ask.TruthUndecided), r.Count(scan.Skipped))
}

type findingRecord struct {
	File   string    `json:"file"`
	Line   int       `json:"line,string"`
	Input  string    `json:"input"`
	Truth  ask.Truth `json:"truth"`
	Reason string    `json:"reason"`
}

func (a scanAnswer) Records() []any {
	var records []any
	for _, f := range a.Findings {
		if a.all || f.Truth != scan.Skipped {
			records = append(records, findingRecord{a.file, f.Line, f.Input, f.Truth, f.Reason})
		}
	}
	return records
}
