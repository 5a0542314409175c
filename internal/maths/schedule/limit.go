package schedule

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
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
	if op := l.Right.Op(); op == expr.OpLittleO || op == expr.OpBigO {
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

func (s *solver) kindsOf(g *expr.Expr) (endKinds, error) {
	var kinds endKinds
	if s.hasPole(g) {
		return kinds, fmt.Errorf("%s may have a pole", g.Unicode())
	}
	for _, e := range s.openEnds() {
		far := s.towards(g, e)
		b, err := s.limit(far, s.x)
		_, undefined := errors.AsType[*asymptotic.UndefinedError](err)
		switch _, split := errors.AsType[*splitError](err); {
		case err == nil:
			kinds[e] = b.Kind
		case undefined && s.domain == Positive:
		case !split && s.grows(far, one(), s.x, asymptotic.Theta):
			kinds[e] = asymptotic.Finite
		default:
			return kinds, err
		}
	}
	return kinds, nil
}

// solvePiece finds when a piece with a positive a vanishes.
func (s *solver) solvePiece(p piece) (Result, error) {
	if !p.g.Has(s.x) {
		return s.solveFree(p)
	}
	if limit, ok := s.solvePower(p); ok {
		return s.combine([]Limit{limit}), nil
	}
	kinds, err := s.kindsOf(p.g)
	if err != nil {
		return Result{}, err
	}
	a, err := s.limit(p.a, s.n)
	if _, split := errors.AsType[*splitError](err); err != nil && (split || !s.atLeast(p.a, one(), s.n)) {
		return Result{}, err
	}
	if a.Kind == asymptotic.Zero {
		return s.keepSmall(p, kinds.with(asymptotic.PlusInfinity))
	}
	return s.makeSmall(p, kinds)
}

// solveFree decides a piece in which the unknown has no say.
func (s *solver) solveFree(p piece) (Result, error) {
	term := times(p.a, p.g)
	switch s.vanishes(term) {
	case asymptotic.False:
		return s.never(), nil
	case asymptotic.True:
		return Result{Kind: Always}, nil
	}
	_, err := s.limit(term, s.n)
	return Result{}, cmp.Or(err, fmt.Errorf("the limit of %s is not known", term.Unicode()))
}

func (s *solver) never() Result {
	return Result{Kind: Never, Reason: "one term of the gap stays away from 0 whatever " + s.unknown().Unicode() + " is"}
}

// solvePower solves a piece whose g is of the order of one power on the whole domain. That needs
// nothing of a, so it holds even where the parameters decide whether a vanishes.
func (s *solver) solvePower(p piece) (Limit, bool) {
	if s.signs(p.g) != expr.Greater || s.hasPole(p.g) {
		return Limit{}, false
	}
	ends := s.openEnds()
	order, err := s.order(s.towards(p.g, ends[0]), s.x)
	if err != nil {
		return Limit{}, false
	}
	fastest, rest, ok := polylog(order, s.x)
	if !ok || !isOne(rest) || LogDepth(fastest.Base, s.x) > 0 {
		return Limit{}, false
	}
	if len(ends) == 2 && !s.grows(p.g, s.towards(order, low), s.x, asymptotic.Theta) {
		return Limit{}, false
	}
	limit, err := s.invert(p.a, fastest, ends[0])
	return limit, err == nil
}

// keepSmall solves a piece whose a vanishes: g must not outgrow 1/a at the ends where it is unbounded.
func (s *solver) keepSmall(p piece, unbounded []end) (Result, error) {
	var limits []Limit
	for _, e := range unbounded {
		limit, err := s.solveEnd(p, e, true)
		if err != nil {
			return Result{}, err
		}
		limit.side = e
		if !limit.isExplicit() && len(unbounded) == 2 {
			limit.side = both
			return Result{Kind: Limited, Limits: []Limit{limit}}, nil
		}
		limits = append(limits, limit)
	}
	return s.combine(limits), nil
}

// makeSmall solves a piece whose a stays away from 0: the unknown must drive g to 0.
func (s *solver) makeSmall(p piece, kinds endKinds) (Result, error) {
	vanishing := kinds.with(asymptotic.Zero)
	switch signs := s.signs(p.g); {
	case signs != expr.Greater && nonNegative(signs) && len(vanishing) == 0 && core(p.g, s.x).Base.Op() == expr.OpLog:
		limit, err := s.restate(p.a, core(p.g, s.x))
		return Result{Kind: Limited, Limits: []Limit{limit}}, err
	case signs != expr.Greater:
		return Result{}, fmt.Errorf("the bound can vanish only where %s is near 0, which is no rate of growth", core(p.g, s.x).Base.Unicode())
	case len(vanishing) == 0:
		return s.never(), nil
	case len(vanishing) == 2:
		return Result{}, fmt.Errorf("both small and large values of %s make the bound vanish", s.unknown().Unicode())
	}
	limit, err := s.solveEnd(p, vanishing[0], false)
	limit.side = vanishing[0].opposite()
	return Result{Kind: Limited, Limits: []Limit{limit}}, err
}

// solveEnd solves a·g → 0 near an end at which g grows without bound, or else vanishes.
func (s *solver) solveEnd(p piece, e end, growing bool) (Limit, error) {
	if !growing && s.grows(p.a, one(), s.n, asymptotic.Theta) {
		return s.invert(one(), Power{s.unknown(), expr.Int(-1)}, e)
	}
	order, err := s.order(s.towards(p.g, e), s.x)
	if err != nil {
		return Limit{}, err
	}
	fastest, rest, ok := polylog(order, s.x)
	if ok && (s.domain != Positive || LogDepth(fastest.Base, s.x) == 0) {
		// At the edge of the condition the fastest factor is a power of a, so the logarithms of
		// the two are of one order.
		large := p.a
		if growing {
			large = reciprocal(p.a)
		}
		return s.invert(times(p.a, replaced(rest, fastest.Base, large)), fastest, e)
	}
	// A positive unknown keeps g as it was written: log(1 + x) and log x differ near 0.
	// So does a count, if a value at which only the order is 0 would meet the limit.
	written, simplest := core(p.g, s.x), core(order, s.x)
	if s.domain == Count && size(simplest.Base) < size(written.Base) && (growing || s.signs(simplest.Base) == expr.Greater && s.isDefinedAtOne(order)) {
		return s.restate(p.a, simplest)
	}
	return s.restate(p.a, written)
}

func (s *solver) isDefinedAtOne(g *expr.Expr) bool { return s.signs(s.at(g, one())) != anySign }

// invert solves a·yᵖ → 0, where y is the unknown or a logarithm of it, as seen from an end.
func (s *solver) invert(a *expr.Expr, y Power, e end) (Limit, error) {
	switch {
	case e == high:
	case LogDepth(y.Base, s.x) == 0:
		y.Exponent = expr.Neg(y.Exponent)
	default:
		y.Base = s.towards(y.Base, e)
	}
	limit, err := s.restate(a, y)
	if err != nil {
		return Limit{}, err
	}
	limit.side = low
	if limit.Right.Op() == expr.OpLittleO {
		limit.side = high
	}
	return limit, nil
}

// restate writes a·yᵖ → 0 as a limit on y.
func (s *solver) restate(a *expr.Expr, y Power) (Limit, error) {
	sign, err := s.sign(y.Exponent)
	if err != nil {
		return Limit{}, err
	}
	class := expr.OpLittleO
	if sign == expr.Less {
		class = expr.OpLittleOmega
	}
	bound, err := s.order(raise(a, expr.Neg(reciprocal(y.Exponent))), s.n)
	return Limit{Left: y.Base, Right: expr.New(class, bound)}, err
}
