package api

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/ratecheck/ratecheck/internal/files/source"
)

// maxRows is how many rows that are right, and how many that are not, the page lists for a file.
const maxRows = 500

type file struct {
	// Name is empty for pasted text.
	Name string `json:"name"`
	Data []byte `json:"data"`
}

// named gives pasted text a name.
func (f file) named(name string) file { return file{cmp.Or(f.Name, name), f.Data} }

type filesRequest struct {
	// Task is key or grade, for a question about keys.
	Task  string `json:"task"`
	Files []file `json:"files"`
	// Answers and Columns are for grading.
	Answers []file `json:"answers"`
	Columns string `json:"columns"`
}

type filesAnswer struct {
	Findings []finding `json:"findings"`
	// Table is the students' points as CSV, once they are graded.
	Table string `json:"table,omitempty"`
}

// A finding is what became of one file.
type finding struct {
	Summary  string   `json:"summary"`
	Passed   bool     `json:"passed"`
	Warnings []string `json:"warnings,omitempty"`
	// Rows are in the file's order.
	Rows []row  `json:"rows"`
	HTML string `json:"html,omitempty"`
	// Fault names the control that could make the file readable, if one could.
	Fault string `json:"fault,omitempty"`
	// WorthScanning is set if the file holds no key, but may hold mathematics.
	WorthScanning bool `json:"worthScanning,omitempty"`
	// Tested counts the claims of a document that were not skipped.
	Tested int `json:"tested,omitempty"`
}

// A row is a question of a key, or a claim of a document.
type row struct {
	Line    string `json:"line"`
	ID      string `json:"id"`
	Rate    string `json:"rate"`
	Answer  string `json:"answer"`
	Status  string `json:"status"`
	Correct string `json:"correct"`
	Reason  string `json:"reason"`
}

func refusal(summary string) finding { return finding{Summary: summary, Rows: []row{}} }

func unreadable(f file, err error) finding {
	bad, ok := errors.AsType[*source.EncodingError](err)
	if !ok {
		return refusal(f.Name + ": " + err.Error())
	}
	found := refusal(fmt.Sprintf("%s: line %d is not UTF-8 text; choose its “Encoding”, or save it as UTF-8", f.Name, bad.Line))
	found.Fault = "encoding"
	return found
}

// A listing keeps the first rows of each sort, so that no wrong row hides behind right ones.
type listing struct {
	rows []row
	// right and wrong count the rows that were offered.
	right, wrong int
}

func (l *listing) add(r row, isRight bool) {
	count := &l.wrong
	if isRight {
		count = &l.right
	}
	if *count++; *count <= maxRows {
		l.rows = append(l.rows, r)
	}
}

func (l *listing) finding(summary, command string) finding {
	if len(l.rows) < l.right+l.wrong {
		summary += fmt.Sprintf(" (%d rows are listed; the command ratecheck %s reports on all)", len(l.rows), command)
	}
	return finding{Summary: summary, Rows: append([]row{}, l.rows...)}
}
