package exact

import "slices"

// maxExpanded is the highest power of a sum that is multiplied out.
const maxExpanded = 12

// Add returns c + d.
func (f *Field) Add(c, d Const) Const {
	switch {
	case c.sum == nil && d.sum == nil:
		f.Spend(max(c.rat.cost(), d.rat.cost()))
		return Const{rat: c.rat.Add(d.rat)}
	case c.Is(0):
		return d
	case d.Is(0):
		return c
	}
	return f.normal(slices.Concat(c.terms(), d.terms()))
}

// Sub returns c − d.
func (f *Field) Sub(c, d Const) Const { return f.Add(c, d.Neg()) }

// Mul returns c·d.
func (f *Field) Mul(c, d Const) Const {
	if c.sum == nil {
		c, d = d, c
	}
	if d.sum == nil {
		f.Spend(max(c.rat.cost(), d.rat.cost()) * c.size())
		return c.scaled(d.rat)
	}
	if c.size() > 1 && d.size() > 1 {
		f.rememberFactor(c)
		f.rememberFactor(d)
	}
	return f.normal(f.products(c.sum.terms, d.sum.terms))
}

// rememberFactor keeps a sum that was multiplied out, so that its product can be factored again.
func (f *Field) rememberFactor(c Const) {
	if len(f.factors) < maxExpanded && c.has(parametric) && !slices.ContainsFunc(f.factors, c.Same) {
		f.factors = append(f.factors, c)
	}
}

func (c Const) size() int {
	if c.sum == nil {
		return 1
	}
	return len(c.sum.terms)
}

// Div returns c/d.
func (f *Field) Div(c, d Const) Const { return f.Mul(c, f.Inv(d)) }

// Inv returns 1/c.
func (f *Field) Inv(c Const) Const {
	if f.Sign(c) == 0 {
		Reject("divides by zero")
	}
	if c.sum == nil {
		return Const{rat: c.rat.inv()}
	}
	content, rest := f.primitive(c)
	if !rest.Is(1) {
		content = content.times(f.asBase(rest))
	}
	return f.single(content.inverse())
}

// asBase returns the non-zero c as plus or minus a base symbol.
func (f *Field) asBase(c Const) term {
	sign := whole(int64(f.Sign(c)))
	base := f.intern(symbol{kind: kindBase, arg: c.scaled(sign), positive: true})
	return term{sign, monomial{{base, whole(1)}}}
}

func (f *Field) single(t term) Const {
	if len(t.monomial) == 0 {
		return Const{rat: t.coef}
	}
	return f.normal([]term{t})
}

func (f *Field) products(left, right []term) []term {
	f.Spend(2 * len(left) * len(right))
	result := make([]term, 0, len(left)*len(right))
	for _, s := range left {
		for _, t := range right {
			result = append(result, s.times(t))
		}
	}
	return result
}

// normal returns the sum of terms, which it may overwrite.
func (f *Field) normal(terms []term) Const { return f.cancel(f.collect(terms)) }

// collect multiplies out whole powers of roots, then merges like terms.
func (f *Field) collect(terms []term) Const {
	kept := 0
	for i := 0; i < len(terms); i++ {
		f.Spend(terms[i].coef.cost() + len(terms[i].monomial)/2)
		if expanded, ok := f.expandOnePower(terms[i]); ok {
			terms = append(terms, expanded...)
		} else {
			terms[kept] = terms[i]
			kept++
		}
	}
	terms = terms[:kept]
	slices.SortFunc(terms, func(s, t term) int { return t.order(s.monomial) })
	merged := terms[:0]
	for _, t := range terms {
		last := len(merged) - 1
		if last < 0 || merged[last].order(t.monomial) != 0 {
			merged = append(merged, t)
		} else if merged[last].coef = merged[last].coef.Add(t.coef); merged[last].coef.Sign() == 0 {
			merged = merged[:last]
		}
	}
	return fromSorted(merged)
}

// expandOnePower applies one of (√p)² = p, (√sum)² = sum and cos² = 1 − sin².
func (f *Field) expandOnePower(t term) ([]term, bool) {
	for _, p := range t.monomial {
		if p.kind != kindPrime && p.kind != kindBase && p.kind != kindCos {
			continue
		}
		count := p.exponent.Floor()
		k, small := count.Int()
		var replacement []term
		switch {
		case k == 0 || !small:
			continue
		case p.kind == kindPrime:
			value, fits := p.arg.rat.pow(count)
			if !fits {
				continue
			}
			replacement = []term{{coef: value}}
		case p.kind == kindBase && k > 0 && k <= maxExpanded:
			count, replacement = whole(1), p.arg.terms()
		case p.kind == kindCos && k >= 2 && k <= 2*maxExpanded:
			sin := f.intern(symbol{kind: kindSin, arg: p.arg})
			count, replacement = whole(2), []term{{coef: whole(1)}, {whole(-1), monomial{{sin, whole(2)}}}}
		default:
			continue
		}
		lowered := term{t.coef, t.product(monomial{{p.symbol, count.Neg()}})}
		return f.products([]term{lowered}, replacement), true
	}
	return nil, false
}

// cancel puts c over a common denominator, and divides out the factors that it shares with
// the numerator.
func (f *Field) cancel(c Const) Const {
	denominator := c.denominator()
	if len(denominator) == 0 {
		return c
	}
	top := f.collect(f.products(c.terms(), []term{{whole(1), denominator}}))
	var remaining monomial
	for _, p := range denominator {
		for p.exponent.Sign() > 0 {
			quotient, divides := f.Divide(top, p.arg)
			if !divides {
				remaining = append(remaining, power{p.symbol, p.exponent.Neg()})
				break
			}
			top, p.exponent = quotient, p.exponent.Sub(whole(1))
		}
	}
	return f.collect(f.products(top.terms(), []term{{whole(1), remaining}}))
}

// denominator returns the least whole powers of base symbols that clear the negative ones in c.
func (c Const) denominator() monomial {
	if c.size() == 1 {
		return nil
	}
	var result monomial
	for _, t := range c.sum.terms {
		for _, p := range t.monomial {
			if p.kind != kindBase || p.exponent.Sign() > 0 || p.exponent.Cmp(whole(-maxExpanded)) < 0 {
				continue
			}
			if missing := p.exponent.Floor().Neg().Sub(result.exponentOf(p.symbol)); missing.Sign() > 0 {
				result = result.product(monomial{{p.symbol, missing}})
			}
		}
	}
	return result
}

// Divide returns c/divisor if long division finds it. Unlike Div, it never asks for a sign.
func (f *Field) Divide(c, divisor Const) (Const, bool) {
	if c.Is(0) {
		return c, true
	}
	terms, by := c.terms(), divisor.terms()
	if len(terms) == 1 && len(by) > 1 {
		return Const{}, false
	}
	// With negative exponents allowed, a division that fails would run on for ever.
	lowest := terms[len(terms)-1].times(by[len(by)-1].inverse())
	leadInverse := by[0].inverse()
	var quotient []term
	for range 2*len(terms) + maxExpanded {
		step := c.first().times(leadInverse)
		if step.order(lowest.monomial) < 0 {
			break
		}
		quotient = append(quotient, step)
		step.coef = step.coef.Neg()
		if c = f.collect(append(f.products([]term{step}, by), c.terms()...)); c.Is(0) {
			return f.collect(quotient), true
		}
	}
	return Const{}, false
}

// primitive writes the non-zero c as content·rest. The rest is 1, or a sum with no common
// factor and a positive first coefficient.
func (f *Field) primitive(c Const) (content term, rest Const) {
	if c.size() == 1 {
		return c.first(), Int(1)
	}
	terms := c.sum.terms
	for _, t := range terms {
		content.coef = content.coef.GCD(t.coef)
	}
	if terms[0].coef.Sign() < 0 {
		content.coef = content.coef.Neg()
	}
	symbols := c.symbols()
	f.Spend(len(symbols) * len(terms) / 8)
	for _, s := range symbols {
		lowest := terms[0].exponentOf(s)
		for _, t := range terms[1:] {
			if exponent := t.exponentOf(s); exponent.Cmp(lowest) < 0 {
				lowest = exponent
			}
		}
		if lowest.Sign() != 0 {
			content.monomial = append(content.monomial, power{s, lowest})
		}
	}
	if len(content.monomial) == 0 {
		return content, c.scaled(content.coef.inv())
	}
	rest = f.collect(f.products(terms, []term{content.inverse()}))
	if rest.Is(0) {
		return term{coef: whole(1)}, rest
	}
	// Dividing may have multiplied out a root, and so made new common factors.
	more, rest := f.primitive(rest)
	return content.times(more), rest
}

// group is one monomial in chosen symbols, with its coefficient in the others.
type group struct {
	monomial
	coef Const
}

// groups writes c as a sum over the monomials in the symbols that match.
func (f *Field) groups(c Const, match func(power) bool) []group {
	var result []group
	for _, t := range c.terms() {
		f.Spend(1 + len(result)/8)
		key, rest := t.partition(match)
		coef := term{t.coef, rest}.alone()
		at := slices.IndexFunc(result, func(g group) bool { return g.order(key) == 0 })
		if at < 0 {
			result = append(result, group{key, coef})
		} else {
			result[at].coef = f.Add(result[at].coef, coef)
		}
	}
	return result
}

func isBoundless(p power) bool  { return p.traits&boundless != 0 }
func isParametric(p power) bool { return p.traits&parametric != 0 }
