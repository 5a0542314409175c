package envelope

import (
	"math/big"
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// shapeProducts is about what it costs to find the shape of a term.
const shapeProducts = 20

// sum expands a sum from a constant, of terms that are a function of n times one of the index.
func (x expander) sum(e *expr.Expr) (total jet) {
	index, lower, upper := e.Arg(1), e.Arg(2), e.Arg(3)
	if x.varies(lower) {
		return x.entangledSum(e)
	}
	first := x.constantValue(expr.New(expr.OpCeil, lower))
	known := shape.Positive(func(name string) bool {
		if name == index.Name() {
			return first.box.Positive()
		}
		return x.signsOf(x.variables[name].value).Positive
	})
	x.spend(shapeProducts)
	for _, t := range known.Of(e.Arg(0)) {
		outer, inner := known.Split(t, index.Name())
		if x.varies(inner.Expr(), index.Name()) {
			total = x.addJets(total, x.entangledSum(expr.New(expr.OpSum, t.Expr(), index, lower, upper)))
		} else {
			total = x.addJets(total, x.mulJets(x.jet(outer.Expr()), x.separateSum(inner.Expr(), index, first, upper)))
		}
	}
	return total
}

// separateSum expands a sum of terms that hold no variable but the index.
func (x expander) separateSum(inner, index *expr.Expr, first scalar, upper *expr.Expr) jet {
	if !x.varies(upper) {
		return constantJet(x.constantValue(expr.New(expr.OpSum, inner, index, first.expr(), upper)))
	}
	count := x.floor(upper)
	x.require(first.rat != nil && x.signsOf(x.sub(count.value, constant(x.minus(first, whole(1))))).NeverNegative)
	if coefs, polynomial := shape.Plain().Polynomial(shape.Plain().Of(inner), index.Name()); polynomial {
		return x.subJets(x.powerSums(coefs, count), x.powerSums(coefs, constantJet(x.minus(first, whole(1)))))
	}
	if x.order > 1 && first.isOne() && inner.Equal(expr.Div(expr.Int(1), index)) {
		return x.harmonicJet(count)
	}
	counts := x.rangeOf(count.value)
	start := counts.Lo().Floor()
	x.require(start != nil)
	head := x.constantValue(expr.New(expr.OpSum, inner, index, first.expr(), expr.Rat(new(big.Rat).SetInt(start))))
	total := constantJet(head)
	if !counts.IsPoint() {
		x.require(start.Sign() > 0 && x.minus(first, whole(1)).box.AtMost(interval.BigInt(start)))
		total = x.addJets(total, x.sumFrom(inner, index.Name(), interval.Between(interval.BigInt(start).Lo(), counts.Hi()), count))
	}
	return total
}

// powerSums returns the sum of a polynomial from 1 to count, by Faulhaber's formula:
// Σ tᵐ = Σ binomial(m + 1, j)·(−1)ʲ·Bⱼ·count^(m+1−j)/(m + 1) over 0 ≤ j ≤ m.
func (x expander) powerSums(coefs []shape.Sum, count jet) (total jet) {
	for m, coef := range coefs {
		scale, part := x.times(x.constantValue(coef.Expr()), x.ratio(1, m+1)), jet{}
		for j := 0; j <= m && !scale.isZero(); j++ {
			part = x.mulJets(x.addJets(part, constantJet(x.times(scale, x.exact(interval.Bernoulli(j))))), count)
			scale = x.times(scale, x.ratio(j-m-1, j+1))
		}
		total = x.addJets(total, part)
	}
	return total
}

// entangledSum bounds any other sum by its length times the range of its terms.
func (x expander) entangledSum(e *expr.Expr) jet {
	x.require(e.Arg(3).Op() != expr.OpInfinity)
	first := x.jet(expr.New(expr.OpCeil, e.Arg(2))).value
	reach := x.sub(x.floor(e.Arg(3)).value, first)
	x.require(x.signsOf(reach).NeverNegative)
	each := x.with(e.Arg(1).Name(), jet{value: x.add(first, x.mul(fraction(), reach))}).jet(e.Arg(0))
	return jet{x.mul(x.add(reach, constant(whole(1))), each.value), anything()}
}

// closedProduct rewrites a product: through Γ if its term is made of linear powers, and else as the
// exponential of a sum.
func (x expander) closedProduct(e *expr.Expr) *expr.Expr {
	factor, index, lower, upper := e.Arg(0), e.Arg(1), e.Arg(2), e.Arg(3)
	x.spend(shapeProducts)
	powers, linear := shape.Plain().LinearPowers(shape.Plain().Of(factor), index.Name())
	if !linear || upper.Op() == expr.OpInfinity || slices.ContainsFunc(powers, func(f shape.LinearPower) bool { return f.Logged }) {
		return op.Exp(expr.New(expr.OpSum, op.Log(factor), index, lower, upper))
	}
	first := expr.New(expr.OpCeil, lower)
	count := expr.Add(expr.Sub(expr.New(expr.OpFloor, upper), first), expr.Int(1))
	x.require(!factor.Any(func(e *expr.Expr) bool { return e.Op().IsBinder() }) && x.signsOf(x.jet(count).value).NeverNegative)
	// Each factor is the first one times powers of (start + j)/start, for j from 0 to count − 1.
	product := expr.Pow(op.With(factor, index.Name(), first), count)
	for _, f := range powers {
		start := expr.Add(first, expr.Div(f.Offset.Expr(), f.Slope.Expr()))
		x.require(x.signsOf(x.jet(start).value).Positive)
		rising := expr.Div(expr.New(expr.OpGamma, expr.Add(start, count)), expr.Mul(expr.New(expr.OpGamma, start), expr.Pow(start, count)))
		product = expr.Mul(product, expr.Pow(rising, f.Exponent.Expr()))
	}
	return product
}

// sumFrom expands the sum of the terms after the integer counts.Lo up to count, which stays within counts.
//
// That is the integral of the step function f(⌈t⌉), which is C·m(t) for a monomial m. Some monomial
// G has the derivative D·m with D nearly constant, so the integral is C/D times the rise of G.
func (x expander) sumFrom(summand *expr.Expr, index string, counts interval.Interval, count jet) jet {
	stepAt := func(s *span, t expansion) expansion {
		return s.expander(index, jet{value: s.add(t, fraction())}).jet(summand).value
	}
	along := newSpan(Span{Evaluator: x.Evaluator, Prec: x.prec, From: counts.Lo(), To: counts.Hi()})
	each := x.withFixedExponents(along.collapse(stepAt(along, identity().value)))
	primitive := each.monomial
	for k := 0; ; k++ {
		x.require(k < along.count)
		if primitive[k] = x.plus(primitive[k], whole(1)); !primitive[k].isZero() {
			break
		}
	}
	atCount, atStart, scale := constant(whole(1)), whole(1), count.value
	for k, exponent := range primitive {
		if k < along.count {
			atCount = x.mul(atCount, x.pow(scale, exponent))
			atStart = x.times(atStart, x.raised(varying(along.first[k]), exponent))
		}
		if k+1 < along.count {
			scale = x.log(scale)
		}
	}
	factor := x.prec.Div(each.coefficient.box, along.trend(primitive.extreme(interval.Interval.Hi)))
	x.require(factor.Valid())
	value := x.scaled(x.sub(atCount, constant(atStart)), varying(factor))
	return x.chain(value, count, func() expansion { return stepAt(x.span, count.value) })
}

// withFixedExponents bounds a term whose exponents vary by one whose exponents are its greatest.
func (s *span) withFixedExponents(t term) term {
	for k, exponent := range t.monomial {
		if !exponent.isConstant() {
			greatest := interval.Max(exponent.box, interval.Int(-4*int64(s.order))).Hi().Rat(maxRatBits)
			s.require(greatest != nil)
			t.monomial[k] = s.exact(greatest)
			t.coefficient = upTo(t.coefficient)
		}
	}
	return t
}
