package asymptotic

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// divisible is a value bᵏ or k! that has been read. If k is a growing integer, each power of b
// comes to divide it, which is how sin(π·2ⁿ) is 0. For k! the base is 0, which all numbers divide.
type divisible struct {
	value, base, k *form
	source         *expr.Expr // of k
}

// divisibleTerms returns the terms of x that are integers for that reason.
func (r *reader) divisibleTerms(x *form) *form {
	return sorted(slices.DeleteFunc(slices.Clone(x.terms), func(t term) bool {
		return !slices.ContainsFunc(r.divisibles, func(d divisible) bool { return r.wholeMultiple(t, d) })
	})...)
}

func (r *reader) wholeMultiple(t term, d divisible) bool {
	if len(d.value.terms) != 1 || d.value.top == nil || d.value.wobbles || d.value.terms[0].order(t.monomial) != 0 {
		return false
	}
	base, rational := d.base.constantTerm().Rat()
	if d.base.top != nil || !rational || !base.IsInt() || !r.wholeValued(d.source) || !r.tendsTo(d.k, 1) {
		return false
	}
	multiple, rational := r.Div(t.coef, d.value.terms[0].coef).Rat()
	den, one := multiple.Den(), exact.Frac(1, 1)
	for common := den.GCD(base); common.Cmp(one) > 0; common = den.GCD(base) {
		den, _ = r.Div(exact.Rational(den), exact.Rational(common)).Rat()
	}
	return rational && den.Cmp(one) == 0
}
