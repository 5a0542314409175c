package certify

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// maxPoleOrder bounds the powers that partial fractions take apart.
const maxPoleOrder = 12

// linearPower is |t + shift|^power, where t + shift has the given sign over the whole range.
// If logged, it is log(t + shift)^power, where t + shift is above 1.
type linearPower struct {
	shift, power value
	sign         int64
	logged       bool
}

func anyLogged(factors []linearPower) bool {
	return slices.ContainsFunc(factors, func(f linearPower) bool { return f.logged })
}

// linearPowers writes a term as a constant times such powers, with different shifts.
func (s summation) linearPowers(form shape.Sum) (factors []linearPower, fits bool) {
	powers, fits := shape.Plain().LinearPowers(form, s.name())
	for _, power := range powers {
		slope := s.valueOf(power.Slope)
		if s.box(slope).HasZero() {
			return nil, false
		}
		f := linearPower{shift: s.div(s.valueOf(power.Offset), slope), power: s.valueOf(power.Exponent), sign: 1, logged: power.Logged}
		switch {
		case f.logged:
			fits = fits && slope.is(1) && s.add(integer(plus(s.first, -1)), f.shift).positive()
		case !s.add(integer(s.first), f.shift).positive():
			f.sign, fits = -1, fits && s.add(integer(s.last), f.shift).neg().positive()
		}
		if i := slices.IndexFunc(factors, func(g linearPower) bool { return g.logged == f.logged && g.shift.equals(f.shift) }); i >= 0 {
			factors[i].power = s.add(factors[i].power, f.power)
		} else {
			factors = append(factors, f)
		}
	}
	return factors, fits
}

// base returns |t + shift| at the first index, and its least value over the range.
func (s summation) base(f linearPower) (atFirst, least value) {
	atFirst = s.add(integer(s.first), f.shift).abs()
	if f.sign > 0 {
		return atFirst, atFirst
	}
	return atFirst, s.add(integer(s.last), f.shift).abs()
}

// powers sums c/(t+t₀)^p, and rational terms with linear factors, by Hurwitz's zeta function.
func (s summation) powers(term *node, form shape.Sum) (value, bool) {
	factors, fits := s.linearPowers(form)
	if !fits || anyLogged(factors) {
		return value{}, false
	}
	scale := s.termAt(term, s.first)
	for _, f := range factors {
		atFirst, _ := s.base(f)
		scale = s.div(scale, s.powReal(term, atFirst, f.power))
	}
	total, fits := s.partialFractions(factors)
	if !fits {
		return value{}, false
	}
	return s.mul(scale, total), true
}

// partialFractions sums a product of linear powers, by lowering their orders until one is left.
func (s summation) partialFractions(factors []linearPower) (value, bool) {
	factors = slices.DeleteFunc(slices.Clone(factors), func(f linearPower) bool { return f.power.is(0) })
	switch len(factors) {
	case 0:
		return integer(s.count()), true
	case 1:
		return s.onePower(factors[0])
	}
	// sum moves the power of factor i by di, and that of j by dj. It undoes the absolute values
	// of what it moves, so that the identities below are those of A = t + a and B = t + b.
	fits := true
	sum := func(i int, di int64, j int, dj int64) value {
		moved, sign := slices.Clone(factors), int64(1)
		for k, by := range map[int]int64{i: di, j: dj} {
			if moved[k].power = s.add(moved[k].power, small(by)); by != 0 {
				sign *= moved[k].sign
			}
		}
		total, ok := s.partialFractions(moved)
		if fits = fits && ok; !fits {
			return small(0)
		}
		return s.mul(small(sign), total)
	}
	order := func(f linearPower) int64 { power, _ := f.power.within(maxPoleOrder); return power }
	if i := slices.IndexFunc(factors, func(f linearPower) bool { return order(f) > 0 }); i >= 0 {
		j := (i + 1) % len(factors)
		if order(factors[j]) > 0 && len(factors) > 2 {
			j = slices.IndexFunc(factors, func(f linearPower) bool { return order(f) <= 0 })
		}
		if j < 0 {
			return value{}, false
		}
		// A = B + (a − b)
		return s.add(sum(i, -1, j, 1), s.mul(s.sub(factors[i].shift, factors[j].shift), sum(i, -1, j, 0))), fits
	}
	apart := s.sub(factors[0].shift, factors[1].shift)
	if order(factors[0]) == 0 || order(factors[1]) == 0 || s.box(apart).HasZero() {
		return value{}, false
	}
	// 1 = (A − B)/(a − b)
	return s.div(s.sub(sum(0, 1, 1, 0), sum(0, 0, 1, 1)), apart), fits
}

func (s summation) onePower(f linearPower) (value, bool) {
	_, from := s.base(f)
	to := s.add(from, integer(s.count()))
	var total value
	if f.power.is(-1) {
		total = s.sub(s.digamma(to), s.digamma(from))
	} else {
		total = s.sub(s.hurwitz(f.power.neg(), from), s.hurwitz(f.power.neg(), to))
	}
	return total, s.box(total).Valid()
}

type knownZeta struct {
	order, from, value value
	prec               interval.Prec
}

func (s summation) hurwitz(order, from value) value {
	// The lower end is the dear one, and is the same in every sum that a search asks for.
	if last := s.lastZeta; last != nil && last.prec >= s.prec && last.order.equals(order) && last.from.equals(from) {
		return last.value
	}
	s.spendZeta(s.box(order), s.box(from))
	zeta := value{box: s.prec.Hurwitz(s.box(order), s.box(from))}
	if s.box(from).Magnitude() < 16 {
		s.lastZeta = &knownZeta{order, from, zeta, s.prec}
	}
	return zeta
}

// logarithms sums the logarithm of a product of linear powers, by the gamma function.
func (s summation) logarithms(term *node, _ shape.Sum) (value, bool) {
	if term.op != expr.OpLog {
		return value{}, false
	}
	factors, fits := s.linearPowers(shape.Plain().Of(term.source.Arg(0)))
	if !fits || anyLogged(factors) {
		return value{}, false
	}
	count := integer(s.count())
	total := s.mul(count, s.termAt(term, s.first))
	for _, f := range factors {
		atFirst, least := s.base(f)
		logs := s.sub(s.logGamma(s.add(least, count)), s.logGamma(least))
		growth := s.sub(logs, s.mul(count, s.logOf(atFirst)))
		total = s.add(total, s.mul(f.power, growth))
	}
	return total, true
}
