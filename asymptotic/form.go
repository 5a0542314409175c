package asymptotic

import (
	"cmp"
	"slices"

	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// form is an immutable exact function of n: a sum of terms with distinct monomials, sorted by
// structure, not by growth. A form with terms may still be zero; only head can tell.
type form struct {
	terms   []term
	top     *atom // its fastest scale; nil for a constant
	series  bool  // some atom is not a scale
	wobbles bool  // some coefficient is a bounded sequence, not a number
	head    *heading
}

type term struct {
	coef exact.Const
	monomial
}

// monomial holds factors by rising atom id.
type monomial []factor

type factor struct {
	*atom
	power exact.Const
}

// sorted wraps terms that are already in normal form.
func sorted(terms ...term) *form { return (&form{terms: terms}).described() }

// single returns the form of one term. Most forms are such, so it takes one allocation, not two.
func single(t term) *form {
	if t.coef.Is(0) {
		return &form{}
	}
	block := &struct {
		form
		only [1]term
	}{only: [1]term{t}}
	block.terms = block.only[:]
	return block.described()
}

func (f *form) described() *form {
	for _, t := range f.terms {
		f.wobbles = f.wobbles || t.coef.Wobbles()
		for _, x := range t.monomial {
			f.series, f.wobbles = f.series || x.kind != scaleAtom, f.wobbles || x.wobbles
			if f.top == nil || x.top.rank > f.top.rank {
				f.top = x.top
			}
		}
	}
	return f
}

func constant(c exact.Const) *form { return single(term{coef: c}) }

func integer(i int) *form { return constant(exact.Int(i)) }

func (m monomial) form() *form { return single(term{exact.Int(1), m}) }

func (a *atom) raised(power exact.Const) monomial {
	if power.Is(0) {
		return nil
	}
	return monomial{{a, power}}
}

func (a *atom) form() *form {
	if a.itself == nil {
		a.itself = a.raised(exact.Int(1)).form()
	}
	return a.itself
}

// empty reports whether f is zero by its structure.
func (f *form) empty() bool { return len(f.terms) == 0 }

// constant returns f if no atom occurs in it.
func (f *form) constant() (exact.Const, bool) { return f.constantTerm(), f.top == nil }

func (f *form) constantTerm() exact.Const {
	if f.empty() || len(f.terms[0].monomial) > 0 {
		return exact.Const{}
	}
	return f.terms[0].coef
}

func (f *form) same(g *form) bool {
	return f == g || f != nil && g != nil && slices.EqualFunc(f.terms, g.terms, func(s, t term) bool {
		return s.order(t.monomial) == 0 && s.coef.Same(t.coef)
	})
}

func (m monomial) order(other monomial) int {
	return slices.CompareFunc(m, other, func(x, y factor) int {
		if x.atom != y.atom {
			return cmp.Compare(x.id, y.id)
		}
		return x.power.Order(y.power)
	})
}

// without returns m less its factor in a, and the power of that factor.
func (m monomial) without(a *atom) (monomial, exact.Const) {
	for i, x := range m {
		if x.atom == a {
			return slices.Concat(m[:i], m[i+1:]), x.power
		}
	}
	return m, exact.Const{}
}

// positive reports whether each factor is a scale or tends to 1.
func (m monomial) positive() bool {
	return !slices.ContainsFunc(m, func(x factor) bool { return x.kind > expAtom })
}

func (e *engine) product(m, other monomial) monomial {
	if len(m) == 0 {
		return other
	}
	if len(other) == 0 {
		return m
	}
	result := make(monomial, 0, len(m)+len(other))
	for len(m) > 0 && len(other) > 0 {
		switch {
		case m[0].id < other[0].id:
			result, m = append(result, m[0]), m[1:]
		case m[0].id > other[0].id:
			result, other = append(result, other[0]), other[1:]
		default:
			if power := e.Add(m[0].power, other[0].power); !power.Is(0) {
				result = append(result, factor{m[0].atom, power})
			}
			m, other = m[1:], other[1:]
		}
	}
	return append(append(result, m...), other...)
}

func (e *engine) raise(m monomial, to exact.Const) monomial {
	result := make(monomial, 0, len(m))
	for _, x := range m {
		if power := e.Mul(x.power, to); !power.Is(0) {
			result = append(result, factor{x.atom, power})
		}
	}
	return result
}

func (e *engine) quotient(m, by monomial) monomial { return e.product(m, e.raise(by, exact.Int(-1))) }

// collect returns the sum of terms, which it may overwrite.
func (e *engine) collect(terms []term) *form {
	e.Spend(2 + 2*len(terms))
	slices.SortFunc(terms, func(s, t term) int { return s.order(t.monomial) })
	merged := terms[:0]
	for _, t := range terms {
		if last := len(merged) - 1; last >= 0 && merged[last].order(t.monomial) == 0 {
			merged, t.coef = merged[:last], e.Add(merged[last].coef, t.coef)
		}
		if !t.coef.Is(0) {
			merged = append(merged, t)
		}
	}
	return sorted(merged...)
}

func (e *engine) add(f, g *form) *form {
	if f.empty() {
		return g
	}
	if g.empty() {
		return f
	}
	return e.collect(slices.Concat(f.terms, g.terms))
}

func (e *engine) plus(f *form, i int) *form { return e.add(f, integer(i)) }

func (e *engine) neg(f *form) *form { return e.scale(f, exact.Int(-1)) }

func (e *engine) sub(f, g *form) *form { return e.add(f, e.neg(g)) }

func (e *engine) scale(f *form, by exact.Const) *form { return e.times(f, term{coef: by}) }

func (e *engine) times(f *form, by term) *form {
	if len(by.monomial) == 0 && by.coef.Is(1) {
		return f
	}
	if len(f.terms) == 1 {
		return single(e.termProduct(f.terms[0], by))
	}
	return e.collect(e.appendProducts(make([]term, 0, len(f.terms)), f, by))
}

func (e *engine) mul(f, g *form) *form {
	if len(f.terms) == 1 && (len(g.terms) != 1 || f.top == nil) {
		return e.times(g, f.terms[0])
	}
	if len(g.terms) == 1 {
		return e.times(f, g.terms[0])
	}
	e.Spend(len(f.terms) * len(g.terms))
	terms := make([]term, 0, len(f.terms)*len(g.terms))
	for _, t := range g.terms {
		terms = e.appendProducts(terms, f, t)
	}
	return e.collect(terms)
}

func (e *engine) appendProducts(terms []term, f *form, by term) []term {
	for _, t := range f.terms {
		terms = append(terms, e.termProduct(t, by))
	}
	return terms
}

func (e *engine) termProduct(s, t term) term {
	e.Spend(1 + (len(s.monomial)+len(t.monomial))/2)
	return term{e.Mul(s.coef, t.coef), e.product(s.monomial, t.monomial)}
}

func (e *engine) div(f, g *form) *form { return e.mul(f, e.inv(g)) }
