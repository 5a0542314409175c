package series

import (
	"slices"

	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

type atomKind uint8

// Atoms up to ExpAtom are positive and take any power; the others take positive whole powers.
const (
	ScaleAtom atomKind = iota // tends to infinity
	UnitAtom                  // 1 + ε
	ExpAtom                   // exp ε
	LogAtom                   // log(1 + ε)
	SinAtom
	CosAtom
	AtanAtom
	stirlingAtom // the Bernoulli tail of a derivative of log Γ at 1/ε
	taylorAtom   // a derivative of log Γ at centre + ε, less its value at the centre
	lambertAtom  // W(ε)
	branchAtom   // W(x) + 1 near x = −1/e, with ε = ±√(2·(e·x + 1))
	omegaAtom    // the δ with δ + log(1 + δ/centre) = ε, by which W differs from the centre
)

// Atom is an interned function of n.
type Atom struct {
	id      int
	Kind    atomKind
	top     *Atom // the fastest scale in it; for a scale, itself
	Wobbles bool
	jumps   bool  // it holds log*, and so has no derivative
	itself  *Form // made on first use

	// A scale.
	Rank  int   // its place in the basis, which moves up when a slower scale is added
	Depth int   // k for the k-fold logarithm of n; −1 for any other scale
	tier  int   // 0 for the scales made from n, 1 for those made from log* n alone, and so on
	log   *Form // in slower scales; given for an exponential, and otherwise made on first use
	exp   *Atom // the scale of which it is the logarithm
	base  *Form // of the log* that starts a tier

	// A series in ε, which is O(top⁻ᵖ) for some p > 0.
	Epsilon     *Form
	fingerprint uint64 // of ε
	derivative  int    // which derivative of log Γ
	centre      *Form  // in scales slower than top, except for W
	streams     []poweredStream
}

// special reports an atom of Γ or W, whose coefficients are dear and whose derivative is not at hand.
func (a *Atom) special() bool { return a.Kind >= stirlingAtom }

func (a *Atom) exponential() bool {
	return a.Kind == ScaleAtom && a.Depth < 0 && a.exp == nil && a.base == nil
}

// Algebra holds the scales and atoms of one region of the parameters. Its methods work on forms,
// and those of Field on their constants. It is not safe for concurrent use.
type Algebra struct {
	*exact.Budget
	Field    *exact.Field
	Variable string
	N        *Atom // the scale that is the variable itself
	// GammaArguments are the large arguments at which Γ has been expanded.
	GammaArguments []*Form
	// Subtracted is the number of leading terms that were taken off, and so are bound to cancel.
	Subtracted int

	steady bool
	basis  []*Atom // slowest first; the logarithm of each is o() of the logarithm of the next
	atoms  []*Atom // those that are not scales
	stars  []*Atom // the scales log* n, log* log* n and so on
}

// New returns an algebra whose only scale is the variable.
func New(budget *exact.Budget, variable string) *Algebra {
	// One allocation holds the algebra, its first scale and room for a few more.
	block := &struct {
		Algebra
		n      Atom
		scales [4]*Atom
	}{Algebra: Algebra{Budget: budget, Field: exact.NewField(budget), Variable: variable}}
	block.basis = block.scales[:0]
	block.N = block.addScale(0, &block.n)
	return &block.Algebra
}

// Unsteady reports whether a scale wobbles. Such a scale holds an exponential like ⌊log n⌋!
// exactly, but then stands in the way of its bounds.
func (e *Algebra) Unsteady() bool {
	return slices.ContainsFunc(e.basis, func(w *Atom) bool { return w.Wobbles })
}

// Steadied returns a new algebra over the same field, in which no scale will wobble.
func (e *Algebra) Steadied() *Algebra {
	fresh := New(e.Budget, e.Variable)
	fresh.Field, fresh.steady = e.Field, true
	return fresh
}

func (e *Algebra) addScale(rank int, w *Atom) *Atom {
	w.id, w.top = len(e.basis)+len(e.atoms), w
	e.basis = slices.Insert(e.basis, rank, w)
	e.Spend(len(e.basis))
	for i, scale := range e.basis {
		scale.Rank = i
	}
	return w
}

// logOfScale returns log w. An exponential outgrows the scales in its logarithm, so a new
// iterated logarithm is always the slowest scale of its tier.
func (e *Algebra) logOfScale(w *Atom) *Form {
	if w.log == nil {
		log := &Atom{Depth: -1, tier: w.tier, exp: w, jumps: w.jumps}
		if w.Depth >= 0 {
			log.Depth = w.Depth + 1
		}
		w.log = e.addScale(w.Rank, log).Form()
	}
	return w.log
}

// seriesAtom returns the one atom that equals a.
func (e *Algebra) seriesAtom(a Atom) *Atom {
	e.Spend(1 + len(e.atoms)/128)
	for _, t := range a.Epsilon.Terms {
		a.fingerprint = a.fingerprint*31 + t.Coef.Fingerprint()
	}
	for _, known := range e.atoms {
		if known.fingerprint == a.fingerprint && known.Kind == a.Kind && known.derivative == a.derivative &&
			known.Epsilon.Same(a.Epsilon) && known.centre.Same(a.centre) {
			return known
		}
	}
	a.id, a.top = len(e.basis)+len(e.atoms), a.Epsilon.Top
	a.Wobbles = a.Epsilon.Wobbles || a.centre != nil && a.centre.Wobbles
	a.jumps = a.Epsilon.Jumps || a.centre != nil && a.centre.Jumps
	e.atoms = append(e.atoms, &a)
	return &a
}

// atomOf returns the series atom of a kind that needs no more than its ε.
func (e *Algebra) atomOf(kind atomKind, epsilon *Form) *Atom {
	return e.seriesAtom(Atom{Kind: kind, Epsilon: epsilon})
}

// Growth returns 1, 0 or −1 as the scales in m tend to infinity, cancel, or tend to 0.
func (e *Algebra) Growth(m Monomial) int {
	for below := len(e.basis); ; {
		fastest := -1
		for i, x := range m {
			if x.Kind == ScaleAtom && x.Rank < below && (fastest < 0 || x.Rank > m[fastest].Rank) {
				fastest = i
			}
		}
		if fastest < 0 {
			return 0
		}
		if sign := e.Field.Sign(m[fastest].Power); sign != 0 {
			return sign
		}
		below = m[fastest].Rank
	}
}

// CompareGrowth returns 1, 0 or −1 as m/other tends to infinity, is 1, or tends to 0.
func (e *Algebra) CompareGrowth(m, other Monomial) int { return e.Growth(e.Quotient(m, other)) }
