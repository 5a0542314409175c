package schedule

import (
	"fmt"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
)

func isClass(e *expr.Expr) bool { return e.Op().IsClass() }

func isBigO(e *expr.Expr) bool { return e.Op() == expr.OpBigO }

// separate writes e as pieces A(n)·G(X).
func (s *solver) separate(e *expr.Expr) (total, error) {
	switch {
	case e.Any(isClass) && (e.Has(s.x) || e.Any(isBigO)):
	case !e.Has(s.x):
		return single(e, one()), nil
	case !e.Has(s.n) && (s.domain == Count || s.smooth(e)):
		return single(one(), e), nil
	}
	switch e.Op() {
	case expr.OpSum:
		return s.separateSum(e)
	case expr.OpPow:
		if e.Arg(1).Has(s.x) || e.Arg(1).Has(s.n) {
			return s.separateExponential(e, e.Arg(1), func(x *expr.Expr) *expr.Expr { return expr.Pow(e.Arg(0), x) })
		}
	case expr.OpExp:
		return s.separateExponential(e, e.Arg(0), func(x *expr.Expr) *expr.Expr { return expr.New(expr.OpExp, x) })
	case expr.OpSub:
		if exponent := s.exponentOf(e.Arg(1)); isOne(e.Arg(0)) && exponent != nil {
			// For v ≥ 0, 1 − exp(−v) is of the order of tanh v.
			return s.separate(expr.New(expr.OpTanh, expr.Neg(exponent)))
		}
	}
	args := make([]total, len(e.Args()))
	for i, arg := range e.Args() {
		var err error
		if args[i], err = s.separate(arg); err != nil {
			return nil, err
		}
	}
	return s.apply(e, args)
}

// apply combines the separated arguments of e.
func (s *solver) apply(e *expr.Expr, args []total) (total, error) {
	minusOne := single(expr.Int(-1), one())
	switch e.Op() {
	case expr.OpAdd:
		return args[0].plus(args[1]), nil
	case expr.OpSub:
		negative, err := s.product(minusOne, args[1])
		return args[0].plus(negative), err
	case expr.OpNeg:
		return s.product(minusOne, args[0])
	case expr.OpMul:
		return s.product(args[0], args[1])
	case expr.OpDiv:
		inverse, err := s.inverse(args[1])
		if err != nil {
			return nil, err
		}
		return s.product(args[0], inverse)
	case expr.OpSqrt:
		return s.power(args[0], half())
	case expr.OpPow:
		return s.power(args[0], e.Arg(1))
	}
	for i := range args {
		var err error
		if args[i], err = s.nonNegative(args[i]); err != nil {
			return nil, err
		}
	}
	return s.applyMonotone(e, args)
}

// applyMonotone applies a rising function to arguments that are not negative.
func (s *solver) applyMonotone(e *expr.Expr, args []total) (total, error) {
	unit := single(one(), one())
	switch e.Op() {
	case expr.OpAbs:
		return args[0], nil
	case expr.OpTheta, expr.OpBigO:
		return args[0].roughly(), nil
	case expr.OpMax:
		return slices.Concat(args...).roughly(), nil
	case expr.OpMin:
		result := args[0]
		for _, arg := range args[1:] {
			var err error
			if result, err = minimum(result, arg); err != nil {
				return nil, err
			}
		}
		return result, nil
	case expr.OpTanh, expr.OpAtan:
		return minimum(args[0], unit)
	case expr.OpCeil:
		if slices.ContainsFunc(args[0], s.isPositive) {
			return slices.Concat(args[0], unit).roughly(), nil
		}
	case expr.OpFloor:
		if s.isLarge(args[0]) {
			return args[0].roughly(), nil
		}
	case expr.OpLog, expr.OpHarmonic:
		if s.isLarge(args[0]) {
			return logarithms(args[0]), nil
		}
	}
	return nil, s.entangled(e)
}

func (s *solver) entangled(e *expr.Expr) error {
	if isClass(e) {
		return fmt.Errorf("%s has no largest member to solve for", e.Unicode())
	}
	if !e.Has(s.n) {
		return fmt.Errorf("%s is not known to have a steady course for real %s", e.Unicode(), s.unknown().Unicode())
	}
	return fmt.Errorf("%s does not separate into a function of %s times a function of %s",
		e.Unicode(), expr.Symbol(s.n).Unicode(), s.unknown().Unicode())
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
			single(logOf(expr.Add(one(), p.a)), one()),
			single(one(), logOf(expr.Add(one(), p.g))))
	}
	return result.roughly()
}

// separateExponential splits the power e, if its base is constant and its exponent is a function
// of n plus one of the unknown.
func (s *solver) separateExponential(e, exponent *expr.Expr, power func(*expr.Expr) *expr.Expr) (total, error) {
	base := power(one())
	terms, err := s.separate(exponent)
	if err != nil || base.Has(s.x) || base.Has(s.n) || base.Any(isClass) || s.signs(base) != expr.Greater {
		return nil, s.entangled(e)
	}
	a, g := one(), one()
	for _, p := range slices.Concat(terms...) {
		switch term := times(p.a, p.g); {
		case p.rough || term.Has(s.x) && term.Has(s.n):
			return nil, s.entangled(e)
		case term.Has(s.x):
			g = times(g, power(term))
		default:
			a = times(a, power(term))
		}
	}
	return single(a, g), nil
}

func (s *solver) separateSum(e *expr.Expr) (total, error) {
	index, low, high := e.Arg(1), e.Arg(2), e.Arg(3)
	over := func(term *expr.Expr) *expr.Expr { return expr.New(expr.OpSum, term, index, low, high) }
	outside, inside := s.pullOut(e)
	switch {
	case !isOne(outside):
		return s.separate(expr.Mul(outside, over(inside)))
	case inside.Op() == expr.OpAdd || inside.Op() == expr.OpSub:
		return s.separate(expr.New(inside.Op(), over(inside.Arg(0)), over(inside.Arg(1))))
	case !isOne(low) || !s.positiveTerms(inside, index, low):
		return nil, s.entangled(e)
	}
	// Unless it is empty, which checkEmptySums sees to, the sum is of the order that it has far out.
	order, err := s.order(expr.New(expr.OpSum, inside, index, low, s.unknown()), s.x)
	if err != nil {
		return nil, err
	}
	if _, _, ok := polylog(order, s.x); !ok && !isOne(order) {
		return nil, s.entangled(e)
	}
	t, err := s.separate(s.at(order, high))
	return t.roughly(), err
}
