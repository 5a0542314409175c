// Package roster reads a table of students' answers, as a lecturer types it or as Moodle, Canvas,
// Google Forms or Microsoft Forms exports it, and finds the column for each question.
package roster

import (
	"cmp"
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
	below    []records.Record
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
func (s Student) Shifted() error {
	if first := s.Cell(0).Text; s.Filled() == 1 {
		for _, separator := range []string{";", ","} {
			if strings.Count(first, separator) >= max(len(s.answers), 2) {
				return fmt.Errorf("the whole row is in its first cell, parted by %q, which does not part the header", separator)
			}
		}
	}
	return s.Overflow(s.record.Width())
}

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
		rows := records.Rows(file, i)
		header, err := index.findHeader(rows, columns)
		if err != nil && columns == "" {
			if turned, _ := index.findHeader(records.Columns(file, i), ""); turned != nil && !turned.ByPosition && len(turned.below) > 0 {
				header, err = turned, nil
			}
		}
		switch {
		case errors.Is(err, errNoRoster):
			roster.Warnings = append(roster.Warnings, rows[0].Where()+" starts a table with no column for any question, which is not graded")
		case err != nil:
			return nil, err
		default:
			roster.add(header)
		}
	}
	if len(roster.Students) == 0 {
		return nil, errNoRoster
	}
	return roster, nil
}

func (r *Roster) add(h *Header) {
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
	for i, row := range h.below {
		if reordered := h.reordered(row, h.below[i+1:]); reordered != nil {
			r.add(reordered)
			return
		}
		switch s := (Student{row, h}); {
		case row.Filled() == 0, row.Repeats(h.record), row.Filled() == 1 && row.IsComment():
		case s.isNobody():
			r.Warnings = append(r.Warnings, row.Where()+" is not graded, since it is a total, a model or a hint, and no student")
		default:
			r.Students = append(r.Students, s)
		}
	}
}

// reordered returns the header that a row makes if it has the same headings in other columns.
func (h *Header) reordered(row records.Record, below []records.Record) *Header {
	if row.Repeats(h.record) || row.Filled() != h.record.Filled() {
		return nil
	}
	moved := map[int]int{-1: -1}
	for field := range h.record.Width() {
		heading := h.record.Cell(field).Text
		if moved[field] = row.Find(heading); moved[field] < 0 && heading != "" {
			return nil
		}
	}
	other := &Header{record: row, below: below, answers: slices.Clone(h.answers), identity: slices.Clone(h.identity), ByPosition: h.ByPosition}
	for i, a := range other.answers {
		other.answers[i].field, other.answers[i].expected = moved[a.field], moved[a.expected]
	}
	for i, id := range other.identity {
		other.identity[i].field = moved[id.field]
	}
	return other
}

// isNobody reports whether a row cannot be a student, who may be called Sum or Max, or have no name.
func (s Student) isNobody() bool {
	name := s.said(byName, byNumber, byEmail)
	switch records.HeadingKey(cmp.Or(name, s.Cell(0).Text)) {
	case "total", "average", "overallaverage", "gesamtdurchschnitt", "pointspossible", "maxpoints", "maximum", "answerkey", "correctanswer":
		return true
	}
	return name == "" && s.IsHints()
}
