package threshold

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// maxTerms is how many terms an expansion keeps apart.
const maxTerms = 6

type term struct {
	coefficient scalar
	monomial    monomial
}

// expansion is a sum of terms, the fastest growing first, that equals a function at every n of
// the span for some members of its intervals. Unlike an asymptotic series it has no remainder:
// what is left out widens a coefficient.
type expansion []term

func constant(c scalar) expansion {
	if c.isZero() {
		return nil
	}
	return expansion{{c, scaleMonomial(-1)}}
}

// between returns a quantity that varies from lo to hi.
func between(lo, hi interval.Interval) expansion { return constant(varying(interval.Hull(lo, hi))) }

func anything() expansion {
	return constant(varying(interval.Between(interval.Inf(-1), interval.Inf(1))))
}

func (s *span) add(parts ...expansion) expansion {
	var sum expansion
	for _, t := range slices.Concat(parts...) {
		i := slices.IndexFunc(sum, func(u term) bool { return s.sameMonomial(t.monomial, u.monomial) })
		if i < 0 {
			sum = append(sum, t)
		} else {
			sum[i].coefficient = s.plus(sum[i].coefficient, t.coefficient)
		}
	}
	s.spend(int64(len(sum)))
	sum = slices.DeleteFunc(sum, func(t term) bool { return t.coefficient.isZero() })
	slices.SortStableFunc(sum, func(t, u term) int { return compareGrowth(u.monomial, t.monomial) })
	if len(sum) > maxTerms {
		sum = append(sum[:maxTerms-1], s.collapse(sum[maxTerms-1:]))
	}
	return sum
}

func (s *span) scaled(f expansion, by scalar) expansion { return s.mul(f, constant(by)) }

func (s *span) sub(f, g expansion) expansion { return s.add(f, s.scaled(g, whole(-1))) }

func (s *span) mul(f, g expansion) expansion {
	var products expansion
	for _, t := range f {
		for _, u := range g {
			products = append(products, term{s.times(t.coefficient, u.coefficient), s.monomialProduct(t.monomial, u.monomial)})
		}
	}
	return s.add(products)
}

// collapse writes f as one term, whose coefficient has the sign of f.
func (s *span) collapse(f expansion) term {
	if len(f) == 0 {
		return term{whole(0), scaleMonomial(-1)}
	}
	lead := f[0]
	for _, t := range f[1:] {
		share := s.prec.Mul(t.coefficient.box, s.monomialRange(s.monomialRatio(t.monomial, lead.monomial)))
		lead.coefficient = varying(s.prec.Add(lead.coefficient.box, share))
	}
	return lead
}

// rangeOf encloses f all along the span.
func (s *span) rangeOf(f expansion) interval.Interval {
	sum := interval.Int(0)
	for _, t := range f {
		sum = s.prec.Add(sum, s.prec.Mul(t.coefficient.box, s.monomialRange(t.monomial)))
	}
	return sum
}

// signs says what is proved of the sign of a function all along a span.
type signs struct{ neverNegative, neverPositive, positive bool }

func (s *span) signsOf(f expansion) (proved signs) {
	for _, enclose := range []func() interval.Interval{
		func() interval.Interval { return s.collapse(f).coefficient.box },
		func() interval.Interval { return s.rangeOf(f) },
	} {
		box := enclose()
		if proved = (signs{box.Lo().Sign() >= 0, box.Hi().Sign() <= 0, box.Positive()}); proved != (signs{}) {
			break
		}
	}
	return proved
}

// smooth is a function with its derivative. value takes a scalar so that constants stay exact.
type smooth struct {
	value func(scalar) scalar
	slope func(interval.Interval) interval.Interval
}

// elementary is the function op, which enclose encloses.
func (s *span) elementary(op expr.Op, enclose, slope func(interval.Interval) interval.Interval) smooth {
	return smooth{func(x scalar) scalar {
		s.spend(4 * functionProducts)
		return s.derived(enclose(x.box), op, x)
	}, slope}
}

// compose applies g to f. If f is a constant c plus a small u, then g(f) = g(c) + g′(ξ)·u keeps u's order.
func (s *span) compose(g smooth, f expansion) expansion {
	c, u := whole(0), f
	if len(f) > 0 && s.sameMonomial(f[0].monomial, scaleMonomial(-1)) {
		c, u = f[0].coefficient, f[1:]
	}
	if len(u) == 0 {
		return constant(g.value(c))
	}
	small := s.rangeOf(u)
	all := s.prec.Add(c.box, small)
	if size := small.Magnitude(); size < -1 && (c.isZero() || size < c.box.Magnitude()-2) {
		s.spend(4 * functionProducts)
		if slope := g.slope(interval.Hull(c.box, all)); slope.Bounded() {
			return s.add(constant(g.value(c)), s.scaled(u, varying(slope)))
		}
	}
	return constant(g.value(varying(all)))
}

// normalised writes f, which must not be empty, as its leading monomial times the rest.
func (s *span) normalised(f expansion) (monomial, expansion) {
	s.require(len(f) > 0)
	rest := slices.Clone(f)
	rest[0].monomial = scaleMonomial(-1)
	for i := 1; i < len(rest); i++ {
		rest[i].monomial = s.monomialRatio(f[i].monomial, f[0].monomial)
	}
	return f[0].monomial, rest
}

func (s *span) pow(f expansion, power scalar) expansion {
	switch {
	case power.isZero():
		return constant(whole(1))
	case power.isOne(), len(f) == 0 && power.box.Positive():
		return f
	case s.same(power, whole(2)) && len(f) > 1:
		return s.mul(f, f)
	}
	lead, rest := s.normalised(f)
	lowered := s.plus(power, whole(-1))
	g := smooth{
		value: func(x scalar) scalar { return s.raised(x, power) },
		slope: func(x interval.Interval) interval.Interval {
			if x.HasZero() {
				return interval.Interval{}
			}
			return s.prec.Mul(power.box, s.raised(varying(x), lowered).box)
		},
	}
	return s.mul(expansion{{whole(1), s.monomialPower(lead, power)}}, s.compose(g, rest))
}

func (s *span) inverse(f expansion) expansion { return s.pow(f, whole(-1)) }

// logOfScale returns the logarithm of scale k, as the next scale if that is in use.
func (s *span) logOfScale(k int) expansion {
	if k+1 < s.count {
		return expansion{{whole(1), scaleMonomial(k + 1)}}
	}
	return constant(varying(s.scale(k + 1)))
}

func (s *span) log(f expansion) expansion {
	lead, rest := s.normalised(f)
	sum := s.compose(s.elementary(expr.OpLog, s.prec.Log, s.prec.Inv), rest)
	for k, exponent := range lead[:s.count] {
		sum = s.add(sum, s.scaled(s.logOfScale(k), exponent))
	}
	return sum
}

// exp turns the growing part of f into exponents of the scales: e^(−n) is n to a power that
// varies from −∞ to −n₀/log n₀.
func (s *span) exp(f expansion) expansion {
	powers := scaleMonomial(-1)
	var growing, bounded expansion
	for _, t := range f {
		k := 1
		for k < s.count && !s.sameMonomial(t.monomial, scaleMonomial(k)) {
			k++
		}
		switch {
		case k < s.count:
			powers[k-1] = s.plus(powers[k-1], t.coefficient)
		case s.count > 1 && compareGrowth(t.monomial, scaleMonomial(-1)) > 0:
			growing = append(growing, t)
		default:
			bounded = append(bounded, t)
		}
	}
	if len(growing) > 0 {
		lead := s.collapse(growing)
		k := s.hostScale(lead)
		exponent := s.prec.Mul(lead.coefficient.box, s.monomialRange(s.monomialRatio(lead.monomial, scaleMonomial(k+1))))
		powers[k] = s.plus(powers[k], varying(exponent))
	}
	return s.mul(expansion{{whole(1), powers}}, s.compose(s.elementary(expr.OpExp, s.prec.Exp, s.prec.Exp), bounded))
}

// hostScale picks the scale whose powers bound e^t best from above.
func (s *span) hostScale(t term) int {
	k := 0
	for k+2 < s.count && compareGrowth(t.monomial, scaleMonomial(k+1)) < 0 {
		k++
	}
	if k > 0 && !t.coefficient.box.Negative() && compareGrowth(t.monomial, scaleMonomial(k+1)) > 0 {
		k--
	}
	return k
}
