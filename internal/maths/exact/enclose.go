package exact

import (
	"maps"
	"slices"

	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

const (
	lowPrecision  = 64
	highPrecision = 4096
	// maxBoxes bounds the pieces into which the ranges of bounded sequences are cut.
	maxBoxes = 128
	// maxRanging is the number of sequences beyond which so few boxes are no use.
	maxRanging = 3
	// narrowestBox is the binary exponent of the width at which cutting stops.
	narrowestBox = -5
	// probes is the number of points that are tried before any box.
	probes = 4
	// fullTurn is a whole number above 2π.
	fullTurn = 7
)

// encloser computes intervals at one precision, and remembers those of the symbols that it has met.
type encloser struct {
	*Field
	prec   interval.Prec
	values map[*symbol]interval.Interval
}

// Enclose returns an interval that holds all values of c. It is invalid if c holds a parameter or an unknown.
func (f *Field) Enclose(c Const, prec interval.Prec) interval.Interval {
	return encloser{f, prec, map[*symbol]interval.Interval{}}.sum(c)
}

func (r Rat) enclose(p interval.Prec) interval.Interval {
	switch num, den := r.parts(); {
	case r.large != nil:
		return p.Rat(r.large)
	case den == 1:
		return interval.Int(num)
	default:
		return p.Div(interval.Int(num), interval.Int(den))
	}
}

func (e encloser) sum(c Const) interval.Interval {
	total := interval.Int(0)
	for _, t := range c.terms() {
		e.Spend((1 + len(t.monomial)) * int(e.prec) / 8)
		product := t.coef.enclose(e.prec)
		for _, p := range t.monomial {
			product = e.prec.Mul(product, e.power(p))
		}
		total = e.prec.Add(total, product)
	}
	return total
}

func (e encloser) power(p power) interval.Interval {
	if p.kind == kindExp && !p.exponent.is(1) {
		// A power of an enclosure of e would lose as many bits as the exponent has.
		e.spendOnFunction(1)
		w := e.prec + interval.Prec(min(p.exponent.bits(), highPrecision))
		return e.prec.Exp(w.Mul(e.sum(p.arg), p.exponent.enclose(w)))
	}
	value, known := e.values[p.symbol]
	if !known {
		value = e.symbol(p.symbol)
		e.values[p.symbol] = value
	}
	switch {
	case p.exponent.is(1):
		return value
	case p.exponent.IsInt():
		return e.prec.PowInt(value, p.exponent.Big().Num())
	}
	e.spendOnFunction(1)
	return e.prec.Pow(value, p.exponent.enclose(e.prec))
}

func (e encloser) spendOnFunction(weight int) {
	words := int(e.prec) / 64
	e.Spend(weight * (50*words + words*words))
}

func (e encloser) symbol(s *symbol) interval.Interval {
	p, arg := e.prec, e.sum(s.arg)
	if s.kind >= kindGamma {
		e.spendOnFunction(int(p) / 16)
	} else if s.kind >= kindExp {
		e.spendOnFunction(1)
	}
	switch s.kind {
	case kindFraction, kindAngle:
		return s.wholeRange()
	case kindOpaque:
		return s.enclose(p)
	case kindPi:
		return p.Pi()
	case kindEulerGamma:
		return p.EulerGamma()
	case kindPrime, kindBase:
		return arg
	case kindExp:
		return p.Exp(arg)
	case kindLog:
		return p.Log(arg)
	case kindSin:
		return interval.Intersect(p.Sin(arg), interval.Int(1).PlusMinus())
	case kindCos:
		return interval.Intersect(p.Cos(arg), interval.Int(1).PlusMinus())
	case kindAtan:
		return interval.Intersect(p.Atan(arg), p.Pi().Scale(-1).PlusMinus())
	case kindAbs:
		return arg.Abs()
	case kindFloor:
		return interval.Hull(p.Sub(arg, interval.Int(1)), arg)
	case kindCeil:
		return interval.Hull(arg, p.Add(arg, interval.Int(1)))
	case kindLambertW:
		return p.LambertW(arg)
	case kindLambertWLower:
		return p.LambertWLower(arg)
	case kindGamma:
		return p.Gamma(arg)
	case kindHarmonic:
		return p.Add(p.Digamma(p.Add(arg, interval.Int(1))), p.EulerGamma())
	case kindZeta:
		return p.Hurwitz(arg, e.sum(s.shift))
	}
	return interval.Interval{}
}

func (s *symbol) wholeRange() interval.Interval {
	if s.kind == kindAngle {
		return interval.Hull(interval.Int(0), interval.Int(fullTurn))
	}
	return interval.Hull(interval.Int(0), interval.Int(1))
}

// signByIntervals returns the sign of c if a quick enclosure shows it, or else 0.
func (f *Field) signByIntervals(c Const) int {
	if c.sum == nil {
		return c.rat.Sign()
	}
	if sign := f.signByTerms(c.sum.terms); sign != 0 {
		return sign
	}
	if sign, _ := f.Enclose(c, lowPrecision).Sign(); sign != 0 || !c.Wobbles() {
		return sign
	}
	return f.signByBisection(c)
}

// box holds a range for each fraction and angle in a constant.
type box [maxRanging]interval.Interval

// signOn returns the sign of c while the ranging symbols lie in a box, or 0 if that shows none.
func (e encloser) signOn(c Const, ranging []*symbol, ranges box) int {
	maps.DeleteFunc(e.values, func(s *symbol, _ interval.Interval) bool { return s.traits&wobbly != 0 })
	for i, s := range ranging {
		e.values[s] = ranges[i]
	}
	sign, _ := e.sum(c).Sign()
	return sign
}

// signByBisection cuts the ranges of the fractions and angles in c until each box has a sign.
func (f *Field) signByBisection(c Const) (shared int) {
	ranging := slices.DeleteFunc(f.reach(c), func(s *symbol) bool { return s.kind != kindFraction && s.kind != kindAngle })
	if len(ranging) == 0 || len(ranging) > maxRanging {
		return 0
	}
	e := encloser{f, lowPrecision, map[*symbol]interval.Interval{}}
	// Only the sign at some points can be the sign at all, and most failures show there.
	var start, point box
	for probe := range int64(probes) {
		for i, s := range ranging {
			start[i] = s.wholeRange()
			point[i] = e.prec.Mul(interval.Point(start[i].Hi()), Frac(2*probe+1, 2*probes).enclose(e.prec))
		}
		sign := e.signOn(c, ranging, point)
		if sign == 0 || sign == -shared {
			return 0
		}
		shared = sign
	}
	// Depth first, so that a zero is soon closed in on.
	for boxes, visited := []box{start}, 0; len(boxes) > 0; visited++ {
		ranges := boxes[len(boxes)-1]
		boxes = boxes[:len(boxes)-1]
		sign := e.signOn(c, ranging, ranges)
		if sign == -shared || visited > maxBoxes {
			return 0
		}
		if sign != 0 {
			continue
		}
		widest := slices.MaxFunc(ranges[:len(ranging)], func(x, y interval.Interval) int { return x.Width().Cmp(y.Width()) })
		if widest.Width().Magnitude() < narrowestBox {
			return 0
		}
		at, lo, hi := slices.Index(ranges[:], widest), interval.Point(widest.Lo()), interval.Point(widest.Hi())
		for _, end := range [...]interval.Interval{lo, hi} {
			ranges[at] = interval.Hull(end, e.prec.Add(lo, hi).Scale(-1))
			boxes = append(boxes, ranges)
		}
	}
	return shared
}

// signByRisingPrecision returns the sign of the number c, or 0 if it is too near 0 to tell.
func (f *Field) signByRisingPrecision(c Const) int {
	if c.has(boundless | hidden) { // an unknown never narrows
		return 0
	}
	for prec := interval.Prec(4 * lowPrecision); prec <= highPrecision; prec *= 4 {
		if sign, _ := f.Enclose(c, prec).Sign(); sign != 0 {
			return sign
		}
	}
	return 0
}

// floorByIntervals returns the floor that all values of c share, if numbers show one.
func (f *Field) floorByIntervals(c Const) (Rat, bool) {
	if c.has(boundless) {
		return Rat{}, false
	}
	for prec := interval.Prec(lowPrecision); prec <= highPrecision; prec *= 4 {
		x := f.Enclose(c, prec)
		if !x.Bounded() || x.Magnitude() > highPrecision {
			break
		}
		lo, hi := fromBigInt(x.Lo().Floor()), fromBigInt(x.Hi().Floor())
		if lo.Cmp(hi) == 0 {
			return lo, true
		}
		if c.has(wobbly | parametric) {
			break
		}
		if hi.Sub(lo).is(1) {
			if sign, known := f.KnownSign(f.Sub(c, Rational(hi))); known {
				return hi.Add(whole(int64(min(sign, 0)))), true
			}
			break
		}
	}
	return Rat{}, false
}

// Range returns rationals between which all values of c lie, if numbers give any.
func (f *Field) Range(c Const) (low, high Const, found bool) {
	x := f.Enclose(c, lowPrecision)
	if !x.Bounded() {
		return low, high, false
	}
	lo, hi := x.Lo().Rat(highPrecision), x.Hi().Rat(highPrecision)
	if lo == nil || hi == nil {
		return low, high, false
	}
	return Rational(FromBig(lo)), Rational(FromBig(hi)), true
}

// Bernoulli returns the Bernoulli number of index k.
func (f *Field) Bernoulli(k int) Const {
	f.Spend(k * k / 4)
	return Rational(FromBig(interval.Bernoulli(k)))
}
