package schedule

import (
	"math/big"
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// The differences that the solver knows are 1 − eᵘ, eᵘ − 1, (1 + u)ᵖ − 1 and log(1 + u). This file
// finds them in the normal form, however they were written.

func (s *solver) isMixed(e *expr.Expr) bool { return e.Has(s.x) && e.Has(s.n) }

// respelled writes each such difference in e in the way that the solver knows.
func (s *solver) respelled(e *expr.Expr) *expr.Expr {
	if !e.Any(isMinus) {
		return e
	}
	return withSignsOutside(s.withKnownDifferences(e))
}

func isMinus(e *expr.Expr) bool { return e.Op() == expr.OpSub || e.Op() == expr.OpNeg }

// withSignsOutside cancels the minus signs within each product.
func withSignsOutside(e *expr.Expr) *expr.Expr {
	var unsigned func(e *expr.Expr) (*expr.Expr, bool)
	unsigned = func(e *expr.Expr) (*expr.Expr, bool) {
		switch e.Op() {
		case expr.OpNeg:
			inner, negative := unsigned(e.Arg(0))
			return inner, !negative
		case expr.OpMul, expr.OpDiv:
			x, xNegative := unsigned(e.Arg(0))
			y, yNegative := unsigned(e.Arg(1))
			return expr.New(e.Op(), x, y), xNegative != yNegative
		case expr.OpAdd, expr.OpSub:
			x, y := withSignsOutside(e.Arg(0)), withSignsOutside(e.Arg(1))
			if e.Op() == expr.OpSub && y.Op() == expr.OpNeg {
				return expr.Add(x, y.Arg(0)), false
			}
			return expr.New(e.Op(), x, y), false
		}
		return e, false
	}
	e, negative := unsigned(e)
	if negative {
		return expr.Neg(e)
	}
	return e
}

func (s *solver) withKnownDifferences(e *expr.Expr) *expr.Expr {
	return e.Replace(func(node *expr.Expr) *expr.Expr {
		if !s.isMixed(node) || !node.Any(isMinus) || node.Op().IsBinder() || node.Op().IsClass() {
			return node
		}
		if !op.IsSum(node) && !isMinus(node) || !s.afford(node) {
			return nil
		}
		terms := op.Terms(node)
		forms := make([]shape.Sum, len(terms))
		for i, term := range terms {
			forms[i] = s.form.Of(term)
		}
		for i, p := range forms {
			for j, q := range forms {
				if len(p) != 1 || len(q) != 1 || p[0].Coef.Sign() <= 0 || q[0].Coef.Sign() >= 0 || !s.afford(terms[i]) {
					continue
				}
				if sum := s.difference(p, q.Neg()); sum != nil {
					for k, term := range terms {
						if k != i && k != j {
							sum = expr.Add(sum, s.withKnownDifferences(term))
						}
					}
					return sum
				}
			}
		}
		return nil
	})
}

// difference returns p − q in a known form, or nil.
func (s *solver) difference(p, q shape.Sum) *expr.Expr {
	for i, f := range p[0].Factors {
		for j, g := range q[0].Factors {
			factor := shape.Sum{p[0].Drop(i)}
			if isLogarithm(f) && isLogarithm(g) && factor.Same(shape.Sum{q[0].Drop(j)}) && s.form.Holds(g.Base.Arg(0)) {
				if u := s.besideOne(expr.Div(f.Base.Arg(0), g.Base.Arg(0))); u != nil && s.isMixed(u) {
					return times(factor.Expr(), op.Log(expr.Add(one(), u)))
				}
			}
		}
	}
	if fixed := p.Expr(); !fixed.Has(s.x) && s.form.Holds(fixed) {
		if power := s.asOnePower(s.form.Div(q, p)); power != nil && power.Op() == expr.OpExp {
			if s.isNonNegative(power.Arg(0)) {
				return expr.Neg(times(fixed, expr.Sub(power, one())))
			}
			return times(fixed, expr.Sub(one(), power))
		}
	}
	if fixed := q.Expr(); !fixed.Has(s.x) && s.form.Holds(fixed) {
		switch power := s.asOnePower(s.form.Div(p, q)); {
		case power == nil:
		case power.Op() == expr.OpExp && s.isNonNegative(expr.Neg(power.Arg(0))):
			return expr.Neg(times(fixed, expr.Sub(one(), power)))
		default:
			return times(fixed, expr.Sub(power, one()))
		}
	}
	return nil
}

func isLogarithm(f shape.Factor) bool {
	return f.Base.Op() == expr.OpLog && f.Exponent.Same(shape.Int(1))
}

// asOnePower writes a product that holds both n and the unknown as eᵘ or (1 + u)ᵖ, or returns nil.
func (s *solver) asOnePower(product shape.Sum) *expr.Expr {
	t := product.Product()
	moving := slices.DeleteFunc(slices.Clone(t.Factors), func(f shape.Factor) bool { return !f.Depends(s.x) })
	if len(moving) != 1 || !s.isMixed(moving[0].Expr()) {
		return nil
	}
	f := moving[0]
	if f.Exponent.Depends(s.x) {
		if v := s.exponentOf(f.Expr()); v != nil && len(t.Factors) == 1 && t.Coef.Cmp(big.NewRat(1, 1)) == 0 {
			return op.Exp(v)
		}
		return nil
	}
	if !s.form.Holds(product.Expr()) || !s.form.Holds(f.Base) || s.signs(f.Exponent.Expr()) != expr.Greater {
		return nil
	}
	if u := s.besideOne(s.form.Pow(product, s.form.Div(shape.Int(1), f.Exponent)).Expr()); u != nil {
		return expr.Pow(expr.Add(one(), u), f.Exponent.Expr())
	}
	return nil
}

// besideOne returns the u for which e = 1 + u, if e has a term that is a number of at least 1; or nil.
func (s *solver) besideOne(e *expr.Expr) *expr.Expr {
	terms, ok := s.form.Expand(s.form.Of(e), "")
	if !ok || len(terms) < 2 || !slices.ContainsFunc(terms, func(t shape.Term) bool {
		return len(t.Factors) == 0 && t.Coef.Cmp(big.NewRat(1, 1)) >= 0
	}) {
		return nil
	}
	return s.form.Add(terms, shape.Int(-1)).Expr()
}

// pullOut splits the term of a sum into the factors that are free of the index, and the rest.
func (s *solver) pullOut(sum *expr.Expr) (outside, inside *expr.Expr) {
	index := sum.Arg(1).Name()
	form := shape.AllBut(append(slices.Clip(s.opts.Real), index)...)
	// An unknown such as η_t is the same at every step, so it is free of t.
	free, bound := form.Of(sum.Arg(0)).Product().Part(func(f shape.Factor) bool { return f.Expr().Has(index) })
	return free.Expr(), bound.Expr()
}
