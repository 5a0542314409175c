package asymptotic

import (
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// Expand returns the first count terms of f.
func Expand(ctx context.Context, f *expr.Expr, count int, opts Options) (Answer[Series], error) {
	return question[Series]{
		ask: func(g region) (Series, bool) {
			g.Kept += count
			s := reading.NewSurvey(g.Region, func(r *reading.Reader) Series { return expansion(r, f, count) })
			result := s.Covered[0].Seen
			for _, found := range s.Covered[1:] {
				result = sharedStart(result, found.Seen, g.Variable)
			}
			return result, result.Obstacle == ""
		},
		undecided: func(obstacle string) Series { return Series{Obstacle: obstacle} },
		merge: func(a, b Series) (Series, bool) {
			return a, slices.EqualFunc(a.Terms, b.Terms, op.SameTree) && op.SameTree(a.Rest, b.Rest) && (a.Obstacle == "") == (b.Obstacle == "")
		},
	}.answer(ctx, opts, f)
}

func expansion(r *reading.Reader, e *expr.Expr, count int) (s Series) {
	failure := exact.Attempt(func() {
		defer func() { r.Subtracted = 0 }()
		for f := r.Read(e); ; r.Subtracted++ {
			t := r.Lead(f)
			if t.Coef.Is(0) {
				return
			}
			if len(s.Terms) >= count {
				s.Rest = shown(r.Engine, series.Term{Coef: exact.Int(1), Monomial: t.Monomial})
				return
			}
			s.Terms, f = append(s.Terms, shown(r.Engine, t)), r.Sub(f, series.Single(t))
		}
	})
	if failure != nil {
		s.Obstacle = failure.Reason
	}
	return s
}

func shown(e *reading.Engine, t series.Term) *expr.Expr {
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
	if count == max(len(a.Terms), len(b.Terms)) && op.SameTree(a.Rest, b.Rest) && b.Obstacle == "" {
		return a
	}
	return Series{Terms: a.Terms[:count], Obstacle: "the next term changes with the residue class of " + variable}
}

// Simplify returns an expression that equals f for all large n, with like terms collected if
// f is a sum of products of powers, logarithms and exponentials. Otherwise it returns f.
func Simplify(ctx context.Context, f *expr.Expr, opts Options) *expr.Expr {
	s := newSearch(ctx, opts)
	g, possible := s.NewRegion(), false
	if wellFormed(opts.Assume, f) != nil || exact.Try(func() { possible = s.Enter(g, nil) }) != nil || !possible {
		return f
	}
	return region{g}.simplify(f)
}

func (g region) simplify(e *expr.Expr) *expr.Expr {
	result := e
	_ = exact.Try(func() { // What cannot be simplified stays as it is.
		s := reading.NewSurvey(g.Region, func(r *reading.Reader) *series.Form { return r.Read(e) })
		if f := s.Covered[0].Seen; len(s.Covered) == 1 && !f.Series && !f.Wobbles {
			if shown := g.FormulaOf(byFallingOrder(g.Engine, f.Terms)...); shown != nil {
				result = shown
			}
		}
	})
	return result
}

// byFallingOrder sorts terms for display; those that the parameters order stay where they are.
func byFallingOrder(e *reading.Engine, terms []series.Term) []series.Term {
	terms = slices.Clone(terms)
	slices.SortStableFunc(terms, func(s, t series.Term) (order int) {
		_ = exact.Try(func() { order = e.CompareGrowth(t.Monomial, s.Monomial) })
		return order
	})
	return terms
}
