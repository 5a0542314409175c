package parser

import (
	"strings"

	"github.com/ratecheck/ratecheck/expr"
)

// upper builds an upper limit, which may be ∞ or +∞.
func (b *builder) upper(r row, finite func() *expr.Expr) *expr.Expr {
	for len(r) == 1 && r[0].Suffixes == nil {
		t := b.head(&r[0].atom)
		if sign := b.operator(r[0]); t.kind == infinityToken && (sign == nil || t.operators == 1 && sign.text == "+") {
			return expr.New(expr.OpInfinity)
		}
		if !t.is(openToken, "{") || t.operators > 0 {
			break
		}
		r = r[0].Row
	}
	return finite()
}

func (b *builder) upperOf(r row) *expr.Expr {
	return b.upper(r, func() *expr.Expr { return b.expression(r) })
}

// subscriptLimits reads t=1, t=1..T, t≤T, t≥1, 1≤t<T, t∈[T] or a bare t.
func (b *builder) subscriptLimits(t *token, sub *atom) limits {
	if b.bare(sub).kind != openToken {
		return limits{b.closed(sub), expr.Int(1), nil}
	}
	parts, relations := b.split(sub.Row, "=", "<", "<=", ">", ">=", "in")
	var shape strings.Builder
	for _, relation := range relations {
		shape.WriteString(relation.text[:1])
	}
	switch shape.String() {
	case "=":
		low, high := b.ends(parts[1])
		return limits{b.expression(parts[0]), low, high}
	case "<":
		b.remark(t.at, strings.Replace(t.noun(), "the", "a", 1)+" with no lower limit is read as starting at 1")
		return limits{b.expression(parts[0]), expr.Int(1), b.inward(parts[1], relations[0], expr.Sub)}
	case ">":
		return limits{b.expression(parts[0]), b.inward(parts[1], relations[0], expr.Add), expr.New(expr.OpInfinity)}
	case "<<":
		return limits{b.expression(parts[1]), b.inward(parts[0], relations[0], expr.Add), b.inward(parts[2], relations[1], expr.Sub)}
	case "i":
		if set := b.only(parts[1]); set != nil && b.head(set).kind == openToken {
			if low, high := b.setEnds(set); high != nil {
				return limits{b.expression(parts[0]), low, high}
			}
		}
	}
	b.fail(t.at, "the limits of this sum are not of a known form", sumExample)
	return limits{}
}

// inward returns a limit, moved by one if the relation excludes it.
func (b *builder) inward(limit row, relation *token, move func(x, y *expr.Expr) *expr.Expr) *expr.Expr {
	value := b.upperOf(limit)
	if len(relation.text) == 1 && value.Op() != expr.OpInfinity {
		return move(value, expr.Int(1))
	}
	return value
}

// ends reads 1, 1..T, 1:T or 1,…,T.
func (b *builder) ends(r row) (low, high *expr.Expr) {
	if last := r[len(r)-1].Pos.Offset; len(r) > 1 && b.tokens[last].operators == 3 && b.tokens[last-2].text == "..." {
		b.tokens[last].operators, b.tokens[last-1].text = 1, "..." // of ",…," keep one sign
	}
	parts, _ := b.split(r, "...", ":")
	if len(parts) != 2 {
		return b.expression(r), nil
	}
	return b.expression(parts[0]), b.upperOf(parts[1])
}

// setEnds reads [T], [1, T] or {1, …, T}.
func (b *builder) setEnds(set *atom) (low, high *expr.Expr) {
	if b.head(set).text != "[" {
		return b.ends(set.Row)
	}
	parts, _ := b.split(set.Row, ",", "...", ":")
	switch values := b.expressions(parts); len(values) {
	case 1:
		return expr.Int(1), values[0]
	case 2:
		return values[0], values[1]
	}
	return nil, nil
}
