package schedule

import (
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
	switch len(powers) {
	case 0:
		return shape.Factor{Base: g, Exponent: shape.Int(1)}
	case 1:
		return powers[0]
	}
	for i, f := range powers {
		// They are powers of sizes: (log² x)^(1/4) has a value below x = 1, and √(log x) has none.
		if _, whole := f.Exponent.Int(); !whole && !s.isOwnSize(f.Base) {
			powers[i].Base = op.Abs(f.Base)
		}
	}
	return shape.Factor{Base: shape.Monic(powers...).Expr(), Exponent: shape.Int(1)}
}

// isOwnSize reports whether e is never negative, even outside this region of the parameters: the
// condition of one region may be put forward for all.
func (s *solver) isOwnSize(e *expr.Expr) bool {
	if e.Op() == expr.OpPow {
		if k, whole := s.form.Of(e.Arg(1)).Int(); whole && k%2 == 0 {
			return true
		}
	}
	return s.form.Holds(e) || e.Op() == expr.OpAbs || len(e.Names()) == 1 && nonNegative(s.signs(e))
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
