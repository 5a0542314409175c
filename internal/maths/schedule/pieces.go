package schedule

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ratecheck/ratecheck/expr"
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
	exact := func(group least) bool { return len(group) == 1 && !group[0].rough }
	sum := slices.Clone(t)
	for _, group := range other {
		i := slices.IndexFunc(sum, func(like least) bool {
			return exact(group) && exact(like) && like[0].g.Equal(group[0].g)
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

func (s *solver) product(x, y total) (total, error) {
	if x.count()*y.count() > maxPieces {
		return nil, errTooLarge
	}
	if x.hasMinimum() || y.hasMinimum() {
		// Only a factor that is not negative goes inside a minimum.
		var err error
		if x, err = s.nonNegative(x); err != nil {
			return nil, err
		}
		if y, err = s.nonNegative(y); err != nil {
			return nil, err
		}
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
	return product, nil
}

// minimum returns the least of two totals that are not negative.
func minimum(x, y total) (total, error) {
	if x.count()*len(y)+y.count()*len(x) > maxPieces {
		return nil, errTooLarge
	}
	var result total
	for _, xs := range x {
		for _, ys := range y {
			result = append(result, slices.Concat(xs, ys))
		}
	}
	return result.roughly(), nil
}

// inverse uses that 1/(x + y) is of the order of min(1/x, 1/y).
func (s *solver) inverse(t total) (total, error) {
	invert := func(p piece) piece { return piece{reciprocal(p.a), reciprocal(p.g), p.rough} }
	if t.count() == 1 {
		return t.each(invert), nil
	}
	t, err := s.nonNegative(t)
	if err != nil {
		return nil, err
	}
	var result total
	for i, group := range t.each(invert) {
		var largest total
		for _, p := range group {
			if s.signs(reciprocal(p.g)) != expr.Greater {
				return nil, fmt.Errorf("%s may be 0 in a divisor", reciprocal(p.g).Unicode())
			}
			largest = append(largest, least{p})
		}
		if i == 0 {
			result = largest.roughly()
		} else if result, err = minimum(result, largest); err != nil {
			return nil, err
		}
	}
	return result, nil
}

// power raises t to a constant exponent.
func (s *solver) power(t total, exponent *expr.Expr) (total, error) {
	raised := func(p piece) piece { return piece{raise(p.a, exponent), raise(p.g, exponent), p.rough} }
	if t.count() == 1 {
		t, err := s.normalised(t)
		return t.each(raised), err
	}
	sign, err := s.sign(exponent)
	switch {
	case err != nil:
		return nil, err
	case sign == expr.Equal:
		return single(one(), one()), nil
	case sign == expr.Less:
		if t, err = s.inverse(t); err != nil {
			return nil, err
		}
		return s.power(t, expr.Neg(exponent))
	}
	t, err = s.nonNegative(t)
	return t.each(raised).roughly(), err
}

// normalised makes each a positive for large n, and drops what is 0.
func (s *solver) normalised(t total) (total, error) {
	var result total
groups:
	for _, group := range t {
		group = slices.Clone(group)
		for i, p := range group {
			switch sign, err := s.sign(p.a); {
			case err != nil:
				return nil, err
			case sign == expr.Equal:
				continue groups
			case sign == expr.Less:
				group[i] = piece{expr.Neg(p.a), expr.Neg(p.g), p.rough}
			}
		}
		result = append(result, group)
	}
	return result, nil
}

// nonNegative normalises t, and fails unless no piece is ever negative.
func (s *solver) nonNegative(t total) (total, error) {
	t, err := s.normalised(t)
	for _, p := range slices.Concat(t...) {
		if !nonNegative(s.signs(p.g)) {
			return nil, mayCancel(p)
		}
	}
	return t, err
}

func mayCancel(p piece) error {
	if len(p.g.Names()) == 0 {
		return errors.New("the rate is a difference whose terms may cancel")
	}
	return fmt.Errorf("%s may be negative, so terms may cancel", p.g.Unicode())
}
