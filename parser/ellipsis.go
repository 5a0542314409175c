package parser

import (
	"math/big"
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/text/chars"
)

// ellipsis is the name that stands for the dots of 1 + 1/2 + … + 1/n until the sum is found.
const ellipsis = "…"

// maxPatternNodes bounds a term beside the dots, each of whose parts is tried as the index.
const maxPatternNodes = 40

// nameEllipses makes an operand of dots that stand among terms or factors, and reports whether
// there are any. Those of 1..T and 1, …, T stay operators.
func nameEllipses(tokens []token) bool {
	found, summed := false, false
	for i := range tokens {
		t := &tokens[i]
		summed = summed || t.kind == sumToken
		if !t.is(operatorToken, "...") || i == 0 || tokens[i-1].text == "," || summed && tokens[i-1].endsOperand() {
			continue
		}
		t.kind, t.text, t.sealed, found = nameToken, ellipsis, true, true
	}
	return found
}

// fillIn turns each run of terms or factors with dots in it into a sum or a product.
func (b *builder) fillIn(e *expr.Expr) *expr.Expr {
	dots := &b.tokens[slices.IndexFunc(b.tokens, token.isEllipsis)]
	var fill func(*expr.Expr) *expr.Expr
	fill = func(node *expr.Expr) *expr.Expr {
		binder, items := expr.OpSum, terms(node)
		if node.Op() == expr.OpMul {
			binder, items = expr.OpProd, factors(node)
		}
		if len(items) == 1 && !isEllipsis(node) {
			return nil
		}
		for i, item := range items {
			if !isEllipsis(item) {
				items[i] = item.Replace(fill)
			}
		}
		if at := slices.IndexFunc(items, isEllipsis); at >= 0 {
			items = b.continued(dots, binder, items[:at], items[at+1:], e)
		}
		return joined(binder, items)
	}
	return e.Replace(fill)
}

func (t token) isEllipsis() bool { return t.text == ellipsis }

func isEllipsis(e *expr.Expr) bool {
	return e.Name() == ellipsis || e.Op() == expr.OpNeg && e.Arg(0).Name() == ellipsis
}

// terms lists what e adds up, with a minus sign on each that it subtracts.
func terms(e *expr.Expr) []*expr.Expr {
	switch e.Op() {
	case expr.OpAdd:
		return append(terms(e.Arg(0)), e.Arg(1))
	case expr.OpSub:
		return append(terms(e.Arg(0)), expr.Neg(e.Arg(1)))
	}
	return []*expr.Expr{e}
}

func factors(e *expr.Expr) []*expr.Expr {
	if e.Op() == expr.OpMul {
		return append(factors(e.Arg(0)), e.Arg(1))
	}
	return []*expr.Expr{e}
}

func joined(binder expr.Op, items []*expr.Expr) *expr.Expr {
	value := items[0]
	for _, item := range items[1:] {
		switch {
		case binder == expr.OpProd:
			value = expr.Mul(value, item)
		case item.Op() == expr.OpNeg:
			value = expr.Sub(value, item.Arg(0))
		default:
			value = expr.Add(value, item)
		}
	}
	return value
}

// continued returns the sum or product that runs from the items before the dots to the one after
// them, and then whatever else follows.
func (b *builder) continued(dots *token, binder expr.Op, before, after []*expr.Expr, whole *expr.Expr) []*expr.Expr {
	example := sumExample
	if binder == expr.OpProd {
		example = productExample
	}
	if len(before) == 0 || len(after) == 0 || isEllipsis(after[0]) {
		b.fail(dots.at, b.show(dots)+" needs the first terms before it, and the general one after it", example)
	}
	last, rest := after[0], after[1:]
	if binder == expr.OpProd && len(rest) > 0 && last.Op() == expr.OpNumber && rest[0].Op() == expr.OpSymbol {
		last, rest = expr.Mul(last, rest[0]), rest[1:] // 2·4⋯2n
	}
	p := pattern{binder: binder, given: before, index: freeIndex(whole, b.variable)}
	if p.endless = len(rest) == 1 && isEllipsis(rest[0]); p.endless {
		rest = nil
	}
	if b.patterns++; b.patterns > maxNotes {
		b.fail(dots.at, "the formula has too many ellipses", example)
	}
	found := p.find(last)
	if found == nil || slices.ContainsFunc(rest, isEllipsis) {
		b.fail(dots.at, "it is unclear how the terms go on at "+b.show(dots), example)
	}
	b.remark(dots.at, b.show(dots)+" is read as "+chars.Shorten(found.Unicode(), maxQuotedFormula))
	return append([]*expr.Expr{found}, rest...)
}

func freeIndex(e *expr.Expr, variable string) *expr.Expr {
	name := "k"
	for _, next := range [...]string{"j", "i", "l", "k_prime"} {
		if name == variable || e.Any(func(node *expr.Expr) bool { return node.Name() == name }) {
			name = next
		}
	}
	return expr.Symbol(name)
}

// pattern looks for the rule of some given terms. Each part of the last term may be the index at
// its end, and each small number or part of the first term the index at its start.
type pattern struct {
	binder  expr.Op
	given   []*expr.Expr
	index   *expr.Expr
	endless bool
}

// find returns the sum or product that fits, or nil unless all that fit have one value.
func (p pattern) find(last *expr.Expr) *expr.Expr {
	ends, starts := parts(last), append([]*expr.Expr{expr.Int(1), expr.Int(0), expr.Int(2), expr.Int(3)}, parts(p.given[0])...)
	if len(p.given) > maxNameParts || isIntricate(last) || slices.ContainsFunc(p.given, isIntricate) {
		return nil
	}
	var fitting, literal []*expr.Expr
	for _, end := range ends {
		alike := last.Replace(func(e *expr.Expr) *expr.Expr {
			if e.Equal(end) {
				return p.index
			}
			return nil
		})
		for _, term := range [...]*expr.Expr{alike, swapped(last, end, p.index)} {
			for _, start := range starts {
				if candidate := p.run(term, start, end); candidate != nil {
					if fitting = append(fitting, candidate); p.at(term, start).Equal(p.given[0]) && !term.Equal(p.index) {
						literal = append(literal, candidate)
					}
				}
			}
		}
	}
	if len(literal) > 0 { // 1² + … + n² shows its rule
		fitting = literal
	}
	if len(fitting) == 0 || len(fitting) > maxPatternNodes || slices.ContainsFunc(fitting, func(e *expr.Expr) bool { return !agree(e, fitting[0]) }) {
		return nil
	}
	if p.endless {
		return expr.New(p.binder, fitting[0].Arg(0), p.index, fitting[0].Arg(2), expr.New(expr.OpInfinity))
	}
	return fitting[0]
}

func (p pattern) at(term, index *expr.Expr) *expr.Expr { return swapped(term, p.index, index) }

// run returns the sum or product of term from start to end, if it begins with the given terms.
func (p pattern) run(term, start, end *expr.Expr) *expr.Expr {
	from, to := probe(start), probe(end)
	if from == nil || to == nil {
		return nil
	}
	length := new(big.Rat).Sub(to, from)
	step := int64(length.Sign())
	if !length.IsInt() || length.Abs(length).Cmp(big.NewRat(int64(len(p.given)), 1)) < 0 || p.endless && step < 0 {
		return nil
	}
	for i, given := range p.given {
		if !agree(given, p.at(term, expr.Add(start, expr.Int(step*int64(i))))) {
			return nil
		}
	}
	if step < 0 {
		start, end = end, start
	}
	return expr.New(p.binder, term, p.index, start, end)
}

func isIntricate(e *expr.Expr) bool {
	all := parts(e)
	return len(all) > maxPatternNodes || slices.ContainsFunc(all, func(node *expr.Expr) bool { return node.Op().IsBinder() })
}

// parts lists the nodes of e, the outer ones first.
func parts(e *expr.Expr) []*expr.Expr {
	var all []*expr.Expr
	e.Any(func(node *expr.Expr) bool {
		all = append(all, node)
		return len(all) > maxPatternNodes
	})
	return all
}
