package parser

import (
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
