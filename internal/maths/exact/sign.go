package exact

import (
	"cmp"
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// SignSet returns the set that holds the one given sign.
func SignSet(sign int) expr.Relation { return 1 << (sign + 1) }

// signing says that a sign is known·Π sign(open).
type signing struct {
	known int
	open  []Const
}

func settledAs(sign int) signing { return signing{known: sign} }

func undecided(c Const) signing { return signing{1, []Const{c}} }

func (s signing) times(t signing) signing {
	if s.known*t.known == 0 {
		return signing{}
	}
	return signing{s.known * t.known, slices.Concat(s.open, t.open)}
}

// Sign returns the sign of c. A wobbling c has a sign only if it also stays away from 0.
// Where the parameters decide, it fails as Open; where no proof is found, with an obstacle.
func (f *Field) Sign(c Const) int {
	if c.sum == nil {
		return c.rat.Sign()
	}
	sign, known := f.SplitSign(c)
	if !known && c.Wobbles() {
		Stuck("%s is not known to stay away from 0", f.Describe(c))
	}
	if !known {
		Stuck("cannot prove the sign of %s", f.Describe(c))
	}
	return sign
}

// SplitSign is Sign, but reports rather than fails where no split would help.
func (f *Field) SplitSign(c Const) (sign int, known bool) {
	s := f.signOf(c)
	for _, factor := range s.open {
		if f.Generic || !factor.has(parametric) || factor.has(hidden) {
			continue
		}
		if split, printable := f.comparison(factor); printable {
			panic(&Failure{Kind: Open, Split: split})
		}
	}
	return s.result()
}

// KnownSign is Sign, but never splits or fails for want of a proof.
func (f *Field) KnownSign(c Const) (sign int, known bool) { return f.signOf(c).result() }

func (s signing) result() (sign int, known bool) {
	if len(s.open) > 0 {
		return 0, false
	}
	return s.known, true
}

// IsZero reports whether c is proved to be zero. Any other c is fit to be the coefficient of an
// upper bound; whoever needs more than that asks for its sign.
func (f *Field) IsZero(c Const) bool {
	if c.sum == nil || c.Wobbles() {
		return c.Is(0)
	}
	sign, known := f.SplitSign(c)
	return known && sign == 0
}

func (f *Field) signOf(c Const) signing {
	if c.sum == nil {
		return settledAs(c.rat.Sign())
	}
	if sign := f.signByTerms(c.sum.terms); sign != 0 {
		return settledAs(sign)
	}
	content, rest := f.primitive(c)
	result := settledAs(content.coef.Sign())
	for _, p := range content.monomial {
		if p.positive {
			continue
		}
		factor := f.signOfSymbol(p.symbol)
		if p.exponent.Mul(Frac(1, 2)).IsInt() {
			factor = factor.times(factor)
		}
		result = result.times(factor)
	}
	if rest.sum == nil {
		return result.times(settledAs(rest.rat.Sign()))
	}
	return result.times(f.signOfPrimitive(rest))
}

// signByTerms returns the sign that all terms plainly share, or 0.
func (f *Field) signByTerms(terms []term) int {
	f.Spend(len(terms))
	sign, strict := terms[0].coef.Sign(), false
	for _, t := range terms {
		possible := t.plainSigns()
		if t.coef.Sign() != sign || possible == op.AnySign {
			return 0
		}
		strict = strict || possible == expr.Greater
	}
	if !strict {
		return 0
	}
	return sign
}

// plainSigns returns the signs that m can have, judged by its symbols alone.
func (m monomial) plainSigns() expr.Relation {
	result := expr.Greater
	for _, p := range m {
		switch {
		case p.positive:
		case p.kind == kindAbs, p.kind == kindFraction, p.exponent.Mul(Frac(1, 2)).IsInt():
			result = expr.GreaterOrEqual
		default:
			return op.AnySign
		}
	}
	return result
}

// signOfSymbol takes one that is not marked as positive.
func (f *Field) signOfSymbol(s *symbol) signing {
	switch {
	case s.kind == kindLog:
		return f.signOf(f.Sub(s.arg, Int(1)))
	case s.kind == kindAtan, s.kind == kindLambertW:
		return f.signOf(s.arg)
	case s.kind == kindLambertWLower:
		return settledAs(-1)
	case s.kind == kindZeta && s.shift.Is(1) && s.traits&parametric != 0:
		// ζ is negative from its first trivial zero up to its pole.
		if sign, _ := f.KnownSign(f.Add(s.arg, Int(2))); sign > 0 {
			return settledAs(-1)
		}
	}
	return f.signOfPrimitive(s.value)
}

// signOfPrimitive takes a symbol, or a sum without common factors.
func (f *Field) signOfPrimitive(c Const) signing {
	f.Spend(1 + len(f.decided)/8)
	for _, known := range f.decided {
		if known.of.Same(c) {
			return signingOf(known)
		}
	}
	result := f.prove(c)
	if sign, known := result.result(); known {
		f.decided = append(f.decided, fact{c, SignSet(sign)})
	} else if !c.has(parametric) {
		f.decided = append(f.decided, fact{c, op.AnySign})
	}
	return result
}

func signingOf(known fact) signing {
	for sign := -1; sign <= 1; sign++ {
		if known.signs == SignSet(sign) {
			return settledAs(sign)
		}
	}
	return undecided(known.of)
}

// prove tries the cheap methods first.
func (f *Field) prove(c Const) signing {
	if c.has(fading) {
		if limit, exists := f.Settle(c); exists {
			if result := f.signOf(limit); result.known != 0 {
				return result
			}
		}
	}
	if result, found := f.signByLargest(c); found {
		return result
	}
	if sign := cmp.Or(f.signByTerms(c.terms()), f.signByGroups(c)); sign != 0 {
		return settledAs(sign)
	}
	if c.Wobbles() {
		return undecided(c)
	}
	if result, rewritten := f.signByRewriting(c); rewritten {
		return result
	}
	if c.has(parametric) && !c.has(hidden) {
		return signingOf(fact{c, f.possibleSigns(c)})
	}
	if sign := f.signByRisingPrecision(c); sign != 0 {
		return settledAs(sign)
	}
	return undecided(c)
}

// signByGroups gathers the terms by their symbols that have no numeric enclosure, and returns
// the sign that all groups share, or 0.
func (f *Field) signByGroups(c Const) int {
	if !c.has(boundless) {
		return f.signByIntervals(c)
	}
	shared, strict := 0, false
	for _, g := range f.groups(c, isBoundless) {
		sign, possible := f.signByIntervals(g.coef), g.plainSigns()
		if possible == op.AnySign && c.size() > 1 {
			if side, known := f.KnownSign(term{whole(1), g.monomial}.alone()); known && side != 0 {
				sign, possible = sign*side, expr.Greater
			}
		}
		if sign == 0 || sign*shared < 0 || possible == op.AnySign {
			return 0
		}
		shared, strict = sign, strict || possible == expr.Greater
	}
	if !strict {
		return 0
	}
	return shared
}
