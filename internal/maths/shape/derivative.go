package shape

import (
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// Derivative differentiates f by x. It reports false unless f is an elementary function of x.
func (p Positive) Derivative(f Sum, x string) (Sum, bool) {
	var terms []Sum
	for _, t := range f {
		for i, factor := range t.Factors {
			if !factor.Depends(x) {
				continue
			}
			slope, ok := p.derivativeOfPower(factor, x)
			if !ok {
				return nil, false
			}
			terms = append(terms, p.Mul(p.Of(t.Drop(i).Expr()), slope))
		}
	}
	return p.Add(terms...), true
}

func (p Positive) derivativeOfPower(f Factor, x string) (Sum, bool) {
	var byBase Sum
	if Depends(f.Base, x) {
		slope, ok := p.derivativeOfBase(f.Base, x)
		if !ok {
			return nil, false
		}
		byBase = p.Mul(f.Exponent, slope)
		if lower := p.Add(f.Exponent, Int(-1)); len(lower) > 0 {
			byBase = p.Mul(byBase, p.Pow(p.Of(f.Base), lower))
		}
	}
	byExponent, ok := p.Derivative(f.Exponent, x)
	if f.Exponent.Depends(x) {
		if byExponent = p.Mul(p.Of(f.Expr()), byExponent); f.Base.Op() != expr.OpE {
			byExponent = p.Mul(byExponent, p.Of(op.Log(f.Base)))
		}
	}
	return p.Add(byBase, byExponent), ok
}

func (p Positive) derivativeOfBase(e *expr.Expr, x string) (Sum, bool) {
	if e.Op() == expr.OpSymbol && e.Name() == x {
		return unit, true
	}
	one, square := expr.Int(1), func(y *expr.Expr) *expr.Expr { return expr.Pow(y, expr.Int(2)) }
	of := func(o expr.Op) *expr.Expr { return expr.New(o, e.Arg(0)) }
	var outer *expr.Expr
	switch e.Op() {
	case expr.OpAdd, expr.OpSub, expr.OpMul, expr.OpDiv, expr.OpNeg, expr.OpSqrt, expr.OpExp, expr.OpPow:
		return p.Derivative(p.Of(e), x)
	case expr.OpLog:
		outer = expr.Div(one, e.Arg(0))
	case expr.OpSin:
		outer = of(expr.OpCos)
	case expr.OpCos:
		outer = expr.Neg(of(expr.OpSin))
	case expr.OpTan:
		outer = expr.Add(one, square(e))
	case expr.OpAtan:
		outer = expr.Div(one, expr.Add(one, square(e.Arg(0))))
	case expr.OpSinh:
		outer = of(expr.OpCosh)
	case expr.OpCosh:
		outer = of(expr.OpSinh)
	case expr.OpTanh:
		outer = expr.Sub(one, square(e))
	default:
		return nil, false
	}
	inner, ok := p.Derivative(p.Of(e.Arg(0)), x)
	return p.Mul(p.Of(outer), inner), ok
}
