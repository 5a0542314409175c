package schedule

import (
	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// end is a side of the domain.
type end uint8

const (
	both end = iota
	low
	high
)

func (e end) opposite() end { return [...]end{both: both, low: high, high: low}[e] }

// isOpen reports whether the domain runs to 0 or ∞ on that side. Otherwise it ends at 1.
func (s *solver) isOpen(e end) bool {
	return s.domain == Positive || (s.domain == Count) == (e == high)
}

func (s *solver) openEnds() []end {
	return [...][]end{Positive: {low, high}, Count: {high}, Probability: {low}}[s.domain]
}

// towards returns g as a function of something that tends to infinity at an open end.
func (s *solver) towards(g *expr.Expr, e end) *expr.Expr {
	if e == high {
		return g
	}
	return s.at(g, reciprocal(s.unknown()))
}

// Limit is the statement Left = Right, where Right is a class such as o(√n).
type Limit struct {
	Left, Right *expr.Expr
	// side says whether the limit keeps the unknown from being too high, too low or both.
	side end
}

func (l Limit) bound() *expr.Expr { return l.Right.Arg(0) }

func (l Limit) isExplicit() bool { return l.Left.Op() == expr.OpSymbol }

// ratio returns what tends to 0 exactly when an o or ω limit holds, and what is bounded
// exactly when an O or Ω limit does.
func (l Limit) ratio() *expr.Expr {
	if kind := l.Right.Op(); kind == expr.OpLittleO || kind == expr.OpBigO {
		return expr.Div(l.Left, l.bound())
	}
	return expr.Div(l.bound(), l.Left)
}

// endKinds holds the limit of a piece's g at each end, and Undecided where it has no value.
type endKinds [3]asymptotic.Kind

func (k endKinds) with(kind asymptotic.Kind) (ends []end) {
	for _, e := range []end{low, high} {
		if k[e] == kind {
			ends = append(ends, e)
		}
	}
	return ends
}

func (s *solver) kindsOf(g *expr.Expr) (kinds endKinds) {
	if s.hasPole(g) {
		exact.Stuck("%s may have a pole", g.Unicode())
	}
	for _, e := range s.openEnds() {
		far := s.towards(g, e)
		switch failure := exact.Try(func() { kinds[e] = s.limit(far, s.x).Kind }); {
		case failure == nil, failure.Kind == exact.Undefined && s.domain == Positive:
		case failure.Kind != exact.Open && s.grows(far, one(), s.x, asymptotic.Theta):
			kinds[e] = asymptotic.Finite
		default:
			panic(failure)
		}
	}
	return kinds
}

// solvePiece finds when a piece with a positive a vanishes.
func (s *solver) solvePiece(p piece) Result {
	if !p.g.Has(s.x) {
		return s.solveFree(p.value())
	}
	if limits := orZero(func() []Limit { return s.solvePower(p) }); limits != nil {
		return s.combine(limits)
	}
	kinds := s.kindsOf(p.g)
	var a asymptotic.Kind
	if failure := exact.Try(func() { a = s.limit(p.a, s.n).Kind }); failure != nil && (failure.Kind == exact.Open || !s.atLeast(p.a, one(), s.n)) {
		panic(failure)
	}
	if a == asymptotic.Zero {
		return s.keepSmall(p, kinds.with(asymptotic.PlusInfinity))
	}
	return s.makeSmall(p, kinds.with(asymptotic.Zero))
}

// solveFree decides a term in which the unknown has no say.
func (s *solver) solveFree(term *expr.Expr) Result {
	switch s.vanishes(term) {
	case asymptotic.False:
		return s.never()
	case asymptotic.True:
		return Result{Kind: Always}
	}
	s.limit(term, s.n) // The parameters may decide.
	exact.Stuck("the limit of %s is not known", term.Unicode())
	return Result{}
}

func (s *solver) never() Result {
	return Result{Kind: Never, Reason: "one term of the gap stays away from 0 whatever " + s.unknown().Unicode() + " is"}
}

// solvePower solves a piece whose g is of the order of one power on the whole domain, or returns nil.
// That needs nothing of a, so it holds even where the parameters decide whether a vanishes.
func (s *solver) solvePower(p piece) []Limit {
	if s.signs(p.g) != expr.Greater || s.hasPole(p.g) {
		return nil
	}
	ends := s.openEnds()
	order := s.order(s.towards(p.g, ends[0]), s.x)
	powers := s.polylog(order)
	if len(powers) != 1 || powers[0].Base.Op() == expr.OpLog || len(ends) == 2 && !s.grows(p.g, s.towards(order, low), s.x, asymptotic.Theta) {
		return nil
	}
	return []Limit{s.invert(p.a, powers[0], ends[0])}
}

// keepSmall solves a piece whose a vanishes: g must not outgrow 1/a at the ends where it is unbounded.
func (s *solver) keepSmall(p piece, unbounded []end) Result {
	var limits []Limit
	for _, e := range unbounded {
		limit := s.solveEnd(p, e, true)
		limit.side = e
		if !limit.isExplicit() && len(unbounded) == 2 {
			limit.side = both
			return Result{Kind: Limited, Limits: []Limit{limit}}
		}
		limits = append(limits, limit)
	}
	return s.combine(limits)
}

// makeSmall solves a piece whose a stays away from 0: the unknown must go to an end at which g vanishes.
func (s *solver) makeSmall(p piece, vanishing []end) Result {
	switch signs, y := s.signs(p.g), s.core(p.g); {
	case signs != expr.Greater && nonNegative(signs) && len(vanishing) == 0 && y.Base.Op() == expr.OpLog && !s.mayBeSingular(p.g):
		// The limit is met where the logarithm is 0, so g must have a value there, as log² T/log T has not.
		return Result{Kind: Limited, Limits: []Limit{s.restate(p.a, y)}}
	case signs != expr.Greater:
		exact.Stuck("the bound can vanish only where %s is near 0, which is no rate of growth", y.Base.Unicode())
	case len(vanishing) == 0:
		return s.never()
	case len(vanishing) == 2:
		exact.Stuck("both small and large values of %s make the bound vanish", s.unknown().Unicode())
	}
	limit := s.solveEnd(p, vanishing[0], false)
	limit.side = vanishing[0].opposite()
	return Result{Kind: Limited, Limits: []Limit{limit}}
}

// solveEnd solves a·g → 0 near an end at which g grows without bound, or else vanishes.
func (s *solver) solveEnd(p piece, e end, growing bool) Limit {
	if !growing && s.grows(p.a, one(), s.n, asymptotic.Theta) {
		return s.invert(one(), shape.Factor{Base: s.unknown(), Exponent: shape.Int(-1)}, e)
	}
	order := s.order(s.towards(p.g, e), s.x)
	if powers := s.polylog(order); len(powers) > 0 && (s.domain != Positive || powers[0].Base.Op() != expr.OpLog) {
		// At the edge of the condition the fastest factor is a power of a, so the logarithms of
		// the two are of one order.
		a, large := p.a, p.a
		if growing {
			large = reciprocal(p.a)
		}
		for _, slower := range powers[1:] {
			a = times(a, op.Replaced(slower.Expr(), powers[0].Base, large))
		}
		return s.invert(a, powers[0], e)
	}
	// A positive unknown keeps g as it was written: log(1 + x) and log x differ near 0.
	// So does a count, if a value at which only the order is 0 would meet the limit.
	written, simplest := s.core(p.g), s.core(order)
	if s.domain == Count && op.Size(simplest.Base) < op.Size(written.Base) && (growing || s.signs(simplest.Base) == expr.Greater && s.isDefinedAtOne(order)) {
		return s.restate(p.a, simplest)
	}
	return s.restate(p.a, written)
}

func (s *solver) isDefinedAtOne(g *expr.Expr) bool { return s.signs(s.at(g, one())) != op.AnySign }

// invert solves a·yᵖ → 0, where y is the unknown or a logarithm of it, as seen from an end.
func (s *solver) invert(a *expr.Expr, y shape.Factor, e end) Limit {
	if y.Base.Op() == expr.OpLog {
		y.Base = s.towards(y.Base, e)
	} else if e == low {
		y.Exponent = y.Exponent.Neg()
	}
	limit := s.restate(a, y)
	limit.side = low
	if limit.Right.Op() == expr.OpLittleO {
		limit.side = high
	}
	return limit
}

// restate writes a·yᵖ → 0 as a limit on y.
func (s *solver) restate(a *expr.Expr, y shape.Factor) Limit {
	exponent, class := y.Exponent.Expr(), expr.OpLittleO
	if s.sign(exponent) == expr.Less {
		class = expr.OpLittleOmega
	}
	return Limit{Left: y.Base, Right: expr.New(class, s.order(raise(a, expr.Neg(reciprocal(exponent))), s.n))}
}
