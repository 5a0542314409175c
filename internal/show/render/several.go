package render

import (
	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
)

// severalDocument adds the answer to a comparison in several variables.
func severalDocument(d *Document, s *ask.Several) {
	headline := statement(s.Relation)
	if s.UpToLogs && s.Relation != asymptotic.RelationUndecided {
		headline += ", up to logarithms"
	}
	d.add(roleOfRelation(s.Relation), headline, ".")
	if s.Inside != asymptotic.RelationUndecided {
		d.add(roleRemark, "An O(·) stands for all that is smaller too. What follows is about the bound inside it.")
		d.add(roleRemark, statement(s.Inside), ".")
	}
	t := growthCases(s.Cases)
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
	d.addReason(s.Obstacle)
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
