package exam

import (
	"cmp"
	_ "embed" // for the starter
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/ratecheck/ratecheck/internal/course/keyfile"
	"github.com/ratecheck/ratecheck/internal/course/question"
	"github.com/ratecheck/ratecheck/internal/course/records"
	"github.com/ratecheck/ratecheck/internal/files/table"
	"github.com/ratecheck/ratecheck/internal/text/pattern"
	"github.com/ratecheck/ratecheck/parser"
	"github.com/ratecheck/ratecheck/stability"
)

//go:embed tasks.csv
var starter string

// Starter returns a task file to start from.
func Starter() string { return starter }

const (
	maxTaskRows = 500
	maxRoom     = 40 // lines, which is most of a page
)

// Tasks is a lecturer's own tasks, from which any number of exams can be drawn.
type Tasks struct {
	// Warnings tell of what the file holds beside the tasks.
	Warnings []string

	title   string
	rows    []taskRow
	options parser.Options
}

// taskRow is a question or, if it has no formula, the introduction of a task.
type taskRow struct {
	keyfile.Row
	row
	id, label, letter string
	draws             []drawing
}

// ReadTasks reads a task file. Of the settings it takes the macros and the base of the logarithm.
func ReadTasks(name string, r io.Reader, encoding string, settings stability.Settings) (*Tasks, error) {
	solver, err := question.NewSolver(settings)
	if err != nil {
		return nil, err
	}
	file, err := keyfile.ReadTasks(name, r, table.Options{Encoding: encoding, Macros: solver.ParserOptions().Macros})
	if err != nil {
		return nil, err
	}
	if len(file.Rows) > maxTaskRows {
		return nil, fmt.Errorf("%d rows are more than the limit of %d", len(file.Rows), maxTaskRows)
	}
	t := &Tasks{Warnings: file.Warnings(), title: cmp.Or(file.Caption, "Exam"), options: solver.ParserOptions()}
	for _, row := range file.Rows {
		if err := t.add(row); err != nil {
			return nil, fmt.Errorf("%s: %w", row.Where(), err)
		}
	}
	if last := t.rows[len(t.rows)-1]; last.isIntro() {
		return nil, fmt.Errorf("%s: the task has no row with a rate, with f and g, or with a claim", last.Where())
	}
	weighted := slices.ContainsFunc(t.rows, func(r taskRow) bool { return r.points != "" })
	for i, r := range t.rows {
		if weighted && r.points == "" && !r.isIntro() {
			return nil, fmt.Errorf("%s has no points, but other rows do: give it some, or 0", r.Where())
		}
		t.rows[i].points = cmp.Or(r.points, "1")
	}
	return t, nil
}

func (r taskRow) isIntro() bool { return r.Rate+r.Against == "" }

var partPattern = pattern.Lazy(`^(.*\d)[ .]*\(?([a-zA-Z]{1,4})\)?$`)

func (t *Tasks) add(cells keyfile.Row) error {
	task, badCell := cells.Task()
	worth, given, badPoints := cells.Points()
	r := taskRow{Row: cells, id: records.Whole(cells.Text(keyfile.ID))}
	r.row = row{Question: task.Question, Settings: task.Settings, model: task.Answer, room: -1}
	err := cmp.Or(badCell, badPoints)
	if err != nil {
		return err
	}
	if given {
		r.points = worth.String()
	}
	if text := records.Whole(cells.Text(keyfile.Room)); text != "" {
		if r.room, err = strconv.Atoi(text); err != nil || r.room < 0 || r.room > maxRoom {
			return fmt.Errorf("room is “%.20s”, but must be a number of lines from 0 to %d", text, maxRoom)
		}
	}
	if r.draws, err = readDraws(cells.Text(keyfile.Draw), t.options); err != nil {
		return err
	}
	if r.isIntro() && (given || r.Kind != "" || r.model != "") {
		return errors.New("the row asks a question, but has no rate, no f and g, and no claim")
	}
	if err := t.place(&r); err != nil {
		return err
	}
	t.rows = append(t.rows, r)
	return nil
}

// place finds a row's task and its letter there. Rows without an id are counted on.
func (t *Tasks) place(r *taskRow) error {
	var last taskRow
	if len(t.rows) > 0 {
		last = t.rows[len(t.rows)-1]
	}
	underIntro := slices.ContainsFunc(t.rows, func(other taskRow) bool { return other.isIntro() && other.label == last.label })
	parts := partPattern().FindStringSubmatch(r.id)
	switch {
	case parts != nil && !r.isIntro():
		r.label, r.letter = parts[1], parts[2]
	case r.id != "":
		r.label = r.id
	case !r.isIntro() && underIntro && (last.isIntro() || len(last.letter) == 1 && last.letter < "z"):
		r.label, r.letter = last.label, string(cmp.Or(last.letter, "`")[0]+1) // ` comes before a
	default:
		number, _ := strconv.Atoi(last.label) // after a name, counting starts again
		r.label = strconv.Itoa(number + 1)
	}
	r.id = cmp.Or(r.id, r.label+r.letter)
	if len(t.rows) > 0 && last.isIntro() && (r.label != last.label || r.isIntro()) {
		return fmt.Errorf("the task before it, %s, has no row with a rate, with f and g, or with a claim", last.label)
	}
	for _, other := range t.rows {
		if other.id == r.id && !other.isIntro() || other.label == r.label && (last.label != r.label || r.isIntro()) {
			return fmt.Errorf("the id “%.20s” is taken by %s, or is parted from the other rows of its task", r.id, other.Where())
		}
	}
	return nil
}
