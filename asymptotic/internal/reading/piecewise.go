package reading

import (
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// Abs returns |f|.
func (e *Engine) Abs(f *series.Form) *series.Form {
	if sign, known := e.EventualSign(f); known {
		return e.Scale(f, exact.Int(sign))
	}
	if len(f.Terms) == 1 && f.Terms[0].Positive() {
		return series.Single(series.Term{Coef: e.Field.Abs(f.Terms[0].Coef), Monomial: f.Terms[0].Monomial})
	}
	leading := e.Lead(f)
	return series.Single(series.Term{Coef: e.Field.Add(e.Field.Abs(leading.Coef), e.Remainder(Wobble{Kind: FadingRest, Of: f})), Monomial: leading.Monomial})
}

// extreme returns the larger of f and g for the side 1, and the smaller for the side −1.
func (e *Engine) extreme(f, g *series.Form, side int) *series.Form {
	difference := e.Sub(f, g)
	sign, known := e.EventualSign(difference)
	switch {
	case !known:
		return e.Scale(e.Add(e.Add(f, g), e.Scale(e.Abs(difference), exact.Int(side))), exact.Ratio(1, 2))
	case sign == side:
		return f
	}
	return g
}

// Floor returns ⌊f⌋, in which the fractional part may be a wobble.
func (r *Reader) Floor(f *series.Form) *series.Form {
	if c, ok := f.Constant(); ok && !c.Wobbles() {
		if exact.Attempt(func() { c = r.Field.Floor(c) }) == nil {
			return series.Constant(c)
		}
	}
	w := r.wind(f)
	if w.drift.Empty() {
		if below, found := r.floorOfBounded(w.bounded); found {
			return r.Add(w.whole, series.Constant(below))
		}
	}
	// Arguments that differ by an integer share their fractional part.
	x := r.Add(w.drift, w.bounded)
	x = r.Sub(x, series.Constant(exact.Rational(x.ConstantTerm().RationalPart().Floor())))
	w.dense = w.dense && !x.Wobbles
	return r.Sub(f, series.Constant(r.pin(r.intern(Wobble{Kind: fractional, Of: x}), w.density).value))
}

func (r *Reader) ceil(f *series.Form) *series.Form { return r.Neg(r.Floor(r.Neg(f))) }

// floorOfBounded returns the floor that f has for all large n, if it settles on one.
func (e *Engine) floorOfBounded(f *series.Form) (below exact.Const, found bool) {
	var limit exact.Const
	if leading := e.Lead(f); e.Growth(leading.Monomial) == 0 {
		if limit, found = e.Field.Settle(leading.Coef); !found {
			return below, false
		}
	}
	if below, found = e.Field.FloorInside(limit); found {
		return below, true
	}
	if r, rational := limit.Rat(); !rational || !r.IsInt() {
		return below, false
	}
	// At a jump, the side from which f comes decides.
	side, known := e.EventualSign(e.Sub(f, series.Constant(limit)))
	return e.Field.Add(limit, exact.Int(min(side, 0))), known
}
