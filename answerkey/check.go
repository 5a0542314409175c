package answerkey

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/internal/course/keyfile"
	"github.com/ratecheck/ratecheck/internal/course/points"
	"github.com/ratecheck/ratecheck/internal/course/question"
	"github.com/ratecheck/ratecheck/internal/files/table"
	"github.com/ratecheck/ratecheck/stability"
)

// Status says what became of an answer.
type Status string

// Unclear means that the question has no single answer, that two readings of it disagree, or that
// no proof was found. Error means that the question or the answer cannot be read, or is blank.
const (
	OK      Status = "ok"
	Wrong   Status = "wrong"
	Unclear Status = "unclear"
	Error   Status = "error"
)

func statusOf(f question.Finding) Status {
	return [...]Status{question.Invalid: Error, question.Unclear: Unclear, question.Wrong: Wrong, question.Right: OK}[f.Status]
}

// Result is the finding on one row of a key.
type Result struct {
	// Sheet is the worksheet's name, in a workbook. Line is then the row's number.
	Sheet string
	Line  int
	// ID, Rate and Answer are the row's cells, without markup. Rate may be a claim, or two
	// functions as "f ; g".
	ID, Rate, Answer string
	// Parsed is the rate as it was read, in explicit ASCII; empty if the question cannot be read.
	Parsed string
	// Ask is the kind of question, as the ask column names it; empty if it cannot be told.
	Ask    string
	Status Status
	// Correct is the right answer in explicit ASCII, and CorrectUnicode is the same for people.
	// Both are empty if there is no single right answer.
	Correct, CorrectUnicode string
	// Reason is one line that says why the row is not OK, and ends with Slip if there is one. An
	// OK row has a reason only if there is a caveat.
	Reason string
	// Slip names the mistake that would explain the answer, such as "O for o".
	Slip string
	// Points is what the question is worth; 0 if the key does not say. A third is 0.3333.
	Points decimal.Decimal

	rest points.Amount // what Points rounds off
}

// Summary counts results.
type Summary struct {
	OK, Wrong, Unclear, Errors int
	// Points is the total of the points column.
	Points decimal.Decimal

	rest points.Amount // what Points rounds off
}

// exact puts together a number of points and what was rounded off it.
func exact(shown decimal.Decimal, rest points.Amount) points.Amount {
	if shown.IsZero() {
		return rest
	}
	return points.Of(shown.Rat()).Add(rest)
}

// Add counts one more result.
func (s *Summary) Add(r Result) {
	switch r.Status {
	case OK:
		s.OK++
	case Wrong:
		s.Wrong++
	case Unclear:
		s.Unclear++
	default:
		s.Errors++
	}
	if worth := exact(r.Points, r.rest); worth != (points.Amount{}) {
		total := exact(s.Points, s.rest).Add(worth)
		s.Points, s.rest = total.Decimal(), total.Rest()
	}
}

// Rows returns the number of results.
func (s Summary) Rows() int { return s.OK + s.Wrong + s.Unclear + s.Errors }

// String returns a line such as "9 rows: 8 ok, 1 wrong; 5.5 points".
func (s Summary) String() string {
	counts := []string{fmt.Sprint(s.OK, " ok")}
	if s.Passed() {
		counts[0] = "all ok"
	}
	for _, count := range []string{fmt.Sprint(s.Wrong, " wrong"), fmt.Sprint(s.Unclear, " unclear"), counted(s.Errors, "error")} {
		if count[0] != '0' {
			counts = append(counts, count)
		}
	}
	line := counted(s.Rows(), "row") + ": " + strings.Join(counts, ", ")
	if s.Points.IsZero() {
		return line
	}
	return line + "; " + counted(s.Points, "point")
}

func counted(count any, noun string) string {
	if text := fmt.Sprint(count); text != "1" {
		return text + " " + noun + "s"
	}
	return "1 " + noun
}

// Passed reports whether there are rows, and all of them are OK.
func (s Summary) Passed() bool { return s.OK > 0 && s.OK == s.Rows() }

// Check checks the rows on all processors, and passes the results to each, in order and from the
// calling goroutine; each may be nil. The settings hold wherever a row leaves δ, M or the bound blank.
//
// A bad row is a result, never an error. The error is that of the settings, of ctx or of each.
func (k *Key) Check(ctx context.Context, settings stability.Settings, each func(Result) error) (Summary, error) {
	var summary Summary
	err := k.checkAll(ctx, settings, check, func(row checked) error {
		summary.Add(row.Result)
		if each == nil {
			return nil
		}
		return each(row.Result)
	})
	return summary, err
}

// checked is a result with what led to it.
type checked struct {
	Result
	solution    *question.Solution // nil if the row's cells cannot be read
	pointsGiven bool
	edits       []table.Edit // those that fill in its blanks
}

func (k *Key) checkAll(ctx context.Context, settings stability.Settings, work func(context.Context, keyfile.Row, *question.Solver) checked, each func(checked) error) error {
	solver, err := question.NewSolver(settings)
	if err != nil {
		return err
	}
	return inOrder(ctx, k.file.Rows, func(ctx context.Context, row keyfile.Row) checked { return work(ctx, row, solver) }, each)
}

func check(ctx context.Context, row keyfile.Row, defaults *question.Solver) checked {
	task, badCell := row.Task()
	solver, badSetting := defaults.With(task.Settings)
	worth, given, badPoints := row.Points()
	c := checked{pointsGiven: given, Result: Result{
		Sheet: row.Sheet(), Line: row.Line(), ID: row.ID(), Rate: row.Subject(), Answer: row.Answer(),
		Status: Error, Points: worth.Decimal(), rest: worth.Rest(),
	}}
	if err := cmp.Or(badCell, badSetting, badPoints); err != nil {
		c.Reason = err.Error()
		return c
	}
	c.solution = solver.Solve(ctx, task.Question, task.Answer)
	finding := c.solution.Judge(ctx, task.Answer)
	c.Ask, c.Parsed = string(c.solution.Kind), c.solution.Parsed
	c.Status, c.Reason, c.Slip = statusOf(finding), reasonOf(finding), finding.Slip
	c.Correct, c.CorrectUnicode = c.solution.Answer(ctx, question.ASCII), c.solution.Answer(ctx, question.Unicode)
	if c.Correct == "" && c.Status == OK {
		c.Correct, c.CorrectUnicode = task.Answer, task.Answer
	}
	return c
}

func reasonOf(f question.Finding) string {
	if f.Slip == "" {
		return f.Reason
	}
	return f.Reason + "; likely slip: " + f.Slip
}
