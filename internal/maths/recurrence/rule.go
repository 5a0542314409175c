package recurrence

import (
	"errors"
	"maps"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// A rule is a recurrence in the shape T(n) = right, or with an inequality in place of =.
type rule struct {
	relation expr.Relation
	right    *expr.Expr
	starts   starts
}

// starts maps an index to the member that is given for it.
type starts map[int]*expr.Expr

func (given starts) indices() []int { return slices.Sorted(maps.Keys(given)) }

func (given starts) last() int { return slices.Max(given.indices()) }

func (s *solver) readStarts(r expr.Recurrence) starts {
	given := starts{}
	for _, start := range r.Starts {
		member := expr.Sequence(s.name, start.At).Unicode()
		at, whole := asInteger(start.At)
		switch {
		case !whole:
			exact.Stuck("the start %s is not at a given integer", member)
		case start.Value.Has(r.Index) || s.mentions(start.Value):
			exact.Stuck("the start %s is not a constant", member)
		case given[at] != nil && !given[at].Equal(start.Value):
			exact.Reject(member + " is given twice")
		}
		s.requireValue(start.Value)
		given[at] = start.Value
	}
	return given
}

// requireValue rejects a start such as 1/0, which a proof that holds from any start would never read.
func (s *solver) requireValue(start *expr.Expr) {
	if s.names().Total(start) {
		return
	}
	_, err := asymptotic.Limit(s.ctx, start, s.opts)
	if undefined, ok := errors.AsType[*asymptotic.UndefinedError](err); ok {
		exact.Reject(undefined.Reason)
	}
}

func (s *solver) isMember(e *expr.Expr) bool { return e.Op() == expr.OpSequence && e.Name() == s.name }

func (s *solver) mentions(e *expr.Expr) bool { return e.Any(s.isMember) }

// newest returns the member that the recurrence defines: that on the left, unless one a few
// steps later occurs.
func (s *solver) newest(r expr.Recurrence) (member *expr.Expr) {
	expr.Sub(r.Left, r.Right).Any(func(e *expr.Expr) bool {
		if s.isMember(e) && (member == nil && e.Has(r.Index) || member != nil && s.stepsBack(e.Arg(0), member.Arg(0)) > 0) {
			member = e
		}
		return false
	})
	if member == nil {
		exact.Reject("the recurrence does not hold its index")
	}
	return member
}

// stepsBack returns later − earlier if that is plainly an integer, and else 0.
func (s *solver) stepsBack(later, earlier *expr.Expr) int {
	steps, _ := asInteger(expr.Sub(later, earlier))
	return steps
}

func (s *solver) solved(r expr.Recurrence) rule {
	newest := s.newest(r).Arg(0)
	slope, offset, ok := s.names().Linear(s.names().Of(newest), r.Index)
	if rate, isNumber := slope.Rat(); !ok || !isNumber || rate.Sign() <= 0 {
		exact.Stuck("the index %s is not a step or a multiple of %s", newest.Unicode(), s.n.Unicode())
	}
	if !is(slope.Expr(), 1) {
		s.assume("the recurrence holds at every index, not only at %s", newest.Unicode())
	}
	moved := s.tidy(expr.Div(expr.Sub(s.n, offset.Expr()), slope.Expr()))
	isNewest := func(e *expr.Expr) bool { return s.isMember(e) && is(expr.Sub(e.Arg(0), s.n), 0) }
	if left, right := s.at(r.Left, moved), s.at(r.Right, moved); isNewest(left) && !right.Any(isNewest) {
		return rule{relation: r.Relation, right: right}
	}

	difference := s.at(expr.Sub(r.Right, r.Left), moved)
	terms, rest, ok := split(difference, isNewest)
	if !ok || slices.ContainsFunc(terms, func(t term) bool { return t.over != nil }) {
		return s.largerRoot(expr.Neg(difference), r.Relation, isNewest)
	}
	factor := expr.Neg(total(terms, func(t term) *expr.Expr { return t.coefficient }))
	return rule{relation: s.dividedBy(factor, r.Relation), right: expr.Div(rest, s.tidy(factor))}
}

// dividedBy returns what becomes of a relation when the factor of the newest member is taken off.
func (s *solver) dividedBy(factor *expr.Expr, relation expr.Relation) expr.Relation {
	switch s.sign(factor) {
	case 0:
		exact.Reject(s.shownMember() + " cancels from its own recurrence")
	case -1:
		return op.Mirror(relation)
	}
	return relation
}

// largerRoot solves a recurrence that relates to 0 a quadratic in the newest member.
func (s *solver) largerRoot(quadratic *expr.Expr, relation expr.Relation, isNewest func(*expr.Expr) bool) rule {
	x, names := s.fresh(), s.names()
	c, ok := names.Polynomial(names.Of(quadratic.Replace(func(e *expr.Expr) *expr.Expr { return map[bool]*expr.Expr{true: x}[isNewest(e)] })), x.Name())
	if ok = ok && len(c) == 3 && !op.HasClass(quadratic) && !s.mentions(c[2].Expr()) && !c[2].Depends(s.opts.Var); ok {
		relation = s.dividedBy(c[2].Expr(), relation)
	}
	if !ok || relation&expr.Greater != 0 {
		exact.Stuck("cannot solve the recurrence for %s", s.shownMember())
	}
	if relation == expr.Equal {
		s.assume("each member of %s is the larger root of its equation", s.shown())
	}
	centre := names.Div(c[1].Neg(), names.Mul(shape.Int(2), c[2]))
	root := expr.New(expr.OpSqrt, names.Add(names.Mul(centre, centre), names.Div(c[0].Neg(), c[2])).Expr())
	if len(centre) > 0 {
		root = expr.Add(centre.Expr(), root)
	}
	return rule{relation: relation, right: root}
}
