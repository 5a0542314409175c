package asymptotic

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// growingSum takes a summand in the index alone. If its series converges, the value is that of
// whole: an infinite sum, the logarithm of an infinite product, or nil.
func (r *reader) growingSum(summand *expr.Expr, s span, whole *expr.Expr) *series.Form {
	if s.low.Top != nil && !r.TendsTo(s.low, 1) || !s.endless() && !r.TendsTo(s.high, 1) {
		exact.Stuck("the limits of a sum neither stay fixed nor tend to +∞")
	}
	var a *antidifference
	if modulus := untilPeriod(func() { a = r.antidifferenceOf(summand, s.index) }); modulus > 0 {
		return r.periodicSum(summand, s, modulus, whole)
	}
	total := series.Zero()
	if !s.endless() {
		total = r.partialSum(a, s.high)
	} else if !r.converges(a) {
		if t := r.Lead(a.main); a.swing == nil && r.Growth(t.Monomial) > 0 && r.Field.Sign(t.Coef) != 0 {
			r.current = whole
			exact.Reject("diverges")
		}
		exact.Stuck("the series of %s is not known to converge", summand.Unicode())
	}
	if s.low.Top != nil {
		return r.Sub(total, r.partialSum(a, r.Plus(s.low, -1)))
	}
	return r.Add(total, series.Constant(r.sumConstant(a, s, whole)))
}

// dominatedSum takes terms without an expansion. If their series converges absolutely, the sum tends to it.
func (r *reader) dominatedSum(summand *expr.Expr, s span, whole *expr.Expr) (total *series.Form) {
	if whole == nil || summand.Any(func(e *expr.Expr) bool { return isClass(e) || e.Op().IsBinder() }) || !s.endless() && !r.TendsTo(s.high, 1) {
		return nil
	}
	term := ofVariable(summand, s.index, r.Variable)
	defer r.untraced()()
	if slices.ContainsFunc(cover(r.region, scene{modulus: 1}, func(inner *reader) bool { return inner.sizeOf(term).small }), func(small sighting[bool]) bool {
		return !small.seen
	}) {
		return nil
	}
	r.requireTerms(summand, s)
	total = series.Constant(r.remainder(wobble{kind: unknownValue, of: s.low, source: anonymous(summand, s.index), shown: whole}))
	if s.endless() {
		return total
	}
	return r.Add(total, series.Constant(r.remainder(wobble{kind: fadingRest, of: s.high, source: anonymous(summand, s.index)})))
}

// seriesOf returns the infinite sum or product that starts where s does, or nil if that moves.
func (e *engine) seriesOf(binder expr.Op, term *expr.Expr, s span) *expr.Expr {
	if s.low.Top != nil || s.low.Wobbles {
		return nil
	}
	if low := e.Formula(s.low); low != nil {
		return expr.New(binder, term, expr.Symbol(s.index), low, expr.New(expr.OpInfinity))
	}
	return nil
}
