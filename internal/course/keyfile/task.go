package keyfile

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/ratecheck/ratecheck/internal/course/points"
	"github.com/ratecheck/ratecheck/internal/course/question"
	"github.com/ratecheck/ratecheck/internal/course/records"
	"github.com/ratecheck/ratecheck/internal/files/table"
)

// Task is a row after its cells were read.
type Task struct {
	question.Question
	question.Settings
	Answer string
}

// Task reads the row's cells.
func (r Row) Task() (Task, error) {
	failed := r.record.Overflow(r.layout.width)
	with := func(read func(table.Cell, bool) (string, error), c Column, count bool) string {
		cell := r.cell(c)
		if cell.Text = r.Text(c); c == Answer {
			cell.Text = r.Answer()
		}
		text, err := read(cell, count)
		if err != nil && failed == nil {
			failed = fmt.Errorf("the %s cell %w", c, err)
		}
		return text
	}
	setting := func(c Column) string { return with(r.record.ReadOne, c, c == N) }
	t := Task{
		Question: question.Question{
			Kind: r.kind(), Commas: r.record.Commas(),
			N: setting(N), Target: withoutPercent(setting(Gap)), Tolerance: setting(Tolerance), Digits: records.Whole(setting(Digits)),
		},
		Settings: question.Settings{Delta: withoutPercent(setting(Delta)), M: setting(M), Bound: setting(Bound)},
	}
	switch r.subjectColumn() {
	case F:
		t.Kind, t.Rate, t.Against = cmp.Or(t.Kind, question.Compare), with(r.record.Read, F, false), with(r.record.Read, G, false)
		if t.Kind != question.Compare && t.Kind != question.Grid {
			failed = cmp.Or(failed, fmt.Errorf("ask is %q, but f and g can only be compared", t.Kind))
		}
	case Claim:
		t.Kind, t.Rate = cmp.Or(t.Kind, question.Claim), with(r.record.Read, Claim, false)
	default:
		t.Rate = with(r.record.Read, Rate, false)
	}
	columns := r.answerColumns()
	if columns[0] == Answer {
		t.Answer = with(r.record.Read, Answer, t.Kind == question.Samples || t.Kind == "" && t.Target != "" && t.N == "")
		return t, failed
	}
	for _, c := range columns {
		t.Classes += c.String()
	}
	if t.Answer = r.Answer(); t.Kind == question.Compare {
		t.Kind = question.Grid
	}
	// Beside a grid, a column headed solution is prose.
	if !r.cell(Answer).Blank() && r.layout.headings[Answer].rank != solutionRank {
		failed = cmp.Or(failed, errors.New("the row is answered both in the grid and in the answer column: keep one"))
	}
	return t, failed
}

func (r Row) kind() question.Kind {
	ask, answer := strings.ToLower(strings.TrimRight(r.Text(Ask), "?")), r.Text(Answer)
	switch heading := r.layout.headings[Answer]; {
	case ask != "", r.subjectColumn() != Rate:
		return question.Kind(ask)
	case heading.converges:
		return question.Series
	case (answer == "0" || answer == "1") && (r.isBinary() || heading.yesOrNo), answer == "" && heading.yesOrNo && r.Text(N) != "":
		return question.Vanishes
	}
	return ""
}

func (r Row) isBinary() bool { return r.layout.binary && r.Text(N) == "" && r.Text(Gap) == "" }

func withoutPercent(text string) string {
	if number, found := strings.CutSuffix(text, "%"); found {
		if value, ok := points.PlainDecimal(number); ok {
			return value.Shift(-2).String()
		}
	}
	return text
}

// Points returns what a question is worth, and whether the key says so.
func (r Row) Points() (worth points.Amount, given bool, err error) {
	return r.record.Points(r.cell(Points))
}
