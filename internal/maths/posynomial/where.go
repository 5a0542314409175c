package posynomial

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// maxClauses bounds a condition that is worth reading.
const maxClauses = 4

// where returns the condition under which the ratio has that extreme, as equations such as
// κ = ω(d); nil if no short one is found. It takes each such cell that is not yet covered, and drops
// its rows for as long as they keep all the other cells out.
func (v *survey) where(wanted expr.Relation) expr.Condition {
	inside, outside := v.cellsWith(wanted), v.cellsWith(op.AnySign&^wanted)
	keepsOut := func(rows []row) bool {
		return !slices.ContainsFunc(outside, func(c *cell) bool { return c.allows(rows...) })
	}
	var clauses [][]row
	for _, c := range inside {
		if slices.ContainsFunc(clauses, c.implies) {
			continue
		}
		// A ratio of two terms reads better than the fact that one term is the largest, so it goes last.
		rows := slices.Clone(c.rows)
		for _, gap := range v.gaps {
			if r := v.hasSign(gap, signOf(wanted)); c.implies(r) {
				rows = append(rows, r...)
			}
		}
		if len(clauses) == maxClauses || !keepsOut(rows) {
			return nil
		}
		for i := 0; i < len(rows); i++ {
			if fewer := slices.Delete(slices.Clone(rows), i, i+1); keepsOut(fewer) {
				rows, i = fewer, i-1
			}
		}
		clauses = append(clauses, rows)
	}
	var condition expr.Condition
	for i := 0; i < len(clauses); i++ {
		if others := slices.Delete(slices.Clone(clauses), i, i+1); !slices.ContainsFunc(inside, func(c *cell) bool { return !c.coveredBy(others, nil) }) {
			clauses, i = others, i-1
			continue
		}
		var clause expr.Clause
		for _, r := range clauses[i] {
			clause = append(clause, v.equation(r))
		}
		condition = append(condition, clause)
	}
	return condition
}

func (c *cell) implies(rows []row) bool { return c.coveredBy([][]row{rows}, nil) }

// coveredBy reports whether one of the clauses holds wherever the cell meets the rows within.
func (c *cell) coveredBy(clauses [][]row, within []row) bool {
	if len(clauses) == 0 {
		return !c.allows(within...)
	}
	return !slices.ContainsFunc(clauses[0], func(r row) bool {
		return !c.coveredBy(clauses[1:], append(slices.Clip(within), c.negated(r)))
	})
}

// equation solves a row for a variable that leaves no roots, or else for its first atom.
func (s *space) equation(r row) expr.Comparison {
	first := slices.IndexFunc(r.Linear, func(c exact.Const) bool { return s.Sign(c) != 0 })
	for i := range slices.Backward(s.Variables) {
		leavesRoot := func(c exact.Const) bool { _, whole := s.Div(c, r.At(i)).Int(); return !whole }
		if s.Sign(r.At(i)) != 0 && !slices.ContainsFunc(r.Linear, leavesRoot) {
			first = i
		}
	}
	rest := s.quantity(s.minus(exact.Unit(first), s.Scaled(s.Inv(r.Linear[first]), r.Linear)))
	if s.atoms[first].of == nil || rest == nil {
		exact.Stuck("a bound has no formula")
	}
	classes := [2]expr.Op{expr.OpBigOmega, expr.OpLittleOmega}
	if s.Sign(r.Linear[first]) < 0 {
		classes = [2]expr.Op{expr.OpBigO, expr.OpLittleO}
	}
	class := classes[0]
	if r.Strict {
		class = classes[1]
	}
	return expr.Comparison{Left: s.atoms[first].of, Relation: expr.Equal, Right: expr.New(class, rest)}
}
