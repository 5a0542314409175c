package asymptotic

import "github.com/ratecheck/ratecheck/internal/maths/exact"

// eventualSign is sign, but reports rather than fails where f may change sign again and again.
func (e *engine) eventualSign(f *form) (sign int, known bool) {
	if sign := e.plainSign(f); sign != 0 {
		return sign, true
	}
	return e.SplitSign(e.lead(f).coef)
}

func (e *engine) abs(f *form) *form {
	if sign, known := e.eventualSign(f); known {
		return e.scale(f, exact.Int(sign))
	}
	if len(f.terms) == 1 && f.terms[0].positive() {
		return single(term{e.Abs(f.terms[0].coef), f.terms[0].monomial})
	}
	leading := e.lead(f)
	return single(term{e.Add(e.Abs(leading.coef), e.remainder(wobble{kind: fadingRest, of: f})), leading.monomial})
}

// extreme returns the larger of f and g for the side 1, and the smaller for the side −1.
func (e *engine) extreme(f, g *form, side int) *form {
	difference := e.sub(f, g)
	sign, known := e.eventualSign(difference)
	switch {
	case !known:
		return e.scale(e.add(e.add(f, g), e.scale(e.abs(difference), exact.Int(side))), exact.Ratio(1, 2))
	case sign == side:
		return f
	}
	return g
}

func (r *reader) floor(f *form) *form {
	if c, ok := f.constant(); ok && !c.Wobbles() {
		if exact.Attempt(func() { c = r.Floor(c) }) == nil {
			return constant(c)
		}
	}
	w := r.wind(f)
	if w.drift.empty() {
		if below, found := r.floorOfBounded(w.bounded); found {
			return r.add(w.whole, constant(below))
		}
	}
	// Arguments that differ by an integer share their fractional part.
	x := r.add(w.drift, w.bounded)
	x = r.sub(x, constant(exact.Rational(x.constantTerm().RationalPart().Floor())))
	w.dense = w.dense && !x.wobbles
	return r.sub(f, constant(r.pin(r.intern(wobble{kind: fractional, of: x}), w.density).value))
}

func (r *reader) ceil(f *form) *form { return r.neg(r.floor(r.neg(f))) }

// floorOfBounded returns the floor that f has for all large n, if it settles on one.
func (e *engine) floorOfBounded(f *form) (below exact.Const, found bool) {
	var limit exact.Const
	if leading := e.lead(f); e.growth(leading.monomial) == 0 {
		if limit, found = e.Settle(leading.coef); !found {
			return below, false
		}
	}
	if below, found = e.FloorInside(limit); found {
		return below, true
	}
	if r, rational := limit.Rat(); !rational || !r.IsInt() {
		return below, false
	}
	// At a jump, the side from which f comes decides.
	side, known := e.eventualSign(e.sub(f, constant(limit)))
	return e.Add(limit, exact.Int(min(side, 0))), known
}
