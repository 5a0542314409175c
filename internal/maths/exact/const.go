package exact

import (
	"cmp"
	"slices"
)

// Const is an immutable exact constant, and 0 by default. A rational is held directly;
// anything else is a sum.
type Const struct {
	rat Rat
	sum *sum
}

// sum holds terms with distinct monomials, in falling lexicographic order.
type sum struct {
	terms  []term
	traits traits
}

type term struct {
	coef Rat
	monomial
}

// monomial holds non-zero powers, by rising symbol id.
type monomial []power

type power struct {
	*symbol
	exponent Rat
}

// Int returns the integer i.
func Int(i int) Const { return Const{rat: whole(int64(i))} }

// Ratio returns num/den.
func Ratio(num, den int) Const { return Const{rat: Frac(int64(num), int64(den))} }

// Rational returns r.
func Rational(r Rat) Const { return Const{rat: r} }

// Rat returns c if it is rational by its structure.
func (c Const) Rat() (Rat, bool) { return c.rat, c.sum == nil }

// Int returns c if it is an integer below 2³¹ in size, or else 0.
func (c Const) Int() (int, bool) {
	if c.sum != nil {
		return 0, false
	}
	return c.rat.Int()
}

// Is reports whether c is the integer i by its structure.
func (c Const) Is(i int32) bool { return c.sum == nil && c.rat.is(i) }

// Wobbles reports whether c is a bounded sequence rather than a number.
func (c Const) Wobbles() bool { return c.has(wobbly) }

// Parametric reports whether c holds a parameter.
func (c Const) Parametric() bool { return c.has(parametric) }

// RationalPart returns the term of c that holds no symbol.
func (c Const) RationalPart() Rat {
	for _, t := range c.terms() {
		if len(t.monomial) == 0 {
			return t.coef
		}
	}
	return Rat{}
}

// Terms returns the constants, none of them a sum, that add up to c.
func (c Const) Terms() []Const {
	terms := make([]Const, len(c.terms()))
	for i, t := range c.terms() {
		terms[i] = t.alone()
	}
	return terms
}

func (c Const) traits() traits {
	if c.sum == nil {
		return 0
	}
	return c.sum.traits
}

func (c Const) has(wanted traits) bool { return c.traits()&wanted != 0 }

func (c Const) terms() []term {
	switch {
	case c.sum != nil:
		return c.sum.terms
	case c.rat.Sign() == 0:
		return nil
	}
	return []term{{coef: c.rat}}
}

// first returns the first term of a non-zero c.
func (c Const) first() term {
	if c.sum == nil {
		return term{coef: c.rat}
	}
	return c.sum.terms[0]
}

// Same reports whether two constants have the same structure.
func (c Const) Same(d Const) bool { return c.Order(d) == 0 }

// Order is a total order on structures. It says nothing of the values.
func (c Const) Order(d Const) int {
	switch {
	case c.sum == nil && d.sum == nil:
		return c.rat.Cmp(d.rat)
	case c.sum == d.sum:
		return 0
	case c.sum == nil:
		return -1
	case d.sum == nil:
		return 1
	}
	return slices.CompareFunc(c.sum.terms, d.sum.terms, func(s, t term) int {
		return cmp.Or(s.order(t.monomial), s.coef.Cmp(t.coef))
	})
}

// Neg returns −c.
func (c Const) Neg() Const { return c.scaled(whole(-1)) }

func (c Const) scaled(by Rat) Const {
	switch {
	case c.sum == nil || by.Sign() == 0:
		return Const{rat: c.rat.Mul(by)}
	case by.is(1):
		return c
	case c.size() == 1:
		return c.first().times(term{coef: by}).alone()
	}
	terms := slices.Clone(c.sum.terms)
	for i := range terms {
		terms[i].coef = terms[i].coef.Mul(by)
	}
	return Const{sum: &sum{terms, c.sum.traits}}
}

// fromSorted wraps terms that are already in normal form.
func fromSorted(terms []term) Const {
	switch {
	case len(terms) == 0:
		return Const{}
	case len(terms) == 1 && len(terms[0].monomial) == 0:
		return Const{rat: terms[0].coef}
	}
	result := &sum{terms: terms}
	for _, t := range terms {
		result.traits |= t.traits()
	}
	return Const{sum: result}
}

// alone is fromSorted for one term, in one allocation. Most constants are such.
func (t term) alone() Const {
	if len(t.monomial) == 0 {
		return Const{rat: t.coef}
	}
	block := &struct {
		sum   sum
		terms [1]term
	}{terms: [1]term{t}}
	block.sum = sum{block.terms[:], t.traits()}
	return Const{sum: &block.sum}
}

func (m monomial) traits() (all traits) {
	for _, p := range m {
		all |= p.traits
	}
	return all
}

func (t term) times(u term) term { return term{t.coef.Mul(u.coef), t.product(u.monomial)} }

func (t term) inverse() term { return term{t.coef.inv(), t.raised(whole(-1))} }

// order compares exponents, symbol by symbol. Multiplying both sides keeps it.
func (m monomial) order(other monomial) int {
	for i := 0; ; i++ {
		switch {
		case i == len(m) && i == len(other):
			return 0
		case i == len(other) || i < len(m) && m[i].id < other[i].id:
			return m[i].exponent.Sign()
		case i == len(m) || other[i].id < m[i].id:
			return -other[i].exponent.Sign()
		}
		if order := m[i].exponent.Cmp(other[i].exponent); order != 0 {
			return order
		}
	}
}

func (m monomial) product(other monomial) monomial {
	return MergePowers(m, other, func(p power) int { return p.id }, func(p, q power) (power, bool) {
		p.exponent = p.exponent.Add(q.exponent)
		return p, p.exponent.Sign() != 0
	})
}

func (m monomial) raised(to Rat) monomial {
	result := make(monomial, len(m))
	for i, p := range m {
		result[i] = power{p.symbol, p.exponent.Mul(to)}
	}
	return result
}

func (m monomial) exponentOf(s *symbol) Rat {
	for _, p := range m {
		if p.symbol == s {
			return p.exponent
		}
	}
	return Rat{}
}

// partition separates the powers that match from the rest.
func (m monomial) partition(match func(power) bool) (matching, rest monomial) {
	for _, p := range m {
		if match(p) {
			matching = append(matching, p)
		} else {
			rest = append(rest, p)
		}
	}
	return matching, rest
}

// sole returns the symbol that m consists of, if it is one to the first power.
func (m monomial) sole() (*symbol, bool) {
	if len(m) != 1 || !m[0].exponent.is(1) {
		return nil, false
	}
	return m[0].symbol, true
}

// symbols lists the symbols in the terms of c, without looking into their arguments.
func (c Const) symbols() []*symbol {
	var found []*symbol
	for _, t := range c.terms() {
		for _, p := range t.monomial {
			found = append(found, p.symbol)
		}
	}
	slices.SortFunc(found, func(s, t *symbol) int { return s.id - t.id })
	return slices.Compact(found)
}

// reach lists the symbols in c at any depth.
func (f *Field) reach(c Const) []*symbol {
	found := c.symbols()
	for i := 0; i < len(found); i++ {
		for _, inner := range append(found[i].arg.symbols(), found[i].shift.symbols()...) {
			if f.Spend(1 + len(found)/16); !slices.Contains(found, inner) {
				found = append(found, inner)
			}
		}
	}
	return found
}

// Fingerprint is equal for constants of the same structure, and seldom for others.
func (c Const) Fingerprint() uint64 {
	t := c.first()
	mark := uint64(c.size())<<56 ^ uint64(t.coef.num)<<24 ^ uint64(t.coef.denLessOne)
	for _, p := range t.monomial {
		mark = mark*31 + uint64(p.id)
	}
	return mark
}
