package reading

import (
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// zeta keeps a few terms of each expansion, and a bounded remainder.
func (e *Engine) zeta(s *series.Form) *series.Form {
	if c, ok := s.Constant(); ok {
		return series.Constant(e.Field.Zeta(c, exact.Int(1)))
	}
	leading := e.Lead(s)
	size := e.Growth(leading.Monomial)
	if size > 0 {
		if e.Sign(s) < 0 {
			exact.Stuck("no expansion of ζ is known towards −∞")
		}
		e.Truncated = true
		result := series.Zero()
		var last *series.Form
		for k := 1; k <= e.Kept+1; k++ {
			last = e.Exp(e.Scale(s, e.Field.Log(exact.Int(k)).Neg()))
			result = e.Add(result, last)
		}
		return e.Add(result, e.Scale(last, e.Remainder(Wobble{Kind: FadingRest, Of: s, Kept: e.Kept})))
	}
	var limit exact.Const
	if size == 0 {
		limit = leading.Coef
	}
	step := e.Sub(s, series.Constant(limit))
	rest := e.Scale(step, e.Remainder(Wobble{Kind: BoundedRest, Of: s}))
	if e.Field.Sign(e.Field.Sub(limit, exact.Int(1))) == 0 {
		return e.Add(e.Add(e.Inv(step), series.Constant(e.Field.EulerGamma())), rest)
	}
	return e.Add(series.Constant(e.Field.Zeta(limit, exact.Int(1))), rest)
}
