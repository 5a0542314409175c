package recurrence

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// staysPositive reports whether a sequence with positive coefficients keeps the order that its
// start gives it. That is assumed of a start that is not given, and must be proved of one that is.
func (s *solver) staysPositive(l linear, driving estimate) bool {
	helps := driving.order == nil || driving.sign > 0
	if len(l.starts) == 0 {
		if !helps {
			s.assume("%s starts so high that the driving term does not cancel its leading term", s.shown())
		} else if !s.positiveFrom(2, l.terms) || !op.HasClass(l.driving) && !s.provesFrom(2, l.driving, expr.GreaterOrEqual) {
			s.assume("%s stays positive", s.shown())
		}
		return true
	}

	first := l.starts.last() + 1
	if !s.startsFeed(l, driving.order != nil) || !s.positiveFrom(first, l.terms) {
		return false
	}
	if !op.HasClass(l.driving) {
		return helps && s.provesFrom(first, l.driving, expr.GreaterOrEqual)
	}
	if driving.sign < 0 || !helps && !s.startsFeed(l, false) {
		return false
	}
	s.assume("the driving term is never negative")
	return true
}

// startsFeed reports whether no start is negative, and every member from some index on draws on a
// positive start or a positive driving term.
func (s *solver) startsFeed(l linear, driven bool) bool {
	last, positive := l.starts.last(), map[int]bool{}
	for at, value := range l.starts {
		if !s.proves(value, expr.GreaterOrEqual) {
			return false
		}
		positive[at] = s.proves(value, expr.Greater)
	}
	coefficients, short := s.lags(l)
	given := short
	for i := range coefficients {
		given = given && l.starts[last-i] != nil
	}
	if !given && short && l.starts.indices()[0] <= last-len(coefficients) {
		return false // the recurrence itself fixes the members in the gap, at any sign
	}
	if !given {
		s.assume("the starting values of %s that are not given are positive", s.shown())
	}
	isZero := func(at int) bool { return l.starts[at] != nil && !positive[at] }
	if driven {
		return true
	}
	if !short {
		return !slices.ContainsFunc(l.starts.indices(), isZero)
	}
	// A positive member spreads to all later ones that differ from it by the lags' common divisor.
	period := 0
	for i, c := range coefficients {
		for lag := i + 1; !is(c, 0) && lag > 0; {
			period, lag = lag, period%lag
		}
	}
	fed := make([]bool, period)
	for i := range coefficients {
		fed[i%period] = fed[i%period] || !isZero(last-i)
	}
	return !slices.Contains(fed, false)
}

func (s *solver) positiveFrom(first int, terms []term) bool {
	return !slices.ContainsFunc(terms, func(t term) bool { return !s.provesFrom(first, t.coefficient, expr.Greater) })
}
