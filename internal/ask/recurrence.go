package ask

import (
	"fmt"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/recurrence"
)

// unsettled is the obstacle where the members of what encloses a recurrence disagree.
const unsettled = "what is proved of the recurrence does not settle it"

// solved asks a question about e with each recurrence in it replaced by what is proved of it.
// Unless that is exact it only encloses the one true sequence, so ask may use only what holds for
// all of its members.
func solved[T any](p prover, e *expr.Expr, undecided func(obstacle string) T, ask func(prover, recurrence.Solution) (asymptotic.Answer[T], error)) (asymptotic.Answer[T], error) {
	e = p.way.there(e)
	answer, err := solvedFrom(p, recurrence.Solution{Form: e, Exact: true}, 1, undecided, ask)
	return answer, p.explained(err)
}

func solvedFrom[T any](p prover, so recurrence.Solution, regions int, undecided func(string) T, ask func(prover, recurrence.Solution) (asymptotic.Answer[T], error)) (asymptotic.Answer[T], error) {
	var node *expr.Expr
	if !so.Form.Any(func(e *expr.Expr) bool { node = e; return e.Op() == expr.OpRecurrence }) {
		return ask(p, so)
	}
	solutions, err := p.resolve(node)
	if err != nil {
		return asymptotic.Answer[T]{}, err
	}
	if regions *= len(solutions.Cases); regions > maxRegions {
		return only(undecided(fmt.Sprintf("the parameters of the recurrences split into more than %d cases", maxRegions))), nil
	}
	return refine(p, solutions, func(p prover, one recurrence.Solution) (asymptotic.Answer[T], error) {
		if one.Form == nil {
			return only(undecided(one.Obstacle)), nil
		}
		put := func(whole, form *expr.Expr) *expr.Expr {
			return whole.Replace(func(e *expr.Expr) *expr.Expr {
				if e.Op() == expr.OpRecurrence && e.Equal(node) {
					return form
				}
				return nil
			})
		}
		next := recurrence.Solution{Form: put(so.Form, one.Form), Exact: so.Exact && one.Exact}
		if one.Extreme != nil && so.Extreme == nil {
			next.Extreme = put(so.Form, one.Extreme)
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
	answer, err := recurrence.Resolve(p.ctx, node, opts)
	if err != nil {
		return answer, err
	}
	q.resolutions = append(q.resolutions, resolution{node, region, answer})
	for _, c := range answer.Cases {
		if !first {
			break
		}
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

// settledMembership keeps a refutation only if it does not rest on a choice among the functions that
// enclose a recurrence, or if the case of equality of an inequality is refuted.
func (p prover) settledMembership(m asymptotic.Membership, so recurrence.Solution) asymptotic.Membership {
	if so.Exact || m.Truth == asymptotic.True || m.Truth == asymptotic.False && m.Counter == nil {
		return m
	}
	if so.Extreme != nil {
		extreme := alone(asymptotic.Belongs(p.ctx, so.Extreme.Arg(0), so.Extreme.Arg(1), p.opts))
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
