package asymptotic

import (
	"context"
	"fmt"
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// question is something that is asked in each region of the parameters.
type question[T any] struct {
	// ask also reports whether keeping more terms of a truncated expansion would be in vain.
	ask       func(*region) (result T, complete bool)
	undecided func(obstacle string) T
	// merge returns one result that holds for both regions, if they are one case.
	merge func(a, b T) (T, bool)
}

// leaf is a region in which a question has been answered.
type leaf[T any] struct {
	when      expr.Clause
	result    T
	undefined *UndefinedError
	inhabited bool
}

// firstKept is the number of terms that a truncated expansion keeps at the first try.
const firstKept = 2

// negativeRate is the reason given for an expression that must not be negative, and is.
const negativeRate = "is negative"

func (q question[T]) answer(ctx context.Context, opts Options) (Answer[T], error) {
	s := newSearch(ctx, opts)
	if mentions(s.Assume, s.Var) {
		return Answer[T]{}, errVariableAssumed
	}
	leaves, finished := q.explore(s)
	switch {
	case ctx.Err() != nil:
		return Answer[T]{}, ctx.Err()
	case len(leaves) == 0:
		return Answer[T]{}, ErrContradiction
	case !finished:
		return only(q.undecided(fmt.Sprintf("the parameters split into more than %d cases", maxCases))), nil
	case !slices.ContainsFunc(leaves, func(l leaf[T]) bool { return l.undefined == nil }):
		return Answer[T]{}, leaves[0].undefined
	case len(leaves) == 1:
		return only(leaves[0].result), nil
	}
	// Merging has a budget of its own, so that what was proved is not lost.
	return q.summarise(newSearch(ctx, opts), leaves), ctx.Err()
}

func only[T any](result T) Answer[T] { return Answer[T]{Cases: []Case[T]{{Result: result}}} }

func (q question[T]) explore(s search) (leaves []leaf[T], finished bool) {
	var current leaf[T]
	work := func(g *region) {
		for _, g.kept = range [...]int{firstKept, 5, 12} {
			var complete bool
			if current.result, complete = q.ask(g); complete || !g.truncated {
				break
			}
		}
	}
	finished = s.walk(nil, work, func(when expr.Clause, g *region, failure *exact.Failure) bool {
		current.when, current.undefined, current.inhabited = when, nil, len(when) == 0
		switch {
		case failure == nil:
			_ = exact.Try(func() { current.inhabited = current.inhabited || g.Inhabited() }) // No proof, no witness.
		case failure.Kind == exact.Undefined:
			current.undefined = g.undefined(failure.Reason)
		default:
			current.result = q.undecided(failure.Reason)
		}
		leaves = append(leaves, current)
		return len(leaves) <= maxCases
	})
	return leaves, finished
}

func (g *region) undefined(reason string) *UndefinedError {
	subject := "the expression"
	if g.current != nil {
		subject = g.current.Unicode()
	}
	message := subject + " " + reason
	if g.current != nil && g.current.Has(g.variable) {
		message += " for arbitrarily large " + g.variable
	}
	return &UndefinedError{Reason: message, Negative: reason == negativeRate}
}

// summarise gathers the leaves by their results, and states each group as briefly as it can.
func (q question[T]) summarise(s search, leaves []leaf[T]) Answer[T] {
	q.doubtUnwitnessed(leaves)
	results, groups := q.group(leaves)
	regions, defined := make([]expr.Clause, len(leaves)), make([]int, len(leaves))
	for i, l := range leaves {
		if regions[i] = l.when; l.undefined != nil {
			defined[i] = 1
		}
	}
	m := newMerger(s, regions)
	var answer Answer[T]
	for id, condition := range m.describe(groups, len(results)) {
		for _, clause := range condition {
			answer.Cases = append(answer.Cases, Case[T]{clause, results[id]})
		}
	}
	if slices.Contains(groups, anyGroup) {
		answer.Domain = m.describe(defined, 1)[0]
	}
	return answer
}

// doubtUnwitnessed gives up on the results that no values are known to have, unless two others
// already prove that the parameters decide. A result for a region that may be empty is true, but
// the claim that the answer depends on the parameters needs a witness on each side.
func (q question[T]) doubtUnwitnessed(leaves []leaf[T]) {
	results, groups := q.group(leaves)
	if len(results) == 1 && !slices.Contains(groups, anyGroup) {
		return
	}
	decided := func(l leaf[T]) bool {
		_, same := q.merge(l.result, q.undecided(""))
		return l.undefined == nil && !same
	}
	witnessed := map[int]bool{}
	for i, l := range leaves {
		if decided(l) && l.inhabited {
			witnessed[groups[i]] = true
		}
	}
	for i, l := range leaves {
		if len(witnessed) < 2 && decided(l) && !witnessed[groups[i]] {
			leaves[i].result = q.undecided("cannot tell whether any values satisfy " + l.when.Unicode())
		}
	}
}

// group returns the distinct results, and for each leaf the index of its own.
func (q question[T]) group(leaves []leaf[T]) (results []T, groups []int) {
	for _, l := range leaves {
		id := anyGroup
		for i := 0; l.undefined == nil && id == anyGroup; i++ {
			if i == len(results) {
				results, id = append(results, l.result), i
			} else if merged, same := q.merge(results[i], l.result); same {
				results[i], id = merged, i
			}
		}
		groups = append(groups, id)
	}
	return results, groups
}
