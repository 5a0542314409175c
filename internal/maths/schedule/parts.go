package schedule

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/inverse"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// part is a positive term. Up to a constant factor it rises, falls or does both.
type part struct {
	e            *expr.Expr
	rises, falls bool
	// simple holds e as it is near each end of the domain.
	simple []*expr.Expr
}

// parts writes e, up to a constant factor, as a sum of parts.
func (s *solver) parts(e *expr.Expr) (parts []part) {
	if !s.afford(e) {
		exact.Stuck(tooLarge)
	}
	if terms := s.roughTerms(e); len(terms) > 1 && exact.Try(func() {
		for _, term := range terms {
			parts = append(parts, s.parts(term)...)
		}
	}) == nil {
		return parts
	}
	var t total
	if exact.Try(func() { t = s.nonNegative(s.separate(e)); s.checkEmptySums(e) }) != nil {
		return []part{s.mixedPart(e)}
	}
	parts = make([]part, len(t))
	for i, group := range t {
		least := s.piecePart(group[0])
		for _, p := range group[1:] {
			next := s.piecePart(p)
			least = part{expr.New(expr.OpMin, least.e, next.e), least.rises && next.rises, least.falls && next.falls, slices.Concat(least.simple, next.simple)}
		}
		parts[i] = least
	}
	return parts
}

// roughTerms returns terms whose sum is of the order of e, if none of them is negative.
func (s *solver) roughTerms(e *expr.Expr) []*expr.Expr {
	if e.Op() == expr.OpMax {
		return e.Args()
	}
	var terms []*expr.Expr
	if e.Op() == expr.OpSqrt {
		for _, term := range s.roughTerms(e.Arg(0)) {
			if s.signs(term) != expr.Greater {
				return nil
			}
			terms = append(terms, expr.New(expr.OpSqrt, term))
		}
		return terms
	}
	if e.Op() == expr.OpAdd {
		return e.Args()
	}
	sum, _ := s.form.Expand(s.form.Of(e), s.x)
	for _, t := range sum {
		terms = append(terms, t.Expr())
	}
	return terms
}

// piecePart uses that a positive g with an order at each end is as good as monotone, unless it goes
// the same way at both.
func (s *solver) piecePart(p piece) part {
	result := part{e: p.value(), rises: true, falls: true}
	if !p.g.Has(s.x) {
		result.simple = []*expr.Expr{result.e}
		return result
	}
	kinds := s.kindsOf(p.g)
	if s.signs(p.g) != expr.Greater {
		exact.Stuck("%s may be 0", p.g.Unicode())
	}
	for _, e := range s.openEnds() {
		order := s.order(s.towards(p.g, e), s.x)
		if !s.smooth(order) {
			panic(s.entangled(order))
		}
		if kinds[e] != asymptotic.Finite {
			up := (kinds[e] == asymptotic.PlusInfinity) == (e == high)
			result.rises, result.falls = result.rises && up, result.falls && !up
		}
		lead := inverse.Leading(s.ctx, s.towards(p.g, e), s.inUnknown())
		if !s.smooth(lead) {
			lead = order
		}
		result.simple = append(result.simple, times(p.a, s.towards(lead, e)))
		if !s.smooth(p.g) {
			// Between the integers only the order says what g does. The shift keeps a logarithm positive.
			if len(s.polylog(order)) > 0 {
				order = s.at(order, expr.Add(s.unknown(), expr.Int(2)))
			}
			result.e = times(p.a, order)
		}
	}
	return result
}

// mixedPart takes a term that does not separate, such as exp(−T/n), if it is monotone.
func (s *solver) mixedPart(e *expr.Expr) part {
	if s.signs(e) != expr.Greater || op.HasClass(e) {
		exact.Stuck("%s is not known to be positive for each %s", e.Unicode(), s.unknown().Unicode())
	}
	trend := s.trend(e)
	if trend != expr.Greater && trend != expr.Less || !s.smooth(e) {
		exact.Stuck("%s is not known to rise or to fall with %s", e.Unicode(), s.unknown().Unicode())
	}
	result := part{e: e, rises: trend == expr.Greater, falls: trend == expr.Less}
	for _, side := range s.openEnds() {
		// Near an end, a power such as (1 − x)ⁿ is an exponential.
		result.simple = append(result.simple, e.Replace(func(node *expr.Expr) *expr.Expr {
			if node.Op() != expr.OpPow || !node.Arg(0).Has(s.x) || !node.Arg(1).Has(s.n) {
				return nil
			}
			rate := inverse.Leading(s.ctx, s.towards(op.Log(node.Arg(0)), side), s.inUnknown())
			return op.Exp(expr.Mul(node.Arg(1), s.towards(rate, side)))
		}))
	}
	result.simple = slices.CompactFunc(result.simple, (*expr.Expr).Equal)
	slices.Reverse(result.simple)
	return result
}
