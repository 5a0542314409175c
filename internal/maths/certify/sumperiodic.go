package certify

import (
	"math/big"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

const maxPeriod = 60

// periodic sums a term over each of its residue classes.
func (s summation) periodic(term *node, _ shape.Sum) (value, bool) {
	return s.byClasses(term, s.combinationOf(expr.OpSum))
}

// byClasses combines the terms class by class, over the k for which first + residue + period·k lies in the range.
func (s summation) byClasses(term *node, how combination) (total value, periodic bool) {
	classes, total := s.residueClasses(term), small(how.empty)
	for residue, class := range classes {
		last := new(big.Int).Sub(s.last, plus(s.first, int64(residue)))
		last.Div(last, big.NewInt(int64(len(classes))))
		total = how.join(total, how.all(s.between(new(big.Int), last), s.node(class)))
	}
	return total, classes != nil
}

// residueClasses takes a term with parts such as (−1)ᵗ, cos(πt/2) or ⌊t/3⌋, and returns it at
// first + residue + period·t for each residue, where those parts are smooth. It is nil if there is none.
func (s summation) residueClasses(term *node) (classes []*expr.Expr) {
	tree, found := s.treeOf(term)
	if !found {
		return nil
	}
	periodic, period := map[*expr.Expr]bool{}, int64(1)
	tree.Replace(func(e *expr.Expr) *expr.Expr {
		if own := s.periodOf(e); own > 0 {
			periodic[e], period = true, commonPeriod(period, big.NewInt(own))
		} else if !e.Op().IsBinder() {
			return nil
		}
		return e
	})
	if len(periodic) == 0 || period > maxPeriod || s.last != nil && s.shorterThan(period) {
		return nil
	}
	for residue := range period {
		start := expr.Rat(new(big.Rat).SetInt(plus(s.first, residue)))
		smooth := tree.Replace(func(e *expr.Expr) *expr.Expr {
			switch {
			case periodic[e]:
				return s.onClass(e, start)
			case e.Op().IsBinder():
				return e
			}
			return nil
		})
		classes = append(classes, op.With(smooth, s.name(), expr.Add(start, expr.Mul(expr.Int(period), expr.Symbol(s.name())))))
	}
	return classes
}

// commonPeriod returns the least common multiple, or something above maxPeriod if it is.
func commonPeriod(a int64, b *big.Int) int64 {
	if !b.IsInt64() || b.Int64() > maxPeriod {
		return maxPeriod + 1
	}
	return min(a*big.NewRat(b.Int64(), a).Num().Int64(), maxPeriod+1)
}

// periodOf returns a number of steps of the index that move the last argument of e by a whole period of its function, or 0.
func (s summation) periodOf(e *expr.Expr) int64 {
	var unit *expr.Expr
	switch e.Op() {
	case expr.OpPow:
		if base := e.Arg(0); !base.Has(s.name()) && e.Has(s.name()) && s.eval(s.node(base)).neg().positive() {
			unit = expr.Int(2)
		}
	case expr.OpFloor, expr.OpCeil:
		unit = expr.Int(1)
	case expr.OpSin, expr.OpCos, expr.OpTan:
		unit = expr.Mul(expr.Int(2), expr.New(expr.OpPi))
	}
	if unit == nil {
		return 0
	}
	coefs, polynomial := shape.Plain().Polynomial(shape.Plain().Of(e.Arg(len(e.Args())-1)), s.name())
	if !polynomial || len(coefs) < 2 {
		return 0
	}
	period := int64(1)
	for _, coef := range coefs[1:] {
		share := s.tighten(s.node(expr.Div(coef.Expr(), unit))).rat
		if share == nil {
			return 0
		}
		period = commonPeriod(period, share.Denom())
	}
	return period % (maxPeriod + 1)
}

// onClass returns a smooth function that equals the periodic e on the class of start.
func (s summation) onClass(e, start *expr.Expr) *expr.Expr {
	atStart, arg := op.With(e, s.name(), start), e.Arg(len(e.Args())-1)
	if exact := s.tighten(s.node(atStart)).rat; exact != nil {
		atStart = expr.Rat(exact)
	}
	moved := expr.Sub(arg, op.With(arg, s.name(), start))
	switch e.Op() {
	case expr.OpPow:
		if !s.eval(s.node(e.Arg(0))).is(-1) {
			return expr.Mul(atStart, expr.Pow(expr.Neg(e.Arg(0)), moved))
		}
	case expr.OpFloor, expr.OpCeil:
		return expr.Add(atStart, moved)
	}
	return atStart
}
