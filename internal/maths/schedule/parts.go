package schedule

import (
	"fmt"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/inverse"
)

// part is a positive term. Up to a constant factor it rises, falls or does both.
type part struct {
	e            *expr.Expr
	rises, falls bool
	// simple holds e as it is near each end of the domain.
	simple []*expr.Expr
}

// parts writes e, up to a constant factor, as a sum of parts.
func (s *solver) parts(e *expr.Expr) ([]part, error) {
	if !s.afford(e) {
		return nil, errTooLarge
	}
	if terms := s.roughTerms(e); len(terms) > 1 {
		var all []part
		if !slices.ContainsFunc(terms, func(term *expr.Expr) bool {
			parts, err := s.parts(term)
			all = append(all, parts...)
			return err != nil
		}) {
			return all, nil
		}
	}
	t, err := s.separate(e)
	if err == nil {
		t, err = s.nonNegative(t)
	}
	if err != nil || s.checkEmptySums(e) != nil {
		return s.mixedPart(e)
	}
	parts := make([]part, len(t))
	for i, group := range t {
		parts[i] = part{rises: true, falls: true}
		for _, p := range group {
			next, err := s.piecePart(p)
			if err != nil {
				return nil, err
			}
			if parts[i].e != nil {
				next.e = expr.New(expr.OpMin, parts[i].e, next.e)
			}
			parts[i] = part{next.e, parts[i].rises && next.rises, parts[i].falls && next.falls, slices.Concat(parts[i].simple, next.simple)}
		}
	}
	return parts, nil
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
func (s *solver) piecePart(p piece) (part, error) {
	result := part{e: times(p.a, p.g), rises: true, falls: true}
	if !p.g.Has(s.x) {
		result.simple = []*expr.Expr{result.e}
		return result, nil
	}
	kinds, err := s.kindsOf(p.g)
	if err == nil && s.signs(p.g) != expr.Greater {
		err = fmt.Errorf("%s may be 0", p.g.Unicode())
	}
	for _, e := range s.openEnds() {
		var order *expr.Expr
		if err == nil {
			order, err = s.order(s.towards(p.g, e), s.x)
		}
		if err != nil {
			return part{}, err
		}
		if !s.smooth(order) {
			return part{}, s.entangled(order)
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
			if _, _, slow := polylog(order, s.x); slow {
				order = s.at(order, expr.Add(s.unknown(), expr.Int(2)))
			}
			result.e = times(p.a, order)
		}
	}
	return result, nil
}

// mixedPart takes a term that does not separate, such as exp(−T/n), if it is monotone.
func (s *solver) mixedPart(e *expr.Expr) ([]part, error) {
	if s.signs(e) != expr.Greater || e.Any(isClass) {
		return nil, fmt.Errorf("%s is not known to be positive for each %s", e.Unicode(), s.unknown().Unicode())
	}
	trend := s.trend(e)
	if trend != expr.Greater && trend != expr.Less || !s.smooth(e) {
		return nil, fmt.Errorf("%s is not known to rise or to fall with %s", e.Unicode(), s.unknown().Unicode())
	}
	result := part{e: e, rises: trend == expr.Greater, falls: trend == expr.Less}
	for _, side := range s.openEnds() {
		// Near an end, a power such as (1 − x)ⁿ is an exponential.
		result.simple = append(result.simple, e.Replace(func(node *expr.Expr) *expr.Expr {
			if node.Op() != expr.OpPow || !node.Arg(0).Has(s.x) || !node.Arg(1).Has(s.n) {
				return nil
			}
			rate := inverse.Leading(s.ctx, s.towards(logOf(node.Arg(0)), side), s.inUnknown())
			return expr.New(expr.OpExp, expr.Mul(node.Arg(1), s.towards(rate, side)))
		}))
	}
	result.simple = slices.CompactFunc(result.simple, (*expr.Expr).Equal)
	slices.Reverse(result.simple)
	return []part{result}, nil
}
