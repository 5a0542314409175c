package render

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/stability"
)

// Minimize shows the best choice, and what it gives.
func Minimize(report *stability.MinimizeReport) Answer { return minimizeAnswer{report} }

type minimizeAnswer struct{ *stability.MinimizeReport }

func (a minimizeAnswer) Outcome() Outcome { return undecidedIf(a.Minimum == nil) }

func (a minimizeAnswer) Document() Document {
	d := about(&a.Reading, say("f = "))
	if a.OfGap {
		d = aboutRate(&a.Reading)
		what := "f = gap = "
		if a.Training != nil {
			what = "f = training error + gap = "
		}
		d = slices.Insert(d, 1, block(paragraph{roleReading, say(what, a.Objective)}))
	}
	switch {
	case a.Minimum == nil:
		d.add(roleUndecided, "Undecided: no best ", symbols(a.Over), " was proved.")
	case a.Exact && a.Attained:
		d.add(roleResult, "The minimum is ", a.Minimum, ", at ", a.choice(a.Choice), ".")
	case a.Exact:
		d.add(roleResult, "There is no minimum: f falls towards ", a.Minimum, " as ", a.choice(a.Choice), ".")
	case a.Attained:
		d.add(roleResult, "The best order is ", a.Minimum, ", at ", a.choice(a.Choice), ".")
	default:
		d.add(roleResult, "The best order is ", a.Minimum, ", as ", a.choice(a.Choice), ".")
	}
	if a.Minimum != nil && !a.Exact {
		d.add(roleResult, "No choice does better by more than a constant factor.", a.rounding())
	}
	if a.Uniform != nil {
		d.add(roleRemark, "Without waiting for large ", expr.Symbol(a.Var), ", the best order is ", a.Uniform.Minimum, ", at ", a.choice(*a.Uniform), ".")
	}
	d.addReason(a.Reason)
	return d.assuming(&a.Reading)
}

func (a minimizeAnswer) choice(c stability.Choice) phrase {
	var values []phrase
	for i, at := range c.At {
		sign := " = "
		if at.Op() == expr.OpInfinity || at.Equal(expr.Int(0)) || a.Exact && !a.Attained && len(c.At) == 1 {
			sign = " → "
		}
		values = append(values, say(expr.Symbol(a.Over[i]), sign, at))
	}
	return joined(values, " and ", slices.Clone)
}

func (a minimizeAnswer) rounding() phrase {
	if len(a.Counts) == 0 {
		return nil
	}
	return say(" Round ", symbols(a.Counts), " up to a whole number.")
}

type choiceRecord struct {
	// At is the value of the first unknown, and Choices has all of them if there are several.
	At      string            `json:"at,omitempty"`
	Choices map[string]string `json:"choices,omitempty"`
	Minimum string            `json:"minimum"`
}

func (a minimizeAnswer) record(c stability.Choice) choiceRecord {
	record := choiceRecord{Minimum: cmp.Or(ascii(c.Minimum), undecided)}
	if len(c.At) > 0 {
		record.At = ascii(c.At[0])
	}
	if len(c.At) > 1 {
		record.Choices = map[string]string{}
		for i, at := range c.At {
			record.Choices[a.Over[i]] = ascii(at)
		}
	}
	return record
}

func (a minimizeAnswer) Records() []any {
	record := struct {
		readingRecord
		Bound     string `json:"bound,omitempty"`
		Objective string `json:"objective,omitempty"`
		Over      string `json:"over"`
		choiceRecord
		Exact    bool          `json:"exact"`
		Attained bool          `json:"attained"`
		Balanced []string      `json:"balanced,omitempty"`
		Uniform  *choiceRecord `json:"uniform,omitempty"`
		Reason   string        `json:"reason,omitempty"`
	}{
		readingRecord: recordReading(&a.Reading), Over: strings.Join(a.Over, ","), choiceRecord: a.record(a.Choice),
		Exact: a.Exact, Attained: a.Attained, Balanced: each(a.Balanced, ascii), Reason: a.Reason,
	}
	if a.OfGap {
		record.Bound, record.Objective = a.Bound.Name, ascii(a.Objective)
	}
	if a.Uniform != nil {
		record.Uniform = new(a.record(*a.Uniform))
	}
	return []any{record}
}
