package render

import (
	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

func convergencePhrase(s asymptotic.Summability) phrase {
	p := say(map[asymptotic.Convergence]string{
		asymptotic.Absolutely: "converges absolutely", asymptotic.Conditionally: "converges, but not absolutely", asymptotic.Divergent: "diverges",
		asymptotic.ConvergenceDepends: "may converge or diverge", asymptotic.ConvergenceUndecided: "was not proved to converge or to diverge",
	}[s.Convergence])
	if s.Test != 0 {
		p = say(p, ", by ", s.Test.String())
	}
	if s.Reason != "" {
		p = say(p, ": ", s.Reason)
	}
	return p
}

// seriesDocument shows whether an infinite series converges, and then what it comes to.
func (a limitAnswer) seriesDocument() Document {
	d := about(&a.Reading, nil)
	switch s := *a.Summability; {
	case s.Convergence == asymptotic.ConvergenceUndecided:
		d.add(roleUndecided, "Undecided: it ", convergencePhrase(s), ".")
	case len(a.SummabilityCases) > 0:
		d.add(roleDepends, "The parameters decide whether it converges, and how.")
	default:
		d.add(roleResult, "It ", convergencePhrase(s), ".")
	}
	cases := table{role: roleCases}
	for _, c := range a.SummabilityCases {
		cases.addRow(when(c.When), convergencePhrase(c.Result))
	}
	d.addTable(cases)

	facts := table{role: roleFacts}
	addValue := func(b asymptotic.Behaviour, where phrase) {
		switch closed := b.Value != nil && !b.Value.Any(op.IsSeries); {
		case closed && a.Approx != nil && !a.Approx.Exact():
			facts.addRow("value", say(b.Value, " ≈ ", a.Approx))
		case closed:
			facts.addRow("value", say(b.Value, where))
		case a.Approx != nil:
			facts.addRow("value", say("≈ ", a.Approx, ", with no closed form found"))
		case b.Kind == asymptotic.PlusInfinity || b.Kind == asymptotic.MinusInfinity:
			facts.addRow("value", say("it ", limitPhrase(b), where))
		}
	}
	addValue(a.Behaviour, nil)
	for _, c := range a.Cases {
		addValue(c.Result, say(" ", when(c.When)))
	}
	d.addTable(facts)
	return d.assuming(&a.Reading)
}

// A convergenceRecord is what always holds, or what holds in one case.
type convergenceRecord struct {
	When      []string `json:"when,omitzero"`
	Converges string   `json:"converges,omitempty"`
	Test      string   `json:"test,omitempty"`
	Why       string   `json:"why,omitempty"`
}

type summabilityRecord struct {
	convergenceRecord
	ConvergenceCases []convergenceRecord `json:"convergence_cases,omitempty"`
}

func recordConvergence(when []string, s asymptotic.Summability) convergenceRecord {
	return convergenceRecord{when, s.Convergence.String(), s.Test.String(), s.Reason}
}

func (a limitAnswer) recordSummability() (record summabilityRecord) {
	if a.Summability != nil {
		record.convergenceRecord = recordConvergence(nil, *a.Summability)
	}
	for _, c := range a.SummabilityCases {
		record.ConvergenceCases = append(record.ConvergenceCases, recordConvergence(recordWhen(c.When), c.Result))
	}
	return record
}
