package exact

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
)

// inequalities makes facts linear by taking each monomial in the parameters as a variable.
// That forgets how the monomials are related, so it can only allow too much. Place 0 of a row
// holds its constant, and place i + 1 the coefficient of variable i.
func (f *Field) inequalities(facts []fact) (rows []Row, variables []monomial) {
	for _, known := range facts {
		row := Row{make(Linear, 1), known.signs&expr.Equal == 0}
		for _, g := range f.groups(known.of, isParametric) {
			at := slices.IndexFunc(variables, func(m monomial) bool { return g.order(m) == 0 })
			if at < 0 && len(g.monomial) > 0 {
				at, variables = len(variables), append(variables, g.monomial)
			}
			row.Linear = append(row.Linear, make(Linear, 1+len(variables)-len(row.Linear))...)
			row.Linear[at+1] = g.coef
		}
		if known.signs&expr.Less == 0 {
			rows = append(rows, row)
		}
		if known.signs&expr.Greater == 0 {
			rows = append(rows, Row{f.Scaled(Int(-1), row.Linear), row.Strict})
		}
	}
	for i, m := range variables {
		signs := f.signsWithLogs(m, facts)
		for _, side := range [...]int{1, -1} {
			if signs&SignSet(-side) == 0 {
				rows = append(rows, Row{append(make(Linear, i+1), Int(side)), signs&expr.Equal == 0})
			}
		}
	}
	return rows, variables
}

// signsWithLogs is plainSigns, except that one factor may be a logarithm whose argument a fact compares with 1.
func (f *Field) signsWithLogs(m monomial, facts []fact) expr.Relation {
	open, _ := m.partition(func(p power) bool { return !p.positive })
	if s, ok := open.sole(); ok && s.kind == kindLog {
		excess := f.Sub(s.arg, Int(1))
		if at := slices.IndexFunc(facts, func(known fact) bool { return known.of.Same(excess) }); at >= 0 {
			return facts[at].signs
		}
	}
	return m.plainSigns()
}

// feasible is Fourier–Motzkin elimination. Only its "no" is a proof.
func (f *Field) feasible(facts []fact) bool {
	rows, variables := f.inequalities(facts)
	for i := range slices.Backward(variables) {
		rows = f.Eliminate(rows, i+1)
	}
	return !slices.ContainsFunc(rows, func(row Row) bool {
		sign := f.Sign(row.At(0))
		return sign < 0 || sign == 0 && row.Strict
	})
}
