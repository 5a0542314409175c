package parser

import (
	"math/big"

	"github.com/ratecheck/ratecheck/expr"
)

// suffixed applies powers and factorial signs to value, whose first token is base.
func (b *builder) suffixed(value *expr.Expr, base *token, suffixes []suffix, r *row) *expr.Expr {
	for i := range suffixes {
		s := &suffixes[i]
		switch mark := &b.tokens[s.Pos.Offset]; {
		case mark.text == "!":
			value = expr.New(expr.OpFactorial, value)
		case mark.text == "!!":
			value = expr.New(expr.OpDoubleFactorial, value)
		case mark.text == "+":
			value = expr.New(expr.OpMax, value, expr.Int(0))
		case mark.text == "_":
			b.fail(mark.at, "only a name can have a subscript", "")
		case i > 0 && b.tokens[suffixes[i-1].Pos.Offset].text == "^":
			b.fail(mark.at, "two exponents stand on one base", "add brackets, as in (n^2)^3 or n^(2^3)")
		case s.Braced != nil:
			value = b.bracedPower(value, base, s.Braced)
		default:
			value = expr.Pow(value, b.exponent(base, s, r))
		}
	}
	return value
}

// bracedPower builds x^{…}. In w^{(t)} the brackets mark an index.
func (b *builder) bracedPower(value *expr.Expr, base *token, exponent *atom) *expr.Expr {
	if index := b.bracketedLeaf(exponent); index != nil && base.kind == nameToken && !base.isName(b.variable) && !base.isName("e") {
		b.fail(index.at, "a superscript in brackets could be an index or a power", "write it as a subscript, or drop the brackets")
	}
	return expr.Pow(value, b.closed(exponent))
}

// bracketedLeaf returns the k of {(k)}, or nil.
func (b *builder) bracketedLeaf(a *atom) *token {
	rest := b.tokens[a.Pos.Offset:]
	if len(rest) >= 5 && rest[0].is(openToken, "{") && rest[1].is(openToken, "(") && rest[3].kind == closeToken && rest[4].kind == closeToken {
		return &rest[2]
	}
	return nil
}

// exponent builds what follows a caret: one signed factor.
func (b *builder) exponent(base *token, s *suffix, r *row) *expr.Expr {
	minuses := b.signs(&s.Exponent.atom)
	caret, t := &b.tokens[s.Pos.Offset], b.head(&s.Exponent.atom)
	var value *expr.Expr
	if t.kind == nameToken { // a bracket after it is not its argument
		value = b.factor(s.Exponent, &row{})
	} else {
		value = b.factor(s.Exponent, r)
	}
	bare := (t.kind == numberToken || t.kind == nameToken) && s.Exponent.Suffixes == nil && b.text[caret.at] == '^'
	if bare && b.mayReachOn(base, t, minuses > 0, r) && b.readOtherwise(caret.at, "^ takes one factor") {
		value = b.extend(value, r)
	}
	return b.signed(minuses, value)
}

// mayReachOn reports whether an exponent t could be meant to take more, as in n^-1/2 and e^-2n.
func (b *builder) mayReachOn(base, t *token, signed bool, r *row) bool {
	if len(*r) == 0 || b.tokens[(*r)[0].Pos.Offset-b.head(&(*r)[0].atom).operators].gap != noGap {
		return false
	}
	next := b.head(&(*r)[0].atom)
	if b.adjacent(r) != nil {
		exponential := base.kind == numberToken || base.isName("e")
		return next.kind == nameToken && (signed && t.text != "1" || exponential && base.text != "10" ||
			(base.isName(b.variable) || t.kind == nameToken) && !b.tex)
	}
	if b.next(r) != "/" || next.gap != noGap {
		return false
	}
	if t.text == "1" && (next.kind == nameToken && !next.isName(b.variable) || !signed && next.kind != functionToken) {
		return true
	}
	return next.kind == numberToken && !cancels(t, next) && (signed || t.text != next.text)
}

// cancels reports whether two whole numbers share a factor. Nobody means x^(3/6) by x^3/6.
func cancels(top, bottom *token) bool {
	x, isWhole := new(big.Int).SetString(top.text, 10)
	y, alsoWhole := new(big.Int).SetString(bottom.text, 10)
	return isWhole && alsoWhole && x.GCD(nil, nil, x, y).BitLen() > 1
}

// extend takes into value the rest of what is written without a space: a divisor, or more factors.
func (b *builder) extend(value *expr.Expr, r *row) *expr.Expr {
	glued := func(value *expr.Expr) *expr.Expr {
		for f := b.adjacent(r); f != nil && (value == nil || b.head(&f.atom).gap == noGap); f = b.adjacent(r) {
			value = b.product(value, []*expr.Expr{b.factor(r.pop(), r)})
		}
		return value
	}
	if b.adjacent(r) != nil {
		return glued(value)
	}
	if b.take(r); b.adjacent(r) == nil {
		b.unexpected(b.take(r))
	}
	return expr.Div(value, glued(nil))
}
