package recurrence

// Divide T(n) = Σ aᵢ(n)·T(gᵢ(n)) + f(n) by a regular function G. Then T/G is an average of its
// earlier values, with the weights wᵢ = aᵢ·G(gᵢ)/G(n), plus f/G. Two choices of G decide T.
//
// If the weights for G = f add up to ρ < 1 in the limit, then T/f → 1/(1 − ρ), from any start.
//
// Otherwise take a clock u(n) on which each gᵢ lies a constant dᵢ back: n for subtracting, log n
// for dividing, log log n for roots. Find H whose weights add up to 1, but for an error whose sum
// over the clock converges. Then T/H moves by f/H in each step, of mean length μ = Σ wᵢdᵢ. If
// Σ (f/H)·u′ diverges, T ~ (H/μ)·Σ (f/H)·u′ from any start; if not, T = O(H), and the start decides
// the constant. Both follow by comparing T with solutions of the two inequalities. On the clock
// log n this is the theorem of Akra and Bazzi, and the master theorem is its case of one term.

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// maxCorrections bounds the factors from which H is built.
const maxCorrections = 8

// weigh estimates the solution of a linear recurrence, taken as an equation.
func (s *solver) weigh(l linear) estimate {
	var terms []term
	for _, t := range l.terms {
		if sign, known := s.trySignOfTerm(t); !known || sign != 0 {
			t.nonNegative = sign > 0
			terms = append(terms, s.earlier(t))
		}
	}
	l.terms = terms
	if l.driving.Any(op.HidesLogs) {
		return s.weighUpToLogarithms(l)
	}
	driving := s.estimate(l.driving)
	if found, ok := s.driven(l.terms, driving); ok {
		return found
	}
	if noneNegative(l.terms) {
		return s.renew(l.terms, driving, func() bool { return s.staysPositive(l, driving) })
	}
	if found, ok := s.byRoots(l, driving); ok {
		return found
	}
	s.tell("Some coefficient is not positive, so each is replaced by its absolute value, which gives an upper bound")
	return s.upperBound(l.terms, driving)
}

// upperBound estimates a sequence by the one that has the absolute values of its terms.
func (s *solver) upperBound(terms []term, f estimate) estimate {
	terms, f = absolute(terms), estimate{order: f.order}
	if found, ok := s.driven(terms, f); ok {
		return found
	}
	return estimate{order: s.renew(terms, f, func() bool { return false }).order}
}

func (s *solver) trySignOfTerm(t term) (sign int, known bool) {
	known = exact.Attempt(func() { sign = s.termSign(t) }) == nil
	return sign, known
}

func (s *solver) mayBeNegative(t term) bool {
	sign, _ := s.trySignOfTerm(t)
	return sign <= 0
}

func noneNegative(terms []term) bool {
	return !slices.ContainsFunc(terms, func(t term) bool { return !t.nonNegative })
}

func absolute(terms []term) []term {
	terms = slices.Clone(terms)
	for i, t := range terms {
		if !t.nonNegative {
			terms[i].coefficient, terms[i].nonNegative = op.Abs(t.coefficient), true
		}
	}
	return terms
}

// earlier checks that a term looks back, but not to the start, and takes the rounding off its index.
func (s *solver) earlier(t term) term {
	if t.over != nil {
		for _, end := range []*expr.Expr{t.over.from, t.over.to} {
			s.earlier(term{at: op.With(t.at, t.over.index.Name(), end)})
		}
		if _, _, ok := s.names().Linear(s.names().Of(t.at), t.over.index.Name()); !ok {
			exact.Stuck("the index %s does not move evenly", t.at.Unicode())
		}
		return t
	}
	if s.stepsBack(s.n, t.at) > 0 {
		return t
	}
	member := expr.Sequence(s.name, t.at).Unicode()
	smooth := unrounded(t.at)
	back, reach := s.limit(expr.Sub(s.n, smooth)), s.limit(smooth)
	if back.Kind == asymptotic.Finite || back.Kind == asymptotic.Zero {
		smooth, back = t.at, s.limit(expr.Sub(s.n, t.at))
	}
	switch {
	case !s.regular(smooth) || smooth != t.at && !s.isBigO(expr.Sub(t.at, smooth), integer(1)):
		exact.Stuck("the index of %s moves irregularly", member)
	case back.Kind == asymptotic.PlusInfinity && reach.Kind == asymptotic.PlusInfinity:
	case back.Kind == asymptotic.Finite && back.Value != nil && s.sign(back.Value) > 0:
	case reach.Value != nil:
		exact.Stuck("the recurrence draws on the members from %s on, and not as one sum of them all", member)
	case reach.Kind == asymptotic.MinusInfinity || s.proves(expr.Sub(t.at, s.n), expr.GreaterOrEqual):
		exact.Reject(member + " does not lie between the start and " + s.shownMember())
	case back.Kind == asymptotic.Zero:
		exact.Stuck("the step back to %s tends to 0", member)
	default:
		exact.Stuck("cannot tell whether %s is an earlier member", member)
	}
	t.at, t.rounds = smooth, back.Kind != asymptotic.Finite
	return t
}

func unrounded(e *expr.Expr) *expr.Expr {
	return e.Replace(func(node *expr.Expr) *expr.Expr {
		if node.Op() == expr.OpFloor || node.Op() == expr.OpCeil {
			return unrounded(node.Arg(0))
		}
		return nil
	})
}

func (s *solver) weight(t term, g *expr.Expr) *expr.Expr {
	return expr.Div(t.over.sum(expr.Mul(t.coefficient, s.at(g, t.at))), g)
}

func (s *solver) weights(terms []term, g *expr.Expr) *expr.Expr {
	return total(terms, func(t term) *expr.Expr { return s.weight(t, g) })
}

// driven estimates a sequence whose driving term outweighs all earlier members. If it reports
// false, their weights are proved to reach 1.
func (s *solver) driven(terms []term, f estimate) (estimate, bool) {
	if len(terms) == 0 {
		s.tell("No earlier member is left, so the sequence is its driving term")
		return f, true
	}
	if f.order == nil {
		return f, false
	}
	sizes := absolute(terms)
	if slices.ContainsFunc(terms, func(t term) bool { return t.rounds }) && s.limit(op.Log(expr.Div(s.at(f.order, expr.Add(s.n, integer(1))), f.order))).Kind != asymptotic.Zero {
		sizes = s.withRoomToRound(sizes, f.order)
	}
	size := s.limit(s.weights(sizes, f.order))
	switch {
	case size.Kind == asymptotic.PlusInfinity:
		return estimate{}, false
	case size.Value == nil:
		exact.Stuck("cannot weigh the earlier members against the driving term %s", f.order.Unicode())
	case is(size.Value, 1), size.Kind != asymptotic.Zero && s.sign(op.Log(size.Value)) >= 0:
		return estimate{}, false
	}
	s.tellOfDriving(terms, f, size.Value)
	share := size.Value
	if !noneNegative(terms) && size.Kind != asymptotic.Zero {
		if share = s.value(s.weights(terms, f.order)); share == nil || f.coefficient == nil {
			return estimate{order: f.order}, true
		}
	}
	f.coefficient = s.overPositive(f.coefficient, expr.Sub(integer(1), share))
	return f, true
}

// room is more than any rounding moves an index, and little beside the index or its step back.
func (s *solver) room(t term) *expr.Expr {
	return expr.New(expr.OpSqrt, expr.New(expr.OpMin, t.at, expr.Sub(s.n, t.at)))
}

// withRoomToRound serves a function f that changes much from one integer to the next. It drops
// the terms that are negligible however they are rounded, and lets those be that are far too large.
func (s *solver) withRoomToRound(terms []term, f *expr.Expr) []term {
	return slices.DeleteFunc(terms, func(t term) bool {
		if !t.rounds {
			return false
		}
		room := s.room(t)
		kind := func(at *expr.Expr) asymptotic.Kind {
			return s.limit(s.weight(term{coefficient: t.coefficient, at: at}, f)).Kind
		}
		up, down := kind(expr.Add(t.at, room)), kind(expr.Sub(t.at, room))
		if up != down || up != asymptotic.Zero && up != asymptotic.PlusInfinity {
			exact.Stuck("the order depends on how %s is rounded", t.at.Unicode())
		}
		return up == asymptotic.Zero
	})
}

// renew estimates a sequence with positive coefficients whose driving term does not outweigh them.
func (s *solver) renew(terms []term, f estimate, staysPositive func() bool) estimate {
	if slices.ContainsFunc(terms, func(t term) bool { return t.over != nil }) {
		exact.Stuck("the sum over earlier members neither starts at a fixed index nor is outweighed by the driving term")
	}
	c := s.chooseClock(terms)
	if len(c.near) == 0 {
		return s.iteratedLogarithm(terms, f)
	}
	slower, h := s.homogeneous(c)
	if slower != h {
		s.tellOfEnclosure(c, slower, h)
		if !staysPositive() {
			slower = nil
		}
		return estimate{order: h, least: slower}
	}
	var sum estimate
	converges := f.order == nil
	if !converges {
		sum, converges = s.summed(expr.Mul(expr.Div(f.order, h), c.pace))
	}
	s.tellOfRenewal(c, h, f, sum)
	if converges {
		if staysPositive() {
			return estimate{order: h, sign: 1}
		}
		return estimate{order: h}
	}
	stride := total(c.near, func(t timed) *expr.Expr {
		if weight := s.value(s.weight(t.term, h)); weight != nil {
			return expr.Mul(weight, t.delay)
		}
		exact.Stuck("the weight of %s has no limit", expr.Sequence(s.name, t.at).Unicode())
		return nil
	})
	found := s.estimate(expr.Mul(sum.order, h))
	found.sign = f.sign
	if f.coefficient == nil || found.coefficient == nil {
		found.coefficient = nil
	} else {
		found.coefficient = s.overPositive(expr.Mul(expr.Mul(f.coefficient, sum.coefficient), found.coefficient), stride)
	}
	return found
}

// overPositive divides a coefficient by a constant that is positive. It returns nil if the engine
// cannot see that, and could do less with the quotient than without it.
func (s *solver) overPositive(coefficient, divisor *expr.Expr) *expr.Expr {
	if coefficient == nil || !s.proves(divisor, expr.Greater) {
		return nil
	}
	return s.tidy(expr.Div(coefficient, divisor))
}

// iteratedLogarithm solves T(n) = a(n)·T(log n) + f(n), where a power of the logarithm does as well,
// if each step adds about a constant to T/f. The indices form a tower, so errors like 1/log log n add up to little.
func (s *solver) iteratedLogarithm(terms []term, f estimate) estimate {
	t, logLog := terms[0], op.Log(op.Log(s.n))
	drifts := func(by int) bool {
		moved := term{coefficient: t.coefficient, at: expr.Add(t.at, integer(by))}
		return !s.isBigO(expr.Mul(expr.Sub(s.weight(moved, f.order), integer(1)), logLog), integer(1))
	}
	if len(terms) > 1 || f.order == nil || s.limit(expr.Div(op.Log(t.at), logLog)).Kind != asymptotic.Finite || drifts(-1) || drifts(1) {
		exact.Stuck("the index %s falls too fast for the methods at hand", t.at.Unicode())
	}
	steps := expr.New(expr.OpLogStar, s.n, expr.New(expr.OpE))
	s.tell("Each step takes a logarithm and adds about a constant to %s, and %s + O(1) steps reach the start",
		s.tidy(expr.Div(expr.Sequence(s.name, s.n), f.order)).Unicode(), steps.Unicode())
	f.order = s.tidy(expr.Mul(f.order, steps))
	return f
}
