package exact

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
)

// inequality says that constant + Σ coefs[i]·variable[i] is positive or, unless strict, zero.
// Missing coefficients are 0.
type inequality struct {
	coefs    []Const
	constant Const
	strict   bool
}

func (row inequality) coef(i int) Const {
	if i < len(row.coefs) {
		return row.coefs[i]
	}
	return Const{}
}

// inequalities makes facts linear by taking each monomial in the parameters as a variable.
// That forgets how the monomials are related, so it can only allow too much.
func (f *Field) inequalities(facts []fact) (rows []inequality, variables []monomial) {
	for _, known := range facts {
		var row inequality
		for _, g := range f.groups(known.of, isParametric) {
			if len(g.monomial) == 0 {
				row.constant = g.coef
				continue
			}
			at := slices.IndexFunc(variables, func(m monomial) bool { return g.order(m) == 0 })
			if at < 0 {
				at, variables = len(variables), append(variables, g.monomial)
			}
			row.coefs = append(row.coefs, make([]Const, len(variables)-len(row.coefs))...)
			row.coefs[at] = g.coef
		}
		row.strict = known.signs&expr.Equal == 0
		if known.signs&expr.Less == 0 {
			rows = append(rows, row)
		}
		if known.signs&expr.Greater == 0 {
			rows = append(rows, f.combine(row, Int(-1), inequality{}, Const{}))
		}
	}
	for i, m := range variables {
		signs := f.signsWithLogs(m, facts)
		for _, side := range [...]int{1, -1} {
			if signs&SignSet(-side) == 0 {
				rows = append(rows, inequality{coefs: append(make([]Const, i), Int(side)), strict: signs&expr.Equal == 0})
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

// combine returns a·first + b·second.
func (f *Field) combine(first inequality, a Const, second inequality, b Const) inequality {
	mix := func(x, y Const) Const { return f.Add(f.Mul(a, x), f.Mul(b, y)) }
	result := inequality{
		coefs:    make([]Const, max(len(first.coefs), len(second.coefs))),
		constant: mix(first.constant, second.constant),
		strict:   first.strict || second.strict,
	}
	for i := range result.coefs {
		result.coefs[i] = mix(first.coef(i), second.coef(i))
	}
	return result
}

// feasible is Fourier–Motzkin elimination. Only its "no" is a proof.
func (f *Field) feasible(facts []fact) bool {
	rows, variables := f.inequalities(facts)
	for i := range slices.Backward(variables) {
		var bySign [3][]inequality
		for _, row := range rows {
			at := f.Sign(row.coef(i)) + 1
			bySign[at] = append(bySign[at], row)
		}
		rows = bySign[1]
		for _, upper := range bySign[0] {
			for _, lower := range bySign[2] {
				rows = append(rows, f.combine(upper, lower.coef(i), lower, upper.coef(i).Neg()))
			}
		}
	}
	return !slices.ContainsFunc(rows, func(row inequality) bool {
		sign := f.Sign(row.constant)
		return sign < 0 || sign == 0 && row.strict
	})
}
