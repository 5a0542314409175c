package asymptotic

import "github.com/ratecheck/ratecheck/internal/maths/exact"

// rotation is the sine and the cosine of one angle.
type rotation struct{ sin, cos *form }

// then applies the addition formulas.
func (e *engine) then(a, b rotation) rotation {
	return rotation{
		e.add(e.mul(a.sin, b.cos), e.mul(a.cos, b.sin)),
		e.sub(e.mul(a.cos, b.cos), e.mul(a.sin, b.sin)),
	}
}

// rotate takes any angle: whole turns drop out, and what is left of its unbounded part wobbles.
func (r *reader) rotate(angle *form) rotation {
	turn := r.Mul(exact.Int(2), r.Pi())
	w := r.wind(r.scale(angle, r.Inv(turn)))
	bounded := r.rotateBounded(r.scale(w.bounded, turn))
	if w.drift.empty() {
		return bounded
	}
	return r.then(r.spin(r.scale(w.drift, turn), w.density), bounded)
}

func (e *engine) rotateBounded(angle *form) rotation {
	if c, ok := angle.constant(); ok {
		sin, cos := e.SinCos(c)
		return rotation{constant(sin), constant(cos)}
	}
	_, near, small := e.dominance(angle)
	if small.empty() {
		return e.rotateBounded(near)
	}
	small, sign := e.oriented(small)
	return e.then(e.rotateBounded(near), rotation{e.scale(e.atomOf(sinAtom, small).form(), sign), e.atomOf(cosAtom, small).form()})
}

// oriented returns ±f with a positive first coefficient, so that f and −f share their atoms.
func (e *engine) oriented(f *form) (*form, exact.Const) {
	if sign, _ := e.KnownSign(f.terms[0].coef); sign < 0 {
		return e.neg(f), exact.Int(-1)
	}
	return f, exact.Int(1)
}

func (e *engine) atan(f *form) *form {
	if c, ok := f.constant(); ok {
		return constant(e.Atan(c))
	}
	size, near, small := e.dominance(f)
	switch {
	case size > 0:
		return e.sub(constant(e.Mul(e.Pi(), exact.Ratio(e.sign(f), 2))), e.atan(e.inv(f)))
	case small.empty():
		return e.atan(near)
	case size == 0:
		return e.add(e.atan(near), e.atan(e.div(small, e.plus(e.mul(near, f), 1))))
	}
	small, sign := e.oriented(small)
	// The derivative needs this atom, and the zero test needs it to be the older one.
	e.atomOf(unitAtom, e.mul(small, small))
	return e.scale(e.atomOf(atanAtom, small).form(), sign)
}

// inSimplestAngles rewrites the sines and cosines of small angles through those of the angles'
// terms and of their fractions, so that the addition formulas hold by structure.
func (e *engine) inSimplestAngles(f *form) *form {
	result := sorted()
	for _, t := range f.terms {
		product := constant(t.coef)
		for _, x := range t.monomial {
			value := x.form()
			switch x.kind {
			case sinAtom:
				value = e.rotateByTerms(x.epsilon).sin
			case cosAtom:
				value = e.rotateByTerms(x.epsilon).cos
			}
			product = e.mul(product, e.power(value, x.power))
		}
		result = e.add(result, product)
	}
	return result
}

func (e *engine) rotateByTerms(angle *form) rotation {
	result := rotation{sorted(), integer(1)}
	for _, t := range angle.terms {
		if e.growth(e.lead(single(t)).monomial) >= 0 {
			return e.rotateBounded(angle)
		}
		coef, _ := t.coef.Rat()
		multiple, small := coef.Num().Int()
		if !small || multiple == 0 || max(multiple, -multiple) > maxMultiple {
			multiple = 1
		}
		unit := e.scale(single(t), exact.Ratio(1, multiple))
		step := e.rotateBounded(unit)
		if len(t.monomial) == 1 && t.monomial[0].kind == atanAtom && unit.same(t.monomial[0].form()) {
			tangent := t.monomial[0].epsilon
			step.cos = e.power(e.plus(e.mul(tangent, tangent), 1), exact.Ratio(-1, 2))
			step.sin = e.mul(tangent, step.cos)
		}
		result = e.then(result, e.repeated(step, multiple))
	}
	return result
}

// repeated returns the rotation by a whole multiple of an angle.
func (e *engine) repeated(step rotation, multiple int) rotation {
	if multiple < 0 {
		step.sin, multiple = e.neg(step.sin), -multiple
	}
	result := step
	for range multiple - 1 {
		result = e.then(result, step)
	}
	return result
}
