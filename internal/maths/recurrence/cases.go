package recurrence

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/consult"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// maxRegions bounds the regions of the parameters that are visited.
const maxRegions = 64

// A search solves an expression in each region of the parameters.
type search struct {
	ctx     context.Context
	opts    asymptotic.Options
	whole   *expr.Expr
	visited int
	err     error
}

// A leaf is a region with its solution, or with the reason why it holds no recurrence.
type leaf struct {
	when expr.Clause
	// domain is the widest region round it in which all leaves have a solution.
	domain    expr.Clause
	solution  Solution
	undefined string
}

func (l leaf) isUndefined() bool { return l.undefined != "" }

func (q *search) within(when expr.Clause) asymptotic.Options {
	opts := q.opts
	opts.Assume = slices.Concat(opts.Assume, when)
	return opts
}

// withoutImplied drops the comparisons that follow from the others.
func (q *search) withoutImplied(when expr.Clause) expr.Clause {
	for i := len(when) - 1; i >= 0; i-- {
		if c, others := when[i], slices.Delete(slices.Clone(when), i, i+1); consult.Proves(q.ctx, c.Left, c.Relation, c.Right, q.within(others)) {
			when = others
		}
	}
	return when
}

func (q *search) answer() (answer asymptotic.Answer[Solution], err error) {
	leaves := q.explore(nil)
	defined := slices.DeleteFunc(slices.Clone(leaves), leaf.isUndefined)
	switch {
	case q.err != nil:
		return answer, q.err
	case len(leaves) == 0:
		return answer, asymptotic.ErrContradiction
	case len(defined) == 0:
		return answer, &asymptotic.UndefinedError{Reason: leaves[0].undefined}
	}
	for _, l := range defined {
		if len(defined) > 1 && q.isEmpty(l.when) != asymptotic.False {
			l.solution = Solution{Obstacle: "cannot tell whether any values satisfy " + l.when.Unicode()}
		}
		when := q.withoutImplied(l.when)
		answer.Cases = append(answer.Cases, asymptotic.Case[Solution]{When: when, Result: l.solution})
		domain := q.withoutImplied(l.domain)
		if len(defined) < len(leaves) && !slices.ContainsFunc(answer.Domain, func(c expr.Clause) bool { return slices.Equal(c, domain) }) {
			answer.Domain = append(answer.Domain, domain)
		}
	}
	if len(defined) == 1 {
		answer.Cases[0].When = nil
	}
	return answer, q.ctx.Err()
}

func (q *search) explore(when expr.Clause) []leaf {
	if q.visited++; q.visited > maxRegions || q.err != nil {
		return []leaf{{when: when, domain: when, solution: Solution{Obstacle: "the parameters split the recurrence into too many cases"}}}
	}
	s, found := &solver{ctx: q.ctx, opts: q.within(when), whole: q.whole}, leaf{when: when, domain: when}
	failure := exact.Try(func() { found.solution = s.resolve(q.whole) })
	switch {
	case errors.Is(s.err, asymptotic.ErrContradiction):
		return nil
	case s.err != nil || q.ctx.Err() != nil:
		q.err = cmp.Or(q.ctx.Err(), s.err)
	case failure == nil:
	case failure.Kind == exact.Undefined:
		found.undefined = failure.Reason
	case failure.Kind != exact.Open:
		found.solution.Obstacle = failure.Reason
	case slices.ContainsFunc(slices.Concat(failure.Regions...), func(c expr.Comparison) bool { return expr.Sub(c.Left, c.Right).Has(q.opts.Var) }):
		// A recurrence in another index has the question's variable as a parameter.
		found.solution.Obstacle = "the kind of the recurrence changes with " + s.opts.Var
	default:
		var leaves []leaf
		for _, part := range failure.Regions {
			if narrower := slices.Concat(when, part); q.isEmpty(narrower) != asymptotic.True {
				leaves = append(leaves, q.explore(narrower)...)
			}
		}
		return q.merge(when, leaves)
	}
	return []leaf{found}
}

func (q *search) isEmpty(when expr.Clause) asymptotic.Truth {
	truth, _ := asymptotic.Equivalent(q.ctx, expr.Condition{when}, nil, q.opts) // an error leaves it unknown
	return truth
}

// merge undoes a split after which one solution serves in all parts.
func (q *search) merge(when expr.Clause, leaves []leaf) []leaf {
	if !slices.ContainsFunc(leaves, leaf.isUndefined) {
		for i := range leaves {
			leaves[i].domain = when
		}
	}
	for _, general := range leaves {
		if !slices.ContainsFunc(leaves, func(l leaf) bool { return !q.serves(general, l) }) {
			general.when = when
			return []leaf{general}
		}
	}
	return leaves
}

// serves reports whether the solution of one leaf says, in the region of another, what that one's does.
func (q *search) serves(general, special leaf) bool {
	within := func(f, class *expr.Expr) bool {
		return consult.Sole(asymptotic.Belongs(q.ctx, f, class, q.within(special.when))).Truth == asymptotic.True
	}
	same := func(a, b *expr.Expr) bool {
		// A bare class says nothing of the sign, so both sides are made sums.
		signed := func(e *expr.Expr) *expr.Expr { return expr.Add(e, integer(0)) }
		return op.SameTree(a, b) || a != nil && b != nil && within(signed(a), signed(b)) && within(signed(b), signed(a))
	}
	a, b := general.solution, special.solution
	return general.isUndefined() == special.isUndefined() && a.Exact == b.Exact &&
		!slices.ContainsFunc(b.Assumed, func(fact string) bool { return !slices.Contains(a.Assumed, fact) }) &&
		same(a.Form, b.Form) && same(a.Extreme, b.Extreme)
}
