package answerkey

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/internal/course/question"
	"github.com/ratecheck/ratecheck/stability"
)

// Grader grades students by a key that has passed its check. It is safe for concurrent use.
type Grader struct {
	questions []checked
	index     questionIndex
}

// InvalidKeyError is the refusal to grade by a key with rows that are not OK.
type InvalidKeyError struct{ Rows []Result }

func (e *InvalidKeyError) Error() string {
	first := e.Rows[0]
	return fmt.Sprintf("the key does not validate: %d of its rows not ok, first line %d: %s", len(e.Rows), first.Line, first.Reason)
}

// Grader checks the key as [Key.Check] does, and fails with an [*InvalidKeyError] unless it passes.
// Questions without an id are known by their position, from 1. If the key gives no points, each
// question is worth 1.
func (k *Key) Grader(ctx context.Context, settings stability.Settings) (*Grader, error) {
	var questions []checked
	var invalid InvalidKeyError
	err := k.checkAll(ctx, settings, func(row checked) error {
		if row.Status != OK {
			invalid.Rows = append(invalid.Rows, row.Result)
		}
		if row.ID == "" {
			row.ID = strconv.Itoa(len(questions) + 1)
		}
		questions = append(questions, row)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(invalid.Rows) > 0 {
		return nil, &invalid
	}
	weighted := slices.ContainsFunc(questions, func(q checked) bool { return q.pointsGiven })
	for i, q := range questions {
		if !weighted {
			questions[i].Points = decimal.NewFromInt(1)
		} else if !q.pointsGiven {
			return nil, fmt.Errorf("line %d of the key has no points, but other rows do: give it some, or 0", q.Line)
		}
	}
	index, err := newQuestionIndex(questions)
	if err != nil {
		return nil, err
	}
	return &Grader{questions, index}, nil
}

// Grades is the outcome of an exam.
type Grades struct {
	Questions []Question
	Students  []Student
	// Points is what all the questions together are worth.
	Points decimal.Decimal
	// Ignored lists the headings in the table of answers that name neither a question nor the student.
	Ignored []string
}

// Question says how the students did on one question. Review counts the answers left to a person.
type Question struct {
	ID                          string
	Points                      decimal.Decimal
	Right, Wrong, Blank, Review int
}

// Student is one student's marks.
type Student struct {
	Name  string
	Sheet string
	Line  int
	// Marks has one member for each of the Questions.
	Marks []Mark
	// Points is what the student has earned for sure. Pending is what the answers left to a person are worth.
	Points, Pending decimal.Decimal
}

// Mark is the finding on one answer. A blank answer is Wrong. One that is Unclear or an Error has
// not been scored, and needs a person.
type Mark struct {
	Answer string
	Status Status
	Reason string
}

// NeedsReview reports whether the answer is left to a person.
func (m Mark) NeedsReview() bool { return m.Status == Unclear || m.Status == Error }

// Grade reads a table with a row for each student and a column for each question's id, in any
// format that [Read] takes. An answer earns its points if the key could have given it.
func (g *Grader) Grade(ctx context.Context, name string, answers io.Reader) (*Grades, error) {
	students, err := readAnswers(name, answers, g.index)
	if err != nil {
		return nil, err
	}
	if marks := len(students) * len(g.questions); marks > maxMarks {
		return nil, fmt.Errorf("%d answers are more than the limit of %d", marks, maxMarks)
	}
	grades := &Grades{Ignored: students[0].roster.ignored}
	for _, q := range g.questions {
		grades.Questions = append(grades.Questions, Question{ID: q.ID, Points: q.Points})
		grades.Points = grades.Points.Add(q.Points)
	}
	if err := inOrder(ctx, students, g.gradeStudent, grades.add); err != nil {
		return nil, err
	}
	return grades, nil
}

const maxMarks = 1_000_000

func (g *Grades) add(s Student) error {
	g.Students = append(g.Students, s)
	for i, mark := range s.Marks {
		switch q := &g.Questions[i]; {
		case mark.Status == OK:
			q.Right++
		case mark.NeedsReview():
			q.Review++
		case mark.Answer == "":
			q.Blank++
		default:
			q.Wrong++
		}
	}
	return nil
}

func (g *Grader) gradeStudent(ctx context.Context, s student) Student {
	graded := Student{Name: s.name(), Sheet: s.record.sheet(), Line: s.record.line(0)}
	shifted := s.record.overflow(s.roster.width)
	for i, q := range g.questions {
		cell := s.record.cell(s.roster.answers[i])
		cell.Text = shown(cell)
		mark := Mark{Answer: cell.Text, Status: Error}
		switch text, err := notationOf(s.record.file).read(cell, q.solution.Kind == question.Samples); {
		case shifted != nil:
			mark.Reason = shifted.Error()
		case err != nil:
			mark.Reason = "the cell " + err.Error()
		case text == "":
			mark.Status, mark.Reason = Wrong, "no answer"
		default:
			finding := q.solution.Judge(ctx, text)
			mark.Status, mark.Reason = statusOf(finding), reasonOf(finding)
		}
		if mark.Status == OK {
			graded.Points = graded.Points.Add(q.Points)
		} else if mark.NeedsReview() {
			graded.Pending = graded.Pending.Add(q.Points)
		}
		graded.Marks = append(graded.Marks, mark)
	}
	return graded
}
