package asymptotic

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

type wobbleKind uint8

const (
	spinning     wobbleKind = iota // the sine and cosine of an unbounded angle
	fractional                     // the fractional part of an unbounded form
	fadingRest                     // tends to 0
	boundedRest                    // is bounded
	positiveRest                   // is bounded, and stays away from 0
	unknownValue                   // is a number
	positiveValue
)

// wobble is an interned bounded sequence, or unknown number, so that equal ones cancel.
type wobble struct {
	// Its identity: the form that it belongs to and, for a sum or a sequence, the tree.
	kind     wobbleKind
	of, from *series.Form
	source   *expr.Expr
	variable string // the index of the sum
	kept     int    // the terms that come before a remainder

	shown      *expr.Expr // the formula of a number
	value, cos exact.Const
}

func (e *engine) intern(w wobble) *wobble {
	e.Spend(1 + len(e.wobbles)/8)
	for _, known := range e.wobbles {
		if known.kind == w.kind && known.kept == w.kept && known.of.Same(w.of) && known.from.Same(w.from) &&
			known.variable == w.variable && sameFunction(known.source, w.source) {
			return known
		}
	}
	switch w.kind {
	case spinning:
		w.value, w.cos = e.Field.Angle(e.shortFormula(w.of, func(x *expr.Expr) *expr.Expr { return x }))
	case fractional:
		w.value = e.Field.Fraction(e.shortFormula(w.of, func(x *expr.Expr) *expr.Expr { return expr.Sub(x, expr.New(expr.OpFloor, x)) }))
	case fadingRest:
		w.value = e.Field.Fading()
	case boundedRest, positiveRest:
		w.value = e.Field.Bounded(w.kind == positiveRest)
	default:
		w.value = e.Field.Unknown(w.kind == positiveValue, w.shown)
	}
	e.irregular = e.irregular || w.value.Wobbles()
	e.wobbles = append(e.wobbles, &w)
	return &w
}

// sameFunction is sameTree, except that two equal classes are independent.
func sameFunction(a, b *expr.Expr) bool { return a == b || sameTree(a, b) && !a.Any(isClass) }

func (e *engine) remainder(w wobble) exact.Const { return e.intern(w).value }

// shortFormula shows a wobble by its argument, unless that holds wobbles in turn: nested floors
// would double in length at each level.
func (e *engine) shortFormula(f *series.Form, around func(*expr.Expr) *expr.Expr) func() *expr.Expr {
	return func() *expr.Expr {
		if f.Wobbles {
			return nil
		}
		if x := e.Formula(f); x != nil {
			return around(x)
		}
		return nil
	}
}

// spin returns the sine and cosine of an unbounded angle. Small multiples of one angle share its
// symbols, so that sin 2n − 2·sin n·cos n is zero by structure.
func (r *reader) spin(angle *series.Form, d density) series.Rotation {
	angle, sign := r.Oriented(angle)
	unit, multiple := r.unitAngle(angle)
	p := r.pin(r.intern(wobble{kind: spinning, of: unit}), d)
	return r.Repeated(series.Rotation{Sin: r.Scale(series.Constant(p.value), sign), Cos: series.Constant(p.cos)}, multiple)
}

// unitAngle returns the known angle of which this one is a small multiple, or else itself.
func (e *engine) unitAngle(angle *series.Form) (unit *series.Form, multiple int) {
	finer, parts := -1, 0
	for i, known := range e.wobbles {
		if known.kind != spinning {
			continue
		}
		num, den, related := e.smallRatio(angle, known.of)
		if related && den == 1 {
			return known.of, num
		}
		if related {
			finer, parts = i, den
		}
	}
	if finer >= 0 {
		unit = e.Scale(e.wobbles[finer].of, exact.Ratio(1, parts))
		e.wobbles = slices.Delete(e.wobbles, finer, finer+1)
		e.intern(wobble{kind: spinning, of: unit})
		panic(&exact.Failure{Kind: exact.Refined})
	}
	return angle, 1
}

func (e *engine) smallRatio(f, g *series.Form) (num, den int, found bool) {
	if sign, _ := e.Field.KnownSign(g.Terms[0].Coef); sign == 0 || f.Terms[0].Order(g.Terms[0].Monomial) != 0 {
		return 0, 0, false
	}
	ratio, rational := e.Field.Div(f.Terms[0].Coef, g.Terms[0].Coef).Rat()
	num, smallNum := ratio.Num().Int()
	den, smallDen := ratio.Den().Int()
	found = rational && smallNum && smallDen && num > 0 && max(num, den) <= series.MaxMultiple
	return num, den, found && f.Same(e.Scale(g, exact.Rational(ratio)))
}

// rotate takes any angle: whole turns drop out, and what is left of its unbounded part wobbles.
func (r *reader) rotate(angle *series.Form) series.Rotation {
	turn := r.Field.Mul(exact.Int(2), r.Field.Pi())
	w := r.wind(r.Scale(angle, r.Field.Inv(turn)))
	bounded := r.RotateBounded(r.Scale(w.bounded, turn))
	if w.drift.Empty() {
		return bounded
	}
	return r.Then(r.spin(r.Scale(w.drift, turn), w.density), bounded)
}
