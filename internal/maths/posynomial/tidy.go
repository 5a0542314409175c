package posynomial

import (
	"context"
	"slices"
	"strconv"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

const (
	// tidySteps is the budget for laying out one formula.
	tidySteps = 50_000
	// maxRoot is the highest root that is written round a whole product.
	maxRoot = 6
)

// Tidy multiplies out the products of powers in e, and lays them out as a person would. Sums, logarithms
// and other functions stay whole. The result equals e once the variable is far along its course.
func Tidy(ctx context.Context, e *expr.Expr, course Course, opts asymptotic.Options) *expr.Expr {
	t := tidier{newAlgebra(ctx, exact.NewBudget(ctx, tidySteps), opts), Variable{opts.Var, course}, map[string]*expr.Expr{}, map[string]exact.Const{}}
	t.Generic = true
	for _, name := range slices.DeleteFunc(e.Names(), func(name string) bool { return name == opts.Var }) {
		t.constant(expr.Symbol(name)) // The constants come first in a product.
	}
	return t.tidy(e)
}

// tidier gives a name to each part that stays whole.
type tidier struct {
	*algebra
	variable Variable
	parts    map[string]*expr.Expr
	values   map[string]exact.Const
}

func (t tidier) tidy(e *expr.Expr) *expr.Expr {
	switch kind := e.Op(); {
	case len(e.Args()) == 0 || kind == expr.OpSequence || kind.IsBinder() || kind.IsClass():
		return e
	case kind == expr.OpMul || kind == expr.OpDiv || kind == expr.OpExp || kind == expr.OpNeg || kind == expr.OpSqrt || kind == expr.OpPow:
		_ = exact.Try(func() { e = t.layOut(t.read(e)) }) // Then it stays as it is.
		return e
	case op.IsSum(e):
		return t.sum(e)
	}
	args := make([]*expr.Expr, len(e.Args()))
	for i, arg := range e.Args() {
		args[i] = t.tidy(arg)
	}
	if e.Op() == expr.OpLog && (args[0].Op() == expr.OpE || args[0].Equal(expr.Int(1))) {
		return t.tree(t.constant(op.Log(args[0])))
	}
	return expr.New(e.Op(), args...)
}

// sum collects like terms, and keeps the order of the others.
func (t tidier) sum(e *expr.Expr) *expr.Expr {
	result := e
	_ = exact.Try(func() { // Then it stays as it is.
		var terms []exact.Const
		for _, written := range op.Terms(e) {
			term := t.read(written)
			if term.Is(0) {
				continue
			}
			if i := slices.IndexFunc(terms, func(old exact.Const) bool { _, like := t.Div(old, term).Rat(); return like }); i >= 0 {
				terms[i] = t.Add(terms[i], term)
			} else {
				terms = append(terms, term)
			}
		}
		sum := expr.Int(0)
		for i, term := range slices.DeleteFunc(terms, func(c exact.Const) bool { return c.Is(0) }) {
			switch sign, _ := t.KnownSign(term); {
			case i == 0:
				sum = t.layOut(term)
			case sign < 0:
				sum = expr.Sub(sum, t.layOut(term.Neg()))
			default:
				sum = expr.Add(sum, t.layOut(term))
			}
		}
		result = sum
	})
	return result
}

// read returns a product as one term.
func (t tidier) read(e *expr.Expr) exact.Const {
	switch e.Op() {
	case expr.OpNumber, expr.OpSymbol, expr.OpPi:
		return t.constant(e)
	case expr.OpE:
		return t.named(e, true)
	case expr.OpNeg:
		return t.read(e.Arg(0)).Neg()
	case expr.OpMul:
		return t.Mul(t.read(e.Arg(0)), t.read(e.Arg(1)))
	case expr.OpDiv:
		return t.Div(t.read(e.Arg(0)), t.read(e.Arg(1)))
	case expr.OpSqrt:
		return t.power(e.Arg(0), exact.Ratio(1, 2))
	case expr.OpExp:
		return t.exponential(e.Arg(0))
	case expr.OpPow:
		if e.Arg(0).Op() == expr.OpE {
			return t.exponential(e.Arg(1))
		}
		var exponent exact.Const
		if exact.Try(func() { exponent = t.constant(e.Arg(1)) }) == nil {
			return t.power(e.Arg(0), exponent)
		}
		return t.whole(expr.Pow(t.tidy(e.Arg(0)), t.tidy(e.Arg(1))))
	}
	switch e = t.tidy(e); e.Op() {
	case expr.OpNumber, expr.OpSymbol, expr.OpNeg, expr.OpMul, expr.OpDiv, expr.OpSqrt, expr.OpPow, expr.OpExp:
		return t.read(e)
	}
	return t.whole(e)
}

func (t tidier) power(base *expr.Expr, exponent exact.Const) exact.Const {
	if _, rational := exponent.Rat(); !rational && (len(base.Names()) != 1 || op.Size(base) > 3) {
		return t.whole(expr.Pow(t.tidy(base), t.tree(exponent)))
	}
	return t.Pow(t.read(base), exponent)
}

// exponential writes exp(c·log x) as a power of x, for each such term with a constant c.
func (t tidier) exponential(exponent *expr.Expr) exact.Const {
	product := exact.Int(1)
	for _, term := range t.form.Of(exponent) {
		rest, logs := term.Part(func(f shape.Factor) bool { return f.Expr().Op() == expr.OpLog })
		c, log := rest.Expr(), logs.Expr()
		switch _, number := (shape.Sum{term}).Rat(); {
		case log.Op() == expr.OpLog && !c.Has(t.variable.Name):
			product = t.Mul(product, t.read(expr.Pow(log.Arg(0), c)))
		case number:
			product = t.Mul(product, t.Pow(t.named(expr.New(expr.OpE), true), t.constant(c)))
		default:
			product = t.Mul(product, t.Exp(t.read(term.Expr())))
		}
	}
	return product
}

func (t tidier) named(e *expr.Expr, positive bool) exact.Const {
	name := strconv.Quote(e.String())
	t.parts[name] = e
	return t.Parameter(name, positive)
}

// whole returns a part as a name whose sign is known, if the engine proves one.
func (t tidier) whole(e *expr.Expr) exact.Const {
	value, known := t.values[e.String()]
	far := op.With(e, t.variable.Name, t.variable.growing())
	switch {
	case known:
	case t.isPositive(far):
		value = t.named(e, true)
	case !t.eventually(far, expr.Less, expr.Int(0)):
		value = t.named(e, false)
	case e.Op() == expr.OpLog:
		value = t.named(op.Log(t.tidy(expr.Div(expr.Int(1), e.Arg(0)))), true).Neg()
	default:
		value = t.named(expr.Neg(e), true).Neg()
	}
	t.values[e.String()] = value
	return value
}

// isPositive goes by the parts of e first, since the engine takes a logarithm such as log(d/k) apart.
func (t tidier) isPositive(e *expr.Expr) bool {
	byParts := e.Op() == expr.OpAdd || e.Op() == expr.OpMul || e.Op() == expr.OpDiv || e.Op() == expr.OpSqrt
	return t.form.Holds(e) || byParts && !slices.ContainsFunc(e.Args(), func(arg *expr.Expr) bool { return !t.isPositive(arg) }) ||
		t.eventually(e, expr.Greater, expr.Int(0))
}

// layOut writes a product with several different roots under one of them.
func (t tidier) layOut(c exact.Const) *expr.Expr {
	shown := t.tree(c)
	if sign, _ := t.KnownSign(c); roots(shown) > 1 && sign > 0 && roots(t.tree(t.Mul(c, c))) > 0 {
		shown = t.underHigherRoot(c, shown)
	}
	shown = underOneRoot(shown).Substitute(t.parts)
	// The field keeps the rational part of an exponent apart, as in xᵃ/x.
	if merged := t.form.Normal(shown); occurrences(merged, t.variable.Name) < occurrences(shown, t.variable.Name) && len(merged.String()) <= len(shown.String()) {
		return merged
	}
	return shown
}

// underHigherRoot writes c, which is shown with several roots, as its whole powers times one (·)^(j/k).
func (t tidier) underHigherRoot(c exact.Const, shown *expr.Expr) *expr.Expr {
	_, plain := t.form.Of(shown).Product().Part(func(f shape.Factor) bool {
		_, whole := f.Exponent.Int()
		return whole && f.Base.Op() == expr.OpSymbol && t.parts[f.Base.Name()] == nil && t.form(f.Base.Name())
	})
	outside := t.constant(plain.Expr())
	for k := 3; k <= maxRoot; k++ {
		for j := k - 1; j > 0; j-- {
			if raised := t.tree(t.Pow(t.Div(c, outside), exact.Ratio(k, j))); roots(raised) == 0 {
				product := t.NewProduct()
				product.TimesConst(outside)
				product.Times(raised, exact.Ratio(j, k))
				return product.Expr()
			}
		}
	}
	return shown
}

// underOneRoot writes a·√x/(b·√y) as a·√(x/y)/b.
func underOneRoot(e *expr.Expr) *expr.Expr {
	if e.Op() != expr.OpDiv {
		return e
	}
	top, x := withoutRoot(e.Arg(0))
	bottom, y := withoutRoot(e.Arg(1))
	if x == nil || y == nil {
		return e
	}
	if e = expr.New(expr.OpSqrt, expr.Div(x, y)); top != nil {
		e = expr.Mul(top, e)
	}
	if bottom != nil {
		e = expr.Div(e, bottom)
	}
	return e
}

// withoutRoot takes a square root out of a product. Either part may be nil.
func withoutRoot(product *expr.Expr) (rest, radicand *expr.Expr) {
	switch product.Op() {
	case expr.OpSqrt:
		return nil, product.Arg(0)
	case expr.OpMul:
		if last := product.Arg(1); last.Op() == expr.OpSqrt {
			return product.Arg(0), last.Arg(0)
		}
		if rest, radicand = withoutRoot(product.Arg(0)); rest == nil {
			return product.Arg(1), radicand
		}
		return expr.Mul(rest, product.Arg(1)), radicand
	}
	return product, nil
}

func occurrences(e *expr.Expr, name string) int {
	return op.Count(e, func(part *expr.Expr) bool { return part.Name() == name })
}

func roots(e *expr.Expr) int {
	return op.Count(e, func(part *expr.Expr) bool {
		return part.Op() == expr.OpSqrt || part.Op() == expr.OpPow && part.Arg(1).Op() != expr.OpNumber
	})
}
