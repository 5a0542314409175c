package ask

import (
	"context"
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
	// parts are what it was read from.
	parts []parser.Part
}

// addTo lets each name of the condition take the values that it speaks of, as the a of a < −1 must.
func (c *conclusion) addTo(s *scope, checker *Checker) {
	for _, comparison := range slices.Concat(c.condition...) {
		if comparison = checker.values.applyToBoth(comparison, checker.size()); !mentions(comparison, checker.size()) && needsSignedNames(comparison) {
			s.real = withNew(s.real, op.AllNames(comparison.Left, comparison.Right)...)
		}
	}
	s.tellReadings(c.parts...)
}

// needsSignedNames reports whether a comparison says nothing while its names are positive. One
// such as 2a > 0 only repeats that they are.
func needsSignedNames(c expr.Comparison) bool {
	settled := func(c expr.Comparison) bool { return holdsAlways(context.Background(), c, asymptotic.Options{}) }
	return !saysPositive(c) && (settled(c) || settled(opposite(c)))
}

// withoutConclusion takes the condition on parameters that ends a statement after iff, ⇔ or ⇒, or
// that opens it before ⇔, off the statement.
func withoutConclusion(statement parser.Statement, variables []string) (parser.Statement, *conclusion) {
	claimed := func(parts []parser.Part, exact bool) *conclusion {
		parts = slices.Clone(parts)
		parts[0].Joint = parser.And
		condition, err := parser.Statement{Parts: parts}.Condition()
		if err != nil || slices.ContainsFunc(slices.Concat(condition...), func(c expr.Comparison) bool {
			return mentions(c, variables...) || holdsClass(c) || isUnknown(expr.Sub(c.Left, c.Right)) || expr.Sub(c.Left, c.Right).Any(op.IsSeries)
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
		return &conclusion{condition, exact, parts}
	}
	for i, r := range statement.Remarks {
		// An iff is not about what is claimed after it.
		if r.Kind == parser.Proviso && r.Iff && (r.Part < 0 || !slices.ContainsFunc(statement.Parts, func(p parser.Part) bool { return p.Column > r.Column && !isRestriction(p) })) {
			if found := claimed(r.Parts, true); found != nil {
				statement.Remarks = slices.Delete(slices.Clone(statement.Remarks), i, i+1)
				return statement, found
			}
		}
	}
	statement = withIffAsArrow(statement)
	follows := func(p parser.Part) bool { return p.Joint == parser.Implies }
	at := slices.IndexFunc(statement.Parts, follows)
	if at < 1 {
		return statement, nil
	}
	exact := statement.Parts[at].Iff
	before, after := statement.Parts[:at], slices.Clone(statement.Parts[at:])
	if found := claimed(after, exact); found != nil {
		statement.Parts = before
		return statement, found
	}
	if !exact || slices.ContainsFunc(after[1:], follows) {
		return statement, nil
	}
	if found := claimed(before, true); found != nil {
		after[0].Joint, statement.Parts = parser.And, after
		return statement, found
	}
	return statement, nil
}

// withIffAsArrow reads a closing iff as ⇔, if more follows it than bounds on names.
func withIffAsArrow(statement parser.Statement) parser.Statement {
	i := slices.IndexFunc(statement.Remarks, func(r parser.Remark) bool {
		closes := !slices.ContainsFunc(statement.Parts, func(p parser.Part) bool { return p.Column > r.Column })
		return r.Kind == parser.Proviso && r.Iff && closes && slices.ContainsFunc(r.Parts, func(p parser.Part) bool { return !isRestriction(p) })
	})
	if i < 0 {
		return statement
	}
	after := slices.Clone(statement.Remarks[i].Parts)
	after[0].Joint, after[0].Iff = parser.Implies, true
	statement.Parts, statement.Remarks = slices.Concat(statement.Parts, after), slices.Delete(slices.Clone(statement.Remarks), i, i+1)
	return statement
}

// conclude turns the report on where the links hold into one on what is concluded from that.
// The two are compared within the domains of the links, where all their members have a value.
func (q *question) conclude(report *ClaimReport, c conclusion, domains []expr.Condition) {
	q.note("the claim is that it holds %s %s", map[bool]string{true: "exactly when", false: "only if"}[c.exact], c.condition.Unicode())
	cases := report.Cases
	if report.Cases = nil; cases == nil {
		cases = []TruthCase{{Truth: report.Truth}}
	}
	var stated, actual expr.Condition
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
		}
	}
	if !c.exact && actual == nil {
		return // a premise that never holds is what the user needs to hear of
	} else if !c.exact {
		stated = op.Both(actual, stated)
	}
	domain := expr.Condition{nil}
	for i := 0; i < len(domains) && len(domain) <= maxRegions; i++ {
		domain = intersect(domain, domains[i])
	}
	same := asymptotic.Unknown
	if len(domain) <= maxRegions {
		same, _ = asymptotic.Equivalent(q.ctx, intersect(actual, domain), intersect(stated, domain), q.opts)
	}
	if report.Truth = truthOf(same); report.Truth == TruthUndecided {
		report.Reason += ", and that could not be compared with " + c.condition.Unicode()
	} else if report.Truth == Holds && c.exact && len(slices.Concat(domain...)) > 0 {
		if within, _ := asymptotic.Equivalent(q.ctx, stated, intersect(stated, domain), q.opts); within != asymptotic.True {
			q.warn("%s is tested only where %s, since elsewhere %s", c.condition.Unicode(), domain.Unicode(), noValue)
		}
	}
}
