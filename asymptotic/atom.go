package asymptotic

import (
	"slices"

	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

type atomKind uint8

// Atoms up to expAtom are positive and take any power; the others take positive whole powers.
const (
	scaleAtom atomKind = iota // tends to infinity
	unitAtom                  // 1 + ε
	expAtom                   // exp ε
	logAtom                   // log(1 + ε)
	sinAtom
	cosAtom
	atanAtom
	stirlingAtom // the Bernoulli tail of a derivative of log Γ at 1/ε
	taylorAtom   // a derivative of log Γ at centre + ε, less its value at the centre
)

// atom is an interned function of n.
type atom struct {
	id      int
	kind    atomKind
	top     *atom // the fastest scale in it; for a scale, itself
	wobbles bool
	itself  *form // made on first use

	// A scale.
	rank  int   // its place in the basis, which moves up when a slower scale is added
	depth int   // k for the k-fold logarithm of n; −1 for an exponential
	log   *form // in slower scales; made on first use for an iterated logarithm

	// A series in ε, which is O(top⁻ᵖ) for some p > 0.
	epsilon     *form
	fingerprint uint64 // of ε
	derivative  int    // which derivative of log Γ
	centre      *form  // in scales slower than top
	streams     []poweredStream
}

func (a *atom) ofGamma() bool { return a.kind >= stirlingAtom }

// engine holds the scales and atoms of one region of the parameters.
type engine struct {
	*exact.Field
	variable string
	n        *atom
	basis    []*atom // slowest first; the logarithm of each is o() of the logarithm of the next
	atoms    []*atom // those that are not scales
	wobbles  []*wobble

	antidifferences []*antidifference
	gammaArguments  []*form

	// kept is the number of terms that a truncated expansion keeps; truncated records its use.
	kept      int
	truncated bool
	// duplicates records that the expression was read again for Γ's duplication formula.
	duplicates bool
	// subtracted is the number of leading terms that were taken off, and so are bound to cancel.
	subtracted int
	// irregular records that something oscillates or is only known to lie in a class.
	irregular bool
}

func newEngine(budget *exact.Budget, variable string) *engine {
	e := &engine{Field: exact.NewField(budget), variable: variable}
	e.n = e.addScale(0, &atom{})
	return e
}

func (e *engine) addScale(rank int, w *atom) *atom {
	w.id, w.top = len(e.basis)+len(e.atoms), w
	e.basis = slices.Insert(e.basis, rank, w)
	e.Spend(len(e.basis))
	for i, scale := range e.basis {
		scale.rank = i
	}
	return w
}

// logOfScale returns log w. An exponential outgrows the scales in its logarithm, so a new
// iterated logarithm is always the slowest scale of all.
func (e *engine) logOfScale(w *atom) *form {
	if w.log == nil {
		w.log = e.addScale(0, &atom{depth: w.depth + 1}).form()
	}
	return w.log
}

// seriesAtom returns the one atom that equals a.
func (e *engine) seriesAtom(a atom) *atom {
	e.Spend(1 + len(e.atoms)/128)
	for _, t := range a.epsilon.terms {
		a.fingerprint = a.fingerprint*31 + t.coef.Fingerprint()
	}
	for _, known := range e.atoms {
		if known.fingerprint == a.fingerprint && known.kind == a.kind && known.derivative == a.derivative &&
			known.epsilon.same(a.epsilon) && known.centre.same(a.centre) {
			return known
		}
	}
	a.id, a.top = len(e.basis)+len(e.atoms), a.epsilon.top
	a.wobbles = a.epsilon.wobbles || a.centre != nil && a.centre.wobbles
	e.atoms = append(e.atoms, &a)
	return &a
}

func (e *engine) atomOf(kind atomKind, epsilon *form) *atom {
	return e.seriesAtom(atom{kind: kind, epsilon: epsilon})
}

// growth returns 1, 0 or −1 as the scales in m tend to infinity, cancel, or tend to 0.
func (e *engine) growth(m monomial) int {
	for below := len(e.basis); ; {
		fastest := -1
		for i, x := range m {
			if x.kind == scaleAtom && x.rank < below && (fastest < 0 || x.rank > m[fastest].rank) {
				fastest = i
			}
		}
		if fastest < 0 {
			return 0
		}
		if sign := e.Sign(m[fastest].power); sign != 0 {
			return sign
		}
		below = m[fastest].rank
	}
}

// compareGrowth returns 1, 0 or −1 as m/other tends to infinity, is 1, or tends to 0.
func (e *engine) compareGrowth(m, other monomial) int { return e.growth(e.quotient(m, other)) }
