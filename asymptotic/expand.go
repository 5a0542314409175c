package asymptotic

import (
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// Expand returns the first count terms of f.
func Expand(ctx context.Context, f *expr.Expr, count int, opts Options) (Answer[Series], error) {
	return question[Series]{
		ask: func(g *region) (Series, bool) {
			g.kept += count
			s := newSurvey(g, func(r *reader) Series { return r.expansion(f, count) })
			result := s.covered[0].seen
			for _, found := range s.covered[1:] {
				result = sharedStart(result, found.seen, g.Variable)
			}
			return result, result.Obstacle == ""
		},
		undecided: func(obstacle string) Series { return Series{Obstacle: obstacle} },
		merge: func(a, b Series) (Series, bool) {
			return a, slices.EqualFunc(a.Terms, b.Terms, sameTree) && sameTree(a.Rest, b.Rest) && (a.Obstacle == "") == (b.Obstacle == "")
		},
	}.answer(ctx, opts, f)
}

func (r *reader) expansion(e *expr.Expr, count int) (s Series) {
	failure := exact.Attempt(func() {
		defer func() { r.Subtracted = 0 }()
		for f := r.read(e); ; r.Subtracted++ {
			t := r.Lead(f)
			if t.Coef.Is(0) {
				return
			}
			if len(s.Terms) >= count {
				s.Rest = r.shown(series.Term{Coef: exact.Int(1), Monomial: t.Monomial})
				return
			}
			s.Terms, f = append(s.Terms, r.shown(t)), r.Sub(f, series.Single(t))
		}
	})
	if failure != nil {
		s.Obstacle = failure.Reason
	}
	return s
}

func (e *engine) shown(t series.Term) *expr.Expr {
	result := e.FormulaOf(t)
	if result == nil {
		exact.Stuck("the next term has no closed form")
	}
	return result
}

// sharedStart keeps the terms on which two residue classes agree.
func sharedStart(a, b Series, variable string) Series {
	count := 0
	for count < min(len(a.Terms), len(b.Terms)) && a.Terms[count].Equal(b.Terms[count]) {
		count++
	}
	if count == max(len(a.Terms), len(b.Terms)) && sameTree(a.Rest, b.Rest) && b.Obstacle == "" {
		return a
	}
	return Series{Terms: a.Terms[:count], Obstacle: "the next term changes with the residue class of " + variable}
}

// Simplify returns an expression that equals f for all large n, with like terms collected if
// f is a sum of products of powers, logarithms and exponentials. Otherwise it returns f.
func Simplify(ctx context.Context, f *expr.Expr, opts Options) *expr.Expr {
	s := newSearch(ctx, opts)
	g, possible := s.newRegion(), false
	if wellFormed(opts.Assume, f) != nil || exact.Try(func() { possible = s.enter(g, nil) }) != nil || !possible {
		return f
	}
	return g.simplify(f)
}

func (g *region) simplify(e *expr.Expr) *expr.Expr {
	result := e
	_ = exact.Try(func() { // What cannot be simplified stays as it is.
		s := newSurvey(g, func(r *reader) *series.Form { return r.read(e) })
		if f := s.covered[0].seen; len(s.covered) == 1 && !f.Series && !f.Wobbles {
			if shown := g.FormulaOf(g.byFallingOrder(f.Terms)...); shown != nil {
				result = shown
			}
		}
	})
	return result
}

// byFallingOrder sorts terms for display; those that the parameters order stay where they are.
func (e *engine) byFallingOrder(terms []series.Term) []series.Term {
	terms = slices.Clone(terms)
	slices.SortStableFunc(terms, func(s, t series.Term) (order int) {
		_ = exact.Try(func() { order = e.CompareGrowth(t.Monomial, s.Monomial) })
		return order
	})
	return terms
}
