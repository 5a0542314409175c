package schedule

import (
	"cmp"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// solveRegion solves the problem, unless the parameters decide one of its steps.
func (s *solver) solveRegion(gap *expr.Expr) Result {
	s.checkClasses(gap)
	s.checkEmptySums(gap)
	// What vanishes whatever the unknown is needs no sign.
	t := s.normalised(slices.DeleteFunc(s.separate(gap), func(group least) bool {
		p := group[0]
		return len(group) == 1 && !p.g.Has(s.x) && s.vanishes(p.value()) == asymptotic.True
	}))
	s.checkCancellation(slices.Concat(t...))
	var limits []Limit
	// A later term that never vanishes settles the matter, so a failure waits.
	var failure *exact.Failure
	for _, group := range t {
		var result Result
		failure = cmp.Or(failure, exact.Try(func() { result = s.solveLeast(group) }))
		if result.Kind == Never {
			return result
		}
		limits = append(limits, result.Limits...)
	}
	if failure != nil {
		panic(failure)
	}
	return s.combine(limits)
}

// tryRegion is solveRegion, but Unsolved where that fails.
func (s *solver) tryRegion(gap *expr.Expr) Result {
	return orZero(func() Result { return s.solveRegion(gap) })
}

// checkClasses makes sure that the largest members of each O(·) give the largest value of e.
func (s *solver) checkClasses(e *expr.Expr) {
	for i, arg := range e.Args() {
		if !op.Occurs(arg, expr.OpBigO) {
			continue
		}
		if !s.risesIn(e, i) {
			exact.Stuck("no member of the O(·) in %s is the worst", e.Unicode())
		}
		s.checkClasses(arg)
	}
}

// checkEmptySums makes sure that a sum may be replaced by its order although its upper limit, such
// as T/n, can fall below 1. That holds if the gap vanishes wherever the sum is bounded.
func (s *solver) checkEmptySums(gap *expr.Expr) {
	sum := op.Find(gap, func(e *expr.Expr) bool {
		return e.Op() == expr.OpSum && s.isMixed(e.Arg(3)) && !s.isLarge(s.nonNegativePieces(e.Arg(3)))
	})
	if sum == nil {
		return
	}
	outside, _ := s.pullOut(sum)
	if !s.risesWith(gap, sum) || !s.isNonNegative(outside) || s.tryRegion(op.Replaced(gap, sum, outside)).Kind != Always {
		exact.Stuck("the sum is empty wherever %s is below its lower limit, which is no rate of growth", sum.Arg(3).Unicode())
	}
}

// risesIn reports whether e rises like a power with its argument i, if no argument is negative.
func (s *solver) risesIn(e *expr.Expr, i int) bool {
	switch e.Op() {
	case expr.OpAdd, expr.OpMul, expr.OpSqrt, expr.OpMin, expr.OpMax, expr.OpBigO, expr.OpTheta:
		return true
	case expr.OpDiv:
		return i == 0
	case expr.OpPow:
		return i == 0 && !e.Arg(1).Has(s.n) && !e.Arg(1).Has(s.x) && s.signs(e.Arg(1)) == expr.Greater
	}
	return false
}

// checkCancellation fails unless the total vanishes only when each piece does. A negative piece
// is harmless if it vanishes anyway. One like log(x)/n is harmless too if nothing can make up for
// it near 0, since the rate is then no rate there.
func (s *solver) checkCancellation(pieces []piece) {
	for _, p := range pieces {
		if nonNegative(s.signs(p.g)) {
			continue
		}
		if !s.tendsTo(p.a, asymptotic.Zero) {
			if len(pieces) == 1 {
				return
			}
			s.limit(p.a, s.n) // The parameters may decide.
			mayCancel(p)
		}
		kinds := s.kindsOf(p.g)
		for _, e := range kinds.with(asymptotic.MinusInfinity) {
			mayStayPositive := func(other piece) bool {
				return !orZero(func() bool { return s.kindsOf(other.g)[e] != asymptotic.PlusInfinity }) || !s.tendsTo(other.a, asymptotic.Zero)
			}
			if kinds[e.opposite()] != asymptotic.PlusInfinity || slices.ContainsFunc(pieces, mayStayPositive) {
				mayCancel(p)
			}
		}
	}
}

// solveLeast finds when a minimum vanishes. The pieces may take turns at being small, so it
// answers only where one of their conditions follows from each of the others.
func (s *solver) solveLeast(group least) Result {
	if len(group) == 1 {
		return s.solvePiece(group[0])
	}
	var open []Result
	// A later piece that always vanishes settles the matter, so a failure waits.
	var failure *exact.Failure
	for _, p := range group {
		var result Result
		failure = cmp.Or(failure, exact.Try(func() {
			if result = s.solvePiece(p); result.Kind == Never && !p.g.Has(s.x) && !s.atLeast(p.value(), one(), s.n) {
				exact.Stuck("%s does not vanish, but may do so on a subsequence", p.value().Unicode())
			}
		}))
		switch result.Kind {
		case Always:
			return result
		case Limited:
			open = append(open, result)
		}
	}
	switch {
	case failure != nil:
		panic(failure)
	case len(open) == 0:
		return s.never()
	}
	weakest := slices.IndexFunc(open, func(r Result) bool {
		return !slices.ContainsFunc(open, func(other Result) bool { return !s.allFollow(other.Limits, r.Limits) })
	})
	if weakest < 0 {
		exact.Stuck("the rate is the least of several terms, and either may be the one that vanishes")
	}
	return open[weakest]
}

// maxLimits bounds the limits of one condition.
const maxLimits = 8

// combine drops the limits that others imply, and sees whether they leave any room.
func (s *solver) combine(limits []Limit) Result {
	var kept []Limit
	for _, limit := range limits {
		if s.domain != Positive && limit.isExplicit() {
			// The domain's own end at 1 is a limit too.
			atOne := s.at(limit.ratio(), one())
			if !s.isOpen(limit.side) && s.tendsTo(atOne, asymptotic.Zero) {
				continue
			}
			if s.isOpen(limit.side) && s.atLeast(atOne, one(), s.n) {
				reach := [...]string{Count: "a count is at least 1", Probability: "a probability is below 1"}[s.domain]
				return Result{Kind: Never, Reason: "it would take " + show(limit) + ", but " + reach}
			}
		}
		if !s.allFollow(kept, []Limit{limit}) {
			kept = append(slices.DeleteFunc(kept, func(old Limit) bool { return s.implies(limit, old) }), limit)
		}
		if len(kept) > maxLimits {
			exact.Stuck(tooLarge)
		}
	}
	if len(kept) == 0 {
		return Result{Kind: Always, Reason: "even the worst " + s.unknown().Unicode() + " leaves a gap that vanishes"}
	}
	slices.SortStableFunc(kept, func(a, b Limit) int { return cmp.Compare(a.side, b.side) })
	for _, a := range kept {
		for _, b := range kept {
			if a.isExplicit() && b.side == a.side.opposite() && s.breaks(b, a.bound()) {
				return Result{Kind: Never, Reason: "it would take both " + show(a) + " and " + show(b)}
			}
		}
	}
	return Result{Kind: Limited, Limits: kept}
}

func show(limit Limit) string { return limit.Left.Unicode() + " = " + limit.Right.Unicode() }

// breaks reports whether value breaks the limit at all large n, and so does anything beyond it.
func (s *solver) breaks(limit Limit, value *expr.Expr) bool {
	ratio := s.at(limit.ratio(), value)
	return s.hasSign(ratio, expr.Greater) && s.atLeast(ratio, one(), s.n)
}

func (s *solver) allFollow(given, wanted []Limit) bool {
	for _, w := range wanted {
		if !slices.ContainsFunc(given, func(g Limit) bool { return s.implies(g, w) }) {
			return false
		}
	}
	return true
}

// implies reports whether it is proved that a sequence within limit a is within limit b.
func (s *solver) implies(a, b Limit) bool {
	sameClass := a.Right.Op() == b.Right.Op()
	alike := sameClass && s.form.Of(a.Left).Same(s.form.Of(b.Left))
	switch {
	case alike && a.Right.Op() == expr.OpLittleO:
		return s.atMost(a.bound(), b.bound(), s.n)
	case alike:
		return s.atMost(b.bound(), a.bound(), s.n)
	case a.side != b.side || a.side == both:
		return false
	case a.isExplicit():
		return s.tendsTo(s.at(b.ratio(), a.bound()), asymptotic.Zero)
	case b.isExplicit() && !b.bound().Has(s.n):
		// Then b says only that the unknown goes to an end.
		return s.tendsTo(s.at(a.ratio(), one()), asymptotic.PlusInfinity) && a.Right.Op() == expr.OpLittleO || s.breaks(a, s.justWithin(b))
	case b.isExplicit():
		return s.breaks(a, s.justWithin(b))
	}
	return s.domain == Count && sameClass && a.side == high && a.Right.Op() == expr.OpLittleO &&
		s.atMost(b.Left, a.Left, s.x) && s.atMost(a.bound(), b.bound(), s.n)
}

// justWithin returns a value that an explicit limit allows, close to its edge.
func (s *solver) justWithin(limit Limit) *expr.Expr {
	margin := op.Log(expr.Symbol(s.n))
	if limit.side == high {
		return expr.Div(limit.bound(), margin)
	}
	return times(limit.bound(), margin)
}
