package sums

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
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
	kind        reading.WobbleKind
	swing       *series.Form // what the waves add up to; nil if there are none
}

func (r Summer) antidifferenceOf(summand *expr.Expr, name string) *antidifference {
	for _, known := range r.antidifferences {
		if known.kept == r.Kept && known.index == name && shape.Same(known.summand, summand) {
			r.Truncated = r.Truncated || known.rest != nil
			return known
		}
	}
	terms, swing := r.ofIndex().Averaged(summand, name)
	a := r.antidifference(terms, r.Kept)
	a.summand, a.index, a.kept, a.swing = summand, name, r.Kept, swing
	r.antidifferences = append(r.antidifferences, a)
	r.Truncated = r.Truncated || a.rest != nil
	return a
}

// antidifference matches one leading term after the other, which yields the Euler–Maclaurin
// series for slow terms and ends by itself for polynomial and geometric ones. What is left over
// is covered by the Stolz–Cesàro theorem.
func (r Summer) antidifference(terms *series.Form, kept int) *antidifference {
	a := &antidifference{terms: terms, main: series.Zero()}
	for left := terms; ; kept-- {
		var t series.Term
		if left == terms {
			t = r.Lead(left)
		} else {
			r.Sparingly(func() { t = r.Lead(left) })
		}
		if t.Coef.Is(0) {
			return a
		}
		g, difference := r.matchDifference(t.Monomial)
		coef, settles := r.Field.Settle(t.Coef)
		if !settles || coef.Wobbles() {
			a.rest, a.kind = g, reading.BoundedRest
			if sign, _ := r.Field.KnownSign(t.Coef); sign != 0 {
				a.rest, a.kind = r.Scale(g, exact.Int(sign)), reading.PositiveRest
			}
			return a
		}
		a.main, left = r.Add(a.main, r.Scale(g, coef)), r.Sub(left, r.Scale(difference, coef))
		if t.Coef.Wobbles() || kept <= 1 && !left.Empty() {
			a.rest, a.kind = g, reading.FadingRest
			return a
		}
	}
}

// matchDifference returns a g that tends to 0 or ±∞, and g(n) − g(n − 1), which is asymptotic to m.
func (r Summer) matchDifference(m series.Monomial) (g, difference *series.Form) {
	for _, g := range r.candidateSums(m) {
		difference := r.Sub(g, r.Compose(g, r.Plus(r.N.Form(), -1)))
		if t := r.Lead(difference); !t.Coef.Is(0) && r.CompareGrowth(t.Monomial, m) == 0 && r.Size(g) != 0 {
			scale := r.Field.Inv(t.Coef)
			return r.Scale(g, scale), r.Scale(difference, scale)
		}
	}
	exact.Stuck("no closed form matches the terms of a sum")
	return nil, nil
}

// candidateSums returns the orders that the sum of m can have.
func (r Summer) candidateSums(m series.Monomial) []*series.Form {
	rate := func(m series.Monomial) series.Term { return r.Lead(r.Derivative(r.Log(m.Form()))) }
	if fast := rate(m); !fast.Coef.Is(0) && r.Growth(fast.Monomial) >= 0 {
		// A sum of fast terms goes with its last term, and a tail with its first.
		return []*series.Form{m.Form(), r.Compose(m.Form(), r.Plus(r.N.Form(), 1))}
	}
	// Integrating 1/(n·log n·…) goes one logarithm deeper for each factor that it has.
	for depth := 0; ; depth++ {
		h := r.Product(m, r.Ladder(depth+1))
		deeper := r.IteratedLog(depth + 1)
		slope := rate(h)
		if slope.Coef.Is(0) {
			return []*series.Form{deeper.Form()}
		}
		if r.Growth(r.Product(slope.Monomial, r.Ladder(depth+2))) > 0 {
			return []*series.Form{r.Quotient(m, slope.Monomial).Form()}
		}
	}
}

// Summable reports whether the series of m converges.
func (r Summer) Summable(m series.Monomial) bool {
	var plainly bool
	r.WithoutSplitting(func() { plainly = r.Growth(r.Product(m, r.N.Raised(exact.Ratio(3, 2)))) <= 0 })
	return plainly || r.Growth(m) < 0 && r.Size(r.candidateSums(m)[0]) < 0
}

// converges reports whether all but the constant is proved to tend to 0.
func (r Summer) converges(a *antidifference) bool {
	return !slices.ContainsFunc([]*series.Form{a.main, a.rest, a.swing}, func(f *series.Form) bool {
		return f != nil && !f.Empty() && r.Size(f) >= 0
	})
}

// partialSum returns the sum up to the given limit, without its constant.
func (r Summer) partialSum(a *antidifference, limit *series.Form) *series.Form {
	result := r.Compose(a.main, limit)
	add := func(size *series.Form, kind reading.WobbleKind, kept int) {
		if size != nil {
			factor := r.Remainder(reading.Wobble{Kind: kind, Of: limit, Source: anonymous(a.summand, a.index), Kept: kept})
			result = r.Add(result, r.Scale(r.Compose(size, limit), factor))
		}
	}
	add(a.rest, a.kind, a.kept)
	add(a.swing, reading.BoundedRest, 0)
	return result
}

// anonymous renames the index, so that sums which differ only in its name share their unknowns.
func anonymous(summand *expr.Expr, index string) *expr.Expr {
	if op.HasClass(summand) {
		return summand
	}
	return op.With(summand, index, expr.Symbol("·"))
}
