package exact

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// fact records the signs that a primitive sum, or a symbol, may have.
type fact struct {
	of    Const
	signs expr.Relation
}

// Holds reports whether c has one of the signs.
func (f *Field) Holds(c Const, signs expr.Relation) bool { return signs&SignSet(f.Sign(c)) != 0 }

// Signs returns the signs of c that are not ruled out.
func (f *Field) Signs(c Const) expr.Relation {
	s := f.signOf(c)
	switch {
	case len(s.open) == 0:
		return SignSet(s.known)
	case len(s.open) > 1 || !s.open[0].has(parametric) || s.open[0].has(hidden):
		return op.AnySign
	case s.known < 0:
		return op.Mirror(f.possibleSigns(s.open[0]))
	}
	return f.possibleSigns(s.open[0])
}

// Assume records that c has one of the signs, and reports whether that is still possible.
// If the sign of c hangs on several factors, it fails as Open on one of them.
func (f *Field) Assume(c Const, signs expr.Relation) bool {
	s := f.signOf(c)
	if len(s.open) != 1 || !s.open[0].has(parametric) {
		return f.Holds(c, signs)
	}
	if s.known < 0 {
		signs = op.Mirror(signs)
	}
	if signs &= f.possibleSigns(s.open[0]); signs == 0 {
		return false
	}
	f.facts = slices.DeleteFunc(f.facts, func(known fact) bool { return known.of.Same(s.open[0]) })
	f.facts = append(f.facts, fact{s.open[0], signs})
	return true
}

// Binding gives a parameter's value in terms of the others.
type Binding struct {
	Name  string
	Value *expr.Expr
}

// Isolate solves one of the assumed equations for a parameter that occurs linearly in it.
// Substituting makes the zeros that follow from the equation visible by structure.
func (f *Field) Isolate() (Binding, bool) {
	for _, known := range f.facts {
		if f.possibleSigns(known.of) != expr.Equal {
			continue
		}
		for _, s := range known.of.symbols() {
			if s.kind != kindParameter {
				continue
			}
			a, b, linear := f.linearIn(known.of, power{s, whole(1)})
			if sign, _ := f.KnownSign(b); linear && sign != 0 {
				if value := f.Expr(f.Div(a, b).Neg()); value != nil {
					return Binding{s.name, value}, true
				}
			}
		}
	}
	return Binding{}, false
}

// possibleSigns returns the signs of c that the facts do not rule out.
func (f *Field) possibleSigns(c Const) expr.Relation {
	possible := expr.Equal
	for _, t := range c.terms() {
		if t.coef.Sign() > 0 {
			possible |= t.plainSigns()
		} else {
			possible |= op.Mirror(t.plainSigns())
		}
	}
	for _, known := range f.facts {
		if known.of.Same(c) {
			possible &= known.signs
		}
	}
	related := f.factsAbout(c)
	if len(related) == 0 {
		return possible
	}
	for sign := -1; sign <= 1; sign++ {
		if possible&SignSet(sign) != 0 && !f.feasible(append(related, fact{c, SignSet(sign)})) {
			possible &^= SignSet(sign)
		}
	}
	return possible
}

// symbolsUnderLogs lists the symbols of c, and those in the arguments of its logarithms.
func (c Const) symbolsUnderLogs() []*symbol {
	found := c.symbols()
	for _, s := range found {
		if s.kind == kindLog {
			found = append(found, s.arg.symbols()...)
		}
	}
	return found
}

// factsAbout returns the facts that a chain of shared symbols links to c.
func (f *Field) factsAbout(c Const) []fact {
	linked := c.symbolsUnderLogs()
	var related []fact
	for rest := slices.Clone(f.facts); ; {
		f.Spend(len(rest))
		at := slices.IndexFunc(rest, func(known fact) bool {
			return slices.ContainsFunc(known.of.symbolsUnderLogs(), func(s *symbol) bool {
				return s.traits&parametric != 0 && slices.Contains(linked, s)
			})
		})
		if at < 0 {
			return related
		}
		related, linked = append(related, rest[at]), append(linked, rest[at].of.symbolsUnderLogs()...)
		rest = slices.Delete(rest, at, at+1)
	}
}

// witnessTries is the number of rational points at which Inhabited looks.
const witnessTries = 200

// Inhabited reports whether some values of the parameters are proved to satisfy all facts.
func (f *Field) Inhabited() bool {
	if f.linearAndFree() {
		return true
	}
	sizes := [...]Const{
		Int(1), Ratio(1, 2), Int(2), Ratio(1, 3), Int(3), Ratio(3, 4), Ratio(3, 2), Ratio(1, 10), Int(10),
		Ratio(9, 10), Ratio(11, 10), Ratio(3, 5), Ratio(2, 5), Int(5), Ratio(1, 1000), Int(1000),
	}
	state := uint32(1)
	for try := range witnessTries + witnessTries/4 {
		point := map[*symbol]Const{}
		for _, s := range f.symbols {
			if s.kind != kindParameter {
				continue
			}
			state = state*1664525 + 1013904223
			if point[s] = sizes[state>>28]; !s.positive && state>>27&1 == 1 {
				point[s] = point[s].Neg()
			}
			if try >= witnessTries { // A cosine is ±1 only at multiples of π.
				point[s] = f.Mul(point[s], f.Pi())
			}
		}
		if f.satisfiedAt(point) {
			return true
		}
	}
	return false
}

func (f *Field) satisfiedAt(point map[*symbol]Const) bool {
	satisfied := false
	_ = Try(func() { // A point at which a fact has no value is no witness.
		satisfied = !slices.ContainsFunc(f.facts, func(known fact) bool {
			return !f.Holds(f.substitute(known.of, point), known.signs)
		})
	})
	return satisfied
}

// linearAndFree reports whether the monomials in the facts take their values independently,
// in which case elimination has already proved that the facts can hold together.
func (f *Field) linearAndFree() bool {
	_, variables := f.inequalities(f.facts)
	for i, m := range variables {
		owned := false
		for _, p := range m {
			if p.kind != kindParameter || !p.positive && (len(m) > 1 || !p.exponent.is(1)) {
				return false
			}
			shared := false
			for j, other := range variables {
				shared = shared || j != i && other.exponentOf(p.symbol).Sign() != 0
			}
			owned = owned || !shared
		}
		if !owned {
			return false
		}
	}
	return true
}
