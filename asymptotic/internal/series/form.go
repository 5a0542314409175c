package series

import (
	"cmp"
	"slices"

	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// Form is an immutable exact function of n: a sum of terms with distinct monomials, sorted by
// structure, not by growth. A form with terms may still be zero; only head can tell.
type Form struct {
	Terms   []Term
	Top     *Atom // its fastest scale; nil for a constant
	Series  bool  // some atom is not a scale
	Wobbles bool  // some coefficient is a bounded sequence, not a number
	Jumps   bool  // some atom holds log*
	head    *heading
}

// Term is a constant times a monomial.
type Term struct {
	Coef exact.Const
	Monomial
}

// Monomial holds factors by rising atom id.
type Monomial []Factor

// Factor is a power of an atom.
type Factor struct {
	*Atom
	Power exact.Const
}

// Sorted wraps terms that are already in normal form.
func Sorted(terms ...Term) *Form { return (&Form{Terms: terms}).described() }

// Single returns the form of one term. Most forms are such, so it takes one allocation, not two.
func Single(t Term) *Form {
	if t.Coef.Is(0) {
		return Zero()
	}
	block := &struct {
		Form
		only [1]Term
	}{only: [1]Term{t}}
	block.Terms = block.only[:]
	return block.described()
}

func (f *Form) described() *Form {
	for _, t := range f.Terms {
		f.Wobbles = f.Wobbles || t.Coef.Wobbles()
		for _, x := range t.Monomial {
			f.Series, f.Wobbles = f.Series || x.Kind != ScaleAtom, f.Wobbles || x.Wobbles
			f.Jumps = f.Jumps || x.jumps
			if f.Top == nil || x.top.Rank > f.Top.Rank {
				f.Top = x.top
			}
		}
	}
	return f
}

// Zero returns the form without terms.
func Zero() *Form { return &zero }

// zero can be shared, since only a form with a scale is ever given a heading.
var zero Form

// Constant returns the form of c.
func Constant(c exact.Const) *Form { return Single(Term{Coef: c}) }

// Integer returns the form of i.
func Integer(i int) *Form { return Constant(exact.Int(i)) }

// Form returns m with the coefficient 1.
func (m Monomial) Form() *Form { return Single(Term{exact.Int(1), m}) }

// Raised returns a to the power.
func (a *Atom) Raised(power exact.Const) Monomial {
	if power.Is(0) {
		return nil
	}
	return Monomial{{a, power}}
}

// Form returns a to the power 1.
func (a *Atom) Form() *Form {
	if a.itself == nil {
		a.itself = a.Raised(exact.Int(1)).Form()
	}
	return a.itself
}

// Empty reports whether f is zero by its structure.
func (f *Form) Empty() bool { return len(f.Terms) == 0 }

// Constant returns f if no atom occurs in it.
func (f *Form) Constant() (exact.Const, bool) { return f.ConstantTerm(), f.Top == nil }

// ConstantTerm returns the coefficient of the empty monomial.
func (f *Form) ConstantTerm() exact.Const {
	if f.Empty() || len(f.Terms[0].Monomial) > 0 {
		return exact.Const{}
	}
	return f.Terms[0].Coef
}

// Same reports whether two forms, which may be nil, have one structure.
func (f *Form) Same(g *Form) bool {
	return f == g || f != nil && g != nil && slices.EqualFunc(f.Terms, g.Terms, func(s, t Term) bool {
		return s.Order(t.Monomial) == 0 && s.Coef.Same(t.Coef)
	})
}

// Order compares structures, not growth.
func (m Monomial) Order(other Monomial) int {
	return slices.CompareFunc(m, other, func(x, y Factor) int {
		if x.Atom != y.Atom {
			return cmp.Compare(x.id, y.id)
		}
		return x.Power.Order(y.Power)
	})
}

// Without returns m less its factor in a, and the power of that factor.
func (m Monomial) Without(a *Atom) (Monomial, exact.Const) {
	for i, x := range m {
		if x.Atom == a {
			return slices.Concat(m[:i], m[i+1:]), x.Power
		}
	}
	return m, exact.Const{}
}

// Positive reports whether each factor is a scale or tends to 1.
func (m Monomial) Positive() bool {
	return !slices.ContainsFunc(m, func(x Factor) bool { return x.Kind > ExpAtom })
}

// Product returns m·other.
func (e *Algebra) Product(m, other Monomial) Monomial {
	return exact.MergePowers(m, other, func(x Factor) int { return x.id }, func(x, y Factor) (Factor, bool) {
		x.Power = e.Field.Add(x.Power, y.Power)
		return x, !x.Power.Is(0)
	})
}

// Raise returns a power of m.
func (e *Algebra) Raise(m Monomial, to exact.Const) Monomial {
	result := make(Monomial, 0, len(m))
	for _, x := range m {
		if power := e.Field.Mul(x.Power, to); !power.Is(0) {
			result = append(result, Factor{x.Atom, power})
		}
	}
	return result
}

// Quotient returns m/by.
func (e *Algebra) Quotient(m, by Monomial) Monomial { return e.Product(m, e.Raise(by, exact.Int(-1))) }

// Collect returns the sum of terms, which it may overwrite.
func (e *Algebra) Collect(terms []Term) *Form {
	e.Spend(2 + 2*len(terms))
	slices.SortFunc(terms, func(s, t Term) int { return s.Order(t.Monomial) })
	merged := terms[:0]
	for _, t := range terms {
		if last := len(merged) - 1; last >= 0 && merged[last].Order(t.Monomial) == 0 {
			merged, t.Coef = merged[:last], e.Field.Add(merged[last].Coef, t.Coef)
		}
		if !t.Coef.Is(0) {
			merged = append(merged, t)
		}
	}
	return Sorted(merged...)
}

// Add returns f + g.
func (e *Algebra) Add(f, g *Form) *Form {
	if f.Empty() {
		return g
	}
	if g.Empty() {
		return f
	}
	return e.Collect(slices.Concat(f.Terms, g.Terms))
}

// Plus returns f + i.
func (e *Algebra) Plus(f *Form, i int) *Form { return e.Add(f, Integer(i)) }

// Neg returns −f.
func (e *Algebra) Neg(f *Form) *Form { return e.Scale(f, exact.Int(-1)) }

// Sub returns f − g.
func (e *Algebra) Sub(f, g *Form) *Form {
	if g.Empty() {
		return f
	}
	terms := append(make([]Term, 0, len(f.Terms)+len(g.Terms)), f.Terms...)
	return e.Collect(e.AppendProducts(terms, g, Term{Coef: exact.Int(-1)}))
}

// Scale multiplies f by a constant.
func (e *Algebra) Scale(f *Form, by exact.Const) *Form { return e.Times(f, Term{Coef: by}) }

// Times multiplies f by a term.
func (e *Algebra) Times(f *Form, by Term) *Form {
	if len(by.Monomial) == 0 && by.Coef.Is(1) {
		return f
	}
	switch len(f.Terms) {
	case 0:
		return f
	case 1:
		return Single(e.termProduct(f.Terms[0], by))
	}
	return e.Collect(e.AppendProducts(make([]Term, 0, len(f.Terms)), f, by))
}

// Mul returns f·g, multiplied out.
func (e *Algebra) Mul(f, g *Form) *Form {
	if len(f.Terms) == 1 && (len(g.Terms) != 1 || f.Top == nil) {
		return e.Times(g, f.Terms[0])
	}
	if len(g.Terms) == 1 {
		return e.Times(f, g.Terms[0])
	}
	e.Spend(len(f.Terms) * len(g.Terms))
	terms := make([]Term, 0, len(f.Terms)*len(g.Terms))
	for _, t := range g.Terms {
		terms = e.AppendProducts(terms, f, t)
	}
	return e.Collect(terms)
}

// AppendProducts appends the terms of f·by, for Collect.
func (e *Algebra) AppendProducts(terms []Term, f *Form, by Term) []Term {
	for _, t := range f.Terms {
		terms = append(terms, e.termProduct(t, by))
	}
	return terms
}

func (e *Algebra) termProduct(s, t Term) Term {
	e.Spend(1 + (len(s.Monomial)+len(t.Monomial))/2)
	if len(t.Monomial) == 0 && t.Coef.Is(1) {
		return s
	}
	return Term{e.Field.Mul(s.Coef, t.Coef), e.Product(s.Monomial, t.Monomial)}
}

// Div returns f/g.
func (e *Algebra) Div(f, g *Form) *Form { return e.Mul(f, e.Inv(g)) }
