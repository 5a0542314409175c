package exact

import (
	"math/big"

	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// trialDivisors bounds the search for prime factors. What is left over is treated as one more
// prime, which is sound but may hide that a constant is zero.
const trialDivisors = 1 << 12

// Pow returns c to the power p. As usual, 0⁰ is 1.
func (f *Field) Pow(c, p Const) Const {
	switch {
	case p.Is(0) || c.Is(1):
		return Int(1)
	case p.Is(1):
		return c
	case p.sum == nil && p.rat.IsInt():
		return f.wholePower(c, p.rat)
	}
	switch f.Sign(c) {
	case 0:
		return f.PowerOfZero(p)
	case -1:
		if p.sum == nil || p.Irrational() {
			Reject("takes a root of a negative number")
		}
		Stuck("a negative number is raised to %s, which may not be an integer", f.Describe(p))
	}
	if p.sum != nil {
		return f.Exp(f.Mul(p, f.Log(c)))
	}
	return f.single(term{whole(1), f.positiveFactors(c).raised(p.rat)})
}

// PowerOfZero returns 0 to the power p.
func (f *Field) PowerOfZero(p Const) Const {
	switch f.Sign(p) {
	case -1:
		Reject("divides by zero")
	case 0:
		return Int(1)
	}
	return Const{}
}

func (f *Field) wholePower(c Const, k Rat) Const {
	if c.Is(0) {
		return f.PowerOfZero(Rational(k))
	}
	if k.Sign() < 0 {
		c, k = f.Inv(c), k.Neg()
	}
	if c.size() == 1 {
		if coef, fits := c.first().coef.pow(k); fits {
			f.Spend(coef.cost())
			return f.single(term{coef, c.first().raised(k)})
		}
	} else if count, small := k.Int(); small && count <= maxExpanded {
		result := c
		for range count - 1 {
			result = f.Mul(result, c)
		}
		return result
	}
	sign := whole(int64(f.Sign(c)))
	if sign.Sign() == 0 {
		return Const{}
	}
	magnitude := f.positiveFactors(c.scaled(sign)).raised(k)
	if k.Mul(Frac(1, 2)).IsInt() {
		sign = whole(1)
	}
	return f.single(term{sign, magnitude})
}

// positiveFactors writes the positive c as a product of powers of positive symbols.
func (f *Field) positiveFactors(c Const) monomial {
	content, rest := f.primitive(c)
	result := f.primeFactors(content.coef.abs())
	for _, p := range content.monomial {
		if !p.positive && f.Sign(p.value) < 0 {
			p.symbol = f.asBase(p.value).monomial[0].symbol
		}
		result = result.product(monomial{p})
	}
	if !rest.Is(1) {
		result = result.product(f.asBase(rest).monomial)
	}
	return result
}

func (f *Field) primeFactors(r Rat) monomial {
	var result monomial
	for i, part := range [2]Rat{r.Num(), r.Den()} {
		f.factorise(part, func(prime Rat, count int64) {
			s := f.intern(symbol{kind: kindPrime, arg: Rational(prime), positive: true})
			result = result.product(monomial{{s, whole(count * int64(1-2*i))}})
		})
	}
	return result
}

func (f *Field) factorise(integer Rat, found func(prime Rat, count int64)) {
	divideOut := func(divisor Rat) {
		var count int64
		for quotient, divides := f.divideWhole(integer, divisor); divides; count++ {
			integer = quotient
			quotient, divides = f.divideWhole(integer, divisor)
		}
		if count > 0 {
			found(divisor, count)
		}
	}
	// A large factor that was met before stays one factor.
	for _, s := range f.symbols {
		if s.kind == kindPrime && integer.large != nil {
			divideOut(s.arg.rat)
		}
	}
	for d := int64(2); d < trialDivisors && (integer.large != nil || int64(integer.num) >= d*d); d += 1 + d%2 {
		if mayBePrime(d) {
			divideOut(whole(d))
		}
	}
	if !integer.is(1) {
		divideOut(f.leastRoot(integer))
	}
}

// mayBePrime spares the division by most odd numbers that are not prime.
func mayBePrime(d int64) bool { return d < 9 || d%3 != 0 && d%5 != 0 && d%7 != 0 }

func (f *Field) divideWhole(integer, divisor Rat) (Rat, bool) {
	if integer.large == nil && divisor.large == nil {
		return Rat{num: integer.num / divisor.num}, integer.num%divisor.num == 0
	}
	f.Spend(divisor.cost() + integer.bits()/1024)
	quotient, remainder := new(big.Int).QuoRem(integer.Big().Num(), divisor.Big().Num(), new(big.Int))
	if remainder.Sign() != 0 {
		return integer, false
	}
	return fromBigInt(quotient), true
}

// leastRoot takes square, cube, fifth and seventh roots of an integer with no small factor, while they are whole.
func (f *Field) leastRoot(integer Rat) Rat {
	for _, degree := range [...]int64{2, 3, 5, 7} {
		for integer.Cmp(whole(trialDivisors)) > 0 && mayBePower(integer.Big().Num(), degree) {
			f.Spend(16 * integer.cost())
			n, w := integer.Big().Num(), interval.Prec(int64(integer.bits())/degree+16)
			root := w.Pow(interval.BigInt(n), w.Inv(interval.Int(degree))).Hi().Floor()
			if new(big.Int).Exp(root, big.NewInt(degree), nil).Cmp(n) != 0 {
				break
			}
			integer = fromBigInt(root)
		}
	}
	return integer
}

// mayBePower applies Euler's criterion modulo some primes that are 1 modulo 2·3·5·7.
func mayBePower(n *big.Int, degree int64) bool {
	for _, prime := range [...]int64{211, 421, 631, 1051, 1471, 2311} {
		modulus := big.NewInt(prime)
		residue := new(big.Int).Mod(n, modulus)
		if residue.Exp(residue, big.NewInt((prime-1)/degree), modulus).BitLen() > 1 {
			return false
		}
	}
	return true
}

// Exp returns e to the power c.
func (f *Field) Exp(c Const) Const {
	result := Int(1)
	for _, t := range c.terms() {
		if value, known := f.expOfSymbol(t.monomial); known {
			result = f.Mul(result, f.Pow(value, Rational(t.coef)))
			continue
		}
		s := f.intern(symbol{kind: kindExp, arg: term{whole(1), t.monomial}.alone(), positive: true})
		result = f.Mul(result, term{whole(1), monomial{{s, t.coef}}}.alone())
	}
	return result
}

// expOfSymbol undoes a logarithm, and applies e^W(x) = x/W(x).
func (f *Field) expOfSymbol(m monomial) (Const, bool) {
	switch s, ok := m.sole(); {
	case ok && s.kind == kindLog:
		return s.arg, true
	case ok && (s.kind == kindLambertW && s.positive || s.kind == kindLambertWLower):
		return f.Div(s.arg, s.value), true
	}
	return Const{}, false
}

// Log returns the natural logarithm of c.
func (f *Field) Log(c Const) Const {
	if c.Is(1) {
		return Const{}
	}
	switch f.Sign(c) {
	case 0:
		Reject("takes the logarithm of zero")
	case -1:
		Reject("takes the logarithm of a negative number")
	}
	var result Const
	for _, p := range f.positiveFactors(c) {
		result = f.Add(result, f.logOfSymbol(p.symbol).scaled(p.exponent))
	}
	return result
}

func (f *Field) logOfSymbol(s *symbol) Const {
	switch s.kind {
	case kindExp:
		return s.arg
	case kindLambertW:
		return f.Sub(f.Log(s.arg), s.value)
	case kindPrime, kindBase:
		return f.intern(symbol{kind: kindLog, arg: s.arg, positive: s.kind == kindPrime}).value
	}
	return f.intern(symbol{kind: kindLog, arg: s.value, positive: s.kind == kindPi}).value
}

// Irrational reports whether c is proved irrational. Products of roots of distinct primes are
// linearly independent over the rationals, and each of π, e and log p is transcendental; but of
// two of those together, such as e/π, nothing is known.
func (c Const) Irrational() bool {
	transcendentals := 0
	for _, s := range c.symbols() {
		switch {
		case s.kind == kindPrime && s.arg.rat.Cmp(whole(trialDivisors*trialDivisors)) < 0:
		case s.kind == kindPi, s.kind == kindExp && s.arg.Is(1), s.kind == kindLog && s.arg.sum == nil:
			transcendentals++
		default:
			return false
		}
	}
	for _, t := range c.terms() {
		for _, p := range t.monomial {
			if p.kind == kindPrime && p.exponent.Floor().Sign() != 0 {
				return false
			}
		}
	}
	return c.sum != nil && transcendentals <= 1
}
