package ask

import (
	"cmp"
	"errors"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// maxRegions bounds the cases that several links or recurrences may multiply out to.
const maxRegions = 16

func only[T any](result T) asymptotic.Answer[T] {
	return asymptotic.Answer[T]{Cases: []asymptotic.Case[T]{{Result: result}}}
}

// alone returns the result that holds for all values of the parameters, or else the undecided one.
func alone[T any](answer asymptotic.Answer[T], err error) (result T) {
	if err == nil && len(answer.Cases) == 1 {
		result = answer.Cases[0].Result
	}
	return result
}

// splitCases returns the cases if the parameters decide, and else nil.
func splitCases[T any](cases []asymptotic.Case[T]) []asymptotic.Case[T] {
	if len(cases) < 2 {
		return nil
	}
	return cases
}

// overall sums up several cases. They disagree only if two that are decided differ. Otherwise one
// result speaks for all: an open one if there is any.
func overall[T any](cases []asymptotic.Case[T], isOpen func(T) bool, differ func(a, b T) bool) (result T, disagree bool) {
	var decided, open *T
	for _, c := range cases {
		if isOpen(c.Result) {
			open = &c.Result
		} else if decided = cmp.Or(decided, &c.Result); differ(*decided, c.Result) {
			return result, true
		}
	}
	return *cmp.Or(open, decided), false
}

func mapCases[A, B any](answer asymptotic.Answer[A], change func(A) B) asymptotic.Answer[B] {
	mapped := asymptotic.Answer[B]{Domain: answer.Domain, OutOfSteps: answer.OutOfSteps, Steps: answer.Steps}
	for _, c := range answer.Cases {
		mapped.Cases = append(mapped.Cases, asymptotic.Case[B]{When: c.When, Result: change(c.Result)})
	}
	return mapped
}

// refine asks a further question in the region of each case of an answer. It passes on the error
// that came with that answer, if any.
func refine[A, B any](p prover, first asymptotic.Answer[A], err error, then func(prover, A) (asymptotic.Answer[B], error)) (asymptotic.Answer[B], error) {
	whole := asymptotic.Answer[B]{OutOfSteps: first.OutOfSteps, Steps: first.Steps}
	if err != nil {
		return whole, err
	}
	var domain expr.Condition
	var undefined error
	narrowed := false
	for _, c := range first.Cases {
		inside := p.given(c.When)
		if len(first.Domain) == 1 {
			inside = inside.given(first.Domain[0])
		}
		next, err := then(inside, c.Result)
		switch {
		case isUndefined(err):
			undefined, narrowed = err, true
			continue
		case errors.Is(err, asymptotic.ErrContradiction) && len(first.Cases) > 1:
			continue
		case err != nil:
			return whole, err
		}
		narrowed = narrowed || next.Domain != nil
		domain = append(domain, intersect(expr.Condition{c.When}, next.Domain)...)
		whole.OutOfSteps, whole.Steps = whole.OutOfSteps || next.OutOfSteps, slices.Concat(whole.Steps, next.Steps)
		for _, part := range next.Cases {
			whole.Cases = append(whole.Cases, asymptotic.Case[B]{When: p.both(c.When, part.When), Result: part.Result})
		}
	}
	if len(whole.Cases) == 0 {
		return whole, cmp.Or(undefined, asymptotic.ErrContradiction)
	}
	if whole.Domain = first.Domain; narrowed {
		whole.Domain = intersect(domain, first.Domain)
	}
	return whole, nil
}

// both joins two clauses, without what the second makes needless in the first.
func (p prover) both(first, second expr.Clause) expr.Clause {
	if len(second) == 0 {
		return first
	}
	return append(slices.DeleteFunc(slices.Clone(first), p.given(second).proves), second...)
}

// mergeCases joins the cases that agree, where one comparison or fewer cases say the same.
func mergeCases[T any](p prover, cases []asymptotic.Case[T], agree func(a, b T) bool) []asymptotic.Case[T] {
	var merged []asymptotic.Case[T]
	for rest := slices.Clone(cases); len(rest) > 0; {
		result := rest[0].Result
		var where expr.Condition
		rest = slices.DeleteFunc(rest, func(c asymptotic.Case[T]) bool {
			if agree(result, c.Result) {
				where = append(where, c.When)
			}
			return agree(result, c.Result)
		})
		if len(where) == len(cases) {
			return only(result).Cases
		}
		for _, clause := range p.shorten(where) {
			merged = append(merged, asymptotic.Case[T]{When: clause, Result: result})
		}
	}
	return merged
}

func (p prover) shorten(where expr.Condition) expr.Condition {
	for i := range where {
		for j := range i {
			if union, ok := unite(where[j], where[i]); ok {
				where[j] = union
				return p.shorten(slices.Delete(where, i, i+1))
			}
		}
	}
	if len(where) > 1 && len(p.q.Others) == 0 && len(slices.Concat(where...)) <= maxRegions {
		for _, c := range slices.Concat(where...) {
			if same, _ := asymptotic.Equivalent(p.q.ctx, where, expr.Condition{{c}}, p.opts); same == asymptotic.True {
				return expr.Condition{{c}}
			}
		}
	}
	return where
}

// unite joins two clauses that differ in one comparison only, as a = 1 and a > 1 do.
func unite(a, b expr.Clause) (expr.Clause, bool) {
	if len(a) != len(b) {
		return nil, false
	}
	var union expr.Clause
	differences := 0
	for i, c := range a {
		if !c.Left.Equal(b[i].Left) || !c.Right.Equal(b[i].Right) {
			return nil, false
		}
		if c.Relation != b[i].Relation {
			differences++
		}
		if c.Relation |= b[i].Relation; c.Relation != op.AnySign {
			union = append(union, c)
		}
	}
	return union, differences <= 1
}

// intersect narrows a condition to a domain, which is nil if it is everything.
func intersect(condition, domain expr.Condition) expr.Condition {
	if domain == nil {
		return condition
	}
	return op.Both(condition, domain)
}

// everywhere reports whether the answer is the given one for all values of the parameters.
func everywhere(answer asymptotic.Answer[asymptotic.Truth], truth asymptotic.Truth) bool {
	return !slices.ContainsFunc(answer.Cases, func(c asymptotic.Case[asymptotic.Truth]) bool { return c.Result != truth })
}
