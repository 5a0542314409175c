package reading

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// divisible is a value bᵏ or k! that has been read. If k is a growing integer, each power of b
// comes to divide it, which is how sin(π·2ⁿ) is 0. For k! the base is 0, which all numbers divide.
type divisible struct {
	value, base, k *series.Form
	source         *expr.Expr // of k
}

// divisibleTerms returns the terms of x that are integers for that reason.
func (r *Reader) divisibleTerms(x *series.Form) *series.Form {
	return series.Sorted(slices.DeleteFunc(slices.Clone(x.Terms), func(t series.Term) bool {
		return !slices.ContainsFunc(r.divisibles, func(d divisible) bool { return r.wholeMultiple(t, d) })
	})...)
}

func (r *Reader) wholeMultiple(t series.Term, d divisible) bool {
	if len(d.value.Terms) != 1 || d.value.Top == nil || d.value.Wobbles || d.value.Terms[0].Order(t.Monomial) != 0 {
		return false
	}
	base, rational := d.base.ConstantTerm().Rat()
	if d.base.Top != nil || !rational || !base.IsInt() || !r.WholeValued(d.source) || !r.TendsTo(d.k, 1) {
		return false
	}
	multiple, rational := r.Field.Div(t.Coef, d.value.Terms[0].Coef).Rat()
	den, one := multiple.Den(), exact.Frac(1, 1)
	for common := den.GCD(base); common.Cmp(one) > 0; common = den.GCD(base) {
		den, _ = r.Field.Div(exact.Rational(den), exact.Rational(common)).Rat()
	}
	return rational && den.Cmp(one) == 0
}
