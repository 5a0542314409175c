package shape

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

const (
	// maxTerms bounds a product of sums that is multiplied out.
	maxTerms = 256
	// maxDegree bounds a polynomial.
	maxDegree = 64
)

// Partition returns the terms that are free of the name, and the others.
func (s Sum) Partition(name string) (free, bound Sum) {
	for _, t := range s {
		if (Sum{t}).Depends(name) {
			bound = append(bound, t)
		} else {
			free = append(free, t)
		}
	}
	return free, bound
}

// Without returns the first factor that matches and the rest of t, which is all of it if none does.
func (t Term) Without(match func(Factor) bool) (factor Factor, rest Term, found bool) {
	at := slices.IndexFunc(t.Factors, match)
	if at < 0 {
		return factor, t, false
	}
	return t.Factors[at], t.Drop(at), true
}

// Drop returns t without one of its factors.
func (t Term) Drop(i int) Term { return Term{t.Coef, slices.Concat(t.Factors[:i], t.Factors[i+1:])} }

// Split writes t as free·bound, where free holds the coefficient and all that is free of the name.
// With a positive base, b^(t + k) gives b^k to free and b^t to bound.
func (p Positive) Split(t Term, name string) (free, bound Sum) {
	free, bound = Sum{{Coef: t.Coef}}, unit
	for _, f := range t.Factors {
		if !f.Depends(name) {
			free = p.Mul(free, opaque(f.Base, f.Exponent))
			continue
		}
		if fixed, moving := f.Exponent.Partition(name); !Depends(f.Base, name) && p.Holds(f.Base) {
			free, f.Exponent = p.Mul(free, p.Pow(p.Of(f.Base), fixed)), moving
		}
		bound = p.Mul(bound, opaque(f.Base, f.Exponent))
	}
	return free, bound
}

// Expand multiplies out the whole positive powers of sums that hold the name, or of all sums if the
// name is empty. It reports false if that would take too many terms.
func (p Positive) Expand(s Sum, name string) (Sum, bool) {
	var all []Term
	for _, t := range s {
		product := Sum{{Coef: t.Coef}}
		for _, f := range t.Factors {
			by, times := opaque(f.Base, f.Exponent), 1
			if k, whole := f.Exponent.Int(); whole && k > 0 && op.IsSum(f.Base) && (name == "" || Depends(f.Base, name)) {
				var ok bool
				if by, ok = p.Expand(p.Of(f.Base), name); !ok || k > maxDegree {
					return nil, false
				}
				times = k
			}
			for range times {
				if product = p.distribute(product, by); len(product) > maxTerms {
					return nil, false
				}
			}
		}
		all = append(all, product...)
	}
	return p.collect(all), true
}

func (p Positive) distribute(a, b Sum) Sum {
	var terms []Term
	for _, s := range a {
		for _, t := range b {
			terms = append(terms, p.sumOf(p.times(s, t))...)
		}
	}
	return p.collect(terms)
}

// Polynomial returns the coefficients of s in the name, lowest first. The last is not 0 by its
// structure, but may be for some values of the other names.
func (p Positive) Polynomial(s Sum, name string) ([]Sum, bool) {
	s, ok := p.Expand(s, name)
	var coefs []Sum
	for _, t := range s {
		degree, rest := 0, Term{Coef: t.Coef}
		for _, f := range t.Factors {
			k, whole := f.Exponent.Int()
			switch {
			case !f.Depends(name):
				rest.Factors = append(rest.Factors, f)
			case f.Base.Op() == expr.OpSymbol && f.Base.Name() == name && whole && k > 0 && degree+k <= maxDegree:
				degree += k
			default:
				return nil, false
			}
		}
		coefs = append(coefs, make([]Sum, max(0, degree+1-len(coefs)))...)
		coefs[degree] = p.Add(coefs[degree], p.sumOf(rest))
	}
	for len(coefs) > 0 && len(coefs[len(coefs)-1]) == 0 {
		coefs = coefs[:len(coefs)-1]
	}
	return coefs, ok
}

// Linear writes s as slope·name + offset.
func (p Positive) Linear(s Sum, name string) (slope, offset Sum, ok bool) {
	coefs, ok := p.Polynomial(s, name)
	if !ok || len(coefs) > 2 {
		return nil, nil, false
	}
	coefs = append(coefs, nil, nil)
	return coefs[1], coefs[0], true
}

// Rational writes s as a quotient of polynomials in the name. They may have a common factor, and
// the quotient may have a value where s has none.
func (p Positive) Rational(s Sum, name string) (top, bottom []Sum, ok bool) {
	above, below, ok := p.fraction(s, name)
	if ok {
		top, ok = p.Polynomial(above, name)
	}
	if ok {
		bottom, ok = p.Polynomial(below, name)
	}
	return top, bottom, ok && len(bottom) > 0
}

func (p Positive) fraction(s Sum, name string) (top, bottom Sum, ok bool) {
	bottom = unit
	for _, t := range s {
		above, below := Sum{{Coef: t.Coef}}, unit
		for _, f := range t.Factors {
			k, whole := f.Exponent.Int()
			if !f.Depends(name) {
				above = p.Mul(above, opaque(f.Base, f.Exponent))
				continue
			}
			up, down := p.Of(f.Base), unit
			if !whole || k == 1 && !op.IsSum(f.Base) && f.Base.Op() != expr.OpSymbol {
				return nil, nil, false
			}
			if f.Base.Op() != expr.OpSymbol {
				if up, down, ok = p.fraction(up, name); !ok {
					return nil, nil, false
				}
			}
			if k < 0 {
				up, down, k = down, up, -k
			}
			above, below = p.Mul(above, p.Pow(up, Int(int64(k)))), p.Mul(below, p.Pow(down, Int(int64(k))))
		}
		if !below.Same(bottom) {
			top, above, bottom = p.Mul(top, below), p.Mul(above, bottom), p.Mul(bottom, below)
		}
		if top, ok = p.Expand(p.Add(top, above), name); !ok {
			return nil, nil, false
		}
	}
	return top, bottom, true
}

// Geometric returns the ratio of s at name + 1 to s at name, if s is one term in which the name
// occurs only in linear exponents.
func (p Positive) Geometric(s Sum, name string) (ratio Sum, ok bool) {
	ratio = unit
	for _, f := range s.Product().Factors {
		step := p.Of(f.Base)
		power, _, ok := p.Linear(f.Exponent, name)
		if Depends(f.Base, name) {
			if ok = f.Base.Op() == expr.OpPow && !f.Exponent.Depends(name) && !f.Exponent.Same(unit); ok {
				step, ok = p.Geometric(step, name)
			}
			_, whole := f.Exponent.Int()
			power, ok = f.Exponent, ok && whole
		}
		if !ok {
			return nil, false
		}
		if len(power) > 0 {
			ratio = p.Mul(ratio, p.Pow(step, power))
		}
	}
	return ratio, true
}
