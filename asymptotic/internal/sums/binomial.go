package sums

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/poly"
	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// hyperSum takes a series that converges fast, a sum to where its binomial ends, or one that telescopes.
func (r Summer) hyperSum(term shape.Sum, s reading.Span) *series.Form {
	h := r.hyperOf(term.Product(), s)
	if h.last == nil && s.Endless() && r.fallsFast(h) {
		for _, f := range term.Product().Factors {
			if _, rational := r.rational(r.shapes(s).Of(f.Expr()), s); rational {
				r.requireNoPoles(f.Expr(), s)
			}
		}
		return r.hyperTail(h, s)
	}
	if h.last == nil {
		return r.gosperSum(h, s)
	}
	// A binomial may go on past its end, but a factorial has no value there.
	missing, whole := 0, false
	if !s.Endless() {
		missing, whole = wholeNumber(r.Sub(h.last, s.High))
	}
	beyond := s.Endless() || r.Sign(r.Sub(s.High, h.last)) > 0
	if beyond && h.term.Any(func(e *expr.Expr) bool { return e.Op() == expr.OpFactorial || e.Op() == expr.OpGamma }) ||
		!beyond && (!whole || missing > maxUnrolled) || !r.TendsTo(h.last, 1) || s.Low.Top != nil {
		return nil
	}
	if beyond {
		return r.hyperTail(h, s)
	}
	return r.Sub(r.hyperTail(h, s), r.unroll(h.term, s.Index, r.Plus(s.High, 1), missing))
}

// gosperSum takes terms that are the differences of a rational multiple of themselves.
func (r Summer) gosperSum(h *hyper, s reading.Span) *series.Form {
	if s.Endless() || len(h.up)+len(h.down) == 0 && len(h.rational.Factors) == 0 {
		return nil
	}
	ring, top := r.ring(), r.gosperForm(h)
	below := ring.Shift(r.linearProduct(h.down), series.Integer(-1))
	q, rest := r.reduce(top, ring.Mul(r.linearProduct(h.up), poly.Poly{h.x}), below)
	if len(rest) > 0 || slices.ContainsFunc(h.up, func(shift *series.Form) bool { return r.Sign(r.Add(s.Low, shift)) <= 0 }) ||
		slices.ContainsFunc(h.rational.Factors, func(x poly.Power) bool { return x.Times < 0 && r.Sign(r.Add(s.Low, x.Poly[0])) <= 0 }) {
		return nil
	}
	from := s.Low
	if !r.regularFrom(h, top, from) {
		if from = r.Plus(from, 1); !r.regularFrom(h, top, from) || r.Sign(r.Sub(s.High, from)) < 0 {
			return nil
		}
	}
	before := func(k *series.Form) *series.Form {
		if r.IsZero(ring.At(top, k)) {
			noClosedForm()
		}
		return r.Div(r.Mul(r.ReadAt(h.term, s.Index, k), ring.At(ring.Mul(q, below), k)), ring.At(top, k))
	}
	early, _ := wholeNumber(r.Sub(from, s.Low))
	ends := r.Add(r.unroll(h.term, s.Index, s.Low, early), r.ReadAt(h.term, s.Index, s.High))
	return r.Add(ends, r.Sub(before(s.High), before(from)))
}
