package asymptotic

import "github.com/ratecheck/ratecheck/internal/maths/exact"

// zeta keeps a few terms of each expansion, and a bounded remainder.
func (e *engine) zeta(s *form) *form {
	if c, ok := s.constant(); ok {
		return constant(e.Zeta(c, exact.Int(1)))
	}
	leading := e.lead(s)
	size := e.growth(leading.monomial)
	if size > 0 {
		if e.sign(s) < 0 {
			exact.Stuck("no expansion of ζ is known towards −∞")
		}
		e.truncated = true
		result := sorted()
		var last *form
		for k := 1; k <= e.kept+1; k++ {
			last = e.exp(e.scale(s, e.Log(exact.Int(k)).Neg()))
			result = e.add(result, last)
		}
		return e.add(result, e.scale(last, e.remainder(wobble{kind: fadingRest, of: s, kept: e.kept})))
	}
	var limit exact.Const
	if size == 0 {
		limit = leading.coef
	}
	step := e.sub(s, constant(limit))
	rest := e.scale(step, e.remainder(wobble{kind: boundedRest, of: s}))
	if e.Sign(e.Sub(limit, exact.Int(1))) == 0 {
		return e.add(e.add(e.inv(step), constant(e.EulerGamma())), rest)
	}
	return e.add(constant(e.Zeta(limit, exact.Int(1))), rest)
}
