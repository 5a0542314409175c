package asymptotic

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// size is what one scene shows of the sizes of the terms.
type size struct {
	order series.Monomial // which they are compared with
	// small is set if they add up to a finite sum, and large if they do not.
	small, large bool
	form         *series.Form // of the terms, if they have one
	obstacle     string
}

func (r *reader) sizeOf(term *expr.Expr) (s size) {
	if failure := exact.Attempt(func() {
		s.form = r.read(term)
		t := r.Lead(s.form)
		s.order, s.small = t.Monomial, t.Coef.Is(0) || r.summable(t.Monomial)
		_, s.large = r.Field.SplitSign(t.Coef)
		s.obstacle = "the size of its terms hangs on " + r.Field.Describe(t.Coef)
	}); failure != nil {
		s.obstacle = failure.Reason
	}
	if !s.small && !s.large && r.irregular && r.point == 0 {
		exact.Succeeds(func() {
			b := squeezer{reader: r}.squeeze(expr.New(expr.OpAbs, term))
			if b.high.infinite == 0 && r.summable(r.Lead(b.high.Form).Monomial) {
				s = size{order: r.Lead(b.high.Form).Monomial, small: true}
			} else if r.signOf(b.low) > 0 && !r.summable(r.Lead(b.low.finite()).Monomial) {
				s = size{order: r.Lead(b.low.Form).Monomial, large: true}
			}
		})
	}
	// Large terms must have a positive density. Near a pinned point they do, if the wobble is equidistributed.
	s.large = s.large && !s.small && r.point <= pinCount && !slices.ContainsFunc(r.pins, func(p pinning) bool {
		return p.held && r.CompareGrowth(p.pace, r.IteratedLog(1).Raised(exact.Int(1))) <= 0
	})
	return s
}

func (g *region) summabilityOf(term *expr.Expr) Summability {
	if g.survey(term, aimVanishing).somewhere(func(c course) bool { return c.away }) {
		return Summability{Divergent, termTest, "its terms do not tend to 0"}
	}
	sizes := newSurvey(g, func(r *reader) size { return r.sizeOf(term) })
	if sizes.everywhere(func(s size) bool { return s.small }) {
		return g.bySize(Absolutely, term, sizes.covered)
	}
	large := sizes.somewhere(func(s size) bool { return s.large })
	if large && (g.eventually(term, expr.GreaterOrEqual) == True || g.eventually(term, expr.LessOrEqual) == True) {
		return g.bySize(Divergent, term, sizes.covered)
	}
	v := Summability{Reason: "its terms change sign in no known pattern"}
	for _, found := range sizes.covered {
		if !found.seen.small && !found.seen.large {
			v.Reason = found.seen.obstacle
		}
	}
	_ = exact.Attempt(func() { // The obstacle above says more.
		if signed := g.byCancelling(term, sizes.covered); signed.Convergence == Divergent || signed.Convergence == Conditionally && large {
			v = signed
		}
	})
	return v
}

// byCancelling judges terms of both signs: whole periods are added up, and waves are averaged.
// It does not tell Conditionally from Absolutely.
func (g *region) byCancelling(term *expr.Expr, classes []sighting[size]) Summability {
	modulus := periodOf(classes)
	if modulus > maxSummandPeriod {
		// With few terms kept, a long period is not looked for, and its terms are waves.
		defer func(kept int) { g.kept = kept }(g.kept)
		g.kept = firstKept
		modulus = periodOf(g.classesOf(term, g.Variable))
	}
	gathered := term
	if modulus > 1 {
		gathered = g.period(term, g.Variable, modulus, series.Zero())
	}
	var mean, swing *series.Form
	if untilPeriod(func() {
		for exact.Catch(func() { mean, swing = g.ofIndex().averaged(gathered, g.Variable) }, exact.Refined) != nil {
			g.Spend(1)
		}
	}) > 0 || swing != nil && g.Growth(g.Lead(swing).Monomial) > 0 {
		return Summability{}
	}
	t := g.Lead(mean)
	if !t.Coef.Is(0) && !g.summable(t.Monomial) {
		g.Field.Sign(t.Coef)
		return Summability{Divergent, comparisonTest, "what does not cancel among its terms is " + g.ofOrder(t.Monomial) + ", whose series diverges"}
	}
	switch {
	case swing != nil && g.Growth(g.Lead(swing).Monomial) == 0 || !g.fades(term, g.Variable):
		return Summability{}
	case g.alternates(classes):
		return Summability{Conditionally, "the alternating series test", "its terms alternate and their sizes fall to 0, but the series of the sizes diverges"}
	}
	return Summability{Conditionally, "Dirichlet's test",
		"up to an absolutely convergent series, its terms are waves whose sizes fall to 0, but the series of the sizes diverges"}
}
