package certify

import (
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// A translator that expands what is tiny writes a function of a quantity u, too small for the
// precision, as the start of its Taylor series. That finds log(1 + e^(−10^30)), but hides some identities.

// taylorTail names what follows the leading terms of a function's series, as θ·u².
type taylorTail uint8

const (
	expTail taylorTail = iota // eᵘ = 1 + u + θ·u²
	logTail                   // log(1 + u) = u − θ·u²
	sinTail                   // sin u = u·(1 − θ·u²)
	cosTail                   // cos u = 1 − θ·u²
)

// divisor is the limit of 1/θ as u tends to 0.
func (tail taylorTail) divisor() interval.Interval {
	return interval.Int([...]int64{expTail: 2, logTail: 2, sinTail: 6, cosTail: 2}[tail])
}

// taylorError bounds the distance of θ from its limit, for |u| ≤ 1/2. The terms that make it up have
// coefficients of at most 1/3, so it is at most (|u| + |u|² + …)/3 ≤ |u|.
func taylorError(u interval.Interval) interval.Interval { return u.PlusMinus() }

func (tail taylorTail) theta(p interval.Prec, u interval.Interval) interval.Interval {
	return p.Add(p.Inv(tail.divisor()), taylorError(u))
}

type knownRemainder struct {
	tail     taylorTail
	u, value exact.Const
}

// remainder returns θ·u², with one θ for each function and u, so that equal calls cancel.
func (t *translator) remainder(tail taylorTail, u exact.Const) exact.Const {
	for _, known := range t.remainders {
		if known.tail == tail && known.u.Same(u) {
			return known.value
		}
	}
	value := t.field.Mul(t.within(tail.theta(t.machine.prec, t.enclose(u))), t.field.Mul(u, u))
	t.remainders = append(t.remainders, knownRemainder{tail, u, value})
	return value
}

// apart separates the terms of c that are tiny beside scale from the rest.
func (t *translator) apart(c, scale exact.Const) (rest, tiny exact.Const) {
	if !t.expandsTiny {
		return c, tiny
	}
	p, size := t.machine.prec, t.enclose(scale)
	for _, term := range c.Terms() {
		if p.Div(t.enclose(term), size).Magnitude() < -int64(p) {
			tiny = t.field.Add(tiny, term)
		}
	}
	return t.field.Sub(c, tiny), tiny
}

func (t *translator) exp(x exact.Const) exact.Const {
	f := t.field
	rest, u := t.apart(x, exact.Int(1))
	if u.Is(0) {
		return f.Exp(x)
	}
	return f.Mul(f.Exp(rest), f.Add(f.Add(exact.Int(1), u), t.remainder(expTail, u)))
}

func (t *translator) log(x exact.Const) exact.Const {
	f := t.field
	rest, tiny := t.apart(x, x)
	if tiny.Is(0) {
		return f.Log(x)
	}
	u := f.Div(tiny, rest)
	return f.Add(f.Log(rest), f.Sub(u, t.remainder(logTail, u)))
}

func (t *translator) pow(x, y exact.Const) exact.Const {
	_, whole := y.Int()
	if whole || !t.expandsTiny || t.field.Sign(x) <= 0 {
		return t.field.Pow(x, y)
	}
	return t.exp(t.field.Mul(y, t.log(x)))
}

func (t *translator) sinCos(x exact.Const) (sin, cos exact.Const) {
	f, one := t.field, exact.Int(1)
	rest, u := t.apart(x, one)
	if sin, cos = f.SinCos(rest); u.Is(0) {
		return sin, cos
	}
	sinU, cosU := f.Mul(u, f.Sub(one, t.remainder(sinTail, u))), f.Sub(one, t.remainder(cosTail, u))
	return f.Add(f.Mul(sin, cosU), f.Mul(cos, sinU)), f.Sub(f.Mul(cos, cosU), f.Mul(sin, sinU))
}
