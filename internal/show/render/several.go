package render

import (
	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
)

// severalDocument adds the answer to a comparison in several variables.
func severalDocument(d *Document, s *ask.Several) {
	_, statement := describeRelation(s.Relation)
	if s.UpToLogs && s.Relation != asymptotic.RelationUndecided {
		statement += ", up to logarithms"
	}
	d.add(roleOfRelation(s.Relation), statement, ".")
	if s.Inside != asymptotic.RelationUndecided {
		_, inside := describeRelation(s.Inside)
		d.add(roleRemark, "An O(·) stands for all that is smaller too. What follows is about the bound inside it.")
		d.add(roleRemark, inside, ".")
	}
	t := table{role: roleCases}
	for _, c := range s.Cases {
		_, statement := describeRelation(c.Result.Relation)
		t.addRow(when(c.When), statement)
	}
	for _, side := range []struct {
		claim string
		where expr.Condition
		path  expr.Clause
	}{{"F = o(G)", s.SmallerWhen, s.Smaller}, {"F = Θ(G)", nil, s.Alike}, {"F = ω(G)", s.LargerWhen, s.Larger}} {
		switch {
		case side.where != nil:
			t.addRow(side.claim, say("exactly when ", alternatives(side.where), ", as along ", equations(side.path, ", ")))
		case side.path != nil:
			t.addRow(side.claim, say("along ", equations(side.path, ", ")))
		}
	}
	d.addTable(t)
	d.addRemarks("Reason: ", sentence(s.Obstacle))
}

func equations(clause expr.Clause, separator string) phrase {
	return joined(clause, separator, func(c expr.Comparison) phrase { return say(c.Left, " = ", c.Right) })
}

func alternatives(condition expr.Condition) phrase {
	return joined(condition, ", or ", func(clause expr.Clause) phrase { return equations(clause, " and ") })
}

// severalRecord holds the JSON fields that a comparison in several variables adds.
type severalRecord struct {
	UpToLogs     bool     `json:"up_to_logs,omitempty"`
	SmallerAlong []string `json:"smaller_along,omitempty"`
	AlikeAlong   []string `json:"alike_along,omitempty"`
	LargerAlong  []string `json:"larger_along,omitempty"`
	SmallerWhen  string   `json:"smaller_when,omitempty"`
	LargerWhen   string   `json:"larger_when,omitempty"`
}

func recordSeveral(s *ask.Several) severalRecord {
	if s == nil {
		return severalRecord{}
	}
	condition := func(c expr.Condition) string {
		if c == nil {
			return ""
		}
		return c.String()
	}
	return severalRecord{s.UpToLogs, recordWhen(s.Smaller), recordWhen(s.Alike), recordWhen(s.Larger), condition(s.SmallerWhen), condition(s.LargerWhen)}
}
