package parser

import (
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
)

const (
	infinityMessage = "infinity is not a number"
	infinityAdvice  = "it can be the upper limit of a sum, or the point or value of a limit"
)

// factor builds f. A function without brackets takes further factors from r.
func (b *builder) factor(f *factor, r *row) *expr.Expr {
	b.depth++
	defer func() { b.depth-- }()
	t := b.bare(&f.atom)
	b.limitDepth(t.at, b.depth)
	if t.kind == nameToken {
		return b.named(f, r)
	}
	return b.suffixed(b.atom(&f.atom, r), t, f.Suffixes, r)
}

// bare returns the first token of an atom before which no operator may stand.
func (b *builder) bare(a *atom) *token {
	t := b.head(a)
	if t.operators > 0 {
		b.explain(b.tokens, a.Pos.Offset-t.operators)
	}
	return t
}

func (b *builder) atom(a *atom, r *row) *expr.Expr {
	switch t := b.bare(a); t.kind {
	case numberToken:
		return b.literal(t)
	case nameToken:
		return b.name(t)
	case openToken:
		return b.bracketed(a)
	case stackToken:
		return b.stack(a)
	case rootToken:
		return b.root(a, r)
	case sumToken:
		return b.sum(a, r)
	case functionToken:
		return b.call(a, r)
	default:
		b.fail(t.at, infinityMessage, infinityAdvice)
		return nil
	}
}

// closed builds an atom that cannot reach past its own end.
func (b *builder) closed(a *atom) *expr.Expr { return b.atom(a, &row{}) }

func (b *builder) bracketed(a *atom) *expr.Expr {
	t := b.head(a)
	switch t.text {
	case "⌊":
		return expr.New(expr.OpFloor, b.expression(a.Row))
	case "⌈":
		return expr.New(expr.OpCeil, b.expression(a.Row))
	case "[":
		if b.fencesVariable(a) && b.readOtherwise(t.at, "square brackets are read as plain ones") {
			return expr.New(expr.OpFloor, b.expression(a.Row))
		}
	case `\{`:
		if b.fencesVariable(a) && b.readOtherwise(t.at, "braces are read as plain brackets") {
			value := b.expression(a.Row)
			return expr.Sub(value, expr.New(expr.OpFloor, value))
		}
	case "⟨":
		b.fail(t.at, "an inner product is not supported", "put a name in its place")
	case "|", "‖":
		return b.norm(a)
	}
	return b.expression(a.Row)
}

// fencesVariable reports whether brackets hold the variable alone, and follow no name, as those of T[n] do.
func (b *builder) fencesVariable(a *atom) bool {
	only := b.only(a.Row)
	return only != nil && b.head(only).isName(b.variable) && (a.Pos.Offset == 0 || b.tokens[a.Pos.Offset-1].kind != nameToken)
}

// norm builds |x| and ‖x‖, also typed as ||x||. Norms other than the usual one are names of
// their own, since ‖w‖₁ and ‖w‖₂ must not cancel.
func (b *builder) norm(a *atom) *expr.Expr {
	t, inside := b.head(a), a.Row
	if only := b.only(inside); only != nil && t.text == "|" && !t.command && b.head(only).is(openToken, "|") && b.head(only).at == t.end {
		inside = only.Row
	}
	value, kind := b.expression(inside), t.subscripts()
	if kind == nil || slices.Equal(kind, []string{"2"}) {
		return expr.New(expr.OpAbs, value)
	}
	if value.Op() != expr.OpSymbol || value.Name() == b.variable || slices.Contains(kind, b.variable) || len(kind) > 2 {
		b.fail(t.at, "this norm is not supported", "put a name in its place")
	}
	name := value.Name() + "_norm_" + strings.Join(kind, "_")
	b.remark(t.at, "the "+strings.Join(kind, ",")+"-norm of "+value.Name()+" is read as one name, "+name)
	return expr.Symbol(name)
}

func (b *builder) stack(a *atom) *expr.Expr {
	top, bottom := b.closed(a.Top), b.closed(a.Bottom)
	switch b.head(a).text {
	case "binom":
		return expr.New(expr.OpBinomial, top, bottom)
	case "root":
		return nthRoot(bottom, top)
	}
	return expr.Div(top, bottom)
}

// root builds √x and ∛x, which take one factor.
func (b *builder) root(a *atom, r *row) *expr.Expr {
	t, radicand := b.head(a), b.head(&a.Argument.atom)
	if a.Scripts != nil {
		b.fail(t.end, "a root needs its argument first", "write (√x)^2")
	}
	if radicand.sealed || radicand.kind == openToken {
		value := b.apply(t, b.closed(&a.Argument.atom))
		return b.suffixed(value, t, a.Argument.Suffixes, r)
	}
	value := b.factor(a.Argument, r)
	if next := b.adjacent(r); next != nil && !radicand.isPrefix() {
		if after := b.head(&next.atom); after.gap == noGap && after.kind == nameToken && b.readOtherwise(t.at, "a root takes one factor") {
			value = b.extend(value, r)
		}
	}
	return b.apply(t, value)
}
