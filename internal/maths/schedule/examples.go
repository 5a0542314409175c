package schedule

import (
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// Examples returns a value of the unknown for which the engine proves that the gap vanishes, and
// one for which it proves that it does not. Either is nil if none was found.
func Examples(ctx context.Context, p Problem, r Result) (works, fails *expr.Expr) {
	if r.Kind == Unsolved {
		return nil, nil
	}
	s := newSolver(ctx, p)
	gap := largestMembers(p.Gap)
	for _, value := range s.candidates(r) {
		if (works != nil || r.Kind == Never) && (fails != nil || r.Kind == Always) {
			break
		}
		value, ok := s.member(value)
		if !ok || p.Rate != nil && s.hasSign(s.at(largestMembers(p.Rate), value), expr.Less) {
			continue
		}
		if r.Provided != nil && s.hasSign(s.at(expr.Sub(r.Provided.Left, r.Provided.Right), value), expr.Less) {
			continue
		}
		switch truth := s.vanishes(s.at(gap, value)); {
		case truth == asymptotic.True && works == nil:
			works = value
		case truth == asymptotic.False && fails == nil:
			fails = value
		}
	}
	return works, fails
}

// largestMembers puts g in place of each O(g).
func largestMembers(e *expr.Expr) *expr.Expr {
	return e.Replace(func(node *expr.Expr) *expr.Expr {
		if node.Op() == expr.OpBigO {
			return largestMembers(node.Arg(0))
		}
		return nil
	})
}

// candidates lists values near the edges of the limits, and then some that serve anywhere.
func (s *solver) candidates(r Result) []*expr.Expr {
	limits := r.Limits
	n := expr.Symbol(s.n)
	root := func(e *expr.Expr) *expr.Expr { return expr.New(expr.OpSqrt, e) }
	var edges, near []*expr.Expr
	for _, limit := range limits {
		edge := limit.bound()
		for left := limit.Left; left.Op() == expr.OpLog; left = left.Arg(0) {
			edge = op.Exp(edge)
		}
		if limit.Left.Op() == expr.OpExp || limit.Left.Op() == expr.OpPow {
			edge = op.Log(n)
		}
		for _, other := range edges {
			near = append(near, root(expr.Mul(edge, other)))
		}
		edges = append(edges, edge)
	}
	for _, edge := range edges {
		near = append(near, root(edge), expr.Mul(edge, edge), expr.Div(edge, n), expr.Mul(edge, n))
		if r.Provided != nil {
			near = append(near, expr.Div(edge, expr.Int(4)))
		}
	}
	growing := []*expr.Expr{n, op.Log(n), op.Log(op.Log(n)), op.Exp(n)}
	var values []*expr.Expr
	if slices.ContainsFunc(limits, func(l Limit) bool { return !l.isExplicit() }) {
		values = append(values, n, reciprocal(n))
	}
	values = slices.Concat(values, edges, near, growing)
	for _, value := range slices.Concat(edges, growing) {
		values = append(values, reciprocal(value))
	}
	for _, c := range s.given {
		values = append(values, c.Right)
	}
	return append(values, one(), half())
}

// member simplifies a value, and reports whether it lies in the domain for large n.
func (s *solver) member(value *expr.Expr) (*expr.Expr, bool) {
	value = asymptotic.Simplify(s.ctx, value, s.opts)
	if !s.meetsGiven(value) {
		return value, false
	}
	switch s.domain {
	case Count:
		return value, isInteger(value) && s.signs(value) == expr.Greater || s.tendsTo(value, asymptotic.PlusInfinity)
	case Probability:
		return value, value.Equal(half()) || s.tendsTo(value, asymptotic.Zero)
	}
	return value, true
}
