package asymptotic

import (
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// antidifference says that the sum of terms(t) up to t = n is a constant, plus main(n), plus a
// bounded sequence of the given kind times rest(n).
type antidifference struct {
	summand     *expr.Expr
	index       string
	kept        int
	terms, main *form
	rest        *form // nil if there is none
	kind        wobbleKind
}

func (r *reader) antidifferenceOf(summand *expr.Expr, name string) *antidifference {
	for _, known := range r.antidifferences {
		if known.kept == r.kept && known.index == name && sameFunction(known.summand, summand) {
			r.truncated = r.truncated || known.rest != nil
			return known
		}
	}
	inner := &reader{region: r.region, scene: scene{modulus: 1}}
	a := r.antidifference(inner.readAt(summand, name, r.n.form()), r.kept)
	a.summand, a.index, a.kept = summand, name, r.kept
	r.antidifferences = append(r.antidifferences, a)
	r.truncated = r.truncated || a.rest != nil
	return a
}

// antidifference matches one leading term after the other, which yields the Euler–Maclaurin
// series for slow terms and ends by itself for polynomial and geometric ones. What is left over
// is covered by the Stolz–Cesàro theorem.
func (e *engine) antidifference(terms *form, kept int) *antidifference {
	a := &antidifference{terms: terms, main: sorted()}
	for left := terms; ; kept-- {
		t := e.lead(left)
		if t.coef.Is(0) {
			return a
		}
		g, difference := e.matchDifference(t.monomial)
		coef, settles := e.Settle(t.coef)
		if !settles || coef.Wobbles() {
			a.rest, a.kind = g, boundedRest
			if sign, _ := e.KnownSign(t.coef); sign != 0 {
				a.rest, a.kind = e.scale(g, exact.Int(sign)), positiveRest
			}
			return a
		}
		a.main, left = e.add(a.main, e.scale(g, coef)), e.sub(left, e.scale(difference, coef))
		if t.coef.Wobbles() || kept <= 1 && !left.empty() {
			a.rest, a.kind = g, fadingRest
			return a
		}
	}
}

// matchDifference returns a g that tends to 0 or ±∞, and g(n) − g(n − 1), which is asymptotic to m.
func (e *engine) matchDifference(m monomial) (g, difference *form) {
	for _, g := range e.candidateSums(m) {
		difference := e.sub(g, e.compose(g, e.plus(e.n.form(), -1)))
		if t := e.lead(difference); !t.coef.Is(0) && e.compareGrowth(t.monomial, m) == 0 && e.growth(e.lead(g).monomial) != 0 {
			scale := e.Inv(t.coef)
			return e.scale(g, scale), e.scale(difference, scale)
		}
	}
	exact.Stuck("no closed form matches the terms of a sum")
	return nil, nil
}

// candidateSums returns the orders that the sum of m can have.
func (e *engine) candidateSums(m monomial) []*form {
	rate := func(m monomial) term { return e.lead(e.derivative(e.log(m.form()))) }
	if fast := rate(m); !fast.coef.Is(0) && e.growth(fast.monomial) >= 0 {
		// A sum of fast terms goes with its last term, and a tail with its first.
		return []*form{m.form(), e.compose(m.form(), e.plus(e.n.form(), 1))}
	}
	// Integrating 1/(n·log n·…) goes one logarithm deeper for each factor that it has.
	for depth := 0; ; depth++ {
		h := e.product(m, e.ladder(depth+1))
		deeper := e.iteratedLog(depth + 1)
		slope := rate(h)
		if slope.coef.Is(0) {
			return []*form{deeper.form()}
		}
		if e.growth(e.product(slope.monomial, e.ladder(depth+2))) > 0 {
			return []*form{e.quotient(m, slope.monomial).form()}
		}
	}
}

// partialSum returns the sum up to the given limit, without its constant.
func (e *engine) partialSum(a *antidifference, limit *form) *form {
	result := e.compose(a.main, limit)
	if a.rest == nil {
		return result
	}
	size := e.remainder(wobble{kind: a.kind, of: limit, source: a.summand, variable: a.index, kept: a.kept})
	return e.add(result, e.scale(e.compose(a.rest, limit), size))
}
