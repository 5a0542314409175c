package reading

import (
	"cmp"
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/cases"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

const (
	defaultSteps = 600_000
	// MaxCases bounds the regions into which the parameters are split.
	MaxCases = 400
)

// Setting says what the names mean, as asymptotic.Options does.
type Setting struct {
	Var          string
	Assume       expr.Clause
	Real, Counts []string
	Steps        int
	Continuous   bool
	Trace        bool
}

// Search splits the parameters until each sign that some work asks for is known.
type Search struct {
	Setting
	integers []string // the parameters that are counts
	binders  func() Binders
	ctx      context.Context
	budget   *exact.Budget
}

// StartSearch fills in the defaults of a setting.
func StartSearch(ctx context.Context, opts Setting, binders func() Binders) *Search {
	opts.Var, opts.Steps = cmp.Or(opts.Var, "n"), cmp.Or(opts.Steps, defaultSteps)
	return &Search{Setting: opts, binders: binders, ctx: ctx, budget: exact.NewBudget(ctx, opts.Steps)}
}

// Renewed returns a copy of the search with a full budget.
func (s *Search) Renewed() *Search {
	fresh := *s
	fresh.budget = exact.NewBudget(s.ctx, s.Steps)
	return &fresh
}

// Spent reports whether the budget has run out.
func (s *Search) Spent() bool { return s.budget.Left() < 0 }

func (s *Search) newEngine() *Engine {
	return &Engine{Algebra: series.New(s.budget, s.Var), Binders: s.binders()}
}

// NewRegion returns a region that has yet to be entered.
func (s *Search) NewRegion() *Region {
	return &Region{Real: s.Real, Assumed: s.Assume, Counts: s.Counts, integers: s.integers, continuousVariable: s.Continuous, tracing: s.Trace}
}

// Walk runs work afresh in each possible part of the given region, and reports each part with
// the failure that ended the work there, if any. It stops once report returns false.
func (s *Search) Walk(within expr.Clause, work func(*Region), report func(expr.Clause, *Region, *exact.Failure) bool) bool {
	g := s.NewRegion()
	g.Split = len(within) > 0
	possible := true
	run := func() {
		if possible = s.Enter(g, within); possible {
			work(g)
		}
	}
	failure := exact.Try(run)
	if failure == nil && !possible {
		return true
	}
	if failure == nil || failure.Kind != exact.Open {
		return report(within, g, failure)
	}
	split := failure.Split
	if slices.ContainsFunc(within, func(c expr.Comparison) bool { return cases.SameSides(c, split) }) {
		return report(within, g, &exact.Failure{Reason: "cannot use what is assumed of " + split.Left.Unicode()})
	}
	for _, split.Relation = range [...]expr.Relation{expr.Greater, expr.Equal, expr.Less} {
		if !s.Walk(append(slices.Clip(within), split), work, report) {
			return false
		}
	}
	return true
}

// Enter assumes the comparisons, and starts again whenever they determine a parameter.
func (s *Search) Enter(g *Region, within expr.Clause) (possible bool) {
	pending := slices.Concat(s.Assume, within)
	for {
		g.Engine = s.newEngine()
		if !g.assumeAll(pending) {
			return false
		}
		binding, found := g.Field.Isolate()
		if !found {
			return true
		}
		g.bindings = append(g.bindings, binding)
		if !slices.Contains(g.Real, binding.Name) {
			pending = append(pending, expr.Comparison{Left: binding.Value, Relation: expr.Greater, Right: expr.Int(0)})
		}
	}
}

// Steady starts a region again on an algebra in which no scale wobbles.
func (s *Search) Steady(g *Region) {
	g.Engine, g.sharedForm = &Engine{Algebra: g.Steadied(), Binders: s.binders()}, nil
}

// Possible reports false only if no values satisfy the clause.
func (s *Search) Possible(clause expr.Clause) bool {
	return !s.Walk(clause, func(*Region) {}, func(expr.Clause, *Region, *exact.Failure) bool { return false })
}

// Imply narrows each relation that is still open to what the clause allows of its test.
func (s *Search) Imply(clause expr.Clause, tests []expr.Comparison, relations []expr.Relation) {
	g := s.NewRegion()
	_ = exact.Try(func() { // Without them a statement is only longer.
		if !s.Enter(g, clause) {
			return
		}
		for i, test := range tests {
			if relations[i] == op.AnySign {
				_ = exact.Try(func() { relations[i] = cmp.Or(g.Field.Signs(g.Difference(test)), op.AnySign) })
			}
		}
	})
}
