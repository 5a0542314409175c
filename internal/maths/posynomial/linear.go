package posynomial

import (
	"slices"

	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

type (
	linear = exact.Linear
	row    = exact.Row
)

func above0(l linear) row { return row{Linear: l, Strict: true} }

func atLeast0(l linear) row { return row{Linear: l} }

func (a *algebra) minus(l, other linear) linear { return a.Plus(l, exact.Int(-1), other) }

// hasSign returns the rows which say that l has that sign.
func (a *algebra) hasSign(l linear, sign int) []row {
	if sign == 0 {
		return []row{atLeast0(l), atLeast0(a.minus(nil, l))}
	}
	return []row{above0(a.Scaled(exact.Int(sign), l))}
}

func (a *algebra) negated(r row) row { return row{Linear: a.minus(nil, r.Linear), Strict: !r.Strict} }

// feasible reports whether some values satisfy all the rows.
func (a *algebra) feasible(groups ...[]row) bool {
	rows := slices.Concat(groups...)
	for {
		if slices.ContainsFunc(rows, func(r row) bool { return r.Strict && r.Same(nil) }) {
			return false
		}
		index := a.cheapest(rows)
		if index < 0 {
			return !slices.ContainsFunc(rows, func(r row) bool { return r.Strict })
		}
		rows = a.Eliminate(rows, index)
	}
}

// cheapest returns the unknown whose elimination makes the fewest rows, or −1 if none is left.
func (a *algebra) cheapest(rows []row) int {
	var counts [][3]int
	for _, r := range rows {
		a.Spend(1)
		counts = append(counts, make([][3]int, max(0, len(r.Linear)-len(counts)))...)
		for i, c := range r.Linear {
			counts[i][a.Sign(c)+1]++
		}
	}
	best := -1
	for i, count := range counts {
		if count[0]+count[2] > 0 && (best < 0 || count[0]*count[2] < counts[best][0]*counts[best][2]) {
			best = i
		}
	}
	return best
}

// value returns l at a point.
func (a *algebra) value(l, point linear) exact.Const {
	var sum exact.Const
	for i, c := range l {
		sum = a.Add(sum, a.Mul(c, point.At(i)))
	}
	return sum
}

// interior gives values to the open unknowns of a point, so that no row is negative and as few as
// can be are 0. It reports false if some row must be negative.
func (a *algebra) interior(rows []row, point linear, open []int) bool {
	if len(open) == 0 {
		return !slices.ContainsFunc(rows, func(r row) bool { return a.Sign(a.value(r.Linear, point)) < 0 })
	}
	last := open[len(open)-1]
	if !a.interior(a.Eliminate(rows, last), point, open[:len(open)-1]) {
		return false
	}
	var low, high *exact.Const
	for _, r := range rows {
		side := a.Sign(r.At(last))
		if side == 0 {
			continue
		}
		switch edge := a.Div(a.value(r.Linear, point), r.At(last)).Neg(); {
		case side > 0 && (low == nil || a.Sign(a.Sub(edge, *low)) > 0):
			low = &edge
		case side < 0 && (high == nil || a.Sign(a.Sub(edge, *high)) < 0):
			high = &edge
		}
	}
	point[last] = a.between(low, high)
	return true
}

// between returns a simple number strictly between the ends, unless they meet. Nil is no end.
func (a *algebra) between(low, high *exact.Const) exact.Const {
	below := func(x, y *exact.Const) bool {
		if x == nil || y == nil {
			return true
		}
		sign, _ := a.KnownSign(a.Sub(*x, *y))
		return sign < 0
	}
	for _, c := range [...]exact.Const{exact.Int(0), exact.Int(1), exact.Int(2), exact.Ratio(1, 2), exact.Int(3), exact.Ratio(1, 3), exact.Ratio(1, 4)} {
		if below(low, &c) && below(&c, high) {
			return c
		}
	}
	switch {
	case high == nil:
		return a.Add(*low, exact.Int(1))
	case low == nil:
		return a.Sub(*high, exact.Int(1))
	}
	return a.Mul(a.Add(*low, *high), exact.Ratio(1, 2))
}
