package series

import "github.com/ratecheck/ratecheck/internal/maths/exact"

// Derivative differentiates by n, with bounded coefficients held still.
func (e *Algebra) Derivative(f *Form) *Form {
	var terms []Term
	for _, t := range f.Terms {
		for _, x := range t.Monomial {
			lowered := e.Product(t.Monomial, x.Raised(exact.Int(-1)))
			terms = e.AppendProducts(terms, e.derivativeOfAtom(x.Atom), Term{e.Field.Mul(t.Coef, x.Power), lowered})
		}
	}
	return e.Collect(terms)
}

func (e *Algebra) derivativeOfAtom(a *Atom) *Form {
	if a.jumps {
		exact.Stuck("log* has no derivative")
	}
	if a.Kind == ScaleAtom {
		if a.Depth < 0 {
			return e.Mul(a.Form(), e.Derivative(a.log))
		}
		return e.Raise(e.Ladder(a.Depth), exact.Int(-1)).Form()
	}
	var outer *Form
	switch a.Kind {
	case UnitAtom:
		outer = Integer(1)
	case ExpAtom:
		outer = a.Form()
	case LogAtom:
		outer = e.atomOf(UnitAtom, a.Epsilon).Raised(exact.Int(-1)).Form()
	case AtanAtom:
		outer = e.atomOf(UnitAtom, e.Mul(a.Epsilon, a.Epsilon)).Raised(exact.Int(-1)).Form()
	case SinAtom:
		outer = e.atomOf(CosAtom, a.Epsilon).Form()
	case CosAtom:
		outer = e.Neg(e.atomOf(SinAtom, a.Epsilon).Form())
	default:
		exact.Stuck("no derivative of Γ or W is at hand")
	}
	return e.Mul(outer, e.Derivative(a.Epsilon))
}

// IteratedLog returns the scale log … log n, with so many logarithms.
func (e *Algebra) IteratedLog(depth int) *Atom {
	w := e.N
	for range depth {
		w = e.logOfScale(w).Top
	}
	return w
}

// Ladder returns the product n·log n·log log n … of so many factors.
func (e *Algebra) Ladder(length int) Monomial {
	var m Monomial
	for depth := range length {
		m = e.Product(m, e.IteratedLog(depth).Raised(exact.Int(1)))
	}
	return m
}

// Compose returns f with at in the place of n.
func (e *Algebra) Compose(f, at *Form) *Form {
	if at.Same(e.N.Form()) {
		return f
	}
	result := Zero()
	for _, t := range f.Terms {
		product := Constant(t.Coef)
		for _, x := range t.Monomial {
			product = e.Mul(product, e.composeFactor(x, at))
		}
		result = e.Add(result, product)
	}
	return result
}

func (e *Algebra) composeFactor(x Factor, at *Form) *Form {
	switch {
	case x.jumps:
		exact.Stuck("the terms of a sum hold log*")
	case x.Kind == ScaleAtom && x.Depth >= 0:
		for range x.Depth {
			at = e.Log(at)
		}
		return e.Power(at, x.Power)
	case x.Kind == ScaleAtom:
		return e.Exp(e.Scale(e.Compose(x.log, at), x.Power))
	case x.Kind == ExpAtom:
		return e.Exp(e.Scale(e.Compose(x.Epsilon, at), x.Power))
	case x.Kind == UnitAtom:
		return e.Power(e.Plus(e.Compose(x.Epsilon, at), 1), x.Power)
	case x.Kind != LogAtom:
		exact.Stuck("the terms of a sum grow in a way that cannot be shifted")
	}
	return e.Power(e.Log(e.Plus(e.Compose(x.Epsilon, at), 1)), x.Power)
}
