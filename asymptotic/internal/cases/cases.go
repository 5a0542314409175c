// Package cases restates a partition of the parameters, with a result in each part, as a few short
// conditions. It knows nothing of limits: an oracle says which comparisons can hold together.
package cases

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
)

// An Oracle reasons about comparisons of the parameters.
type Oracle interface {
	// Possible reports false only if no values satisfy the clause.
	Possible(clause expr.Clause) bool
	// Imply narrows each relation that is still open to what the clause allows of its test.
	Imply(clause expr.Clause, tests []expr.Comparison, relations []expr.Relation)
}

// A Leaf is a region in which a question has been answered.
type Leaf[T any] struct {
	When      expr.Clause
	Result    T
	Undefined bool // the question makes no sense here
	Inhabited bool // some values are proved to lie in it
}

// Results says how the results of one question are handled.
type Results[T any] struct {
	Undecided func(obstacle string) T
	// Merge returns one result that holds for both regions, if they are one case.
	Merge func(a, b T) (T, bool)
}

// SameSides reports whether two comparisons differ at most in their relations.
func SameSides(a, b expr.Comparison) bool { return a.Left.Equal(b.Left) && a.Right.Equal(b.Right) }

// Summarise gathers the leaves by their results, and calls add for each clause of the briefest
// statement of each group. It returns where the question makes sense, or nil for everywhere.
func (q Results[T]) Summarise(oracle Oracle, leaves []Leaf[T], add func(expr.Clause, T)) (domain expr.Condition) {
	q.doubtUnwitnessed(leaves)
	results, groups := q.group(leaves)
	regions, defined := make([]expr.Clause, len(leaves)), make([]int, len(leaves))
	for i, l := range leaves {
		if regions[i] = l.When; l.Undefined {
			defined[i] = 1
		}
	}
	m := newMerger(oracle, regions)
	for id, condition := range m.describe(groups, len(results)) {
		for _, clause := range condition {
			add(clause, results[id])
		}
	}
	if slices.Contains(groups, anyGroup) {
		domain = m.describe(defined, 1)[0]
	}
	return domain
}

// doubtUnwitnessed gives up on the results that no values are known to have, unless two others
// already prove that the parameters decide. A result for a region that may be empty is true, but
// the claim that the answer depends on the parameters needs a witness on each side.
func (q Results[T]) doubtUnwitnessed(leaves []Leaf[T]) {
	results, groups := q.group(leaves)
	if len(results) == 1 && !slices.Contains(groups, anyGroup) {
		return
	}
	decided := func(l Leaf[T]) bool {
		_, same := q.Merge(l.Result, q.Undecided(""))
		return !l.Undefined && !same
	}
	witnessed := map[int]bool{}
	for i, l := range leaves {
		if decided(l) && l.Inhabited {
			witnessed[groups[i]] = true
		}
	}
	for i, l := range leaves {
		if len(witnessed) < 2 && decided(l) && !witnessed[groups[i]] {
			leaves[i].Result = q.Undecided("cannot tell whether any values satisfy " + l.When.Unicode())
		}
	}
}

// group returns the distinct results, and for each leaf the index of its own.
func (q Results[T]) group(leaves []Leaf[T]) (results []T, groups []int) {
	for _, l := range leaves {
		id := anyGroup
		for i := 0; !l.Undefined && id == anyGroup; i++ {
			if i == len(results) {
				results, id = append(results, l.Result), i
			} else if merged, same := q.Merge(results[i], l.Result); same {
				results[i], id = merged, i
			}
		}
		groups = append(groups, id)
	}
	return results, groups
}
