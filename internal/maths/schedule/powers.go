package schedule

import (
	"math/big"
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

func one() *expr.Expr { return expr.Int(1) }

func isOne(e *expr.Expr) bool { return e.Op() == expr.OpNumber && e.Equal(one()) }

func half() *expr.Expr { return expr.Div(one(), expr.Int(2)) }

func times(x, y *expr.Expr) *expr.Expr {
	switch {
	case isOne(x):
		return y
	case isOne(y):
		return x
	}
	return expr.Mul(x, y)
}

func reciprocal(e *expr.Expr) *expr.Expr {
	switch {
	case isOne(e):
		return e
	case e.Op() == expr.OpDiv && isOne(e.Arg(0)):
		return e.Arg(1)
	}
	return expr.Div(one(), e)
}

func raise(base, exponent *expr.Expr) *expr.Expr {
	if isOne(base) || isOne(exponent) {
		return base
	}
	return expr.Pow(base, exponent)
}

func isInteger(e *expr.Expr) bool {
	return e.Op() == expr.OpNumber && e.Decimal().IsInteger() || e.Op() == expr.OpNeg && isInteger(e.Arg(0))
}

// core strips constant factors from g, and an outer power if one factor holds the unknown.
func (s *solver) core(g *expr.Expr) shape.Factor {
	powers := s.form.Powers(g, s.x)
	if len(powers) == 1 {
		return powers[0]
	}
	return shape.Factor{Base: shape.Term{Coef: big.NewRat(1, 1), Factors: powers}.Expr(), Exponent: shape.Int(1)}
}

// polylog returns the factors of an order, the fastest first, or nil unless all are powers of the
// unknown and its iterated logarithms.
func (s *solver) polylog(order *expr.Expr) []shape.Factor {
	powers := s.form.Powers(order, s.x)
	depth := func(f shape.Factor) int { return op.LogDepth(f.Base, s.x) }
	if slices.ContainsFunc(powers, func(f shape.Factor) bool { return depth(f) < 0 }) {
		return nil
	}
	slices.SortStableFunc(powers, func(f, g shape.Factor) int { return depth(f) - depth(g) })
	return powers
}
