package series

import "github.com/ratecheck/ratecheck/internal/maths/exact"

const (
	// MaxMultipliedOut is the highest power of a sum that is multiplied out.
	MaxMultipliedOut = 6
	// maxProductTerms is the size beyond which a product of sums stays factored.
	maxProductTerms = 200
)

// Factorise writes the non-zero f as one term whose atoms are all positive: at each scale,
// f = c·wᵖ·(1 + ε) with c the whole leading coefficient.
func (e *Algebra) Factorise(f *Form) Term {
	if len(f.Terms) == 1 && f.Terms[0].Positive() {
		return f.Terms[0]
	}
	w, h := f.Top, e.head(f)
	leading := e.Factorise(h.coef)
	leading.Monomial = e.Product(leading.Monomial, w.Raised(h.power))
	excess := e.Sub(f, e.Mul(h.coef, w.Raised(h.power).Form()))
	epsilon := e.smallIn(e.Times(excess, Term{e.Field.Inv(leading.Coef), e.Raise(leading.Monomial, exact.Int(-1))}), w)
	if !epsilon.Empty() {
		leading.Monomial = e.Product(leading.Monomial, e.atomOf(UnitAtom, epsilon).Raised(exact.Int(1)))
	}
	return leading
}

// Power returns fᵖ, for a p that does not wobble.
func (e *Algebra) Power(f *Form, p exact.Const) *Form {
	if p.Is(1) {
		return f
	}
	if c, ok := f.Constant(); ok {
		return Constant(e.Field.Pow(c, p))
	}
	if k, whole := p.Int(); whole && k >= 0 && k <= MaxMultipliedOut && (len(f.Terms) > 1 || f.Series) && multipliesOut(f, k) {
		result := Integer(1)
		for range k {
			result = e.Mul(result, f)
		}
		return result
	}
	if (len(f.Terms) > 1 || f.Series) && e.IsZero(f) {
		return Constant(e.Field.PowerOfZero(p))
	}
	t := e.Factorise(f)
	return Single(Term{e.Field.Pow(t.Coef, p), e.Raise(t.Monomial, p)})
}

// multipliesOut reports whether fᵏ stays short. Multiplying needs no sign, and so no case split.
func multipliesOut(f *Form, k int) bool {
	size := 1
	for i := 1; i <= k && size <= maxProductTerms; i++ {
		size = size * (len(f.Terms) + i - 1) / i
	}
	return k <= 1 || f.Wobbles || size <= maxProductTerms
}

// Inv returns 1/f.
func (e *Algebra) Inv(f *Form) *Form { return e.Power(f, exact.Int(-1)) }

// CompactProduct is Mul, but keeps long sums factored, since sixty of them would have 2⁶⁰ terms.
func (e *Algebra) CompactProduct(f, g *Form) *Form {
	if min(len(f.Terms), len(g.Terms)) == 1 || len(f.Terms)*len(g.Terms) <= maxProductTerms || f.Wobbles || g.Wobbles {
		return e.Mul(f, g)
	}
	if e.IsZero(f) || e.IsZero(g) {
		return Zero()
	}
	return e.Times(Single(e.Factorise(f)), e.Factorise(g))
}

// Log returns the natural logarithm of f.
func (e *Algebra) Log(f *Form) *Form {
	if (len(f.Terms) != 1 || f.Series) && e.IsZero(f) {
		return Constant(e.Field.Log(exact.Const{}))
	}
	t := e.Factorise(f)
	result := Constant(e.Field.Log(t.Coef))
	for _, x := range t.Monomial {
		result = e.Add(result, e.Scale(e.logOfAtom(x.Atom), x.Power))
	}
	return result
}

func (e *Algebra) logOfAtom(a *Atom) *Form {
	switch a.Kind {
	case ScaleAtom:
		return e.logOfScale(a)
	case ExpAtom:
		return a.Epsilon
	}
	return e.atomOf(LogAtom, a.Epsilon).Form()
}
