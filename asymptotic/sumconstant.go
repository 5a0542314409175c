package asymptotic

import (
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// profile is what holds of all terms of a sum, not only of the late ones.
type profile struct {
	// From start on, no sign inside the summand changes; early is the sum of the terms before.
	start, early exact.Const
	positive     bool
}

// profile proves that each term is defined: the early ones one by one, and the others by reading
// the summand at start − 1 + x for an arbitrary positive x.
func (r *reader) profile(summand *expr.Expr, s span) (p profile, defined bool) {
	inner := r.outside()
	p.start, p.positive = s.low.ConstantTerm(), true
	taken := 0
	for _, early := range [...]int{1, 4, 128} {
		for ; taken < early; taken++ {
			value := inner.readAt(summand, s.index, series.Constant(p.start)).ConstantTerm()
			sign, known := r.Field.KnownSign(value)
			p.positive = p.positive && known && sign >= 0
			p.start, p.early = r.Field.Add(p.start, exact.Int(1)), r.Field.Add(p.early, value)
		}
		late := series.Constant(r.Field.Add(r.Field.Sub(p.start, exact.Int(1)), r.Field.Unknown(true, nil)))
		var value exact.Const
		if exact.Succeeds(func() { value = inner.readAt(summand, s.index, late).ConstantTerm() }) {
			sign, _ := r.Field.KnownSign(value)
			p.positive = p.positive && sign > 0
			return p, true
		}
		if s.fixed() {
			break // Later terms may lie beyond the upper limit.
		}
	}
	return p, false
}

// sumConstant returns the additive constant of a sum with a fixed lower limit. It is never
// dropped: without a closed form it is an unknown number.
func (r *reader) sumConstant(a *antidifference, s span) exact.Const {
	p, defined := r.profile(a.summand, s)
	if !defined {
		exact.Stuck("cannot show that %s is defined for each value of %s", a.summand.Unicode(), s.index)
	}
	w := wobble{kind: unknownValue, of: s.low, source: a.summand, variable: a.index}
	if s.low.Wobbles {
		w.kind = boundedRest
		return r.remainder(w)
	}
	if p.positive && r.converges(a) {
		w.kind = positiveValue
	}
	closed, found := r.closedSumConstant(a, p)
	if _, known := r.Field.KnownSign(closed); found && (known || w.kind == unknownValue) {
		return closed
	}
	if found {
		w.shown = r.Field.Expr(closed) // Its terms show a sign that its formula does not.
	}
	return r.remainder(w)
}

func (e *engine) converges(a *antidifference) bool {
	return e.Growth(e.Lead(a.main).Monomial) < 0 || a.main.Empty() && (a.rest == nil || e.Growth(e.Lead(a.rest).Monomial) < 0)
}

func (r *reader) closedSumConstant(a *antidifference, p profile) (closed exact.Const, found bool) {
	if !smooth(a.summand) || a.terms.Wobbles {
		return closed, false
	}
	succeeded := exact.Succeeds(func() {
		if closed, found = r.exponentialTail(a, p.start); !found {
			closed = r.closedConstant(a.terms, p.start)
		}
	})
	return r.Field.Add(p.early, closed), succeeded
}

// exponentialTail returns the sum from start on of terms c·xᵗ/t!, if the summand has that shape.
func (r *reader) exponentialTail(a *antidifference, start exact.Const) (sum exact.Const, found bool) {
	first, whole := start.Int()
	if !whole || first < 0 || first > maxUnrolled || a.terms.Top == nil || a.terms.Top.Rank <= r.N.Rank || !a.terms.Series {
		return sum, false
	}
	inner, next := r.outside(), r.Plus(r.N.Form(), 1)
	inner.scene = scene{modulus: 1}
	ratio := r.Mul(next, r.Div(inner.readAt(a.summand, a.index, next), a.terms))
	x := r.Lead(ratio).Coef
	if !r.IsZero(r.Sub(ratio, series.Constant(x))) {
		return sum, false
	}
	power := func(t int) exact.Const { return r.Field.Div(r.Field.Pow(x, exact.Int(t)), r.Factorial(t)) }
	sum = r.Field.Exp(x)
	for t := range first {
		sum = r.Field.Sub(sum, power(t))
	}
	return r.Field.Mul(sum, r.Field.Div(inner.readAt(a.summand, a.index, series.Constant(start)).ConstantTerm(), power(first))), true
}
