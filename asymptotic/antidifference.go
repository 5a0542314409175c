package asymptotic

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// antidifference says that the sum of terms(t) up to t = n is a constant, plus main(n), plus a
// bounded sequence of the given kind times rest(n), plus a bounded sequence times swing(n).
type antidifference struct {
	summand     *expr.Expr
	index       string
	kept        int
	terms, main *series.Form
	rest        *series.Form // nil if there is none
	kind        wobbleKind
	swing       *series.Form // what the waves add up to; nil if there are none
}

func (r *reader) antidifferenceOf(summand *expr.Expr, name string) *antidifference {
	for _, known := range r.antidifferences {
		if known.kept == r.kept && known.index == name && shape.Same(known.summand, summand) {
			r.truncated = r.truncated || known.rest != nil
			return known
		}
	}
	terms, swing := r.ofIndex().averaged(summand, name)
	a := r.antidifference(terms, r.kept)
	a.summand, a.index, a.kept, a.swing = summand, name, r.kept, swing
	r.antidifferences = append(r.antidifferences, a)
	r.truncated = r.truncated || a.rest != nil
	return a
}

// antidifference matches one leading term after the other, which yields the Euler–Maclaurin
// series for slow terms and ends by itself for polynomial and geometric ones. What is left over
// is covered by the Stolz–Cesàro theorem.
func (e *engine) antidifference(terms *series.Form, kept int) *antidifference {
	a := &antidifference{terms: terms, main: series.Zero()}
	for left := terms; ; kept-- {
		var t series.Term
		if left == terms {
			t = e.Lead(left)
		} else {
			e.sparingly(func() { t = e.Lead(left) })
		}
		if t.Coef.Is(0) {
			return a
		}
		g, difference := e.matchDifference(t.Monomial)
		coef, settles := e.Field.Settle(t.Coef)
		if !settles || coef.Wobbles() {
			a.rest, a.kind = g, boundedRest
			if sign, _ := e.Field.KnownSign(t.Coef); sign != 0 {
				a.rest, a.kind = e.Scale(g, exact.Int(sign)), positiveRest
			}
			return a
		}
		a.main, left = e.Add(a.main, e.Scale(g, coef)), e.Sub(left, e.Scale(difference, coef))
		if t.Coef.Wobbles() || kept <= 1 && !left.Empty() {
			a.rest, a.kind = g, fadingRest
			return a
		}
	}
}

// matchDifference returns a g that tends to 0 or ±∞, and g(n) − g(n − 1), which is asymptotic to m.
func (e *engine) matchDifference(m series.Monomial) (g, difference *series.Form) {
	for _, g := range e.candidateSums(m) {
		difference := e.Sub(g, e.Compose(g, e.Plus(e.N.Form(), -1)))
		if t := e.Lead(difference); !t.Coef.Is(0) && e.CompareGrowth(t.Monomial, m) == 0 && e.Growth(e.Lead(g).Monomial) != 0 {
			scale := e.Field.Inv(t.Coef)
			return e.Scale(g, scale), e.Scale(difference, scale)
		}
	}
	exact.Stuck("no closed form matches the terms of a sum")
	return nil, nil
}

// candidateSums returns the orders that the sum of m can have.
func (e *engine) candidateSums(m series.Monomial) []*series.Form {
	rate := func(m series.Monomial) series.Term { return e.Lead(e.Derivative(e.Log(m.Form()))) }
	if fast := rate(m); !fast.Coef.Is(0) && e.Growth(fast.Monomial) >= 0 {
		// A sum of fast terms goes with its last term, and a tail with its first.
		return []*series.Form{m.Form(), e.Compose(m.Form(), e.Plus(e.N.Form(), 1))}
	}
	// Integrating 1/(n·log n·…) goes one logarithm deeper for each factor that it has.
	for depth := 0; ; depth++ {
		h := e.Product(m, e.Ladder(depth+1))
		deeper := e.IteratedLog(depth + 1)
		slope := rate(h)
		if slope.Coef.Is(0) {
			return []*series.Form{deeper.Form()}
		}
		if e.Growth(e.Product(slope.Monomial, e.Ladder(depth+2))) > 0 {
			return []*series.Form{e.Quotient(m, slope.Monomial).Form()}
		}
	}
}

// summable reports whether the series of m converges.
func (e *engine) summable(m series.Monomial) bool {
	var plainly bool
	e.withoutSplitting(func() { plainly = e.Growth(e.Product(m, e.N.Raised(exact.Ratio(3, 2)))) <= 0 })
	return plainly || e.Growth(m) < 0 && e.Growth(e.Lead(e.candidateSums(m)[0]).Monomial) < 0
}

// converges reports whether all but the constant is proved to tend to 0.
func (e *engine) converges(a *antidifference) bool {
	return !slices.ContainsFunc([]*series.Form{a.main, a.rest, a.swing}, func(f *series.Form) bool {
		return f != nil && !f.Empty() && e.Growth(e.Lead(f).Monomial) >= 0
	})
}

// partialSum returns the sum up to the given limit, without its constant.
func (e *engine) partialSum(a *antidifference, limit *series.Form) *series.Form {
	result := e.Compose(a.main, limit)
	add := func(size *series.Form, kind wobbleKind, kept int) {
		if size != nil {
			factor := e.remainder(wobble{kind: kind, of: limit, source: anonymous(a.summand, a.index), kept: kept})
			result = e.Add(result, e.Scale(e.Compose(size, limit), factor))
		}
	}
	add(a.rest, a.kind, a.kept)
	add(a.swing, boundedRest, 0)
	return result
}

// anonymous renames the index, so that sums which differ only in its name share their unknowns.
func anonymous(summand *expr.Expr, index string) *expr.Expr {
	if summand.Any(isClass) {
		return summand
	}
	return with(summand, index, expr.Symbol("·"))
}
