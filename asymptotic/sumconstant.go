package asymptotic

import (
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
	p.start, p.positive = s.low.constantTerm(), true
	taken := 0
	for _, early := range [...]int{1, 4, 128} {
		for ; taken < early; taken++ {
			value := inner.readAt(summand, s.index, constant(p.start)).constantTerm()
			sign, known := r.KnownSign(value)
			p.positive = p.positive && known && sign >= 0
			p.start, p.early = r.Add(p.start, exact.Int(1)), r.Add(p.early, value)
		}
		late := constant(r.Add(r.Sub(p.start, exact.Int(1)), r.Unknown(true, nil)))
		var value exact.Const
		if exact.Succeeds(func() { value = inner.readAt(summand, s.index, late).constantTerm() }) {
			sign, _ := r.KnownSign(value)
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
	if s.low.wobbles {
		w.kind = boundedRest
		return r.remainder(w)
	}
	if p.positive && r.converges(a) {
		w.kind = positiveValue
	}
	closed, found := r.closedSumConstant(a, p)
	if _, known := r.KnownSign(closed); found && (known || w.kind == unknownValue) {
		return closed
	}
	if found {
		w.shown = r.Expr(closed) // Its terms show a sign that its formula does not.
	}
	return r.remainder(w)
}

func (e *engine) converges(a *antidifference) bool {
	return e.growth(e.lead(a.main).monomial) < 0 || a.main.empty() && (a.rest == nil || e.growth(e.lead(a.rest).monomial) < 0)
}

func (r *reader) closedSumConstant(a *antidifference, p profile) (closed exact.Const, found bool) {
	if !smooth(a.summand) || a.terms.wobbles {
		return closed, false
	}
	succeeded := exact.Succeeds(func() {
		if closed, found = r.exponentialTail(a, p.start); !found {
			closed = r.closedConstant(a.terms, p.start)
		}
	})
	return r.Add(p.early, closed), succeeded
}

// exponentialTail returns the sum from start on of terms c·xᵗ/t!, if the summand has that shape.
func (r *reader) exponentialTail(a *antidifference, start exact.Const) (sum exact.Const, found bool) {
	first, whole := start.Int()
	if !whole || first < 0 || first > maxUnrolled || a.terms.top == nil || a.terms.top.rank <= r.n.rank || !a.terms.series {
		return sum, false
	}
	inner, next := r.outside(), r.plus(r.n.form(), 1)
	inner.scene = scene{modulus: 1}
	ratio := r.mul(next, r.div(inner.readAt(a.summand, a.index, next), a.terms))
	x := r.lead(ratio).coef
	if !r.isZero(r.sub(ratio, constant(x))) {
		return sum, false
	}
	power := func(t int) exact.Const { return r.Div(r.Pow(x, exact.Int(t)), r.factorial(t)) }
	sum = r.Exp(x)
	for t := range first {
		sum = r.Sub(sum, power(t))
	}
	return r.Mul(sum, r.Div(inner.readAt(a.summand, a.index, constant(start)).constantTerm(), power(first))), true
}
