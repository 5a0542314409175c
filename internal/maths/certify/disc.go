package certify

import (
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// discPrec is enough for bounds that only go into error terms.
const discPrec = interval.Prec(32)

// disc bounds terms for a complex index near a real centre. A node's spread is the most by which
// it differs from its value at the centre. A valid spread also proves that the node has an analytic
// continuation to the disc, and is that function on the real diameter.
type disc struct {
	summation
	spreads map[*node]interval.Interval
}

// onDisc returns the value of term at centre, and its spread within radius, which is invalid if either fails.
func (s summation) onDisc(term *node, centre value, radius interval.Interval) (there, spread interval.Interval) {
	attempt(func() {
		there = s.box(s.at(term, s.index, centre))
		spread = disc{s, map[*node]interval.Interval{s.index: radius}}.spread(term)
	})
	return there, spread
}

func (d disc) size(n *node) interval.Interval { return discPrec.Round(d.box(d.eval(n)).Abs()) }

func (d disc) spread(n *node) interval.Interval {
	if !n.dependsOn(d.index) {
		return interval.Int(0)
	}
	spread, found := d.spreads[n]
	if !found {
		d.charge(30 * nodeCost)
		spread = d.spreadAnew(n)
		d.spreads[n] = spread
	}
	return spread
}

// spreadAnew has a rule for each function of x + h and y + k, where |h| ≤ r.
func (d disc) spreadAnew(n *node) interval.Interval {
	const p = discPrec
	if n.op.IsBinder() || n.op == expr.OpSequence {
		return interval.Interval{}
	}
	x, y := n.args[0], n.args[len(n.args)-1]
	r := d.spread(x)
	switch n.op {
	case expr.OpAdd, expr.OpSub:
		return p.Add(r, d.spread(y))
	case expr.OpNeg:
		return r
	case expr.OpMul:
		return productSpread(d.size(x), r, d.size(y), d.spread(y))
	case expr.OpDiv:
		// The change is (h − k·x/y)/(y + k).
		return p.Div(p.Add(r, p.Mul(d.size(n), d.spread(y))), clearance(d.size(y), d.spread(y)))
	case expr.OpPow:
		return d.powerSpread(n, x, y)
	case expr.OpSqrt:
		// |√(x + h) − √x| ≤ √x − √(x − r), where all terms of the binomial series have one sign.
		return p.Sub(d.size(n), p.Sqrt(clearance(d.size(x), r)))
	case expr.OpExp:
		// |eʰ − 1| ≤ eʳ − 1.
		return p.Mul(d.size(n), expMinusOne(r))
	case expr.OpLog:
		return d.logSpread(x)
	case expr.OpSin, expr.OpCos:
		// |cos h − 1| + |sin h| ≤ eʳ − 1, as for cosh and sinh.
		return expMinusOne(r)
	case expr.OpSinh, expr.OpCosh:
		return p.Mul(p.Exp(d.size(x)), expMinusOne(r))
	case expr.OpAtan:
		// The slope is 1/((z−i)(z+i)).
		return p.Div(r, p.Square(clearance(p.Sqrt(p.Add(interval.Int(1), p.Square(d.size(x)))), r)))
	case expr.OpHarmonic:
		// The slope is ψ′(z+1), at most 1/Re z.
		return p.Div(r, clearance(d.box(d.eval(x)), r))
	case expr.OpAbs:
		// It is ±(x + h), unless that may be 0.
		return p.Add(r, p.Mul(interval.Int(0), clearance(d.size(x), r)))
	case expr.OpMin, expr.OpMax:
		return d.extremeSpread(n)
	case expr.OpFloor, expr.OpCeil:
		if !mayBeInteger(d.prec.Add(d.box(d.eval(x)), r.PlusMinus())) {
			return interval.Int(0)
		}
	}
	return interval.Interval{}
}

// clearance returns size − radius, and is invalid unless that is positive.
func clearance(size, radius interval.Interval) interval.Interval {
	if rest := discPrec.Sub(size, radius); rest.Positive() {
		return rest
	}
	return interval.Interval{}
}

func expMinusOne(r interval.Interval) interval.Interval {
	return discPrec.Mul(discPrec.Sinh(r.Scale(-1)), discPrec.Exp(r.Scale(-1))).Scale(1)
}

// productSpread bounds the change x·k + h·(y + k).
func productSpread(x, xSpread, y, ySpread interval.Interval) interval.Interval {
	const p = discPrec
	return p.Add(p.Mul(x, ySpread), p.Mul(xSpread, p.Add(y, ySpread)))
}

// logSpread is the spread of log|x|, which is at most −log(1 − spread/|x|).
func (d disc) logSpread(x *node) interval.Interval {
	const p = discPrec
	relative := p.Div(d.spread(x), clearance(d.size(x), d.spread(x)))
	return interval.Min(relative, p.Log(p.Add(interval.Int(1), relative)))
}

// powerSpread is at most (|x| + r)ᵐ − |x|ᵐ for a natural m, and else that of exp(y·log|x|).
func (d disc) powerSpread(n, base, exponent *node) interval.Interval {
	const p = discPrec
	if power := d.eval(exponent).integer(); power != nil && power.Sign() >= 0 && !exponent.dependsOn(d.index) {
		return p.Sub(p.PowInt(p.Add(d.size(base), d.spread(base)), power), d.size(n))
	}
	logSize := interval.Int(0)
	if exponent.dependsOn(d.index) {
		logSize = p.Log(d.box(d.eval(base))).Abs()
	}
	return p.Mul(d.size(n), expMinusOne(productSpread(logSize, d.logSpread(base), d.size(exponent), d.spread(exponent))))
}

// extremeSpread is that of the one argument of min or max which wins all along the diameter.
func (d disc) extremeSpread(n *node) interval.Interval {
	reach := func(arg *node) interval.Interval {
		values := d.prec.Add(d.box(d.eval(arg)), d.spread(arg).PlusMinus())
		if n.op == expr.OpMax {
			return values.Neg()
		}
		return values
	}
	best := n.args[0]
	for _, arg := range n.args[1:] {
		switch {
		case reach(arg).AtMost(reach(best)):
			best = arg
		case !reach(best).AtMost(reach(arg)):
			return interval.Interval{}
		}
	}
	return d.spread(best)
}
