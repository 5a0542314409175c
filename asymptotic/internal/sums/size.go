package sums

import (
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// Size is what one scene shows of the sizes of the terms.
type Size struct {
	Order series.Monomial // which they are compared with
	// Small is set if they add up to a finite sum, and large if they do not.
	Small, Large bool
	Form         *series.Form // of the terms, if they have one
	Obstacle     string
}

// SizeOf compares terms, which are functions of the variable, with the scale of Bertrand series.
func (r Summer) SizeOf(term *expr.Expr) (s Size) {
	if failure := exact.Attempt(func() {
		s.Form = r.Read(term)
		t := r.Lead(s.Form)
		s.Order, s.Small = t.Monomial, t.Coef.Is(0) || r.Summable(t.Monomial)
		_, s.Large = r.Field.SplitSign(t.Coef)
		s.Obstacle = "the size of its terms hangs on " + r.Field.Describe(t.Coef)
		if !s.Small && !s.Large && r.Point == 0 {
			// A bounded wave is at least a multiple of its square, whose sum is known.
			mean, swing, found := r.meanOfWave(series.Term{Coef: r.Field.Mul(t.Coef, t.Coef), Monomial: t.Monomial})
			s.Large = found && r.Growth(swing) <= 0 && r.Field.Sign(mean) > 0
		}
	}); failure != nil {
		s.Obstacle = failure.Reason
	}
	if !s.Small && !s.Large && r.Irregular && r.Point == 0 {
		exact.Succeeds(func() {
			_, unsigned := r.withoutSigns(term, r.Variable)
			b := r.squeeze(op.Abs(unsigned))
			if b.High.Infinite == 0 && r.Summable(r.Lead(b.High.Form).Monomial) {
				s = Size{Order: r.Lead(b.High.Form).Monomial, Small: true}
			} else if r.SignOf(b.Low) > 0 && !r.Summable(r.Lead(b.Low.Finite()).Monomial) {
				s = Size{Order: r.Lead(b.Low.Form).Monomial, Large: true}
			}
		})
	}
	// Large terms must have a positive density. Near a pinned point they do, if the wobble is equidistributed.
	s.Large = s.Large && !s.Small && r.Point <= reading.PinCount && !slices.ContainsFunc(r.Pins, func(p reading.Pinning) bool {
		return p.Held && r.CompareGrowth(p.Pace, r.IteratedLog(1).Raised(exact.Int(1))) <= 0
	})
	return s
}

// OfVariable writes a term as a function of the variable, with a_k as the sequence that it is.
func OfVariable(term *expr.Expr, index, variable string) *expr.Expr {
	values := map[string]*expr.Expr{index: expr.Symbol(variable)}
	for _, name := range op.AllNames(term) {
		if shape.Subscripted(name, index) {
			values[name] = expr.Sequence(strings.TrimSuffix(name, "_"+index), values[index])
		}
	}
	return term.Substitute(values)
}
