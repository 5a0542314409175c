package asymptotic

import (
	"context"
	"fmt"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/cases"
	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/sums"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// region is a region of the parameters, in which questions are asked.
type region struct{ *reading.Region }

func (g region) summer() sums.Summer { return sums.On(g.OfIndex()) }

// question is something that is asked in each region of the parameters.
type question[T any] struct {
	// ask also reports whether keeping more terms of a truncated expansion would be in vain.
	ask       func(region) (result T, complete bool)
	undecided func(obstacle string) T
	// merge returns one result that holds for both regions, if they are one case.
	merge func(a, b T) (T, bool)
}

// negativeRate is the reason given for an expression that must not be negative, and is.
const negativeRate = "is negative"

// wellFormed refuses the trees that only a program can make, such as a logarithm of two arguments.
func wellFormed(clause expr.Clause, trees ...*expr.Expr) error {
	for _, c := range clause {
		trees = append(slices.Clip(trees), c.Left, c.Right)
	}
	for _, e := range trees {
		if err := op.Check(e); err != nil {
			return err
		}
	}
	return nil
}

// answer asks the question, which is about the given trees.
func (q question[T]) answer(ctx context.Context, opts Options, about ...*expr.Expr) (Answer[T], error) {
	if err := wellFormed(opts.Assume, about...); err != nil {
		return Answer[T]{}, err
	}
	s := newSearch(ctx, opts)
	if reading.Mentions(s.Assume, s.Var) {
		return Answer[T]{}, reading.ErrVariableAssumed
	}
	s.FindCounts(about)
	var answer Answer[T]
	leaves, undefined := q.explore(s, &answer)
	add := func(when expr.Clause, result T) { answer.Cases = append(answer.Cases, Case[T]{when, result}) }
	switch {
	case ctx.Err() != nil:
		return Answer[T]{}, ctx.Err()
	case len(leaves) == 0:
		return answer, ErrContradiction
	case len(leaves) > reading.MaxCases:
		add(nil, q.undecided(fmt.Sprintf("the parameters split into more than %d cases", reading.MaxCases)))
	case len(undefined) == len(leaves):
		return answer, undefined[0]
	case len(leaves) == 1:
		add(nil, leaves[0].Result)
	default:
		// Merging has a budget of its own, so that what was proved is not lost.
		s = s.Renewed()
		answer.Domain = cases.Results[T]{Undecided: q.undecided, Merge: q.merge}.Summarise(s, leaves, func(when expr.Clause, result T) {
			add(s.InIntegers(when), result)
		})
	}
	return answer, ctx.Err()
}

// explore answers in one region after another, up to one more than maxCases.
// It records in the answer how the work went.
func (q question[T]) explore(s *reading.Search, answer *Answer[T]) (leaves []cases.Leaf[T], undefined []*UndefinedError) {
	var result T
	var complete bool
	work := func(g *reading.Region) {
		result, complete = q.persist(region{g})
		if g.Unsteady() && q.open(result) {
			s.Steady(g)
			result, complete = q.persist(region{g})
		}
	}
	s.Walk(nil, work, func(when expr.Clause, g *reading.Region, failure *exact.Failure) bool {
		leaf := cases.Leaf[T]{When: when, Result: result, Inhabited: len(when) == 0}
		switch {
		case failure == nil:
			_ = exact.Try(func() { leaf.Inhabited = leaf.Inhabited || g.Field.Inhabited() }) // No proof, no witness.
		case failure.Kind == exact.Undefined:
			leaf.Undefined, undefined = true, append(undefined, region{g}.undefined(failure.Reason))
		default:
			leaf.Result = q.undecided(failure.Reason)
		}
		answer.OutOfSteps = answer.OutOfSteps || s.Spent() && (failure != nil || !complete)
		answer.Steps = append(answer.Steps, s.Derivation(g, when)...)
		leaves = append(leaves, leaf)
		return len(leaves) <= reading.MaxCases
	})
	return leaves, undefined
}

// persist asks again with more terms for as long as a truncated expansion may be in the way.
func (q question[T]) persist(g region) (result T, complete bool) {
	for _, g.Kept = range [...]int{reading.FirstKept, 5, 12} {
		g.ClearLog()
		if result, complete = q.ask(g); complete || !g.Truncated {
			break
		}
	}
	return result, complete
}

func (q question[T]) open(result T) bool {
	_, same := q.merge(result, q.undecided("an obstacle"))
	return same
}

func (g region) undefined(reason string) *UndefinedError {
	subject := "the expression"
	if g.Current != nil {
		subject = g.Current.Unicode()
	}
	message := subject + " " + reason
	if g.Current != nil && g.Current.Has(g.Variable) {
		message += " for arbitrarily large " + g.Variable
	}
	return &UndefinedError{Reason: message, Negative: reason == negativeRate, Part: g.Current, Cause: reason}
}

func newSearch(ctx context.Context, opts Options) *reading.Search {
	return reading.StartSearch(ctx, reading.Setting(opts), sums.New)
}
