package ask

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/recurrence"
)

// unsettled is the obstacle where the members of what encloses a recurrence disagree.
const unsettled = "what is proved of the recurrence does not settle it"

// runsBesideSize reports whether e is a recurrence in another index than n that holds n too.
func runsBesideSize(e *expr.Expr) bool {
	if e.Op() != expr.OpRecurrence {
		return false
	}
	r := e.Recurrence()
	return r.Index != sizeName && e.Has(sizeName) && r.At.Name() == r.Index
}

// afterSteps makes a rate of a recurrence such as δ(t+1) ≤ δ(t) + η/n: its member after T steps.
func (c *Checker) afterSteps(src Input) Input {
	if src.Expr == nil || !runsBesideSize(src.Expr) || src.scope.towards != nil || c.size() != sizeName || src.Expr.Recurrence().Name() == stepsName {
		return src
	}
	src.typed, src.scope.variable, src.scope.notes = false, "", slices.Clip(src.scope.notes)
	src.scope.note("n is the sample size, so the rate is the member at %s = T, the number of steps", words.Name(src.Expr.Recurrence().Index))
	return src.changed(func(e *expr.Expr) *expr.Expr {
		if !runsBesideSize(e) {
			return nil
		}
		r := e.Recurrence()
		r.At = expr.Symbol(stepsName)
		return r.Expr()
	})
}

// unrolled returns e with each recurrence in another index written as a sum, which holds however the
// number of steps grows. Of an upper bound it takes the worst case. If that fails, it returns e.
func (q *question) unrolled(e *expr.Expr) *expr.Expr {
	isOther := func(node *expr.Expr) bool {
		return node.Op() == expr.OpRecurrence && (node.Recurrence().At.Has(q.Var) || node.Recurrence().Relation&expr.Greater != 0)
	}
	if !recurrence.In(e) || e.Any(isOther) {
		return e
	}
	sum := alone(solved(q.prover(), e, func(string) *expr.Expr { return nil },
		func(_ prover, so recurrence.Solution) (asymptotic.Answer[*expr.Expr], error) {
			return only(cmp.Or(so.Extreme, so.Form)), nil
		}))
	if sum == nil || op.HasClass(sum) {
		return e
	}
	return sum
}

// solved asks a question about e with each recurrence in it replaced by what is proved of it.
// Unless that is exact it only encloses the one true sequence, so ask may use only what holds for
// all of its members.
func solved[T any](p prover, e *expr.Expr, undecided func(obstacle string) T, ask func(prover, recurrence.Solution) (asymptotic.Answer[T], error)) (asymptotic.Answer[T], error) {
	e = p.way.there(e)
	answer, err := solvedFrom(p, recurrence.Solution{Form: e, Exact: true}, 1, undecided, ask)
	return answer, p.explained(err)
}

func solvedFrom[T any](p prover, so recurrence.Solution, regions int, undecided func(string) T, ask func(prover, recurrence.Solution) (asymptotic.Answer[T], error)) (asymptotic.Answer[T], error) {
	node := op.Find(so.Form, func(e *expr.Expr) bool { return e.Op() == expr.OpRecurrence })
	if node == nil {
		return ask(p, so)
	}
	solutions, err := p.resolve(node)
	if regions *= len(solutions.Cases); err == nil && regions > maxRegions {
		return only(undecided(fmt.Sprintf("the parameters of the recurrences split into more than %d cases", maxRegions))), nil
	}
	return refine(p, solutions, err, func(p prover, one recurrence.Solution) (asymptotic.Answer[T], error) {
		if one.Form == nil {
			return only(undecided(one.Obstacle)), nil
		}
		next := recurrence.Solution{Form: op.Replaced(so.Form, node, one.Form), Exact: so.Exact && one.Exact}
		if one.Extreme != nil && so.Extreme == nil {
			next.Extreme = op.Replaced(so.Form, node, one.Extreme)
		}
		return solvedFrom(p, next, regions, undecided, ask)
	})
}

// A resolution is the solution of one recurrence under some assumptions.
type resolution struct {
	node   *expr.Expr
	region string
	answer asymptotic.Answer[recurrence.Solution]
}

// resolve solves a recurrence once for all the engine's questions about it, and records the theorems.
func (p prover) resolve(node *expr.Expr) (asymptotic.Answer[recurrence.Solution], error) {
	q, region, first := p.q, p.opts.Assume.String(), true
	for _, known := range q.resolutions {
		if known.node.Equal(node) && known.region == region {
			return known.answer, nil
		}
		first = first && known.node.Recurrence().Name() != node.Recurrence().Name()
	}
	opts := p.opts
	opts.Trace = false
	answer, err := recurrence.Resolve(p.q.ctx, node, opts)
	if err != nil {
		return answer, err
	}
	q.resolutions = append(q.resolutions, resolution{node, region, answer})
	if !first {
		return answer, nil
	}
	for _, c := range answer.Cases {
		if theorem := strings.Join(c.Result.Working, " "); len(answer.Cases) > 1 && theorem != "" {
			q.Theorems = append(q.Theorems, "Where "+c.When.Unicode()+". "+theorem)
		} else if theorem != "" {
			q.Theorems = append(q.Theorems, theorem)
		}
		for _, clause := range c.Result.Assumed {
			q.assume(clause)
		}
	}
	return answer, nil
}

// allowsZeroSequence reports whether e is an upper bound that lets its sequence drop to 0 for good.
func (p prover) allowsZeroSequence(e *expr.Expr) bool {
	if e.Op() != expr.OpRecurrence {
		return false
	}
	r := e.Recurrence()
	rest := r.Right.Replace(func(node *expr.Expr) *expr.Expr {
		if node.Op() == expr.OpSequence && node.Name() == r.Name() {
			return expr.Int(0)
		}
		return nil
	})
	return r.Relation == expr.LessOrEqual && r.Left.Op() == expr.OpSequence && p.proves(expr.Comparison{Left: rest, Relation: expr.GreaterOrEqual, Right: expr.Int(0)})
}

// settledMembership keeps a refutation only if it does not rest on a choice among the functions that
// enclose a recurrence, or if the case of equality of an inequality is refuted.
func (p prover) settledMembership(m asymptotic.Membership, so recurrence.Solution) asymptotic.Membership {
	if so.Exact || m.Truth == asymptotic.True || m.Truth == asymptotic.False && m.Counter == nil {
		return m
	}
	if so.Extreme != nil {
		extreme := alone(asymptotic.Belongs(p.q.ctx, so.Extreme.Arg(0), so.Extreme.Arg(1), p.opts))
		if extreme.Truth == asymptotic.False && extreme.Counter == nil {
			return extreme
		}
	}
	return asymptotic.Membership{Obstacle: unsettled}
}

// membershipByGrowth decides f = O(g) where g holds a recurrence. Its enclosure is then no class to
// pick a member from.
func membershipByGrowth(class expr.Op, r asymptotic.Relation) asymptotic.Membership {
	holds, known := map[expr.Op]bool{
		expr.OpBigO: isAtMost(r), expr.OpBigOmega: isAtLeast(r), expr.OpTheta: r == asymptotic.Theta,
		expr.OpLittleO: r == asymptotic.LittleO, expr.OpLittleOmega: r == asymptotic.LittleOmega,
	}[class]
	switch {
	case holds:
		return asymptotic.Membership{Truth: asymptotic.True}
	case known && isOrdered(r):
		return asymptotic.Membership{Truth: asymptotic.False}
	}
	return asymptotic.Membership{Obstacle: unsettled}
}
