package answerkey

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"sync"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/internal/course/points"
	"github.com/ratecheck/ratecheck/internal/course/question"
	"github.com/ratecheck/ratecheck/internal/course/records"
	"github.com/ratecheck/ratecheck/internal/course/roster"
	"github.com/ratecheck/ratecheck/stability"
)

// Grader grades students by a key that has passed its check. It is safe for concurrent use.
type Grader struct {
	questions []checked
	index     roster.Index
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
	var ids []string
	var invalid InvalidKeyError
	err := k.checkAll(ctx, settings, check, func(row checked) error {
		if row.Status != OK {
			invalid.Rows = append(invalid.Rows, row.Result)
		}
		row.ID = cmp.Or(row.ID, strconv.Itoa(len(questions)+1))
		questions, ids = append(questions, row), append(ids, row.ID)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(invalid.Rows) > 0 {
		return nil, &invalid
	}
	if err := completeQuestions(questions); err != nil {
		return nil, err
	}
	return &Grader{questions, roster.NewIndex(ids)}, nil
}

// completeQuestions gives each question its points, and makes sure that no two share an id.
func completeQuestions(questions []checked) error {
	weighted := slices.ContainsFunc(questions, func(q checked) bool { return q.pointsGiven })
	lines := map[string]int{}
	for i, q := range questions {
		if earlier, taken := lines[q.ID]; taken {
			return fmt.Errorf("lines %d and %d of the key have the same id, %q", earlier, q.Line, q.ID)
		}
		if lines[q.ID] = q.Line; !weighted {
			questions[i].Points = decimal.NewFromInt(1)
		} else if !q.pointsGiven {
			return fmt.Errorf("line %d of the key has no points, but other rows do: give it some, or 0", q.Line)
		}
	}
	return nil
}

// Layout says what a table of answers does not say itself. The zero value suits most.
type Layout struct {
	// Encoding names the encoding of text that is not Unicode, such as "windows-1252".
	Encoding string
	// Columns names the columns of the answers, in the key's order, by headings or by a
	// spreadsheet's letters: "F:K" or "J,M,P".
	Columns string
}

// Grade reads a table with a row for each student and a column for each question, in any format
// that [Read] takes. It may be an export of Moodle, Canvas, Google Forms or Microsoft Forms.
func (g *Grader) Grade(ctx context.Context, name string, answers io.Reader) (*Grades, error) {
	return g.GradeWith(ctx, name, answers, Layout{})
}

const maxMarks = 1_000_000

// GradeWith is [Grader.Grade] for a table that needs a [Layout].
func (g *Grader) GradeWith(ctx context.Context, name string, answers io.Reader, layout Layout) (*Grades, error) {
	class, err := roster.Read(name, answers, layout.Encoding, g.index, layout.Columns)
	if err != nil {
		return nil, err
	}
	if marks := len(class.Students) * len(g.questions); marks > maxMarks {
		return nil, fmt.Errorf("%d answers are more than the limit of %d", marks, maxMarks)
	}
	first := class.Students[0]
	grades := &Grades{Ignored: class.Ignored, Identifiers: class.Identifiers, Warnings: class.Warnings, ByPosition: first.ByPosition}
	var total points.Amount
	for i, q := range g.questions {
		grades.Questions = append(grades.Questions, Question{ID: q.ID, Column: first.Heading(i), Points: q.Points, rest: q.rest})
		total = total.Add(exact(q.Points, q.rest))
	}
	grades.Points = total.Decimal()

	m := &marker{Grader: g, identifiers: class.Identifiers}
	err = inOrder(ctx, class.Students, m.gradeStudent, func(s Student) error {
		grades.Students = append(grades.Students, s)
		return nil
	})
	if err == nil {
		err = m.checkColumns(ctx, class.Students, grades.Students)
	}
	if err != nil {
		return nil, err
	}
	grades.tally()
	return grades, nil
}

// marker grades one table. Many students give the same answer, which it judges once.
type marker struct {
	*Grader
	identifiers []string
	findings    sync.Map // from a posed reply to its question.Finding
}

type posed struct {
	question int
	question.Reply
}

func (m *marker) judge(ctx context.Context, i int, reply question.Reply) question.Finding {
	if known, found := m.findings.Load(posed{i, reply}); found {
		return known.(question.Finding)
	}
	finding := m.questions[i].solution.Mark(ctx, reply)
	m.findings.Store(posed{i, reply}, finding)
	return finding
}

func (m *marker) gradeStudent(ctx context.Context, s roster.Student) Student {
	graded := Student{Name: s.Name(), Sheet: s.Sheet(), Line: s.Line(0), who: s.Who(), Marks: make([]Mark, len(m.questions))}
	for _, heading := range m.identifiers {
		graded.Identity = append(graded.Identity, s.Identity(heading))
	}
	shifted := s.Shifted()
	for i, q := range m.questions {
		cell := s.Answer(i)
		cell.Text = cell.Stored()
		mark := Mark{Answer: cell.Text, Status: Error}
		switch text, err := s.Read(cell, q.solution.Kind == question.Samples); {
		case shifted != nil:
			mark.Reason = shifted.Error()
		case err != nil:
			mark.Reason = "the cell " + err.Error()
		case records.IsPlaceholder(text):
			mark = Mark{Status: Wrong, Reason: "no answer"}
		default:
			finding := m.judge(ctx, i, question.Reply{Text: text, Commas: s.Commas(), Stored: cell.Shown != ""})
			mark.Status, mark.Reason = statusOf(finding), reasonOf(finding)
		}
		if mark.Status == OK {
			mark.Points, mark.rest = q.Points, q.rest
		}
		graded.Marks[i] = mark
	}
	return graded
}

// So many answers that cannot be read, and hardly any that can, show a column to be another question's.
const misfits = 3

// checkColumns looks for signs that the columns are not those of the key's questions.
func (m *marker) checkColumns(ctx context.Context, rows []roster.Student, students []Student) error {
	for i, q := range m.questions {
		read, unread := 0, 0
		for j, row := range rows {
			if expected := row.Expected(i); !records.IsPlaceholder(expected) {
				f := m.judge(ctx, i, question.Reply{Text: expected, Commas: row.Commas(), Stored: true})
				misfit := f.Status == question.Wrong || f.Status == question.Invalid && row.ByPosition
				if misfit && q.solution.Judge(ctx, expected).Status != question.Right { // it may only have fewer digits
					return row.Doubt("for “%.40s” the export has the right answer “%.40s”, but question %s of the key has %s",
						row.Heading(i), expected, q.ID, q.CorrectUnicode)
				}
			}
			switch mark := students[j].Marks[i]; {
			case !row.ByPosition || mark.Answer == "":
			case mark.Status == Error:
				unread++
			default:
				read++
			}
		}
		if unread >= misfits && unread > 4*read {
			return rows[0].Doubt("by its place, “%.40s” answers question %s, but hardly any of its answers fit that", rows[0].Heading(i), q.ID)
		}
	}
	return nil
}
