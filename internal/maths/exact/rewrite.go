package exact

import (
	"cmp"
	"slices"
)

const (
	// smallRoots bounds the numerators and denominators that are tried as roots of a polynomial.
	smallRoots = 6
	// maxRewrites bounds a chain of rules, each of which may undo another.
	maxRewrites = 12
)

// signByRewriting looks for something simpler with the sign of the sum c. It makes zeros of
// roots and logarithms visible, and turns a condition into the one that a person would state.
func (f *Field) signByRewriting(c Const) (signing, bool) {
	if c.size() == 1 || f.rewrites == maxRewrites {
		return signing{}, false
	}
	f.rewrites++
	defer func() { f.rewrites-- }()
	for _, rule := range [...]func(Const) (signing, bool){
		f.byExponentiating, f.byBinomial, f.byRaising, f.byFactoring, f.byQuadratic, f.bySmallRoots,
	} {
		if result, applies := rule(c); applies {
			return result, true
		}
	}
	return signing{}, false
}

// byExponentiating turns log x + 2·log y − k into x·y² − eᵏ.
func (f *Field) byExponentiating(c Const) (signing, bool) {
	variable := isBoundless
	if !c.has(boundless) {
		variable = func(p power) bool { return p.kind == kindLog }
	}
	var unit Const
	for _, g := range f.groups(c, variable) {
		if len(g.monomial) == 0 {
			continue
		}
		if s, ok := g.sole(); !ok || s.kind != kindLog {
			return signing{}, false
		}
		if _, known := f.KnownSign(g.coef); !known {
			return signing{}, false
		}
		if unit.Is(0) {
			unit = g.coef
		}
		if ratio, rational := f.Div(g.coef, unit).Rat(); !rational || ratio.bits() > 8 {
			return signing{}, false
		}
	}
	if unit.Is(0) || !c.has(boundless) && unit.sum != nil {
		return signing{}, false
	}
	return f.signOf(unit).times(f.signOf(f.Sub(f.Exp(f.Div(c, unit)), Int(1)))), true
}

// byBinomial turns √x − 2 into x − 4, x² − y² into x − y, and 2ˣ − 3 into x·log 2 − log 3.
func (f *Field) byBinomial(c Const) (signing, bool) {
	groups := f.groups(c, isBoundless)
	if len(groups) != 2 {
		return signing{}, false
	}
	first, _ := f.KnownSign(groups[0].coef)
	second, _ := f.KnownSign(groups[1].coef)
	quotient := groups[0].product(groups[1].raised(whole(-1)))
	var degree Rat
	exponential := true
	for _, p := range quotient {
		if sign, _ := f.KnownSign(p.value); sign <= 0 {
			return signing{}, false
		}
		degree, exponential = degree.GCD(p.exponent), exponential && p.kind == kindExp
	}
	mixed := len(f.facts) > 0 && slices.ContainsFunc(quotient, func(p power) bool { return p.kind == kindExp })
	if first*second >= 0 || degree.is(1) && !exponential && !mixed {
		return signing{}, false
	}
	ratio := f.Mul(f.single(term{whole(-1), quotient}), f.Div(groups[0].coef, groups[1].coef))
	if exponential || mixed {
		// bᵈ > a reads better than its logarithm, which is only for an assumption in that form to settle.
		if logged := f.signOf(f.Log(ratio)); exponential || len(logged.open) == 0 {
			return settledAs(first).times(logged), true
		}
		if degree.is(1) {
			return signing{}, false
		}
	}
	return settledAs(first).times(f.signOf(f.Sub(f.Pow(ratio, Rational(degree.inv())), Int(1)))), true
}

// byRaising turns a + b·√r, where a and b have opposite signs, into a² − b²·r, and other roots likewise.
func (f *Field) byRaising(c Const) (signing, bool) {
	for _, root := range slices.Backward(c.symbols()) {
		if root.kind != kindBase && root.kind != kindPrime || c.has(boundless) && root.traits&boundless == 0 {
			continue
		}
		at := slices.IndexFunc(c.terms(), func(t term) bool { return t.exponentOf(root).Sign() != 0 })
		exponent := c.terms()[at].exponentOf(root)
		degree := exponent.Den()
		a, b, splits := f.linearIn(c, power{root, exponent})
		if !splits || degree.is(1) || degree.Cmp(whole(smallRoots)) > 0 || exponent.Floor().Sign() != 0 {
			continue
		}
		signA, knownA := f.KnownSign(a)
		signB, knownB := f.KnownSign(b)
		switch {
		case !knownA || !knownB:
			return signing{}, false
		case signA == 0 || signB == 0 || signA == signB:
			return settledAs(cmp.Or(signA, signB)), true
		}
		left := f.wholePower(a.scaled(whole(int64(signA))), degree)
		right := f.Mul(f.wholePower(b.scaled(whole(int64(signB))), degree), f.wholePower(root.arg, exponent.Num()))
		return settledAs(signA).times(f.signOf(f.Sub(left, right))), true
	}
	return signing{}, false
}

// polynomialIn returns the coefficients of c in x, if its degree is at most the given 1 or 2 and they are
// free of the symbol of x.
func (f *Field) polynomialIn(c Const, x power, degree int) (coefs [3]Const, ok bool) {
	for _, g := range f.groups(c, func(p power) bool { return p.symbol == x.symbol }) {
		k, whole := g.exponentOf(x.symbol).Mul(x.exponent.inv()).Int()
		if !whole || k < 0 || k > degree || slices.Contains(f.reach(g.coef), x.symbol) {
			return coefs, false
		}
		coefs[k] = g.coef
	}
	return coefs, !coefs[degree].Is(0)
}

// linearIn writes c as a + b·x.
func (f *Field) linearIn(c Const, x power) (a, b Const, ok bool) {
	coefs, ok := f.polynomialIn(c, x, 1)
	return coefs[0], coefs[1], ok
}

// byFactoring divides by what was multiplied before or is assumed, and by the coefficient of each parameter.
func (f *Field) byFactoring(c Const) (signing, bool) {
	if !c.has(parametric) || c.size() > 4*maxExpanded {
		return signing{}, false
	}
	divisors := slices.Clone(f.factors)
	for _, known := range f.facts {
		divisors = append(divisors, known.of)
	}
	for _, s := range c.symbols() {
		if s.traits&parametric == 0 {
			continue
		}
		if _, coefficient, linear := f.linearIn(c, power{s, whole(1)}); linear && coefficient.size() > 1 {
			_, divisor := f.primitive(coefficient)
			divisors = append(divisors, divisor)
		}
	}
	for _, divisor := range divisors {
		if divisor.size() == 1 || !divisor.has(parametric) {
			continue
		}
		if quotient, divides := f.Divide(c, divisor); divides && quotient.size() > 1 && quotient.has(parametric) {
			return f.signOf(divisor).times(f.signOf(quotient)), true
		}
	}
	return signing{}, false
}

// byQuadratic factors a quadratic in one of its symbols, if the roots are simple to write.
func (f *Field) byQuadratic(c Const) (signing, bool) {
	for _, x := range c.symbols() {
		if x.traits&parametric == 0 {
			continue
		}
		coefs, quadratic := f.polynomialIn(c, power{x, whole(1)}, 2)
		leading, known := f.KnownSign(coefs[2])
		if !quadratic || !known || leading == 0 || coefs[2].size() > 1 {
			continue
		}
		vertex := f.Div(coefs[1], coefs[2]).scaled(Frac(-1, 2))
		spread := f.Sub(f.Mul(vertex, vertex), f.Div(coefs[0], coefs[2]))
		sign, known := f.KnownSign(spread)
		switch {
		case known && sign < 0:
			return settledAs(leading), true
		case !known || spread.size() > 1 || spread.has(parametric) && coefs[1].Is(0):
			continue
		}
		distance, root := f.Sub(x.value, vertex), f.sqrt(spread)
		return settledAs(leading).times(f.signOf(f.Sub(distance, root))).times(f.signOf(f.Add(distance, root))), true
	}
	return signing{}, false
}

// bySmallRoots takes a small rational root out of a polynomial in one symbol.
func (f *Field) bySmallRoots(c Const) (signing, bool) {
	symbols := c.symbols()
	if len(symbols) != 1 || !c.has(parametric) || c.first().monomial.exponentOf(symbols[0]).Cmp(whole(2)) <= 0 {
		return signing{}, false
	}
	for num := -smallRoots; num <= smallRoots; num++ {
		for den := 1; den <= smallRoots && num != 0; den++ {
			factor := f.Sub(symbols[0].value, Ratio(num, den))
			if quotient, divides := f.Divide(c, factor); divides {
				return f.signOf(factor).times(f.signOf(quotient)), true
			}
		}
	}
	return signing{}, false
}
