package recurrence

// The facts about an orbit that intervals prove, on ranges where the engine's signs do not reach.

import (
	"math"
	"math/big"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/certify"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

const (
	precision interval.Prec = 512
	// orbitSteps is how far an orbit is followed before it must have settled.
	orbitSteps = 120
	// slackBits says how far below 1 the slope of a contraction must stay.
	slackBits = 6
	// maxFlatness bounds the order to which a function may vanish at 0.
	maxFlatness = 5
	// maxHalvings bounds how often a range is cut in two.
	maxHalvings = 10
)

// enclosure returns a function that encloses e on a range of x, if e is bounded there.
func (s *solver) enclosure(e, x *expr.Expr) func(interval.Interval) (interval.Interval, bool) {
	var f certify.Function
	failure := exact.Try(func() { f = certify.New(s.ctx, precision).Function(e, x.Name()) })
	return func(over interval.Interval) (box interval.Interval, bounded bool) {
		if failure == nil {
			exact.Try(func() { box, _ = f.Range(over, precision) })
		}
		return box, box.Bounded()
	}
}

// enclosedPositive proves e > 0 on (0, start]. Near 0 it uses the first derivative that is not 0 there.
func (s *solver) enclosedPositive(o orbit, e *expr.Expr) bool {
	top, ok := s.enclosure(o.start, o.x)(interval.Int(0))
	lowest := e
	for flatness := 0; ok && s.proves(op.With(lowest, o.x.Name(), integer(0)), expr.Equal); flatness++ {
		lowest = derivative(lowest, o.x)
		ok = lowest != nil && flatness < maxFlatness
	}
	if !ok {
		return false
	}
	nearZero, anywhere := s.enclosure(lowest, o.x), s.enclosure(e, o.x)
	var positive func(lo, hi interval.Interval, halvings int) bool
	positive = func(lo, hi interval.Interval, halvings int) bool {
		over, f := interval.Hull(lo, hi), anywhere
		if lo.HasZero() {
			f = nearZero
		}
		if box, ok := f(over); ok && box.Positive() {
			return true
		}
		middle := precision.Add(lo, hi).Scale(-1)
		return halvings < maxHalvings && positive(lo, middle, halvings+1) && positive(middle, hi, halvings+1)
	}
	return positive(interval.Int(0), top, 0)
}

// settle proves that an orbit enters a range that the map contracts into itself, and so tends to the
// one fixed point there.
func (s *solver) settle(o orbit, fixedPoints []*expr.Expr) sequence {
	at, ok := s.enclosure(o.start, o.x)(interval.Int(0))
	step, slope := s.enclosure(o.next, o.x), derivative(o.next, o.x)
	before := at
	for i := 0; ok && i < orbitSteps; i++ {
		before = at
		at, ok = step(at)
		ok = ok && at.Magnitude() < 64
	}
	var around, steepness interval.Interval
	if ok = ok && slope != nil; ok {
		// With a slope below 1 − 2⁻ᵏ, the steps still to come add up to less than 2ᵏ times this one.
		around = precision.Add(before, precision.Sub(at, before).PlusMinus().Scale(slackBits))
		steepness, ok = s.enclosure(slope, o.x)(around)
	}
	if !ok || !steepness.Abs().Below(precision.Sub(interval.Int(1), interval.Int(1).Scale(-slackBits))) {
		exact.Stuck("no fixed point was proved to attract %s", s.shown())
	}
	const manyDivisors = 5040
	if fraction := expr.Rat(big.NewRat(int64(math.Round(at.Lo().Float64()*manyDivisors)), manyDivisors)); s.isFixed(o, fraction) {
		fixedPoints = append(fixedPoints, fraction)
	}
	for _, point := range fixedPoints {
		if box, ok := s.enclosure(point, o.x)(interval.Int(0)); ok && around.Lo().Cmp(box.Lo()) <= 0 && box.Hi().Cmp(around.Hi()) <= 0 {
			s.tell("The sequence enters a range round the fixed point %s on which each step contracts, so it tends there", point.Unicode())
			return approaching(point)
		}
	}
	sign, _ := around.Sign()
	// Each end moves out by more than its rounding to nine digits takes.
	around = precision.Add(around, around.PlusMinus().Scale(-26))
	s.tell("The sequence enters a range on which each step contracts, so it tends to the one fixed point there. "+
		"No closed form was found for that, but it lies between %.9g and %.9g", around.Lo().Float64(), around.Hi().Float64())
	return sequence{form: estimate{order: integer(1), sign: sign}.form()}
}

// derivative returns that of e by x, or nil if e is no elementary function of x.
func derivative(e, x *expr.Expr) *expr.Expr {
	slope, ok := shape.Plain().Derivative(shape.Plain().Of(e), x.Name())
	if !ok {
		return nil
	}
	return slope.Expr()
}
