package envelope

import (
	"cmp"
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

type term struct {
	coefficient scalar
	monomial    monomial
	wave        *wave
}

// expansion is a sum of terms, the fastest growing first, that equals a function at every n of
// the span for some members of its intervals. Unlike an asymptotic series it has no remainder:
// what is left out widens a coefficient.
type expansion []term

func constant(c scalar) expansion {
	if c.isZero() {
		return nil
	}
	return expansion{{coefficient: c, monomial: scaleMonomial(-1)}}
}

func (m monomial) alone() expansion { return expansion{{coefficient: whole(1), monomial: m}} }

// between returns a quantity that varies from lo to hi.
func between(lo, hi interval.Interval) expansion { return constant(varying(interval.Hull(lo, hi))) }

func anything() expansion {
	return constant(varying(interval.Between(interval.Inf(-1), interval.Inf(1))))
}

func (s *span) add(parts ...expansion) expansion { return s.collect(slices.Concat(parts...), s.terms) }

// collect adds like terms, and keeps so many monomials apart.
func (s *span) collect(terms expansion, kept int) expansion {
	var sum expansion
	for i := range terms {
		t, at := &terms[i], 0
		for at < len(sum) && !s.alike(t, &sum[at]) {
			at++
		}
		if at == len(sum) {
			sum = append(sum, *t)
		} else {
			sum[at].coefficient = s.plus(sum[at].coefficient, t.coefficient)
		}
	}
	s.spend(int64(len(sum) + len(sum)*len(terms)/32))
	sum = slices.DeleteFunc(sum, func(t term) bool { return t.coefficient.isZero() })
	slices.SortStableFunc(sum, func(t, u term) int {
		return cmp.Or(compareGrowth(u.monomial, t.monomial), cmp.Compare(t.waves(), u.waves()))
	})
	for i := 1; i < len(sum); i++ {
		if sum[i].wave != nil && s.sameMonomial(sum[i].monomial, sum[i-1].monomial) {
			continue
		}
		if kept--; kept == 0 {
			// The monomial before this one is the last that is kept, and takes in the rest.
			last := i - 1
			for last > 0 && sum[last].wave != nil && s.sameMonomial(sum[last].monomial, sum[last-1].monomial) {
				last--
			}
			return append(sum[:last], s.collapse(sum[last:]))
		}
	}
	return sum
}

func (s *span) alike(t, u *term) bool {
	return s.sameMonomial(t.monomial, u.monomial) && s.sameWave(t.wave, u.wave)
}

func (t term) waves() int {
	if t.wave == nil {
		return 0
	}
	return 1
}

func (s *span) scaled(f expansion, by scalar) expansion { return s.mul(f, constant(by)) }

func (s *span) sub(f, g expansion) expansion { return s.add(f, s.scaled(g, whole(-1))) }

func (s *span) mul(f, g expansion) expansion { return s.collect(s.products(f, g), s.terms) }

// products returns the terms of f·g, not yet collected.
func (s *span) products(f, g expansion) expansion {
	products := make(expansion, 0, len(f)*len(g))
	for _, t := range f {
		for _, u := range g {
			product := term{s.times(t.coefficient, u.coefficient), s.monomialProduct(t.monomial, u.monomial), cmp.Or(t.wave, u.wave)}
			if t.wave == nil || u.wave == nil {
				products = append(products, product)
			} else {
				sum, difference := s.timesWaves(product, t.wave, u.wave)
				products = append(products, sum, difference)
			}
		}
	}
	return products
}

// collapse writes f as one term, whose coefficient holds the sign of f.
func (s *span) collapse(f expansion) term {
	if len(f) == 0 {
		return term{coefficient: whole(0), monomial: scaleMonomial(-1)}
	}
	lead := s.collapseOnto(f[0].still(), f[1:])
	if ceiling, found := f[0].still().ceiling(); found && !lead.coefficient.box.Bounded() {
		// Two exponents that vary, as those of 2⁻ⁿ and 2⁻ⁿ/n do, have no bounded difference.
		return s.collapseOnto(ceiling, f[1:])
	}
	return lead
}

// ceiling writes t with each exponent that varies held at its greatest, and a coefficient that may fall
// to 0 instead. It finds none unless there is such an exponent, and all are bounded above.
func (t term) ceiling() (ceiling term, found bool) {
	for k, exponent := range t.monomial {
		if !exponent.isConstant() {
			if exponent.box.Hi().IsInf() {
				return t, false
			}
			t.monomial[k], found = varying(interval.Point(exponent.box.Hi())), true
		}
	}
	t.coefficient = upTo(t.coefficient)
	return t, found
}

func (s *span) collapseOnto(lead term, rest expansion) term {
	for _, t := range rest {
		share := s.prec.Mul(t.still().coefficient.box, s.monomialRange(s.monomialRatio(t.monomial, lead.monomial)))
		lead.coefficient = varying(s.prec.Add(lead.coefficient.box, share))
	}
	return lead
}

// rangeOf encloses f all along the span.
func (s *span) rangeOf(f expansion) interval.Interval {
	sum := interval.Int(0)
	for _, t := range f {
		sum = s.prec.Add(sum, s.prec.Mul(t.still().coefficient.box, s.monomialRange(t.monomial)))
	}
	return sum
}

func signsIn(box interval.Interval) Signs {
	return Signs{box.Lo().Sign() >= 0, box.Hi().Sign() <= 0, box.Positive()}
}

func (s *span) signsOf(f expansion) Signs {
	if proved := signsIn(s.collapse(f).coefficient.box); proved != (Signs{}) {
		return proved
	}
	return signsIn(s.rangeOf(f))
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
	case len(f) > 0 && f[0].wave != nil && power.rat != nil && power.rat.IsInt() && power.box.Positive() && power.box.Magnitude() <= 5:
		return s.mul(f, s.pow(f, s.plus(power, whole(-1))))
	}
	lead, rest := s.normalised(f)
	return s.mul(s.monomialPower(lead, power).alone(), s.compose(s.powerFunction(power), rest))
}

func (s *span) inverse(f expansion) expansion { return s.pow(f, whole(-1)) }

// logOfScale returns the logarithm of scale k, as the next scale if that is in use.
func (s *span) logOfScale(k int) expansion {
	if k+1 < s.count {
		return scaleMonomial(k + 1).alone()
	}
	return constant(varying(s.scale(k + 1)))
}

func (s *span) log(f expansion) expansion {
	lead, rest := s.normalised(f)
	sum := s.compose(s.elementary(expr.OpLog), rest)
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
			powers[k-1] = s.plus(powers[k-1], t.still().coefficient)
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
	return s.mul(powers.alone(), s.compose(s.elementary(expr.OpExp), bounded))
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
