package series

import "github.com/ratecheck/ratecheck/internal/maths/exact"

// MaxMultiple is the largest k for which sin(k·x) is written in sin x and cos x.
const MaxMultiple = 8

// Rotation is the sine and the cosine of one angle.
type Rotation struct{ Sin, Cos *Form }

// Then applies the addition formulas.
func (e *Algebra) Then(a, b Rotation) Rotation {
	return Rotation{
		e.Add(e.Mul(a.Sin, b.Cos), e.Mul(a.Cos, b.Sin)),
		e.Sub(e.Mul(a.Cos, b.Cos), e.Mul(a.Sin, b.Sin)),
	}
}

// RotateBounded returns the sine and cosine of a bounded angle.
func (e *Algebra) RotateBounded(angle *Form) Rotation {
	if c, ok := angle.Constant(); ok {
		sin, cos := e.Field.SinCos(c)
		return Rotation{Constant(sin), Constant(cos)}
	}
	_, near, small := e.Dominance(angle)
	if small.Empty() {
		return e.RotateBounded(near)
	}
	small, sign := e.Oriented(small)
	return e.Then(e.RotateBounded(near), Rotation{e.Scale(e.atomOf(SinAtom, small).Form(), sign), e.atomOf(CosAtom, small).Form()})
}

// Oriented returns ±f with a positive first coefficient, so that f and −f share their atoms.
func (e *Algebra) Oriented(f *Form) (*Form, exact.Const) {
	if sign, _ := e.Field.KnownSign(f.Terms[0].Coef); sign < 0 {
		return e.Neg(f), exact.Int(-1)
	}
	return f, exact.Int(1)
}

// Atan returns the arctangent of f.
func (e *Algebra) Atan(f *Form) *Form {
	if c, ok := f.Constant(); ok {
		return Constant(e.Field.Atan(c))
	}
	size, near, small := e.Dominance(f)
	switch {
	case size > 0:
		return e.Sub(Constant(e.Field.Mul(e.Field.Pi(), exact.Ratio(e.Sign(f), 2))), e.Atan(e.Inv(f)))
	case small.Empty():
		return e.Atan(near)
	case size == 0:
		return e.Add(e.Atan(near), e.Atan(e.Div(small, e.Plus(e.Mul(near, f), 1))))
	}
	small, sign := e.Oriented(small)
	// The derivative needs this atom, and the zero test needs it to be the older one.
	e.atomOf(UnitAtom, e.Mul(small, small))
	return e.Scale(e.atomOf(AtanAtom, small).Form(), sign)
}

// inSimplestAngles rewrites the sines and cosines of small angles through those of the angles'
// terms and of their fractions, so that the addition formulas hold by structure.
func (e *Algebra) inSimplestAngles(f *Form) *Form {
	result := Zero()
	for _, t := range f.Terms {
		product := Constant(t.Coef)
		for _, x := range t.Monomial {
			value := x.Form()
			switch x.Kind {
			case SinAtom:
				value = e.rotateByTerms(x.Epsilon).Sin
			case CosAtom:
				value = e.rotateByTerms(x.Epsilon).Cos
			}
			product = e.Mul(product, e.Power(value, x.Power))
		}
		result = e.Add(result, product)
	}
	return result
}

func (e *Algebra) rotateByTerms(angle *Form) Rotation {
	result := Rotation{Zero(), Integer(1)}
	for _, t := range angle.Terms {
		if e.Size(Single(t)) >= 0 {
			return e.RotateBounded(angle)
		}
		coef, _ := t.Coef.Rat()
		multiple, small := coef.Num().Int()
		if !small || multiple == 0 || max(multiple, -multiple) > MaxMultiple {
			multiple = 1
		}
		unit := e.Scale(Single(t), exact.Ratio(1, multiple))
		step := e.RotateBounded(unit)
		if len(t.Monomial) == 1 && t.Monomial[0].Kind == AtanAtom && unit.Same(t.Monomial[0].Form()) {
			tangent := t.Monomial[0].Epsilon
			step.Cos = e.Power(e.Plus(e.Mul(tangent, tangent), 1), exact.Ratio(-1, 2))
			step.Sin = e.Mul(tangent, step.Cos)
		}
		result = e.Then(result, e.Repeated(step, multiple))
	}
	return result
}

// Repeated returns the rotation by a whole multiple of an angle.
func (e *Algebra) Repeated(step Rotation, multiple int) Rotation {
	if multiple < 0 {
		step.Sin, multiple = e.Neg(step.Sin), -multiple
	}
	result := step
	for range multiple - 1 {
		result = e.Then(result, step)
	}
	return result
}
