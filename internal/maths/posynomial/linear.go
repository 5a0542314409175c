package posynomial

import (
	"slices"

	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// linear is a linear combination of unknowns, by their indices. Missing coefficients are 0.
type linear []exact.Const

func unit(index int) linear { return append(make(linear, index), exact.Int(1)) }

func (l linear) at(index int) exact.Const {
	if index < len(l) {
		return l[index]
	}
	return exact.Const{}
}

func (l linear) same(other linear) bool {
	for i := range max(len(l), len(other)) {
		if !l.at(i).Same(other.at(i)) {
			return false
		}
	}
	return true
}

// plus returns l + by·other.
func (a *algebra) plus(l linear, by exact.Const, other linear) linear {
	a.Spend(1 + len(other)/4)
	sum := make(linear, max(len(l), len(other)))
	copy(sum, l)
	for i, c := range other {
		if !c.Is(0) {
			sum[i] = a.Add(sum[i], a.Mul(by, c))
		}
	}
	return sum
}

func (a *algebra) minus(l, other linear) linear { return a.plus(l, exact.Int(-1), other) }

func (a *algebra) scaled(by exact.Const, l linear) linear { return a.plus(nil, by, l) }

// row says that a combination is positive or, unless strict, 0.
type row struct {
	linear
	strict bool
}

// hasSign returns the rows which say that l has that sign.
func (a *algebra) hasSign(l linear, sign int) []row {
	if sign == 0 {
		return []row{{l, false}, {a.minus(nil, l), false}}
	}
	return []row{{a.scaled(exact.Int(sign), l), true}}
}

func (a *algebra) negated(r row) row { return row{a.minus(nil, r.linear), !r.strict} }

// eliminate is a step of Fourier and Motzkin's: it returns what the rows say of the other unknowns.
func (a *algebra) eliminate(rows []row, index int) []row {
	var bySign [3][]row
	for _, r := range rows {
		side := a.Sign(r.at(index)) + 1
		bySign[side] = append(bySign[side], r)
	}
	kept := bySign[1]
	for _, upper := range bySign[0] {
		for _, lower := range bySign[2] {
			sum := a.plus(a.scaled(lower.at(index), upper.linear), upper.at(index).Neg(), lower.linear)
			kept = a.include(kept, row{sum, upper.strict || lower.strict})
		}
	}
	return kept
}

// include adds a row, unless it repeats one.
func (a *algebra) include(rows []row, r row) []row {
	if i := slices.IndexFunc(r.linear, func(c exact.Const) bool { _, rational := c.Rat(); return rational && !c.Is(0) }); i >= 0 {
		r.linear = a.scaled(a.Inv(a.Abs(r.linear[i])), r.linear)
	}
	a.Spend(len(rows) / 8)
	if i := slices.IndexFunc(rows, func(old row) bool { return old.same(r.linear) }); i >= 0 {
		rows[i].strict = rows[i].strict || r.strict
		return rows
	}
	return append(rows, r)
}

// feasible reports whether some values satisfy all the rows.
func (a *algebra) feasible(groups ...[]row) bool {
	rows := slices.Concat(groups...)
	for {
		if slices.ContainsFunc(rows, func(r row) bool { return r.strict && r.same(nil) }) {
			return false
		}
		index := a.cheapest(rows)
		if index < 0 {
			return !slices.ContainsFunc(rows, func(r row) bool { return r.strict })
		}
		rows = a.eliminate(rows, index)
	}
}

// cheapest returns the unknown whose elimination makes the fewest rows, or −1 if none is left.
func (a *algebra) cheapest(rows []row) int {
	var counts [][3]int
	for _, r := range rows {
		a.Spend(1)
		counts = append(counts, make([][3]int, max(0, len(r.linear)-len(counts)))...)
		for i, c := range r.linear {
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
		sum = a.Add(sum, a.Mul(c, point.at(i)))
	}
	return sum
}

// interior gives values to the open unknowns of a point, so that no row is negative and as few as
// can be are 0. It reports false if some row must be negative.
func (a *algebra) interior(rows []row, point linear, open []int) bool {
	if len(open) == 0 {
		return !slices.ContainsFunc(rows, func(r row) bool { return a.Sign(a.value(r.linear, point)) < 0 })
	}
	last := open[len(open)-1]
	if !a.interior(a.eliminate(rows, last), point, open[:len(open)-1]) {
		return false
	}
	var low, high *exact.Const
	for _, r := range rows {
		side := a.Sign(r.at(last))
		if side == 0 {
			continue
		}
		switch edge := a.Div(a.value(r.linear, point), r.at(last)).Neg(); {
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
