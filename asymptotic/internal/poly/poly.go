// Package poly is the algebra of polynomials in the index of a sum. Their coefficients are forms,
// so they may hold parameters and the growing variable.
package poly

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// Poly holds coefficients, lowest first. The last is not zero, and the empty Poly is 0.
type Poly []*series.Form

// Ring computes with the polynomials over one algebra.
type Ring struct{ Forms *series.Algebra }

// One returns the polynomial 1.
func One() Poly { return Poly{series.Integer(1)} }

// Linear returns k + shift.
func Linear(shift *series.Form) Poly { return Poly{shift, series.Integer(1)} }

// Degree is −1 for 0.
func (p Poly) Degree() int { return len(p) - 1 }

// Coef returns the coefficient of kⁱ.
func (p Poly) Coef(i int) *series.Form {
	if i >= len(p) {
		return series.Zero()
	}
	return p[i]
}

// New drops the highest coefficients that are zero.
func (r Ring) New(coefs ...*series.Form) Poly {
	for len(coefs) > 0 && r.Forms.IsZero(coefs[len(coefs)-1]) {
		coefs = coefs[:len(coefs)-1]
	}
	return coefs
}

// Of reads the coefficients of a polynomial in normal form.
func (r Ring) Of(coefs []shape.Sum, read func(*expr.Expr) *series.Form) Poly {
	forms := make([]*series.Form, len(coefs))
	for i, coef := range coefs {
		forms[i] = read(coef.Expr())
	}
	return r.New(forms...)
}

// Add returns p + q.
func (r Ring) Add(p, q Poly) Poly {
	sum := make(Poly, max(len(p), len(q)))
	for i := range sum {
		sum[i] = r.Forms.Add(p.Coef(i), q.Coef(i))
	}
	if len(p) != len(q) {
		return sum
	}
	return r.New(sum...)
}

// Sub returns p − q.
func (r Ring) Sub(p, q Poly) Poly { return r.Add(p, r.Mul(q, Poly{series.Integer(-1)})) }

// Mul returns p·q.
func (r Ring) Mul(p, q Poly) Poly {
	if len(p) == 0 || len(q) == 0 {
		return nil
	}
	product := make(Poly, len(p)+len(q)-1)
	for i := range product {
		product[i] = series.Zero()
	}
	for i, a := range p {
		for j, b := range q {
			product[i+j] = r.Forms.Add(product[i+j], r.Forms.Mul(a, b))
		}
	}
	return product
}

// At returns p(x).
func (r Ring) At(p Poly, x *series.Form) *series.Form {
	value := series.Zero()
	for _, coef := range slices.Backward(p) {
		value = r.Forms.Add(r.Forms.Mul(value, x), coef)
	}
	return value
}

// Shift returns p(k + by).
func (r Ring) Shift(p Poly, by *series.Form) Poly {
	var shifted Poly
	for _, coef := range slices.Backward(p) {
		shifted = r.Add(r.Mul(shifted, Linear(by)), Poly{coef})
	}
	return shifted
}

// Divide returns the quotient and the remainder of p by a monic polynomial.
func (r Ring) Divide(p, monic Poly) (quotient, remainder Poly) {
	remainder = slices.Clone(p)
	quotient = make(Poly, max(0, len(p)-monic.Degree()))
	for i := range slices.Backward(quotient) {
		quotient[i] = remainder[i+monic.Degree()]
		for j, coef := range monic[:monic.Degree()] {
			remainder[i+j] = r.Forms.Sub(remainder[i+j], r.Forms.Mul(quotient[i], coef))
		}
	}
	return quotient, r.New(remainder[:min(len(p), monic.Degree())]...)
}

// Square writes a monic quadratic as (k + shift)² + height.
func (r Ring) Square(p Poly) (shift, height *series.Form) {
	shift = r.Forms.Scale(p[1], exact.Ratio(1, 2))
	return shift, r.Forms.Sub(p[0], r.Forms.Mul(shift, shift))
}
