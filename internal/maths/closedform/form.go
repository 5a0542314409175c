// Package closedform rewrites real constants so that equal ones tend to look alike.
//
// Intervals can never prove that √2·√2 is 2, or that log 8/log 2 is 3. Here a number is a quotient of
// polynomials in atoms (π, primes, logarithms, exponentials, opaque values) with rational exponents,
// and such identities hold by cancellation. Every rewriting is true, but none is promised: a form
// that is not rational may still have a rational value.
//
// The caller vouches that each operation is defined at its arguments.
package closedform

import (
	"math/big"
	"slices"

	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// Algebra holds the atoms of one calculation. It is not safe for concurrent use.
type Algebra struct {
	prec     interval.Prec
	afford   func(products int64) bool
	atoms    map[string]*atom
	integers []*big.Int // the large factors met so far
	gammas   []gammaValue

	expandsTiny bool
}

// Form is a real number. Its bottom is 1 wherever it can be.
type Form struct{ top, bottom polynomial }

// giveUp is the panic of a calculation that grows too large or needs a sign that it cannot prove.
type giveUp struct{}

// Calculate runs calculation, and reports whether it ran to its end. Enclosures have the
// given precision. afford is asked for all work, in products at that precision.
func Calculate(prec interval.Prec, afford func(products int64) bool, calculation func(*Algebra)) (finished bool) {
	defer func() {
		if cause := recover(); cause != nil && cause != (giveUp{}) {
			panic(cause)
		}
	}()
	calculation(&Algebra{prec: prec, afford: afford, atoms: map[string]*atom{}})
	return true
}

func (a *Algebra) spend(products int64) {
	if !a.afford(products) {
		panic(giveUp{})
	}
}

// Rat returns r as a form.
func Rat(r *big.Rat) Form { return whole(constant(r)) }

func fraction(top, bottom int64) Form { return Rat(big.NewRat(top, bottom)) }

func whole(p polynomial) Form { return Form{top: p, bottom: constant(big.NewRat(1, 1))} }

// Rational returns the value of f if it is plainly rational, or else nil.
func (f Form) Rational() *big.Rat {
	if f.bottom.rational() == nil {
		return nil
	}
	return f.top.rational()
}

// Neg returns −f.
func (f Form) Neg() Form { return Form{top: f.top.scaled(big.NewRat(-1, 1)), bottom: f.bottom} }

func (f Form) key() string { return f.top.key() + "/" + f.bottom.key() }

// Enclose evaluates f.
func (a *Algebra) Enclose(f Form) interval.Interval {
	return a.prec.Div(a.enclose(f.top), a.enclose(f.bottom))
}

// Sign returns the sign of f, and gives up the calculation if it cannot be proved.
func (a *Algebra) Sign(f Form) int {
	sign, known := a.Enclose(f).Sign()
	if !known {
		panic(giveUp{})
	}
	return sign
}

// Add returns f + g.
func (a *Algebra) Add(f, g Form) Form {
	if f.bottom.key() == g.bottom.key() {
		return a.quotient(a.sum(f.top, g.top), f.bottom)
	}
	return a.quotient(a.sum(a.product(f.top, g.bottom), a.product(g.top, f.bottom)), a.product(f.bottom, g.bottom))
}

// Sub returns f − g.
func (a *Algebra) Sub(f, g Form) Form { return a.Add(f, g.Neg()) }

// Mul returns f·g.
func (a *Algebra) Mul(f, g Form) Form {
	return a.quotient(a.product(f.top, g.top), a.product(f.bottom, g.bottom))
}

// Div returns f/g.
func (a *Algebra) Div(f, g Form) Form { return a.Mul(f, Form{top: g.bottom, bottom: g.top}) }

// quotient clears the bottom if the top is one term times it, and else makes it start with 1.
func (a *Algebra) quotient(top, bottom polynomial) Form {
	switch {
	case len(bottom) == 0:
		panic(giveUp{})
	case len(top) == 0:
		return whole(nil)
	case len(bottom) == 1 && bottom[0].invertible():
		return whole(a.product(top, a.inverse(bottom[0])))
	}
	for _, divisor := range bottom {
		if len(top) != len(bottom) || !divisor.nonZero() {
			break
		}
		guess := a.product(top[:1], a.inverse(divisor))
		if !slices.ContainsFunc(guess, term.dividesBySum) && a.product(guess, bottom).key() == top.key() {
			return whole(guess)
		}
	}
	scale := new(big.Rat).Inv(bottom[0].coefficient)
	return Form{top: top.scaled(scale), bottom: bottom.scaled(scale)}
}

// Opaque returns the value, enclosed by box, of a function about which nothing more is known.
// Calls with one name and equal arguments give one atom.
func (a *Algebra) Opaque(name string, box interval.Interval, args ...Form) Form {
	for _, arg := range args {
		name += "(" + arg.key() + ")"
	}
	return a.atom(name, func() atom { return atom{box: box} }).form()
}

// Pi returns π.
func (a *Algebra) Pi() Form { return a.Opaque("pi", a.prec.Pi()) }
