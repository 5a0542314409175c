package poly

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// maxRootSearch bounds the first and last coefficients whose divisors are tried as roots.
const maxRootSearch = 1 << 24

// Power is a monic polynomial to a whole power. A quadratic has no real root; one of higher degree
// could not be split.
type Power struct {
	Poly
	Times int
}

// Rational is Lead times its Factors.
type Rational struct {
	Lead    *series.Form
	Factors []Power
}

// Factor splits p, which is not 0, as far as it can.
func (r Ring) Factor(p Poly) Rational {
	result := Rational{Lead: p[p.Degree()]}
	for _, factor := range r.split(r.Mul(p, Poly{r.Forms.Inv(result.Lead)})) {
		result.Factors = r.join(result.Factors, Power{factor, 1})
	}
	return result
}

// Times returns f·gᵏ, in which equal factors have met.
func (r Ring) Times(f, g Rational, k int) Rational {
	f.Lead = r.Forms.Mul(f.Lead, r.Forms.Power(g.Lead, exact.Int(k)))
	for _, x := range g.Factors {
		f.Factors = r.join(f.Factors, Power{x.Poly, x.Times * k})
	}
	return f
}

func (r Ring) join(factors []Power, x Power) []Power {
	factors = slices.Clone(factors)
	if at := slices.IndexFunc(factors, func(y Power) bool { return len(r.Sub(x.Poly, y.Poly)) == 0 }); at >= 0 {
		factors[at].Times += x.Times
	} else {
		factors = append(factors, x)
	}
	return slices.DeleteFunc(factors, func(y Power) bool { return y.Times == 0 })
}

// Side multiplies out the numerator (side 1) or the denominator (side −1) of some factors.
func (r Ring) Side(factors []Power, side int) Poly {
	product := One()
	for _, x := range factors {
		for range x.Times * side {
			product = r.Mul(product, x.Poly)
		}
	}
	return product
}

func (r Ring) split(p Poly) []Poly {
	forms := r.Forms
	switch {
	case p.Degree() == 0:
		return nil
	case p.Degree() == 1:
		return []Poly{Linear(p[0])}
	case p[0].Empty():
		return append(r.split(p[1:]), Linear(p[0]))
	case p.Degree() == 2:
		shift, height := r.Square(p)
		if forms.Sign(height) > 0 {
			return []Poly{p}
		}
		spread := forms.Power(forms.Neg(height), exact.Ratio(1, 2))
		return []Poly{Linear(forms.Sub(shift, spread)), Linear(forms.Add(shift, spread))}
	}
	if root, found := r.rationalRoot(p); found {
		quotient, _ := r.Divide(p, root)
		return append(r.split(quotient), root)
	}
	if p.Degree() == 4 && p[1].Empty() && p[3].Empty() {
		return r.splitEven(p[0], p[2])
	}
	return []Poly{p}
}

// splitEven splits k⁴ + b·k² + a.
func (r Ring) splitEven(a, b *series.Form) []Poly {
	forms, one, half := r.Forms, series.Integer(1), exact.Ratio(1, 2)
	if inSquare := r.split(Poly{a, b, one}); len(inSquare) == 2 {
		return slices.Concat(r.split(Poly{inSquare[0][0], series.Zero(), one}), r.split(Poly{inSquare[1][0], series.Zero(), one}))
	}
	root := forms.Power(a, half)
	slope := forms.Power(forms.Sub(forms.Add(root, root), b), half)
	return []Poly{{root, slope, one}, {root, forms.Neg(slope), one}}
}

// rationalRoot returns a linear factor of a monic polynomial with rational coefficients.
func (r Ring) rationalRoot(p Poly) (Poly, bool) {
	content := exact.Frac(1, 1)
	for _, coef := range p {
		value, rational := coef.ConstantTerm().Rat()
		if coef.Top != nil || !rational {
			return nil, false
		}
		if value.Sign() != 0 {
			content = content.GCD(value)
		}
	}
	first, _ := r.Forms.Field.Div(p[0].ConstantTerm(), exact.Rational(content)).Int()
	last, _ := content.Den().Int()
	for _, above := range divisors(max(first, -first)) {
		for _, below := range divisors(last) {
			for _, root := range [2]exact.Const{exact.Ratio(above, below), exact.Ratio(-above, below)} {
				if r.At(p, series.Constant(root)).Empty() {
					return Linear(series.Constant(root.Neg())), true
				}
			}
		}
	}
	return nil, false
}

func divisors(k int) (all []int) {
	for d := 1; d*d <= k && k <= maxRootSearch; d++ {
		if k%d == 0 {
			all = append(all, d, k/d)
		}
	}
	return all
}

// Fraction is Top over a power of a linear or quadratic polynomial, of a degree above that of Top.
type Fraction struct {
	Top Poly
	Power
}

// PartialFractions writes f as a polynomial plus fractions.
func (r Ring) PartialFractions(f Rational) (whole Poly, fractions []Fraction) {
	whole = r.Mul(r.Side(f.Factors, 1), Poly{f.Lead})
	for i, x := range f.Factors {
		if x.Times > 0 {
			continue
		}
		others := r.Side(f.Factors[i+1:], -1)
		inverse := r.inverse(others, x.Poly)
		for times := -x.Times; times > 0; times-- {
			_, top := r.Divide(r.Mul(whole, inverse), x.Poly)
			whole, _ = r.Divide(r.Sub(whole, r.Mul(top, others)), x.Poly)
			if len(top) > 0 {
				fractions = append(fractions, Fraction{top, Power{x.Poly, times}})
			}
		}
	}
	return whole, fractions
}

// inverse returns 1/p modulo a linear or quadratic polynomial.
func (r Ring) inverse(p, modulus Poly) Poly {
	if modulus.Degree() > 2 {
		exact.Stuck("a denominator has no known factors")
	}
	_, p = r.Divide(p, modulus)
	conjugate := One()
	if p.Degree() == 1 {
		conjugate = Poly{r.Forms.Sub(p[0], r.Forms.Mul(p[1], modulus[1])), r.Forms.Neg(p[1])}
	}
	_, norm := r.Divide(r.Mul(p, conjugate), modulus)
	if norm.Degree() != 0 {
		exact.Stuck("cannot tell the factors of a denominator apart")
	}
	return r.Mul(conjugate, Poly{r.Forms.Inv(norm[0])})
}
