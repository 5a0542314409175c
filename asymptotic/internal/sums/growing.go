package sums

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// growingSum takes a summand in the index alone. If its series converges, the value is that of
// whole: an infinite sum, the logarithm of an infinite product, or nil.
func (r Summer) growingSum(summand *expr.Expr, s reading.Span, whole *expr.Expr) *series.Form {
	if s.Low.Top != nil && !r.TendsTo(s.Low, 1) || !s.Endless() && !r.TendsTo(s.High, 1) {
		exact.Stuck("the limits of a sum neither stay fixed nor tend to +∞")
	}
	var a *antidifference
	if modulus := reading.UntilPeriod(func() { a = r.antidifferenceOf(summand, s.Index) }); modulus > 0 {
		return r.periodicSum(summand, s, modulus, whole)
	}
	total := series.Zero()
	if !s.Endless() {
		total = r.partialSum(a, s.High)
	} else if !r.converges(a) {
		if t := r.Lead(a.main); a.swing == nil && r.Growth(t.Monomial) > 0 && r.Field.Sign(t.Coef) != 0 {
			r.Current = whole
			exact.Reject("diverges")
		}
		exact.Stuck("the series of %s is not known to converge", summand.Unicode())
	}
	if s.Low.Top != nil {
		return r.Sub(total, r.partialSum(a, r.Plus(s.Low, -1)))
	}
	return r.Add(total, series.Constant(r.sumConstant(a, s, whole)))
}

// dominatedSum takes terms without an expansion. If their series converges absolutely, the sum tends to it.
func (r Summer) dominatedSum(summand *expr.Expr, s reading.Span, whole *expr.Expr) (total *series.Form) {
	if whole == nil || summand.Any(func(e *expr.Expr) bool { return op.IsClass(e) || e.Op().IsBinder() }) || !s.Endless() && !r.TendsTo(s.High, 1) ||
		r.HoldsSignedSequence(summand, s.Index) {
		return nil
	}
	term := OfVariable(summand, s.Index, r.Variable)
	defer r.Untraced()()
	if slices.ContainsFunc(reading.Cover(r.Region, reading.Scene{Modulus: 1}, func(inner *reading.Reader) bool { return On(inner).SizeOf(term).Small }), func(small reading.Sighting[bool]) bool {
		return !small.Seen
	}) {
		return nil
	}
	r.RequireTerms(summand, s)
	total = series.Constant(r.Remainder(reading.Wobble{Kind: reading.UnknownValue, Of: s.Low, Source: anonymous(summand, s.Index), Shown: whole}))
	if s.Endless() {
		return total
	}
	return r.Add(total, series.Constant(r.Remainder(reading.Wobble{Kind: reading.FadingRest, Of: s.High, Source: anonymous(summand, s.Index)})))
}

// seriesOf returns the infinite sum or product that starts where s does, or nil if that moves.
func (r Summer) seriesOf(binder expr.Op, term *expr.Expr, s reading.Span) *expr.Expr {
	if s.Low.Top != nil || s.Low.Wobbles {
		return nil
	}
	if low := r.Formula(s.Low); low != nil {
		return expr.New(binder, term, expr.Symbol(s.Index), low, expr.New(expr.OpInfinity))
	}
	return nil
}
