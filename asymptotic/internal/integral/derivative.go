package integral

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// Derivative differentiates an elementary function by x. It is stuck on any other.
func Derivative(p shape.Positive, f shape.Sum, x string) shape.Sum {
	var terms []shape.Sum
	for _, t := range f {
		for i, factor := range t.Factors {
			if factor.Depends(x) {
				others := shape.Term{Coef: t.Coef, Factors: slices.Concat(t.Factors[:i], t.Factors[i+1:])}
				terms = append(terms, p.Mul(p.Of(others.Expr()), derivativeOfPower(p, factor, x)))
			}
		}
	}
	return p.Add(terms...)
}

func derivativeOfPower(p shape.Positive, f shape.Factor, x string) shape.Sum {
	var byBase, byExponent shape.Sum
	if shape.Depends(f.Base, x) {
		byBase = p.Mul(f.Exponent, derivativeOfBase(p, f.Base, x))
		if lower := p.Add(f.Exponent, shape.Int(-1)); len(lower) > 0 {
			byBase = p.Mul(byBase, p.Pow(p.Of(f.Base), lower))
		}
	}
	if f.Exponent.Depends(x) {
		byExponent = p.Mul(p.Of(f.Expr()), Derivative(p, f.Exponent, x))
		if f.Base.Op() != expr.OpE {
			byExponent = p.Mul(byExponent, p.Of(expr.New(expr.OpLog, f.Base)))
		}
	}
	return p.Add(byBase, byExponent)
}

func derivativeOfBase(p shape.Positive, e *expr.Expr, x string) shape.Sum {
	if e.Op() == expr.OpSymbol && e.Name() == x {
		return shape.Int(1)
	}
	one, square := expr.Int(1), func(y *expr.Expr) *expr.Expr { return expr.Pow(y, expr.Int(2)) }
	of := func(o expr.Op) *expr.Expr { return expr.New(o, e.Arg(0)) }
	var outer *expr.Expr
	switch e.Op() {
	case expr.OpAdd, expr.OpSub, expr.OpMul, expr.OpDiv, expr.OpNeg, expr.OpSqrt, expr.OpExp, expr.OpPow:
		return Derivative(p, p.Of(e), x)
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
		exact.Stuck("no derivative of %s is at hand", e.Unicode())
	}
	return p.Mul(p.Of(outer), Derivative(p, p.Of(e.Arg(0)), x))
}
