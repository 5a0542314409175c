package sums

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/poly"
	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// peakedSum takes positive terms whose logarithm is convex or concave, and whose sum lies at the ends.
func (r Summer) peakedSum(term shape.Sum, s reading.Span) *series.Form {
	if s.Endless() || !r.TendsTo(r.Count(s), 1) {
		return nil
	}
	summand, t := term.Expr(), term.Product()
	at := func(k *series.Form) *series.Form { return r.ReadAt(summand, s.Index, k) }
	r.Irregular = true
	if r.bends(t, s, 1) {
		// The terms between the first few and the last few are at most the larger of their ends.
		r.Truncated = true
		few := min(r.Kept, maxRiemannTerms)
		total := r.Add(r.unroll(summand, s.Index, s.Low, few), r.unroll(summand, s.Index, r.Plus(s.High, 1-few), few))
		inner := r.Mul(r.Count(s), r.Add(at(r.Plus(s.Low, few)), at(r.Plus(s.High, -few))))
		if size := r.Lead(inner).Monomial; r.CompareGrowth(size, r.Lead(total).Monomial) < 0 {
			return r.Add(total, r.Scale(size.Form(), r.Field.Bounded(false)))
		}
	}
	for _, side := range [2]struct {
		end  *series.Form
		step int
	}{{s.High, -1}, {s.Low, 1}} {
		if !r.bends(t, s, -1) || r.IsZero(at(side.end)) {
			continue
		}
		// The ratios fall, so the terms are dominated by a geometric series, to which they tend.
		limit := func(steps *series.Form) series.Term {
			k := r.Add(side.end, r.Scale(steps, exact.Int(side.step)))
			return r.Lead(r.Div(at(r.Plus(k, side.step)), at(k)))
		}
		ratio := limit(series.Zero())
		if size := r.Growth(ratio.Monomial); size < 0 {
			ratio.Coef = exact.Const{}
		} else if size > 0 || ratio.Coef.Wobbles() || r.Field.Sign(r.Field.Sub(exact.Int(1), ratio.Coef)) <= 0 {
			continue
		} else if later := limit(series.Constant(r.Field.Unknown(true, nil))); r.Growth(later.Monomial) != 0 || !later.Coef.Same(ratio.Coef) {
			continue
		}
		return r.Scale(at(side.end), r.Field.Add(r.Field.Inv(r.Field.Sub(exact.Int(1), ratio.Coef)), r.Field.Fading()))
	}
	return nil
}

// gaussianSum takes terms with a concave logarithm, and a peak whose width σ grows.
// If they tend to the bell curve there, concavity dominates the rest, and the sum is the peak times σ·√(2π).
func (r Summer) gaussianSum(term shape.Sum, s reading.Span) *series.Form {
	at := func(k *series.Form) *series.Form { return r.ReadAt(term.Expr(), s.Index, k) }
	peaks, bendAt := r.bellOf(term.Product(), s)
	for _, peak := range peaks {
		if r.Sign(r.Sub(peak, s.Low)) < 0 {
			peak = s.Low
		} else if !s.Endless() && r.Sign(r.Sub(s.High, peak)) < 0 {
			peak = s.High
		}
		bend := bendAt(peak)
		if r.Sign(bend) <= 0 {
			continue
		}
		width, halves := r.Power(series.Single(r.Lead(bend)), exact.Ratio(-1, 2)), 0
		for side, end := range [2]*series.Form{s.Low, s.High} {
			room := r.Lead(r.N.Form())
			if end != nil {
				room = r.Lead(r.Div(r.Sub(end, peak), width))
			}
			if room.Coef.Is(0) || r.Growth(room.Monomial) < 0 {
				continue
			}
			u := r.Field.Mul(exact.Int(2*side-1), r.Field.Unknown(true, nil))
			bell := r.Field.Exp(r.Field.Mul(r.Field.Mul(u, u), exact.Ratio(-1, 2)))
			t := r.Lead(r.Div(at(r.Add(peak, r.Scale(width, u))), at(peak)))
			if r.Growth(room.Monomial) == 0 || !r.TendsTo(width, 1) || r.Growth(t.Monomial) != 0 || !t.Coef.Same(bell) {
				return nil
			}
			halves++
		}
		if halves > 0 {
			area := r.Field.Mul(exact.Int(halves), r.Field.Pow(r.Field.Mul(r.Field.Pi(), exact.Ratio(1, 2)), exact.Ratio(1, 2)))
			return r.Scale(r.Mul(at(peak), width), r.Field.Add(area, r.Field.Fading()))
		}
	}
	return nil
}

// bellOf guesses the peaks of terms with a concave logarithm, and gives minus its second derivative.
func (r Summer) bellOf(t shape.Term, s reading.Span) (peaks []*series.Form, bend func(k *series.Form) *series.Form) {
	if len(t.Factors) == 1 && !shape.Depends(t.Factors[0].Base, s.Index) {
		coefs, ok := r.shapes(s).Polynomial(t.Factors[0].Exponent, s.Index)
		if q := r.ring().Of(coefs, r.Read); ok && q.Degree() == 2 {
			twice := r.Scale(q[2], exact.Int(-2))
			return []*series.Form{r.Div(q[1], twice)}, func(*series.Form) *series.Form { return r.Mul(twice, r.Log(r.Read(t.Factors[0].Base))) }
		}
	}
	if s.Endless() || !r.bends(t, s, -1) {
		return nil, nil
	}
	h := r.hyperOf(t, s)
	return r.peaks(h), func(k *series.Form) *series.Form {
		sum := series.Zero()
		for side, shifts := range [2][]*series.Form{h.down, h.up} {
			for _, shift := range shifts {
				sum = r.Add(sum, r.Scale(r.Inv(r.Add(k, shift)), exact.Int(1-2*side)))
			}
		}
		return sum
	}
}

// peaks guesses, to leading order, where the ratio of successive terms is 1.
func (r Summer) peaks(h *hyper) (guesses []*series.Form) {
	ring := r.ring()
	rough := func(shifts []*series.Form) poly.Poly {
		product := poly.One()
		for _, shift := range shifts {
			product = ring.Mul(product, poly.Linear(r.Sub(shift, series.Constant(shift.ConstantTerm()))))
		}
		return product
	}
	if excess := ring.Sub(ring.Mul(rough(h.up), poly.Poly{h.x}), rough(h.down)); excess.Degree() > 0 {
		// With k = n·x, the roots are often rational.
		for i := range excess {
			excess[i] = r.Mul(excess[i], r.Power(r.N.Form(), exact.Int(i)))
		}
		for _, f := range ring.Factor(excess).Factors {
			if f.Degree() == 1 && r.Sign(f.Poly[0]) <= 0 {
				guesses = append(guesses, r.Mul(r.N.Form(), r.Neg(f.Poly[0])))
			}
		}
	}
	return guesses
}

// bends reports whether each factor has a logarithm that is convex (side 1) or concave (−1) along s.
// A concave one may be 0 at an end.
func (r Summer) bends(t shape.Term, s reading.Span, side int) bool {
	p := r.shapes(s)
	// above reports a linear function of the index that is at least the bound at both ends.
	above := func(e *expr.Expr, bound int, strictly bool) bool {
		_, _, linear := p.Linear(p.Of(e), s.Index)
		return linear && !slices.ContainsFunc([]*series.Form{s.Low, s.High}, func(end *series.Form) bool {
			sign := r.Sign(r.Plus(r.ReadAt(e, s.Index, end), -bound))
			return sign < 0 || strictly && sign == 0
		})
	}
	return !slices.ContainsFunc(t.Factors, func(f shape.Factor) bool {
		if !shape.Depends(f.Base, s.Index) {
			_, _, linear := p.Linear(f.Exponent, s.Index)
			return !linear || r.Sign(r.Read(f.Base)) <= 0
		}
		if f.Exponent.Depends(s.Index) {
			return true
		}
		e, bend := f.Base, side*r.Sign(r.Read(f.Exponent.Expr()))
		switch e.Op() {
		case expr.OpFactorial:
			return bend < 0 || !above(e.Arg(0), 0, false)
		case expr.OpBinomial:
			return bend > 0 || shape.Depends(e.Arg(0), s.Index) || !above(e.Arg(1), 0, false) || !above(expr.Sub(e.Arg(0), e.Arg(1)), 0, false)
		}
		return bend > 0 || !above(e, 0, side > 0)
	})
}
