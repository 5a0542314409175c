package exact

import (
	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/expr"
)

// longDenominator is the largest with which an exponent is always shown as a fraction.
const longDenominator = 1000

// Product lays out factors as a person writes them: one fraction, with the number first and
// the square roots of constants under one sign.
type Product struct {
	field       *Field
	coef        Rat
	top, bottom side
	unprintable bool
}

// side is the numerator or the denominator.
type side struct {
	rootsAt  int
	radicand Rat
	roots    []*expr.Expr
	factors  []*expr.Expr
}

// NewProduct returns the empty product.
func (f *Field) NewProduct() *Product {
	return &Product{field: f, coef: whole(1), top: side{radicand: whole(1)}, bottom: side{radicand: whole(1)}}
}

// TimesConst multiplies by c. It comes before any Times.
func (p *Product) TimesConst(c Const) {
	if c.sum == nil {
		p.coef = p.coef.Mul(c.rat)
		return
	}
	if len(c.denominator()) == 0 && c.size() > 1 {
		p.Times(p.field.sumExpr(c), Int(1))
	} else {
		content, rest := p.field.primitive(c)
		if p.timesTerm(content); !rest.Is(1) {
			p.Times(p.field.sumExpr(rest), Int(1))
		}
	}
	p.top.rootsAt, p.bottom.rootsAt = len(p.top.factors), len(p.bottom.factors)
}

func (p *Product) timesTerm(t term) {
	f := p.field
	f.Spend(1 + len(t.monomial))
	p.coef = p.coef.Mul(t.coef)
	var exponent Const
	for _, factor := range t.monomial {
		switch {
		case factor.kind == kindExp:
			exponent = f.Add(exponent, factor.arg.scaled(factor.exponent))
		case factor.exponent.abs() == Frac(1, 2):
			p.timesRoot(factor)
		default:
			p.Times(f.symbolExpr(factor.symbol), Rational(factor.exponent))
		}
	}
	if exponent.Is(1) {
		p.Times(expr.New(expr.OpE), Int(1))
	} else if !exponent.Is(0) {
		p.TimesExp(exponent, nil)
	}
	p.top.rootsAt, p.bottom.rootsAt = len(p.top.factors), len(p.bottom.factors)
}

func (p *Product) timesRoot(factor power) {
	place := &p.top
	if factor.exponent.Sign() < 0 {
		place = &p.bottom
	}
	if factor.kind != kindPrime {
		shown := p.field.symbolExpr(factor.symbol)
		place.roots, p.unprintable = append(place.roots, shown), p.unprintable || shown == nil
		return
	}
	// The normal form keeps roots of primes on top, but 1/√2 reads better than √2/2.
	if raised := p.coef.Mul(factor.arg.rat); raised.Den().Cmp(p.coef.Den()) < 0 {
		p.coef, place = raised, &p.bottom
	}
	place.radicand = place.radicand.Mul(factor.arg.rat)
}

// Times multiplies by base to the given power. A nil base makes the product unprintable.
func (p *Product) Times(base *expr.Expr, exponent Const) {
	place := &p.top
	if exponent.sum == nil && exponent.rat.Sign() < 0 {
		place, exponent = &p.bottom, exponent.Neg()
	}
	switch {
	case base == nil || exponent.Is(1):
	case exponent.Same(Ratio(1, 2)):
		base = expr.New(expr.OpSqrt, base)
	default:
		base = raise(base, p.field.exponentExpr(exponent))
	}
	place.factors, p.unprintable = append(place.factors, base), p.unprintable || base == nil
}

// exponentExpr keeps an exponent such as 0.787885 a decimal, which is shorter than its fraction.
func (f *Field) exponentExpr(c Const) *expr.Expr {
	if r, rational := c.Rat(); rational && r.large == nil && r.num > 1 && r.denLessOne >= longDenominator {
		if places, finite := r.Big().FloatPrec(); finite {
			return expr.Number(decimal.NewFromBigRat(r.Big(), int32(places)))
		}
	}
	return f.Expr(c)
}

func raise(base, exponent *expr.Expr) *expr.Expr {
	if base == nil || exponent == nil {
		return nil
	}
	return expr.Pow(base, exponent)
}

// TimesExp multiplies by exp(c·x), where more, unless nil, multiplies a product by x.
// A multiple of log 2 in c comes out as a power of 2.
func (p *Product) TimesExp(c Const, more func(*Product)) {
	f := p.field
	exponentOf := func(coef Const) *expr.Expr {
		exponent := f.NewProduct()
		if exponent.TimesConst(coef); more != nil {
			more(exponent)
		}
		return exponent.Expr()
	}
	if base, short := f.rationalExp(c); short && more != nil {
		place := Int(1)
		if base.Num().is(1) {
			base, place = base.inv(), Int(-1)
		}
		p.Times(raise(base.expr(), exponentOf(Int(1))), place)
		return
	}
	if base := f.algebraicExp(c); base != nil && more != nil {
		p.Times(raise(base, exponentOf(Int(1))), Int(1))
		return
	}
	var natural Const
	for _, g := range f.groups(c, func(factor power) bool { return factor.kind == kindLog }) {
		if s, ok := g.sole(); ok {
			p.Times(raise(f.Expr(s.arg), exponentOf(g.coef)), Int(1))
		} else {
			natural = f.Add(natural, f.Mul(g.coef, f.single(term{whole(1), g.monomial})))
		}
	}
	if natural.Is(0) {
		return
	}
	if exponent := exponentOf(natural); exponent != nil {
		p.Times(expr.New(expr.OpExp, exponent), Int(1))
	} else {
		p.unprintable = true
	}
}

// rationalExp returns exp(c) if it is a short rational, so that 4ⁿ is not written 2²ⁿ.
func (f *Field) rationalExp(c Const) (Rat, bool) {
	for _, t := range c.terms() {
		if s, ok := t.sole(); !ok || s.kind != kindLog || s.arg.sum != nil || !t.coef.IsInt() || t.coef.bits() > 5 {
			return Rat{}, false
		}
	}
	base, rational := f.Exp(c).Rat()
	return base, rational && base.large == nil
}

// algebraicExp returns exp(c) if it is a short rational times one other number, as (1 + √5)/2 is.
func (f *Field) algebraicExp(c Const) *expr.Expr {
	for _, t := range c.terms() {
		s, ok := t.sole()
		if !ok || s.kind != kindLog || s.arg.size() == 1 || s.arg.has(boundless) || !t.coef.abs().is(1) || c.size() == 1 {
			continue
		}
		if coef, short := f.rationalExp(f.Sub(c, s.value.scaled(t.coef))); short {
			base := f.NewProduct()
			base.TimesConst(Rational(coef))
			base.Times(f.Expr(s.arg), Rational(t.coef))
			return base.Expr()
		}
	}
	return nil
}

// Expr returns the formula, or nil if a factor has none.
func (p *Product) Expr() *expr.Expr { return Sum([]*Product{p}) }

// Sum returns the formula for a sum of products, or nil if a factor has none.
func Sum(products []*Product) *expr.Expr {
	var result *expr.Expr
	for _, p := range products {
		switch {
		case p.unprintable:
			return nil
		case result == nil:
			result = p.fraction(p.coef)
		case p.coef.Sign() < 0:
			result = expr.Sub(result, p.fraction(p.coef.Neg()))
		default:
			result = expr.Add(result, p.fraction(p.coef))
		}
	}
	if result == nil {
		return expr.Int(0)
	}
	return result
}

func (p *Product) fraction(coef Rat) *expr.Expr {
	top := p.top.expr(coef.Num().abs())
	if top == nil {
		top = expr.Int(1)
	}
	if bottom := p.bottom.expr(coef.Den()); bottom != nil {
		top = expr.Div(top, bottom)
	}
	if coef.Sign() < 0 {
		return negate(top)
	}
	return top
}

// negate puts the minus sign on the first factor, where it needs no brackets.
func negate(e *expr.Expr) *expr.Expr {
	if e.Op() == expr.OpMul || e.Op() == expr.OpDiv {
		return expr.New(e.Op(), negate(e.Arg(0)), e.Arg(1))
	}
	if e.Op() == expr.OpNeg {
		return e.Arg(0)
	}
	return expr.Neg(e)
}

// expr returns number times the factors, or nil for the empty product.
func (s side) expr(number Rat) *expr.Expr {
	result := multiplied(numberFactor(number), s.factors[:s.rootsAt])
	if radicand := multiplied(numberFactor(s.radicand), s.roots); radicand != nil {
		result = multiplied(result, []*expr.Expr{expr.New(expr.OpSqrt, radicand)})
	}
	return multiplied(result, s.factors[s.rootsAt:])
}

func numberFactor(number Rat) *expr.Expr {
	if number.is(1) {
		return nil
	}
	return number.expr()
}

func multiplied(product *expr.Expr, factors []*expr.Expr) *expr.Expr {
	for _, factor := range factors {
		if product == nil {
			product = factor
		} else {
			product = expr.Mul(product, factor)
		}
	}
	return product
}
