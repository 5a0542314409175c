package sums

import (
	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// productByLogs is exp Σ log, after the early factors that may be zero or have the other sign.
func (r Summer) productByLogs(factor *expr.Expr, s reading.Span) *series.Form {
	sign, known, mixed := 1, false, r.varies(factor, s.Index)
	if !mixed && !s.Endless() {
		reading.UntilPeriod(func() { sign, known = r.EventualSign(r.ofIndex().ReadAt(factor, s.Index, r.N.Form())) })
	}
	if known && sign < 0 {
		return r.Mul(r.raised(series.Integer(-1), r.Count(s)), r.productByLogs(expr.Neg(factor), s))
	}
	const doubt = "the factors %s are not known to be positive"
	var value *series.Form
	after := func(early int) {
		value = r.multiplyOut(factor, s.Index, s.Low, early)
		late := reading.Span{Index: s.Index, Low: r.Plus(s.Low, early), High: s.High}
		if value.Empty() && !mixed && s.Low.Top == nil {
			r.definedTerms(factor, late)
		} else {
			value = r.Mul(value, r.expOfSum(func() *series.Form { return r.sumOfLogs(factor, late) }))
		}
	}
	failure := exact.Catch(func() { after(0) }, exact.Obstacle, exact.Undefined)
	if failure == nil {
		return value
	}
	if failure.Kind == exact.Obstacle && mixed || s.Fixed() || !s.Endless() && !r.TendsTo(r.Count(s), 1) {
		if failure.Kind == exact.Obstacle {
			panic(failure)
		}
		exact.Stuck(doubt, factor.Unicode())
	}
	for _, early := range [...]int{1, 4, 16} {
		if early > 1 && (len(factor.Names()) > 2 || op.HasClass(factor)) {
			break // So many factors with several unknowns are too long to multiply out.
		}
		// Parameters that decide how many factors are negative would split without end.
		if found := false; exact.Succeeds(func() { found = r.WithoutSplitting(func() { after(early) }) }) && found {
			return value
		}
	}
	if mixed || !known || sign == 0 || s.Low.Top != nil || s.Low.Wobbles || !r.TendsTo(s.High, 1) {
		exact.Stuck(doubt, factor.Unicode())
	}
	r.definedTerms(factor, s)
	early := reading.Wobble{Kind: reading.UnknownValue, Of: s.Low, From: s.Low, Source: anonymous(factor, s.Index)}
	return r.Scale(r.lateProduct(factor, s.Index, s.High), r.Remainder(early))
}

// lateProduct returns the product up to a limit of factors that end up positive, without its constant.
func (r Summer) lateProduct(factor *expr.Expr, index string, limit *series.Form) *series.Form {
	return r.expOfSum(func() *series.Form {
		return r.partialSum(r.antidifferenceOf(op.Log(factor), index), limit)
	})
}

// expOfSum keeps more terms of a sum until what is left out is bounded, if the parameters allow that.
func (r Summer) expOfSum(sum func() *series.Form) (value *series.Form) {
	defer func(kept int) { r.Kept = kept }(r.Kept)
	logs := sum()
	for loose := logs.Wobbles; loose && r.Kept < maxPolynomialTerms/2; {
		loose = false
		r.WithoutSplitting(func() {
			if _, _, complete := r.Peel(logs); !complete {
				r.Kept *= 2
				logs, loose = sum(), true
			}
		})
	}
	r.Sparingly(func() { value = r.Exp(logs) })
	return value
}

func (r Summer) sumOfLogs(factor *expr.Expr, s reading.Span) *series.Form {
	if !r.varies(factor, s.Index) && !s.Fixed() {
		whole := r.seriesOf(expr.OpProd, factor, s)
		if whole != nil {
			whole = op.Log(whole)
		}
		return r.growingSum(op.Log(factor), s, whole)
	}
	// An exponent such as 1/n comes out of the logarithm, and then out of the sum.
	t := r.shapes(s).Of(factor).Product()
	if t.Coef.Sign() <= 0 {
		return r.sum(op.Log(factor), s)
	}
	logs, plain := expr.Int(0), shape.Term{Coef: t.Coef}
	for _, f := range t.Factors {
		if _, whole := f.Exponent.Int(); whole {
			plain.Factors = append(plain.Factors, f)
		} else {
			logs = expr.Add(logs, expr.Mul(f.Exponent.Expr(), op.Log(f.Base)))
		}
	}
	if rest := plain.Expr(); !rest.Equal(expr.Int(1)) {
		logs = expr.Add(logs, op.Log(rest))
	}
	return r.sum(logs, s)
}
