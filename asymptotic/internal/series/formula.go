package series

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// Formula returns a tree for f, or nil if something in it has none.
func (e *Algebra) Formula(f *Form) *expr.Expr { return e.FormulaOf(f.Terms...) }

// FormulaOf is Formula for terms in the order given.
func (e *Algebra) FormulaOf(terms ...Term) *expr.Expr {
	products := make([]*exact.Product, len(terms))
	for i, t := range terms {
		products[i] = e.Field.NewProduct()
		products[i].TimesConst(t.Coef)
		e.multiplyIn(products[i], t.Monomial)
	}
	return exact.Sum(products)
}

// multiplyIn writes the factors in the usual order: n, its logarithms, exponentials, the rest.
func (e *Algebra) multiplyIn(p *exact.Product, m Monomial) {
	place := func(x Factor) int {
		if x.Kind == ScaleAtom && x.Depth >= 0 {
			return x.Depth - len(e.basis)
		}
		return int(x.Kind)
	}
	if len(m) > 1 {
		m = slices.Clone(m)
		slices.SortStableFunc(m, func(x, y Factor) int { return place(x) - place(y) })
	}
	for _, x := range m {
		e.Spend(1)
		switch {
		case x.Kind == ExpAtom:
			e.multiplyInExp(p, x.Power, x.Epsilon)
		case x.exponential():
			e.multiplyInExp(p, x.Power, x.log)
		default:
			p.Times(e.atomFormula(x.Atom), x.Power)
		}
	}
}

// multiplyInExp multiplies by exp(c·x), which it writes as a power of n if x holds log n once.
func (e *Algebra) multiplyInExp(p *exact.Product, c exact.Const, x *Form) {
	if len(x.Terms) > 1 {
		p.TimesExp(c, func(exponent *exact.Product) { exponent.Times(e.Formula(x), exact.Int(1)) })
		return
	}
	c, m := e.Field.Mul(c, x.Terms[0].Coef), x.Terms[0].Monomial
	if e.N.log != nil {
		if rest, power := m.Without(e.N.log.Top); power.Is(1) && slices.ContainsFunc(rest, func(x Factor) bool { return x.Atom == e.N }) {
			if exponent := e.FormulaOf(Term{c, rest}); exponent != nil {
				p.Times(expr.Pow(expr.Symbol(e.Variable), exponent), exact.Int(1))
				return
			}
		}
	}
	p.TimesExp(c, func(exponent *exact.Product) { e.multiplyIn(exponent, m) })
}

func (e *Algebra) atomFormula(a *Atom) *expr.Expr {
	var op expr.Op
	argument := a.Epsilon
	switch a.Kind {
	case ScaleAtom:
		return e.scaleFormula(a)
	case lambertAtom:
		op = expr.OpLambertW
	case UnitAtom:
		return e.Formula(e.Plus(a.Epsilon, 1))
	case LogAtom:
		op, argument = expr.OpLog, e.Plus(a.Epsilon, 1)
	case SinAtom:
		op = expr.OpSin
	case CosAtom:
		op = expr.OpCos
	case AtanAtom:
		op = expr.OpAtan
	default:
		return nil
	}
	if shown := e.Formula(argument); shown != nil {
		return expr.New(op, shown)
	}
	return nil
}

// scaleFormula takes a scale that is no exponential.
func (e *Algebra) scaleFormula(w *Atom) *expr.Expr {
	switch {
	case w.exp != nil:
		return expr.New(expr.OpLog, e.scaleFormula(w.exp))
	case w.base != nil:
		return expr.New(expr.OpLogStar, e.scaleFormula(e.root(w.tier-1)), e.Formula(w.base))
	}
	return expr.Symbol(e.Variable)
}
