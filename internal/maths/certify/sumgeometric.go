package certify

import (
	"math/big"

	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// polynomialTimesPower says that a term is a polynomial in the index, of at most some degree, times ratio^index.
type polynomialTimesPower struct {
	degree int
	ratio  value
}

func (s summation) asPolynomialTimesPower(form shape.Sum) (found polynomialTimesPower, fits bool) {
	plain, product := shape.Plain(), form.Product()
	polynomial, ratio := shape.Term{Coef: product.Coef}, shape.Int(1)
	for _, f := range product.Factors {
		if step, geometric := plain.Geometric(shape.Sum{shape.Monic(f)}, s.name()); geometric {
			ratio = plain.Mul(ratio, step)
		} else {
			polynomial.Factors = append(polynomial.Factors, f)
		}
	}
	coefs, fits := plain.Polynomial(shape.Sum{polynomial}, s.name())
	if !fits || attempt(func() { found = polynomialTimesPower{max(len(coefs)-1, 0), s.valueOf(ratio)} }) != nil {
		return found, false
	}
	return found, !s.box(found.ratio).HasZero()
}

// polynomialGeometric sums P(t)·rᵗ in closed form, from the differences of P at the ends.
func (s summation) polynomialGeometric(term *node, product shape.Sum) (value, bool) {
	form, fits := s.asPolynomialTimesPower(product)
	if !fits {
		return value{}, false
	}
	if form.ratio.is(1) {
		// Newton's series: Σ Δᵏ P(first) · binomial(count, k+1).
		total, choices := small(0), small(1)
		for k, difference := range s.differences(term, s.first, form) {
			choices = s.div(s.mul(choices, integer(plus(s.count(), -int64(k)))), small(int64(k+1)))
			total = s.add(total, s.mul(difference, choices))
		}
		return total, true
	}
	if s.box(s.sub(form.ratio, small(1))).HasZero() {
		return value{}, false
	}
	return s.sub(s.antidifference(term, plus(s.last, 1), form), s.antidifference(term, s.first, form)), true
}

// antidifference returns rᵗ/(r−1) · Σ (−r/(r−1))ᵏ Δᵏ P(t), whose difference is the term.
func (s summation) antidifference(term *node, t *big.Int, form polynomialTimesPower) value {
	excess := s.sub(form.ratio, small(1))
	total, weight := small(0), s.div(small(1), excess)
	for _, difference := range s.differences(term, t, form) {
		total = s.add(total, s.mul(weight, difference))
		weight = s.div(s.mul(weight, form.ratio.neg()), excess)
	}
	return total
}

// differences returns the forward differences at j = 0 of term(t+j)/ratio^j, up to the degree.
func (s summation) differences(term *node, t *big.Int, form polynomialTimesPower) []value {
	table := make([]value, form.degree+1)
	for j := range table {
		table[j] = s.div(s.termAt(term, plus(t, int64(j))), s.powInt(form.ratio, big.NewInt(int64(j))))
	}
	for k := 1; k < len(table); k++ {
		for j := len(table) - 1; j >= k; j-- {
			table[j] = s.sub(table[j], table[j-1])
		}
	}
	return table
}
