package recurrence

import (
	"math/big"
	"slices"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// rootDecimals is how closely a root is enclosed that has no closed form.
const rootDecimals = 6

// A share is the weight of one term, and how far it goes back on the clock.
type share struct{ weight, delay *expr.Expr }

// balance solves Σ weight·e^(−p·delay) = 1 for p, and returns e^(p·time). If p has no closed form,
// it returns two such functions, one that grows more slowly and one that grows faster.
func (s *solver) balance(shares []share, time *expr.Expr) (slower, faster *expr.Expr) {
	if unit, c := s.commensurable(shares); c != nil {
		roots, _ := s.characteristicRoots(c)
		if i := slices.IndexFunc(roots, func(root *expr.Expr) bool { return s.sign(root) > 0 }); i >= 0 {
			growth := expr.Pow(roots[i], expr.Div(time, unit))
			return growth, growth
		}
	}
	// The unknown is the exponent p, but for single steps the base eᵖ, as a reader expects.
	byBase := time.Equal(s.n)
	scale := int(decimal.New(1, rootDecimals).IntPart())
	growth := func(x int, time *expr.Expr) *expr.Expr {
		number := expr.Number(decimal.New(int64(x), -rootDecimals))
		if byBase {
			return expr.Pow(number, time)
		}
		if time.Op() == expr.OpLog {
			return expr.Pow(time.Arg(0), number)
		}
		return op.Exp(expr.Mul(number, time))
	}
	excess := func(x int) *expr.Expr {
		if byBase && x <= 0 {
			return integer(1)
		}
		return expr.Sub(total(shares, func(t share) *expr.Expr { return expr.Div(t.weight, growth(x, t.delay)) }), integer(1))
	}
	const reach = 64
	low, high := -reach*scale, reach*scale
	for x, tries := scale, 0; high-low > 1; x, tries = low+(high-low)/2, tries+1 {
		if tries > 0 && len(excess(x).Names()) > 0 {
			exact.Stuck("the exponent that balances the terms has no closed form in the parameters")
		}
		switch s.sign(excess(x)) {
		case 0:
			return growth(x, time), growth(x, time)
		case 1:
			low = x
		default:
			high = x
		}
	}
	if low == -reach*scale || high == reach*scale || byBase && low <= 0 {
		exact.Stuck("the exponent that balances the terms is too large")
	}
	return growth(low, time), growth(high, time)
}

// commensurable returns a unit of which each delay is a small multiple, with the weight of each multiple.
func (s *solver) commensurable(shares []share) (unit *expr.Expr, weights []*expr.Expr) {
	ratios, parts := make([]*big.Rat, len(shares)), big.NewRat(1, 1)
	for i, t := range shares {
		value := s.tidy(expr.Div(t.delay, shares[0].delay))
		if t.delay.Equal(shares[0].delay) {
			value = integer(1)
		} else if len(value.Names()) == 0 {
			value = s.value(value)
		}
		if value == nil {
			return nil, nil
		}
		ratio, ok := shape.Plain().Of(value).Rat()
		if !ok {
			return nil, nil
		}
		ratios[i] = ratio
		parts.Mul(parts, new(big.Rat).SetInt(new(big.Rat).Mul(ratio, parts).Denom()))
	}
	for i, t := range shares {
		multiple, ok := asInteger(expr.Rat(new(big.Rat).Mul(ratios[i], parts)))
		if !ok || multiple > maxDegree {
			return nil, nil
		}
		for len(weights) < multiple {
			weights = append(weights, integer(0))
		}
		weights[multiple-1] = s.tidy(expr.Add(weights[multiple-1], t.weight))
	}
	return expr.Div(shares[0].delay, expr.Rat(parts)), weights
}
