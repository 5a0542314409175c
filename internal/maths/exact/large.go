package exact

import "slices"

const largeName = "large"

// Large returns a number that is as large as the signs asked of it need. It is the constant of an
// upper bound, which any greater one may replace, and it is chosen before any Infinitesimal.
func (f *Field) Large() Const {
	return f.intern(symbol{kind: kindUnknown, name: largeName, positive: true, traits: hidden | boundless}).value
}

func isLarge(s *symbol) bool { return s.kind == kindUnknown && s.name == largeName }

// signByLargest returns the sign of the highest power of Large in c, if c holds it only in powers.
func (f *Field) signByLargest(c Const) (signing, bool) {
	if !c.has(hidden) || c.has(fading) || !slices.ContainsFunc(c.symbols(), isLarge) {
		return signing{}, false
	}
	groups := f.groups(c, func(p power) bool { return isLarge(p.symbol) })
	if slices.ContainsFunc(groups, func(g group) bool { return slices.ContainsFunc(f.reach(g.coef), isLarge) }) {
		return signing{}, false
	}
	highest := slices.MaxFunc(groups, func(a, b group) int { return a.order(b.monomial) })
	sign, _ := f.KnownSign(highest.coef)
	return settledAs(sign), sign != 0
}
