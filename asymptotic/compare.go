package asymptotic

import (
	"cmp"
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// Compare finds how |f| grows against |g|. With classes, the relation is the strongest that holds
// for all of their members.
func Compare(ctx context.Context, f, g *expr.Expr, opts Options) (Answer[Growth], error) {
	return question[Growth]{
		ask: func(within region) (Growth, bool) {
			growth := within.compare(f, g)
			return growth, growth.Relation != RelationUndecided
		},
		undecided: func(obstacle string) Growth { return Growth{Obstacle: obstacle} },
		merge: func(a, b Growth) (Growth, bool) {
			var same bool
			if a.Ratio, same = mergeByLimit(a.Ratio, b.Ratio); !same {
				a.Ratio = Behaviour{}
			}
			return a, a.Relation == b.Relation
		},
	}.answer(ctx, opts, f, g)
}

// standing is what is proved about two expressions in one scene; index 0 is about the first.
type standing struct {
	negligible [2]bool // it is o() of the other
	dominated  [2]bool // it is O() of the other
	bothZero   bool    // may be so throughout, in which case the scene rules nothing out
	obstacle   string
}

// evidence gathers what subsequences and members rule out.
type evidence struct {
	notNegligible, notDominated [2]bool
}

func (v *evidence) add(s standing) {
	for i := range 2 {
		v.notNegligible[i] = v.notNegligible[i] || s.dominated[1-i] && !s.bothZero
		v.notDominated[i] = v.notDominated[i] || s.negligible[1-i] && !s.bothZero
	}
}

func (g region) compare(first, second *expr.Expr) Growth {
	s := g.surveyPair(first, second)
	var all standing
	for i := range 2 {
		all.negligible[i] = s.Everywhere(func(x standing) bool { return x.negligible[i] })
		all.dominated[i] = s.Everywhere(func(x standing) bool { return x.dominated[i] })
	}
	var against evidence
	gather := func(s reading.Survey[standing]) bool {
		return s.Somewhere(func(x standing) bool {
			against.add(x)
			return relationFrom(all, against) != RelationUndecided
		})
	}
	gather(s)
	result := Growth{Relation: relationFrom(all, against)}
	if result.Relation == RelationUndecided {
		g.tryMembers(expr.Div(first, second), func(m *selection) bool { return gather(g.surveyPair(m.apply(first), m.apply(second))) })
		if result.Relation = relationFrom(all, against); result.Relation == Incomparable {
			result.Relation = RelationDepends
		}
	}
	if result.Relation == RelationUndecided {
		result.Obstacle = "cannot tell how their ratio behaves"
		if obstacle := s.Covered[0].Seen.obstacle; obstacle != "" {
			result.Obstacle = obstacle
		}
	}
	// The ratio is a bonus: it may be undefined, or hang on parameters that the relation does not.
	_ = exact.Try(func() { result.Ratio = g.behaviour(expr.Div(first, second)) })
	return result
}

func relationFrom(all standing, against evidence) Relation {
	switch {
	case all.dominated[0] && all.dominated[1]:
		return Theta
	case all.negligible[0]:
		return LittleO
	case all.negligible[1]:
		return LittleOmega
	case all.dominated[0] && against.notNegligible[0] && against.notDominated[1]:
		return BigO
	case all.dominated[1] && against.notNegligible[1] && against.notDominated[0]:
		return BigOmega
	case against.notDominated[0] && against.notDominated[1]:
		return Incomparable
	}
	return RelationUndecided
}

func (g region) surveyPair(first, second *expr.Expr) reading.Survey[standing] {
	return reading.NewSurvey(g.Region, func(r *reading.Reader) standing { return stand(r, [2]*expr.Expr{first, second}) })
}

func stand(r *reading.Reader, pair [2]*expr.Expr) (s standing) {
	var forms [2]*series.Form
	var zero [2]bool
	for i, e := range pair {
		_ = exact.Attempt(func() { // The ratio meets the same obstacle.
			forms[i] = r.Read(e)
			zero[i] = r.IsZero(forms[i])
		})
	}
	if other := slices.Index(zero[:], false); zero[0] || zero[1] {
		s.negligible, s.dominated = zero, zero
		s.bothZero = other < 0 || r.Observe(pair[other], reading.AimSign).Signs&expr.Equal != 0
		return s
	}
	for i := 0; i < 2 && !s.conclusive(); i++ {
		s.learn(i, r.Observe(expr.Div(pair[i], pair[1-i]), reading.AimLimit))
	}
	if !s.conclusive() && forms[0] != nil && forms[1] != nil {
		if ratio, found := withoutSharedWobble(r.Engine, forms[0], forms[1]); found {
			s.learn(0, r.CourseOf(ratio, reading.AimLimit))
			s.bothZero = true
		}
	}
	return s
}

// learn adds what follows from the course of expression i divided by the other.
func (s *standing) learn(i int, ratio reading.Course) {
	s.negligible[i], s.negligible[1-i] = s.negligible[i] || ratio.Vanishes(), s.negligible[1-i] || ratio.Diverges()
	s.dominated[i], s.dominated[1-i] = s.dominated[i] || ratio.Bounded, s.dominated[1-i] || ratio.Away
	s.obstacle = cmp.Or(s.obstacle, ratio.Obstacle)
}

func (s *standing) conclusive() bool {
	return s.negligible[0] || s.negligible[1] || s.dominated[0] && s.dominated[1]
}

// withoutSharedWobble returns f/g for single terms whose coefficients wobble alike, as in
// sin n against n·sin n.
func withoutSharedWobble(e *reading.Engine, f, g *series.Form) (*series.Form, bool) {
	if len(f.Terms) != 1 || len(g.Terms) != 1 || f.Series || g.Series {
		return nil, false
	}
	coef, divides := e.Field.Divide(f.Terms[0].Coef, g.Terms[0].Coef)
	if _, rational := coef.Rat(); !divides || !rational {
		return nil, false
	}
	return series.Single(series.Term{Coef: coef, Monomial: e.Quotient(f.Terms[0].Monomial, g.Terms[0].Monomial)}), true
}
