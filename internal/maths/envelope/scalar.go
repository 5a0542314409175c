package envelope

import (
	"math/big"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// maxRatBits is the size from which a rational is carried as an interval.
const maxRatBits = 2048

// scalar is a coefficient or an exponent. With a rat or a formula it is one constant, which can
// cancel exactly. With only a box it may take another value in the box at every n.
type scalar struct {
	box     interval.Interval
	rat     *big.Rat
	formula *expr.Expr
}

func varying(box interval.Interval) scalar { return scalar{box: box} }

func whole(i int64) scalar { return scalar{box: interval.Int(i), rat: new(big.Rat).SetInt64(i)} }

func (s *span) exact(r *big.Rat) scalar {
	if r.Num().BitLen()+r.Denom().BitLen() > maxRatBits {
		return scalar{box: s.prec.Rat(r), formula: expr.Rat(r)}
	}
	return scalar{box: s.prec.Rat(r), rat: r}
}

// upTo returns a quantity that varies from 0 to x.
func upTo(x scalar) scalar { return varying(interval.Hull(interval.Int(0), x.box)) }

func (x scalar) isZero() bool {
	sign, known := x.box.Sign()
	return known && sign == 0
}

func (x scalar) isOne() bool {
	return x.rat != nil && x.rat.IsInt() && x.rat.Num().Cmp(big.NewInt(1)) == 0
}

func (x scalar) isConstant() bool { return x.rat != nil || x.formula != nil }

func (x scalar) expr() *expr.Expr {
	if x.rat != nil {
		return expr.Rat(x.rat)
	}
	return x.formula
}

// derived returns the value op(args...), which box encloses.
func (s *span) derived(box interval.Interval, op expr.Op, args ...scalar) scalar {
	s.spend(3)
	s.require(box.Valid())
	if box.IsPoint() {
		if r := box.Lo().Rat(maxRatBits); r != nil {
			return scalar{box: box, rat: r}
		}
	}
	for _, arg := range args {
		if !arg.isConstant() {
			return varying(box)
		}
	}
	formulas := make([]*expr.Expr, len(args))
	for i, arg := range args {
		formulas[i] = arg.expr()
	}
	return scalar{box: box, formula: expr.New(op, formulas...)}
}

func (s *span) plus(x, y scalar) scalar {
	switch {
	case x.isZero():
		return y
	case y.isZero():
		return x
	case x.rat != nil && y.rat != nil:
		s.spend(4)
		return s.exact(new(big.Rat).Add(x.rat, y.rat))
	}
	sum := s.derived(s.prec.Add(x.box, y.box), expr.OpAdd, x, y)
	if sum.formula != nil && sum.box.Accuracy() < int64(s.prec)/2 {
		return s.constantValue(sum.formula)
	}
	return sum
}

func (s *span) times(x, y scalar) scalar {
	switch {
	case x.isZero() || y.isOne():
		return x
	case y.isZero() || x.isOne():
		return y
	case x.rat != nil && y.rat != nil:
		s.spend(4)
		return s.exact(new(big.Rat).Mul(x.rat, y.rat))
	}
	return s.derived(s.prec.Mul(x.box, y.box), expr.OpMul, x, y)
}

func (s *span) minus(x, y scalar) scalar { return s.plus(x, s.times(whole(-1), y)) }

func (s *span) raised(x, power scalar) scalar {
	if x.isOne() {
		return x
	}
	if power.rat != nil && power.rat.IsInt() {
		if x.rat != nil && x.rat.Sign() != 0 && power.rat.Num().Cmp(big.NewInt(-1)) == 0 {
			return s.exact(new(big.Rat).Inv(x.rat))
		}
		return s.derived(s.prec.PowInt(x.box, power.rat.Num()), expr.OpPow, x, power)
	}
	s.spend(3 * functionProducts)
	return s.derived(s.prec.Pow(x.box, power.box), expr.OpPow, x, power)
}

func (s *span) same(x, y scalar) bool {
	switch {
	case x.rat != nil && y.rat != nil:
		return x.rat.Num().Cmp(y.rat.Num()) == 0 && x.rat.Denom().Cmp(y.rat.Denom()) == 0
	case !x.isConstant() || !y.isConstant() || !x.box.Overlaps(y.box):
		return false
	}
	return s.minus(x, y).isZero()
}

// constantValue evaluates a formula with no names, exactly if it can.
func (s *span) constantValue(formula *expr.Expr) scalar {
	box, rat := s.Evaluator.Constant(formula, s.prec)
	s.require(box.Valid())
	if rat != nil {
		return s.exact(rat)
	}
	return scalar{box: s.prec.Round(box), formula: formula}
}
