package asymptotic

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// powerOrLog reads a power or a logarithm. That of a product may have an expansion where the product
// has none, as when the logarithms of its factors add up to n·(c + o(1)).
func (r *reader) powerOrLog(e *expr.Expr) (value *series.Form) {
	plainly := r.readPower
	if e.Op() == expr.OpLog {
		plainly = r.function
	}
	if !holdsProduct(e.Arg(0)) {
		return plainly(e)
	}
	failure := exact.Attempt(func() { value = plainly(e) })
	if failure != nil && !exact.Succeeds(func() {
		if value = r.logOf(e.Arg(0)); e.Op() == expr.OpPow {
			value = r.Exp(r.Mul(value, r.read(e.Arg(1))))
		}
	}) {
		panic(failure)
	}
	return value
}

func holdsProduct(e *expr.Expr) bool {
	return e.Op() == expr.OpProd || (e.Op() == expr.OpMul || e.Op() == expr.OpDiv) && slices.ContainsFunc(e.Args(), holdsProduct)
}

func (r *reader) logOf(e *expr.Expr) *series.Form {
	switch {
	case !holdsProduct(e):
		return r.Log(r.read(e))
	case e.Op() == expr.OpMul:
		return r.Add(r.logOf(e.Arg(0)), r.logOf(e.Arg(1)))
	case e.Op() == expr.OpDiv:
		return r.Sub(r.logOf(e.Arg(0)), r.logOf(e.Arg(1)))
	}
	return r.read(logsOf(e))
}

// logsOf returns the sum of the logarithms of a product's factors.
func logsOf(product *expr.Expr) *expr.Expr {
	return expr.New(expr.OpSum, expr.New(expr.OpLog, product.Arg(0)), product.Arg(1), product.Arg(2), product.Arg(3))
}

// productByLogs is exp Σ log, after the early factors that may be zero or have the other sign.
func (r *reader) productByLogs(factor *expr.Expr, s span) *series.Form {
	sign, known, mixed := 1, false, r.varies(factor, s.index)
	if !mixed && !s.endless() {
		untilPeriod(func() { sign, known = r.EventualSign(r.ofIndex().readAt(factor, s.index, r.N.Form())) })
	}
	if known && sign < 0 {
		return r.Mul(r.raised(series.Integer(-1), r.count(s)), r.productByLogs(expr.Neg(factor), s))
	}
	const doubt = "the factors %s are not known to be positive"
	var value *series.Form
	after := func(early int) {
		value = r.multiplyOut(factor, s.index, s.low, early)
		late := span{s.index, r.Plus(s.low, early), s.high}
		if value.Empty() && !mixed && s.low.Top == nil {
			r.definedTerms(factor, late)
		} else {
			value = r.Mul(value, r.expOfSum(func() *series.Form { return r.sumOfLogs(factor, late) }))
		}
	}
	failure := exact.Catch(func() { after(0) }, exact.Obstacle, exact.Undefined)
	if failure == nil {
		return value
	}
	if failure.Kind == exact.Obstacle && mixed || s.fixed() || !s.endless() && !r.TendsTo(r.count(s), 1) {
		if failure.Kind == exact.Obstacle {
			panic(failure)
		}
		exact.Stuck(doubt, factor.Unicode())
	}
	for _, early := range [...]int{1, 4, 16} {
		if early > 1 && len(factor.Names()) > 2 {
			break // So many factors with several parameters are too long to multiply out.
		}
		// Parameters that decide how many factors are negative would split without end.
		if found := false; exact.Succeeds(func() { found = r.withoutSplitting(func() { after(early) }) }) && found {
			return value
		}
	}
	if mixed || !known || sign == 0 || s.low.Top != nil || s.low.Wobbles || !r.TendsTo(s.high, 1) {
		exact.Stuck(doubt, factor.Unicode())
	}
	r.definedTerms(factor, s)
	early := wobble{kind: unknownValue, of: s.low, from: s.low, source: anonymous(factor, s.index)}
	return r.Scale(r.lateProduct(factor, s.index, s.high), r.remainder(early))
}

// lateProduct returns the product up to a limit of factors that end up positive, without its constant.
func (r *reader) lateProduct(factor *expr.Expr, index string, limit *series.Form) *series.Form {
	return r.expOfSum(func() *series.Form {
		return r.partialSum(r.antidifferenceOf(expr.New(expr.OpLog, factor), index), limit)
	})
}

// expOfSum keeps more terms of a sum until what is left out is bounded, if the parameters allow that.
func (r *reader) expOfSum(sum func() *series.Form) (value *series.Form) {
	defer func(kept int) { r.kept = kept }(r.kept)
	logs := sum()
	for loose := logs.Wobbles; loose && r.kept < maxPolynomialTerms/2; {
		loose = false
		r.withoutSplitting(func() {
			if _, _, complete := r.Peel(logs); !complete {
				r.kept *= 2
				logs, loose = sum(), true
			}
		})
	}
	r.sparingly(func() { value = r.Exp(logs) })
	return value
}

func (r *reader) sumOfLogs(factor *expr.Expr, s span) *series.Form {
	if !r.varies(factor, s.index) && !s.fixed() {
		whole := r.seriesOf(expr.OpProd, factor, s)
		if whole != nil {
			whole = expr.New(expr.OpLog, whole)
		}
		return r.growingSum(expr.New(expr.OpLog, factor), s, whole)
	}
	// An exponent such as 1/n comes out of the logarithm, and then out of the sum.
	t := r.shapes(s).Of(factor).Product()
	if t.Coef.Sign() <= 0 {
		return r.sum(expr.New(expr.OpLog, factor), s)
	}
	logs, plain := expr.Int(0), shape.Term{Coef: t.Coef}
	for _, f := range t.Factors {
		if _, whole := f.Exponent.Int(); whole {
			plain.Factors = append(plain.Factors, f)
		} else {
			logs = expr.Add(logs, expr.Mul(f.Exponent.Expr(), expr.New(expr.OpLog, f.Base)))
		}
	}
	if rest := plain.Expr(); !rest.Equal(expr.Int(1)) {
		logs = expr.Add(logs, expr.New(expr.OpLog, rest))
	}
	return r.sum(logs, s)
}
