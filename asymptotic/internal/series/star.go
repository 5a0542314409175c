package series

// root returns the scale from which the others of a tier are made.
func (e *Algebra) root(tier int) *Atom {
	if tier == 0 {
		return e.N
	}
	return e.stars[tier-1]
}

// A Rung is a form that grows like an iterated logarithm of the root of its tier.
type Rung struct {
	*Form
	Tier, Depth int
}

// RungOf returns f as a rung, if it is one.
func (e *Algebra) RungOf(f *Form) (Rung, bool) {
	m := e.Lead(f).Monomial
	if len(m) != 1 || !m[0].Power.Is(1) || m[0].exponential() {
		return Rung{}, false
	}
	rung := Rung{Form: f, Tier: m[0].tier}
	for w := m[0].Atom; w.exp != nil; w = w.exp {
		rung.Depth++
	}
	return rung, true
}

// Star returns the root of a tier, and its log* as a scale, with the base that this was first asked
// for. It is slower than each iterated logarithm of the root, and so is each tower of fixed height
// over it: they make up the next tier.
func (e *Algebra) Star(tier int, wanted *Form) (root, star, base *Form) {
	if tier == len(e.stars) {
		e.stars = append(e.stars, e.addScale(0, &Atom{Depth: -1, tier: tier + 1, base: wanted, jumps: true}))
	}
	return e.root(tier).Form(), e.stars[tier].Form(), e.stars[tier].base
}
