package closedform

import (
	"math/big"

	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// Sin returns sin f.
func (a *Algebra) Sin(f Form) Form {
	quarters, rest := a.quarterTurns(f)
	var value Form
	if quarters%2 == 0 {
		value = a.reducedSine(rest)
	} else {
		value = a.reducedCosine(rest)
	}
	if quarters >= 2 {
		return value.Neg()
	}
	return value
}

// Cos returns cos f.
func (a *Algebra) Cos(f Form) Form { return a.Sin(a.Add(f, a.Mul(a.Pi(), fraction(1, 2)))) }

// quarterTurns writes f as rest + quarters·π/2 modulo 2π, where π's coefficient in rest is below 1/2.
func (a *Algebra) quarterTurns(f Form) (quarters int64, rest Form) {
	pi := a.Pi()
	for _, t := range f.top {
		if t.key == pi.top[0].key && f.bottom.rational() != nil {
			count := new(big.Int).Lsh(t.coefficient.Num(), 1)
			count.Div(count, t.coefficient.Denom())
			rest = a.Sub(f, a.Mul(pi, Rat(new(big.Rat).SetFrac(count, big.NewInt(2)))))
			return count.Mod(count, big.NewInt(4)).Int64(), rest
		}
	}
	return 0, f
}

// tabulatedSine returns sin f if f is 0, π/6, π/4, π/3 or π/2.
func (a *Algebra) tabulatedSine(f Form) (Form, bool) {
	if turn := a.Div(f, a.Pi()).Rational(); turn != nil {
		for quarterOfSquare, angle := range []string{"0", "1/6", "1/4", "1/3", "1/2"} {
			if turn.RatString() == angle {
				return a.Pow(fraction(int64(quarterOfSquare), 4), fraction(1, 2)), true
			}
		}
	}
	return Form{}, false
}

func (a *Algebra) reducedSine(f Form) Form {
	if value, found := a.tabulatedSine(f); found {
		return value
	}
	if a.isTiny(f) {
		return a.Mul(f, a.Sub(fraction(1, 1), a.remainder("sin", fraction(1, 6), f)))
	}
	if f.top[0].coefficient.Sign() < 0 {
		return a.reducedSine(f.Neg()).Neg()
	}
	return a.atom("sin"+f.key(), func() atom { return atom{box: a.prec.Sin(a.Enclose(f))} }).form()
}

func (a *Algebra) reducedCosine(f Form) Form {
	if value, found := a.tabulatedSine(a.Sub(a.Mul(a.Pi(), fraction(1, 2)), f)); found {
		return value
	}
	if a.isTiny(f) {
		return a.Sub(fraction(1, 1), a.remainder("cos", fraction(1, 2), f))
	}
	if f.top[0].coefficient.Sign() < 0 {
		f = f.Neg()
	}
	sine := a.reducedSine(f)
	square := a.Sub(fraction(1, 1), a.Mul(sine, sine))
	return a.atom("cos"+f.key(), func() atom {
		return atom{box: a.prec.Cos(a.Enclose(f)), period: 2, unfolded: square.top}
	}).form()
}

// Atan returns atan f, given its enclosure.
func (a *Algebra) Atan(f Form, box interval.Interval) Form {
	if square := a.Mul(f, f).Rational(); square != nil {
		if divisor, found := map[string]int64{"0": 1, "1/3": 6, "1": 4, "3": 3}[square.RatString()]; found {
			return a.Mul(a.Pi(), fraction(int64(a.Sign(f)), divisor))
		}
	}
	return a.Opaque("atan", box, f)
}

// Zeta returns ζ(f), given its enclosure.
func (a *Algebra) Zeta(f Form, box interval.Interval) Form {
	s, small := smallInteger(f)
	switch {
	case small && s == 0:
		return fraction(-1, 2)
	case small && s < 0:
		return a.Div(Rat(interval.Bernoulli(int(1-s))), fraction(s-1, 1))
	case small && s%2 == 0:
		scale := new(big.Rat).SetFrac(new(big.Int).Lsh(big.NewInt(1), uint(s-1)), new(big.Int).MulRange(1, s))
		scale.Mul(scale, interval.Bernoulli(int(s)))
		return a.Mul(Rat(scale.Abs(scale)), a.Pow(a.Pi(), f))
	}
	return a.Opaque("zeta", box, f)
}

func smallInteger(f Form) (int64, bool) {
	const bits = 8
	if r := f.Rational(); r != nil && r.IsInt() && r.Num().BitLen() <= bits {
		return r.Num().Int64(), true
	}
	return 0, false
}

// gammaValue is a value of Γ from which its neighbours follow by Γ(x+1) = x·Γ(x).
type gammaValue struct{ at, value Form }

// Gamma returns Γ(f), given its enclosure.
func (a *Algebra) Gamma(f Form, box interval.Interval) Form {
	if a.gammas == nil {
		a.gammas = []gammaValue{{fraction(1, 1), fraction(1, 1)}, {fraction(1, 2), a.Pow(a.Pi(), fraction(1, 2))}}
	}
	for _, known := range a.gammas {
		steps, near := smallInteger(a.Sub(f, known.at))
		if !near {
			continue
		}
		value := known.value
		for i := range steps {
			value = a.Mul(value, a.Add(known.at, fraction(i, 1)))
		}
		for i := range -steps {
			value = a.Div(value, a.Add(f, fraction(i, 1)))
		}
		return value
	}
	value := a.Opaque("gamma", box, f)
	a.gammas = append(a.gammas, gammaValue{f, value})
	return value
}
