package schedule

import (
	"fmt"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// separate writes e as pieces A(n)·G(X).
func (s *solver) separate(e *expr.Expr) total {
	switch {
	case op.HasClass(e) && (e.Has(s.x) || op.Occurs(e, expr.OpBigO)):
	case !e.Has(s.x):
		return single(e, one())
	case !e.Has(s.n) && (s.domain == Count || s.smooth(e)):
		return single(one(), e)
	}
	switch e.Op() {
	case expr.OpSum:
		return s.separateSum(e)
	case expr.OpPow:
		if e.Arg(1).Has(s.x) || e.Arg(1).Has(s.n) {
			return s.separateExponential(e, e.Arg(1), func(x *expr.Expr) *expr.Expr { return expr.Pow(e.Arg(0), x) })
		}
	case expr.OpExp:
		return s.separateExponential(e, e.Arg(0), op.Exp)
	case expr.OpSub:
		if exponent := s.exponentOf(e.Arg(1)); isOne(e.Arg(0)) && exponent != nil {
			// For v ≥ 0, 1 − exp(−v) is of the order of tanh v.
			return s.separate(expr.New(expr.OpTanh, expr.Neg(exponent)))
		}
	}
	args := make([]total, len(e.Args()))
	for i, arg := range e.Args() {
		args[i] = s.separate(arg)
	}
	return s.apply(e, args)
}

// apply combines the separated arguments of e.
func (s *solver) apply(e *expr.Expr, args []total) total {
	minusOne := single(expr.Int(-1), one())
	switch e.Op() {
	case expr.OpAdd:
		return args[0].plus(args[1])
	case expr.OpSub:
		return args[0].plus(s.product(minusOne, args[1]))
	case expr.OpNeg:
		return s.product(minusOne, args[0])
	case expr.OpMul:
		return s.product(args[0], args[1])
	case expr.OpDiv:
		return s.product(args[0], s.inverse(args[1]))
	case expr.OpSqrt:
		return s.power(args[0], half())
	case expr.OpPow:
		return s.power(args[0], e.Arg(1))
	}
	for i := range args {
		args[i] = s.nonNegative(args[i])
	}
	return s.applyMonotone(e, args)
}

// applyMonotone applies a rising function to arguments that are not negative.
func (s *solver) applyMonotone(e *expr.Expr, args []total) total {
	unit := single(one(), one())
	switch e.Op() {
	case expr.OpAbs:
		return args[0]
	case expr.OpTheta, expr.OpBigO:
		return args[0].roughly()
	case expr.OpMax:
		return slices.Concat(args...).roughly()
	case expr.OpMin:
		result := args[0]
		for _, arg := range args[1:] {
			result = minimum(result, arg)
		}
		return result
	case expr.OpTanh, expr.OpAtan:
		return minimum(args[0], unit)
	case expr.OpCeil:
		if slices.ContainsFunc(args[0], s.isPositive) {
			return slices.Concat(args[0], unit).roughly()
		}
	case expr.OpFloor:
		if s.isLarge(args[0]) {
			return args[0].roughly()
		}
	case expr.OpLog, expr.OpHarmonic:
		if s.isLarge(args[0]) {
			return logarithms(args[0])
		}
	}
	panic(s.entangled(e))
}

// entangled names the obstacle in an e that does not separate.
func (s *solver) entangled(e *expr.Expr) *exact.Failure {
	reason := fmt.Sprintf("does not separate into a function of %s times a function of %s", expr.Symbol(s.n).Unicode(), s.unknown().Unicode())
	if op.IsClass(e) {
		reason = "has no largest member to solve for"
	} else if !e.Has(s.n) {
		reason = "is not known to have a steady course for real " + s.unknown().Unicode()
	}
	return &exact.Failure{Kind: exact.Obstacle, Reason: e.Unicode() + " " + reason}
}

func (s *solver) isPositive(group least) bool {
	return !slices.ContainsFunc(group, func(p piece) bool { return s.signs(p.g) != expr.Greater })
}

// isLarge reports whether t tends to infinity whatever the unknown does, with no factor of
// any piece near 0.
func (s *solver) isLarge(t total) bool {
	large := false
	for _, p := range slices.Concat(t...) {
		if !s.atLeast(p.a, one(), s.n) || s.signs(p.g) != expr.Greater || s.hasPole(p.g) {
			return false
		}
		for _, e := range s.openEnds() {
			if !s.atLeast(s.towards(p.g, e), one(), s.x) {
				return false
			}
		}
		large = large || s.tendsTo(p.a, asymptotic.PlusInfinity)
	}
	return large && !t.hasMinimum()
}

// logarithms returns the order of the logarithm of a large total.
func logarithms(t total) total {
	var result total
	for _, p := range slices.Concat(t...) {
		result = slices.Concat(result,
			single(op.Log(expr.Add(one(), p.a)), one()),
			single(one(), op.Log(expr.Add(one(), p.g))))
	}
	return result.roughly()
}

// separateExponential splits the power e, if its base is constant and its exponent is a function
// of n plus one of the unknown.
func (s *solver) separateExponential(e, exponent *expr.Expr, power func(*expr.Expr) *expr.Expr) total {
	base := power(one())
	var terms total
	if exact.Try(func() { terms = s.separate(exponent) }) != nil || base.Has(s.x) || base.Has(s.n) || op.HasClass(base) || s.signs(base) != expr.Greater {
		panic(s.entangled(e))
	}
	a, g := one(), one()
	for _, p := range slices.Concat(terms...) {
		switch term := p.value(); {
		case p.rough || s.isMixed(term):
			panic(s.entangled(e))
		case term.Has(s.x):
			g = times(g, power(term))
		default:
			a = times(a, power(term))
		}
	}
	return single(a, g)
}

func (s *solver) separateSum(e *expr.Expr) total {
	index, low, high := e.Arg(1), e.Arg(2), e.Arg(3)
	over := func(term *expr.Expr) *expr.Expr { return expr.New(expr.OpSum, term, index, low, high) }
	outside, inside := s.pullOut(e)
	switch {
	case !isOne(outside):
		return s.separate(expr.Mul(outside, over(inside)))
	case op.IsSum(inside):
		return s.separate(expr.New(inside.Op(), over(inside.Arg(0)), over(inside.Arg(1))))
	case !isOne(low) || !s.positiveTerms(inside, index, low):
		panic(s.entangled(e))
	}
	// Unless it is empty, which checkEmptySums sees to, the sum is of the order that it has far out.
	order := s.order(expr.New(expr.OpSum, inside, index, low, s.unknown()), s.x)
	if len(s.polylog(order)) == 0 && !isOne(order) {
		panic(s.entangled(e))
	}
	return s.separate(s.at(order, high)).roughly()
}
