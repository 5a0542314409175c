package asymptotic

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// formula returns a tree for f, or nil if something in it has none.
func (e *engine) formula(f *form) *expr.Expr { return e.formulaOf(f.terms...) }

func (e *engine) formulaOf(terms ...term) *expr.Expr {
	products := make([]*exact.Product, len(terms))
	for i, t := range terms {
		products[i] = e.NewProduct()
		products[i].TimesConst(t.coef)
		e.multiplyIn(products[i], t.monomial)
	}
	return exact.Sum(products)
}

// multiplyIn writes the factors in the usual order: n, its logarithms, exponentials, the rest.
func (e *engine) multiplyIn(p *exact.Product, m monomial) {
	place := func(x factor) int {
		if x.kind == scaleAtom && x.depth >= 0 {
			return x.depth - len(e.basis)
		}
		return int(x.kind)
	}
	if len(m) > 1 {
		m = slices.Clone(m)
		slices.SortStableFunc(m, func(x, y factor) int { return place(x) - place(y) })
	}
	for _, x := range m {
		e.Spend(1)
		switch {
		case x.kind == expAtom:
			e.multiplyInExp(p, x.power, x.epsilon)
		case x.kind == scaleAtom && x.depth < 0:
			e.multiplyInExp(p, x.power, x.log)
		default:
			p.Times(e.atomFormula(x.atom), x.power)
		}
	}
}

// multiplyInExp multiplies by exp(c·x), which it writes as a power of n if x holds log n once.
func (e *engine) multiplyInExp(p *exact.Product, c exact.Const, x *form) {
	if len(x.terms) > 1 {
		p.TimesExp(c, func(exponent *exact.Product) { exponent.Times(e.formula(x), exact.Int(1)) })
		return
	}
	c, m := e.Mul(c, x.terms[0].coef), x.terms[0].monomial
	if e.n.log != nil {
		if rest, power := m.without(e.n.log.top); power.Is(1) && slices.ContainsFunc(rest, func(x factor) bool { return x.atom == e.n }) {
			if exponent := e.formulaOf(term{c, rest}); exponent != nil {
				p.Times(expr.Pow(expr.Symbol(e.variable), exponent), exact.Int(1))
				return
			}
		}
	}
	p.TimesExp(c, func(exponent *exact.Product) { e.multiplyIn(exponent, m) })
}

func (e *engine) atomFormula(a *atom) *expr.Expr {
	var op expr.Op
	argument := a.epsilon
	switch a.kind {
	case scaleAtom:
		result := expr.Symbol(e.variable)
		for range a.depth {
			result = expr.New(expr.OpLog, result)
		}
		return result
	case unitAtom:
		return e.formula(e.plus(a.epsilon, 1))
	case logAtom:
		op, argument = expr.OpLog, e.plus(a.epsilon, 1)
	case sinAtom:
		op = expr.OpSin
	case cosAtom:
		op = expr.OpCos
	case atanAtom:
		op = expr.OpAtan
	default:
		return nil
	}
	if shown := e.formula(argument); shown != nil {
		return expr.New(op, shown)
	}
	return nil
}
