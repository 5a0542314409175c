package inverse

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// exactly solves equations in closed form, for a root that tends to infinity.
type exactly struct {
	equation
	// sign returns the sign of a constant, or 0 if that is not proved.
	sign func(*expr.Expr) int
}

// root returns the largest x with f = value, or nil if it knows no closed form. Each step undoes a
// function that is one-to-one where x is large.
func (e exactly) root(f shape.Sum, value *expr.Expr) *expr.Expr {
	fixed, groups := e.collect(f)
	if len(fixed) > 0 {
		value = expr.Sub(value, fixed.Expr())
	}
	switch len(groups) {
	case 1:
		return e.rootOfProduct(groups[0].part.Product(), expr.Div(value, groups[0].coef.Expr()))
	case 2:
		for i, g := range groups {
			if other := groups[1-i]; e.form.Pow(g.part, shape.Int(2)).Same(other.part) {
				return e.rootOfQuadratic(other.coef.Expr(), g.coef.Expr(), g.part, value)
			}
		}
		// As in (a + b·log x)/x, whose sum was multiplied out.
		for i, g := range groups {
			other := groups[1-i]
			if log := e.form.Div(other.part, g.part).Expr(); log.Op() == expr.OpLog {
				if power, ok := e.powerOfX(g.part.Product()); ok {
					return e.rootWithLog(power, expr.Add(g.coef.Expr(), expr.Mul(other.coef.Expr(), log)), value)
				}
			}
		}
	}
	return nil
}

// rootOfQuadratic solves a·u² + b·u = value for the positive u.
func (e exactly) rootOfQuadratic(a, b *expr.Expr, u shape.Sum, value *expr.Expr) *expr.Expr {
	if e.sign(a) <= 0 || e.sign(b) <= 0 || !e.form.Holds(u.Expr()) && len(u.Product().Factors) == 1 {
		return nil
	}
	radical := expr.New(expr.OpSqrt, expr.Add(expr.Pow(b, expr.Int(2)), expr.Mul(expr.Mul(expr.Int(4), a), value)))
	return e.root(u, expr.Div(expr.Mul(expr.Int(2), value), expr.Add(b, radical)))
}

// powerOfX returns p if t is xᵖ.
func (e exactly) powerOfX(t shape.Term) (*expr.Expr, bool) {
	if len(t.Factors) != 1 || t.Factors[0].Base.Op() != expr.OpSymbol || t.Factors[0].Exponent.Depends(e.x) {
		return nil, false
	}
	return t.Factors[0].Exponent.Expr(), true
}

func (e exactly) rootOfProduct(t shape.Term, value *expr.Expr) *expr.Expr {
	if !slices.ContainsFunc(t.Factors, func(f shape.Factor) bool { return f.Base.Has(e.x) }) {
		var exponent shape.Sum
		for _, f := range t.Factors {
			exponent = e.form.Add(exponent, e.logOf(f))
		}
		return e.root(exponent, op.Log(value))
	}
	if len(t.Factors) == 2 {
		for i, f := range t.Factors {
			if power, ok := e.powerOfX(shape.Term{Factors: t.Factors[i : i+1]}); ok && f.Base.Name() == e.x {
				return e.rootOfPair(power, t.Factors[1-i], value)
			}
		}
	}
	if len(t.Factors) != 1 {
		return nil
	}
	f := t.Factors[0]
	switch {
	case f.Exponent.Depends(e.x):
		return nil
	case !f.Exponent.Same(shape.Int(1)):
		// An even power loses the sign of its base, which the check of the result then finds out.
		return e.root(e.form.Of(f.Base), expr.Pow(value, e.form.Div(shape.Int(1), f.Exponent).Expr()))
	case f.Base.Op() == expr.OpSymbol:
		return value
	case f.Base.Op() == expr.OpLog:
		return e.root(e.form.Of(f.Base.Arg(0)), op.Exp(value))
	}
	return nil
}

// rootOfPair solves xᵖ·f = value.
func (e exactly) rootOfPair(p *expr.Expr, f shape.Factor, value *expr.Expr) *expr.Expr {
	if f.Exponent.Depends(e.x) {
		return e.rootWithExp(p, f, value)
	}
	q := f.Exponent.Expr()
	p, value = expr.Div(p, q), expr.Pow(value, expr.Div(expr.Int(1), q))
	if root := e.rootWithLog(p, f.Base, value); root != nil || !op.IsSum(f.Base) {
		return root
	}
	product, ok := e.form.Expand(e.form.Of(expr.Mul(expr.Pow(expr.Symbol(e.x), p), f.Base)), e.x)
	if !ok || len(product) < 2 {
		return nil
	}
	return e.root(product, value)
}

// rootWithLog solves xᵖ·(a + b·log(c·xᵏ)) = value. With u the bracket over bk, that is
// pu·exp(pu) = z, for z = p·value·(c·exp(a/b))^(p/k)/(bk); and then xᵖ = p·value/(bk·W(z)).
func (e exactly) rootWithLog(p, bracket, value *expr.Expr) *expr.Expr {
	a, groups := e.collect(e.form.Of(bracket))
	if len(groups) != 1 || groups[0].part.Expr().Op() != expr.OpLog {
		return nil
	}
	rest, inside := e.collect(e.form.Of(groups[0].part.Expr().Arg(0)))
	if len(rest) > 0 || len(inside) != 1 {
		return nil
	}
	k, ok := e.powerOfX(inside[0].part.Product())
	if !ok {
		return nil
	}
	b, c := groups[0].coef.Expr(), inside[0].coef.Expr()
	if len(a) > 0 {
		c = expr.Mul(c, op.Exp(expr.Div(a.Expr(), b)))
	}
	scale := expr.Div(expr.Mul(p, value), expr.Mul(b, k))
	w := lambert(e.sign(p), expr.Mul(scale, expr.Pow(c, expr.Div(p, k))))
	if w == nil {
		return nil
	}
	return expr.Pow(expr.Div(w, scale), expr.Div(expr.Int(-1), p))
}

// rootWithExp solves xᵖ·exp(c·xᵏ) = value. With r = ck/p, that is rxᵏ·exp(rxᵏ) = r·value^(k/p).
func (e exactly) rootWithExp(p *expr.Expr, f shape.Factor, value *expr.Expr) *expr.Expr {
	rest, inside := e.collect(e.logOf(f))
	if f.Base.Has(e.x) || len(rest) > 0 || len(inside) != 1 {
		return nil
	}
	k, ok := e.powerOfX(inside[0].part.Product())
	if !ok || e.sign(k) <= 0 {
		return nil
	}
	r := expr.Div(expr.Mul(inside[0].coef.Expr(), k), p)
	w := lambert(e.sign(r), expr.Mul(r, expr.Pow(value, expr.Div(k, p))))
	if w == nil {
		return nil
	}
	return expr.Pow(expr.Div(w, r), expr.Div(expr.Int(1), k))
}

// lambert returns W(z) on the branch that tends to infinity with that sign.
func lambert(sign int, z *expr.Expr) *expr.Expr {
	switch sign {
	case 1:
		return expr.New(expr.OpLambertW, z)
	case -1:
		return expr.New(expr.OpLambertWLower, z)
	}
	return nil
}
