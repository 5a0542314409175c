package recurrence

import (
	"maps"
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// maxTerms bounds the earlier members that one recurrence names.
const maxTerms = 32

// A linear recurrence says T(n) = Σ terms + driving, or has an inequality in place of =.
type linear struct {
	relation expr.Relation
	terms    []term
	driving  *expr.Expr
	starts   starts
}

// A term is coefficient·T(at), or the sum of that over a range.
type term struct {
	coefficient, at *expr.Expr
	over            *indexRange
}

type indexRange struct{ index, from, to *expr.Expr }

func (r *indexRange) sum(e *expr.Expr) *expr.Expr {
	if r == nil {
		return e
	}
	return expr.New(expr.OpSum, e, r.index, r.from, r.to)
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
		given[at] = start.Value
	}
	return given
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

// solved rewrites r as T(n) = right, or as an inequality of that shape.
func (s *solver) solved(r expr.Recurrence) (relation expr.Relation, right *expr.Expr) {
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
		return r.Relation, right
	}

	terms, rest, ok := split(s.at(expr.Sub(r.Right, r.Left), moved), isNewest)
	if !ok || slices.ContainsFunc(terms, func(t term) bool { return t.over != nil }) {
		exact.Stuck("cannot solve the recurrence for %s", s.shownMember())
	}
	factor := expr.Neg(total(terms, func(t term) *expr.Expr { return t.coefficient }))
	relation = r.Relation
	switch sign := s.sign(factor); {
	case sign == 0:
		exact.Reject(s.shownMember() + " cancels from its own recurrence")
	case sign < 0 && relation != expr.Equal:
		relation ^= expr.Less | expr.Greater
	}
	return relation, expr.Div(rest, s.tidy(factor))
}

func (s *solver) readLinear(r expr.Recurrence, given starts) (linear, bool) {
	relation, right := s.solved(r)
	terms, driving, ok := split(right, s.isMember)
	if !ok {
		return linear{}, false
	}
	if len(terms) > maxTerms {
		exact.Stuck("the recurrence names more than %d earlier members", maxTerms)
	}
	l := linear{relation: relation, driving: s.tidy(driving), starts: given}
	for _, t := range terms {
		t.at = s.tidy(t.at)
		if i := slices.IndexFunc(l.terms, func(u term) bool { return u.over == nil && t.over == nil && u.at.Equal(t.at) }); i >= 0 {
			l.terms[i].coefficient = s.tidy(expr.Add(l.terms[i].coefficient, t.coefficient))
		} else {
			l.terms = append(l.terms, term{s.tidy(t.coefficient), t.at, t.over})
		}
	}
	return l, true
}

// split writes e as a combination of the unknown members, and a rest that is free of them.
func split(e *expr.Expr, unknown func(*expr.Expr) bool) (terms []term, rest *expr.Expr, ok bool) {
	rest = integer(0)
	var add func(e, factor *expr.Expr, over *indexRange) bool
	add = func(e, factor *expr.Expr, over *indexRange) bool {
		free := func(i int) bool { return !e.Arg(i).Any(unknown) }
		switch op := e.Op(); {
		case !e.Any(unknown):
			rest = expr.Add(rest, over.sum(expr.Mul(factor, e)))
			return true
		case unknown(e):
			terms = append(terms, term{factor, e.Arg(0), over})
			return free(0)
		case op == expr.OpAdd:
			return add(e.Arg(0), factor, over) && add(e.Arg(1), factor, over)
		case op == expr.OpSub:
			return add(e.Arg(0), factor, over) && add(e.Arg(1), expr.Neg(factor), over)
		case op == expr.OpNeg:
			return add(e.Arg(0), expr.Neg(factor), over)
		case op == expr.OpMul && free(0):
			return add(e.Arg(1), expr.Mul(factor, e.Arg(0)), over)
		case op == expr.OpMul && free(1):
			return add(e.Arg(0), expr.Mul(factor, e.Arg(1)), over)
		case op == expr.OpDiv && free(1):
			return add(e.Arg(0), expr.Div(factor, e.Arg(1)), over)
		case op == expr.OpSum && over == nil && free(2) && free(3) && !factor.Has(e.Arg(1).Name()):
			return add(e.Arg(0), factor, &indexRange{e.Arg(1), e.Arg(2), e.Arg(3)})
		}
		return false
	}
	ok = add(e, integer(1), nil)
	return terms, rest, ok
}

// withoutFixedMembers moves members such as T(1) into the driving term.
func (s *solver) withoutFixedMembers(l linear) linear {
	var moving []term
	for _, t := range l.terms {
		if t.over != nil || t.at.Has(s.opts.Var) {
			moving = append(moving, t)
			continue
		}
		l.driving = expr.Add(l.driving, expr.Mul(t.coefficient, l.starts.member(t.at)))
	}
	l.terms = moving
	return l
}

// member returns what is known of the member at a fixed index. One that follows from given starts
// may have any sign.
func (given starts) member(at *expr.Expr) *expr.Expr {
	i, whole := asInteger(at)
	switch {
	case whole && given[i] != nil:
		return given[i]
	case len(given) == 0:
		return expr.New(expr.OpTheta, integer(1))
	}
	return expr.New(expr.OpBigO, integer(1))
}

// termSign returns the eventual sign of a term's coefficient, on all of its range.
func (s *solver) termSign(t term) int {
	if t.over == nil || !t.coefficient.Has(t.over.index.Name()) {
		return s.sign(t.coefficient)
	}
	weight, factor := s.separate(t)
	if !s.proves(against0(weight, expr.Greater), nil) {
		exact.Stuck("cannot tell the sign of %s", weight.Unicode())
	}
	return s.sign(factor)
}

// separate writes a coefficient as a weight in the sum's index alone, times a factor free of it.
func (s *solver) separate(t term) (weight, factor *expr.Expr) {
	free, bound := s.names().Split(s.names().Of(t.coefficient).Product(), t.over.index.Name())
	if bound.Depends(s.opts.Var) {
		exact.Stuck("the weight %s mixes both indices", t.coefficient.Unicode())
	}
	return bound.Expr(), free.Expr()
}

// lags returns the coefficient of T(n − d) at place d − 1, if the recurrence has no other terms.
func (s *solver) lags(l linear) (coefficients []*expr.Expr, ok bool) {
	for _, t := range l.terms {
		lag := s.stepsBack(s.n, t.at)
		if t.over != nil || lag < 1 || lag > maxDegree {
			return nil, false
		}
		for len(coefficients) < lag {
			coefficients = append(coefficients, integer(0))
		}
		coefficients[lag-1] = t.coefficient
	}
	return coefficients, len(coefficients) > 0
}
