package recurrence

import (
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
	// A term that is weighed says whether its coefficient is proved not to be negative, and whether it
	// goes back ever further, so that its index may need rounding.
	nonNegative, rounds bool
}

type indexRange struct{ index, from, to *expr.Expr }

func (r *indexRange) sum(e *expr.Expr) *expr.Expr {
	if r == nil {
		return e
	}
	return expr.New(expr.OpSum, e, r.index, r.from, r.to)
}

func (s *solver) readLinear(u rule) (linear, bool) {
	terms, driving, ok := split(u.right, s.isMember)
	if !ok {
		return linear{}, false
	}
	if len(terms) > maxTerms {
		exact.Stuck("the recurrence names more than %d earlier members", maxTerms)
	}
	l := linear{relation: u.relation, driving: s.tidy(driving), starts: u.starts}
	var collected []term
	for _, t := range terms {
		t.at = s.tidy(t.at)
		if i := slices.IndexFunc(collected, func(u term) bool { return u.over == nil && t.over == nil && u.at.Equal(t.at) }); i >= 0 {
			collected[i].coefficient = expr.Add(collected[i].coefficient, t.coefficient)
		} else {
			collected = append(collected, t)
		}
	}
	for _, t := range collected {
		if t.coefficient = s.tidy(t.coefficient); t.over != nil || t.at.Has(s.opts.Var) {
			l.terms = append(l.terms, t)
		} else {
			// A member such as T(1) is a part of the driving term.
			l.driving = expr.Add(l.driving, expr.Mul(t.coefficient, l.starts.member(t.at)))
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
		switch kind := e.Op(); {
		case !e.Any(unknown):
			rest = expr.Add(rest, over.sum(expr.Mul(factor, e)))
			return true
		case unknown(e):
			terms = append(terms, term{coefficient: factor, at: e.Arg(0), over: over})
			return free(0)
		case kind == expr.OpAdd:
			return add(e.Arg(0), factor, over) && add(e.Arg(1), factor, over)
		case kind == expr.OpSub:
			return add(e.Arg(0), factor, over) && add(e.Arg(1), expr.Neg(factor), over)
		case kind == expr.OpNeg:
			return add(e.Arg(0), expr.Neg(factor), over)
		case kind == expr.OpMul && free(0):
			return add(e.Arg(1), expr.Mul(factor, e.Arg(0)), over)
		case kind == expr.OpMul && free(1):
			return add(e.Arg(0), expr.Mul(factor, e.Arg(1)), over)
		case kind == expr.OpDiv && free(1):
			return add(e.Arg(0), expr.Div(factor, e.Arg(1)), over)
		case kind == expr.OpSum && over == nil && free(2) && free(3) && !factor.Has(e.Arg(1).Name()):
			return add(e.Arg(0), factor, &indexRange{e.Arg(1), e.Arg(2), e.Arg(3)})
		}
		return false
	}
	ok = add(e, integer(1), nil)
	return terms, rest, ok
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
	if !s.proves(weight, expr.Greater) {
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
