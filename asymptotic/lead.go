package asymptotic

import (
	"slices"

	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// The number of zero coefficients after which head tries something else. However many there
// are, they prove nothing.
const (
	zerosBeforeClearing = 2
	zerosBeforeProof    = 9
	maxZeros            = 50
	maxZerosWithGamma   = 10 // whose coefficients are dear
	// maxPeeled is the number of unbounded terms beyond which a form is taken whole.
	maxPeeled = 6
)

// heading says that a form is coef·wᵖᵒʷᵉʳ·(1 + ε), where w is its fastest scale, ε is small in w
// and coef is a non-zero form in slower scales. The heading of zero has no coef.
type heading struct {
	power     exact.Const
	coef      *form
	cancelled bool
}

// head takes a form that is not a constant.
func (e *engine) head(f *form) heading {
	if f.head == nil {
		h := e.headIn(f, f.top)
		f.head = &h
	}
	return *f.head
}

func (e *engine) headIn(f *form, w *atom) heading {
	zeros := 0
	for s := e.expand(f, w); s != nil; s = s.next() {
		if !e.isZero(s.coef) {
			return heading{s.power, s.coef, zeros > 0}
		}
		zeros++
		unexpected := zeros - e.subtracted
		switch unexpected {
		case zerosBeforeClearing:
			if cleared := e.clear(f, w); cleared != f {
				h := e.headIn(cleared, w)
				h.cancelled = true
				return h
			}
		case zerosBeforeProof:
			if e.provedZero(f) {
				return heading{}
			}
		}
		if unexpected == maxZeros || unexpected == maxZerosWithGamma && slices.ContainsFunc(f.seriesAtoms(), (*atom).ofGamma) {
			exact.Stuck("%d terms in a row cancel, and no proof shows that all do", zeros)
		}
	}
	return heading{}
}

func (e *engine) isZero(f *form) bool {
	if c, ok := f.constant(); ok {
		return e.IsZero(c)
	}
	return e.head(f).coef == nil
}

// lead returns the term t, a product of scales, with f = t.monomial·(t.coef + o(1)).
// Its coefficient is 0 only if f is zero.
func (e *engine) lead(f *form) term {
	if e.isZero(f) {
		return term{}
	}
	var m monomial
	for f.top != nil {
		h := e.head(f)
		m, f = e.product(m, f.top.raised(h.power)), h.coef
	}
	return term{f.constantTerm(), m}
}

// cancels reports whether the largest terms of f cancel, in any scale.
func (e *engine) cancels(f *form) bool {
	for f != nil && f.top != nil {
		h := e.head(f)
		if h.cancelled {
			return true
		}
		f = h.coef
	}
	return false
}

// plainSign returns the sign that all terms of f share, or 0. Unlike lead, it never needs to
// know which term is the largest.
func (e *engine) plainSign(f *form) int {
	shared := 0
	for _, t := range f.terms {
		sign, _ := e.KnownSign(t.coef)
		if sign == 0 || sign*shared < 0 || !t.positive() {
			return 0
		}
		shared = sign
	}
	return shared
}

// sign returns the sign that f has for all large n.
func (e *engine) sign(f *form) int {
	if sign := e.plainSign(f); sign != 0 {
		return sign
	}
	return e.Sign(e.lead(f).coef)
}

// tendsTo reports whether f tends to the infinity of the given sign.
func (e *engine) tendsTo(f *form, sign int) bool {
	return e.growth(e.lead(f).monomial) > 0 && e.sign(f) == sign
}

// dominance says whether a non-constant form is large (1), small (−1) or neither (0) in its
// fastest scale. In the last case it is near + small, with near in slower scales, and either
// may be empty; zero counts as that case.
func (e *engine) dominance(f *form) (size int, near, small *form) {
	h := e.head(f)
	if h.coef == nil {
		return 0, sorted(), sorted()
	}
	if size = e.Sign(h.power); size != 0 {
		return size, sorted(), f
	}
	return 0, h.coef, e.smallIn(e.sub(f, h.coef), f.top)
}

// smallIn takes a form known to be O(w⁻ᵖ) for some p > 0. If w does not occur in it, it is zero.
func (e *engine) smallIn(epsilon *form, w *atom) *form {
	if epsilon.top != w {
		return sorted()
	}
	return epsilon
}

// peel takes off the terms of f that tend to infinity, largest first. If it is complete, the
// rest is bounded; there may be infinitely many, as in n/(1 − 1/log n).
func (e *engine) peel(f *form) (large []term, rest *form, complete bool) {
	defer func(before int) { e.subtracted = before }(e.subtracted)
	for range max(maxPeeled, len(f.terms)) + 1 {
		t := e.lead(f)
		e.subtracted++
		if e.growth(t.monomial) <= 0 {
			return large, f, true
		}
		if t.coef.Wobbles() {
			break
		}
		large, f = append(large, t), e.sub(f, single(t))
	}
	return large, f, false
}
