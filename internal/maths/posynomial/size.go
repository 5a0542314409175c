package posynomial

import (
	"fmt"
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// size is a value in a cell, up to a constant factor.
type size struct {
	signs expr.Relation
	// log is the logarithm of its absolute value. If the value may be 0, it has no lower bound.
	log linear
}

func (x size) isZero() bool { return x.signs == expr.Equal }

func (x size) nonNegative() bool { return x.signs&expr.Less == 0 }

func (x size) negated() size { return size{op.Mirror(x.signs), x.log} }

func (c *cell) product(x, y size) size {
	return size{exact.MulSigns(x.signs, y.signs), c.Plus(x.log, exact.Int(1), y.log)}
}

// moving returns the variables that e depends on.
func (p Problem) moving(e *expr.Expr) []Variable {
	return slices.DeleteFunc(slices.Clone(p.Variables), func(v Variable) bool { return !shape.Depends(e, v.Name) })
}

func (c *cell) size(e *expr.Expr) size {
	c.Spend(2)
	if len(c.moving(e)) == 0 && !op.HasClass(e) {
		if c.form.Holds(e) {
			return size{signs: expr.Greater}
		}
		return size{signs: exact.SignSet(c.Sign(c.constant(e)))}
	}
	if e.Any(isSpecial) {
		if x, ok := c.byEngine(e); ok {
			return x
		}
		if plain := c.elementary(e); plain != nil {
			return c.size(plain)
		}
	}
	switch e.Op() {
	case expr.OpSymbol:
		if i := slices.IndexFunc(c.Variables, func(v Variable) bool { return v.Name == e.Name() }); i >= 0 {
			return size{expr.Greater, exact.Unit(i)}
		}
	case expr.OpNeg:
		return c.size(e.Arg(0)).negated()
	case expr.OpAbs:
		x := c.size(e.Arg(0))
		return size{(x.signs | x.negated().signs) &^ expr.Less, x.log}
	case expr.OpAdd:
		return c.sum(e, c.size(e.Arg(0)), c.size(e.Arg(1)))
	case expr.OpSub:
		return c.sum(e, c.size(e.Arg(0)), c.size(e.Arg(1)).negated())
	case expr.OpMul:
		return c.product(c.size(e.Arg(0)), c.size(e.Arg(1)))
	case expr.OpDiv:
		return c.product(c.size(e.Arg(0)), c.power(e.Arg(1), exact.Int(-1)))
	case expr.OpSqrt:
		return c.power(e.Arg(0), exact.Ratio(1, 2))
	case expr.OpPow:
		if u := c.movingExponent(e); u != nil {
			c.positive(e.Arg(0))
			return c.exponential(u)
		}
		return c.power(e.Arg(0), c.constant(e.Arg(1)))
	case expr.OpExp:
		return c.exponential(e.Arg(0))
	case expr.OpLog:
		return c.log(e)
	case expr.OpMin, expr.OpMax:
		return c.extreme(e)
	case expr.OpCeil:
		return c.sum(e, c.positive(e.Arg(0)), size{signs: expr.Greater})
	case expr.OpFloor:
		if x := c.positive(e.Arg(0)); c.sign(x.log) > 0 || c.exactSigns(expr.Sub(e.Arg(0), expr.Int(1)))&expr.Less == 0 {
			return x
		}
		return c.below(e, expr.GreaterOrEqual, nil)
	}
	if op.IsClass(e) {
		return c.member(e)
	}
	exact.Stuck("%s is not made of sums, products, powers, logarithms, min and max", e.Unicode())
	return size{}
}

func (c *cell) positive(e *expr.Expr) size {
	x := c.size(e)
	if x.signs != expr.Greater {
		exact.Stuck("%s need not be positive (a side condition may keep it so)", e.Unicode())
	}
	return x
}

// below is the size of an e of which only a bound is known.
func (c *cell) below(e *expr.Expr, signs expr.Relation, bound linear) size {
	x := size{signs, c.unknownSize(e)}
	c.axioms = append(c.axioms, row{Linear: c.minus(bound, x.log), Strict: e.Op() == expr.OpLittleO})
	return x
}

func (c *cell) unknownSize(e *expr.Expr) linear {
	if op.HasClass(e) {
		return c.atom(atom{key: fmt.Sprintf("class %p", e)})
	}
	return c.atom(atom{key: "size " + e.String()})
}

// member is the size of any member of a class.
func (c *cell) member(class *expr.Expr) size {
	x := c.size(class.Arg(0))
	if x.isZero() {
		exact.Stuck("%s is a class around 0", class.Unicode())
	}
	var slack linear
	if isTilde(class) {
		slack = c.Scaled(c.large, c.size(c.logarithm()).log)
	}
	allowed, member := ratiosIn(class.Op()), size{op.AnySign, c.unknownSize(class)}
	if allowed&expr.Greater == 0 {
		c.below(class, op.AnySign, c.Plus(x.log, exact.Int(1), slack))
	}
	if allowed&expr.Less == 0 {
		member.signs = expr.Greater | x.signs
		c.axioms = append(c.axioms, row{Linear: c.minus(member.log, c.minus(x.log, slack)), Strict: allowed == expr.Greater})
	}
	return member
}

func (c *cell) sizeOfRewritten(e *expr.Expr) size {
	defer func(outer bool) { c.rewritten = outer }(c.rewritten)
	c.rewritten = true
	return c.size(e)
}

// sum adds x and y, which make up e.
func (c *cell) sum(e *expr.Expr, x, y size) size {
	switch signs := exact.AddSigns(x.signs, y.signs); {
	case x.isZero():
		return y
	case y.isZero():
		return x
	case signs&expr.NotEqual != expr.NotEqual:
		if c.atLeast(x.log, y.log) {
			return size{signs, x.log}
		}
		return size{signs, y.log}
	}
	switch c.sign(c.minus(x.log, y.log)) {
	case 1:
		return x
	case -1:
		return y
	}
	return c.cancelling(e, x)
}

// cancelling is the size of a sum e whose first term x is of the order of the second, and may have
// the other sign.
func (c *cell) cancelling(e *expr.Expr, x size) size {
	if x.signs&expr.Equal == 0 && x.signs != expr.NotEqual {
		margin := expr.Div(e.Arg(0), expr.Int(farOut))
		if c.exactSigns(expr.Sub(e, margin))&^expr.Equal == x.signs {
			return x
		}
		if c.exactSigns(expr.Add(e, margin))&^expr.Equal == x.negated().signs {
			return x.negated()
		}
	}
	if lead, ok := c.byEngine(e); ok {
		return lead
	}
	if !c.rewritten {
		if x, ok := c.byLogarithm(e); ok {
			return x
		}
	}
	if expanded, ok := c.form.Expand(c.form.Of(e), ""); ok && !c.rewritten {
		return c.sizeOfRewritten(expanded.Expr())
	}
	return c.below(e, c.exactSigns(e)|expr.Equal, x.log)
}

func (c *cell) power(base *expr.Expr, exponent exact.Const) size {
	x := c.size(base)
	k, whole := exponent.Int()
	switch {
	case x.signs != expr.Greater && x.signs&expr.Equal != 0 && c.Sign(exponent) <= 0:
		exact.Stuck("%s may be 0 in a divisor (a side condition may keep it away)", base.Unicode())
	case !whole && !x.nonNegative():
		exact.Stuck("%s may be negative under a root (a side condition may keep it positive)", base.Unicode())
	case whole && k%2 == 0:
		x.signs = (x.signs | x.negated().signs) &^ expr.Less
	}
	return size{x.signs, c.Scaled(exponent, x.log)}
}

func (c *cell) extreme(e *expr.Expr) size {
	best := c.size(e.Arg(0))
	for _, arg := range e.Args()[1:] {
		x := c.size(arg)
		if best.nonNegative() && !x.nonNegative() || x.isZero() {
			best, x = x, best
		}
		switch largest := e.Op() == expr.OpMax; {
		case x.nonNegative() && best.negated().nonNegative():
			if largest {
				best = x
			}
		case x.nonNegative() && best.nonNegative() && largest:
			best = c.sum(e, best, x)
		case x.nonNegative() && best.nonNegative():
			if best.signs |= x.signs; c.atLeast(best.log, x.log) {
				best.log = x.log
			}
		case largest && x.signs == expr.Greater && c.atLeast(x.log, best.log):
			best = x
		case largest && x.signs == expr.Greater && len(e.Args()) == 2:
			best = c.below(e, expr.Greater, best.log)
			c.axioms = append(c.axioms, atLeast0(c.minus(best.log, x.log)))
		default:
			exact.Stuck("the signs of the terms in %s are not known", e.Unicode())
		}
	}
	return best
}

func (c *cell) log(e *expr.Expr) size {
	arg := e.Arg(0)
	x := c.positive(arg)
	if sign := c.sign(x.log); sign != 0 {
		value := c.Scaled(exact.Int(sign), x.log)
		t := tier{value, c.atom(atom{of: c.logOf(value), argument: value})}
		c.addTier(t)
		return size{exact.SignSet(sign), t.log}
	}
	// While the argument stays between two positive constants, log(1 + u) is of the order of u.
	excess := expr.Sub(arg, expr.Int(1))
	if plain := c.form.Of(excess); len(plain) == 1 || !slices.ContainsFunc(plain, func(t shape.Term) bool { return t.Coef.Sign() < 0 }) {
		excess = plain.Expr()
	}
	return c.size(excess)
}

func (s *space) logOf(value linear) *expr.Expr {
	if quantity := s.quantity(value); quantity != nil {
		return op.Log(quantity)
	}
	return nil
}

// quantity returns the product with the logarithm l, or nil if it has no formula.
func (s *space) quantity(l linear) *expr.Expr {
	product := s.NewProduct()
	for i, exponent := range l {
		switch of := s.atoms[i].of; {
		case exponent.Is(0):
		case of != nil && of.Op() == expr.OpExp:
			product.TimesExp(exponent, func(power *exact.Product) { power.Times(of.Arg(0), exact.Int(1)) })
		default:
			product.Times(of, exponent)
		}
	}
	return product.Expr()
}
