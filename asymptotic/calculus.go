package asymptotic

import "github.com/ratecheck/ratecheck/internal/maths/exact"

// derivative differentiates by n, with bounded coefficients held still.
func (e *engine) derivative(f *form) *form {
	var terms []term
	for _, t := range f.terms {
		for _, x := range t.monomial {
			lowered := e.product(t.monomial, x.raised(exact.Int(-1)))
			terms = e.appendProducts(terms, e.derivativeOfAtom(x.atom), term{e.Mul(t.coef, x.power), lowered})
		}
	}
	return e.collect(terms)
}

func (e *engine) derivativeOfAtom(a *atom) *form {
	if a.kind == scaleAtom {
		if a.depth < 0 {
			return e.mul(a.form(), e.derivative(a.log))
		}
		return e.raise(e.ladder(a.depth), exact.Int(-1)).form()
	}
	var outer *form
	switch a.kind {
	case unitAtom:
		outer = integer(1)
	case expAtom:
		outer = a.form()
	case logAtom:
		outer = e.atomOf(unitAtom, a.epsilon).raised(exact.Int(-1)).form()
	case atanAtom:
		outer = e.atomOf(unitAtom, e.mul(a.epsilon, a.epsilon)).raised(exact.Int(-1)).form()
	case sinAtom:
		outer = e.atomOf(cosAtom, a.epsilon).form()
	case cosAtom:
		outer = e.neg(e.atomOf(sinAtom, a.epsilon).form())
	default:
		exact.Stuck("no derivative of Γ is at hand")
	}
	return e.mul(outer, e.derivative(a.epsilon))
}

// iteratedLog returns the scale log … log n, with so many logarithms.
func (e *engine) iteratedLog(depth int) *atom {
	w := e.n
	for range depth {
		w = e.logOfScale(w).top
	}
	return w
}

// ladder returns the product n·log n·log log n … of so many factors.
func (e *engine) ladder(length int) monomial {
	var m monomial
	for depth := range length {
		m = e.product(m, e.iteratedLog(depth).raised(exact.Int(1)))
	}
	return m
}

// compose returns f with at in the place of n.
func (e *engine) compose(f, at *form) *form {
	if at.same(e.n.form()) {
		return f
	}
	result := sorted()
	for _, t := range f.terms {
		product := constant(t.coef)
		for _, x := range t.monomial {
			product = e.mul(product, e.composeFactor(x, at))
		}
		result = e.add(result, product)
	}
	return result
}

func (e *engine) composeFactor(x factor, at *form) *form {
	switch {
	case x.kind == scaleAtom && x.depth >= 0:
		for range x.depth {
			at = e.log(at)
		}
		return e.power(at, x.power)
	case x.kind == scaleAtom:
		return e.exp(e.scale(e.compose(x.log, at), x.power))
	case x.kind == expAtom:
		return e.exp(e.scale(e.compose(x.epsilon, at), x.power))
	case x.kind == unitAtom:
		return e.power(e.plus(e.compose(x.epsilon, at), 1), x.power)
	case x.kind != logAtom:
		exact.Stuck("the terms of a sum grow in a way that cannot be shifted")
	}
	return e.power(e.log(e.plus(e.compose(x.epsilon, at), 1)), x.power)
}
