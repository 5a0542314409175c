// Package shape is the one normal form in which trees are matched, so that spelling does not decide.
//
// A tree becomes a flat sum of terms, each a rational times a product of powers, sorted by structure.
// Commuting, negating and regrouping give the same form. The form has the value of the tree, and has
// one exactly where the tree does: x/x, (√x)² and log x − log x keep their x, unless the caller says
// that x is positive. A class such as O(1) stays the node that it is, so that two of them never cancel.
package shape

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// A Sum has no two terms alike. The empty sum is 0. Like its parts, it is never changed.
type Sum []Term

// A Term is Coef times its Factors. Coef is 0 only to keep the domain of factors that cancelled.
type Term struct {
	Coef    *big.Rat
	Factors []Factor
}

// A Factor is a power of a tree in normal form: √x is x^(1/2), and exp x is e^x.
type Factor struct {
	Base     *expr.Expr
	Exponent Sum
}

// Monic returns the product of factors that are in order, with the coefficient 1.
func Monic(factors ...Factor) Term { return Term{one, factors} }

func rational(r *big.Rat) Sum {
	if r.Sign() == 0 {
		return nil
	}
	return Sum{{Coef: r}}
}

// Rat returns s if it is a rational number.
func (s Sum) Rat() (*big.Rat, bool) {
	switch {
	case len(s) == 0:
		return new(big.Rat), true
	case len(s) == 1 && len(s[0].Factors) == 0:
		return s[0].Coef, true
	}
	return nil, false
}

// Int returns s if it is an integer that fits 32 bits.
func (s Sum) Int() (int, bool) {
	if len(s) == 0 {
		return 0, true
	}
	if r, ok := s.Rat(); ok && r.IsInt() && r.Num().BitLen() < 32 {
		return int(r.Num().Int64()), true
	}
	return 0, false
}

// Same reports whether two sums are one function by their structure.
func (s Sum) Same(other Sum) bool {
	return slices.EqualFunc(s, other, func(a, b Term) bool { return equal(a.Coef, b.Coef) && a.alike(b) })
}

func (t Term) alike(other Term) bool {
	return slices.EqualFunc(t.Factors, other.Factors, func(f, g Factor) bool { return Same(f.Base, g.Base) && f.Exponent.Same(g.Exponent) })
}

// Same is Equal for trees, except that two equal classes are independent.
func Same(a, b *expr.Expr) bool {
	switch {
	case a == b:
		return true
	case a.Op() != b.Op() || a.Name() != b.Name() || a.Op().IsClass():
		return false
	case a.Op() == expr.OpNumber || a.Op() == expr.OpRecurrence:
		return a.Equal(b)
	}
	return slices.EqualFunc(a.Args(), b.Args(), Same)
}

func orderTrees(a, b *expr.Expr) int {
	if order := cmp.Or(cmp.Compare(a.Op(), b.Op()), cmp.Compare(a.Name(), b.Name())); order != 0 {
		return order
	}
	if a.Op() == expr.OpNumber {
		x, y := a.Decimal(), b.Decimal()
		return cmp.Or(cmp.Compare(x.Exponent(), y.Exponent()), x.Coefficient().Cmp(y.Coefficient()))
	}
	return slices.CompareFunc(a.Args(), b.Args(), orderTrees)
}

func orderFactors(f, g Factor) int {
	if order := orderTrees(f.Base, g.Base); order != 0 {
		return order
	}
	return slices.CompareFunc(g.Exponent, f.Exponent, func(s, t Term) int {
		if order := orderTerms(s, t); order != 0 || equal(s.Coef, t.Coef) {
			return order
		}
		return s.Coef.Cmp(t.Coef)
	})
}

// orderTerms ignores the coefficients, and puts a number last.
func orderTerms(s, t Term) int {
	if len(s.Factors) == 0 || len(t.Factors) == 0 {
		return len(t.Factors) - len(s.Factors)
	}
	return slices.CompareFunc(s.Factors, t.Factors, orderFactors)
}

// Expr returns s as a tree, which starts with a positive term if it has one.
func (s Sum) Expr() *expr.Expr {
	if len(s) == 0 {
		return expr.Int(0)
	}
	first := max(0, slices.IndexFunc(s, func(t Term) bool { return t.Coef.Sign() > 0 }))
	result := s[first].Expr()
	for i, t := range s {
		switch {
		case i == first:
		case t.Coef.Sign() < 0:
			result = expr.Sub(result, t.size())
		default:
			result = expr.Add(result, t.size())
		}
	}
	return result
}

// Expr returns t as a tree, with the negative powers under one bar.
func (t Term) Expr() *expr.Expr {
	if t.Coef.Sign() < 0 {
		return expr.Neg(t.size())
	}
	return t.size()
}

// size is Expr without the sign of the coefficient.
func (t Term) size() *expr.Expr {
	var sides [2]*expr.Expr
	put := func(side int, e *expr.Expr) {
		if sides[side] != nil {
			e = expr.Mul(sides[side], e)
		}
		sides[side] = e
	}
	for side, number := range [2]*big.Int{t.Coef.Num(), t.Coef.Denom()} {
		if number.BitLen() != 1 {
			put(side, expr.Number(decimal.NewFromBigInt(number, 0).Abs()))
		}
	}
	for _, f := range t.Factors {
		if p, ok := f.Exponent.Rat(); ok && p.Sign() < 0 {
			put(1, Factor{f.Base, f.Exponent.Neg()}.Expr())
		} else {
			put(0, f.Expr())
		}
	}
	if sides[0] == nil {
		sides[0] = expr.Int(1)
	}
	if sides[1] == nil {
		return sides[0]
	}
	return expr.Div(sides[0], sides[1])
}

// Expr returns f as a tree.
func (f Factor) Expr() *expr.Expr {
	switch p, ok := f.Exponent.Rat(); {
	case ok && isOne(p):
		return f.Base
	case f.Base.Op() == expr.OpE:
		return op.Exp(f.Exponent.Expr())
	case ok && equal(p, half):
		return expr.New(expr.OpSqrt, f.Base)
	}
	return expr.Pow(f.Base, f.Exponent.Expr())
}
