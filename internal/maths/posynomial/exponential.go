package posynomial

import (
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// exponential is the size of exp(e). A constant factor in the exponent matters, so each term of e
// that is unbounded becomes an atom of its own.
func (c *cell) exponential(e *expr.Expr) size {
	terms, ok := c.form.Expand(c.form.Of(e), "")
	if !ok || op.HasClass(e) {
		exact.Stuck("the exponent %s has no simple form", e.Unicode())
	}
	result := size{signs: expr.Greater}
	for _, t := range terms {
		fixed, rest := t.Part(c.moves)
		if log := c.exponent(rest.Expr()); !log.Same(nil) {
			result.log = c.Plus(result.log, c.constant(fixed.Expr()), log)
		}
	}
	return result
}

func (p Problem) moves(f shape.Factor) bool { return len(p.moving(f.Expr())) > 0 }

// exponent returns a product of moving factors as a combination of atoms, up to O(1).
func (c *cell) exponent(product *expr.Expr) linear {
	if product.Op() == expr.OpLog {
		return c.positive(product.Arg(0)).log
	}
	// For a small u, w·log(1 + u) is w·u less something of the order of w·u², with the sign of w.
	t := c.form.Of(product).Product()
	for i, f := range t.Factors {
		log := f.Expr()
		if log.Op() != expr.OpLog || c.sign(c.positive(log.Arg(0)).log) != 0 {
			continue
		}
		w := t.Drop(i).Expr()
		u := c.form.Normal(expr.Sub(log.Arg(0), expr.Int(1)))
		if small := c.size(u); c.sign(small.log) < 0 {
			loss := expr.Mul(w, expr.Sub(u, log))
			return c.minus(c.exponential(expr.Mul(w, u)).log, c.asAtom(loss, c.product(c.size(w), c.power(u, exact.Int(2)))))
		}
	}
	return c.asAtom(product, c.size(product))
}

// asAtom returns the value e, which has the size x, up to O(1).
func (c *cell) asAtom(e *expr.Expr, x size) linear {
	switch {
	case x.isZero() || c.sign(x.log) <= 0:
		return nil
	case x.signs&expr.NotEqual == expr.NotEqual:
		exact.Stuck("the exponent %s may have either sign", e.Unicode())
	case !x.nonNegative():
		return c.minus(nil, c.asAtom(expr.Neg(e), x.negated()))
	}
	value := c.atom(atom{of: op.Exp(e), key: "exp " + e.String()})
	c.addTier(tier{value, x.log})
	c.exponentiateGiven(e, value)
	return value
}

// movingExponent returns the u for which e is exp(u), if e is a power with a variable in its exponent.
func (s *space) movingExponent(e *expr.Expr) *expr.Expr {
	switch kind := e.Op(); {
	case kind == expr.OpExp && len(s.moving(e)) > 0:
		return e.Arg(0)
	case kind != expr.OpPow || len(s.moving(e.Arg(1))) == 0:
		return nil
	case e.Arg(0).Op() == expr.OpE:
		return e.Arg(1)
	}
	return expr.Mul(e.Arg(1), op.Log(e.Arg(0)))
}

func (s *space) hasExponential(e *expr.Expr) bool {
	return e.Any(func(node *expr.Expr) bool { return s.movingExponent(node) != nil })
}

// exponentiateGiven adds what the side conditions say of the positive exponent e with that value:
// T ≥ κ·log n gives T/κ ≥ log n. It takes only those that lead to a shorter exponent, or to one factor.
func (c *cell) exponentiateGiven(e *expr.Expr, value linear) {
	if c.exponentiating {
		return
	}
	c.exponentiating = true
	defer func() { c.exponentiating = false }()
	length := func(e *expr.Expr) int {
		_, moving := c.form.Of(e).Product().Part(c.moves)
		return len(moving.Factors)
	}
	for _, given := range c.Given {
		sides := [2]*expr.Expr{given.Left, given.Right}
		for i, side := range sides {
			other := sides[1-i]
			if op.HasClass(expr.Div(side, other)) || c.hasExponential(other) || length(side) == 0 {
				continue
			}
			scale := c.form.Div(c.form.Of(e), c.form.Of(side))
			scaled := c.form.Mul(scale, c.form.Of(other)).Expr()
			if length(scale.Expr()) >= length(e) || length(scaled) > max(1, length(e)-1) || c.size(side).signs != expr.Greater || c.size(other).signs != expr.Greater {
				continue
			}
			gap := c.Scaled(exact.Int(1-2*i), c.minus(value, c.exponential(scaled).log))
			if given.Relation&expr.Less == 0 {
				c.axioms = append(c.axioms, atLeast0(gap))
			}
			if given.Relation&expr.Greater == 0 {
				c.axioms = append(c.axioms, atLeast0(c.minus(nil, gap)))
			}
		}
	}
}

// byLogarithm is the size of a difference a − b of two terms of one order, where that is simpler as a
// logarithm: of log a − log b, and of 1 − eᵘ, which is of the order of u while that is bounded.
func (c *cell) byLogarithm(e *expr.Expr) (size, bool) {
	terms := c.form.Of(e)
	if len(terms) != 2 || terms[0].Coef.Sign() == terms[1].Coef.Sign() || op.HasClass(e) {
		return size{}, false
	}
	for i := range terms {
		a, b := terms[i:i+1], terms[1-i:2-i].Neg()
		if x, y := a.Expr(), b.Expr(); x.Op() == expr.OpLog && y.Op() == expr.OpLog {
			c.positive(y.Arg(0))
			return c.sizeOfRewritten(op.Log(expr.Div(x.Arg(0), y.Arg(0)))), true
		}
		ratio := c.form.Div(a, b).Expr()
		if u := c.movingExponent(ratio); u != nil && c.sign(c.positive(ratio).log) == 0 {
			return c.sizeOfRewritten(expr.Mul(b.Expr(), u)), true
		}
	}
	return size{}, false
}
