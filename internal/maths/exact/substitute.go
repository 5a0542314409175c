package exact

import (
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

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
	switch {
	case arg.Same(s.arg) && shift.Same(s.shift):
		return s.value
	case s.kind == kindBase:
		return arg
	case s.kind == kindZeta:
		return f.Zeta(arg, shift)
	case (s.kind == kindFloor || s.kind == kindCeil) && s.traits&fading != 0:
		Stuck("a floor has no limit at its jump")
	}
	return f.Apply(s.kind.op(), arg)
}

// Apply returns the function of x, for each function that a symbol can stand for.
func (f *Field) Apply(function expr.Op, x Const) (value Const) {
	switch function {
	case expr.OpExp:
		value = f.Exp(x)
	case expr.OpLog:
		value = f.Log(x)
	case expr.OpSin:
		value, _ = f.SinCos(x)
	case expr.OpCos:
		_, value = f.SinCos(x)
	case expr.OpAtan:
		value = f.Atan(x)
	case expr.OpAbs:
		value = f.Abs(x)
	case expr.OpFloor:
		value = f.Floor(x)
	case expr.OpCeil:
		value = f.Floor(x.Neg()).Neg()
	case expr.OpLambertW:
		value = f.LambertW(x)
	case expr.OpLambertWLower:
		value = f.LambertWLower(x)
	case expr.OpGamma:
		value = f.Gamma(x)
	case expr.OpHarmonic:
		value = f.Add(f.Digamma(f.Add(x, Int(1))), f.EulerGamma())
	case expr.OpZeta:
		value = f.Zeta(x, Int(1))
	default:
		panic(op.Unknown(function))
	}
	return value
}
