package asymptotic

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/cases"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

const (
	defaultSteps = 600_000
	// maxCases bounds the regions into which the parameters are split.
	maxCases = 400
)

var errVariableAssumed = errors.New("an assumption or a condition must not hold the variable that grows")

// engine is an algebra with the bounded sequences and the sums that have been met in it.
type engine struct {
	*series.Algebra
	stars           []star
	wobbles         []*wobble
	antidifferences []*antidifference
	sumMethod       string // by which the last sum was found, for the log

	// kept is the number of terms that a truncated expansion keeps; truncated records its use.
	kept      int
	truncated bool
	// duplicates records that the expression was read again for Γ's duplication formula.
	duplicates bool
	// irregular records that something oscillates or is only known to lie in a class.
	irregular bool
}

// region is an engine for the values of the parameters that satisfy some comparisons.
type region struct {
	*engine
	counts   []string
	integers []string
	real     []string
	split    bool // it is a part of what the user assumed
	bindings []exact.Binding
	// shared is a node that occurs several times, as the rate does in a gap, and is read once.
	shared     *expr.Expr
	sharedForm *series.Form
	// current is the node being worked on, for the message if it turns out undefined.
	current *expr.Expr
	// continuousVariable is set if the question is about all large reals. An index stays an integer.
	continuousVariable bool

	tracing bool
	log     []entry
}

// search splits the parameters until each sign that some work asks for is known.
type search struct {
	Options
	integers []string // the parameters that are counts
	ctx      context.Context
	budget   *exact.Budget
}

func newSearch(ctx context.Context, opts Options) search {
	opts.Var, opts.Steps = cmp.Or(opts.Var, "n"), cmp.Or(opts.Steps, defaultSteps)
	return search{Options: opts, ctx: ctx}.renewed()
}

// renewed returns the search with a full budget.
func (s search) renewed() search {
	s.budget = exact.NewBudget(s.ctx, s.Steps)
	return s
}

func (s search) newEngine() *engine { return &engine{Algebra: series.New(s.budget, s.Var)} }

func (s search) newRegion() *region {
	return &region{real: s.Real, counts: s.Counts, integers: s.integers, continuousVariable: s.Continuous, tracing: s.Trace}
}

// everything is the scene of all large values of the variable.
func (g *region) everything() scene { return scene{modulus: 1, continuous: g.continuousVariable} }

// walk runs work afresh in each possible part of the given region, and reports each part with
// the failure that ended the work there, if any. It stops once report returns false.
func (s search) walk(within expr.Clause, work func(*region), report func(expr.Clause, *region, *exact.Failure) bool) bool {
	g := s.newRegion()
	g.split = len(within) > 0
	possible := true
	run := func() {
		if possible = s.enter(g, within); possible {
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
		if !s.walk(append(slices.Clip(within), split), work, report) {
			return false
		}
	}
	return true
}

// enter assumes the comparisons, and starts again whenever they determine a parameter.
func (s search) enter(g *region, within expr.Clause) (possible bool) {
	pending := slices.Concat(s.Assume, within)
	for {
		g.engine = s.newEngine()
		if !g.assumeAll(pending) {
			return false
		}
		binding, found := g.Field.Isolate()
		if !found {
			return true
		}
		g.bindings = append(g.bindings, binding)
		if !slices.Contains(g.real, binding.Name) {
			pending = append(pending, expr.Comparison{Left: binding.Value, Relation: expr.Greater, Right: expr.Int(0)})
		}
	}
}

// assumeAll puts off a comparison that needs a sign, since a later one may give it.
func (g *region) assumeAll(pending expr.Clause) (possible bool) {
	for len(pending) > 0 {
		var later expr.Clause
		var first *exact.Failure
		for _, c := range pending {
			failure := exact.Try(func() {
				tight, _ := g.rounded(c)
				possible = g.Field.Assume(g.difference(tight), tight.Relation)
			})
			if failure == nil && !possible {
				return false
			}
			if failure != nil {
				later, first = append(later, c), cmp.Or(first, failure)
			}
		}
		if len(later) == len(pending) {
			panic(first)
		}
		pending = later
	}
	return true
}

// difference returns left − right for a comparison of constants.
func (g *region) difference(c expr.Comparison) exact.Const {
	r := &reader{region: g, scene: scene{modulus: 1}}
	value, ok := g.Sub(r.read(c.Left), r.read(c.Right)).Constant()
	if !ok {
		exact.Stuck("%s", errVariableAssumed)
	}
	return value
}

// Possible reports false only if no values satisfy the clause.
func (s search) Possible(clause expr.Clause) bool {
	return !s.walk(clause, func(*region) {}, func(expr.Clause, *region, *exact.Failure) bool { return false })
}

// Imply narrows each relation that is still open to what the clause allows of its test.
func (s search) Imply(clause expr.Clause, tests []expr.Comparison, relations []expr.Relation) {
	g := s.newRegion()
	_ = exact.Try(func() { // Without them a statement is only longer.
		if !s.enter(g, clause) {
			return
		}
		for i, test := range tests {
			if relations[i] == anySign {
				_ = exact.Try(func() { relations[i] = cmp.Or(g.Field.Signs(g.difference(test)), anySign) })
			}
		}
	})
}

func mentions(clause expr.Clause, name string) bool {
	return slices.ContainsFunc(clause, func(c expr.Comparison) bool { return c.Left.Has(name) || c.Right.Has(name) })
}
