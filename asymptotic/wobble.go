package asymptotic

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// maxMultiple is the largest k for which sin(k·x) is written in sin x and cos x.
const maxMultiple = 8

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
	of, from *form
	source   *expr.Expr
	variable string // the index of the sum
	kept     int    // the terms that come before a remainder

	shown      *expr.Expr // the formula of a number
	value, cos exact.Const
}

func (e *engine) intern(w wobble) *wobble {
	e.Spend(1 + len(e.wobbles)/8)
	for _, known := range e.wobbles {
		if known.kind == w.kind && known.kept == w.kept && known.of.same(w.of) && known.from.same(w.from) &&
			known.variable == w.variable && sameFunction(known.source, w.source) {
			return known
		}
	}
	switch w.kind {
	case spinning:
		w.value, w.cos = e.Angle(e.shortFormula(w.of, func(x *expr.Expr) *expr.Expr { return x }))
	case fractional:
		w.value = e.Fraction(e.shortFormula(w.of, func(x *expr.Expr) *expr.Expr { return expr.Sub(x, expr.New(expr.OpFloor, x)) }))
	case fadingRest:
		w.value = e.Fading()
	case boundedRest, positiveRest:
		w.value = e.Bounded(w.kind == positiveRest)
	default:
		w.value = e.Unknown(w.kind == positiveValue, w.shown)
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
func (e *engine) shortFormula(f *form, around func(*expr.Expr) *expr.Expr) func() *expr.Expr {
	return func() *expr.Expr {
		if f.wobbles {
			return nil
		}
		if x := e.formula(f); x != nil {
			return around(x)
		}
		return nil
	}
}

// refined asks for the expression to be read again, now that a part which was read before can be
// written in finer ones.
type refined struct{}

// spin returns the sine and cosine of an unbounded angle. Small multiples of one angle share its
// symbols, so that sin 2n − 2·sin n·cos n is zero by structure.
func (r *reader) spin(angle *form, d density) rotation {
	angle, sign := r.oriented(angle)
	unit, multiple := r.unitAngle(angle)
	p := r.pin(r.intern(wobble{kind: spinning, of: unit}), d)
	return r.repeated(rotation{r.scale(constant(p.value), sign), constant(p.cos)}, multiple)
}

// unitAngle returns the known angle of which this one is a small multiple, or else itself.
func (e *engine) unitAngle(angle *form) (unit *form, multiple int) {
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
		unit = e.scale(e.wobbles[finer].of, exact.Ratio(1, parts))
		e.wobbles = slices.Delete(e.wobbles, finer, finer+1)
		e.intern(wobble{kind: spinning, of: unit})
		panic(refined{})
	}
	return angle, 1
}

func (e *engine) smallRatio(f, g *form) (num, den int, found bool) {
	if sign, _ := e.KnownSign(g.terms[0].coef); sign == 0 || f.terms[0].order(g.terms[0].monomial) != 0 {
		return 0, 0, false
	}
	ratio, rational := e.Div(f.terms[0].coef, g.terms[0].coef).Rat()
	num, smallNum := ratio.Num().Int()
	den, smallDen := ratio.Den().Int()
	found = rational && smallNum && smallDen && num > 0 && max(num, den) <= maxMultiple
	return num, den, found && f.same(e.scale(g, exact.Rational(ratio)))
}
