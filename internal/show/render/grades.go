package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/answerkey"
	"github.com/ratecheck/ratecheck/internal/course/grading"
)

// Grades is the outcome of an exam, whose answers were read from File.
type Grades struct {
	File string
	*answerkey.Grades
}

// Outcome implements Answer.
func (g Grades) Outcome() Outcome {
	return undecidedIf(slices.ContainsFunc(g.Students, func(s answerkey.Student) bool {
		return slices.ContainsFunc(s.Marks, answerkey.Mark.NeedsReview)
	}))
}

// Document implements Answer.
func (g Grades) Document() Document {
	students := table{role: roleFigures, headed: true}
	students.addRow("student", "points of "+g.Points.String(), "")
	for _, s := range g.Students {
		var remarks []string
		if s.Pending.IsPositive() {
			remarks = append(remarks, "+ up to "+s.Pending.String()+" to mark by hand")
		}
		if s.Repeated {
			remarks = append(remarks, "(repeated)")
		}
		students.addRow(clipped(s.Name), s.Points, strings.Join(remarks, " "))
	}
	questions := table{role: roleFigures, headed: true}
	questions.addRow("question", "points", "right", "wrong", "blank", "to mark", "success", "")
	for _, q := range g.Questions {
		questions.addRow(clipped(q.ID), q.Points, q.Right, q.Wrong, q.Blank, q.Review, grading.PercentRight(q), "")
	}
	return append(Document{students, questions}, g.Remarks()...)
}

// Remarks is the part of the Document that a lecturer must look at, whatever form the points take.
func (g Grades) Remarks() Document {
	var d Document
	for _, doubt := range grading.Doubts(g.Grades) {
		first := doubt.Students[0]
		who := clipped(first.Name)
		if others := len(doubt.Students) - 1; others > 0 {
			who += fmt.Sprintf(" and %d more", others)
		}
		d = append(d, located{place: placeIn(g.File, first.Sheet, first.Line), status: "mark by hand", role: roleDepends,
			what: fmt.Sprintf("%s, %s: %s", who, clipped(doubt.Question.ID), clipped(doubt.Answer)), reason: doubt.Reason})
	}
	for _, s := range g.Students {
		if s.Repeated {
			d = append(d, located{place: placeIn(g.File, s.Sheet, s.Line),
				what: clipped(s.Name) + " appears more than once; only the row with the most points counts in the success rate"})
		}
	}
	remarks := slices.Clone(g.Warnings)
	if taken := g.columnsTaken(); taken != "" {
		remarks = append(remarks, taken)
	}
	if len(g.Ignored) > 0 {
		remarks = append(remarks, "columns that are not in the key: "+clipped(strings.Join(g.Ignored, ", ")))
	}
	return append(d, FileRemarks(g.File, remarks...)...)
}

// columnsTaken says which column was taken for which question, unless each is headed by its id.
func (g Grades) columnsTaken() string {
	var pairs []string
	for _, q := range g.Questions {
		if q.Column != q.ID {
			pairs = append(pairs, fmt.Sprintf("%s is “%s”", clipped(q.ID), clipped(q.Column)))
		}
	}
	switch {
	case len(pairs) == 0:
		return ""
	case g.ByPosition:
		return "by position, " + strings.Join(pairs, ", ")
	}
	return strings.Join(pairs, ", ")
}

type studentRecord struct {
	Student  string            `json:"student"`
	Identity map[string]string `json:"identity,omitempty"`
	File     string            `json:"file"`
	Sheet    string            `json:"sheet,omitempty"`
	Line     int               `json:"line,string"`
	Points   string            `json:"points"`
	Pending  string            `json:"pending"`
	OutOf    string            `json:"out_of"`
	Repeated bool              `json:"repeated,omitempty"`
	Answers  []markRecord      `json:"answers"`
	Warnings []string          `json:"warnings,omitempty"`
}

type markRecord struct {
	ID     string           `json:"id"`
	Answer string           `json:"answer"`
	Status answerkey.Status `json:"status"`
	Points string           `json:"points,omitempty"`
	Review bool             `json:"review,omitempty"`
	ByHand bool             `json:"by_hand,omitempty"`
	Reason string           `json:"reason,omitempty"`
}

type questionRecord struct {
	Question    string `json:"question"`
	Column      string `json:"column"`
	ByPosition  bool   `json:"by_position,omitempty"`
	Points      string `json:"points"`
	Right       int    `json:"right,string"`
	Wrong       int    `json:"wrong,string"`
	Blank       int    `json:"blank,string"`
	Review      int    `json:"review,string"`
	SuccessRate string `json:"success_rate"`
}

// Records implements Answer.
func (g Grades) Records() []any {
	var records []any
	for i, s := range g.Students {
		record := g.studentRecord(s)
		if i == 0 {
			record.Warnings = g.Warnings
		}
		records = append(records, record)
	}
	for _, q := range g.Questions {
		records = append(records, questionRecord{q.ID, q.Column, g.ByPosition, q.Points.String(),
			q.Right, q.Wrong, q.Blank, q.Review, grading.SuccessRate(q, 4).String()})
	}
	return records
}

func (g Grades) studentRecord(s answerkey.Student) studentRecord {
	record := studentRecord{Student: s.Name, Identity: map[string]string{}, File: g.File, Sheet: s.Sheet, Line: s.Line,
		Points: s.Points.String(), Pending: s.Pending.String(), OutOf: g.Points.String(), Repeated: s.Repeated}
	for i, heading := range g.Identifiers {
		record.Identity[heading] = s.Identity[i]
	}
	for i, mark := range s.Marks {
		answer := markRecord{ID: g.Questions[i].ID, Answer: mark.Answer, Status: mark.Status, Review: mark.NeedsReview(), ByHand: mark.ByHand, Reason: mark.Reason}
		if !answer.Review {
			answer.Points = mark.Points.String()
		}
		record.Answers = append(record.Answers, answer)
	}
	return record
}
