package shape

import (
	"cmp"
	"fmt"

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

// Powers writes |e| as a constant times powers of the sizes of the parts that hold the name. Each part
// keeps its spelling and its place, and no exponent holds the name: 2ⁿ is one part.
func (p Positive) Powers(e *expr.Expr, name string) (powers []Factor) {
	parts, standIns := map[string]*expr.Expr{}, map[string]string{}
	named := e.Replace(func(part *expr.Expr) *expr.Expr {
		o := part.Op()
		if !part.Has(name) || o == expr.OpMul || o == expr.OpDiv || o == expr.OpSqrt || o == expr.OpPow && !part.Arg(1).Has(name) {
			return nil
		}
		standIn := cmp.Or(standIns[part.String()], fmt.Sprint("#", len(parts)))
		parts[standIn], standIns[part.String()] = part, standIn
		return expr.Symbol(standIn)
	})
	// A part goes through the normal form as a positive name, unless a root of it may then have no value.
	known := Positive(func(name string) bool {
		if part := parts[name]; part != nil {
			return p.Holds(part) || !op.Occurs(part, expr.OpSub) && !op.Occurs(part, expr.OpNeg)
		}
		return p(name)
	})
	for _, f := range known.Of(named).Product().Factors {
		if f.Base = f.Base.Substitute(parts); f.Base.Has(name) {
			powers = append(powers, f)
		}
	}
	return powers
}
