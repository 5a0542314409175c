package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/stability"
)

// Check shows a verdict with its reasons. The records do not need the explanation, so a caller
// that wants only them can save its cost and pass the zero value.
func Check(report *stability.CheckReport, why stability.Explanation) Answer {
	return checkAnswer{report, why}
}

// Brief shows a verdict on one line, followed only by warnings.
func Brief(report *stability.CheckReport) Answer {
	return briefAnswer{checkAnswer{CheckReport: report}}
}

// VerdictOf returns the verdict that an answer from Check shows, and "" for any other answer.
func VerdictOf(answer Answer) stability.Verdict {
	if checked, ok := answer.(checkAnswer); ok {
		return checked.Verdict
	}
	return ""
}

type checkAnswer struct {
	*stability.CheckReport
	why stability.Explanation
}

func (a checkAnswer) Outcome() Outcome {
	open := func(c stability.Case) bool { return c.Verdict == stability.Undecided }
	return undecidedIf(a.Verdict == stability.Undecided || slices.ContainsFunc(a.Cases, open))
}

func verdictRole(v stability.Verdict) role { return role("verdict " + v) }

func (a checkAnswer) Document() Document {
	d := aboutRate(&a.Reading)
	d.add(verdictRole(a.Verdict), a.why.Headline)
	d.addTable(working(a.why.Steps))
	d.addTable(a.gaps())
	for _, remark := range a.why.Remarks {
		if remark == a.why.Caution {
			d.add(roleCaution, remark)
		} else {
			d.add(roleRemark, remark)
		}
	}
	return d.assuming(&a.Reading)
}

// gaps is the explanation's table, with one column for each n.
func (a checkAnswer) gaps() table {
	t := table{role: roleGaps, headed: true}
	if len(a.why.Table) == 0 {
		return t
	}
	ns, gaps := []any{expr.Symbol(a.Var)}, []any{"gap"}
	for _, point := range a.why.Table {
		ns, gaps = append(ns, point.At), append(gaps, typeset(point.Gap.String()))
	}
	t.addRow(append(ns, inBrackets(a.why.Setting))...)
	t.addRow(append(gaps, a.why.TableRemark)...)
	return t
}

// typeset writes a number such as 2.45e+03 as a student would.
func typeset(number string) phrase {
	mantissa, power, _ := strings.Cut(number, "e")
	exponent, err := strconv.ParseInt(power, 10, 32)
	if err != nil {
		return say(number)
	}
	return say(mantissa, "·", expr.Pow(expr.Int(10), expr.Int(exponent)))
}

func inBrackets(text string) string {
	if text == "" {
		return ""
	}
	return "(" + text + ")"
}

type checkRecord struct {
	readingRecord
	Bound     string            `json:"bound"`
	Verdict   stability.Verdict `json:"verdict"`
	Reason    string            `json:"reason,omitempty"`
	Cases     []verdictRecord   `json:"cases,omitempty"`
	Witnesses []witnessRecord   `json:"witnesses,omitempty"`
	Schedules []scheduleRecord  `json:"schedules,omitempty"`
}

type verdictRecord struct {
	When    []string          `json:"when"`
	Verdict stability.Verdict `json:"verdict"`
}

type witnessRecord struct {
	Rate    string            `json:"rate"`
	Verdict stability.Verdict `json:"verdict"`
}

func (a checkAnswer) Records() []any {
	record := &checkRecord{readingRecord: recordReading(&a.Reading), Bound: a.Bound.Name, Verdict: a.Verdict, Reason: a.Reason}
	for _, c := range a.Cases {
		record.Cases = append(record.Cases, verdictRecord{recordWhen(c.When), c.Verdict})
	}
	for _, w := range a.Witnesses {
		record.Witnesses = append(record.Witnesses, witnessRecord{ascii(w.Rate), w.Verdict})
	}
	record.Schedules = each(a.Schedules, recordSchedule)
	return []any{record}
}

type briefAnswer struct{ checkAnswer }

func (a briefAnswer) Document() Document {
	line := say(unbroken(fmt.Sprintf("%-*s", len(stability.Undecided)+1, a.Verdict)), a.Expr)
	if condition := a.Condition(); a.Verdict == stability.Depends && len(condition) > 0 {
		line = say(line, "   vanishes if ", condition.Unicode())
	}
	for _, s := range a.Schedules {
		if s.Kind == stability.Limited {
			line = say(line, "   a changing ", words.Unknown(s.Unknown, a.Var), " needs ", limits(s))
		}
	}
	if a.Reason != "" {
		line = say(line, "   ", a.Reason)
	}
	var d Document
	d.add(verdictRole(a.Verdict), line)
	loud := a.Reading
	loud.Notes = slices.DeleteFunc(slices.Clone(a.Notes), func(n stability.Note) bool { return !n.ChangesVerdict })
	d.addNotes(&loud)
	d.addTrace(&a.Reading)
	return d
}
