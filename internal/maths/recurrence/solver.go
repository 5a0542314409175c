package recurrence

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/consult"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// A solver puts questions to the engine in one region of the parameters. Where the parameters
// decide an answer it unwinds, and the work starts again in each of the parts.
type solver struct {
	ctx   context.Context
	opts  asymptotic.Options
	whole *expr.Expr
	// err ends all work.
	err error

	// The sequence at hand, and its index.
	name string
	n    *expr.Expr
	// transformed names the function of the sequence that is solved for in its place, if any.
	transformed string

	freshNames       int
	working, assumed []string
}

// single returns the result on which all of the region agrees.
func single[T any](s *solver, answer asymptotic.Answer[T], err error, agree func(a, b T) bool) T {
	switch undefined, isUndefined := errors.AsType[*asymptotic.UndefinedError](err); {
	case isUndefined:
		exact.Stuck("%s", undefined.Reason)
	case err != nil:
		s.err = err
		exact.Reject(err.Error())
	case answer.Domain != nil:
		exact.Stuck("a step of the proof needs %s", answer.Domain.Unicode())
	}
	return consult.Agreed(answer, agree)
}

// holds puts a test to the result, and splits the region only if that matters to the test.
func holds[T any](s *solver, answer asymptotic.Answer[T], err error, test func(T) bool) bool {
	return test(single(s, answer, err, func(a, b T) bool { return test(a) == test(b) }))
}

// apart keeps the cases as the engine gave them.
func apart[T any](_, _ T) bool { return false }

func (s *solver) limit(e *expr.Expr) asymptotic.Behaviour {
	answer, err := asymptotic.Limit(s.ctx, e, s.opts)
	return single(s, answer, err, apart)
}

// value returns the limit of e if that is a known number, and else nil.
func (s *solver) value(e *expr.Expr) *expr.Expr {
	if b := s.limit(e); b.Kind == asymptotic.Zero || b.Kind == asymptotic.Finite {
		return b.Value
	}
	return nil
}

func (s *solver) compare(f, g *expr.Expr) asymptotic.Relation {
	answer, err := asymptotic.Compare(s.ctx, f, g, s.opts)
	return single(s, answer, err, apart).Relation
}

func (s *solver) isBigO(f, g *expr.Expr) bool {
	answer, err := asymptotic.Compare(s.ctx, f, g, s.opts)
	return holds(s, answer, err, func(g asymptotic.Growth) bool {
		return g.Relation == asymptotic.LittleO || g.Relation == asymptotic.Theta || g.Relation == asymptotic.BigO
	})
}

// trySign returns the sign that e has for all large n, if there is one.
func (s *solver) trySign(e *expr.Expr) (sign int, known bool) {
	if r, ok := shape.Plain().Of(e).Rat(); ok {
		return r.Sign(), true
	}
	for i, relation := range []expr.Relation{expr.Greater, expr.Less, expr.Equal} {
		answer, err := asymptotic.Eventually(s.ctx, against0(e, relation), s.opts)
		if single(s, answer, err, apart) == asymptotic.True {
			return [...]int{1, -1, 0}[i], true
		}
	}
	return 0, false
}

func (s *solver) sign(e *expr.Expr) int {
	sign, known := s.trySign(e)
	if !known {
		exact.Stuck("cannot tell the sign of %s", e.Unicode())
	}
	return sign
}

// proves reports whether e is so related to 0 in all of the region.
func (s *solver) proves(e *expr.Expr, relation expr.Relation) bool {
	if r, ok := shape.Plain().Of(e).Rat(); ok {
		return exact.SignSet(r.Sign())&relation != 0
	}
	return consult.Proves(s.ctx, e, relation, integer(0), s.opts)
}

// provesFor is proves for each real x that the facts allow.
func (s *solver) provesFor(x, e *expr.Expr, relation expr.Relation, facts ...expr.Comparison) bool {
	opts := s.opts
	opts.Assume, opts.Real = slices.Concat(opts.Assume, facts), append(slices.Clip(opts.Real), x.Name())
	return consult.Proves(s.ctx, e, relation, integer(0), opts)
}

// provesFrom reports whether e is so related to 0 at every index from the first on.
func (s *solver) provesFrom(first int, e *expr.Expr, relation expr.Relation) bool {
	steps := s.fresh()
	if !e.Has(s.opts.Var) {
		return s.proves(e, relation)
	}
	return s.provesFor(steps, s.at(e, expr.Add(integer(first), steps)), relation, against0(steps, expr.GreaterOrEqual))
}

// fresh returns a name that the question does not use.
func (s *solver) fresh() *expr.Expr {
	for ; ; s.freshNames++ {
		name := fmt.Sprint("k_", s.freshNames)
		if letters := "kjilrs"; s.freshNames < len(letters) {
			name = letters[s.freshNames:][:1]
		}
		uses := func(e *expr.Expr) bool { return e.Name() == name }
		assumes := func(c expr.Comparison) bool { return c.Left.Any(uses) || c.Right.Any(uses) }
		if !s.whole.Any(uses) && !slices.ContainsFunc(s.opts.Assume, assumes) {
			s.freshNames++
			return expr.Symbol(name)
		}
	}
}

// at returns e with another index.
func (s *solver) at(e, index *expr.Expr) *expr.Expr { return op.With(e, s.n.Name(), index) }

// tidy collects like terms in an expression of the index and the parameters.
func (s *solver) tidy(e *expr.Expr) *expr.Expr { return s.names().Normal(e) }

func (s *solver) names() shape.Positive {
	return shape.AllBut(slices.Concat(s.opts.Real, []string{s.opts.Var})...)
}

func (s *solver) shown() string { return cmp.Or(s.transformed, expr.Symbol(s.name).Unicode()) }

func (s *solver) shownMember() string {
	return cmp.Or(s.transformed, expr.Sequence(s.name, s.n).Unicode())
}

func (s *solver) tell(format string, args ...any) {
	s.working = append(s.working, fmt.Sprintf(format, args...)+".")
}

func (s *solver) assume(format string, args ...any) {
	if fact := fmt.Sprintf(format, args...); !slices.Contains(s.assumed, fact) {
		s.assumed = append(s.assumed, fact)
	}
}

func against0(e *expr.Expr, relation expr.Relation) expr.Comparison {
	return expr.Comparison{Left: e, Relation: relation, Right: integer(0)}
}

func integer(i int) *expr.Expr { return expr.Int(int64(i)) }

// asInteger returns e if it is plainly a small integer.
func asInteger(e *expr.Expr) (int, bool) { return shape.Plain().Of(e).Int() }

func is(e *expr.Expr, i int) bool {
	value, ok := asInteger(e)
	return ok && value == i
}

// total adds up what value gives for each item.
func total[T any](items []T, value func(T) *expr.Expr) *expr.Expr {
	sum := integer(0)
	for i, item := range items {
		if i == 0 {
			sum = value(item)
		} else {
			sum = expr.Add(sum, value(item))
		}
	}
	return sum
}
