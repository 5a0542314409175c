package reading

import (
	"cmp"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// Bound is a form, or with infinite = ±1 the lack of one.
type Bound struct {
	Infinite int
	*series.Form
}

// Bracket holds a function between two bounds for all large n.
type Bracket struct{ Low, High Bound }

// ExactBracket has f at both ends.
func ExactBracket(f *series.Form) Bracket { return Bracket{Bound{Form: f}, Bound{Form: f}} }

// Finite returns the form, and is stuck without one.
func (b Bound) Finite() *series.Form {
	if b.Infinite != 0 {
		exact.Stuck("a bound is missing")
	}
	return b.Form
}

// SignOf returns the sign that b has for large n.
func (e *Engine) SignOf(b Bound) int {
	if b.Infinite != 0 {
		return b.Infinite
	}
	return e.Sign(b.Form)
}

// CompareBounds returns the sign of a − b.
func (e *Engine) CompareBounds(a, b Bound) int {
	if a.Infinite != 0 || b.Infinite != 0 {
		return cmp.Compare(a.Infinite, b.Infinite)
	}
	return e.Sign(e.Sub(a.Form, b.Form))
}

func (e *Engine) lesser(a, b Bound) Bound { return e.Negated(e.Greater(e.Negated(a), e.Negated(b))) }

// Greater returns the greater bound.
func (e *Engine) Greater(a, b Bound) Bound {
	if e.CompareBounds(a, b) >= 0 {
		return a
	}
	return b
}

// Negated returns −b.
func (e *Engine) Negated(b Bound) Bound {
	if b.Infinite != 0 {
		return Bound{Infinite: -b.Infinite}
	}
	return Bound{Form: e.Neg(b.Form)}
}

func (e *Engine) opposite(x Bracket) Bracket { return Bracket{e.Negated(x.High), e.Negated(x.Low)} }

// Absolute encloses |x|.
func (e *Engine) Absolute(x Bracket) Bracket {
	switch {
	case e.SignOf(x.Low) >= 0:
		return x
	case e.SignOf(x.High) <= 0:
		return e.opposite(x)
	}
	return Bracket{Bound{Form: series.Zero()}, e.Greater(x.High, e.Negated(x.Low))}
}

// BracketSum encloses the sum.
func (e *Engine) BracketSum(x, y Bracket) Bracket {
	add := func(a, b Bound) Bound {
		if infinite := cmp.Or(a.Infinite, b.Infinite); infinite != 0 {
			return Bound{Infinite: infinite}
		}
		return Bound{Form: e.Add(a.Form, b.Form)}
	}
	return Bracket{add(x.Low, y.Low), add(x.High, y.High)}
}

// boundProduct takes 0·∞ as 0, since the infinite bound is never reached.
func (e *Engine) boundProduct(a, b Bound) Bound {
	if a.Infinite == 0 && b.Infinite == 0 {
		return Bound{Form: e.Mul(a.Form, b.Form)}
	}
	if sign := e.SignOf(a) * e.SignOf(b); sign != 0 {
		return Bound{Infinite: sign}
	}
	return Bound{Form: series.Zero()}
}

// BracketProduct goes by signs, which are known more often than the order of two products is.
func (e *Engine) BracketProduct(x, y Bracket) Bracket {
	if e.SignOf(x.Low) < 0 && e.SignOf(x.High) > 0 {
		x, y = y, x
	}
	switch {
	case e.SignOf(x.Low) >= 0:
		low, high := x.Low, x.High
		if e.SignOf(y.Low) < 0 {
			low = x.High
		}
		if e.SignOf(y.High) < 0 {
			high = x.Low
		}
		return Bracket{e.boundProduct(low, y.Low), e.boundProduct(high, y.High)}
	case e.SignOf(x.High) <= 0:
		return e.opposite(e.BracketProduct(e.opposite(x), y))
	}
	size := e.boundProduct(e.Absolute(x).High, e.Absolute(y).High)
	return Bracket{e.Negated(size), size}
}

func (e *Engine) reciprocalOf(x Bracket) Bracket {
	if e.SignOf(x.High) <= 0 && e.SignOf(x.Low) < 0 {
		return e.opposite(e.reciprocalOf(e.opposite(x)))
	}
	if e.SignOf(x.Low) < 0 || e.SignOf(x.High) == 0 {
		exact.Stuck("a divisor is not known to stay away from 0")
	}
	invert := func(b Bound) Bound {
		switch {
		case b.Infinite != 0:
			return Bound{Form: series.Zero()}
		case e.IsZero(b.Form):
			return Bound{Infinite: 1}
		}
		return Bound{Form: e.Inv(b.Form)}
	}
	return Bracket{invert(x.High), invert(x.Low)}
}
