package asymptotic

import (
	"context"
	"fmt"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// Limit finds the limit and the leading term of f. Cases with one limit are merged, and keep
// Leading and Order only if they share them.
func Limit(ctx context.Context, f *expr.Expr, opts Options) (Answer[Behaviour], error) {
	return limitQuestion(func(g region) Behaviour { return g.behaviourInFewCases(f) }, mergeByLimit).answer(ctx, opts, f)
}

// Leading is Limit, but keeps apart the cases whose leading terms differ.
func Leading(ctx context.Context, f *expr.Expr, opts Options) (Answer[Behaviour], error) {
	return limitQuestion(func(g region) Behaviour { return g.behaviour(f) }, func(a, b Behaviour) (Behaviour, bool) {
		merged, same := mergeByLimit(a, b)
		return merged, same && op.SameTree(a.Leading, b.Leading) && op.SameTree(a.Order, b.Order)
	}).answer(ctx, opts, f)
}

func limitQuestion(find func(region) Behaviour, merge func(a, b Behaviour) (Behaviour, bool)) question[Behaviour] {
	return question[Behaviour]{
		ask: func(g region) (Behaviour, bool) {
			b := find(g)
			return b, b.Kind != Undecided && (b.Leading != nil || b.Kind != Zero || g.Kept > reading.FirstKept)
		},
		undecided: func(obstacle string) Behaviour { return Behaviour{Reason: obstacle} },
		merge:     merge,
	}
}

func mergeByLimit(a, b Behaviour) (Behaviour, bool) {
	if !op.SameTree(a.Leading, b.Leading) {
		a.Leading = nil
	}
	if !op.SameTree(a.Order, b.Order) {
		a.Order = nil
	}
	if a.Kind != Undecided && a.Reason != b.Reason {
		a.Reason = ""
	}
	a.Cancelled = a.Cancelled && b.Cancelled
	return a, a.Kind == b.Kind && op.SameTree(a.Value, b.Value)
}

// behaviourInFewCases does not split a finite limit such as a − 1 just to learn whether it is 0.
func (g region) behaviourInFewCases(f *expr.Expr) (b Behaviour) {
	failure := exact.Try(func() { b = g.behaviour(f) })
	if failure == nil {
		return b
	}
	if failure.Kind == exact.Open {
		g.Field.Generic = true
		var s reading.Survey[reading.Course]
		// A series that has no value still has the limit of its partial sums, which the cases will find.
		if undefined := exact.Catch(func() { s = g.Survey(f, reading.AimLimit) }, exact.Undefined); undefined != nil && op.IsSeries(f) {
			panic(failure)
		} else if undefined != nil {
			panic(undefined)
		}
		if b = g.limitOf(s); b.Kind == Finite && s.Everywhere(func(c reading.Course) bool { return c.Form != nil }) {
			g.addLeadingTerm(&b, s)
			return b
		}
	}
	panic(failure)
}

func (g region) behaviour(f *expr.Expr) Behaviour {
	if b, diverges := g.divergentSeries(f); diverges {
		return b
	}
	s := g.Survey(f, reading.AimLimit)
	b := g.limitOf(s)
	if b.Kind == Undecided {
		if reason := g.membersDiffer(f); reason != "" {
			b = Behaviour{Kind: Depends, Reason: reason}
		}
	}
	_ = exact.Attempt(func() { g.addLeadingTerm(&b, s) }) // The limit stands without it.
	return b
}

func (g region) limitOf(s reading.Survey[reading.Course]) Behaviour {
	if g.hasLimit(s) {
		return g.limitAt(s.Covered[0].Seen)
	}
	var earlier []reading.Sighting[reading.Course]
	for found := range s.Subsequences() {
		for _, other := range earlier[:min(len(earlier), 3*reading.PinCount)] {
			if g.Differ(other.Seen, found.Seen) {
				return Behaviour{Kind: NoLimit, Reason: g.contrast(other, found)}
			}
		}
		earlier = append(earlier, found)
	}
	return Behaviour{Reason: reading.ObstacleIn(s, reading.AimLimit)}
}

func (g region) hasLimit(s reading.Survey[reading.Course]) bool {
	return s.Everywhere(func(c reading.Course) bool { return g.agree(c, s.Covered[0].Seen) })
}

// agree reports whether two courses are proved to have the same limit.
func (g region) agree(a, b reading.Course) bool {
	if !a.Converges() || !b.Converges() || a.Low.Infinite != b.Low.Infinite {
		return false
	}
	sign, known := g.Field.SplitSign(g.Field.Sub(a.Low.Value, b.Low.Value))
	return known && sign == 0
}

func (g region) limitAt(c reading.Course) Behaviour {
	switch {
	case c.Low.Infinite > 0:
		return Behaviour{Kind: PlusInfinity}
	case c.Low.Infinite < 0:
		return Behaviour{Kind: MinusInfinity}
	case c.Vanishes():
		return Behaviour{Kind: Zero, Value: expr.Int(0)}
	}
	return Behaviour{Kind: Finite, Value: g.Field.Expr(c.Low.Value)}
}

func (g region) contrast(a, b reading.Sighting[reading.Course]) string {
	first, second := a.Describe(g.Variable), b.Describe(g.Variable)
	if first == second {
		second = "along another"
	}
	return fmt.Sprintf("it %s %s, and %s %s", g.describe(a.Seen), first, g.describe(b.Seen), second)
}

func (g region) describe(c reading.Course) string {
	switch {
	case c.Low.Infinite > 0:
		return "tends to +∞"
	case c.High.Infinite < 0:
		return "tends to −∞"
	case c.Converges():
		return "tends to " + g.Field.Describe(c.Low.Value)
	case c.Away && c.Signs == expr.Greater:
		return "stays above a positive number"
	case c.Away && c.Signs == expr.Less:
		return "stays below a negative number"
	}
	return "keeps to one range"
}

// membersDiffer looks for a member with a limit, and another that does not share it.
func (g region) membersDiffer(f *expr.Expr) (reason string) {
	type trial struct {
		choices []Choice
		reading.Course
		hasLimit bool
	}
	var earlier []trial
	g.tryMembers(f, func(s *selection) bool {
		member := g.Survey(s.apply(f), reading.AimLimit)
		first, hasLimit := member.Covered[0].Seen, g.hasLimit(member)
		for _, found := range member.Covered[:min(len(member.Covered), reading.MaxProbedClasses)] {
			for _, other := range earlier {
				if (hasLimit || other.hasLimit) && g.Differ(other.Course, found.Seen) {
					reason = fmt.Sprintf("it %s with %s, and %s with %s",
						g.describe(other.Course), describeChoices(other.choices), g.describe(found.Seen), describeChoices(s.choices))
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
	phrases := make([]string, len(choices))
	for i, c := range choices {
		phrases[i] = c.Member.Unicode() + " for " + c.Of.Unicode()
	}
	return strings.Join(phrases, " and ")
}

// addLeadingTerm gives the leading term that all residue classes share, or else the largest order.
func (g region) addLeadingTerm(b *Behaviour, s reading.Survey[reading.Course]) {
	if !s.Everywhere(func(c reading.Course) bool { return c.Form != nil }) {
		return
	}
	largest := g.Lead(s.Covered[0].Seen.Form)
	shared := true
	for _, found := range s.Covered[1:] {
		t := g.Lead(found.Seen.Form)
		shared = shared && t.Order(largest.Monomial) == 0 && settleAlike(g.Engine, t.Coef, largest.Coef)
		if largest.Coef.Is(0) || !t.Coef.Is(0) && g.CompareGrowth(t.Monomial, largest.Monomial) > 0 {
			largest = t
		}
	}
	if largest.Coef.Is(0) {
		b.Leading = expr.Int(0)
		return
	}
	b.Order = g.FormulaOf(series.Term{Coef: exact.Int(1), Monomial: largest.Monomial})
	b.Cancelled = s.Everywhere(func(c reading.Course) bool { return g.Cancels(c.Form) })
	if shared {
		b.Leading = g.LeadingTerm(series.Single(largest))
	}
}

// settleAlike reports whether two coefficients differ only by what fades.
func settleAlike(e *reading.Engine, a, b exact.Const) bool {
	limit, settles := e.Field.Settle(e.Field.Sub(a, b))
	return settles && limit.Is(0)
}
