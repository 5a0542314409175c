package exact

// Abs returns |c|.
func (f *Field) Abs(c Const) Const {
	if sign, known := f.SplitSign(c); known {
		return f.Mul(c, Int(sign))
	}
	if c.first().coef.Sign() < 0 {
		c = c.Neg()
	}
	return f.intern(symbol{kind: kindAbs, arg: c}).value
}

// Floor returns the largest integer that is at most c, for a c that does not wobble.
func (f *Field) Floor(c Const) Const {
	if c.sum == nil {
		return Rational(c.rat.Floor())
	}
	if c.isWhole() {
		return c
	}
	if below, found := f.floorByIntervals(c); found {
		return Rational(below)
	}
	switch {
	case f.Sign(c) < 0:
		return f.intern(symbol{kind: kindCeil, arg: c.Neg(), positive: true}).value.Neg()
	case f.Sign(f.Sub(c, Int(1))) < 0:
		return Const{}
	}
	return f.intern(symbol{kind: kindFloor, arg: c, positive: true}).value
}

// isWhole reports whether c is a polynomial in integers, with integer coefficients.
func (c Const) isWhole() bool {
	for _, t := range c.terms() {
		if !t.coef.IsInt() {
			return false
		}
		for _, p := range t.monomial {
			integer := p.kind == kindFloor || p.kind == kindCeil || p.kind == kindPrime
			if !integer || !p.exponent.IsInt() || p.exponent.Sign() < 0 {
				return false
			}
		}
	}
	return true
}

// FloorInside returns the integer k for which c stays strictly between k and k + 1, and away
// from both, if numbers show that there is one.
func (f *Field) FloorInside(c Const) (Const, bool) {
	if c.sum == nil {
		return Rational(c.rat.Floor()), !c.rat.IsInt()
	}
	below, found := f.floorByIntervals(c)
	if !found {
		return Const{}, false
	}
	sign, _ := f.KnownSign(f.Sub(c, Rational(below)))
	return Rational(below), sign > 0
}
