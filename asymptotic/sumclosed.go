package asymptotic

import (
	"slices"

	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// closedConstant returns the constant term in the expansion of the sum of f from start to n.
func (e *engine) closedConstant(f *form, start exact.Const) exact.Const {
	var total exact.Const
	for _, t := range f.terms {
		total = e.Add(total, e.Mul(t.coef, e.constantOfMonomial(t.monomial, start)))
	}
	return total
}

func (e *engine) constantOfMonomial(m monomial, start exact.Const) exact.Const {
	if factors, ok := e.linearFactors(m); ok {
		return e.constantOfProduct(factors, start)
	}
	if m.order(e.iteratedLog(1).raised(exact.Int(1))) == 0 {
		return e.Sub(e.Mul(exact.Ratio(1, 2), e.Log(e.Mul(exact.Int(2), e.Pi()))), e.Log(e.Gamma(start)))
	}
	if a := m[0].atom; m.order(a.raised(exact.Int(1))) == 0 && a.kind == logAtom {
		shifts, _ := e.shiftsOf(e.atomOf(unitAtom, a.epsilon))
		var total exact.Const
		for _, shift := range shifts {
			total = e.Add(total, e.Log(e.Div(e.Gamma(start), e.Gamma(e.Add(start, shift)))))
		}
		if len(shifts) > 0 {
			return total
		}
	}
	_, power := m.without(e.n)
	degree, whole := power.Int()
	if m.form().series || !whole || degree < 0 || degree > maxCleared {
		exact.Stuck("the constant of a sum has no closed form")
	}
	a := e.antidifference(m.form(), degree+2)
	if a.rest != nil {
		exact.Stuck("the constant of a sum has no closed form")
	}
	return e.compose(e.sub(m.form(), a.main), constant(start)).constantTerm()
}

// shiftedPower is (n + shift)ᵖᵒʷᵉʳ.
type shiftedPower struct{ shift, power exact.Const }

// linearFactors writes m as a product of powers of n + shift, the first of them with no shift.
func (e *engine) linearFactors(m monomial) ([]shiftedPower, bool) {
	factors := []shiftedPower{{}}
	for _, x := range m {
		if x.atom == e.n {
			factors[0].power = e.Add(factors[0].power, x.power)
			continue
		}
		shifts, ok := e.shiftsOf(x.atom)
		if !ok {
			return nil, false
		}
		for _, shift := range shifts {
			factors[0].power = e.Sub(factors[0].power, x.power)
			at := slices.IndexFunc(factors, func(f shiftedPower) bool { return e.IsZero(e.Sub(f.shift, shift)) })
			if at < 0 {
				at, factors = len(factors), append(factors, shiftedPower{shift: shift})
			}
			factors[at].power = e.Add(factors[at].power, x.power)
		}
	}
	return factors, true
}

// shiftsOf writes an atom 1 + b/n + c/n² as a product of factors 1 + shift/n.
func (e *engine) shiftsOf(a *atom) ([]exact.Const, bool) {
	if a.kind != unitAtom {
		return nil, false
	}
	var coefs [3]exact.Const
	for _, t := range a.epsilon.terms {
		k, polynomial := e.degree(e.raise(t.monomial, exact.Int(-1)))
		if !polynomial || k > 2 {
			return nil, false
		}
		coefs[k] = t.coef
	}
	if coefs[2].Is(0) {
		return coefs[1:2], true
	}
	middle := e.Mul(coefs[1], exact.Ratio(1, 2))
	spread := e.Pow(e.Sub(e.Mul(middle, middle), coefs[2]), exact.Ratio(1, 2))
	return []exact.Const{e.Sub(middle, spread), e.Add(middle, spread)}, true
}

// constantOfProduct takes partial fractions, down to one factor, whose constant is a value of ζ or ψ.
func (e *engine) constantOfProduct(factors []shiftedPower, start exact.Const) exact.Const {
	e.Spend(16)
	factors = slices.DeleteFunc(slices.Clone(factors), func(f shiftedPower) bool { return f.power.Is(0) })
	if len(factors) == 0 {
		return e.constantOfPower(shiftedPower{}, start)
	}
	if len(factors) == 1 {
		return e.constantOfPower(factors[0], start)
	}
	slices.SortFunc(factors, func(f, g shiftedPower) int { return f.power.Order(g.power) })
	lowest, whole := factors[0].power.Int()
	other, alsoWhole := factors[1].power.Int()
	if !whole || !alsoWhole || lowest >= 0 {
		exact.Stuck("the constant of a sum has no closed form")
	}
	with := func(first, second int) exact.Const {
		changed := slices.Clone(factors)
		changed[0].power, changed[1].power = exact.Int(lowest+first), exact.Int(other+second)
		return e.constantOfProduct(changed, start)
	}
	gap := e.Sub(factors[1].shift, factors[0].shift)
	if other > 0 {
		return e.Add(with(1, -1), e.Mul(gap, with(0, -1)))
	}
	return e.Div(e.Sub(with(0, 1), with(1, 0)), gap)
}

func (e *engine) constantOfPower(f shiftedPower, start exact.Const) exact.Const {
	from, s := e.Add(start, f.shift), f.power.Neg()
	if k, whole := f.power.Int(); whole && k >= 0 {
		// The polynomial that the upper limit contributes has a constant term of its own.
		return e.Sub(e.Zeta(s, from), e.Zeta(s, e.Add(f.shift, exact.Int(1))))
	}
	if e.IsZero(e.Sub(s, exact.Int(1))) {
		return e.Digamma(from).Neg()
	}
	return e.Zeta(s, from)
}
