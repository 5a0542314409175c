// Package roster reads a table of students' answers, as a lecturer types it or as Moodle, Canvas,
// Google Forms or Microsoft Forms exports it, and finds the column for each question.
package roster

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/internal/course/records"
	"github.com/ratecheck/ratecheck/internal/files/table"
)

// Roster is the students of one file.
type Roster struct {
	Students []Student
	// Identifiers are the headings of the columns that say who a student is.
	Identifiers []string
	// Ignored are the headings that were not used.
	Ignored  []string
	Warnings []string
}

// Student is one record of a table of answers.
type Student struct {
	records.Record
	*Header
}

// Header says where the columns of a table are.
type Header struct {
	record   records.Record
	answers  []column // one for each question
	identity []identifier
	ignored  []string
	// ByPosition is set if only their order ties the columns to the questions.
	ByPosition bool
}

// DoubtError is the refusal to guess which column holds the answers to which question.
type DoubtError struct{ Reason string }

func (e *DoubtError) Error() string {
	return e.Reason + "; name the columns of the answers, in the key's order, such as F:K or J,M,P"
}

// Doubt returns a [*DoubtError] about this header.
func (h *Header) Doubt(format string, args ...any) error {
	return &DoubtError{h.record.Where() + ": " + fmt.Sprintf(format, args...)}
}

// Heading returns the heading of the column that holds the answers to a question.
func (h *Header) Heading(question int) string { return headingAt(h.record, h.answers[question].field) }

// Answer returns the cell with the student's answer to a question.
func (s Student) Answer(question int) table.Cell { return s.Cell(s.answers[question].field) }

// Expected returns what the exporting system took for the right answer, if the table says.
func (s Student) Expected(question int) string { return s.Cell(s.answers[question].expected).Text }

// Shifted returns an error if the student's cells do not line up with the header.
func (s Student) Shifted() error { return s.Overflow(s.record.Width()) }

var errNoRoster = errors.New("no answers found: it takes a table with a row for each student, and a column for each question id")

// Read reads the answers to the indexed questions. If columns is not empty it names their
// columns, by letters or headings.
func Read(name string, r io.Reader, encoding string, index Index, columns string) (*Roster, error) {
	isHeading := func(text string) bool { return identityOf(text) != noIdentity || index.find(text) >= 0 }
	file, err := table.Options{Encoding: encoding, IsHeading: isHeading}.Read(name, r)
	if err != nil {
		return nil, err
	}
	roster := &Roster{Warnings: file.Warnings}
	for i := range file.Tables {
		g := records.Rows(file, i)
		header, number, err := index.findHeader(g, columns)
		if err != nil && columns == "" {
			turned := records.Columns(file, i)
			if other, at, _ := index.findHeader(turned, ""); other != nil && !other.ByPosition && at+1 < turned.Len() {
				g, header, number, err = turned, other, at, nil
			}
		}
		switch {
		case errors.Is(err, errNoRoster):
			roster.Warnings = append(roster.Warnings, g.At(0).Where()+" starts a table with no column for any question, which is not graded")
		case err != nil:
			return nil, err
		default:
			roster.add(header, g.From(number+1))
		}
	}
	if len(roster.Students) == 0 {
		return nil, errNoRoster
	}
	return roster, nil
}

func (r *Roster) add(h *Header, rows []records.Record) {
	for _, id := range h.identity {
		if !slices.Contains(r.Identifiers, id.heading) {
			r.Identifiers = append(r.Identifiers, id.heading)
		}
	}
	for _, heading := range h.ignored {
		if !slices.Contains(r.Ignored, heading) {
			r.Ignored = append(r.Ignored, heading)
		}
	}
	for _, row := range rows {
		// A row is left out only where it cannot be a student, who may be called Sum or be known as #1042.
		remark := row.Filled() == 1 && row.IsComment() || strings.EqualFold(row.Cell(0).Text, "total")
		if row.Filled() > 0 && !row.Repeats(h.record) && !remark {
			r.Students = append(r.Students, Student{row, h})
		}
	}
}
