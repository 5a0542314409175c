package certify

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

const (
	// sparedBits of the working precision are not asked of a panel, as each bit is dear here.
	sparedBits = 16
	// shortPanel is the length below which a panel is added up, since bounds would cost as much.
	shortPanel = 16
	// irregularTerms is how many terms of a hopelessly long sum are added one by one before it is refused.
	irregularTerms = 12_000
	// maxHalvings bounds the depth of the search, and with it the memory.
	maxHalvings = 4000
	// hopelessLength is more terms than any budget adds up.
	hopelessLength = 1 << 19
)

// adaptiveSum halves the range until each panel is one of three kinds. On a flat panel the term's
// range is so narrow, or so small, that it times the length will do. A short panel is added up.
// On a smooth one the term is analytic in a wide disc, and Gregory's form of the Euler–Maclaurin
// formula turns its sum into an integral and corrections at the ends, which cancel between neighbours.
type adaptiveSum struct {
	term     *node
	goal     interval.Prec
	order    int // of Gregory's formula
	hopeless bool

	total    value
	scale    interval.Interval // a guess at the size of the total; it steers the work and proves nothing
	addedUp  int64
	depth    int
	lostBits int64 // by cancellation within the term
	openEnds []panelEnd
}

// panelEnd is where a run of smooth panels starts (sign 1) or has just ended (sign −1).
type panelEnd struct {
	at   *big.Int
	sign int64
}

func (s summation) adaptive(term *node) value {
	if s.shorterThan(4 * int64(s.prec)) {
		return s.direct(term)
	}
	if term.uses&^s.index.uses&s.ranging != 0 {
		fail(exact.Obstacle, s.whole.source, "%s cannot be bounded over a range")
	}
	goal := s.prec - sparedBits
	a := &adaptiveSum{term: term, goal: goal, order: int(goal)/3 + 4, total: small(0), hopeless: !s.shorterThan(hopelessLength)}
	a.scale = interval.Max(s.box(s.termAt(term, s.first)).Abs(), s.box(s.termAt(term, s.last)).Abs())
	defer s.setPrec(s.prec)
	a.visit(s, s.termRange(term))
	a.closeEnds(s)
	return a.total
}

// closeEnds adds Gregory's corrections where a run of smooth panels starts or ends.
func (a *adaptiveSum) closeEnds(s summation) {
	for _, end := range a.openEnds {
		s.setPrec(a.goal + sparedBits + interval.Prec(a.order+min(end.at.BitLen(), int(a.goal))+int(a.lostBits)))
		a.total = s.add(a.total, s.mul(small(end.sign), s.gregory(a.term, end.at, a.order)))
	}
}

func (a *adaptiveSum) tolerance() interval.Interval {
	return interval.Point(a.scale.Hi()).Scale(-int64(a.goal))
}

// visit adds the panel s, on which the term lies within each.
func (a *adaptiveSum) visit(s summation, each interval.Interval) {
	// Far from 0, telling the points of a panel apart takes more bits.
	s.setPrec(a.goal + sparedBits + interval.Prec(int64(max(0, s.first.BitLen()-s.count().BitLen()))+a.lostBits))
	all := s.prec.Mul(each, interval.BigInt(s.count()))
	switch {
	case all.Bounded() && interval.Point(all.Width()).AtMost(a.tolerance()):
		a.include(s, s.enclosed(all))
	case !s.shorterThan(4*int64(a.order)) && each.Valid() && a.addSmooth(s):
	case s.shorterThan(shortPanel), !a.hopeless && s.shorterThan(a.addedUp/32):
		// The more terms had to be added up, the less it pays to look for a better way.
		a.addUp(s)
	default:
		a.split(s)
	}
}

func (a *adaptiveSum) addUp(s summation) {
	if a.addedUp += s.count().Int64(); a.hopeless && a.addedUp > irregularTerms+32*int64(a.goal) {
		fail(exact.TooLarge, s.whole.source, "%s has too many irregular terms to add up")
	}
	a.include(s, s.direct(a.term))
}

func (a *adaptiveSum) include(s summation, part value) {
	a.total = s.add(a.total, part)
	a.scale = interval.Max(a.scale, interval.Point(s.box(part).Abs().Lo()))
}

// split visits the weightier half first, so that the other may turn out to be negligible.
func (a *adaptiveSum) split(s summation) {
	if a.depth++; a.depth > maxHalvings {
		fail(exact.TooLarge, s.whole.source, "%s has too many irregular terms to add up")
	}
	defer func() { a.depth-- }()
	middle := s.middle()
	halves := []summation{s.between(s.first, middle), s.between(plus(middle, 1), s.last)}
	var ranges [2]interval.Interval
	var weights [2]interval.Float
	for i, half := range halves {
		ranges[i] = half.termRange(a.term)
		weights[i] = s.prec.Mul(ranges[i].Abs(), interval.BigInt(half.count())).Hi()
	}
	heavier := 0
	if weights[1].Cmp(weights[0]) > 0 {
		heavier = 1
	}
	a.visit(halves[heavier], ranges[heavier])
	a.visit(halves[1-heavier], ranges[1-heavier])
}

// middle returns the last index of the first half. Where the ends differ much in size, it halves their logarithm.
func (s summation) middle() *big.Int {
	low, high := s.first.BitLen(), s.last.BitLen()
	switch {
	case s.first.Sign() < 0 && s.last.Sign() > 0:
		return new(big.Int)
	case max(high-low, low-high) > 3:
		return new(big.Int).Lsh(big.NewInt(int64(cmp.Compare(high, low))), uint(low+high)/2)
	}
	middle := new(big.Int).Add(s.first, s.last)
	return middle.Rsh(middle, 1)
}

// addSmooth adds the integral over the panel, if the term is tame enough in a disc of four times its width.
func (a *adaptiveSum) addSmooth(s summation) bool {
	const rough = discPrec
	count, end := interval.BigInt(s.count()), plus(s.last, 1)
	centre := value{rat: new(big.Rat).SetFrac(new(big.Int).Add(s.first, end), big.NewInt(2))}
	there, spread := s.onDisc(a.term, centre, count.Scale(1))
	if !spread.Bounded() {
		return false
	}
	if spread.AtMost(there.Abs().Scale(4)) {
		a.scale = interval.Max(a.scale, interval.Point(rough.Mul(there.Abs(), count).Lo()))
	}
	remainder := gregoryError(spread, count, a.order)
	nodes := nodesFor(rough.Div(rough.Mul(spread, count), a.tolerance()))
	if !remainder.AtMost(a.tolerance()) || nodes > int64(a.goal)/2+16 {
		return false
	}
	a.addPanel(s, centre, spread, nodes)
	return true
}

// addPanel adds the integral over a smooth panel, with its error, and leaves the corrections at its ends open.
func (a *adaptiveSum) addPanel(s summation, centre value, spread interval.Interval, nodes int64) {
	count, rule := interval.BigInt(s.count()), s.rule(int(nodes), a.goal)
	integral := s.integrate(a.term, s.box(centre), count.Scale(-1), rule)
	if lost := integral.Width().Magnitude() - a.tolerance().Magnitude(); lost > 0 && a.lostBits+lost < 2*int64(a.goal) {
		a.lostBits += lost + sparedBits
		s.setPrec(s.prec + interval.Prec(lost+sparedBits))
		integral = s.integrate(a.term, s.box(centre), count.Scale(-1), rule)
	}
	a.include(s, value{box: s.prec.Add(integral, panelError(spread, count, a.order, nodes))})
	a.markEnd(panelEnd{s.first, 1})
	a.markEnd(panelEnd{plus(s.last, 1), -1})
}

// panelError bounds by how much the sum over a smooth panel differs from its quadrature and the
// corrections at its ends.
func panelError(spread, count interval.Interval, order int, nodes int64) interval.Interval {
	return discPrec.Add(gregoryError(spread, count, order), quadratureError(spread, count, nodes)).PlusMinus()
}

// gregoryError bounds the remainder of Gregory's formula on count terms, which stray by at most spread
// from a constant in a disc of radius 2·count. Each step is off by at most the largest derivative of
// the given order, up to that many steps on. Those points lie 1.5·count − order inside the disc, so
// Cauchy's estimate gives
//
//	|remainder| ≤ count·spread·order!/(1.5·count − order)^order.
func gregoryError(spread, count interval.Interval, order int) interval.Interval {
	const p = discPrec
	power := big.NewInt(int64(order))
	margin := p.Sub(p.Add(count, count.Scale(-1)), interval.BigInt(power))
	return p.Mul(p.Mul(spread, count), p.Div(interval.BigInt(new(big.Int).MulRange(1, int64(order))), p.PowInt(margin, power)))
}

func (a *adaptiveSum) markEnd(end panelEnd) {
	if i := slices.IndexFunc(a.openEnds, func(open panelEnd) bool { return open.at.Cmp(end.at) == 0 }); i >= 0 {
		a.openEnds = slices.Delete(a.openEnds, i, i+1)
	} else {
		a.openEnds = append(a.openEnds, end)
	}
}

// gregory returns Σ Gₖ·Δᵏ⁻¹term(t) over 1 ≤ k < order, where x/log(1+x) = Σ Gₖ·xᵏ.
//
// Newton's forward formula gives ∫ f over [t, t+1] as f(t) + Σ Gₖ·Δᵏf(t), off by at most the largest
// derivative of that order on [t, t+order]. Summed over a run, the differences telescope.
func (s summation) gregory(term *node, t *big.Int, order int) value {
	p := s.prec
	s.spend(2 * int64(order) * int64(order))
	table := make([]interval.Interval, order-1)
	for j := range table {
		table[j] = s.box(s.termAt(term, plus(t, int64(j))))
	}
	total, coefficients := interval.Int(0), []interval.Interval{interval.Int(1)}
	for k := 1; k < order; k++ {
		// |Gₖ| = 1/(k+1) − Σ |Gⱼ|/(k+1−j) over 1 ≤ j < k, and the signs alternate.
		size := p.Inv(interval.Int(int64(k + 1)))
		for j := 1; j < k; j++ {
			size = p.Sub(size, p.Div(coefficients[j], interval.Int(int64(k+1-j))))
		}
		coefficients = append(coefficients, size)
		total = p.Add(total, p.Mul(size, table[0]))
		for j := range table[1:] {
			table[j] = p.Sub(table[j], table[j+1])
		}
		table = table[:len(table)-1]
	}
	return value{box: total}
}
