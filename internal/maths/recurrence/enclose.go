package recurrence

// The facts about an orbit that intervals prove, on ranges where the engine's signs do not reach.

import (
	"math"
	"math/big"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/certify"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

const (
	precision interval.Prec = 512
	// orbitSteps is how far an orbit is followed before its limit is guessed.
	orbitSteps = 120
	// maxFlatness bounds the order to which a function may vanish at 0.
	maxFlatness = 5
	// maxHalvings bounds how often a range is cut in two.
	maxHalvings = 10
)

// enclosure returns a function that encloses e on a range of x, if e is bounded there.
func (s *solver) enclosure(e, x *expr.Expr) func(interval.Interval) (interval.Interval, bool) {
	f, err := certify.New(s.ctx, precision).Function(e, x.Name())
	return func(over interval.Interval) (interval.Interval, bool) {
		if err != nil {
			return interval.Interval{}, false
		}
		box, failed := f.Range(over, precision)
		return box, failed == nil && box.Bounded()
	}
}

// enclosedPositive proves e > 0 on (0, start]. Near 0 it uses the first derivative that is not 0 there.
func (s *solver) enclosedPositive(o orbit, e *expr.Expr) bool {
	top, ok := s.enclosure(o.start, o.x)(interval.Int(0))
	lowest := e
	for flatness := 0; ok && s.proves(against0(substitute(lowest, o.x, integer(0)), expr.Equal), nil); flatness++ {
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

// settle proves that an orbit tends to a fixed point: it enters a range round that point on which
// the map contracts. Numbers only suggest the point, which is then put into the map exactly.
func (s *solver) settle(o orbit) sequence {
	if s.proves(against0(expr.Sub(substitute(o.next, o.x, o.start), o.start), expr.Equal), nil) {
		s.tell("The start is a fixed point, so %s never moves", s.shown())
		return sequence{form: o.start, exact: true}
	}
	at, ok := s.enclosure(o.start, o.x)(interval.Int(0))
	step, slope := s.enclosure(o.next, o.x), derivative(o.next, o.x)
	for i := 0; ok && i < orbitSteps && at.Magnitude() < 64; i++ {
		at, ok = step(at)
	}
	if !ok || slope == nil {
		exact.Stuck("cannot tell where %s goes", s.shown())
	}
	for _, point := range simpleNumbersNear(at.Lo().Float64()) {
		centre, ok := s.enclosure(point, o.x)(interval.Int(0))
		if !ok || !s.proves(against0(expr.Sub(substitute(o.next, o.x, point), point), expr.Equal), nil) {
			continue
		}
		around := precision.Add(centre, precision.Sub(at, centre).PlusMinus())
		if box, ok := s.enclosure(slope, o.x)(around); ok && box.Abs().Below(interval.Int(1)) {
			s.tell("The sequence enters a range round the fixed point %s on which each step contracts, so it tends there", point.Unicode())
			return sequence{form: expr.Add(point, expr.New(expr.OpLittleO, integer(1)))}
		}
	}
	exact.Stuck("no fixed point with a closed form was proved to attract %s", s.shown())
	return sequence{}
}

// simpleNumbersNear returns the roots of small linear and quadratic equations that lie close to x.
func simpleNumbersNear(x float64) (found []*expr.Expr) {
	const largest, closeness, most = 12, 1e-5, 4
	whole := func(y float64) (int64, bool) {
		return int64(math.Round(y)), math.Abs(y-math.Round(y)) < closeness && math.Abs(y) < 1e9
	}
	for q := int64(1); q <= largest*largest; q++ {
		if p, ok := whole(float64(q) * x); ok {
			return []*expr.Expr{expr.Rat(big.NewRat(p, q))}
		}
	}
	// a·x² − b·x = c
	for a := int64(1); a <= largest; a++ {
		for b := int64(-largest); b <= largest && len(found) < most; b++ {
			if c, ok := whole(float64(a)*x*x - float64(b)*x); ok && b*b+4*a*c > 0 {
				root := expr.New(expr.OpSqrt, expr.Int(b*b+4*a*c))
				if float64(2*a)*x < float64(b) {
					root = expr.Neg(root)
				}
				found = append(found, expr.Div(expr.Add(expr.Int(b), root), expr.Int(2*a)))
			}
		}
	}
	return found
}

// derivative returns that of e by x, or nil if e holds a function that has no rule here.
func derivative(e, x *expr.Expr) *expr.Expr {
	if !e.Has(x.Name()) {
		return integer(0)
	}
	if e.Op() == expr.OpSymbol {
		return integer(1)
	}
	one, u := integer(1), e.Arg(0)
	square := func(v *expr.Expr) *expr.Expr { return expr.Pow(v, integer(2)) }
	var partials []*expr.Expr
	switch e.Op() {
	case expr.OpAdd:
		partials = []*expr.Expr{one, one}
	case expr.OpSub:
		partials = []*expr.Expr{one, integer(-1)}
	case expr.OpNeg:
		partials = []*expr.Expr{integer(-1)}
	case expr.OpMul:
		partials = []*expr.Expr{e.Arg(1), u}
	case expr.OpDiv:
		partials = []*expr.Expr{expr.Div(one, e.Arg(1)), expr.Neg(expr.Div(u, square(e.Arg(1))))}
	case expr.OpPow:
		lowered := expr.Mul(e.Arg(1), expr.Pow(u, expr.Sub(e.Arg(1), one)))
		if power, whole := asInteger(e.Arg(1)); whole && power == 1 {
			lowered = one
		} else if whole {
			lowered = expr.Mul(e.Arg(1), expr.Pow(u, integer(power-1)))
		}
		partials = []*expr.Expr{lowered, expr.Mul(e, logOf(u))}
	case expr.OpSqrt:
		partials = []*expr.Expr{expr.Div(one, expr.Mul(integer(2), e))}
	case expr.OpExp:
		partials = []*expr.Expr{e}
	case expr.OpLog:
		partials = []*expr.Expr{expr.Div(one, u)}
	case expr.OpSin:
		partials = []*expr.Expr{expr.New(expr.OpCos, u)}
	case expr.OpCos:
		partials = []*expr.Expr{expr.Neg(expr.New(expr.OpSin, u))}
	case expr.OpAtan:
		partials = []*expr.Expr{expr.Div(one, expr.Add(one, square(u)))}
	case expr.OpTanh:
		partials = []*expr.Expr{expr.Sub(one, square(e))}
	default:
		return nil
	}
	var parts []*expr.Expr
	for i, partial := range partials {
		switch inner := derivative(e.Arg(i), x); {
		case inner == nil:
			return nil
		case is(inner, 1):
			parts = append(parts, partial)
		case !is(inner, 0):
			parts = append(parts, expr.Mul(partial, inner))
		}
	}
	return total(parts, func(part *expr.Expr) *expr.Expr { return part })
}
