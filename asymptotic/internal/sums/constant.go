package sums

import (
	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// sumConstant returns the additive constant of a sum with a fixed lower limit. It is never
// dropped: without a closed form it is an unknown number, which shows as whole if the series converges.
func (r Summer) sumConstant(a *antidifference, s reading.Span, whole *expr.Expr) exact.Const {
	p := r.definedTerms(a.summand, s)
	w := reading.Wobble{Of: s.Low, Source: anonymous(a.summand, a.index)}
	if s.Low.Wobbles {
		w.Kind = reading.BoundedRest
		return r.Remainder(w)
	}
	if !r.converges(a) {
		whole, p.sign = nil, 0
	}
	closed, found := r.ofIndex().closedConstant(a, p, whole)
	if _, known := r.Field.KnownSign(closed); found && (known || p.sign == 0) {
		return closed
	}
	if whole != nil && whole.Op() == expr.OpLog && found {
		return closed
	}
	switch {
	case found:
		w.Shown = r.Field.Expr(closed) // Its terms show a sign that its formula does not.
	case whole == nil || op.HasClass(whole):
	case whole.Op() == expr.OpLog:
		w.Kind, w.Shown, w.From = reading.PositiveValue, whole.Arg(0), s.Low
		return r.Field.Log(r.Remainder(w))
	default:
		w.Shown = whole
	}
	return r.numberOfSign(w, p.sign)
}

// numberOfSign returns the number that w stands for, whose sign is known unless that is 0.
func (r Summer) numberOfSign(w reading.Wobble, sign int) exact.Const {
	if w.Kind = reading.UnknownValue; sign != 0 {
		w.Kind = reading.PositiveValue
	}
	if sign >= 0 {
		return r.Remainder(w)
	}
	if w.Shown != nil {
		w.Shown = expr.Neg(w.Shown)
	}
	return r.Remainder(w).Neg()
}

// closedConstant tries the ways to a closed form in turn.
func (r Summer) closedConstant(a *antidifference, p profile, whole *expr.Expr) (closed exact.Const, found bool) {
	late := reading.Span{Index: a.index, Low: series.Constant(p.start)}
	var ways []func() *series.Form
	after := func(tail func() *series.Form) {
		ways = append(ways, func() *series.Form { return r.Add(series.Constant(p.early), tail()) })
	}
	if whole != nil && whole.Op() == expr.OpSum && (!whole.Arg(0).Equal(a.summand) || whole.Any(op.IsWave)) {
		// Terms that were gathered by their period may have had a plainer shape before, and waves have
		// a shorter formula from their own start.
		ways = append(ways, func() *series.Form { return r.closedTail(whole.Arg(0), r.Span(whole)) })
	}
	continues := p.analytic && a.swing == nil && !a.terms.Wobbles && r.holdsBetweenIntegers(a)
	if continues && a.rest == nil {
		after(func() *series.Form { return r.Sub(r.ReadAt(a.summand, a.index, late.Low), r.Compose(a.main, late.Low)) })
	}
	after(func() *series.Form { return r.closedTail(a.summand, late) })
	if continues {
		after(func() *series.Form { return r.telescopedTail(a, late) })
	}
	for _, way := range ways {
		if exact.Catch(func() { closed = way().ConstantTerm() }, exact.Obstacle, exact.Undefined, exact.Periodic) == nil &&
			!closed.Wobbles() && (whole == nil || r.Field.Expr(closed) != nil) {
			return closed, true
		}
	}
	return exact.Const{}, false
}

// holdsBetweenIntegers reports whether the form of the terms is right for large real values of the index
// too, so that an identity continues to the early ones. That of binomial(5, k) or sin(π·k!/7) is not.
func (r Summer) holdsBetweenIntegers(a *antidifference) bool {
	return !a.summand.Any(func(e *expr.Expr) bool {
		if op.IsWave(e) || e.Op() == expr.OpTan {
			return r.Size(r.ReadAt(e.Arg(0), a.index, r.N.Form())) > 0
		}
		return e.Op() == expr.OpBinomial
	})
}
