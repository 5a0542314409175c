package render

import (
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/stability"
)

// Solve shows how an unknown may grow, with an example on each side.
func Solve(report *stability.SolveReport) Answer { return solveAnswer{report} }

type solveAnswer struct{ *stability.SolveReport }

func (a solveAnswer) Outcome() Outcome { return undecidedIf(a.Kind == stability.Unsolved) }

func (a solveAnswer) Document() Document {
	d := aboutRate(&a.Reading)
	unknown := joined(strings.Split(a.Unknown, ","), " and ", func(name string) phrase { return say(words.Unknown(name, a.Var)) })
	switch a.Kind {
	case stability.Limited:
		d.add(roleResult, "The bound vanishes exactly when ", limits(a.Schedule), ".")
	case stability.Always:
		d.add(roleYes, "Always: every choice of ", unknown, " works.")
	case stability.Never:
		d.add(roleNo, "Never: no choice of ", unknown, " makes the bound vanish.")
	case stability.Unsolved:
		d.add(roleUndecided, "Undecided: no condition on ", unknown, " was proved.")
	}
	d.addTable(a.examples())
	d.addReason(a.Reason)
	return d.assuming(&a.Reading)
}

func symbols(names []string) phrase {
	return joined(names, " and ", func(name string) phrase { return say(expr.Symbol(name)) })
}

func (a solveAnswer) examples() table {
	t := table{role: roleCases}
	if a.Works != nil {
		t.addRow(say(words.Unknown(a.Unknown, a.Var), " = ", a.Works), "works")
	}
	if a.Fails != nil {
		t.addRow(say(words.Unknown(a.Unknown, a.Var), " = ", a.Fails), "fails")
	}
	return t
}

func limits(s stability.Schedule) phrase {
	return joined(s.Limits, " and ", func(c stability.Constraint) phrase { return say(c.Left, " = ", c.Right) })
}

type scheduleRecord struct {
	For       string `json:"for"`
	Condition string `json:"condition"`
	Works     string `json:"works,omitempty"`
	Fails     string `json:"fails,omitempty"`
	Reason    string `json:"reason,omitempty"`
}

func recordSchedule(s stability.Schedule) scheduleRecord {
	return scheduleRecord{s.Unknown, s.Format(ascii), ascii(s.Works), ascii(s.Fails), s.Reason}
}

func (a solveAnswer) Records() []any {
	return []any{struct {
		readingRecord
		Bound string `json:"bound"`
		scheduleRecord
	}{recordReading(&a.Reading), a.Bound.Name, recordSchedule(a.Schedule)}}
}
