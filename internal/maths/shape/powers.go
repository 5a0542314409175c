package shape

import "github.com/ratecheck/ratecheck/expr"

// A LinearPower is |Slope·x + Offset|^Exponent or, if Logged, |log(Slope·x + Offset)|^Exponent.
// Its parts are free of x.
type LinearPower struct {
	Slope, Offset, Exponent Sum
	Logged                  bool
}

// LinearPowers writes |s| as a constant times such powers of the name. On a range where none of
// their bases is 0, s keeps its sign, and has a value everywhere or nowhere.
func (p Positive) LinearPowers(s Sum, name string) (powers []LinearPower, ok bool) {
	return p.appendLinearPowers(nil, s, unit, name)
}

func (p Positive) appendLinearPowers(powers []LinearPower, s, exponent Sum, name string) ([]LinearPower, bool) {
	if len(s) > 1 {
		top, bottom, ok := p.Rational(s, name)
		if ok {
			powers, ok = appendPolynomial(powers, top, exponent)
		}
		if !ok {
			return nil, false
		}
		return appendPolynomial(powers, bottom, exponent.Neg())
	}
	for _, f := range s.Product().Factors {
		raised, ok := p.Mul(f.Exponent, exponent), !f.Exponent.Depends(name)
		switch kind := f.Base.Op(); {
		case !ok, !Depends(f.Base, name):
		case kind == expr.OpSymbol:
			powers, ok = append(powers, LinearPower{Slope: unit, Exponent: raised}), f.Base.Name() == name
		case kind == expr.OpAbs:
			powers, ok = p.appendLinearPowers(powers, p.Of(f.Base.Arg(0)), raised, name)
		case kind == expr.OpLog:
			power := LinearPower{Exponent: raised, Logged: true}
			power.Slope, power.Offset, ok = p.Linear(p.Of(f.Base.Arg(0)), name)
			powers = append(powers, power)
		default:
			if ok = !p.Whole(f.Base); ok {
				powers, ok = p.appendLinearPowers(powers, p.Of(f.Base), raised, name)
			}
		}
		if !ok {
			return nil, false
		}
	}
	return powers, true
}

// appendPolynomial takes a polynomial that is a power of x, or that times a linear one.
func appendPolynomial(powers []LinearPower, coefs []Sum, exponent Sum) ([]LinearPower, bool) {
	for ; len(coefs) > 1 && len(coefs[0]) == 0; coefs = coefs[1:] {
		powers = append(powers, LinearPower{Slope: unit, Exponent: exponent})
	}
	if len(coefs) == 2 {
		powers = append(powers, LinearPower{Slope: coefs[1], Offset: coefs[0], Exponent: exponent})
	}
	return powers, len(coefs) == 1 || len(coefs) == 2
}

// DoubleFactorial returns x!! through Γ, in a form that holds for both parities and extends it to real x.
func DoubleFactorial(x *expr.Expr) *expr.Expr {
	one, two, pi := expr.Int(1), expr.Int(2), expr.New(expr.OpPi)
	half, odd := expr.Div(x, two), expr.Div(expr.Sub(one, expr.New(expr.OpCos, expr.Mul(pi, x))), expr.Int(4))
	return expr.Mul(expr.Mul(expr.Pow(two, half), expr.New(expr.OpFactorial, half)), expr.Pow(expr.Div(two, pi), odd))
}
