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

// describeRelation returns a relation's name in JSON, and a sentence that states it.
func describeRelation(r asymptotic.Relation) (name, statement string) {
	switch r {
	case asymptotic.LittleO:
		return "o", "F = o(G): F is of smaller order than G"
	case asymptotic.Theta:
		return "Theta", "F = Θ(G): they are of the same order"
	case asymptotic.LittleOmega:
		return "omega", "F = ω(G): F is of larger order than G"
	case asymptotic.BigO:
		return "O", "F = O(G): F is at most of the order of G"
	case asymptotic.BigOmega:
		return "Omega", "F = Ω(G): F is at least of the order of G"
	case asymptotic.Incomparable:
		return "incomparable", "Incomparable: neither F = O(G) nor G = O(F)"
	case asymptotic.RelationDepends:
		return "depends", "It depends: no one relation always holds"
	}
	return undecided, "Undecided: no relation was proved"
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
	_, statement := describeRelation(a.Relation)
	d.add(roleOfRelation(a.Relation), statement, ".")

	d.addTable(growthCases(a.Cases))
	if len(a.Cases) == 0 {
		d.addTable(ratioSteps(a.Towards.Format(a.Var), a.Ratio))
	}
	d.addRemarks("Reason: ", sentence(a.Obstacle))
	return d.assuming(&a.Reading)
}

func growthCases(cases []asymptotic.Case[asymptotic.Growth]) table {
	t := table{role: roleCases}
	for _, c := range cases {
		_, statement := describeRelation(c.Result.Relation)
		t.addRow(when(c.When), statement)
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

type growthRecord struct {
	Relation string `json:"relation"`
	Reason   string `json:"reason,omitempty"`
}

type growthCaseRecord struct {
	When []string `json:"when"`
	growthRecord
}

func recordGrowth(g asymptotic.Growth) growthRecord {
	name, _ := describeRelation(g.Relation)
	return growthRecord{name, g.Obstacle}
}

func recordGrowthCases(cases []asymptotic.Case[asymptotic.Growth]) []growthCaseRecord {
	var records []growthCaseRecord
	for _, c := range cases {
		records = append(records, growthCaseRecord{recordWhen(c.When), recordGrowth(c.Result)})
	}
	return records
}

func (a compareAnswer) Records() []any {
	record := struct {
		readingRecord
		F string `json:"f"`
		G string `json:"g"`
		growthRecord
		severalRecord
		Cases []growthCaseRecord `json:"cases,omitempty"`
	}{readingRecord: recordReading(&a.Reading), F: ascii(a.F), G: ascii(a.G), growthRecord: recordGrowth(a.Growth), severalRecord: recordSeveral(a.Several)}
	record.Parsed = record.F + " ; " + record.G // which compare reads back
	record.Cases = recordGrowthCases(a.Cases)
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
