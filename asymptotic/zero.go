package asymptotic

import (
	"slices"

	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

const (
	// maxCleared is the highest power of 1 + ε that is multiplied out.
	maxCleared = 16
	// zeroProofSteps is what one proof by derivatives may spend. Their size can square at each
	// step, while a form that is not zero only needs more coefficients.
	zeroProofSteps = 100_000
)

// clear puts f over a common denominator in its atoms of the scale w. That multiplies it by
// 1 + (small in w), so the heading stays. It returns f itself if there is nothing to do.
func (e *engine) clear(f *form, w *atom) *form {
	for _, a := range slices.Backward(f.seriesAtoms()) {
		if a.top == w {
			f = e.fold(f, a)
		}
	}
	return f
}

// seriesAtoms lists the atoms of f that are not scales, oldest first. An atom is younger than
// those inside it.
func (f *form) seriesAtoms() []*atom {
	var atoms []*atom
	for _, t := range f.terms {
		for _, x := range t.monomial {
			if x.kind != scaleAtom {
				atoms = append(atoms, x.atom)
			}
		}
	}
	slices.SortFunc(atoms, func(a, b *atom) int { return a.id - b.id })
	return slices.Compact(atoms)
}

// layer is the coefficient of one power of an atom.
type layer struct {
	power exact.Const
	coef  *form
}

// layers writes f as a sum over the powers of a, in their structural order.
func (e *engine) layers(f *form, a *atom) []layer {
	powered := make([]poweredTerm, len(f.terms))
	for i, t := range f.terms {
		rest, power := t.without(a)
		powered[i] = poweredTerm{power, term{t.coef, rest}}
	}
	slices.SortFunc(powered, func(s, t poweredTerm) int { return s.power.Order(t.power) })
	var result []layer
	var terms []term
	for i, t := range powered {
		terms = append(terms, t.term)
		if i+1 == len(powered) || !powered[i+1].power.Same(t.power) {
			result, terms = append(result, layer{t.power, e.collect(terms)}), nil
		}
	}
	return result
}

// fold applies the algebraic relation of a, if it has one, and drops a common power of a
// factor that tends to 1.
func (e *engine) fold(f *form, a *atom) *form {
	if a.kind != unitAtom && a.kind != expAtom && a.kind != cosAtom {
		return f
	}
	layers := e.layers(f, a)
	switch {
	case len(layers) == 0 || len(layers) == 1 && layers[0].power.Is(0):
		return f
	case len(layers) == 1:
		return layers[0].coef
	case a.kind == unitAtom:
		return e.multiplyOut(f, layers, a, 1, e.plus(a.epsilon, 1))
	case a.kind == cosAtom:
		sin := e.atomOf(sinAtom, a.epsilon).form()
		return e.multiplyOut(f, layers, a, 2, e.sub(integer(1), e.mul(sin, sin)))
	}
	return f
}

// multiplyOut replaces a^period by value until all powers of a lie in one period.
func (e *engine) multiplyOut(f *form, layers []layer, a *atom, period int, value *form) *form {
	counts := make([]int, len(layers))
	for i, l := range layers {
		count, small := l.power.RationalPart().Mul(exact.Frac(1, int64(period))).Floor().Int()
		if !small {
			return f
		}
		counts[i] = count
	}
	lowest, highest := slices.Min(counts), slices.Max(counts)
	if lowest == highest || highest-lowest > maxCleared {
		return f
	}
	result := sorted()
	for i, l := range layers {
		part := e.mul(l.coef, a.raised(e.Sub(l.power, exact.Int(period*counts[i]))).form())
		for range counts[i] - lowest {
			part = e.mul(part, value)
		}
		result = e.add(result, part)
	}
	return result
}

// provedZero reports whether derivatives show that f is identically zero.
func (e *engine) provedZero(f *form) (proved bool) {
	_ = e.Within(zeroProofSteps, func() { proved = e.vanishesIdentically(e.inSimplestAngles(f)) }) // An obstacle is just no proof.
	return proved
}

// vanishesIdentically removes the youngest atom a. Let h be the part of f with the highest power
// of a, or its coefficient if a is like a logarithm. The Wronskian of f and h has one power of a
// less. If it is zero then f is a constant times h, and that constant is 0 if f = o(h).
func (e *engine) vanishesIdentically(f *form) bool {
	atoms := f.seriesAtoms()
	if len(atoms) == 0 {
		return e.isZero(f)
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
	case a.ofGamma() || a.kind == sinAtom || a.kind == cosAtom:
		return false
	case e.isZero(h):
		return e.vanishesIdentically(e.sub(f, e.mul(h, a.raised(last.power).form())))
	case e.sign(h) == 0: // The argument needs an h that is proved not to be zero.
		return false
	case a.kind <= expAtom:
		h = e.mul(h, a.raised(last.power).form())
	}
	return e.negligible(f, h) && e.vanishesIdentically(e.sub(e.mul(e.derivative(f), h), e.mul(f, e.derivative(h))))
}

// negligible reports whether the stream of f is zero down to the leading power of h.
func (e *engine) negligible(f, h *form) bool {
	var leading exact.Const
	if h.top == f.top {
		leading = e.head(h).power
	}
	for s := e.expand(f, f.top); s != nil && e.Sign(e.Sub(s.power, leading)) >= 0; s = s.next() {
		if !e.isZero(s.coef) {
			return false
		}
	}
	return true
}
