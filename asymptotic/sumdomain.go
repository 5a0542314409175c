package asymptotic

import (
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// profile is what holds of all terms of a sum, not only of the late ones.
type profile struct {
	// early is the sum of the terms before start.
	start, early exact.Const
	// sign is that of all terms from start on, if no earlier one has the other; or else 0.
	sign int
	// analytic is set if the summand is an analytic function beyond start − 1.
	analytic bool
}

// profile proves that each term is defined: the early ones one by one, and the others all at once.
func (r *reader) profile(summand *expr.Expr, s span) (p profile, defined bool) {
	inner, signs, taken := r.ofIndex(), expr.Equal, 0
	p.start = s.low.ConstantTerm()
	for _, early := range [...]int{1, 4, 16, 128} {
		for ; taken < early; taken++ {
			var value exact.Const
			read := func() { value = inner.termAt(summand, s.index, p.start) }
			// A parameter that has to be compared with one index after another would split without end.
			if taken == 0 {
				read()
			} else if !r.withoutSplitting(read) {
				return p, false
			}
			if sign, known := r.Field.KnownSign(value); known {
				signs |= exact.SignSet(sign)
			} else {
				signs = anySign
			}
			p.start, p.early = r.Field.Add(p.start, exact.Int(1)), r.Field.Add(p.early, value)
		}
		late := inner.stretch(s.index, series.Constant(r.Field.Sub(p.start, exact.Int(1))), nil)
		late.reached = !s.fixed()
		if _, plain := late.value(summand); plain || late.defined(summand) {
			if sign := late.sign(summand, 0); signs&exact.SignSet(-sign) == 0 {
				p.sign = sign
			}
			p.analytic = !late.rough && smooth(summand)
			return p, true
		}
		if s.fixed() {
			break // Later terms may lie beyond the upper limit.
		}
	}
	return p, false
}

// termAt reads one term. If that has no value, the error must not seem to be about large values of the variable.
func (r *reader) termAt(summand *expr.Expr, index string, at exact.Const) (value exact.Const) {
	failure := exact.Catch(func() { value = r.readAt(summand, index, series.Constant(at)).ConstantTerm() }, exact.Undefined)
	if failure == nil {
		return value
	}
	if place := r.Field.Expr(at); place != nil && r.current != nil && index == r.Variable {
		r.current = with(r.current, index, place)
	}
	panic(failure)
}

// definedTerms is profile, but stuck where that fails.
func (r *reader) definedTerms(summand *expr.Expr, s span) profile {
	p, defined := r.profile(summand, s)
	if !defined {
		undefinedTerms(summand, s)
	}
	return p
}

func undefinedTerms(summand *expr.Expr, s span) {
	exact.Stuck("cannot show that %s is defined for each value of %s", summand.Unicode(), s.index)
}
