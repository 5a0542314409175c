package series

import (
	"slices"

	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

const (
	// MaxCleared is the highest power of 1 + ε that is multiplied out.
	MaxCleared = 16
	// zeroProofSteps is what one proof by derivatives may spend. Their size can square at each
	// step, while a form that is not zero only needs more coefficients.
	zeroProofSteps = 100_000
)

// clear puts f over a common denominator in its atoms of the scale w. That multiplies it by
// 1 + (small in w), so the heading stays. It returns f itself if there is nothing to do.
func (e *Algebra) clear(f *Form, w *Atom) *Form {
	for _, a := range slices.Backward(f.seriesAtoms()) {
		if a.top == w {
			f = e.fold(f, a)
		}
	}
	return f
}

// seriesAtoms lists the atoms of f that are not scales, oldest first. An atom is younger than
// those inside it.
func (f *Form) seriesAtoms() []*Atom {
	var atoms []*Atom
	for _, t := range f.Terms {
		for _, x := range t.Monomial {
			if x.Kind != ScaleAtom {
				atoms = append(atoms, x.Atom)
			}
		}
	}
	slices.SortFunc(atoms, func(a, b *Atom) int { return a.id - b.id })
	return slices.Compact(atoms)
}

// layer is the coefficient of one power of an atom.
type layer struct {
	power exact.Const
	coef  *Form
}

// layers writes f as a sum over the powers of a, in their structural order.
func (e *Algebra) layers(f *Form, a *Atom) []layer {
	powered := make([]poweredTerm, len(f.Terms))
	for i, t := range f.Terms {
		rest, power := t.Without(a)
		powered[i] = poweredTerm{power, Term{t.Coef, rest}}
	}
	slices.SortFunc(powered, func(s, t poweredTerm) int { return s.power.Order(t.power) })
	var result []layer
	var terms []Term
	for i, t := range powered {
		terms = append(terms, t.Term)
		if i+1 == len(powered) || !powered[i+1].power.Same(t.power) {
			result, terms = append(result, layer{t.power, e.Collect(terms)}), nil
		}
	}
	return result
}

// fold applies the algebraic relation of a, if it has one, and drops a common power of a
// factor that tends to 1.
func (e *Algebra) fold(f *Form, a *Atom) *Form {
	if a.Kind != UnitAtom && a.Kind != ExpAtom && a.Kind != CosAtom {
		return f
	}
	layers := e.layers(f, a)
	switch {
	case len(layers) == 0 || len(layers) == 1 && layers[0].power.Is(0):
		return f
	case len(layers) == 1:
		return layers[0].coef
	case a.Kind == UnitAtom:
		return e.multiplyOut(f, layers, a, 1, e.Plus(a.Epsilon, 1))
	case a.Kind == CosAtom:
		sin := e.atomOf(SinAtom, a.Epsilon).Form()
		return e.multiplyOut(f, layers, a, 2, e.Sub(Integer(1), e.Mul(sin, sin)))
	}
	return f
}

// multiplyOut replaces a^period by value until all powers of a lie in one period.
func (e *Algebra) multiplyOut(f *Form, layers []layer, a *Atom, period int, value *Form) *Form {
	counts := make([]int, len(layers))
	for i, l := range layers {
		count, small := l.power.RationalPart().Mul(exact.Frac(1, int64(period))).Floor().Int()
		if !small {
			return f
		}
		counts[i] = count
	}
	lowest, highest := slices.Min(counts), slices.Max(counts)
	if lowest == highest || highest-lowest > MaxCleared {
		return f
	}
	result := Zero()
	for i, l := range layers {
		part := e.Mul(l.coef, a.Raised(e.Field.Sub(l.power, exact.Int(period*counts[i]))).Form())
		for range counts[i] - lowest {
			part = e.Mul(part, value)
		}
		result = e.Add(result, part)
	}
	return result
}

// provedZero reports whether derivatives show that f is identically zero.
func (e *Algebra) provedZero(f *Form) (proved bool) {
	// A common factor such as n! has no derivative at hand, and has no say in whether f is zero.
	for _, a := range f.seriesAtoms() {
		if a.Kind == ExpAtom {
			f = e.fold(f, a)
		}
	}
	_ = e.Within(zeroProofSteps, func() { proved = e.vanishesIdentically(e.inSimplestAngles(f)) }) // An obstacle is just no proof.
	return proved
}

// vanishesIdentically removes the youngest atom a. Let h be the part of f with the highest power
// of a, or its coefficient if a is like a logarithm. The Wronskian of f and h has one power of a
// less. If it is zero then f is a constant times h, and that constant is 0 if f = o(h).
func (e *Algebra) vanishesIdentically(f *Form) bool {
	atoms := f.seriesAtoms()
	if len(atoms) == 0 {
		return e.IsZero(f)
	}
	a := atoms[len(atoms)-1]
	if folded := e.fold(f, a); folded != f {
		return e.vanishesIdentically(folded)
	}
	layers := e.layers(f, a)
	if !slices.ContainsFunc(layers, func(l layer) bool { return !e.vanishesIdentically(l.coef) }) {
		return true
	}
	last := layers[len(layers)-1]
	h := last.coef
	switch {
	case a.special() || a.Kind == SinAtom || a.Kind == CosAtom:
		return false
	case e.IsZero(h):
		return e.vanishesIdentically(e.Sub(f, e.Mul(h, a.Raised(last.power).Form())))
	case e.Sign(h) == 0: // The argument needs an h that is proved not to be zero.
		return false
	case a.Kind <= ExpAtom:
		h = e.Mul(h, a.Raised(last.power).Form())
	}
	return e.negligible(f, h) && e.vanishesIdentically(e.Sub(e.Mul(e.Derivative(f), h), e.Mul(f, e.Derivative(h))))
}

// negligible reports whether the stream of f is zero down to the leading power of h.
func (e *Algebra) negligible(f, h *Form) bool {
	var leading exact.Const
	if h.Top == f.Top {
		leading = e.head(h).power
	}
	for s := e.expand(f, f.Top); s != nil && e.Field.Sign(e.Field.Sub(s.power, leading)) >= 0; s = s.next() {
		if !e.IsZero(s.coef) {
			return false
		}
	}
	return true
}
