package asymptotic

import (
	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/asymptotic/internal/sums"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

func (g region) summabilityOf(term *expr.Expr) Summability {
	if g.Survey(term, reading.AimVanishing).Somewhere(func(c reading.Course) bool { return c.Away }) {
		return Summability{Divergent, termTest, "its terms do not tend to 0"}
	}
	sizes := reading.NewSurvey(g.Region, func(r *reading.Reader) sums.Size { return sums.On(r).SizeOf(term) })
	if sizes.Everywhere(func(s sums.Size) bool { return s.Small }) {
		return g.bySize(Absolutely, term, sizes.Covered)
	}
	large := sizes.Somewhere(func(s sums.Size) bool { return s.Large })
	if large && (g.eventually(term, expr.GreaterOrEqual) == True || g.eventually(term, expr.LessOrEqual) == True) {
		return g.bySize(Divergent, term, sizes.Covered)
	}
	v := Summability{Reason: "its terms change sign in no known pattern"}
	for _, found := range sizes.Covered {
		if !found.Seen.Small && !found.Seen.Large {
			v.Reason = found.Seen.Obstacle
		}
	}
	_ = exact.Attempt(func() { // The obstacle above says more.
		if signed := g.byCancelling(term, sizes.Covered); signed.Convergence == Divergent || signed.Convergence == Conditionally && large {
			v = signed
		}
	})
	return v
}

// byCancelling judges terms of both signs: whole periods are added up, and waves are averaged.
// It does not tell Conditionally from Absolutely.
func (g region) byCancelling(term *expr.Expr, classes []reading.Sighting[sums.Size]) Summability {
	modulus := sums.PeriodOf(classes)
	if modulus > sums.MaxSummandPeriod {
		// With few terms kept, a long period is not looked for, and its terms are waves.
		defer func(kept int) { g.Kept = kept }(g.Kept)
		g.Kept = reading.FirstKept
		modulus = sums.PeriodOf(g.summer().ClassesOf(term, g.Variable))
	}
	gathered := term
	if modulus > 1 {
		gathered = g.summer().Period(term, g.Variable, modulus, series.Zero())
	}
	var mean, swing *series.Form
	if reading.UntilPeriod(func() {
		for exact.Catch(func() { mean, swing = g.summer().Averaged(gathered, g.Variable) }, exact.Refined) != nil {
			g.Spend(1)
		}
	}) > 0 || swing != nil && g.Size(swing) > 0 {
		return Summability{}
	}
	t := g.Lead(mean)
	if !t.Coef.Is(0) && !g.summer().Summable(t.Monomial) {
		g.Field.Sign(t.Coef)
		return Summability{Divergent, comparisonTest, "what does not cancel among its terms is " + g.ofOrder(t.Monomial) + ", whose series diverges"}
	}
	switch {
	case swing != nil && g.Size(swing) == 0 || !g.summer().Fades(term, g.Variable):
		return Summability{}
	case g.alternates(classes):
		return Summability{Conditionally, alternatingTest, "its terms alternate and their sizes fall to 0, but the series of the sizes diverges"}
	}
	return Summability{Conditionally, dirichletTest,
		"up to an absolutely convergent series, its terms are waves whose sizes fall to 0, but the series of the sizes diverges"}
}
