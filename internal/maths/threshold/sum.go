package threshold

import (
	"math/big"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// sum expands a sum from a constant, of terms that are a function of n times one of the index.
func (x expander) sum(e *expr.Expr) jet {
	summand, index, lower, upper := e.Arg(0), e.Arg(1), e.Arg(2), e.Arg(3)
	if op := summand.Op(); op == expr.OpAdd || op == expr.OpSub {
		return x.jet(expr.New(op, expr.New(expr.OpSum, summand.Arg(0), index, lower, upper), expr.New(expr.OpSum, summand.Arg(1), index, lower, upper)))
	}
	outer, inner := separate(summand, index.Name())
	if x.varies(lower) || x.varies(inner, index.Name()) {
		return x.entangledSum(e)
	}
	count := x.floor(upper)
	first := x.constantValue(expr.New(expr.OpCeil, lower))
	x.require(first.rat != nil && x.signsOf(x.sub(count.value, constant(x.minus(first, whole(1))))).neverNegative)
	if !inner.Has(index.Name()) {
		return x.mulJets(x.jet(summand), x.subJets(count, constantJet(x.minus(first, whole(1)))))
	}
	counts := x.rangeOf(count.value)
	start := counts.Lo().Floor()
	x.require(start != nil)
	head := x.constantValue(expr.New(expr.OpSum, inner, index, lower, expr.Rat(new(big.Rat).SetInt(start))))
	total := constantJet(head)
	if !counts.IsPoint() {
		x.require(start.Sign() > 0 && x.minus(first, whole(1)).box.AtMost(interval.BigInt(start)))
		total = x.addJets(total, x.sumFrom(inner, index.Name(), interval.Between(interval.BigInt(start).Lo(), counts.Hi()), count))
	}
	return x.mulJets(x.jet(outer), total)
}

// entangledSum bounds any other sum by its length times the range of its terms.
func (x expander) entangledSum(e *expr.Expr) jet {
	first := x.jet(expr.New(expr.OpCeil, e.Arg(2))).value
	reach := x.sub(x.floor(e.Arg(3)).value, first)
	x.require(x.signsOf(reach).neverNegative)
	each := x.with(e.Arg(1).Name(), jet{value: x.add(first, x.mul(x.upTo(1), reach))}).jet(e.Arg(0))
	return jet{x.mul(x.add(reach, constant(whole(1))), each.value), anything()}
}

// separate writes e as outer·inner, with all the factors that are free of index in outer.
func separate(e *expr.Expr, index string) (outer, inner *expr.Expr) {
	switch op := e.Op(); {
	case !e.Has(index):
		return e, expr.Int(1)
	case op == expr.OpMul || op == expr.OpDiv:
		leftOuter, leftInner := separate(e.Arg(0), index)
		rightOuter, rightInner := separate(e.Arg(1), index)
		return expr.New(op, leftOuter, rightOuter), expr.New(op, leftInner, rightInner)
	case op == expr.OpSqrt:
		outer, inner = separate(e.Arg(0), index)
		return expr.New(op, outer), expr.New(op, inner)
	}
	return expr.Int(1), e
}

// sumFrom expands the sum of the terms after the integer counts.Lo up to count, which stays within counts.
//
// That is the integral of the step function f(⌈t⌉), which is C·m(t) for a monomial m. Some monomial
// G has the derivative D·m with D nearly constant, so the integral is C/D times the rise of G.
func (x expander) sumFrom(summand *expr.Expr, index string, counts interval.Interval, count jet) jet {
	stepAt := func(s *span, t expansion) expansion {
		return s.expander(index, jet{value: s.add(t, s.upTo(1))}).jet(summand).value
	}
	along := newSpan(x.machine, x.prec, counts.Lo(), counts.Hi())
	each := along.withFixedExponents(along.collapse(stepAt(along, identity().value)))
	primitive := each.monomial
	for k := 0; ; k++ {
		x.require(k < along.count)
		if primitive[k] = x.plus(primitive[k], whole(1)); !primitive[k].isZero() {
			break
		}
	}
	var exponents [scaleCount]interval.Interval
	atCount, atStart, scale := constant(whole(1)), whole(1), count.value
	for k, exponent := range primitive {
		exponents[k] = exponent.box
		if k < along.count {
			atCount = x.mul(atCount, x.pow(scale, exponent))
			atStart = x.times(atStart, x.raised(varying(along.first[k]), exponent))
		}
		if k+1 < along.count {
			scale = x.log(scale)
		}
	}
	factor := x.prec.Div(each.coefficient.box, along.trend(exponents))
	x.require(factor.Valid())
	value := x.scaled(x.sub(atCount, constant(atStart)), varying(factor))
	return x.chain(value, count, func() expansion { return stepAt(x.span, count.value) })
}

// withFixedExponents bounds a term whose exponents vary by one whose exponents are its greatest.
func (s *span) withFixedExponents(t term) term {
	for k, exponent := range t.monomial {
		if !exponent.isConstant() {
			greatest := interval.Max(exponent.box, interval.Int(-4)).Hi().Rat(maxRatBits)
			s.require(greatest != nil)
			t.monomial[k] = s.exact(greatest)
			t.coefficient = varying(interval.Hull(interval.Int(0), t.coefficient.box))
		}
	}
	return t
}
