package render

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/stability"
)

// Compare shows which of two expressions grows faster.
func Compare(report *stability.CompareReport) Answer { return compareAnswer{report} }

type compareAnswer struct{ *stability.CompareReport }

// statement is a relation as a sentence.
func statement(r asymptotic.Relation) string {
	return [...]string{
		asymptotic.LittleO:           "F = o(G): F is of smaller order than G",
		asymptotic.Theta:             "F = Θ(G): they are of the same order",
		asymptotic.LittleOmega:       "F = ω(G): F is of larger order than G",
		asymptotic.BigO:              "F = O(G): F is at most of the order of G",
		asymptotic.BigOmega:          "F = Ω(G): F is at least of the order of G",
		asymptotic.Incomparable:      "Incomparable: neither F = O(G) nor G = O(F)",
		asymptotic.RelationDepends:   "It depends: no one relation always holds",
		asymptotic.RelationUndecided: "Undecided: no relation was proved",
	}[r]
}

func (a compareAnswer) Outcome() Outcome {
	open := func(c asymptotic.Case[asymptotic.Growth]) bool {
		return c.Result.Relation == asymptotic.RelationUndecided
	}
	return undecidedIf(a.Relation == asymptotic.RelationUndecided || slices.ContainsFunc(a.Cases, open))
}

func (a compareAnswer) Document() Document {
	var d Document
	d.add(roleReading, "F = ", a.F)
	d.add(roleReading, "G = ", a.G)
	if !a.Expr.Equal(a.Parsed) {
		d.add(roleReading, "F/G = ", words.ByName(a.Expr))
	}
	d.addNotes(&a.Reading)
	if a.Several != nil {
		severalDocument(&d, a.Several)
		return d.assuming(&a.Reading)
	}
	d.add(roleOfRelation(a.Relation), statement(a.Relation), ".")
	d.addTable(growthCases(a.Cases))
	if len(a.Cases) == 0 {
		d.addTable(ratioSteps(a.Towards.Format(a.Var), a.Ratio))
	}
	d.addReason(a.Obstacle)
	return d.assuming(&a.Reading)
}

func growthCases(cases []asymptotic.Case[asymptotic.Growth]) table {
	t := table{role: roleCases}
	for _, c := range cases {
		t.addRow(when(c.When), statement(c.Result.Relation))
	}
	return t
}

func ratioSteps(direction string, ratio asymptotic.Behaviour) table {
	t := table{role: roleSteps}
	if ratio.Kind == asymptotic.Undecided {
		return t
	}
	if ratio.Leading != nil && ratio.Kind != asymptotic.Finite {
		t.addRow(say("F/G ~ ", ratio.Leading))
	}
	step := say("as ", direction, ", F/G ", limitPhrase(ratio))
	if ratio.Reason != "" {
		step = say(step, ": ", ratio.Reason)
	}
	t.addRow(step)
	return t
}

// A growthRecord is the relation that always holds, or that of one case.
type growthRecord struct {
	When     []string `json:"when,omitzero"`
	Relation string   `json:"relation"`
	Reason   string   `json:"reason,omitempty"`
}

func recordGrowth(when []string, g asymptotic.Growth) growthRecord {
	return growthRecord{when, g.Relation.String(), g.Obstacle}
}

func recordGrowthCase(c asymptotic.Case[asymptotic.Growth]) growthRecord {
	return recordGrowth(recordWhen(c.When), c.Result)
}

func (a compareAnswer) Records() []any {
	record := struct {
		readingRecord
		F string `json:"f"`
		G string `json:"g"`
		growthRecord
		severalRecord
		Cases []growthRecord `json:"cases,omitempty"`
	}{readingRecord: recordReading(&a.Reading), F: ascii(a.F), G: ascii(a.G), growthRecord: recordGrowth(nil, a.Growth), severalRecord: recordSeveral(a.Several)}
	record.Parsed = record.F + " ; " + record.G // which compare reads back
	record.Cases = each(a.Cases, recordGrowthCase)
	return []any{record}
}

func roleOfRelation(relation asymptotic.Relation) role {
	switch relation {
	case asymptotic.RelationDepends:
		return roleDepends
	case asymptotic.RelationUndecided:
		return roleUndecided
	}
	return roleResult
}
