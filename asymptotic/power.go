package asymptotic

import "github.com/ratecheck/ratecheck/internal/maths/exact"

const (
	// maxMultipliedOut is the highest power of a sum that is multiplied out.
	maxMultipliedOut = 6
	// maxProductTerms is the size beyond which a product of sums stays factored.
	maxProductTerms = 200
)

// factorise writes the non-zero f as one term whose atoms are all positive: at each scale,
// f = c·wᵖ·(1 + ε) with c the whole leading coefficient.
func (e *engine) factorise(f *form) term {
	if len(f.terms) == 1 && f.terms[0].positive() {
		return f.terms[0]
	}
	w, h := f.top, e.head(f)
	leading := e.factorise(h.coef)
	leading.monomial = e.product(leading.monomial, w.raised(h.power))
	excess := e.sub(f, e.mul(h.coef, w.raised(h.power).form()))
	epsilon := e.smallIn(e.times(excess, term{e.Inv(leading.coef), e.raise(leading.monomial, exact.Int(-1))}), w)
	if !epsilon.empty() {
		leading.monomial = e.product(leading.monomial, e.atomOf(unitAtom, epsilon).raised(exact.Int(1)))
	}
	return leading
}

// power returns fᵖ, for a p that does not wobble.
func (e *engine) power(f *form, p exact.Const) *form {
	if c, ok := f.constant(); ok {
		return constant(e.Pow(c, p))
	}
	if k, whole := p.Int(); whole && k >= 0 && k <= maxMultipliedOut && (len(f.terms) > 1 || f.series) && multipliesOut(f, k) {
		result := integer(1)
		for range k {
			result = e.mul(result, f)
		}
		return result
	}
	if (len(f.terms) > 1 || f.series) && e.isZero(f) {
		return constant(e.PowerOfZero(p))
	}
	t := e.factorise(f)
	return single(term{e.Pow(t.coef, p), e.raise(t.monomial, p)})
}

// multipliesOut reports whether fᵏ stays short. Multiplying needs no sign, and so no case split.
func multipliesOut(f *form, k int) bool {
	size := 1
	for i := 1; i <= k && size <= maxProductTerms; i++ {
		size = size * (len(f.terms) + i - 1) / i
	}
	return k <= 1 || f.wobbles || size <= maxProductTerms
}

func (e *engine) inv(f *form) *form { return e.power(f, exact.Int(-1)) }

// compactProduct is mul, but keeps long sums factored, since sixty of them would have 2⁶⁰ terms.
func (e *engine) compactProduct(f, g *form) *form {
	if min(len(f.terms), len(g.terms)) == 1 || len(f.terms)*len(g.terms) <= maxProductTerms || f.wobbles || g.wobbles {
		return e.mul(f, g)
	}
	if e.isZero(f) || e.isZero(g) {
		return sorted()
	}
	return e.times(single(e.factorise(f)), e.factorise(g))
}

func (e *engine) log(f *form) *form {
	if (len(f.terms) != 1 || f.series) && e.isZero(f) {
		return constant(e.Log(exact.Const{}))
	}
	t := e.factorise(f)
	result := constant(e.Log(t.coef))
	for _, x := range t.monomial {
		result = e.add(result, e.scale(e.logOfAtom(x.atom), x.power))
	}
	return result
}

func (e *engine) logOfAtom(a *atom) *form {
	switch a.kind {
	case scaleAtom:
		return e.logOfScale(a)
	case expAtom:
		return a.epsilon
	}
	return e.atomOf(logAtom, a.epsilon).form()
}
