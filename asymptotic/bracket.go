package asymptotic

import (
	"cmp"

	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// bound is a form, or with infinite = ±1 the lack of one.
type bound struct {
	infinite int
	*form
}

// bracket holds a function between two bounds for all large n.
type bracket struct{ low, high bound }

func exactBracket(f *form) bracket { return bracket{bound{form: f}, bound{form: f}} }

func (b bound) finite() *form {
	if b.infinite != 0 {
		exact.Stuck("a bound is missing")
	}
	return b.form
}

func (e *engine) signOf(b bound) int {
	if b.infinite != 0 {
		return b.infinite
	}
	return e.sign(b.form)
}

func (e *engine) compareBounds(a, b bound) int {
	if a.infinite != 0 || b.infinite != 0 {
		return cmp.Compare(a.infinite, b.infinite)
	}
	return e.sign(e.sub(a.form, b.form))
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
	return bound{form: e.neg(b.form)}
}

func (e *engine) opposite(x bracket) bracket { return bracket{e.negated(x.high), e.negated(x.low)} }

func (e *engine) absolute(x bracket) bracket {
	switch {
	case e.signOf(x.low) >= 0:
		return x
	case e.signOf(x.high) <= 0:
		return e.opposite(x)
	}
	return bracket{bound{form: sorted()}, e.greater(x.high, e.negated(x.low))}
}

func (e *engine) bracketSum(x, y bracket) bracket {
	add := func(a, b bound) bound {
		if infinite := cmp.Or(a.infinite, b.infinite); infinite != 0 {
			return bound{infinite: infinite}
		}
		return bound{form: e.add(a.form, b.form)}
	}
	return bracket{add(x.low, y.low), add(x.high, y.high)}
}

// boundProduct takes 0·∞ as 0, since the infinite bound is never reached.
func (e *engine) boundProduct(a, b bound) bound {
	if a.infinite == 0 && b.infinite == 0 {
		return bound{form: e.mul(a.form, b.form)}
	}
	if sign := e.signOf(a) * e.signOf(b); sign != 0 {
		return bound{infinite: sign}
	}
	return bound{form: sorted()}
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
			return bound{form: sorted()}
		case e.isZero(b.form):
			return bound{infinite: 1}
		}
		return bound{form: e.inv(b.form)}
	}
	return bracket{invert(x.high), invert(x.low)}
}
