package series

import "github.com/ratecheck/ratecheck/internal/maths/exact"

// Exp returns e to the power f, and adds a scale if it needs one.
func (e *Algebra) Exp(f *Form) *Form {
	if c, ok := f.Constant(); ok {
		return Constant(e.Field.Exp(c))
	}
	if value, found := e.expOfLambert(f); found {
		return value
	}
	if inverted, rest := e.undoLogs(f); len(inverted) > 0 {
		return e.Mul(inverted.Form(), e.Exp(rest))
	}
	if !f.Series && len(f.Terms) > 1 {
		// Term by term, exp(a + b) and exp(a)·exp(b) get the same structure.
		result := Integer(1)
		for _, t := range f.Terms {
			result = e.Mul(result, e.Exp(Single(t)))
		}
		return result
	}
	if t := f.Terms[0]; !f.Series && !f.Wobbles {
		// A power of a scale may be 0, so qⁿ needs no case of its own for q = 1.
		_, power := t.Without(f.Top)
		if sign, _ := e.Field.KnownSign(power); sign > 0 {
			return e.expOfLarge(f, t)
		}
	}
	size, near, small := e.Dominance(f)
	if size > 0 {
		return e.expOfLarge(f, e.Lead(f))
	}
	return e.Mul(e.Exp(near), e.expOfSmall(small))
}

// undoLogs takes from f the terms c·log(1 + ε) and returns their exponential. It does so for
// iterated logarithms too, unless a series in f may be about to cancel them.
func (e *Algebra) undoLogs(f *Form) (inverted Monomial, rest *Form) {
	var others []Term
	for _, t := range f.Terms {
		var base *Atom
		if len(t.Monomial) == 1 && t.Monomial[0].Power.Is(1) && !t.Coef.Wobbles() {
			if x := t.Monomial[0]; x.Kind == LogAtom {
				base = e.atomOf(UnitAtom, x.Epsilon)
			} else if !f.Series {
				base = x.exp
			}
		}
		if base == nil {
			others = append(others, t)
		} else {
			inverted = e.Product(inverted, base.Raised(t.Coef))
		}
	}
	return inverted, Sorted(others...)
}

func (e *Algebra) expOfSmall(epsilon *Form) *Form {
	if epsilon.Empty() {
		return Integer(1)
	}
	// With the first coefficient pulled out, exp(−ε) is the inverse of exp(ε) by structure.
	unit := epsilon.Terms[0].Coef
	if _, rational := unit.Rat(); !rational && (unit.Wobbles() || len(epsilon.Terms) > 1) {
		unit = exact.Int(1)
	}
	if len(epsilon.Terms) == 1 && !unit.Is(1) {
		return e.atomOf(ExpAtom, epsilon.Terms[0].Form()).Raised(unit).Form()
	}
	return e.atomOf(ExpAtom, e.Scale(epsilon, e.Field.Inv(unit))).Raised(unit).Form()
}

// expOfLarge peels off a power of the scale whose logarithm grows like f, which it adds to the
// basis if there is none.
func (e *Algebra) expOfLarge(f *Form, leading Term) *Form {
	if leading.Coef.Wobbles() {
		exact.Stuck("an exponent oscillates without bound, or is known only by its class")
	}
	w := e.scaleLike(f, leading)
	power := e.Field.Div(leading.Coef, e.Lead(w.log).Coef)
	return e.Mul(w.Raised(power).Form(), e.Exp(e.Sub(f, e.Scale(w.log, power))))
}

// scaleLike returns the scale whose logarithm has the same order as f. Since f outgrows a power
// of its own fastest scale, that scale lies above all those in f.
func (e *Algebra) scaleLike(f *Form, leading Term) *Atom {
	rank := f.Top.Rank + 1
	for ; rank < len(e.basis) && e.basis[rank].tier == f.Top.tier; rank++ {
		order := e.CompareGrowth(leading.Monomial, e.Lead(e.basis[rank].log).Monomial)
		if order == 0 {
			return e.basis[rank]
		}
		if order < 0 {
			break
		}
	}
	log := leading.Form()
	if f.Series && (!e.steady || !f.Wobbles) {
		if _, _, finite := e.Peel(f); !finite {
			log = e.Scale(f, e.Field.Inv(leading.Coef))
		}
	}
	return e.addScale(rank, &Atom{Depth: -1, tier: f.Top.tier, log: log, Wobbles: log.Wobbles, jumps: log.Jumps})
}

// Hyperbolic returns sinh f and cosh f.
func (e *Algebra) Hyperbolic(f *Form) Rotation {
	up := e.Exp(f)
	down := e.Inv(up)
	return Rotation{e.Scale(e.Sub(up, down), exact.Ratio(1, 2)), e.Scale(e.Add(up, down), exact.Ratio(1, 2))}
}
