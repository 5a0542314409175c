package ask

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/parser"
)

// A conclusion is a condition that is claimed, and not assumed: the a ≤ 1 of "nᵃ = O(n) ⇒ a ≤ 1".
type conclusion struct {
	condition expr.Condition
	// exact is set for "iff" and ⇔.
	exact bool
}

// withoutConclusion takes the condition on parameters that ends a statement after iff, ⇔ or ⇒, or
// that opens it before ⇔, off the statement.
func withoutConclusion(statement parser.Statement) (parser.Statement, *conclusion) {
	claimed := func(parts []parser.Part, exact bool) *conclusion {
		parts = slices.Clone(parts)
		parts[0].Joint = parser.And
		condition, err := parser.Statement{Parts: parts}.Condition()
		if err != nil || slices.ContainsFunc(slices.Concat(condition...), func(c expr.Comparison) bool {
			return mentions(c, statement.Var) || holdsClass(c) || isUnknown(expr.Sub(c.Left, c.Right)) || expr.Sub(c.Left, c.Right).Any(op.IsSeries)
		}) {
			return nil
		}
		defines := func(p parser.Part) bool {
			name, _ := definitionIn(p, statement.Var)
			return name != "" && p.Column < parts[0].Column && constrains(slices.Concat(condition...), name)
		}
		if slices.ContainsFunc(statement.Parts, defines) {
			return nil
		}
		return &conclusion{condition, exact}
	}
	for i, r := range statement.Remarks {
		if r.Kind == parser.Proviso && r.Iff {
			if found := claimed(r.Parts, true); found != nil {
				statement.Remarks = slices.Delete(slices.Clone(statement.Remarks), i, i+1)
				return statement, found
			}
		}
	}
	at := slices.IndexFunc(statement.Parts, func(p parser.Part) bool { return p.Joint == parser.Implies })
	if at < 1 {
		return statement, nil
	}
	exact := statement.Parts[at].Iff
	before, after := statement.Parts[:at], slices.Clone(statement.Parts[at:])
	if found := claimed(after, exact); found != nil {
		statement.Parts = before
		return statement, found
	}
	if found := claimed(before, true); found != nil && exact {
		after[0].Joint, statement.Parts = parser.And, after
		return statement, found
	}
	return statement, nil
}

// conclude turns the report on where the links hold into one on what is concluded from that.
func (q *question) conclude(report *ClaimReport, c conclusion) {
	q.note("the claim is that it holds %s %s", map[bool]string{true: "exactly when", false: "only if"}[c.exact], c.condition.Unicode())
	cases := report.Cases
	if report.Cases = nil; cases == nil {
		cases = []TruthCase{{Truth: report.Truth}}
	}
	var stated, actual, both expr.Condition
	for _, clause := range c.condition {
		clause = slices.Clone(clause)
		for i := range clause {
			clause[i] = q.values.applyToBoth(clause[i], q.Var)
		}
		stated = append(stated, clause)
	}
	for _, region := range cases {
		if region.Truth == TruthUndecided {
			report.Truth = TruthUndecided
			return
		}
		if region.Truth == Holds {
			actual = append(actual, region.When)
			for _, clause := range stated {
				both = append(both, slices.Concat(region.When, clause))
			}
		}
	}
	if !c.exact && actual == nil {
		return // a premise that never holds is what the user needs to hear of
	} else if !c.exact {
		stated = both
	}
	same, _ := asymptotic.Equivalent(q.ctx, actual, stated, q.opts)
	if report.Truth = truthOf(same); report.Truth == TruthUndecided {
		report.Reason += ", and that could not be compared with " + c.condition.Unicode()
	}
}
