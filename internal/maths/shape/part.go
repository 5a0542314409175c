package shape

import (
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// Part writes t as its coefficient and the factors that do not match, times those that do.
func (t Term) Part(match func(Factor) bool) (rest, matched Term) {
	rest.Coef, matched.Coef = t.Coef, one
	for _, f := range t.Factors {
		if match(f) {
			matched.Factors = append(matched.Factors, f)
		} else {
			rest.Factors = append(rest.Factors, f)
		}
	}
	return rest, matched
}

// Scales returns the factors of an order of growth, with exponents that are free of the name: 2ⁿ is one
// base. The name is large, so its iterated logarithms are positive, and each is a base at most once.
func (p Positive) Scales(order *expr.Expr, name string) (scales []Factor) {
	logs := map[string]*expr.Expr{}
	named := order.Replace(func(e *expr.Expr) *expr.Expr {
		if op.LogDepth(e, name) <= 0 {
			return nil
		}
		logs[e.String()] = e
		return expr.Symbol(e.String())
	})
	for _, f := range p.Of(named).Product().Factors {
		if f = (Factor{f.Base.Substitute(logs), p.Of(f.Exponent.Expr().Substitute(logs))}); f.Exponent.Depends(name) {
			f = Factor{f.Expr(), Int(1)}
		}
		scales = append(scales, f)
	}
	return scales
}
