package parser

import (
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
)

const (
	sumExample     = `write \sum_{t=1}^T x_t or sum(x_t, t, 1, T)`
	productExample = `write \prod_{t=1}^T x_t or prod(x_t, t, 1, T)`
)

func (t *token) noun() string {
	if t.text == "prod" {
		return "the product"
	}
	return "the sum"
}

func (t *token) example() string {
	if t.text == "prod" {
		return productExample
	}
	return sumExample
}

// limits is the range of a sum or a product. The upper limit is nil until it is known.
type limits struct{ index, low, high *expr.Expr }

// sum builds Σ or ∏ with its limits as scripts, which takes the term that follows, or sum(…).
func (b *builder) sum(a *atom, r *row) *expr.Expr {
	t := b.head(a)
	sub, super := b.scripts(a)
	if a.Scripts == nil {
		if inside, bracketed := b.brackets(&a.Argument.atom); bracketed && b.find(inside, ",", "for") != nil {
			return b.suffixed(b.sumCall(t, inside), t, a.Argument.Suffixes, r)
		}
	}
	switch {
	case super == nil && (sub == nil || b.bare(sub.Value).kind == nameToken):
		return b.series(a, sub, r)
	case sub == nil:
		b.fail(t.at, t.noun()+" needs an index and limits", t.example())
	}
	span := b.subscriptLimits(t, sub.Value)
	if super != nil && (span.high == nil || span.high.Op() == expr.OpInfinity) {
		span.high = b.upper(row{{atom: *super.Value}}, func() *expr.Expr { return b.scriptValue(super) })
	} else if super != nil || span.high == nil {
		b.fail(t.at, t.noun()+" needs exactly one upper limit", t.example())
	}
	sum := b.summed(t, span, func() *expr.Expr { return b.summand(a, span.index.Name(), r) })
	b.ended = span.index.Name()
	return sum
}

// summand builds the term after Σ or ∏. How far it reaches matters in a product only.
func (b *builder) summand(a *atom, index string, r *row) *expr.Expr {
	t, minuses := b.head(a), b.signs(&a.Argument.atom)
	if t.text == "sum" {
		return b.signed(minuses, b.term(r, b.run(a.Argument, r)))
	}
	factors := []*expr.Expr{b.factor(a.Argument, r)}
	for next := b.adjacent(r); next != nil && !b.runsOver(next, index); next = b.adjacent(r) {
		factors = b.juxtapose(factors, r)
	}
	if len(*r) > 0 && b.runsOver((*r)[0], index) {
		return b.signed(minuses, b.product(nil, factors))
	}
	if next := b.next(r); (next == "*" || next == "/") && !mention(b.tokensOfFirst(*r), index) &&
		b.readOtherwise(t.at, "∏ takes all of the term that follows") {
		return b.signed(minuses, b.product(nil, factors))
	}
	return b.signed(minuses, b.term(r, factors))
}

// runsOver reports whether f is a further sum or product with the same index.
func (b *builder) runsOver(f *factor, index string) bool {
	rest := b.tokens[f.Pos.Offset:]
	return rest[0].kind == sumToken && len(rest) > 3 && rest[3].isName(index)
}

// tokensOfFirst returns the tokens of a row's first factor. For the last of a row they are all that is left.
func (b *builder) tokensOfFirst(r row) []token {
	if len(r) > 1 {
		return b.tokens[r[0].Pos.Offset:r[1].Pos.Offset]
	}
	return b.tokens[r[0].Pos.Offset:]
}

// series builds Σ with no limits. It is an infinite series only as a whole formula whose index is
// plain, since Σ ηₜ in a bound runs to some T.
func (b *builder) series(a *atom, sub *script, r *row) *expr.Expr {
	t, index := b.head(a), b.variable
	if sub != nil {
		index = b.head(sub.Value).spelling()
	}
	term := b.summand(a, index, r)
	names := term.Names()
	if sub == nil && len(names) == 1 {
		index = names[0]
	}
	rival := func(name string) bool {
		return name != index && (name == b.variable || strings.Contains(name, "_") || len(name) == 1 && isOneOf(name[0], "ijktT"))
	}
	if a.Pos.Offset > 0 || len(*r) > 0 || !slices.Contains(names, index) || strings.Contains(index, "_") || slices.ContainsFunc(names, rival) {
		b.fail(t.at, t.noun()+" needs an index and limits", t.example())
	}
	start := expr.Int(firstIndex(term, index))
	b.remark(t.at, t.noun()+" has no limits, and is read as running from "+index+" = "+start.String()+" to ∞")
	return b.summed(t, limits{expr.Symbol(index), start, expr.New(expr.OpInfinity)}, func() *expr.Expr { return term })
}

// firstIndex returns where a textbook would start a series: past the zeros of log n, log log n and n − 1.
func firstIndex(term *expr.Expr, index string) int64 {
	first := int64(1)
	term.Any(func(e *expr.Expr) bool {
		if e.Op() == expr.OpSub && e.Arg(0).Has(index) {
			if k, whole := wholeNumber(e.Arg(1)); whole {
				first = max(first, k+1)
			}
		}
		for depth := 0; e.Op() == expr.OpLog && depth < 3; depth++ {
			if e = e.Arg(0); e.Name() == index {
				first = max(first, [...]int64{2, 3, 16}[depth])
			}
		}
		return false
	})
	return first
}

func (b *builder) summed(t *token, span limits, term func() *expr.Expr) *expr.Expr {
	if isInfinite(span.low) {
		b.fail(t.at, infinityMessage, infinityAdvice)
	}
	index := span.index
	if index.Op() != expr.OpSymbol {
		b.fail(t.at, "the index of "+strings.Replace(t.noun(), "the", "a", 1)+" must be a name", t.example())
	}
	b.indices = append(b.indices, index.Name())
	defer func() { b.indices = b.indices[:len(b.indices)-1] }()
	return expr.New(operation(t.text), term(), index, span.low, span.high)
}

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

// sumCall reads sum(f, t, 1, T), SymPy's Sum(f, (t, 1, T)), Mathematica's Sum[f, {t, 1, T}],
// Maple's sum(f, t = 1..T) and Python's sum(f for t in range(1, T + 1)).
func (b *builder) sumCall(t *token, inside row) *expr.Expr {
	if parts, _ := b.split(inside, "for"); len(parts) == 2 {
		return b.summed(t, b.pythonRange(t, parts[1]), func() *expr.Expr { return b.expression(parts[0]) })
	}
	parts, _ := b.split(inside, ",")
	term := func() *expr.Expr { return b.expression(parts[0]) }
	rest := parts[1:]
	if len(rest) == 1 {
		if tuple := b.only(rest[0]); tuple != nil && b.head(tuple).kind == openToken {
			rest, _ = b.split(tuple.Row, ",")
			if len(rest) == 2 && b.head(tuple).text == "{" {
				return b.summed(t, limits{b.expression(rest[0]), expr.Int(1), b.upperOf(rest[1])}, term)
			}
		} else if sides, _ := b.split(rest[0], "="); len(sides) == 2 {
			if low, high := b.ends(sides[1]); high != nil {
				return b.summed(t, limits{b.expression(sides[0]), low, high}, term)
			}
		}
	}
	if len(rest) != 3 {
		b.fail(t.at, t.noun()+" needs an index and limits", t.example())
	}
	return b.summed(t, limits{b.expression(rest[0]), b.expression(rest[1]), b.upperOf(rest[2])}, term)
}

// pythonRange reads "t in range(low, end)", which stops short of its end.
func (b *builder) pythonRange(t *token, r row) limits {
	var ends []*expr.Expr
	sides, _ := b.split(r, "in")
	if call := b.only(sides[len(sides)-1]); len(sides) == 2 && call != nil && b.head(call).is(functionToken, "range") {
		if inside, bracketed := b.brackets(&call.Argument.atom); bracketed && call.Scripts == nil && call.Argument.Suffixes == nil {
			ends = b.list(b.head(call), inside)
		}
	}
	if len(ends) == 1 {
		ends = []*expr.Expr{expr.Int(0), ends[0]}
	}
	if len(ends) != 2 {
		b.fail(t.at, "the limits of this sum are not of a known form", sumExample)
	}
	high := expr.Sub(ends[1], expr.Int(1))
	if ends[1].Op() == expr.OpAdd && ends[1].Arg(1).Equal(expr.Int(1)) {
		high = ends[1].Arg(0)
	}
	return limits{b.expression(sides[0]), ends[0], high}
}
