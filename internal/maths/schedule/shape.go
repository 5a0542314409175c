package schedule

import (
	"github.com/ratecheck/ratecheck/expr"
)

func one() *expr.Expr { return expr.Int(1) }

func isOne(e *expr.Expr) bool { return e.Op() == expr.OpNumber && e.Equal(one()) }

func half() *expr.Expr { return expr.Div(one(), expr.Int(2)) }

func logOf(e *expr.Expr) *expr.Expr { return expr.New(expr.OpLog, e) }

func times(x, y *expr.Expr) *expr.Expr {
	switch {
	case isOne(x):
		return y
	case isOne(y):
		return x
	}
	return expr.Mul(x, y)
}

func reciprocal(e *expr.Expr) *expr.Expr {
	switch {
	case isOne(e):
		return e
	case e.Op() == expr.OpDiv && isOne(e.Arg(0)):
		return e.Arg(1)
	}
	return expr.Div(one(), e)
}

func raise(base, exponent *expr.Expr) *expr.Expr {
	if isOne(base) || isOne(exponent) {
		return base
	}
	return expr.Pow(base, exponent)
}

func size(e *expr.Expr) int {
	total := 1
	for _, arg := range e.Args() {
		total += size(arg)
	}
	return total
}

// Power is one factor of a product.
type Power struct{ Base, Exponent *expr.Expr }

// Factors writes e as a product of powers whose exponents are free of name. Bases that are
// negative under an even root make the result undefined, but never wrong.
func Factors(e *expr.Expr, name string) []Power {
	return appendFactors(nil, e, one(), name)
}

func appendFactors(powers []Power, e, exponent *expr.Expr, name string) []Power {
	switch op := e.Op(); {
	case isOne(e):
		return powers
	case op == expr.OpMul:
		return appendFactors(appendFactors(powers, e.Arg(0), exponent, name), e.Arg(1), exponent, name)
	case op == expr.OpDiv:
		return appendFactors(appendFactors(powers, e.Arg(0), exponent, name), e.Arg(1), expr.Neg(exponent), name)
	case op == expr.OpSqrt && !hidesSign(e.Arg(0)):
		return appendFactors(powers, e.Arg(0), times(exponent, half()), name)
	case op == expr.OpPow && !e.Arg(1).Has(name) && (isInteger(e.Arg(1)) || !hidesSign(e.Arg(0))):
		return appendFactors(powers, e.Arg(0), times(exponent, e.Arg(1)), name)
	}
	return append(powers, Power{e, exponent})
}

func isInteger(e *expr.Expr) bool {
	return e.Op() == expr.OpNumber && e.Decimal().IsInteger() || e.Op() == expr.OpNeg && isInteger(e.Arg(0))
}

// hidesSign reports whether e may hold a power of something negative: √(x²) is not x.
func hidesSign(e *expr.Expr) bool {
	return e.Any(func(node *expr.Expr) bool {
		return node.Op() == expr.OpPow && node.Arg(0).Any(func(inner *expr.Expr) bool {
			return inner.Op() == expr.OpSub || inner.Op() == expr.OpNeg
		})
	})
}

// replaced returns e with value in place of each part that equals node.
func replaced(e, node, value *expr.Expr) *expr.Expr {
	return e.Replace(func(part *expr.Expr) *expr.Expr {
		if part.Equal(node) {
			return value
		}
		return nil
	})
}

// core strips constant factors and an outer power from e, if one factor holds name.
func core(e *expr.Expr, name string) Power {
	var varying []Power
	product := one()
	for _, f := range Factors(e, name) {
		if f.Base.Has(name) {
			varying = append(varying, f)
			product = times(product, raise(f.Base, f.Exponent))
		}
	}
	if len(varying) == 1 {
		return varying[0]
	}
	return Power{product, one()}
}

// LogDepth returns how many logarithms e takes of name, or −1 if e is anything else.
func LogDepth(e *expr.Expr, name string) int {
	depth := 0
	for ; e.Op() == expr.OpLog; e = e.Arg(0) {
		depth++
	}
	if e.Op() != expr.OpSymbol || e.Name() != name {
		return -1
	}
	return depth
}

// polylog reads an order as a product of powers of name and its iterated logarithms. It returns
// the fastest of them and the product of the others.
func polylog(order *expr.Expr, name string) (fastest Power, rest *expr.Expr, ok bool) {
	rest = one()
	for _, f := range Factors(order, name) {
		depth := LogDepth(f.Base, name)
		switch {
		case depth < 0:
			return Power{}, nil, false
		case fastest.Base == nil:
			fastest = f
			continue
		case depth == LogDepth(fastest.Base, name):
			fastest.Exponent = expr.Add(fastest.Exponent, f.Exponent)
			continue
		case depth < LogDepth(fastest.Base, name):
			fastest, f = f, fastest
		}
		rest = times(rest, raise(f.Base, f.Exponent))
	}
	return fastest, rest, fastest.Base != nil
}
