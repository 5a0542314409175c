package schedule

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// maxPieces bounds the size of a separated expression.
const maxPieces = 200

// piece is a·g, where a is free of the unknown and g is free of n.
type piece struct {
	a, g *expr.Expr
	// rough is set if the piece stands for something within constant factors of it. Such a piece
	// cannot cancel another.
	rough bool
}

func (p piece) value() *expr.Expr { return times(p.a, p.g) }

// least is the minimum of some pieces. If there are several, none is negative.
type least []piece

// total is a sum of minima.
type total []least

func single(a, g *expr.Expr) total { return total{{{a: a, g: g}}} }

func (t total) each(change func(piece) piece) total {
	changed := make(total, len(t))
	for i, group := range t {
		for _, p := range group {
			changed[i] = append(changed[i], change(p))
		}
	}
	return changed
}

func (t total) roughly() total {
	return t.each(func(p piece) piece { return piece{p.a, p.g, true} })
}

func (t total) count() int {
	count := 0
	for _, group := range t {
		count += len(group)
	}
	return count
}

// plus adds two totals, and collects exact pieces that share their g.
func (t total) plus(other total) total {
	isExact := func(group least) bool { return len(group) == 1 && !group[0].rough }
	sum := slices.Clone(t)
	for _, group := range other {
		i := slices.IndexFunc(sum, func(like least) bool {
			return isExact(group) && isExact(like) && like[0].g.Equal(group[0].g)
		})
		if i < 0 {
			sum = append(sum, group)
		} else {
			sum[i] = least{{a: expr.Add(sum[i][0].a, group[0].a), g: group[0].g}}
		}
	}
	return sum
}

// hasMinimum reports whether some member of t is the minimum of several pieces.
func (t total) hasMinimum() bool { return t.count() > len(t) }

func (s *solver) product(x, y total) total {
	if x.count()*y.count() > maxPieces {
		exact.Stuck(tooLarge)
	}
	if x.hasMinimum() || y.hasMinimum() {
		// Only a factor that is not negative goes inside a minimum.
		x, y = s.nonNegative(x), s.nonNegative(y)
	}
	var product total
	for _, xs := range x {
		for _, ys := range y {
			var group least
			for _, p := range xs {
				for _, q := range ys {
					group = append(group, piece{times(p.a, q.a), times(p.g, q.g), p.rough || q.rough})
				}
			}
			product = product.plus(total{group})
		}
	}
	return product
}

// minimum returns the least of two totals that are not negative.
func minimum(x, y total) total {
	if x.count()*len(y)+y.count()*len(x) > maxPieces {
		exact.Stuck(tooLarge)
	}
	var result total
	for _, xs := range x {
		for _, ys := range y {
			result = append(result, slices.Concat(xs, ys))
		}
	}
	return result.roughly()
}

// inverse uses that 1/(x + y) is of the order of min(1/x, 1/y).
func (s *solver) inverse(t total) total {
	invert := func(p piece) piece { return piece{reciprocal(p.a), reciprocal(p.g), p.rough} }
	if t.count() == 1 {
		return t.each(invert)
	}
	var result total
	for i, group := range s.nonNegative(t).each(invert) {
		var largest total
		for _, p := range group {
			if s.signs(reciprocal(p.g)) != expr.Greater {
				exact.Stuck("%s may be 0 in a divisor", reciprocal(p.g).Unicode())
			}
			largest = append(largest, least{p})
		}
		if i == 0 {
			result = largest.roughly()
		} else {
			result = minimum(result, largest)
		}
	}
	return result
}

// power raises t to a constant exponent.
func (s *solver) power(t total, exponent *expr.Expr) total {
	raised := func(p piece) piece { return piece{raise(p.a, exponent), raise(p.g, exponent), p.rough} }
	if t.count() == 1 {
		return s.normalised(t).each(raised)
	}
	switch s.sign(exponent) {
	case expr.Equal:
		return single(one(), one())
	case expr.Less:
		return s.power(s.inverse(t), expr.Neg(exponent))
	}
	return s.nonNegative(t).each(raised).roughly()
}

// normalised makes each a positive for large n, and drops what is 0.
func (s *solver) normalised(t total) total {
	var result total
groups:
	for _, group := range t {
		group = slices.Clone(group)
		for i, p := range group {
			switch s.sign(p.a) {
			case expr.Equal:
				continue groups
			case expr.Less:
				group[i] = piece{expr.Neg(p.a), expr.Neg(p.g), p.rough}
			}
		}
		result = append(result, group)
	}
	return result
}

// nonNegative normalises t, and fails unless no piece is ever negative.
func (s *solver) nonNegative(t total) total {
	t = s.normalised(t)
	for _, p := range slices.Concat(t...) {
		if !nonNegative(s.signs(p.g)) {
			mayCancel(p)
		}
	}
	return t
}

// nonNegativePieces separates e, or returns nil unless no piece of it is ever negative.
func (s *solver) nonNegativePieces(e *expr.Expr) total {
	return orZero(func() total { return s.nonNegative(s.separate(e)) })
}

func mayCancel(p piece) {
	if len(p.g.Names()) == 0 {
		exact.Stuck("the rate is a difference whose terms may cancel")
	}
	exact.Stuck("%s may be negative, so terms may cancel", p.g.Unicode())
}
