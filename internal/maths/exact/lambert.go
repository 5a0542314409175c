package exact

// maxLogMultiple bounds the k that are tried in W(k·log p·pᵏ) = k·log p.
const maxLogMultiple = 8

// LambertW returns the w ≥ −1 with w·eʷ = c.
func (f *Field) LambertW(c Const) Const { return f.lambert(kindLambertW, c) }

// LambertWLower returns the w ≤ −1 with w·eʷ = c.
func (f *Field) LambertWLower(c Const) Const {
	if f.Sign(c) >= 0 {
		Reject("takes the lower branch of Lambert's W at a number that is not negative")
	}
	return f.lambert(kindLambertWLower, c)
}

func (f *Field) lambert(branch kind, c Const) Const {
	sign, known := f.KnownSign(c)
	if known && sign == 0 {
		return Const{}
	}
	if sign <= 0 && f.Sign(f.Add(c, f.Exp(Int(-1)))) < 0 {
		Reject("takes Lambert's W of a number below −1/e")
	}
	for _, w := range f.likelyRoots(c) {
		side, known := f.KnownSign(f.Add(w, Int(1)))
		if known && (side == 0 || (side > 0) == (branch == kindLambertW)) && f.Mul(w, f.Exp(w)).Same(c) {
			return w
		}
	}
	return f.intern(symbol{kind: branch, arg: c, positive: sign > 0}).value
}

// likelyRoots returns the w for which c may be w·eʷ by its structure.
func (f *Field) likelyRoots(c Const) (roots []Const) {
	var exponent Const
	for _, p := range c.first().monomial {
		switch {
		case p.kind == kindExp:
			exponent = f.Add(exponent, p.arg.scaled(p.exponent))
		case p.kind == kindLog && p.arg.sum == nil:
			for k := 1; k <= maxLogMultiple; k++ {
				roots = append(roots, f.Mul(p.value, Int(k*c.first().coef.Sign())))
			}
		}
	}
	return append(roots, exponent)
}
