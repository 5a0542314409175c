package recurrence

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// A clock is a function of the index on which the nearest earlier members lie a constant back.
type clock struct {
	// pace is asymptotically the derivative of time.
	time, pace *expr.Expr
	near       []timed
	// far holds the terms that lie ever further back.
	far []term
}

type timed struct {
	term
	delay *expr.Expr
}

// clockFor returns the clock of the nearest term, or one without a time if its paces have a finite sum.
func (s *solver) clockFor(terms []term) clock {
	isCurved := func(t term) bool { _, _, ok := s.names().Linear(s.names().Of(t.at), s.opts.Var); return !ok }
	switch {
	case slices.ContainsFunc(terms, func(t term) bool { return !t.rounds }):
		return clock{time: s.n, pace: integer(1)}
	case !slices.ContainsFunc(terms, isCurved):
		return clock{time: op.Log(s.n), pace: expr.Div(integer(1), s.n)}
	}
	var fastest *expr.Expr
	for _, t := range terms {
		pace := s.estimate(expr.Div(integer(1), expr.Mul(s.n, op.Log(expr.Div(s.n, t.at))))).order
		if fastest == nil || !pace.Equal(fastest) && s.compare(pace, fastest) == asymptotic.LittleOmega {
			fastest = pace
		}
	}
	time, stops := s.summed(fastest)
	if stops {
		return clock{}
	}
	return clock{time: time.order, pace: expr.Div(fastest, time.coefficient)}
}

// chooseClock sorts the terms by how far back they lie on their clock.
func (s *solver) chooseClock(terms []term) clock {
	c := s.clockFor(terms)
	if c.time == nil {
		return c
	}
	for _, t := range terms {
		switch delay := s.limit(expr.Sub(c.time, s.at(c.time, t.at))); {
		case delay.Kind == asymptotic.PlusInfinity:
			c.far = append(c.far, t)
		case delay.Kind == asymptotic.Finite && delay.Value != nil:
			c.near = append(c.near, timed{t, delay.Value})
		default:
			exact.Stuck("cannot tell how far back %s lies", t.at.Unicode())
		}
	}
	return c
}

// homogeneous finds the order H of the solutions without a driving term. Where that has no closed
// form, it returns one order on each side.
func (s *solver) homogeneous(c clock) (slower, faster *expr.Expr) {
	h := integer(1)
	for range maxCorrections {
		weights := total(c.near, func(t timed) *expr.Expr { return s.weight(t.term, h) })
		if s.summable(expr.Mul(expr.Sub(weights, integer(1)), c.pace)) {
			s.checkRest(c, h)
			return h, h
		}
		shares, unbalanced := s.shares(c, h)
		if !unbalanced {
			h = s.estimate(expr.Mul(h, s.correction(c, h, weights))).order
			continue
		}
		slower, faster = s.balance(shares, c.time)
		if !slower.Equal(faster) {
			s.checkRest(c, expr.Mul(h, slower))
			if is(h, 1) {
				return slower, faster
			}
			return expr.Mul(h, slower), expr.Mul(h, faster)
		}
		h = s.estimate(expr.Mul(h, faster)).order
	}
	exact.Stuck("no function was found that solves the recurrence without its driving term")
	return nil, nil
}

// shares returns the limits of the weights, if they are finite and add up to neither 0 nor 1.
func (s *solver) shares(c clock, h *expr.Expr) (shares []share, unbalanced bool) {
	for _, t := range c.near {
		switch weight := s.limit(s.weight(t.term, h)); {
		case weight.Value == nil:
			return nil, false
		case weight.Kind != asymptotic.Zero:
			shares = append(shares, share{weight.Value, t.delay})
		}
	}
	sum := total(shares, func(t share) *expr.Expr { return t.weight })
	return shares, len(shares) > 0 && s.sign(expr.Sub(sum, integer(1))) != 0
}

// correction guesses the factor of H that takes the leading term out of the weights' logarithm.
func (s *solver) correction(c clock, h, weights *expr.Expr) *expr.Expr {
	excess := s.estimate(op.Log(weights))
	if excess.coefficient == nil {
		exact.Stuck("the coefficients of the recurrence oscillate, or are known only by their order")
	}
	sum, converges := s.summed(expr.Mul(excess.order, c.pace))
	if converges {
		return integer(1)
	}
	effect := total(c.near, func(t timed) *expr.Expr {
		return expr.Mul(s.weight(t.term, h), expr.Sub(sum.order, s.at(sum.order, t.at)))
	})
	size := s.value(expr.Div(expr.Mul(weights, excess.order), effect))
	if size == nil {
		exact.Stuck("cannot multiply up the coefficients of the recurrence")
	}
	return op.Exp(expr.Mul(expr.Mul(excess.coefficient, size), sum.order))
}

// checkRest proves that neither the far terms nor the rounding of an index change the order H.
func (s *solver) checkRest(c clock, h *expr.Expr) {
	for _, t := range c.far {
		if !s.summable(expr.Mul(s.weight(t, h), c.pace)) {
			exact.Stuck("the indices %s and %s fall at different speeds, and both matter", c.near[0].at.Unicode(), t.at.Unicode())
		}
	}
	rounded := slices.Clone(c.far)
	for _, t := range c.near {
		rounded = append(rounded, t.term)
	}
	for _, t := range slices.DeleteFunc(rounded, func(t term) bool { return !t.rounds }) {
		for _, by := range []int{-1, 1} {
			moved := term{coefficient: t.coefficient, at: expr.Add(t.at, integer(by))}
			if !s.summable(expr.Mul(expr.Sub(s.weight(moved, h), s.weight(t, h)), c.pace)) {
				exact.Stuck("the order depends on how %s is rounded", t.at.Unicode())
			}
		}
	}
}
