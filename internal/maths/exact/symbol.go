// Package exact is the arithmetic of the constants in an expansion, and the one oracle for
// their signs.
//
// A constant is a sum of terms, each a rational times rational powers of symbols: parameters,
// π, primes (for their roots), and functions of other constants. A denominator or a root of a
// sum is a power of a base symbol that stands for that sum. The form is canonical enough that
// most zeros are seen by structure, but nothing relies on that: a sign is proved, or split on,
// or reported as an obstacle.
package exact

import (
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

type kind uint8

const (
	kindParameter kind = iota
	kindUnknown        // a number or bounded sequence of which only its traits are known
	kindFraction       // a sequence in [0, 1]
	kindAngle          // a sequence of angles, only ever under a sine or cosine
	kindOpaque         // a number that is known only by its enclosures
	kindPi
	kindEulerGamma
	kindPrime
	kindBase
	kindExp
	kindLog
	kindSin
	kindCos
	kindAtan
	kindAbs
	kindFloor
	kindCeil
	kindLambertW
	kindLambertWLower
	kindGamma
	kindHarmonic
	kindZeta // Hurwitz's ζ(arg, shift)
)

// traits describe what a constant is built from; a compound has those of all its parts.
type traits uint8

const (
	parametric traits = 1 << iota // holds a parameter
	hidden                        // holds an unknown that no case split may mention
	boundless                     // has no numeric enclosure
	wobbly                        // is a bounded sequence rather than a number
	fading                        // holds a quantity that tends to 0, or is arbitrarily small
)

type symbol struct {
	id          int
	kind        kind
	traits      traits
	positive    bool // and, if wobbly, bounded away from 0
	name        string
	arg, shift  Const
	fingerprint uint64                                // of arg
	shown       func() *expr.Expr                     // for unknowns; nil if there is no formula
	enclose     func(interval.Prec) interval.Interval // for an opaque number
	value       Const                                 // the symbol itself
}

// Field holds the symbols and the known signs of one region of the parameters.
// It is not safe for concurrent use.
type Field struct {
	*Budget
	// Generic stops all case splits: a sign that the parameters decide counts as unknown.
	Generic bool

	symbols []*symbol
	facts   []fact
	decided []fact
	factors []Const
	// rewrites is the number of rules that are being applied, one within the other.
	rewrites int
}

// NewField returns a field without symbols or assumptions.
func NewField(budget *Budget) *Field { return &Field{Budget: budget, symbols: make([]*symbol, 0, 8)} }

func (f *Field) add(s symbol) *symbol {
	// One allocation holds the symbol and the constant that stands for it.
	block := &struct {
		symbol
		sum    sum
		terms  [1]term
		powers [1]power
	}{symbol: s}
	block.id, block.value = len(f.symbols), Const{sum: &block.sum}
	block.powers[0] = power{&block.symbol, whole(1)}
	block.terms[0] = term{whole(1), block.powers[:]}
	block.sum = sum{block.terms[:], s.traits}
	f.symbols = append(f.symbols, &block.symbol)
	return &block.symbol
}

// intern returns the one symbol with the kind, name and arguments of s.
func (f *Field) intern(s symbol) *symbol {
	f.Spend(1 + len(f.symbols)/128)
	s.fingerprint = s.arg.Fingerprint()
	for _, known := range f.symbols {
		if known.fingerprint == s.fingerprint && known.kind == s.kind && known.name == s.name && known.arg.Same(s.arg) && known.shift.Same(s.shift) {
			return known
		}
	}
	s.traits |= s.arg.traits() | s.shift.traits()
	if s.kind == kindSin || s.kind == kindCos || s.kind == kindAtan {
		s.traits &^= boundless
	}
	return f.add(s)
}

// Parameter returns the parameter of that name.
func (f *Field) Parameter(name string, positive bool) Const {
	return f.intern(symbol{kind: kindParameter, name: name, positive: positive, traits: parametric | boundless}).value
}

// Pi returns π.
func (f *Field) Pi() Const { return f.intern(symbol{kind: kindPi, positive: true}).value }

// EulerGamma returns Euler's constant.
func (f *Field) EulerGamma() Const {
	return f.intern(symbol{kind: kindEulerGamma, positive: true}).value
}

// Unknown returns a new number of unknown value. shown is its formula, or nil.
func (f *Field) Unknown(positive bool, shown *expr.Expr) Const {
	return f.add(symbol{
		kind: kindUnknown, positive: positive, traits: hidden | boundless,
		shown: func() *expr.Expr { return shown },
	}).value
}

// Opaque returns a number that is known only by its enclosures, which may be wide or invalid.
// shown is its formula, or nil. Equal formulas give one number.
func (f *Field) Opaque(shown *expr.Expr, enclose func(interval.Prec) interval.Interval) Const {
	f.Spend(1 + len(f.symbols)/16)
	for _, known := range f.symbols {
		if known.kind == kindOpaque && shown != nil && known.shown() != nil && known.shown().Equal(shown) {
			return known.value
		}
	}
	return f.add(symbol{kind: kindOpaque, enclose: enclose, shown: func() *expr.Expr { return shown }}).value
}

// Infinitesimal returns a new positive number, as small as the signs asked of it need.
func (f *Field) Infinitesimal() Const {
	return f.add(symbol{kind: kindUnknown, positive: true, traits: hidden | boundless | fading}).value
}

// Bounded returns a new bounded sequence. A positive one also stays away from 0.
func (f *Field) Bounded(positive bool) Const {
	return f.add(symbol{kind: kindUnknown, positive: positive, traits: hidden | boundless | wobbly}).value
}

// Fading returns a new sequence that tends to 0.
func (f *Field) Fading() Const {
	return f.add(symbol{kind: kindUnknown, traits: hidden | boundless | wobbly | fading}).value
}

// Fraction returns a new sequence with values in [0, 1].
func (f *Field) Fraction(shown func() *expr.Expr) Const {
	return f.add(symbol{kind: kindFraction, traits: hidden | wobbly, shown: shown}).value
}

// Angle returns the sine and the cosine of a new sequence of angles.
func (f *Field) Angle(shown func() *expr.Expr) (sin, cos Const) {
	return f.SinCos(f.add(symbol{kind: kindAngle, traits: hidden | wobbly, shown: shown}).value)
}
