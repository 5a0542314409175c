package recurrence

import (
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

func (s *solver) tellOfDriving(terms []term, f estimate, share *expr.Expr) {
	theorem := "Akra–Bazzi theorem"
	if len(terms) == 1 {
		theorem = "Master theorem, case 3"
	}
	for _, t := range terms {
		if t.coefficient.Has(s.opts.Var) || !t.rounds || s.limit(expr.Div(t.at, s.n)).Kind != asymptotic.Finite {
			theorem = "Substitution"
		}
	}
	s.tell("%s: with %s put in for the sequence, the earlier members come to %s times that in the limit. "+
		"This is less than 1, so the driving term sets the order, from any start", theorem, f.order.Unicode(), share.Unicode())
}

// theorem names the result that a course would cite on this clock.
func (s *solver) theorem(c clock, driven bool) string {
	constant, oneDelay := len(c.far) == 0, true
	for _, t := range c.near {
		constant = constant && !t.coefficient.Has(s.opts.Var)
		oneDelay = oneDelay && t.delay.Equal(c.near[0].delay)
	}
	switch divides := c.time.Equal(op.Log(s.n)); {
	case divides && constant && oneDelay && driven:
		return "Master theorem, case 2 in its extended form"
	case divides && constant && oneDelay:
		return "Master theorem, case 1 in its extended form"
	case divides && constant:
		return "Akra–Bazzi theorem"
	case c.time.Equal(s.n) && oneDelay:
		return "Unrolling"
	case c.time.Equal(s.n) && constant:
		return "The dominant characteristic root"
	case c.time.Equal(s.n):
		return "Substitution"
	}
	return "Counting the steps by " + c.time.Unicode()
}

// tellOfRenewal is given the sum that the driving term adds, which has no order if it converges.
func (s *solver) tellOfRenewal(c clock, h *expr.Expr, f, sum estimate) {
	converges := sum.order == nil
	rounding := ""
	if !c.time.Equal(s.n) {
		rounding = ", however its indices are rounded"
	}
	s.tell("%s: the coefficients are positive, and without a driving term the recurrence has solutions of order %s%s",
		s.theorem(c, !converges), h.Unicode(), rounding)
	if f.order == nil {
		return
	}
	term := s.estimate(expr.Mul(expr.Div(f.order, h), c.pace)).order
	if converges {
		s.tell("Measured against that, the driving term adds Σ %s, which converges, so that order stays", term.Unicode())
		return
	}
	s.tell("Measured against that, the driving term adds Σ %s, which grows like %s, from any start", term.Unicode(), sum.order.Unicode())
}

func (s *solver) tellOfEnclosure(c clock, slower, faster *expr.Expr) {
	s.tell("%s: the rate at which the terms balance has no closed form. It lies between %s and %s",
		s.theorem(c, false), slower.Unicode(), faster.Unicode())
}

func (s *solver) tellOfRoots(roots []*expr.Expr, modulus *expr.Expr) {
	shown := make([]string, len(roots))
	for i, root := range roots {
		shown[i] = root.Unicode()
	}
	if modulus != nil {
		shown = append(shown, "a complex pair of size "+modulus.Unicode())
	}
	s.tell("The characteristic roots are %s. The largest in size sets the order, unless the driving term outgrows it; "+
		"each tie adds a factor %s", strings.Join(shown, ", "), s.n.Unicode())
}
