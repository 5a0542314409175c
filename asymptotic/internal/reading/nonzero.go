package reading

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// requireNonZero checks that a divisor whose bracket reaches 0 is never 0 itself.
func (s Squeezer) requireNonZero(e *expr.Expr, x Bracket) {
	if s.SignOf(x.Low)*s.SignOf(x.High) <= 0 && !s.neverZero(e) {
		exact.Stuck("cannot show that %s is never 0", e.Unicode())
	}
}

func (s Squeezer) neverZero(e *expr.Expr) bool {
	switch e.Op() {
	case expr.OpMul, expr.OpDiv:
		return s.neverZero(e.Arg(0)) && s.neverZero(e.Arg(1))
	case expr.OpPow, expr.OpSqrt, expr.OpAbs, expr.OpNeg:
		return s.neverZero(e.Arg(0))
	case expr.OpSin, expr.OpCos, expr.OpTan:
		if s.WholeValued(e.Arg(0)) { // π is irrational
			return s.neverZero(e.Arg(0))
		}
	case expr.OpSequence, expr.OpExp:
		return true
	}
	x := s.Squeeze(e)
	if e.Op() == expr.OpAdd && s.SignOf(x.Low) == 0 {
		return !slices.ContainsFunc(e.Args(), func(arg *expr.Expr) bool { return s.SignOf(s.Squeeze(arg).Low) < 0 }) &&
			slices.ContainsFunc(e.Args(), s.neverZero)
	}
	// An unknown sequence is positive, and a class stands for the members that are not 0.
	return op.IsClass(e) || e.Op() == expr.OpSymbol && x.High.Infinite > 0 || s.SignOf(x.Low)*s.SignOf(x.High) > 0
}
