package closedform

import (
	"math/big"
	"strconv"

	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// Exp returns e^f.
func (a *Algebra) Exp(f Form) Form {
	if expanded, found := a.tinyExp(f); found {
		return expanded
	}
	if f.bottom.rational() == nil {
		scale := f.top[0].coefficient
		unit := Form{top: f.top.scaled(new(big.Rat).Inv(scale)), bottom: f.bottom}
		return a.raise(a.exponential(unit), scale)
	}
	product := fraction(1, 1)
	for _, t := range f.top {
		unit := whole(polynomial{{coefficient: big.NewRat(1, 1), factors: t.factors, key: t.key}})
		product = a.Mul(product, a.raise(a.exponential(unit), t.coefficient))
	}
	return product
}

// exponential returns the atom e^f, for an f whose first coefficient is 1.
func (a *Algebra) exponential(f Form) *atom {
	if factors := f.top[0].factors; len(f.top) == 1 && len(factors) == 1 && f.bottom.rational() != nil {
		if only := factors[0]; only.atom.logOf != nil && only.power.Cmp(big.NewRat(1, 1)) == 0 {
			return only.atom.logOf
		}
	}
	return a.atom("exp"+f.key(), func() atom { return atom{box: a.prec.Exp(a.Enclose(f)), log: &f} })
}

func (a *Algebra) raise(base *atom, power *big.Rat) Form {
	magnitude := whole(a.monomial(big.NewRat(1, 1), []factor{{base, new(big.Rat).Abs(power)}}))
	if power.Sign() < 0 {
		return a.Div(fraction(1, 1), magnitude)
	}
	return magnitude
}

// Log returns log f.
func (a *Algebra) Log(f Form) Form {
	if a.Sign(whole(f.bottom)) < 0 {
		f = Form{top: f.Neg().top, bottom: whole(f.bottom).Neg().top}
	}
	return a.Sub(a.logOfPolynomial(f.top), a.logOfPolynomial(f.bottom))
}

func (a *Algebra) logOfPolynomial(p polynomial) Form {
	if len(p) == 0 {
		panic(giveUp{})
	}
	if expanded, found := a.tinyLog(p); found {
		return expanded
	}
	scale := new(big.Rat).Abs(p[0].coefficient)
	factors := p[0].factors
	if len(p) > 1 || !p[0].positive() {
		unit := p.scaled(new(big.Rat).Inv(scale))
		base := a.atom("base"+unit.key(), func() atom { return atom{box: a.enclose(unit), period: 1, unfolded: unit} })
		factors = []factor{{base, big.NewRat(1, 1)}}
	}
	return a.Sub(a.Add(a.logOfFactors(factors), a.logOfFactors(a.factorise(scale.Num()))), a.logOfFactors(a.factorise(scale.Denom())))
}

func (a *Algebra) logOfFactors(factors []factor) Form {
	sum := whole(nil)
	for _, f := range factors {
		sum = a.Add(sum, a.Mul(Rat(f.power), a.logOfAtom(f.atom)))
	}
	return sum
}

func (a *Algebra) logOfAtom(of *atom) Form {
	if of.log != nil {
		return *of.log
	}
	return a.atom("log"+strconv.Itoa(of.id), func() atom { return atom{box: a.prec.Log(of.box), logOf: of} }).form()
}

// Pow returns f^g.
func (a *Algebra) Pow(f, g Form) Form {
	const mostProducts = 16
	power := g.Rational()
	integer := power != nil && power.IsInt()
	if integer && power.Num().CmpAbs(big.NewInt(mostProducts)) <= 0 {
		product, count := fraction(1, 1), power.Num().Int64()
		for range max(count, -count) {
			product = a.Mul(product, f)
		}
		if count < 0 {
			return a.Div(fraction(1, 1), product)
		}
		return product
	}
	switch sign := a.Sign(f); {
	case sign == 0:
		return f
	case sign > 0:
		return a.Exp(a.Mul(g, a.Log(f)))
	case !integer:
		panic(giveUp{})
	case power.Num().Bit(0) == 1:
		return a.Pow(f.Neg(), g).Neg()
	}
	return a.Pow(f.Neg(), g)
}

// factorise writes n > 0 as powers of small primes, of large factors met before, and of a rest
// that is no square, cube, fifth or seventh power.
func (a *Algebra) factorise(n *big.Int) (factors []factor) {
	const trialLimit = 1000
	rest := new(big.Int).Set(n)
	divideOut := func(divisor *big.Int) {
		if count := a.divideOut(rest, divisor); count > 0 {
			factors = append(factors, factor{a.integer(divisor), big.NewRat(count, 1)})
		}
	}
	for d := int64(2); d < trialLimit && rest.BitLen() > 1; d += 1 + d%2 {
		divideOut(big.NewInt(d))
	}
	for _, known := range a.integers {
		divideOut(known)
	}
	if rest.BitLen() > 1 {
		base := a.leastRoot(new(big.Int).Set(rest))
		a.integers = append(a.integers, base)
		divideOut(base)
	}
	return factors
}

// divideOut takes every factor divisor out of n, and returns their number.
func (a *Algebra) divideOut(n, divisor *big.Int) (count int64) {
	divides := func() bool {
		quotient, rest := new(big.Int).QuoRem(n, divisor, new(big.Int))
		if rest.Sign() == 0 {
			n.Set(quotient)
		}
		return rest.Sign() == 0
	}
	if !divides() {
		return 0
	}
	a.admit(new(big.Rat).SetInt(n))
	count = 1 + 2*a.divideOut(n, new(big.Int).Mul(divisor, divisor))
	if divides() {
		count++
	}
	return count
}

func (a *Algebra) leastRoot(n *big.Int) *big.Int {
	for _, degree := range []int64{2, 3, 5, 7} {
		for mayBePower(n, degree) {
			w := interval.Prec(int64(n.BitLen())/degree + 16)
			long := int64(w/max(a.prec, 512)) + 1
			a.spend(functionCost * long * long)
			root := w.Pow(interval.BigInt(n), w.Inv(interval.Int(degree))).Hi().Floor()
			if new(big.Int).Exp(root, big.NewInt(degree), nil).Cmp(n) != 0 {
				break
			}
			n = root
		}
	}
	return n
}

// mayBePower applies Euler's criterion modulo some primes that are 1 modulo 2·3·5·7.
func mayBePower(n *big.Int, degree int64) bool {
	for _, prime := range []int64{211, 421, 631, 1051, 1471, 2311} {
		modulus := big.NewInt(prime)
		residue := new(big.Int).Mod(n, modulus)
		if residue.Exp(residue, big.NewInt((prime-1)/degree), modulus).BitLen() > 1 {
			return false
		}
	}
	return true
}

func (a *Algebra) integer(n *big.Int) *atom {
	return a.atom("integer"+n.Text(16), func() atom {
		return atom{box: interval.BigInt(n), period: 1, unfolded: constant(new(big.Rat).SetInt(n))}
	})
}
