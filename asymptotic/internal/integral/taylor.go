package integral

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// taylor is Σ coef·u^power over all j from 0 on, where coef and power hold j.
type taylor struct {
	u           shape.Sum
	coef, power *expr.Expr
	entire      bool // or else it needs |u| ≤ 1
}

// byTaylorSeries integrates xᵖ·g(c·xʳ) from 0, term by term. By Abel's theorem that is right on the
// edge of the disc too, if the result converges.
func (q problem) byTaylorSeries(f shape.Sum) *series.Form {
	indices := []string{"j", "i", "m", "l"}
	unused := slices.IndexFunc(indices, func(name string) bool { return !f.Depends(name) })
	g, rest, found := without(f, func(x shape.Factor) bool { return x.Base.Name() != q.X })
	if !q.inSeries || !q.a.Empty() || unused < 0 || !found || len(f) > 1 {
		return nil
	}
	j, forms, end := expr.Symbol(indices[unused]), q.Forms, q.formula(q.b)
	t := q.taylorOf(g, j)
	weight, p := q.monomial(q.p.Of(rest), end)
	last, r := q.monomial(t.u, end)
	degree := expr.Add(expr.Add(p, expr.Int(1)), expr.Mul(r, t.power))
	room, known := forms.Field.KnownSign(forms.Field.Sub(exact.Int(1), q.Read(expr.Mul(last, last)).ConstantTerm()))
	if !t.entire && (!known || room < 0) || forms.Sign(q.Read(r)) <= 0 ||
		forms.Sign(q.Read(op.With(degree, j.Name(), expr.Int(0)))) <= 0 {
		return nil
	}
	term := shape.Plain().Normal(expr.Div(expr.Mul(t.coef, expr.Pow(last, t.power)), degree))
	return q.Read(expr.Mul(expr.Mul(weight, end), expr.New(expr.OpSum, term, j, expr.Int(0), expr.New(expr.OpInfinity))))
}

// monomial takes a multiple of a power of x, and returns its value at a point and its exponent.
func (q problem) monomial(f shape.Sum, at *expr.Expr) (value, exponent *expr.Expr) {
	_, bound := q.p.Split(f.Product(), q.X)
	var power shape.Sum
	for _, x := range bound.Product().Factors {
		if x.Base.Name() != q.X || x.Exponent.Depends(q.X) {
			noRule()
		}
		power = q.p.Add(power, x.Exponent)
	}
	return q.formula(q.Read(op.With(f.Expr(), q.X, at))), power.Expr()
}

func (q problem) taylorOf(g shape.Factor, j *expr.Expr) taylor {
	one, even := expr.Int(1), expr.Mul(expr.Int(2), j)
	odd, next, sign := expr.Add(even, one), expr.Add(j, one), expr.Pow(expr.Int(-1), j)
	overFactorial := func(top, k *expr.Expr) *expr.Expr { return expr.Div(top, expr.New(expr.OpFactorial, k)) }
	switch {
	case !shape.Depends(g.Base, q.X):
		return taylor{q.p.Mul(g.Exponent, q.p.Of(q.formula(q.Read(op.Log(g.Base))))), overFactorial(one, j), j, true}
	case g.Exponent.Depends(q.X):
	case op.IsSum(g.Base):
		start, growth := q.p.Of(g.Base).Partition(q.X)
		coef := expr.New(expr.OpBinomial, g.Exponent.Expr(), j)
		if g.Exponent.Same(shape.Int(-1)) {
			coef = sign
		}
		return taylor{q.p.Div(growth, start), expr.Mul(q.formula(q.Read(expr.Pow(start.Expr(), g.Exponent.Expr()))), coef), j, false}
	case g.Exponent.Same(shape.Int(1)):
		switch u := q.p.Of(g.Base.Arg(0)); g.Base.Op() {
		case expr.OpSin:
			return taylor{u, overFactorial(sign, odd), odd, true}
		case expr.OpCos:
			return taylor{u, overFactorial(sign, even), even, true}
		case expr.OpAtan:
			return taylor{u, expr.Div(sign, odd), odd, false}
		case expr.OpLog:
			return taylor{q.p.Add(u, shape.Int(-1)), expr.Div(sign, next), next, false}
		}
	}
	noRule()
	return taylor{}
}
