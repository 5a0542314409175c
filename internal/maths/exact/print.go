package exact

import (
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/expr"
)

const (
	// maxDescription is the length, in runes, beyond which a constant is not quoted in a message.
	maxDescription = 80
	maxZerosShown  = 12
)

// Describe names c for a message.
func (f *Field) Describe(c Const) string {
	if shown := f.Expr(c); shown != nil {
		if text := shown.Unicode(); len([]rune(text)) <= maxDescription {
			return text
		}
	}
	if c.Wobbles() {
		return "a bounded factor"
	}
	return "a constant"
}

// Expr returns a formula for c, or nil if c holds something that has none.
func (f *Field) Expr(c Const) *expr.Expr {
	if c.sum == nil {
		return c.rat.expr()
	}
	product := f.NewProduct()
	product.TimesConst(c)
	return product.Expr()
}

func (r Rat) expr() *expr.Expr {
	if i, small := r.Int(); small {
		return expr.Int(int64(i))
	}
	if !r.IsInt() {
		return expr.Div(r.Num().expr(), r.Den().expr())
	}
	// A long run of zeros, as in 1e300, stays an exponent.
	digits := r.large.Num().String()
	if zeros := len(digits) - len(strings.TrimRight(digits, "0")); zeros > max(maxZerosShown, len(digits)/2) {
		return expr.Number(decimal.RequireFromString(digits[:len(digits)-zeros]).Shift(int32(zeros)))
	}
	return expr.Rat(r.large)
}

// sumExpr writes out the terms of c, a positive one first.
func (f *Field) sumExpr(c Const) *expr.Expr {
	logarithm, terms := mergeLogs(c.terms())
	var products []*Product
	for _, t := range terms {
		product := f.NewProduct()
		product.timesTerm(t)
		products = append(products, product)
	}
	if logarithm != nil {
		product := f.NewProduct()
		product.Times(logarithm, Int(1))
		products = append(products, product)
	}
	if first := slices.IndexFunc(products, func(p *Product) bool { return p.coef.Sign() > 0 }); first > 0 {
		products[0], products[first] = products[first], products[0]
	}
	return Sum(products)
}

// mergeLogs writes several logarithms of primes as one, log 20 for 2·log 2 + log 5, if it is short.
func mergeLogs(terms []term) (logarithm *expr.Expr, rest []term) {
	argument := whole(1)
	for _, t := range terms {
		s, ok := t.sole()
		if !ok || s.kind != kindLog || s.arg.sum != nil || !t.coef.IsInt() || t.coef.bits() > 6 || argument.bits() > 64 {
			rest = append(rest, t)
			continue
		}
		if factor, fits := s.arg.rat.pow(t.coef); fits && factor.bits() < 256 {
			argument = argument.Mul(factor)
		} else {
			rest = append(rest, t)
		}
	}
	if len(terms)-len(rest) < 2 || argument.bits() > 64 {
		return nil, terms
	}
	return expr.New(expr.OpLog, argument.expr()), rest
}

// symbolExpr returns the formula of any symbol but an exponential, or nil.
func (f *Field) symbolExpr(s *symbol) *expr.Expr {
	switch s.kind {
	case kindParameter:
		return expr.Symbol(s.name)
	case kindPi:
		return expr.New(expr.OpPi)
	case kindEulerGamma:
		return expr.New(expr.OpEulerGamma)
	case kindUnknown, kindFraction, kindAngle, kindOpaque:
		if s.shown == nil {
			return nil
		}
		return s.shown()
	case kindPrime, kindBase:
		return f.baseExpr(s.arg)
	case kindZeta:
		if !s.shift.Is(1) {
			return nil
		}
	}
	return f.call(s.kind.op(), s.arg)
}

func (k kind) op() expr.Op {
	return [...]expr.Op{
		kindExp: expr.OpExp, kindLog: expr.OpLog, kindSin: expr.OpSin, kindCos: expr.OpCos, kindAtan: expr.OpAtan, kindAbs: expr.OpAbs,
		kindFloor: expr.OpFloor, kindCeil: expr.OpCeil, kindGamma: expr.OpGamma, kindHarmonic: expr.OpHarmonic,
		kindZeta: expr.OpZeta, kindLambertW: expr.OpLambertW, kindLambertWLower: expr.OpLambertWLower,
	}[k]
}

// baseExpr shows the positive −log δ as log(1/δ).
func (f *Field) baseExpr(c Const) *expr.Expr {
	if terms := c.terms(); len(terms) == 1 && terms[0].coef.is(-1) {
		if s, ok := terms[0].sole(); ok && s.kind == kindLog && s.arg.size() == 1 {
			return f.call(expr.OpLog, s.arg.first().inverse().alone())
		}
	}
	return f.sumExpr(c)
}

func (f *Field) call(op expr.Op, arg Const) *expr.Expr {
	if shown := f.Expr(arg); shown != nil {
		return expr.New(op, shown)
	}
	return nil
}

// comparison moves the terms of c to two sides, as a person would: 2α − 1 becomes α against 1/2.
func (f *Field) comparison(c Const) (result expr.Comparison, printable bool) {
	var left, right, constant Const
	groups := f.groups(c, isParametric)
	if at := slices.IndexFunc(groups, func(g group) bool { return len(g.monomial) == 0 }); at >= 0 {
		constant = groups[at].coef
		groups = slices.Delete(groups, at, at+1)
	}
	unit := f.commonUnit(groups)
	for _, g := range groups {
		coef := f.Mul(g.coef, unit)
		if part := f.Mul(coef, f.single(term{whole(1), g.monomial})); f.Sign(coef) > 0 {
			left = f.Add(left, part)
		} else {
			right = f.Sub(right, part)
		}
	}
	constant = f.Mul(constant, unit)
	if sign, _ := f.KnownSign(constant); sign > 0 && !right.Is(0) {
		left = f.Add(left, constant)
	} else {
		right = f.Sub(right, constant)
	}
	result.Left, result.Right = f.Expr(left), f.Expr(right)
	return result, result.Left != nil && result.Right != nil
}

// commonUnit returns the factor that makes the coefficients as plain as they get, the first one positive.
func (f *Field) commonUnit(groups []group) Const {
	unit := f.Inv(groups[0].coef)
	common := whole(1)
	for _, g := range groups[1:] {
		ratio, rational := f.Mul(g.coef, unit).Rat()
		if !rational {
			return Int(f.Sign(unit))
		}
		common = common.GCD(ratio)
	}
	return unit.scaled(common.inv())
}
