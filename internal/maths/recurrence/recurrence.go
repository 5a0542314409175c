// Package recurrence finds how a sequence grows that is defined by its own earlier members.
//
// It has no algebra of its own. A method guesses a function, and the engine proves the limits
// that make the guess right. A linear recurrence with its starts is unrolled exactly where the
// engine can sum the result (unroll.go), and is otherwise weighed (weights.go). A full history
// becomes a recurrence for the running total (history.go), and a maximum is held against its worst
// branch (branches.go). Some recurrences are linear in a logarithm or a power of their members
// (transform.go). A map that is applied again and again is followed to its limit (iterate.go).
package recurrence

import (
	"cmp"
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// A Solution is an expression with its recurrences solved.
type Solution struct {
	// Form is nil if the Obstacle stopped the proof.
	Form     *expr.Expr
	Obstacle string
	// Exact says that Form equals the expression. Otherwise it holds classes, and the expression is
	// one of their members: what is true of only some members says nothing about it.
	Exact bool
	// Extreme is set if a recurrence is an inequality. It encloses the case of equality, which is
	// one of the sequences that the inequality allows.
	Extreme *expr.Expr
	// Working names each theorem, with the hypotheses that were checked.
	Working []string
	Assumed []string
}

// In reports whether e holds a recurrence.
func In(e *expr.Expr) bool { return op.Occurs(e, expr.OpRecurrence) }

// Resolve replaces each recurrence in e by what can be proved of it. The errors are the engine's.
func Resolve(ctx context.Context, e *expr.Expr, opts asymptotic.Options) (asymptotic.Answer[Solution], error) {
	opts.Var, opts.Trace = cmp.Or(opts.Var, "n"), false
	search := search{ctx: ctx, opts: opts, whole: e}
	return search.answer()
}

// A sequence is what is known of one recurrence, as an expression in its index.
type sequence struct {
	form  *expr.Expr
	exact bool
	// extreme is as in Solution.
	extreme *expr.Expr
}

func (s *solver) resolve(e *expr.Expr) Solution {
	solution := Solution{Exact: true}
	extremes, bounded := map[*expr.Expr]*expr.Expr{}, false
	solution.Form = e.Replace(func(node *expr.Expr) *expr.Expr {
		if node.Op() != expr.OpRecurrence {
			return nil
		}
		r := node.Recurrence()
		found := s.member(r)
		solution.Exact = solution.Exact && found.exact
		form := op.With(found.form, r.Index, r.At)
		if extremes[node] = form; found.extreme != nil {
			extremes[node], bounded = op.With(found.extreme, r.Index, r.At), true
		}
		return form
	})
	if bounded {
		solution.Extreme = e.Replace(func(node *expr.Expr) *expr.Expr { return extremes[node] })
	}
	solution.Working, solution.Assumed = s.working, s.assumed
	return solution
}

// member solves one recurrence, for use at r.At.
func (s *solver) member(r expr.Recurrence) sequence {
	parts := []*expr.Expr{r.Left, r.Right, r.At}
	for _, start := range r.Starts {
		parts = append(parts, start.Value)
	}
	switch {
	case slices.ContainsFunc(parts, In):
		exact.Stuck("one recurrence stands inside another")
	case r.Relation == expr.NotEqual:
		exact.Reject("a recurrence with ≠ defines no sequence")
	}
	// A growth rate in the index says nothing at a fixed index, or while the coefficients move too.
	outer := s.opts
	moving := r.Index != outer.Var && slices.ContainsFunc(slices.Delete(parts, 2, 3), func(e *expr.Expr) bool { return e.Has(outer.Var) })
	far := !moving && (r.At.Equal(expr.Symbol(outer.Var)) || s.limit(r.At).Kind == asymptotic.PlusInfinity)

	defer func() { s.opts = outer }()
	s.opts.Var, s.opts.Continuous = r.Index, false
	s.n, s.name = expr.Symbol(r.Index), r.Name()
	starts := s.readStarts(r)
	if len(starts) == 0 {
		s.assume("the starting values of %s are positive", s.shown())
	}
	if r.Relation != expr.Equal && slices.ContainsFunc(r.Starts, func(start expr.Start) bool { return s.proves(start.Value, expr.Less) }) {
		exact.Stuck("an inequality is solved only for a sequence that is never negative")
	}
	u := s.solved(r)
	u.starts = starts
	if !far {
		return s.finiteMember(u, r.At)
	}
	if l, isLinear := s.readLinear(u); isLinear {
		return s.solveLinear(l)
	}
	for _, method := range []func(rule) (sequence, bool){s.convolution, s.worstBranch, s.linearised, s.separable} {
		if found, ok := method(u); ok {
			return found
		}
	}
	return s.iterate(u)
}

func (s *solver) solveLinear(l linear) sequence {
	l = s.withoutLowerClasses(l)
	if total, ok := s.byRunningTotal(l); ok {
		return total
	}
	if l.relation != expr.Equal {
		if slices.ContainsFunc(l.terms, func(t term) bool { return s.termSign(t) < 0 }) {
			exact.Stuck("an inequality with a negative coefficient does not bound its sequence")
		}
		return s.bound(l.relation, s.weigh(l).form())
	}
	return s.solveEquation(l, s.shownMember())
}

// solveEquation prefers the exact sequence, if the engine can find its leading term.
func (s *solver) solveEquation(l linear, subject string) sequence {
	unrolled := s.unroll(l)
	if unrolled == nil {
		return sequence{form: s.weigh(l).form()}
	}
	var weighed estimate
	told, assumed := len(s.working), len(s.assumed)
	if !s.hasLeadingTerm(unrolled) && exact.Attempt(func() { weighed = s.weigh(l) }) == nil && weighed.sign != 0 {
		return sequence{form: weighed.form()}
	}
	s.working, s.assumed = s.working[:told], s.assumed[:assumed]
	s.tell("Unrolled from its start, %s is %s", subject, unrolled.Unicode())
	return sequence{form: unrolled, exact: true}
}

// bound returns what a relation gives, from the sequence that satisfies it with equality.
func (s *solver) bound(relation expr.Relation, extreme *expr.Expr) sequence {
	if relation == expr.Equal {
		return sequence{form: extreme}
	}
	found := sequence{}
	if relation&expr.Equal != 0 {
		found.extreme = extreme
	}
	var size estimate
	if exact.Attempt(func() { size = s.estimate(extreme) }) != nil {
		size.order = extreme
		size.sign, _ = s.trySign(extreme)
	}
	switch {
	case relation&expr.Less != 0 && size.order != nil && size.sign >= 0:
		s.assume("%s is never negative", s.shown())
		s.tell("The sequence that has = in place of %s lies above every other, so this is only an upper bound", relation.Unicode())
		found.form = expr.New(expr.OpBigO, size.order)
	case relation&expr.Greater != 0 && size.sign > 0:
		s.tell("The sequence that has = in place of %s lies below every other, so this is only a lower bound", relation.Unicode())
		found.form = expr.New(expr.OpBigOmega, size.order)
	default:
		exact.Stuck("the inequality gives no positive bound on %s", s.shown())
	}
	return found
}
