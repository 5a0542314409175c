package asymptotic

import (
	"context"
	"fmt"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// Limit finds the limit and the leading term of f. Cases with one limit are merged, and keep
// Leading and Order only if they share them.
func Limit(ctx context.Context, f *expr.Expr, opts Options) (Answer[Behaviour], error) {
	return limitQuestion(func(g *region) Behaviour { return g.behaviourInFewCases(f) }, mergeByLimit).answer(ctx, opts, f)
}

// Leading is Limit, but keeps apart the cases whose leading terms differ.
func Leading(ctx context.Context, f *expr.Expr, opts Options) (Answer[Behaviour], error) {
	return limitQuestion(func(g *region) Behaviour { return g.behaviour(f) }, func(a, b Behaviour) (Behaviour, bool) {
		merged, same := mergeByLimit(a, b)
		return merged, same && sameTree(a.Leading, b.Leading) && sameTree(a.Order, b.Order)
	}).answer(ctx, opts, f)
}

func limitQuestion(find func(*region) Behaviour, merge func(a, b Behaviour) (Behaviour, bool)) question[Behaviour] {
	return question[Behaviour]{
		ask: func(g *region) (Behaviour, bool) {
			b := find(g)
			return b, b.Kind != Undecided && (b.Leading != nil || b.Kind != Zero || g.kept > firstKept)
		},
		undecided: func(obstacle string) Behaviour { return Behaviour{Reason: obstacle} },
		merge:     merge,
	}
}

func mergeByLimit(a, b Behaviour) (Behaviour, bool) {
	if !sameTree(a.Leading, b.Leading) {
		a.Leading = nil
	}
	if !sameTree(a.Order, b.Order) {
		a.Order = nil
	}
	if a.Kind != Undecided && a.Reason != b.Reason {
		a.Reason = ""
	}
	a.Cancelled = a.Cancelled && b.Cancelled
	return a, a.Kind == b.Kind && sameTree(a.Value, b.Value)
}

func sameTree(a, b *expr.Expr) bool { return a == b || a != nil && b != nil && a.Equal(b) }

// behaviourInFewCases does not split a finite limit such as a − 1 just to learn whether it is 0.
func (g *region) behaviourInFewCases(f *expr.Expr) (b Behaviour) {
	failure := exact.Try(func() { b = g.behaviour(f) })
	if failure == nil {
		return b
	}
	if failure.Kind == exact.Open {
		g.Field.Generic = true
		s := g.survey(f, aimLimit)
		if b = g.limitOf(s); b.Kind == Finite && s.everywhere(func(c course) bool { return c.form != nil }) {
			g.addLeadingTerm(&b, s)
			return b
		}
	}
	panic(failure)
}

func (g *region) behaviour(f *expr.Expr) Behaviour {
	if b, diverges := g.divergentSeries(f); diverges {
		return b
	}
	s := g.survey(f, aimLimit)
	b := g.limitOf(s)
	if b.Kind == Undecided {
		if reason := g.membersDiffer(f); reason != "" {
			b = Behaviour{Kind: Depends, Reason: reason}
		}
	}
	_ = exact.Attempt(func() { g.addLeadingTerm(&b, s) }) // The limit stands without it.
	return b
}

func (g *region) limitOf(s survey[course]) Behaviour {
	if g.hasLimit(s) {
		return g.limitAt(s.covered[0].seen)
	}
	var earlier []sighting[course]
	for found := range s.subsequences() {
		for _, other := range earlier[:min(len(earlier), 3*pinCount)] {
			if g.differ(other.seen, found.seen) {
				return Behaviour{Kind: NoLimit, Reason: g.contrast(other, found)}
			}
		}
		earlier = append(earlier, found)
	}
	return Behaviour{Reason: obstacleIn(s, aimLimit)}
}

func (g *region) hasLimit(s survey[course]) bool {
	return s.everywhere(func(c course) bool { return g.agree(c, s.covered[0].seen) })
}

// agree reports whether two courses are proved to have the same limit.
func (g *region) agree(a, b course) bool {
	if !a.converges() || !b.converges() || a.low.infinite != b.low.infinite {
		return false
	}
	sign, known := g.Field.SplitSign(g.Field.Sub(a.low.value, b.low.value))
	return known && sign == 0
}

func (g *region) limitAt(c course) Behaviour {
	switch {
	case c.low.infinite > 0:
		return Behaviour{Kind: PlusInfinity}
	case c.low.infinite < 0:
		return Behaviour{Kind: MinusInfinity}
	case c.vanishes():
		return Behaviour{Kind: Zero, Value: expr.Int(0)}
	}
	return Behaviour{Kind: Finite, Value: g.Field.Expr(c.low.value)}
}

func (g *region) contrast(a, b sighting[course]) string {
	first, second := a.describe(g.Variable), b.describe(g.Variable)
	if first == second {
		second = "along another"
	}
	return fmt.Sprintf("it %s %s, and %s %s", g.describe(a.seen), first, g.describe(b.seen), second)
}

func (g *region) describe(c course) string {
	switch {
	case c.low.infinite > 0:
		return "tends to +∞"
	case c.high.infinite < 0:
		return "tends to −∞"
	case c.converges():
		return "tends to " + g.Field.Describe(c.low.value)
	case c.away && c.signs == expr.Greater:
		return "stays above a positive number"
	case c.away && c.signs == expr.Less:
		return "stays below a negative number"
	}
	return "keeps to one range"
}

// membersDiffer looks for a member with a limit, and another that does not share it.
func (g *region) membersDiffer(f *expr.Expr) (reason string) {
	type trial struct {
		choices []Choice
		course
		hasLimit bool
	}
	var earlier []trial
	g.tryMembers(f, func(s *selection) bool {
		member := g.survey(s.apply(f), aimLimit)
		first, hasLimit := member.covered[0].seen, g.hasLimit(member)
		for _, found := range member.covered[:min(len(member.covered), maxProbedClasses)] {
			for _, other := range earlier {
				if (hasLimit || other.hasLimit) && g.differ(other.course, found.seen) {
					reason = fmt.Sprintf("it %s with %s, and %s with %s",
						g.describe(other.course), describeChoices(other.choices), g.describe(found.seen), describeChoices(s.choices))
					return true
				}
			}
		}
		earlier = append(earlier, trial{s.choices, first, hasLimit})
		return false
	})
	return reason
}

func describeChoices(choices []Choice) string {
	text := ""
	for i, c := range choices {
		if i > 0 {
			text += " and "
		}
		text += c.Member.Unicode() + " for " + c.Of.Unicode()
	}
	return text
}

// addLeadingTerm gives the leading term that all residue classes share, or else the largest order.
func (g *region) addLeadingTerm(b *Behaviour, s survey[course]) {
	if !s.everywhere(func(c course) bool { return c.form != nil }) {
		return
	}
	largest := g.Lead(s.covered[0].seen.form)
	shared := true
	for _, found := range s.covered[1:] {
		t := g.Lead(found.seen.form)
		shared = shared && t.Order(largest.Monomial) == 0 && g.settleAlike(t.Coef, largest.Coef)
		if largest.Coef.Is(0) || !t.Coef.Is(0) && g.CompareGrowth(t.Monomial, largest.Monomial) > 0 {
			largest = t
		}
	}
	if largest.Coef.Is(0) {
		b.Leading = expr.Int(0)
		return
	}
	b.Order = g.FormulaOf(series.Term{Coef: exact.Int(1), Monomial: largest.Monomial})
	b.Cancelled = s.everywhere(func(c course) bool { return g.Cancels(c.form) })
	if shared {
		b.Leading = g.leadingTerm(series.Single(largest))
	}
}

// settleAlike reports whether two coefficients differ only by what fades.
func (e *engine) settleAlike(a, b exact.Const) bool {
	limit, settles := e.Field.Settle(e.Field.Sub(a, b))
	return settles && limit.Is(0)
}
