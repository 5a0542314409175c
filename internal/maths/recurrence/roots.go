package recurrence

import (
	"math/big"
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

const (
	// maxDegree bounds a characteristic polynomial.
	maxDegree = 16
	// maxRootPart bounds the numerator and the denominator of a rational root that is looked for.
	maxRootPart = 1000
)

// characteristicRoots returns the real roots of xᵈ = c₁xᵈ⁻¹ + … + c_d that are rational or
// quadratic, with their multiplicities, and the coefficients of what is left.
func (s *solver) characteristicRoots(c []*expr.Expr) (roots, rest []*expr.Expr) {
	if slices.ContainsFunc(c, func(e *expr.Expr) bool { return e.Has(s.opts.Var) || op.HasClass(e) }) {
		return nil, c
	}
	for len(c) > 1 {
		root, quotient := rationalRoot(c)
		if root == nil {
			break
		}
		roots, c = append(roots, root), quotient
	}
	switch len(c) {
	case 1:
		return append(roots, c[0]), nil
	case 2:
		discriminant := s.tidy(expr.Add(expr.Pow(c[0], integer(2)), expr.Mul(integer(4), c[1])))
		if s.sign(discriminant) >= 0 {
			gap := expr.New(expr.OpSqrt, discriminant)
			return append(roots, expr.Div(expr.Add(c[0], gap), integer(2)), expr.Div(expr.Sub(c[0], gap), integer(2))), nil
		}
	}
	return roots, c
}

// zeros returns candidates for the zeros of a rational function of x.
func (s *solver) zeros(e, x *expr.Expr) []*expr.Expr {
	names := s.names()
	top, _, ok := names.Rational(names.Of(e), x.Name())
	if !ok || len(top) < 2 || !s.proves(top[len(top)-1].Expr(), expr.NotEqual) {
		return nil
	}
	var guesses, c []*expr.Expr
	for ; len(top[0]) == 0; top = top[1:] {
		guesses = []*expr.Expr{integer(0)}
	}
	degree := len(top) - 1
	for i := range degree {
		c = append(c, names.Div(top[degree-1-i].Neg(), top[degree]).Expr())
	}
	if degree > 1 && !slices.ContainsFunc(c[:degree-1], func(e *expr.Expr) bool { return !is(e, 0) }) {
		root := expr.Pow(c[degree-1], expr.Div(integer(1), integer(degree)))
		return append(guesses, root, expr.Neg(root))
	}
	roots, _ := s.characteristicRoots(c)
	return append(guesses, roots...)
}

// rationalRoot finds a rational root of a characteristic polynomial, and divides it out.
func rationalRoot(c []*expr.Expr) (root *expr.Expr, quotient []*expr.Expr) {
	numbers, common := make([]*big.Rat, len(c)), big.NewRat(1, 1)
	for i := range c {
		number, ok := shape.Plain().Of(c[i]).Rat()
		if !ok {
			return nil, nil
		}
		numbers[i] = number
		common.Mul(common, new(big.Rat).SetInt(new(big.Rat).Mul(number, common).Denom()))
	}
	// A root p/q has p dividing the last coefficient and q the first, once all are integers.
	for _, q := range divisors(common.Num()) {
		for _, p := range divisors(new(big.Rat).Mul(numbers[len(c)-1], common).Num()) {
			for _, x := range []*big.Rat{big.NewRat(p, q), big.NewRat(-p, q)} {
				horner := big.NewRat(-1, 1)
				quotient = nil
				for _, number := range numbers {
					horner.Add(horner.Mul(horner, x), number)
					quotient = append(quotient, expr.Rat(horner))
				}
				if horner.Sign() == 0 {
					return expr.Rat(x), quotient[:len(c)-1]
				}
			}
		}
	}
	return nil, nil
}

func divisors(of *big.Int) (found []int64) {
	for d := int64(1); d <= maxRootPart && big.NewInt(d).CmpAbs(of) <= 0; d++ {
		if new(big.Int).Rem(of, big.NewInt(d)).Sign() == 0 {
			found = append(found, d)
		}
	}
	return found
}

// byRoots estimates a recurrence with constant coefficients of any sign and no given start, one
// characteristic root at a time, the smallest first.
func (s *solver) byRoots(l linear, f estimate) (estimate, bool) {
	coefficients, ok := s.lags(l)
	if !ok || len(coefficients) == 1 {
		return estimate{}, false
	}
	roots, rest := s.characteristicRoots(coefficients)
	if len(rest) > 2 || len(roots) == 0 && slices.ContainsFunc(rest, func(c *expr.Expr) bool { return c.Has(s.opts.Var) || op.HasClass(c) }) {
		return estimate{}, false
	}
	told, started := len(s.working), false
	step := func(factor *expr.Expr) []term {
		return []term{{coefficient: factor, at: expr.Sub(s.n, integer(1)), nonNegative: !s.mayBeNegative(term{coefficient: factor})}}
	}
	// A pair of complex roots does no more than their modulus would, but oscillates.
	var modulus *expr.Expr
	if rest != nil {
		modulus = expr.New(expr.OpSqrt, s.tidy(expr.Neg(rest[1])))
		f = s.upperBound(step(modulus), f)
	}
	slices.SortFunc(roots, func(a, b *expr.Expr) int {
		if larger := s.sign(expr.Sub(op.Abs(a), op.Abs(b))); larger != 0 {
			return larger
		}
		return s.sign(expr.Sub(a, b))
	})
	for _, root := range roots {
		terms := step(root)
		if next, ok := s.driven(terms, f); ok {
			f = next
		} else if noneNegative(terms) {
			f = s.renew(terms, f, func() bool { started = true; return len(l.starts) == 0 })
		} else {
			f = s.upperBound(terms, f)
		}
	}
	if started && f.sign != 0 {
		s.assume("the start of %s neither cancels nor reverses its leading term", s.shown())
	}
	s.working = s.working[:told]
	s.tellOfRoots(roots, modulus)
	return f, true
}
