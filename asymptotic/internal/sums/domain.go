package sums

import (
	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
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
func (r Summer) profile(summand *expr.Expr, s reading.Span) (p profile, defined bool) {
	inner, signs, taken := r.ofIndex(), expr.Equal, 0
	p.start = s.Low.ConstantTerm()
	for _, early := range [...]int{1, 4, 16, 128} {
		for ; taken < early; taken++ {
			var value exact.Const
			read := func() { value = inner.termAt(summand, s.Index, p.start) }
			// A parameter that has to be compared with one index after another would split without end.
			if taken == 0 {
				read()
			} else if !r.WithoutSplitting(read) {
				return p, false
			}
			if sign, known := r.Field.KnownSign(value); known {
				signs |= exact.SignSet(sign)
			} else {
				signs = op.AnySign
			}
			p.start, p.early = r.Field.Add(p.start, exact.Int(1)), r.Field.Add(p.early, value)
		}
		late := inner.stretch(s.Index, series.Constant(r.Field.Sub(p.start, exact.Int(1))), nil)
		late.reached = !s.Fixed()
		if _, plain := late.value(summand); plain || late.defined(summand) {
			if sign := late.sign(summand, 0); signs&exact.SignSet(-sign) == 0 {
				p.sign = sign
			}
			p.analytic = !late.rough && smooth(summand)
			return p, true
		}
		if s.Fixed() {
			break // Later terms may lie beyond the upper limit.
		}
	}
	return p, false
}

// termAt reads one term. If that has no value, the error must not seem to be about large values of the variable.
func (r Summer) termAt(summand *expr.Expr, index string, at exact.Const) (value exact.Const) {
	failure := exact.Catch(func() { value = r.ReadAt(summand, index, series.Constant(at)).ConstantTerm() }, exact.Undefined)
	if failure == nil {
		return value
	}
	if place := r.Field.Expr(at); place != nil && r.Current != nil && index == r.Variable {
		r.Current = op.With(r.Current, index, place)
	}
	panic(failure)
}

// definedTerms is profile, but stuck where that fails.
func (r Summer) definedTerms(summand *expr.Expr, s reading.Span) profile {
	p, defined := r.profile(summand, s)
	if !defined {
		undefinedTerms(summand, s)
	}
	return p
}

func undefinedTerms(summand *expr.Expr, s reading.Span) {
	exact.Stuck("cannot show that %s is defined for each value of %s", summand.Unicode(), s.Index)
}

// RequireTerms proves that each term of a series is defined.
func (r Summer) RequireTerms(term *expr.Expr, s reading.Span) {
	if s.Low.Top != nil {
		return
	}
	modulus := 1
	_ = exact.Attempt(func() { modulus = PeriodOf(r.ClassesOf(term, s.Index)) }) // Terms without a form have no known period.
	if modulus > 1 && modulus <= MaxSummandPeriod {
		for i := range modulus {
			r.termAt(term, s.Index, r.Plus(s.Low, i).ConstantTerm()) // An error then names the term as it was written.
		}
		term, s.Low = r.Period(term, s.Index, modulus, s.Low), series.Zero()
	}
	r.definedTerms(term, s)
}
