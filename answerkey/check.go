package answerkey

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/internal/course/question"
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
	// ID, Rate and Answer are the row's cells, without markup.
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
	// Points is what the question is worth; 0 if the key does not say.
	Points decimal.Decimal
}

// Summary counts results.
type Summary struct {
	OK, Wrong, Unclear, Errors int
	// Points is the total of the points column.
	Points decimal.Decimal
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
	s.Points = s.Points.Add(r.Points)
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
	err := k.checkAll(ctx, settings, func(row checked) error {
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
	entry       entry
	solution    *question.Solution // nil if the row's cells cannot be read
	pointsGiven bool
}

func (k *Key) checkAll(ctx context.Context, settings stability.Settings, each func(checked) error) error {
	solvers := solvers{defaults: settings, made: map[rowSettings]*question.Solver{}}
	if _, err := solvers.get(rowSettings{}); err != nil {
		return err
	}
	return inOrder(ctx, k.entries, func(ctx context.Context, e entry) checked { return e.check(ctx, &solvers) }, each)
}

func (e entry) check(ctx context.Context, solvers *solvers) checked {
	row := checked{entry: e, Result: Result{
		Sheet: e.record.sheet(), Line: e.line(), Status: Error,
		ID: shown(e.cell(idColumn)), Rate: e.text(rateColumn), Answer: shown(e.cell(answerColumn)),
	}}
	task, badCell := e.task()
	solver, badSetting := solvers.get(task.settings)
	var badPoints error
	row.Points, row.pointsGiven, badPoints = e.points()
	if err := cmp.Or(badCell, badSetting, badPoints); err != nil {
		row.Reason = err.Error()
		return row
	}
	row.solution = solver.Solve(ctx, task.question, task.answer)
	finding := row.solution.Judge(ctx, task.answer)
	row.Ask, row.Status, row.Reason, row.Slip = string(row.solution.Kind), statusOf(finding), reasonOf(finding), finding.Slip
	row.Correct, row.CorrectUnicode = row.solution.Answer(ctx, question.ASCII), row.solution.Answer(ctx, question.Unicode)
	if rate := row.solution.Rate; rate != nil {
		row.Parsed = rate.String()
	}
	if row.Correct == "" && row.Status == OK {
		row.Correct, row.CorrectUnicode = task.answer, task.answer
	}
	return row
}

func reasonOf(f question.Finding) string {
	if f.Slip == "" {
		return f.Reason
	}
	return f.Reason + "; likely slip: " + f.Slip
}

// solvers reads each combination of δ, M and bound once, since most keys have few.
type solvers struct {
	defaults stability.Settings
	mutex    sync.Mutex
	made     map[rowSettings]*question.Solver
}

const maxSolvers = 256

func (s *solvers) get(row rowSettings) (*question.Solver, error) {
	s.mutex.Lock()
	solver := s.made[row]
	s.mutex.Unlock()
	if solver != nil {
		return solver, nil
	}
	solver, err := question.NewSolver(row.over(s.defaults))
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if err == nil && len(s.made) < maxSolvers {
		s.made[row] = solver
	}
	return solver, err
}
