package render

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/stability"
)

// Gap shows the gap at each n.
func Gap(report *stability.GapReport) Answer { return gapAnswer{report} }

type gapAnswer struct{ *stability.GapReport }

func (gapAnswer) Outcome() Outcome { return Answered }

func (a gapAnswer) Document() Document {
	d := aboutRate(&a.Reading)
	t := table{role: roleGaps, headed: true}
	t.addRow(expr.Symbol(a.Var), rateName(&a.Reading), "gap", inBrackets(a.Setting))
	for _, point := range a.Points {
		remark := ""
		if point.Vacuous {
			remark = "at least M, so the bound says nothing"
		}
		t.addRow(point.At, point.Beta, point.Gap, remark)
	}
	if slices.ContainsFunc(a.Points, func(p stability.Point) bool { return len(p.Gap.String()) > widestCell/2 }) {
		t = a.longNumbers(t)
	}
	d.addTable(t)
	return d.assuming(&a.Reading)
}

// longNumbers gives each number of the table a line of its own.
func (gapAnswer) longNumbers(wide table) table {
	t := table{role: roleFacts}
	names := wide.rows[0]
	for _, row := range wide.rows[1:] {
		t.addRow(names[0], say(row[0], columnGap, names[3]))
		t.addRow(names[1], row[1])
		t.addRow(names[2], say(row[2], columnGap, row[3]))
	}
	return t
}

func (a gapAnswer) Records() []any {
	records := make([]any, len(a.Points))
	for i, point := range a.Points {
		records[i] = struct {
			readingRecord
			Bound   string `json:"bound"`
			N       string `json:"n"`
			Beta    string `json:"beta"`
			Gap     string `json:"gap"`
			Vacuous bool   `json:"vacuous"`
		}{recordReading(&a.Reading), a.Bound.Name, point.N.String(), point.Beta.String(), point.Gap.String(), point.Vacuous}
	}
	return records
}

// Eval shows the values of one expression, each at its own n.
func Eval(reports ...*stability.EvalReport) Answer { return evalAnswer(reports) }

type evalAnswer []*stability.EvalReport

func (evalAnswer) Outcome() Outcome { return Answered }

func (a evalAnswer) Document() Document {
	reading := &a[0].Reading
	d := about(reading, nil)
	for _, report := range a {
		if report.At == nil {
			d.add(roleResult, "= ", report.Value)
		} else {
			d.add(roleResult, "= ", report.Value, " at ", expr.Symbol(report.Var), " = ", report.At)
		}
	}
	return d.assuming(reading)
}

func (a evalAnswer) Records() []any {
	records := make([]any, len(a))
	for i, report := range a {
		records[i] = struct {
			readingRecord
			At    string `json:"at,omitempty"`
			Value string `json:"value"`
		}{recordReading(&report.Reading), ascii(report.At), report.Value.String()}
	}
	return records
}

// Formula shows an expression with its values put in.
func Formula(report *ask.FormulaReport) Answer { return formulaAnswer{report} }

type formulaAnswer struct{ *ask.FormulaReport }

func (formulaAnswer) Outcome() Outcome { return Answered }

func (a formulaAnswer) Document() Document {
	d := about(&a.Reading, nil)
	result := say("= ", a.Formula)
	if a.Rounded != nil {
		result = say(result, " ≈ ", a.Rounded)
	}
	d.add(roleResult, result, " for all large ", expr.Symbol(a.Var))
	return d.assuming(&a.Reading)
}

func (a formulaAnswer) Records() []any {
	return []any{struct {
		readingRecord
		Formula string `json:"formula"`
	}{recordReading(&a.Reading), ascii(a.Formula)}}
}
