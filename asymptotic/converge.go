package asymptotic

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// Convergence is the way in which an infinite series ends.
type Convergence uint8

// The verdicts on a series. ConvergenceDepends is proved, as Depends is.
const (
	ConvergenceUndecided Convergence = iota
	Absolutely
	Conditionally
	Divergent
	ConvergenceDepends
)

// String answers the question whether the series converges.
func (c Convergence) String() string {
	if names := [...]string{"undecided", "absolutely", "conditionally", "no", "depends"}; int(c) < len(names) {
		return names[c]
	}
	return fmt.Sprintf("Convergence(%d)", c)
}

// MarshalText returns the text of String.
func (c Convergence) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// Summability says whether a series converges, and why.
type Summability struct {
	Convergence Convergence
	// Test names a test that proves it, such as "the ratio test".
	Test string
	// Reason is a clause that says why the test applies, or what stopped the proof. It may be empty.
	Reason string
}

// IsSeries reports whether e is a sum or a product up to infinity.
func IsSeries(e *expr.Expr) bool {
	return (e.Op() == expr.OpSum || e.Op() == expr.OpProd) && len(e.Args()) == 4 && e.Arg(3).Op() == expr.OpInfinity
}

// Converges decides whether an infinite sum converges. An infinite product converges as the series of
// its logarithms does, so one that tends to 0 diverges. [Limit] gives the value of either.
func Converges(ctx context.Context, e *expr.Expr, opts Options) (Answer[Summability], error) {
	if err := wellFormed(nil, e); err != nil {
		return Answer[Summability]{}, err
	}
	if !IsSeries(e) {
		return Answer[Summability]{}, errors.New("only a sum or a product up to infinity can converge")
	}
	opts.Var, opts.Continuous = e.Arg(1).Name(), false
	return question[Summability]{
		ask: func(g *region) (Summability, bool) {
			g.ofIndex().requireTerms(e)
			v := g.summability(e, e.Arg(0))
			if v.Convergence == ConvergenceUndecided && g.membersDisagree(e) {
				v = Summability{Convergence: ConvergenceDepends, Reason: "it converges for some of the sequences that it stands for, and not for others"}
			}
			return v, v.Convergence != ConvergenceUndecided
		},
		undecided: func(obstacle string) Summability { return Summability{Reason: obstacle} },
		merge: func(a, b Summability) (Summability, bool) {
			if a == zeroTerms() {
				a, b = b, a
			}
			if b == zeroTerms() {
				return a, a.Convergence == Absolutely
			}
			if a.Convergence != ConvergenceUndecided && a.Reason != b.Reason {
				a.Reason = ""
			}
			if !strings.Contains(a.Test, b.Test) {
				a.Test += " or " + b.Test
			}
			return a, a.Convergence == b.Convergence
		},
	}.answer(ctx, opts)
}

// requireTerms proves that each term of a series is defined.
func (r *reader) requireTerms(e *expr.Expr) {
	term, s := e.Arg(0), r.span(e)
	if s.low.Top != nil {
		return
	}
	modulus := 1
	_ = exact.Attempt(func() { // Terms without a form have no known period.
		for _, class := range r.classesOf(term, s.index) {
			modulus = max(modulus, class.modulus)
		}
	})
	if modulus > 1 && modulus <= maxSummandPeriod {
		r.unroll(term, s.index, s.low, modulus) // An error then names the term as it was written.
		term, s.low = r.period(term, s.index, modulus, s.low), series.Zero()
	}
	r.definedTerms(term, s)
}

// summability judges the series e with the given terms, which are functions of the variable.
func (g *region) summability(e, term *expr.Expr) Summability {
	if e.Op() == expr.OpSum {
		return g.summabilityOf(term)
	}
	if g.survey(expr.Sub(term, expr.Int(1)), aimVanishing).somewhere(func(c course) bool { return c.away }) {
		return Summability{Divergent, termTest, "its factors do not tend to 1"}
	}
	if g.eventually(term, expr.Greater) != True {
		return Summability{Reason: "its factors are not known to end up positive"}
	}
	v := g.summabilityOf(expr.New(expr.OpLog, term))
	if v.Convergence != ConvergenceUndecided {
		v.Reason = "in the series of its logarithms, " + v.Reason
	}
	return v
}

func (g *region) membersDisagree(e *expr.Expr) bool {
	var converges, diverges bool
	g.tryMembers(e.Arg(0), func(s *selection) bool {
		found := g.summability(e, s.apply(e.Arg(0))).Convergence
		converges, diverges = converges || found == Absolutely || found == Conditionally, diverges || found == Divergent
		return converges && diverges
	})
	return converges && diverges
}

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
	modulus := 1
	for _, class := range classes {
		modulus = max(modulus, class.modulus)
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

// divergentSeries gives a divergent series the behaviour of its partial sums.
func (g *region) divergentSeries(f *expr.Expr) (b Behaviour, diverges bool) {
	if !IsSeries(f) || f.Has(g.Variable) || exact.Succeeds(func() { g.classesOf(f, g.Variable) }) {
		return b, false
	}
	b = g.behaviour(expr.New(f.Op(), f.Arg(0), f.Arg(1), f.Arg(2), expr.Symbol(g.Variable)))
	b.Leading, b.Order, b.Cancelled = nil, nil, false
	return b, true
}
