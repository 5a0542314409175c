package integral

import (
	"math/big"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/poly"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

func (q problem) rational(f shape.Sum) *series.Form {
	factored, ok := q.Rational(f)
	if !ok {
		return nil
	}
	forms := q.Forms
	whole, fractions := q.PartialFractions(factored)
	primitive := poly.Poly{series.Zero()}
	for i, coef := range whole {
		primitive = append(primitive, forms.Scale(coef, exact.Ratio(1, i+1)))
	}
	total := q.changeOf(func(x *series.Form) *series.Form { return q.At(primitive, x) })
	for _, fraction := range fractions {
		if fraction.Degree() == 1 {
			total = forms.Add(total, forms.Mul(fraction.Top[0], q.ofPower(fraction.Poly, exact.Int(-fraction.Times))))
			continue
		}
		shift, height := q.Square(fraction.Poly)
		odd := forms.Mul(fraction.Top.Coef(1), q.ofPower(fraction.Poly, exact.Int(-fraction.Times)))
		even := forms.Mul(forms.Sub(fraction.Top[0], forms.Mul(fraction.Top.Coef(1), shift)), q.ofQuadratic(shift, height, fraction.Times))
		total = forms.Add(total, forms.Add(forms.Scale(odd, exact.Ratio(1, 2)), even))
	}
	return total
}

// ofPower integrates gᵖ·g′, for a g that has no root inside.
func (q problem) ofPower(g poly.Poly, p exact.Const) *series.Form {
	forms, from, to := q.Forms, q.At(g, q.a), q.At(g, q.b)
	if forms.Sign(from)*forms.Sign(to) < 0 {
		noRule()
	}
	p = forms.Field.Add(p, exact.Int(1))
	if forms.Field.IsZero(p) {
		return forms.Log(forms.Div(to, from))
	}
	return forms.Scale(forms.Sub(forms.Power(to, p), forms.Power(from, p)), forms.Field.Inv(p))
}

// ofQuadratic integrates ((x + shift)² + height)⁻ᵐ.
func (q problem) ofQuadratic(shift, height *series.Form, m int) *series.Form {
	forms := q.Forms
	if m == 1 {
		width := forms.Power(height, exact.Ratio(1, 2))
		return forms.Div(q.changeOf(func(x *series.Form) *series.Form { return forms.Atan(forms.Div(forms.Add(x, shift), width)) }), width)
	}
	ends := q.changeOf(func(x *series.Form) *series.Form {
		y := forms.Add(x, shift)
		return forms.Mul(y, forms.Power(forms.Add(forms.Mul(y, y), height), exact.Int(1-m)))
	})
	return forms.Div(forms.Add(ends, forms.Scale(q.ofQuadratic(shift, height, m-1), exact.Int(2*m-3))), forms.Scale(height, exact.Int(2*m-2)))
}

// powers takes xᵖ, and xᵖ·(1 − x)ʳ over (0, 1), which is Euler's beta integral.
func (q problem) powers(f shape.Sum) *series.Form {
	field, x := q.Forms.Field, expr.Symbol(q.X)
	var p, r exact.Const
	for _, factor := range f.Product().Factors {
		switch {
		case factor.Exponent.Depends(q.X) || len(f) > 1:
			return nil
		case factor.Base.Equal(x):
			p = field.Add(p, q.Read(factor.Exponent.Expr()).ConstantTerm())
		case q.p.Of(factor.Base).Same(q.p.Of(expr.Sub(expr.Int(1), x))):
			r = field.Add(r, q.Read(factor.Exponent.Expr()).ConstantTerm())
		default:
			return nil
		}
	}
	scale := q.Read(expr.Rat(f[0].Coef))
	if r.Is(0) {
		return q.Forms.Mul(scale, q.ofPower(poly.Linear(series.Zero()), p))
	}
	p, r = field.Add(p, exact.Int(1)), field.Add(r, exact.Int(1))
	if !q.a.Empty() || !q.b.Same(series.Integer(1)) || field.Sign(p) <= 0 || field.Sign(r) <= 0 {
		return nil
	}
	return q.Forms.Scale(scale, field.Div(field.Mul(field.Gamma(p), field.Gamma(r)), field.Gamma(field.Add(p, r))))
}

// overRoot takes P/√Q for a polynomial P and a quadratic Q. That is R·√Q plus a multiple of ∫ 1/√Q.
func (q problem) overRoot(f shape.Sum) *series.Form {
	t, half := f.Product(), big.NewRat(1, 2)
	top, under := expr.Rat(t.Coef), expr.Int(1)
	for _, x := range t.Factors {
		power, ok := x.Exponent.Rat()
		if !ok {
			return nil
		}
		if !power.IsInt() {
			under, power = expr.Mul(under, x.Base), new(big.Rat).Add(power, half)
		}
		if power.Sign() != 0 {
			top = expr.Mul(top, expr.Pow(x.Base, expr.Rat(power)))
		}
	}
	forms, p, quadratic := q.Forms, q.polynomial(top), q.polynomial(under)
	if quadratic.Degree() != 2 {
		return nil
	}
	var outside poly.Poly
	halfSlope := poly.Poly{forms.Scale(quadratic[1], exact.Ratio(1, 2)), quadratic[2]}
	monomial := func(coef *series.Form, degree int) poly.Poly {
		return q.New(append(slices.Repeat([]*series.Form{series.Zero()}, max(degree, 0)), coef)...)
	}
	for d := p.Degree(); d > 0; d-- {
		c := forms.Div(p.Coef(d), forms.Scale(quadratic[2], exact.Int(d)))
		outside = q.Add(outside, monomial(c, d-1))
		p = q.Sub(p, q.Add(q.Mul(monomial(forms.Scale(c, exact.Int(d-1)), d-2), quadratic), q.Mul(monomial(c, d-1), halfSlope)))
	}
	sign := forms.Sign(quadratic[2])
	root := func(f *series.Form) *series.Form { return forms.Power(f, exact.Ratio(1, 2)) }
	scale := root(forms.Scale(quadratic[2], exact.Int(sign)))
	shift := forms.Div(halfSlope[0], quadratic[2])
	return q.changeOf(func(x *series.Form) *series.Form {
		y, size := forms.Add(x, shift), root(q.At(quadratic, x))
		var angle *series.Form
		if sum := forms.Add(y, forms.Div(size, scale)); sign > 0 {
			angle = forms.Log(forms.Scale(sum, exact.Int(forms.Sign(sum))))
		} else if forms.IsZero(size) {
			angle = series.Constant(forms.Field.Mul(forms.Field.Pi(), exact.Ratio(forms.Sign(y), 2)))
		} else {
			angle = forms.Atan(forms.Div(forms.Mul(y, scale), size))
		}
		return forms.Add(forms.Mul(q.At(outside, x), size), forms.Div(forms.Mul(p.Coef(0), angle), scale))
	})
}

func (q problem) polynomial(e *expr.Expr) poly.Poly {
	coefs, ok := q.p.Polynomial(q.p.Of(e), q.X)
	if !ok {
		noRule()
	}
	return q.Of(coefs, q.Read)
}
