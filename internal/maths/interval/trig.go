package interval

import "math/big"

// MaxAngleBits bounds the arguments that Sin and Cos reduce. Beyond it they give [−1, 1].
const MaxAngleBits = 1 << 17

// Sin encloses the sine.
func (p Prec) Sin(x Interval) Interval { return p.sine(x, false) }

// Cos encloses the cosine.
func (p Prec) Cos(x Interval) Interval {
	if x.Magnitude() < -1 {
		w := p + guardBits
		return p.Sub(Int(1), w.Square(w.Sin(x.Scale(-1))).Scale(1))
	}
	return p.sine(x, true)
}

// Tan encloses the tangent. It is invalid if x may hold a pole.
func (p Prec) Tan(x Interval) Interval {
	w := p + guardBits
	return p.Div(w.Sin(x), w.Cos(x))
}

// sine encloses sin x, or cos x as sin(x + π/2).
func (p Prec) sine(x Interval, cosine bool) Interval {
	unit := Int(1).PlusMinus()
	switch {
	case !x.valid:
		return x
	case x.Magnitude() > MaxAngleBits || x.Width().Magnitude() > 3:
		return unit
	}
	w := p + guardBits + Prec(max(0, x.Magnitude()))
	pi := w.Pi()
	if cosine {
		x = w.Add(x, pi.Scale(-1))
	}
	// The peaks and troughs lie where this is an integer.
	turns := w.Add(w.Div(x, pi), Int(1).Scale(-1))
	if x.Width().Magnitude() > -narrowBits {
		return Intersect(p.wideSine(x, turns), unit)
	}
	halfTurns := turns.lo.Floor()
	value := p.sineOfReduced(w.Sub(x, w.Mul(BigInt(halfTurns), pi)))
	if halfTurns.Bit(0) == 1 {
		value = value.Neg()
	}
	return Intersect(value, unit)
}

func (p Prec) wideSine(x, turns Interval) Interval {
	value := Hull(p.Sin(Point(x.lo)), p.Sin(Point(x.hi)))
	for k, last := turns.lo.Ceil(), turns.hi.Floor(); k.Cmp(last) <= 0; k.Add(k, big.NewInt(1)) {
		value = Hull(value, Int(2*int64(k.Bit(0))-1))
	}
	return value
}

// sineOfReduced encloses sin x for a narrow x within ±2, by sin 3x = sin x·(3 − 4·sin²x).
func (p Prec) sineOfReduced(x Interval) Interval {
	triplings := max(0, min(1, x.Magnitude()+1), p.reductionBits()/2-3+x.Magnitude())
	w := p + guardBits + Prec(triplings)
	value := w.oddSeries(w.Div(x, BigInt(new(big.Int).Exp(big.NewInt(3), big.NewInt(triplings), nil))), sinRatio)
	for range triplings {
		value = w.Mul(value, w.Sub(Int(3), w.Square(value).Scale(2)))
	}
	return p.Round(value)
}

// Atan encloses the inverse tangent.
func (p Prec) Atan(x Interval) Interval {
	w := p + guardBits
	switch {
	case !x.valid:
		return x
	case x.Accuracy() < narrowBits:
		quarter := p.Pi().Scale(-1).hi
		return atEndpoints(x, p.Atan, quarter.neg(), quarter)
	case x.Negative():
		return p.Atan(x.Neg()).Neg()
	case Int(2).Below(x):
		return p.Sub(w.Pi().Scale(-1), w.Atan(w.Inv(x)))
	}
	halvings := max(0, p.reductionBits()/2+x.Magnitude())
	for range halvings {
		x = w.Div(x, w.Add(Int(1), w.Sqrt(w.Add(Int(1), w.Square(x)))))
	}
	return p.Round(w.oddSeries(x, atanRatio)).Scale(halvings)
}
