package schedule

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// A function such as log(1 + T/n) does not separate, but it does wherever its argument is small, and
// again wherever that is large. A lower bound gives a necessary condition. If that keeps the argument
// within one regime, the function can be replaced by its order there.

// estimate describes a function that does not separate, up to constant factors.
type estimate struct {
	// below and above bound it everywhere. Above is nil if no bound separates.
	below, above *expr.Expr
	regimes      []regime
	// provided is what the bounds take for granted; nil if nothing.
	provided *expr.Comparison
}

// regime says that the function is of the given order wherever small tends to 0. That order is
// at least that of the lower bound.
type regime struct{ small, order *expr.Expr }

// solveByRegime solves a gap that rises with one function which does not separate, or is Unsolved.
func (s *solver) solveByRegime(gap *expr.Expr) Result {
	var e estimate
	node := op.Find(gap, func(part *expr.Expr) (found bool) {
		e, found = s.estimate(part)
		return found
	})
	if node == nil || !s.risesWith(gap, node) {
		return Result{}
	}
	result := s.solveEstimate(e, func(order *expr.Expr) *expr.Expr { return op.Replaced(gap, node, order) })
	result.Provided = e.provided
	return result
}

func (s *solver) solveEstimate(e estimate, gapWith func(*expr.Expr) *expr.Expr) Result {
	necessary := s.tryRegion(gapWith(e.below))
	follows := func(small *expr.Expr) bool {
		result := s.tryRegion(small)
		return result.Kind == Always || result.Kind == Limited && s.allFollow(necessary.Limits, result.Limits)
	}
	switch {
	case e.provided != nil && (necessary.Kind != Limited || !follows(expr.Div(e.provided.Right, e.provided.Left))):
		// The condition must be sufficient with nothing taken for granted.
		return Result{}
	case necessary.Kind == Never || necessary.Kind == Unsolved:
		return necessary
	}
	if i := slices.IndexFunc(e.regimes, func(r regime) bool { return follows(r.small) }); i >= 0 {
		if result := s.tryRegion(gapWith(e.regimes[i].order)); e.provided == nil || result.Kind == Limited {
			return result
		}
	} else if e.above != nil && follows(gapWith(e.above)) {
		return necessary
	}
	return Result{}
}

// risesWith reports whether e is made of node and of parts that are not negative, in such a way
// that a constant factor on node changes e by at most a constant factor, and in the same direction.
func (s *solver) risesWith(e, node *expr.Expr) bool {
	if e.Equal(node) {
		return true
	}
	if !e.Any(node.Equal) {
		return s.isNonNegative(e)
	}
	for i, arg := range e.Args() {
		if arg.Any(node.Equal) && !s.risesIn(e, i) || !s.risesWith(arg, node) {
			return false
		}
	}
	return true
}

func (s *solver) isNonNegative(e *expr.Expr) bool {
	return exact.Try(func() { s.nonNegative(s.separate(e)) }) == nil
}

// estimate knows log(c + u), (1 + u)ᵖ − 1, eᵘ − 1 and 1/(1 − u), for a u that holds both n and the unknown.
func (s *solver) estimate(e *expr.Expr) (estimate, bool) {
	switch kind := e.Op(); {
	case kind != expr.OpLog && kind != expr.OpSub && kind != expr.OpDiv || !s.isMixed(e) || op.HasClass(e):
		return estimate{}, false
	case kind == expr.OpLog:
		return s.estimateLog(e.Arg(0))
	case kind == expr.OpDiv:
		return s.estimateQuotient(e.Arg(0), e.Arg(1))
	}
	u := s.excessOverOne(e.Arg(0))
	if !isOne(e.Arg(1)) || u == nil || !s.isNonNegative(u) {
		return estimate{}, false
	}
	return nearZero(u), true
}

// estimateQuotient takes a divisor such as n − d − 1 to be positive.
func (s *solver) estimateQuotient(top, bottom *expr.Expr) (estimate, bool) {
	var added, taken shape.Sum
	for _, t := range s.form.Of(bottom) {
		if t.Coef.Sign() > 0 {
			added = append(added, t)
		} else {
			taken = append(taken, t)
		}
	}
	a, b := added.Expr(), taken.Neg().Expr()
	if !s.isMixed(bottom) || len(added) == 0 || len(taken) == 0 || !s.form.Holds(a) || !s.form.Holds(b) || !s.isNonNegative(top) {
		return estimate{}, false
	}
	order := expr.Div(top, a)
	return estimate{below: order, regimes: []regime{{expr.Div(b, a), order}}, provided: &expr.Comparison{Left: a, Relation: expr.Greater, Right: b}}, true
}

// nearZero describes a rising function that is of the order of u while u is small.
func nearZero(u *expr.Expr) estimate {
	return estimate{below: expr.New(expr.OpMin, u, one()), regimes: []regime{{u, u}}}
}

// excessOverOne returns a u for which power − 1 is of the order of u near 0, and rises with it; or nil.
func (s *solver) excessOverOne(power *expr.Expr) *expr.Expr {
	switch kind := power.Op(); {
	case kind == expr.OpSqrt:
		return s.besideOne(power.Arg(0))
	case kind == expr.OpPow && !power.Arg(1).Has(s.x) && !power.Arg(1).Has(s.n) && s.signs(power.Arg(1)) == expr.Greater:
		return s.besideOne(power.Arg(0))
	}
	return s.exponentOf(power)
}

// exponentOf returns the v with power = eᵛ, or nil.
func (s *solver) exponentOf(power *expr.Expr) *expr.Expr {
	switch {
	case power.Op() == expr.OpExp:
		return power.Arg(0)
	case power.Op() == expr.OpPow && power.Arg(0).Op() == expr.OpE:
		return power.Arg(1)
	case power.Op() == expr.OpPow && !power.Arg(0).Has(s.x) && s.signs(power.Arg(0)) == expr.Greater:
		return expr.Mul(power.Arg(1), op.Log(power.Arg(0)))
	}
	return nil
}

func (s *solver) estimateLog(arg *expr.Expr) (estimate, bool) {
	var e estimate
	u := s.besideOne(arg)
	if u != nil {
		e = nearZero(u)
		e.above = u
	} else {
		// Such as log(n/d), which is 0 at d = n and no rate beyond.
		u = arg
		e = estimate{below: one(), above: expr.New(expr.OpSqrt, u), provided: &expr.Comparison{Left: u, Relation: expr.GreaterOrEqual, Right: expr.Int(2)}}
	}
	t := s.nonNegativePieces(u)
	if len(t) == 0 {
		return estimate{}, false
	}
	if p := t[0][0]; t.count() == 1 && s.atLeast(p.a, one(), s.n) {
		// Where a·g outgrows some power of a, its logarithm is of the order of log a + log(1 + g).
		small := reciprocal(times(raise(p.a, expr.Div(expr.Int(99), expr.Int(100))), p.g))
		e.regimes = append(e.regimes, regime{small, expr.Add(op.Log(expr.Add(one(), p.a)), op.Log(expr.Add(one(), p.g)))})
	}
	return e, true
}
