package parser

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// builder turns the grammar's rows into a tree, ranking the operators from the loosest:
// \over and \choose, ∨ and ∧, + and −, * and /, then products without a sign.
type builder struct {
	*reader
	tokens   []token
	indices  []string // of the sums round the place being built
	ended    string   // the index of a sum without brackets that has just ended
	depth    int
	copied   int
	patterns int // ellipses filled in
}

func (b *builder) expressions(rows []row) []*expr.Expr {
	values := make([]*expr.Expr, len(rows))
	for i, r := range rows {
		values[i] = b.expression(r)
	}
	return values
}

func (b *builder) expression(r row) *expr.Expr {
	defer func() { b.ended = "" }()
	if t := b.find(r, "over", `\choose`, "choose"); t != nil {
		return b.stacked(r, t)
	}
	if t := b.find(r, "∨", "∧"); t != nil {
		return b.extreme(r, t)
	}
	value := b.term(&r, b.signedRun(&r))
	for len(r) > 0 {
		t, index := b.take(&r), b.ended
		if !t.isSign() {
			b.unexpected(t)
		}
		b.ended = ""
		term := b.term(&r, b.signedRun(&r))
		if index != "" && index != b.variable && usesIndex(term, index) {
			b.fail(t.at, "the index "+index+" is used after its sum has ended", "put the terms of the sum in brackets")
		}
		if b.ended == "" {
			b.ended = index
		}
		if t.text == "+" {
			value = expr.Add(value, term)
		} else {
			value = expr.Sub(value, term)
		}
	}
	return value
}

func (b *builder) unexpected(t *token) {
	suggestion := ""
	switch t.text {
	case "...":
		suggestion = sumExample
	case ",":
		suggestion = "a comma parts the arguments of a function; the decimal mark is a point"
	}
	b.refuseToken(t, suggestion)
}

// stacked builds {a \over b}, {n \choose k} and n choose k.
func (b *builder) stacked(r row, t *token) *expr.Expr {
	parts, operators := b.split(r, t.text)
	if len(parts) > 2 {
		b.fail(operators[1].at, "a second "+b.show(t)+" needs braces", "")
	}
	if t.text == "choose" && (b.find(parts[0], "+", "-", "*", "/") != nil || b.find(parts[1], "+", "-", "*", "/") != nil) {
		b.fail(t.at, `it is unclear how far "choose" reaches`, "write binomial(n, k)")
	}
	sides := b.expressions(parts)
	if t.text == "over" {
		return expr.Div(sides[0], sides[1])
	}
	return expr.New(expr.OpBinomial, sides...)
}

// extreme builds a ∨ b, the larger, and a ∧ b, the smaller.
func (b *builder) extreme(r row, t *token) *expr.Expr {
	parts, operators := b.split(r, "∨", "∧")
	for i, part := range parts {
		if i > 0 && operators[i-1].text != t.text {
			b.fail(operators[i-1].at, "∨ and ∧ together need brackets", "")
		}
		if b.find(part, "+", "-") != nil {
			b.remark(t.at, t.text+" is read as binding more loosely than + and −")
		}
	}
	if t.text == "∨" {
		return expr.New(expr.OpMax, b.expressions(parts)...)
	}
	return expr.New(expr.OpMin, b.expressions(parts)...)
}

// term builds the products and quotients that start with the given factors.
func (b *builder) term(r *row, factors []*expr.Expr) *expr.Expr {
	value := b.product(nil, factors)
	for {
		switch b.next(r) {
		case "*":
			b.take(r)
			value = b.product(value, b.signedRun(r))
		case "/":
			slash := b.take(r)
			value = b.divide(value, slash, b.signedRun(r))
		case "//":
			slash := b.take(r)
			value = expr.New(expr.OpFloor, b.divide(value, slash, b.signedRun(r)))
		default:
			return value
		}
	}
}

func (b *builder) divide(top *expr.Expr, slash *token, factors []*expr.Expr) *expr.Expr {
	if len(factors) > 1 && b.readOtherwise(slash.at, "a product without a sign binds tighter than /") {
		return b.product(expr.Div(top, factors[0]), factors[1:])
	}
	return expr.Div(top, b.product(nil, factors))
}

// signedRun builds the factors up to the next operator, with any signs on the first.
func (b *builder) signedRun(r *row) []*expr.Expr {
	minuses := b.signs(&(*r)[0].atom)
	factors := b.run(r.pop(), r)
	factors[0] = b.signed(minuses, factors[0])
	return factors
}

// run builds f and the factors that follow it with no operator between.
func (b *builder) run(f *factor, r *row) []*expr.Expr {
	factors := append(make([]*expr.Expr, 0, 4), b.factor(f, r))
	for b.adjacent(r) != nil {
		factors = b.juxtapose(factors, r)
	}
	return factors
}

// juxtapose adds the next factor to a run.
func (b *builder) juxtapose(factors []*expr.Expr, r *row) []*expr.Expr {
	f := r.pop()
	t, before, last := b.head(&f.atom), &b.tokens[f.Pos.Offset-1], &factors[len(factors)-1]
	afterNumber := before.kind == numberToken && !before.sealed && (*last).Op() == expr.OpNumber
	if afterNumber && t.kind == numberToken {
		b.fail(t.at, "two numbers stand side by side", "put an operator between them")
	}
	value := b.factor(f, r)
	mixed := afterNumber && before.isWholeNumber() && t.is(stackToken, "frac") && value.Op() == expr.OpDiv &&
		value.Arg(0).Op() == expr.OpNumber && value.Arg(1).Op() == expr.OpNumber
	if mixed && b.readOtherwise(t.at, "a number before a fraction is read as a factor") {
		*last = expr.Add(*last, value)
		return factors
	}
	return append(factors, value)
}

// product multiplies value, which may be nil, by the factors. It groups them from the left,
// however they were grouped, so that one product has one tree.
func (b *builder) product(value *expr.Expr, factors []*expr.Expr) *expr.Expr {
	for _, f := range factors {
		switch {
		case value == nil:
			value = f
		case f.Op() == expr.OpMul:
			b.countCopy()
			value = b.product(value, f.Args())
		default:
			value = expr.Mul(value, f)
		}
	}
	return value
}

func (b *builder) signed(minuses int, e *expr.Expr) *expr.Expr {
	for range minuses {
		e = b.negate(e)
	}
	return e
}

// negate puts the sign on the first factor, so that −1/2 and −\frac{1}{2} are one tree.
func (b *builder) negate(e *expr.Expr) *expr.Expr {
	if e.Op() == expr.OpMul || e.Op() == expr.OpDiv {
		b.countCopy()
		return expr.New(e.Op(), b.negate(e.Arg(0)), e.Arg(1))
	}
	return expr.Neg(e)
}

// countCopy bounds the nodes that are built twice. Regrouping deep products, or nesting functions
// such as asinh that repeat their argument, would otherwise take more than linear time and space.
func (b *builder) countCopy() {
	if b.copied++; b.copied > maxCopied {
		b.fail(b.tokens[0].at, "the formula grows too large when it is written out", "")
	}
}

// usesIndex reports whether e holds index, alone or as a subscript, outside any sum over it.
func usesIndex(e *expr.Expr, index string) bool {
	if e.Op().IsBinder() && e.Arg(1).Name() == index {
		return false
	}
	return e.Name() == index || shape.Subscripted(e.Name(), index) ||
		slices.ContainsFunc(e.Args(), func(arg *expr.Expr) bool { return usesIndex(arg, index) })
}
