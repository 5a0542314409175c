package exact

// Settle returns c with everything that fades replaced by 0, if that has a value.
func (f *Field) Settle(c Const) (limit Const, exists bool) {
	if !c.has(fading) {
		return c, true
	}
	zeros := map[*symbol]Const{}
	f.Spend(len(f.symbols) / 8)
	for _, s := range f.symbols {
		if s.kind == kindUnknown && s.traits&fading != 0 {
			zeros[s] = Const{}
		}
	}
	exists = Try(func() { limit = f.substitute(c, zeros) }) == nil
	return limit, exists
}

// substitute rebuilds c with the given values for some symbols, to which it adds those it derives.
func (f *Field) substitute(c Const, values map[*symbol]Const) Const {
	var result Const
	for _, t := range c.terms() {
		product := Rational(t.coef)
		for _, p := range t.monomial {
			value, known := values[p.symbol]
			if !known {
				value = f.rebuild(p.symbol, f.substitute(p.arg, values), f.substitute(p.shift, values))
				values[p.symbol] = value
			}
			if value.Same(p.value) {
				product = f.Mul(product, f.single(term{whole(1), monomial{p}}))
			} else {
				product = f.Mul(product, f.Pow(value, Rational(p.exponent)))
			}
		}
		result = f.Add(result, product)
	}
	return result
}

// rebuild applies the function of s to new arguments.
func (f *Field) rebuild(s *symbol, arg, shift Const) Const {
	if arg.Same(s.arg) && shift.Same(s.shift) {
		return s.value
	}
	switch s.kind {
	case kindExp:
		return f.Exp(arg)
	case kindLog:
		return f.Log(arg)
	case kindSin:
		sin, _ := f.SinCos(arg)
		return sin
	case kindCos:
		_, cos := f.SinCos(arg)
		return cos
	case kindAtan:
		return f.Atan(arg)
	case kindAbs:
		return f.Abs(arg)
	case kindFloor, kindCeil:
		return f.rebuildStep(s, arg)
	case kindLambertW:
		return f.LambertW(arg)
	case kindLambertWLower:
		return f.LambertWLower(arg)
	case kindGamma:
		return f.Gamma(arg)
	case kindHarmonic:
		return f.Add(f.Digamma(f.Add(arg, Int(1))), f.EulerGamma())
	case kindZeta:
		return f.Zeta(arg, shift)
	}
	return arg // a base stands for its argument
}

func (f *Field) rebuildStep(s *symbol, arg Const) Const {
	if s.traits&fading != 0 {
		Stuck("a floor has no limit at its jump")
	}
	if s.kind == kindCeil {
		return f.Floor(arg.Neg()).Neg()
	}
	return f.Floor(arg)
}
