package asymptotic

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// closedConstant returns the constant term in the expansion of the sum of f from start to n.
func (e *engine) closedConstant(f *series.Form, start exact.Const) exact.Const {
	var total exact.Const
	for _, t := range f.Terms {
		total = e.Field.Add(total, e.Field.Mul(t.Coef, e.constantOfMonomial(t.Monomial, start)))
	}
	return total
}

func (e *engine) constantOfMonomial(m series.Monomial, start exact.Const) exact.Const {
	if factors, ok := e.linearFactors(m); ok {
		return e.constantOfProduct(factors, start)
	}
	if m.Order(e.IteratedLog(1).Raised(exact.Int(1))) == 0 {
		return e.Field.Sub(e.Field.Mul(exact.Ratio(1, 2), e.Field.Log(e.Field.Mul(exact.Int(2), e.Field.Pi()))), e.Field.Log(e.Field.Gamma(start)))
	}
	if a := m[0].Atom; m.Order(a.Raised(exact.Int(1))) == 0 && a.Kind == series.LogAtom {
		shifts, _ := e.shiftsOf(e.AtomOf(series.UnitAtom, a.Epsilon))
		var total exact.Const
		for _, shift := range shifts {
			total = e.Field.Add(total, e.Field.Log(e.Field.Div(e.Field.Gamma(start), e.Field.Gamma(e.Field.Add(start, shift)))))
		}
		if len(shifts) > 0 {
			return total
		}
	}
	_, power := m.Without(e.N)
	degree, whole := power.Int()
	if m.Form().Series || !whole || degree < 0 || degree > series.MaxCleared {
		exact.Stuck("the constant of a sum has no closed form")
	}
	a := e.antidifference(m.Form(), degree+2)
	if a.rest != nil {
		exact.Stuck("the constant of a sum has no closed form")
	}
	return e.Compose(e.Sub(m.Form(), a.main), series.Constant(start)).ConstantTerm()
}

// shiftedPower is (n + shift)ᵖᵒʷᵉʳ.
type shiftedPower struct{ shift, power exact.Const }

// linearFactors writes m as a product of powers of n + shift, the first of them with no shift.
func (e *engine) linearFactors(m series.Monomial) ([]shiftedPower, bool) {
	factors := []shiftedPower{{}}
	for _, x := range m {
		if x.Atom == e.N {
			factors[0].power = e.Field.Add(factors[0].power, x.Power)
			continue
		}
		shifts, ok := e.shiftsOf(x.Atom)
		if !ok {
			return nil, false
		}
		for _, shift := range shifts {
			factors[0].power = e.Field.Sub(factors[0].power, x.Power)
			at := slices.IndexFunc(factors, func(f shiftedPower) bool { return e.Field.IsZero(e.Field.Sub(f.shift, shift)) })
			if at < 0 {
				at, factors = len(factors), append(factors, shiftedPower{shift: shift})
			}
			factors[at].power = e.Field.Add(factors[at].power, x.Power)
		}
	}
	return factors, true
}

// shiftsOf writes an atom 1 + b/n + c/n² as a product of factors 1 + shift/n.
func (e *engine) shiftsOf(a *series.Atom) ([]exact.Const, bool) {
	if a.Kind != series.UnitAtom {
		return nil, false
	}
	var coefs [3]exact.Const
	for _, t := range a.Epsilon.Terms {
		k, polynomial := e.degree(e.Raise(t.Monomial, exact.Int(-1)))
		if !polynomial || k > 2 {
			return nil, false
		}
		coefs[k] = t.Coef
	}
	if coefs[2].Is(0) {
		return coefs[1:2], true
	}
	middle := e.Field.Mul(coefs[1], exact.Ratio(1, 2))
	spread := e.Field.Pow(e.Field.Sub(e.Field.Mul(middle, middle), coefs[2]), exact.Ratio(1, 2))
	return []exact.Const{e.Field.Sub(middle, spread), e.Field.Add(middle, spread)}, true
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
	gap := e.Field.Sub(factors[1].shift, factors[0].shift)
	if other > 0 {
		return e.Field.Add(with(1, -1), e.Field.Mul(gap, with(0, -1)))
	}
	return e.Field.Div(e.Field.Sub(with(0, 1), with(1, 0)), gap)
}

func (e *engine) constantOfPower(f shiftedPower, start exact.Const) exact.Const {
	from, s := e.Field.Add(start, f.shift), f.power.Neg()
	if k, whole := f.power.Int(); whole && k >= 0 {
		// The polynomial that the upper limit contributes has a constant term of its own.
		return e.Field.Sub(e.Field.Zeta(s, from), e.Field.Zeta(s, e.Field.Add(f.shift, exact.Int(1))))
	}
	if e.Field.IsZero(e.Field.Sub(s, exact.Int(1))) {
		return e.Field.Digamma(from).Neg()
	}
	return e.Field.Zeta(s, from)
}
