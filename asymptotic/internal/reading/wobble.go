package reading

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// WobbleKind says what is known of a wobble.
type WobbleKind uint8

// The kinds of wobble.
const (
	Spinning     WobbleKind = iota // the sine and cosine of an unbounded angle
	fractional                     // the fractional part of an unbounded form
	FadingRest                     // tends to 0
	BoundedRest                    // is bounded
	PositiveRest                   // is bounded, and stays away from 0
	UnknownValue                   // is a number
	PositiveValue
)

// Wobble is an interned bounded sequence, or unknown number, so that equal ones cancel.
type Wobble struct {
	// Its identity: the form that it belongs to and, for a sum or a sequence, the tree.
	Kind     WobbleKind
	Of, From *series.Form
	Source   *expr.Expr
	Variable string // the index of the sum
	Kept     int    // the terms that come before a remainder

	Shown      *expr.Expr // the formula of a number
	Value, Cos exact.Const
}

func (e *Engine) intern(w Wobble) *Wobble {
	e.Spend(1 + len(e.Wobbles)/8)
	for _, known := range e.Wobbles {
		if known.Kind == w.Kind && known.Kept == w.Kept && known.Of.Same(w.Of) && known.From.Same(w.From) &&
			known.Variable == w.Variable && sameFunction(known.Source, w.Source) {
			return known
		}
	}
	switch w.Kind {
	case Spinning:
		w.Value, w.Cos = e.Field.Angle(e.shortFormula(w.Of, func(x *expr.Expr) *expr.Expr { return x }))
	case fractional:
		w.Value = e.Field.Fraction(e.shortFormula(w.Of, func(x *expr.Expr) *expr.Expr { return expr.Sub(x, expr.New(expr.OpFloor, x)) }))
	case FadingRest:
		w.Value = e.Field.Fading()
	case BoundedRest, PositiveRest:
		w.Value = e.Field.Bounded(w.Kind == PositiveRest)
	default:
		w.Value = e.Field.Unknown(w.Kind == PositiveValue, w.Shown)
	}
	e.Irregular = e.Irregular || w.Value.Wobbles()
	e.Wobbles = append(e.Wobbles, &w)
	return &w
}

// sameFunction is SameTree, except that two equal classes are independent.
func sameFunction(a, b *expr.Expr) bool { return a == b || op.SameTree(a, b) && !op.HasClass(a) }

// Remainder returns the one constant that stands for w.
func (e *Engine) Remainder(w Wobble) exact.Const { return e.intern(w).Value }

// shortFormula shows a wobble by its argument, unless that holds wobbles in turn: nested floors
// would double in length at each level.
func (e *Engine) shortFormula(f *series.Form, around func(*expr.Expr) *expr.Expr) func() *expr.Expr {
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
func (r *Reader) spin(angle *series.Form, d density) series.Rotation {
	angle, sign := r.Oriented(angle)
	unit, multiple := r.unitAngle(angle)
	p := r.pin(r.intern(Wobble{Kind: Spinning, Of: unit}), d)
	return r.Repeated(series.Rotation{Sin: r.Scale(series.Constant(p.value), sign), Cos: series.Constant(p.cos)}, multiple)
}

// unitAngle returns the known angle of which this one is a small multiple, or else itself.
func (e *Engine) unitAngle(angle *series.Form) (unit *series.Form, multiple int) {
	finer, parts := -1, 0
	for i, known := range e.Wobbles {
		if known.Kind != Spinning {
			continue
		}
		num, den, related := e.smallRatio(angle, known.Of)
		if related && den == 1 {
			return known.Of, num
		}
		if related {
			finer, parts = i, den
		}
	}
	if finer >= 0 {
		unit = e.Scale(e.Wobbles[finer].Of, exact.Ratio(1, parts))
		e.Wobbles = slices.Delete(e.Wobbles, finer, finer+1)
		e.intern(Wobble{Kind: Spinning, Of: unit})
		panic(&exact.Failure{Kind: exact.Refined})
	}
	return angle, 1
}

func (e *Engine) smallRatio(f, g *series.Form) (num, den int, found bool) {
	if sign, _ := e.Field.KnownSign(g.Terms[0].Coef); sign == 0 || f.Terms[0].Order(g.Terms[0].Monomial) != 0 {
		return 0, 0, false
	}
	ratio, rational := e.Field.Div(f.Terms[0].Coef, g.Terms[0].Coef).Rat()
	num, smallNum := ratio.Num().Int()
	den, smallDen := ratio.Den().Int()
	found = rational && smallNum && smallDen && num > 0 && max(num, den) <= series.MaxMultiple
	return num, den, found && f.Same(e.Scale(g, exact.Rational(ratio)))
}

// Rotate takes any angle: whole turns drop out, and what is left of its unbounded part wobbles.
func (r *Reader) Rotate(angle *series.Form) series.Rotation {
	turn := r.Field.Mul(exact.Int(2), r.Field.Pi())
	w := r.wind(r.Scale(r.lessKnownTurns(angle), r.Field.Inv(turn)))
	bounded := r.RotateBounded(r.Scale(w.bounded, turn))
	if w.drift.Empty() {
		return bounded
	}
	return r.Then(r.spin(r.Scale(w.drift, turn), w.density), bounded)
}

// lessKnownTurns takes the turns off each term m·θ·nᵏ of an angle, where the region says that cos θ is ±1.
func (r *Reader) lessKnownTurns(angle *series.Form) *series.Form {
	for _, t := range angle.Terms {
		if _, polynomial := r.degree(t.Monomial); !t.Coef.Parametric() || t.Coef.Wobbles() || len(t.Monomial) > 0 && (r.Continuous || !polynomial) {
			continue
		}
		for _, part := range t.Coef.Terms() {
			if halves, known := r.halfTurnsIn(part); known {
				angle = r.Add(angle, r.Scale(t.Form(), r.Field.Sub(r.Field.Mul(exact.Int(halves), r.Field.Pi()), part)))
			}
		}
	}
	return angle
}

// halfTurnsIn returns how many half turns an angle makes, up to whole turns.
func (r *Reader) halfTurnsIn(angle exact.Const) (halves int, known bool) {
	const maxMultiple = 4
	for m := 1; m <= maxMultiple && angle.Parametric(); m++ {
		cos := r.RotateBounded(series.Constant(r.Field.Div(angle, exact.Int(m)))).Cos
		for odd := range 2 {
			if r.Field.Signs(r.Plus(cos, 2*odd-1).ConstantTerm()) == expr.Equal {
				return m * odd, true
			}
		}
	}
	return 0, false
}
