package asymptotic

import (
	"cmp"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// bound is a form, or with infinite = ±1 the lack of one.
type bound struct {
	infinite int
	*series.Form
}

// bracket holds a function between two bounds for all large n.
type bracket struct{ low, high bound }

func exactBracket(f *series.Form) bracket { return bracket{bound{Form: f}, bound{Form: f}} }

func (b bound) finite() *series.Form {
	if b.infinite != 0 {
		exact.Stuck("a bound is missing")
	}
	return b.Form
}

func (e *engine) signOf(b bound) int {
	if b.infinite != 0 {
		return b.infinite
	}
	return e.Sign(b.Form)
}

func (e *engine) compareBounds(a, b bound) int {
	if a.infinite != 0 || b.infinite != 0 {
		return cmp.Compare(a.infinite, b.infinite)
	}
	return e.Sign(e.Sub(a.Form, b.Form))
}

func (e *engine) lesser(a, b bound) bound { return e.negated(e.greater(e.negated(a), e.negated(b))) }

func (e *engine) greater(a, b bound) bound {
	if e.compareBounds(a, b) >= 0 {
		return a
	}
	return b
}

func (e *engine) negated(b bound) bound {
	if b.infinite != 0 {
		return bound{infinite: -b.infinite}
	}
	return bound{Form: e.Neg(b.Form)}
}

func (e *engine) opposite(x bracket) bracket { return bracket{e.negated(x.high), e.negated(x.low)} }

func (e *engine) absolute(x bracket) bracket {
	switch {
	case e.signOf(x.low) >= 0:
		return x
	case e.signOf(x.high) <= 0:
		return e.opposite(x)
	}
	return bracket{bound{Form: series.Zero()}, e.greater(x.high, e.negated(x.low))}
}

func (e *engine) bracketSum(x, y bracket) bracket {
	add := func(a, b bound) bound {
		if infinite := cmp.Or(a.infinite, b.infinite); infinite != 0 {
			return bound{infinite: infinite}
		}
		return bound{Form: e.Add(a.Form, b.Form)}
	}
	return bracket{add(x.low, y.low), add(x.high, y.high)}
}

// boundProduct takes 0·∞ as 0, since the infinite bound is never reached.
func (e *engine) boundProduct(a, b bound) bound {
	if a.infinite == 0 && b.infinite == 0 {
		return bound{Form: e.Mul(a.Form, b.Form)}
	}
	if sign := e.signOf(a) * e.signOf(b); sign != 0 {
		return bound{infinite: sign}
	}
	return bound{Form: series.Zero()}
}

// bracketProduct goes by signs, which are known more often than the order of two products is.
func (e *engine) bracketProduct(x, y bracket) bracket {
	if e.signOf(x.low) < 0 && e.signOf(x.high) > 0 {
		x, y = y, x
	}
	switch {
	case e.signOf(x.low) >= 0:
		low, high := x.low, x.high
		if e.signOf(y.low) < 0 {
			low = x.high
		}
		if e.signOf(y.high) < 0 {
			high = x.low
		}
		return bracket{e.boundProduct(low, y.low), e.boundProduct(high, y.high)}
	case e.signOf(x.high) <= 0:
		return e.opposite(e.bracketProduct(e.opposite(x), y))
	}
	size := e.boundProduct(e.absolute(x).high, e.absolute(y).high)
	return bracket{e.negated(size), size}
}

func (e *engine) reciprocalOf(x bracket) bracket {
	if e.signOf(x.high) <= 0 && e.signOf(x.low) < 0 {
		return e.opposite(e.reciprocalOf(e.opposite(x)))
	}
	if e.signOf(x.low) < 0 || e.signOf(x.high) == 0 {
		exact.Stuck("a divisor is not known to stay away from 0")
	}
	invert := func(b bound) bound {
		switch {
		case b.infinite != 0:
			return bound{Form: series.Zero()}
		case e.IsZero(b.Form):
			return bound{infinite: 1}
		}
		return bound{Form: e.Inv(b.Form)}
	}
	return bracket{invert(x.high), invert(x.low)}
}
