package asymptotic

import "github.com/ratecheck/ratecheck/internal/maths/exact"

func (e *engine) exp(f *form) *form {
	if c, ok := f.constant(); ok {
		return constant(e.Exp(c))
	}
	if inverted, rest := e.undoLogs(f); len(inverted) > 0 {
		return e.mul(inverted.form(), e.exp(rest))
	}
	if !f.series && len(f.terms) > 1 {
		// Term by term, exp(a + b) and exp(a)·exp(b) get the same structure.
		result := integer(1)
		for _, t := range f.terms {
			result = e.mul(result, e.exp(single(t)))
		}
		return result
	}
	size, near, small := e.dominance(f)
	if size > 0 {
		return e.expOfLarge(f)
	}
	return e.mul(e.exp(near), e.expOfSmall(small))
}

// undoLogs takes from f the terms c·log(1 + ε) and returns their exponential. It does so for
// iterated logarithms too, unless a series in f may be about to cancel them.
func (e *engine) undoLogs(f *form) (inverted monomial, rest *form) {
	var others []term
	for _, t := range f.terms {
		var base *atom
		if len(t.monomial) == 1 && t.monomial[0].power.Is(1) && !t.coef.Wobbles() {
			if x := t.monomial[0]; x.kind == logAtom {
				base = e.atomOf(unitAtom, x.epsilon)
			} else if x.depth > 0 && !f.series {
				base = e.iteratedLog(x.depth - 1)
			}
		}
		if base == nil {
			others = append(others, t)
		} else {
			inverted = e.product(inverted, base.raised(t.coef))
		}
	}
	return inverted, sorted(others...)
}

func (e *engine) expOfSmall(epsilon *form) *form {
	if epsilon.empty() {
		return integer(1)
	}
	// With the first coefficient pulled out, exp(−ε) is the inverse of exp(ε) by structure.
	unit := epsilon.terms[0].coef
	if _, rational := unit.Rat(); !rational && (unit.Wobbles() || len(epsilon.terms) > 1) {
		unit = exact.Int(1)
	}
	if len(epsilon.terms) == 1 && !unit.Is(1) {
		return e.atomOf(expAtom, epsilon.terms[0].form()).raised(unit).form()
	}
	return e.atomOf(expAtom, e.scale(epsilon, e.Inv(unit))).raised(unit).form()
}

// expOfLarge peels off a power of the scale whose logarithm grows like f, which it adds to the
// basis if there is none.
func (e *engine) expOfLarge(f *form) *form {
	leading := e.lead(f)
	if leading.coef.Wobbles() {
		exact.Stuck("an exponent oscillates without bound, or is known only by its class")
	}
	w := e.scaleLike(f, leading)
	power := e.Div(leading.coef, e.lead(w.log).coef)
	return e.mul(w.raised(power).form(), e.exp(e.sub(f, e.scale(w.log, power))))
}

// scaleLike returns the scale whose logarithm has the same order as f. Since f outgrows a power
// of its own fastest scale, that scale lies above all those in f.
func (e *engine) scaleLike(f *form, leading term) *atom {
	rank := f.top.rank + 1
	for ; rank < len(e.basis); rank++ {
		order := e.compareGrowth(leading.monomial, e.lead(e.basis[rank].log).monomial)
		if order == 0 {
			return e.basis[rank]
		}
		if order < 0 {
			break
		}
	}
	log := leading.form()
	if f.series {
		if _, _, finite := e.peel(f); !finite {
			log = e.scale(f, e.Inv(leading.coef))
		}
	}
	return e.addScale(rank, &atom{depth: -1, log: log, wobbles: log.wobbles})
}

// hyperbolic returns sinh f and cosh f.
func (e *engine) hyperbolic(f *form) rotation {
	up := e.exp(f)
	down := e.inv(up)
	return rotation{e.scale(e.sub(up, down), exact.Ratio(1, 2)), e.scale(e.add(up, down), exact.Ratio(1, 2))}
}
