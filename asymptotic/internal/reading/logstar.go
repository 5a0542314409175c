package reading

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
func (r *Reader) logStar(x, base *series.Form) *series.Form {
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

func (e *Engine) logTo(base, x *series.Form) *series.Form { return e.Div(e.Log(x), e.Log(base)) }

// boundedStar takes a bounded x for which no number of steps can be named.
func (e *Engine) boundedStar(x, base *series.Form, aboveOne bool) *series.Form {
	w := Wobble{Kind: BoundedRest, Of: x, From: base}
	switch shown := e.Formula(x); {
	case aboveOne && x.Top == nil && !x.Wobbles && shown != nil:
		w.Kind, w.Shown = PositiveValue, expr.New(expr.OpLogStar, shown, e.Formula(base))
	case aboveOne:
		w.Kind = PositiveRest
	}
	return series.Constant(e.Remainder(w))
}

// starOf relates log* of a rung to one that has been met. Two rungs of one depth lie within one
// logarithm of each other, so their values differ by 0 or 1. A change of base adds something bounded.
func (e *Engine) starOf(x series.Rung, base *series.Form) *series.Form {
	e.Irregular = true
	root, scale, first := e.Star(x.Tier, base)
	at := slices.IndexFunc(e.stars, func(s star) bool { return s.Tier == x.Tier && s.base.Same(base) })
	if at < 0 {
		if !first.Same(base) {
			scale = e.Add(scale, series.Constant(e.Remainder(Wobble{Kind: BoundedRest, Of: root, From: base})))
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
func (e *Engine) rungAbove(x, y series.Rung, base *series.Form) *series.Form {
	if x.Depth > y.Depth {
		return e.Neg(e.rungAbove(y, x, base))
	}
	for range y.Depth - x.Depth {
		x.Form = e.logTo(base, x.Form)
	}
	return e.Sub(x.Form, y.Form)
}

// logStarBracket needs no domain, since log* is 0 up to 1 and never falls.
func (s Squeezer) logStarBracket(x Bracket, base *series.Form) Bracket {
	at := func(end Bound) Bracket {
		if end.Infinite > 0 {
			return Bracket{end, end}
		}
		value := s.logStar(s.Greater(end, Bound{Form: series.Zero()}).Form, base)
		if !value.Wobbles {
			return ExactBracket(value)
		}
		if around, found := s.aroundLead(value); found {
			return around
		}
		return Bracket{Bound{Form: series.Zero()}, Bound{Infinite: 1}}
	}
	return Bracket{at(x.Low).Low, at(x.High).High}
}
