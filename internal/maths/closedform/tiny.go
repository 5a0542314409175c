package closedform

// ExpandTiny makes functions of a quantity too small for the precision into the start of their Taylor
// series, with an atom for the rest. That finds log(1 + e^(−10^30)), but hides some identities.
func (a *Algebra) ExpandTiny() { a.expandsTiny = true }

func (a *Algebra) isTiny(f Form) bool {
	return a.expandsTiny && len(f.top) > 0 && a.Enclose(f).Magnitude() < -int64(a.prec)
}

// remainder returns θ·u², where θ is within |u| of coefficient.
func (a *Algebra) remainder(function string, coefficient, u Form) Form {
	theta := a.Opaque(function+" remainder", a.prec.Add(a.Enclose(coefficient), a.Enclose(u).PlusMinus()), u)
	return a.Mul(theta, a.Mul(u, u))
}

// tinyExp returns e^f with the tiny terms of f expanded, if it has any.
func (a *Algebra) tinyExp(f Form) (Form, bool) {
	var tiny, rest polynomial
	for _, t := range f.top {
		if a.isTiny(Form{top: polynomial{t}, bottom: f.bottom}) {
			tiny = append(tiny, t)
		} else {
			rest = append(rest, t)
		}
	}
	if len(tiny) == 0 {
		return Form{}, false
	}
	u := a.quotient(tiny, f.bottom)
	series := a.Add(a.Add(fraction(1, 1), u), a.remainder("exp", fraction(1, 2), u))
	return a.Mul(a.Exp(a.quotient(rest, f.bottom)), series), true
}

// tinyLog returns log p with the terms that are tiny beside the largest expanded, if there are any.
func (a *Algebra) tinyLog(p polynomial) (Form, bool) {
	if !a.expandsTiny || len(p) < 2 {
		return Form{}, false
	}
	all := a.enclose(p)
	var tiny, rest polynomial
	for _, t := range p {
		if a.prec.Div(a.enclose(polynomial{t}), all).Magnitude() < -int64(a.prec) {
			tiny = append(tiny, t)
		} else {
			rest = append(rest, t)
		}
	}
	if len(tiny) == 0 || !a.enclose(rest).Positive() {
		return Form{}, false
	}
	u := a.quotient(tiny, rest)
	return a.Add(a.logOfPolynomial(rest), a.Sub(u, a.remainder("log", fraction(1, 2), u))), true
}
