package schedule

import (
	"cmp"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// The engine knows what holds for large values only. This file proves what holds on the whole
// domain of the unknown, from the shape of an expression that is free of n. A set of signs is an
// expr.Relation to 0.

func nonNegative(signs expr.Relation) bool { return signs&expr.Less == 0 }

// signs returns a set that holds every sign which g takes where it is defined.
func (s *solver) signs(g *expr.Expr) expr.Relation {
	if !s.afford(g) {
		return op.AnySign
	}
	if !g.Has(s.x) {
		return cmp.Or(orZero(func() expr.Relation { return s.sign(g) }), op.AnySign)
	}
	switch g.Op() {
	case expr.OpSymbol, expr.OpExp, expr.OpCosh:
		return expr.Greater
	case expr.OpMul:
		return exact.MulSigns(s.signs(g.Arg(0)), s.signs(g.Arg(1)))
	case expr.OpDiv:
		return exact.MulSigns(s.signs(g.Arg(0)), s.signs(g.Arg(1))&^expr.Equal)
	case expr.OpNeg:
		return op.Mirror(s.signs(g.Arg(0)))
	case expr.OpAtan, expr.OpTanh, expr.OpSinh:
		return s.signs(g.Arg(0))
	case expr.OpSqrt, expr.OpAbs:
		return expr.Greater | s.signs(g.Arg(0))&expr.Equal
	case expr.OpSum:
		return s.signsOfSum(g)
	case expr.OpPow, expr.OpCeil, expr.OpFactorial, expr.OpGamma, expr.OpHarmonic:
		if base := s.signs(g.Arg(0)); nonNegative(base) {
			return expr.Greater | base
		}
	case expr.OpMin, expr.OpMax:
		var signs expr.Relation
		for _, arg := range g.Args() {
			signs |= s.signs(arg)
		}
		return signs
	case expr.OpAdd:
		if signs := exact.AddSigns(s.signs(g.Arg(0)), s.signs(g.Arg(1))); signs != op.AnySign {
			return signs
		}
	}
	return s.signsByTrend(g)
}

func (s *solver) signsOfSum(sum *expr.Expr) expr.Relation {
	outside, inside := s.pullOut(sum)
	low, high := sum.Arg(2), sum.Arg(3)
	if !s.positiveTerms(inside, sum.Arg(1), low) {
		return op.AnySign
	}
	signs := expr.Greater
	if !nonNegative(s.signs(expr.Sub(high, low))) {
		signs |= expr.Equal
	}
	return exact.MulSigns(s.signs(outside), signs)
}

// positiveTerms reports whether term is positive for each index from the integer low on.
func (s *solver) positiveTerms(term, index, low *expr.Expr) bool {
	if !isInteger(low) || term.Has(s.x) || term.Has(s.n) {
		return false
	}
	counter := *s
	counter.x, counter.domain = index.Name(), Count
	return counter.signs(counter.at(term, expr.Add(index, expr.Sub(low, one())))) == expr.Greater
}

// signsByTrend bounds a strictly monotone g by its values at the ends of the domain.
func (s *solver) signsByTrend(g *expr.Expr) expr.Relation {
	least, most := low, high
	switch s.trend(g) {
	case expr.Greater:
	case expr.Less:
		least, most = high, low
	default:
		return op.AnySign
	}
	if at := s.signAt(g, least); nonNegative(at) {
		return expr.Greater | at
	}
	if at := s.signAt(g, most); nonNegative(op.Mirror(at)) {
		return expr.Less | at
	}
	return op.AnySign
}

// signAt returns the sign of g at an end. A limit of 0 that is never reached has no sign at all.
func (s *solver) signAt(g *expr.Expr, e end) expr.Relation {
	if !s.isOpen(e) {
		return s.signs(s.at(g, one()))
	}
	switch b := orZero(func() asymptotic.Behaviour { return s.limit(s.towards(g, e), s.x) }); {
	case b.Kind == asymptotic.Zero:
		return 0
	case b.Kind == asymptotic.PlusInfinity:
		return expr.Greater
	case b.Kind == asymptotic.MinusInfinity:
		return expr.Less
	case b.Value != nil:
		return s.signs(b.Value)
	}
	return op.AnySign
}

// trend returns Greater if g rises strictly, Less if it falls strictly, Equal if it is constant,
// and else some larger set.
func (s *solver) trend(g *expr.Expr) expr.Relation {
	if !s.afford(g) {
		return op.AnySign
	}
	if !g.Has(s.x) {
		return expr.Equal
	}
	switch g.Op() {
	case expr.OpSymbol:
		return expr.Greater
	case expr.OpSub:
		return exact.AddSigns(s.trend(g.Arg(0)), op.Mirror(s.trend(g.Arg(1))))
	case expr.OpMul:
		return exact.AddSigns(exact.MulSigns(s.trend(g.Arg(0)), s.signs(g.Arg(1))), exact.MulSigns(s.signs(g.Arg(0)), s.trend(g.Arg(1))))
	case expr.OpDiv:
		return s.trend(expr.Mul(g.Arg(0), expr.Pow(g.Arg(1), expr.Int(-1))))
	case expr.OpPow:
		if s.signs(g.Arg(0)) == expr.Greater {
			return s.trend(expr.Mul(g.Arg(1), op.Log(g.Arg(0))))
		}
	}
	direction := op.Of(g.Op()).Trend
	if direction != op.StrictlyRising && direction != op.StrictlyFalling {
		return op.AnySign
	}
	trend := expr.Equal
	for _, arg := range g.Args() {
		trend = exact.AddSigns(trend, s.trend(arg))
	}
	if direction == op.StrictlyFalling {
		return op.Mirror(trend)
	}
	return trend
}

// smooth reports whether g is made of functions that the engine, whose variable is an integer,
// treats as it would for a real one.
func (s *solver) smooth(g *expr.Expr) bool {
	return !g.Any(func(e *expr.Expr) bool {
		switch e.Op() {
		case expr.OpFloor, expr.OpCeil, expr.OpSin, expr.OpCos, expr.OpTan, expr.OpSum, expr.OpZeta, expr.OpBinomial:
			return e.Has(s.x)
		case expr.OpPow:
			return e.Arg(1).Has(s.x) && s.signs(e.Arg(0)) != expr.Greater
		}
		return false
	})
}

// hasPole reports whether g may be unbounded inside the domain, as 1/log x is near 1.
func (s *solver) hasPole(g *expr.Expr) bool { return s.domain != Count && s.mayBeSingular(g) }

// mayBeSingular reports whether a part of g may meet a pole of its function somewhere in the domain.
func (s *solver) mayBeSingular(g *expr.Expr) bool {
	mayVanish := func(e *expr.Expr) bool { return e.Has(s.x) && s.signs(e)&expr.Equal != 0 }
	return g.Any(func(e *expr.Expr) bool {
		switch e.Op() {
		case expr.OpDiv:
			return mayVanish(e.Arg(1))
		case expr.OpLog:
			return mayVanish(e.Arg(0))
		case expr.OpPow:
			return mayVanish(e.Arg(0)) && s.signs(e.Arg(1)) != expr.Greater
		case expr.OpGamma, expr.OpFactorial, expr.OpHarmonic:
			return e.Has(s.x) && s.signs(e.Arg(0)) != expr.Greater
		}
		return false
	})
}
