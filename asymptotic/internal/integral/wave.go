package integral

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// plainWave reports a positive whole power of the sine or cosine of a linear function.
func (q problem) plainWave(x shape.Factor) bool {
	if k, _ := x.Exponent.Int(); k <= 0 || !op.IsWave(x.Base) {
		return false
	}
	_, linear := q.slope(x.Base.Arg(0))
	return linear
}

// withoutWave takes one sine or cosine out of a product.
func (q problem) withoutWave(f shape.Sum) (wave *expr.Expr, rest shape.Sum) {
	x, others, found := without(f, q.plainWave)
	if !found {
		return nil, f
	}
	if k, _ := x.Exponent.Int(); k > 1 {
		others = expr.Mul(others, expr.Pow(x.Base, expr.Int(int64(k-1))))
	}
	return x.Base, q.p.Of(others)
}

// exponential takes a polynomial times eᵃˣ times sines and cosines.
func (q problem) exponential(f shape.Sum) *series.Form {
	wave, rest := q.withoutWave(f)
	if second, others := q.withoutWave(rest); second != nil {
		product, _ := q.p.Expand(q.p.Mul(others, q.p.Of(productToSum(wave, second))), q.X)
		return q.termByTerm(product)
	}
	v, rate, t := expr.Int(1), expr.Int(0), rest.Product()
	u := expr.Rat(t.Coef)
	for _, x := range t.Factors {
		if slope, linear := q.slope(x.Exponent.Expr()); linear && !shape.Depends(x.Base, q.X) {
			v, rate = expr.Mul(v, x.Expr()), expr.Add(rate, expr.Mul(slope, op.Log(x.Base)))
		} else {
			u = expr.Mul(u, x.Expr())
		}
	}
	rate = q.formula(q.Read(rate))
	primitive := func(v *expr.Expr) *expr.Expr { return expr.Div(v, rate) }
	if wave != nil {
		// v″ − 2a·v′ + (a² + θ²)·v is 0, for v and for all its primitives of this kind.
		step, _ := q.slope(wave.Arg(0))
		size := q.formula(q.Read(expr.Add(expr.Mul(rate, rate), expr.Mul(step, step))))
		v = expr.Mul(v, wave)
		primitive = func(v *expr.Expr) *expr.Expr {
			terms, ok := q.p.Expand(q.p.Of(expr.Div(expr.Sub(expr.Mul(expr.Add(rate, rate), v), q.derivative(v)), size)), q.X)
			if !ok {
				noRule()
			}
			return terms.Expr()
		}
	}
	total := series.Zero()
	for range q.polynomial(u) { // by parts, until the polynomial is gone
		q.Forms.Spend(64)
		v = primitive(v)
		total, u = q.Forms.Add(total, q.change(expr.Mul(u, v))), expr.Neg(q.derivative(u))
	}
	return total
}

func productToSum(f, g *expr.Expr) *expr.Expr {
	if f.Op() == expr.OpCos {
		f, g = g, f
	}
	sum, difference := expr.Add(f.Arg(0), g.Arg(0)), expr.Sub(f.Arg(0), g.Arg(0))
	twice := expr.Add(expr.New(f.Op(), sum), expr.New(f.Op(), difference))
	if g.Op() == expr.OpSin {
		twice = expr.Sub(expr.New(expr.OpCos, difference), expr.New(expr.OpCos, sum))
	}
	return expr.Div(twice, expr.Int(2))
}

// trigonometric takes a function of the sine and cosine of one linear angle.
func (q problem) trigonometric(f shape.Sum) *series.Form {
	whole := f.Expr()
	wave := op.Find(whole, func(node *expr.Expr) bool {
		return (op.IsWave(node) || node.Op() == expr.OpTan) && shape.Depends(node, q.X)
	})
	if wave == nil {
		return nil
	}
	angle := wave.Arg(0)
	step, linear := q.slope(angle)
	if !linear {
		return nil
	}
	replaced := func(sin, cos *expr.Expr) *expr.Expr {
		values := map[expr.Op]*expr.Expr{expr.OpSin: sin, expr.OpCos: cos, expr.OpTan: expr.Div(sin, cos)}
		return whole.Replace(func(node *expr.Expr) *expr.Expr {
			if len(node.Args()) == 1 && node.Arg(0).Equal(angle) {
				return values[node.Op()]
			}
			return nil
		})
	}
	forms, x, one, two := q.Forms, expr.Symbol(q.X), expr.Int(1), expr.Int(2)
	sin, cos := expr.Symbol("sin·"), expr.Symbol("cos·")
	h := replaced(sin, cos)
	if shape.Depends(h, q.X) {
		return nil
	}
	quarters := func(end *series.Form) exact.Const {
		return forms.Field.Div(q.Limit(expr.Mul(two, angle), end, 1).ConstantTerm(), forms.Field.Pi())
	}
	from, to := quarters(q.a), quarters(q.b)
	_, wholeFrom := from.Int()
	if _, wholeTo := to.Int(); wholeFrom && wholeTo && h.Op() == expr.OpLog && h.Arg(0).Op() == expr.OpSymbol {
		return forms.Mul(forms.Sub(q.a, q.b), forms.Log(series.Integer(2))) // Euler's integral of log sin
	}
	if primitive := q.overWave(h, angle, sin, cos); primitive != nil {
		return q.change(expr.Div(primitive, step))
	}
	within := func(bound int) bool {
		return !slices.ContainsFunc([]exact.Const{from, to}, func(end exact.Const) bool {
			return forms.Field.Sign(forms.Field.Sub(forms.Field.Abs(end), exact.Int(bound))) >= 0
		})
	}
	// Near 0, all is a function of the tangent of the angle, or a rational one of that of its half.
	var value *series.Form
	norm := expr.Add(one, expr.Pow(x, two))
	by := func(parts int, sin, cos *expr.Expr) bool {
		count := expr.Int(int64(parts))
		tangent := expr.New(expr.OpTan, expr.Div(angle, count))
		return within(parts) && exact.Succeeds(func() {
			value = q.over(expr.Div(expr.Mul(count, replaced(sin, cos)), expr.Mul(step, norm)), q.Limit(tangent, q.a, 1), q.Limit(tangent, q.b, -1))
		})
	}
	if root := expr.New(expr.OpSqrt, norm); !by(1, expr.Div(x, root), expr.Div(one, root)) {
		by(2, expr.Div(expr.Mul(two, x), norm), expr.Div(expr.Sub(one, expr.Pow(x, two)), norm))
	}
	return value
}

// overWave returns a primitive of h = 1/(a + b·cos + c·sin) by the angle, which is continuous over whole turns.
func (q problem) overWave(h, angle, sin, cos *expr.Expr) *expr.Expr {
	divisor, rest, found := without(q.p.Of(h), func(x shape.Factor) bool { return x.Exponent.Same(shape.Int(-1)) })
	if !found || rest.Has(sin.Name()) || rest.Has(cos.Name()) {
		return nil
	}
	b, others, linear := q.p.Linear(q.p.Of(divisor.Base), cos.Name())
	c, a, alsoLinear := q.p.Linear(others, sin.Name())
	if !linear || !alsoLinear || b.Depends(sin.Name()) {
		return nil
	}
	square := func(s shape.Sum) *expr.Expr { return expr.Pow(s.Expr(), expr.Int(2)) }
	excess := expr.Sub(square(a), expr.Add(square(b), square(c)))
	if q.Forms.Sign(q.Read(excess)) <= 0 {
		return nil
	}
	root := expr.Mul(expr.Int(int64(q.Forms.Sign(q.Read(a.Expr())))), expr.New(expr.OpSqrt, excess))
	turned := map[string]*expr.Expr{sin.Name(): expr.New(expr.OpSin, angle), cos.Name(): expr.New(expr.OpCos, angle)}
	lag := expr.Div(expr.Sub(expr.Mul(b.Expr(), sin), expr.Mul(c.Expr(), cos)), expr.Add(divisor.Base, root)).Substitute(turned)
	return expr.Div(expr.Mul(rest, expr.Sub(angle, expr.Mul(expr.Int(2), expr.New(expr.OpAtan, lag)))), root)
}
