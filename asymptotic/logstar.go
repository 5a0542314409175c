package asymptotic

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// star says that log* of a rung, to the base, has a value.
type star struct {
	series.Rung
	base, value *series.Form
}

// logStar uses log* x = 1 + log*(log x) until x is at most 1 or grows like an iterated logarithm.
func (r *reader) logStar(x, base *series.Form) *series.Form {
	b, steady := base.Constant()
	if !steady || b.Wobbles() || r.Formula(base) == nil || r.Field.Sign(r.Field.Sub(r.Field.Log(b), r.Field.Exp(exact.Int(-1)))) <= 0 {
		exact.Stuck("the base of log* is not a constant above exp(1/e), and the logarithms may never reach 1")
	}
	for steps := 0; ; steps, x = steps+1, r.logTo(base, x) {
		side, known := r.EventualSign(r.Plus(x, -1))
		if known && side <= 0 {
			return series.Integer(steps)
		}
		if t := r.Lead(x); r.Growth(t.Monomial) <= 0 {
			if _, _, numeric := r.Field.Range(t.Coef); !numeric || !known {
				return r.Plus(r.boundedStar(x, base, known), steps)
			}
		} else if rung, found := r.RungOf(x); found && r.Sign(x) > 0 {
			return r.Plus(r.starOf(rung, base), steps)
		}
	}
}

func (e *engine) logTo(base, x *series.Form) *series.Form { return e.Div(e.Log(x), e.Log(base)) }

// boundedStar takes a bounded x for which no number of steps can be named.
func (e *engine) boundedStar(x, base *series.Form, aboveOne bool) *series.Form {
	w := wobble{kind: boundedRest, of: x, from: base}
	switch shown := e.Formula(x); {
	case aboveOne && x.Top == nil && !x.Wobbles && shown != nil:
		w.kind, w.shown = positiveValue, expr.New(expr.OpLogStar, shown, e.Formula(base))
	case aboveOne:
		w.kind = positiveRest
	}
	return series.Constant(e.remainder(w))
}

// starOf relates log* of a rung to one that has been met. Two rungs of one depth lie within one
// logarithm of each other, so their values differ by 0 or 1. A change of base adds something bounded.
func (e *engine) starOf(x series.Rung, base *series.Form) *series.Form {
	e.irregular = true
	root, scale, first := e.Star(x.Tier, base)
	at := slices.IndexFunc(e.stars, func(s star) bool { return s.Tier == x.Tier && s.base.Same(base) })
	if at < 0 {
		if !first.Same(base) {
			scale = e.Add(scale, series.Constant(e.remainder(wobble{kind: boundedRest, of: root, from: base})))
		}
		at, e.stars = len(e.stars), append(e.stars, star{series.Rung{Form: root, Tier: x.Tier}, base, scale})
	}
	for _, known := range e.stars[at:] {
		if known.Tier == x.Tier && known.base.Same(base) && e.IsZero(e.rungAbove(x, known.Rung, base)) {
			return e.Plus(known.value, known.Depth-x.Depth)
		}
	}
	var excess exact.Const
	if side, known := e.EventualSign(e.rungAbove(x, e.stars[at].Rung, base)); known {
		excess = e.Field.Mul(exact.Int(side), e.Field.Fraction(func() *expr.Expr { return nil }))
	} else {
		excess = e.Field.Bounded(false)
	}
	value := e.Add(e.Plus(e.stars[at].value, -x.Depth), series.Constant(excess))
	e.stars = append(e.stars, star{x, base, value})
	return value
}

// rungAbove returns x − y, once logarithms have brought them to one depth.
func (e *engine) rungAbove(x, y series.Rung, base *series.Form) *series.Form {
	if x.Depth > y.Depth {
		return e.Neg(e.rungAbove(y, x, base))
	}
	for range y.Depth - x.Depth {
		x.Form = e.logTo(base, x.Form)
	}
	return e.Sub(x.Form, y.Form)
}

// logStarBracket needs no domain, since log* is 0 up to 1 and never falls.
func (s squeezer) logStarBracket(x bracket, base *series.Form) bracket {
	at := func(end bound) bracket {
		if end.infinite > 0 {
			return bracket{end, end}
		}
		value := s.logStar(s.greater(end, bound{Form: series.Zero()}).Form, base)
		if !value.Wobbles {
			return exactBracket(value)
		}
		if around, found := s.aroundLead(value); found {
			return around
		}
		return bracket{bound{Form: series.Zero()}, bound{infinite: 1}}
	}
	return bracket{at(x.low).low, at(x.high).high}
}
