package series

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
	maxSpecialZeros     = 10 // with Γ or W
	// maxPeeled is the number of unbounded terms beyond which a form is taken whole.
	maxPeeled = 6
)

// heading says that a form is coef·wᵖᵒʷᵉʳ·(1 + ε), where w is its fastest scale, ε is small in w
// and coef is a non-zero form in slower scales. The heading of zero has no coef.
type heading struct {
	power     exact.Const
	coef      *Form
	cancelled bool
}

// head takes a form that is not a constant.
func (e *Algebra) head(f *Form) heading {
	if f.head == nil {
		h := e.headIn(f, f.Top)
		f.head = &h
	}
	return *f.head
}

func (e *Algebra) headIn(f *Form, w *Atom) heading {
	zeros := 0
	for s := e.expand(f, w); s != nil; s = s.next() {
		if !e.IsZero(s.coef) {
			return heading{s.power, s.coef, zeros > 0}
		}
		zeros++
		unexpected := zeros - e.Subtracted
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
		if unexpected == maxZeros || unexpected == maxSpecialZeros && slices.ContainsFunc(f.seriesAtoms(), (*Atom).special) {
			exact.Stuck("%d terms in a row cancel, and no proof shows that all do", zeros)
		}
	}
	return heading{}
}

// IsZero reports whether f is 0 for all large n. It is stuck if terms keep cancelling without a proof.
func (e *Algebra) IsZero(f *Form) bool {
	if c, ok := f.Constant(); ok {
		return e.Field.IsZero(c)
	}
	return e.head(f).coef == nil
}

// Lead returns the term t, a product of scales, with f = t.monomial·(t.coef + o(1)).
// Its coefficient is 0 only if f is zero.
func (e *Algebra) Lead(f *Form) Term {
	if e.IsZero(f) {
		return Term{}
	}
	var m Monomial
	for f.Top != nil {
		h := e.head(f)
		m, f = e.Product(m, f.Top.Raised(h.power)), h.coef
	}
	return Term{f.ConstantTerm(), m}
}

// Cancels reports whether the largest terms of f cancel, in any scale.
func (e *Algebra) Cancels(f *Form) bool {
	for f != nil && f.Top != nil {
		h := e.head(f)
		if h.cancelled {
			return true
		}
		f = h.coef
	}
	return false
}

// PlainSign returns the sign that all terms of f share, or 0. Unlike Lead, it never needs to
// know which term is the largest.
func (e *Algebra) PlainSign(f *Form) int {
	shared := 0
	for _, t := range f.Terms {
		sign, _ := e.Field.KnownSign(t.Coef)
		if sign == 0 || sign*shared < 0 || !t.Positive() {
			return 0
		}
		shared = sign
	}
	return shared
}

// Sign returns the sign that f has for all large n.
func (e *Algebra) Sign(f *Form) int {
	if sign := e.PlainSign(f); sign != 0 {
		return sign
	}
	return e.Field.Sign(e.Lead(f).Coef)
}

// Size returns 1, 0 or −1 as the leading scales of f tend to infinity, cancel, or tend to 0. That of zero is 0.
func (e *Algebra) Size(f *Form) int { return e.Growth(e.Lead(f).Monomial) }

// TendsTo reports whether f tends to the infinity of the given sign.
func (e *Algebra) TendsTo(f *Form, sign int) bool {
	return e.Size(f) > 0 && e.Sign(f) == sign
}

// Dominance says whether a non-constant form is large (1), small (−1) or neither (0) in its
// fastest scale. In the last case it is near + small, with near in slower scales, and either
// may be empty; zero counts as that case.
func (e *Algebra) Dominance(f *Form) (size int, near, small *Form) {
	h := e.head(f)
	if h.coef == nil {
		return 0, Zero(), Zero()
	}
	if size = e.Field.Sign(h.power); size != 0 {
		return size, Zero(), f
	}
	return 0, h.coef, e.smallIn(e.Sub(f, h.coef), f.Top)
}

// smallIn takes a form known to be O(w⁻ᵖ) for some p > 0. If w does not occur in it, it is zero.
func (e *Algebra) smallIn(epsilon *Form, w *Atom) *Form {
	if epsilon.Top != w {
		return Zero()
	}
	return epsilon
}

// Peel takes off the terms of f that tend to infinity, largest first. If it is complete, the
// rest is bounded; there may be infinitely many, as in n/(1 − 1/log n).
func (e *Algebra) Peel(f *Form) (large []Term, rest *Form, complete bool) {
	defer func(before int) { e.Subtracted = before }(e.Subtracted)
	for range max(maxPeeled, len(f.Terms)) + 1 {
		t := e.Lead(f)
		e.Subtracted++
		if e.Growth(t.Monomial) <= 0 {
			return large, f, true
		}
		if t.Coef.Wobbles() {
			break
		}
		large, f = append(large, t), e.Sub(f, Single(t))
	}
	return large, f, false
}

// EventualSign is Sign, but reports rather than fails where f may change sign again and again.
func (e *Algebra) EventualSign(f *Form) (sign int, known bool) {
	if sign := e.PlainSign(f); sign != 0 {
		return sign, true
	}
	return e.Field.SplitSign(e.Lead(f).Coef)
}
