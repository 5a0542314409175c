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
	// fullTurn is a whole number above 2π.
	fullTurn = 7
)

// encloser computes intervals at one precision. Its values start with the box in which
// fractions and angles lie, and remember the symbols met since.
type encloser struct {
	*Field
	prec   interval.Prec
	values map[*symbol]interval.Interval
}

// Enclose returns an interval that holds all values of c. It is invalid if c holds a parameter or an unknown.
func (f *Field) Enclose(c Const, prec interval.Prec) interval.Interval {
	return f.enclose(c, prec, nil)
}

func (f *Field) enclose(c Const, prec interval.Prec, box map[*symbol]interval.Interval) interval.Interval {
	values := map[*symbol]interval.Interval{}
	maps.Copy(values, box)
	return encloser{f, prec, values}.sum(c)
}

func (e encloser) sum(c Const) interval.Interval {
	total := interval.Int(0)
	for _, t := range c.terms() {
		e.Spend((1 + len(t.monomial)) * int(e.prec) / 8)
		product := e.prec.Rat(t.coef.Big())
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
		return e.prec.Exp(w.Mul(e.sum(p.arg), w.Rat(p.exponent.Big())))
	}
	value, known := e.values[p.symbol]
	if !known {
		value = e.symbol(p.symbol)
		e.values[p.symbol] = value
	}
	if p.exponent.IsInt() {
		return e.prec.PowInt(value, p.exponent.Big().Num())
	}
	e.spendOnFunction(1)
	return e.prec.Pow(value, e.prec.Rat(p.exponent.Big()))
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

// strictSign is 0 for an interval that holds 0, which proves nothing.
func strictSign(x interval.Interval) int {
	switch {
	case x.Positive():
		return 1
	case x.Negative():
		return -1
	}
	return 0
}

// signByIntervals returns the sign of c if a quick enclosure shows it, or else 0.
func (f *Field) signByIntervals(c Const) int {
	if c.sum == nil {
		return c.rat.Sign()
	}
	if sign := f.signByTerms(c.sum.terms); sign != 0 {
		return sign
	}
	if sign := strictSign(f.enclose(c, lowPrecision, nil)); sign != 0 || !c.Wobbles() {
		return sign
	}
	return f.signByBisection(c)
}

// signByBisection cuts the ranges of the fractions and angles in c until each box has a sign.
func (f *Field) signByBisection(c Const) int {
	var ranging []*symbol
	start := map[*symbol]interval.Interval{}
	for _, s := range f.reach(c) {
		if s.kind == kindFraction || s.kind == kindAngle {
			ranging, start[s] = append(ranging, s), s.wholeRange()
		}
	}
	if len(ranging) == 0 || len(ranging) > maxRanging {
		return 0
	}
	// Only the sign at one point can be the sign at all, and most failures show there.
	point := map[*symbol]interval.Interval{}
	for _, s := range ranging {
		point[s] = interval.Int(1).Scale(-1)
	}
	shared := strictSign(f.enclose(c, lowPrecision, point))
	if shared == 0 {
		return 0
	}
	// Depth first, so that a zero is soon closed in on.
	boxes := []map[*symbol]interval.Interval{start}
	for visited := 0; len(boxes) > 0; visited++ {
		box := boxes[len(boxes)-1]
		boxes = boxes[:len(boxes)-1]
		sign := strictSign(f.enclose(c, lowPrecision, box))
		if sign*shared < 0 || visited > maxBoxes {
			return 0
		}
		if sign != 0 {
			continue
		}
		widest := slices.MaxFunc(ranging, func(s, t *symbol) int { return box[s].Width().Cmp(box[t].Width()) })
		if box[widest].Width().Magnitude() < narrowestBox {
			return 0
		}
		for _, half := range halves(box[widest]) {
			part := maps.Clone(box)
			part[widest] = half
			boxes = append(boxes, part)
		}
	}
	return shared
}

func halves(x interval.Interval) [2]interval.Interval {
	lo, hi := interval.Point(x.Lo()), interval.Point(x.Hi())
	middle := interval.Prec(lowPrecision).Add(lo, hi).Scale(-1)
	return [2]interval.Interval{interval.Hull(lo, middle), interval.Hull(middle, hi)}
}

// signByRisingPrecision returns the sign of the number c, or 0 if it is too near 0 to tell.
func (f *Field) signByRisingPrecision(c Const) int {
	if c.has(boundless | hidden) { // an unknown never narrows
		return 0
	}
	for prec := interval.Prec(4 * lowPrecision); prec <= highPrecision; prec *= 4 {
		if sign := strictSign(f.enclose(c, prec, nil)); sign != 0 {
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
		x := f.enclose(c, prec, nil)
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
	x := f.enclose(c, lowPrecision, nil)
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
