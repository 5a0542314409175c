package closedform

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

const (
	maxTerms = 256
	// maxBits bounds a coefficient. A larger power of a prime stays a power.
	maxBits = 1 << 16
	// functionCost is about what a logarithm or an exponential costs, in products.
	functionCost = 60
)

// atom is a real number that is not taken apart. Only a positive one has fractional powers.
type atom struct {
	id  int
	box interval.Interval
	// The power period of the atom, if that is not 0, is replaced by unfolded.
	period   int64
	unfolded polynomial
	// log is the logarithm of an exponential, and logOf the argument of a logarithm.
	log   *Form
	logOf *atom
}

type factor struct {
	atom  *atom
	power *big.Rat
}

// term has a coefficient other than 0, and factors in the order of their atoms, which key spells out.
type term struct {
	coefficient *big.Rat
	factors     []factor
	key         string
}

// polynomial has its terms in the order of their keys.
type polynomial []term

func (a *Algebra) atom(name string, create func() atom) *atom {
	if a.atoms[name] == nil {
		a.spend(functionCost)
		created := create()
		created.id = len(a.atoms)
		a.atoms[name] = &created
	}
	return a.atoms[name]
}

func (t *atom) form() Form {
	return whole(polynomial{newTerm(big.NewRat(1, 1), []factor{{t, big.NewRat(1, 1)}})})
}

func newTerm(coefficient *big.Rat, factors []factor) term {
	var key strings.Builder
	for _, f := range factors {
		key.WriteString("*" + strconv.Itoa(f.atom.id) + "^" + spell(f.power))
	}
	return term{coefficient: coefficient, factors: factors, key: key.String()}
}

func spell(r *big.Rat) string { return r.Num().Text(16) + ":" + r.Denom().Text(16) }

func size(r *big.Rat) int64 { return int64(r.Num().BitLen() + r.Denom().BitLen()) }

func constant(r *big.Rat) polynomial {
	if r.Sign() == 0 {
		return nil
	}
	return polynomial{{coefficient: r}}
}

func (t term) nonZero() bool {
	return !slices.ContainsFunc(t.factors, func(f factor) bool { return f.atom.box.HasZero() })
}

func (t term) positive() bool {
	return t.coefficient.Sign() > 0 && !slices.ContainsFunc(t.factors, func(f factor) bool { return !f.atom.box.Positive() })
}

// invertible reports whether negative powers of the atoms of t keep forms alike.
func (t term) invertible() bool {
	return t.nonZero() && !slices.ContainsFunc(t.factors, func(f factor) bool { return len(f.atom.unfolded) > 1 })
}

// dividesBySum reports whether t hides a sum in a negative power, where it would never cancel.
func (t term) dividesBySum() bool {
	return slices.ContainsFunc(t.factors, func(f factor) bool { return len(f.atom.unfolded) > 1 && f.power.Sign() < 0 })
}

func (p polynomial) rational() *big.Rat {
	switch {
	case len(p) == 0:
		return new(big.Rat)
	case len(p) == 1 && p[0].key == "":
		return p[0].coefficient
	}
	return nil
}

func (p polynomial) key() string {
	var key strings.Builder
	for _, t := range p {
		key.WriteString("+" + spell(t.coefficient) + t.key)
	}
	return key.String()
}

// scaled returns p times a number other than 0.
func (p polynomial) scaled(by *big.Rat) polynomial {
	p = slices.Clone(p)
	for i := range p {
		p[i].coefficient = new(big.Rat).Mul(p[i].coefficient, by)
	}
	return p
}

func (a *Algebra) sum(parts ...polynomial) polynomial {
	terms := slices.Concat(parts...)
	slices.SortFunc(terms, func(s, t term) int { return strings.Compare(s.key, t.key) })
	var sum polynomial
	for _, t := range terms {
		if last := len(sum) - 1; last >= 0 && sum[last].key == t.key {
			t.coefficient, sum = new(big.Rat).Add(sum[last].coefficient, t.coefficient), sum[:last]
		}
		a.admit(t.coefficient)
		if t.coefficient.Sign() != 0 {
			sum = append(sum, t)
		}
	}
	if len(sum) > maxTerms {
		panic(giveUp{})
	}
	return sum
}

// admit charges for arithmetic on r, which is quadratic in its size, and refuses a huge one.
func (a *Algebra) admit(r *big.Rat) {
	if size(r) > 2*maxBits {
		panic(giveUp{})
	}
	long := size(r) / max(int64(a.prec), 512)
	a.spend(4 + long*long)
}

func (a *Algebra) product(p, q polynomial) polynomial {
	if len(p)*len(q) > 8*maxTerms {
		panic(giveUp{})
	}
	var parts []polynomial
	for _, s := range p {
		for _, t := range q {
			parts = append(parts, a.monomial(new(big.Rat).Mul(s.coefficient, t.coefficient), slices.Concat(s.factors, t.factors)))
		}
	}
	return a.sum(parts...)
}

func (a *Algebra) inverse(t term) polynomial {
	factors := slices.Clone(t.factors)
	for i := range factors {
		factors[i].power = new(big.Rat).Neg(factors[i].power)
	}
	return a.monomial(new(big.Rat).Inv(t.coefficient), factors)
}

// monomial multiplies out factors, which it uses up, and unfolds whole powers of their atoms.
func (a *Algebra) monomial(coefficient *big.Rat, factors []factor) polynomial {
	slices.SortFunc(factors, func(f, g factor) int { return f.atom.id - g.atom.id })
	var kept []factor
	var unfolded []polynomial
	for i, f := range factors {
		a.admit(f.power)
		if i+1 < len(factors) && factors[i+1].atom == f.atom {
			factors[i+1].power = new(big.Rat).Add(f.power, factors[i+1].power)
			continue
		}
		if part, rest := a.unfold(f); part != nil {
			unfolded, f.power = append(unfolded, part), rest
		}
		if f.power.Sign() != 0 {
			kept = append(kept, f)
		}
	}
	result := polynomial{newTerm(coefficient, kept)}
	for _, part := range unfolded {
		result = a.product(result, part)
	}
	return result
}

// unfold splits f into a polynomial and the power of its atom that is left, or returns nil.
func (a *Algebra) unfold(f factor) (part polynomial, rest *big.Rat) {
	const mostUnfoldings = 16
	if f.atom.period == 0 {
		return nil, nil
	}
	period := big.NewRat(f.atom.period, 1)
	periods := new(big.Rat).Quo(f.power, period)
	count := new(big.Int).Div(periods.Num(), periods.Denom())
	if count.Sign() == 0 || count.BitLen() > 30 {
		return nil, nil
	}
	times := count.Int64()
	switch integer := f.atom.unfolded.rational(); {
	case integer != nil && max(times, -times)*int64(integer.Num().BitLen()) <= maxBits:
		power := new(big.Rat).SetInt(new(big.Int).Exp(integer.Num(), count.Abs(count), nil))
		if times < 0 {
			power.Inv(power)
		}
		part = constant(power)
	case integer == nil && times > 0 && times <= mostUnfoldings:
		part = f.atom.unfolded
		for range times - 1 {
			part = a.product(part, f.atom.unfolded)
		}
	default:
		return nil, nil
	}
	return part, period.Sub(f.power, period.Mul(period, big.NewRat(times, 1)))
}

func (a *Algebra) enclose(p polynomial) interval.Interval {
	sum := interval.Int(0)
	for _, t := range p {
		product := a.prec.Rat(t.coefficient)
		for _, f := range t.factors {
			product = a.prec.Mul(product, a.encloseFactor(f))
		}
		sum = a.prec.Add(sum, product)
	}
	return sum
}

func (a *Algebra) encloseFactor(f factor) interval.Interval {
	a.spend(2 * functionCost)
	if f.power.IsInt() {
		return a.prec.PowInt(f.atom.box, f.power.Num())
	}
	return a.prec.Pow(f.atom.box, a.prec.Rat(f.power))
}
