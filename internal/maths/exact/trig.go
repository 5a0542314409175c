package exact

// SinCos returns the sine and the cosine of c.
func (f *Field) SinCos(c Const) (sin, cos Const) {
	halfTurns := f.multipleOfPi(c)
	quarters := halfTurns.Mul(whole(2)).Floor()
	if quarters.Sign() != 0 {
		c = f.Sub(c, f.Pi().scaled(quarters.Mul(Frac(1, 2))))
	}
	sin, cos = f.sinCosReduced(c, halfTurns.Sub(quarters.Mul(Frac(1, 2))))
	turned, _ := quarters.Sub(quarters.Mul(Frac(1, 4)).Floor().Mul(whole(4))).Int()
	for range turned {
		sin, cos = cos, sin.Neg()
	}
	return sin, cos
}

// multipleOfPi returns the rational coefficient of π in c.
func (f *Field) multipleOfPi(c Const) Rat {
	for _, t := range c.terms() {
		if s, ok := t.sole(); ok && s.kind == kindPi {
			return t.coef
		}
	}
	return Rat{}
}

// sinCosReduced takes a c whose multiple of π, halfTurns, lies in [0, 1/2).
func (f *Field) sinCosReduced(c Const, halfTurns Rat) (sin, cos Const) {
	terms := c.terms()
	switch {
	case len(terms) == 0:
		return Const{}, Int(1)
	case len(terms) == 1 && halfTurns.Cmp(Frac(1, 4)) > 0:
		cos, sin = f.SinCos(f.Sub(f.Pi().scaled(Frac(1, 2)), c))
		return sin, cos
	case len(terms) == 1 && halfTurns == Frac(1, 4):
		return f.sqrt(Ratio(1, 2)), f.sqrt(Ratio(1, 2))
	case len(terms) == 1 && halfTurns == Frac(1, 6):
		return Ratio(1, 2), f.sqrt(Ratio(3, 4))
	case len(terms) == 1 && halfTurns == Frac(1, 12):
		return f.Sub(f.sqrt(Ratio(3, 8)), f.sqrt(Ratio(1, 8))), f.Add(f.sqrt(Ratio(3, 8)), f.sqrt(Ratio(1, 8)))
	case halfTurns.Sign() == 0 && terms[0].coef.Sign() < 0:
		sin, cos = f.SinCos(c.Neg())
		return sin.Neg(), cos
	}
	if s, ok := terms[0].sole(); ok && s.kind == kindAtan && c.Same(s.value) {
		cos = f.Pow(f.Add(Int(1), f.Mul(s.arg, s.arg)), Ratio(-1, 2))
		return f.Mul(s.arg, cos), cos
	}
	return f.intern(symbol{kind: kindSin, arg: c}).value, f.intern(symbol{kind: kindCos, arg: c}).value
}

func (f *Field) sqrt(c Const) Const { return f.Pow(c, Ratio(1, 2)) }

// Atan returns the arctangent of c.
func (f *Field) Atan(c Const) Const {
	if c.Is(0) {
		return c
	}
	if c.first().coef.Sign() < 0 {
		return f.Atan(c.Neg()).Neg()
	}
	if square, rational := f.Mul(c, c).Rat(); rational && !c.has(boundless) {
		var halfTurns Rat
		switch square {
		case Frac(1, 3):
			halfTurns = Frac(1, 6)
		case whole(1):
			halfTurns = Frac(1, 4)
		case whole(3):
			halfTurns = Frac(1, 3)
		}
		if halfTurns.Sign() != 0 {
			return f.Mul(f.Pi().scaled(halfTurns), Int(f.Sign(c)))
		}
	}
	if r, rational := c.Rat(); rational && r.Cmp(whole(1)) > 0 {
		return f.Sub(f.Pi().scaled(Frac(1, 2)), f.Atan(Rational(r.inv())))
	}
	return f.intern(symbol{kind: kindAtan, arg: c}).value
}
