// Package schedule finds how an unknown sequence X may grow with n if an expression is to vanish.
//
// The expression is written, up to constant factors, as a sum of pieces A(n)·G(X), or of minima
// of such pieces. The sum vanishes exactly when each piece does. G is bounded away from the ends
// of X's domain, so only its order g at each end matters, and the engine finds that. A piece then
// vanishes exactly when g(X) = o(1/A). That is solved for X where g is a product of powers of X
// and its logarithms. Otherwise it stays as it is, because log X = o(√n) is not X = o(exp √n).
//
// Every step is an equivalence. One that cannot be proved unwinds as an exact.Failure, which names
// the obstacle, or the regions of the parameters in which to start again.
package schedule

import (
	"context"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// Domain is the set in which the unknown takes its values.
type Domain uint8

// The domains.
const (
	Positive    Domain = iota // (0, ∞)
	Count                     // 1, 2, 3, …
	Probability               // (0, 1)
)

// Problem asks for which sequences Unknown the expression Gap tends to 0. An O(·) in Gap stands
// for its largest members.
type Problem struct {
	Gap *expr.Expr
	// Rate is a part of Gap that no example may make negative; nil if there is none.
	Rate    *expr.Expr
	Unknown string
	Domain  Domain
	// Alias, unless nil, is what the unknown stands for in a claim, such as a sum of step sizes.
	Alias *expr.Expr
	// Given holds bounds on the unknown, each with the unknown alone on its left.
	Given expr.Clause
	// Options must name the variable, and assume nothing of the unknown.
	Options asymptotic.Options
}

// Kind says what sort of answer a Result is.
type Kind uint8

// The kinds of result.
const (
	Unsolved Kind = iota
	Always
	Never
	Limited
)

// Result is a necessary and sufficient condition, unless it is Unsolved.
type Result struct {
	Kind Kind
	// Limits must all hold.
	Limits []Limit
	// Reason is a clause that explains the result. Limited has one only if its limits cannot
	// be met for some values of the parameters.
	Reason string
	// Provided must hold for large n if the limits are to be necessary; nil if nothing must.
	Provided *expr.Comparison
}

// Format returns the result as a word, or as its limits with each expression written by show.
func (r Result) Format(show func(*expr.Expr) string) string {
	if r.Kind != Limited {
		return [...]string{Unsolved: "undecided", Always: "always", Never: "never"}[r.Kind]
	}
	parts := make([]string, len(r.Limits))
	for i, limit := range r.Limits {
		parts[i] = show(limit.Left) + " = " + show(limit.Right)
	}
	return strings.Join(parts, " and ")
}

// Solve finds the condition. It is Unsolved if ctx is cancelled.
func Solve(ctx context.Context, p Problem) Result {
	s := newSolver(ctx, p)
	result := s.solve(s.respelled(p.Gap))
	if result.Kind == Unsolved && s.afford(p.Gap) {
		// The gap as written comes first, so that a condition keeps the user's own spelling.
		if normal := s.solve(s.respelled(s.form.Normal(p.Gap))); normal.Kind != Unsolved {
			result = normal
		}
	}
	return s.withinGiven(result)
}

// solver holds one problem, for one region of the parameters.
type solver struct {
	ctx    context.Context
	x, n   string
	domain Domain
	given  expr.Clause
	opts   asymptotic.Options
	form   shape.Positive
	// work counts down from maxWork, and is shared with the solvers of narrower regions.
	work *int
}

func newSolver(ctx context.Context, p Problem) *solver {
	opts := p.Options
	opts.Real = slices.DeleteFunc(slices.Clone(opts.Real), func(name string) bool { return name == p.Unknown })
	return &solver{
		ctx: ctx, x: p.Unknown, n: opts.Var, domain: p.Domain, given: p.Given,
		opts: opts, form: shape.AllBut(opts.Real...), work: new(maxWork),
	}
}

func (s *solver) unknown() *expr.Expr { return expr.Symbol(s.x) }

// at returns e with value in place of the unknown.
func (s *solver) at(e, value *expr.Expr) *expr.Expr { return op.With(e, s.x, value) }

func (s *solver) within(region expr.Clause) *solver {
	narrowed := *s
	narrowed.opts.Assume = slices.Concat(s.opts.Assume, region)
	return &narrowed
}
