package threshold

import (
	"cmp"
	"math/big"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/envelope"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// A floor, or a sum up to n^0.9, makes a sawtooth of a falling gap, and plain bisection then needs
// dozens of spans for each bit of the answer. But floor(u) is u − θ for some θ in [0, 1]. If the excess
// falls for each fixed θ, then one point that is clear for all θ clears all that follows it.

// manyTeethBits is the length of a span, in bits, from which that is worth trying.
const manyTeethBits = 24

func hasSteps(e *expr.Expr) bool {
	return e.Any(func(node *expr.Expr) bool {
		return node.Op() == expr.OpFloor || node.Op() == expr.OpCeil || node.Op().IsBinder()
	})
}

// smoothed returns the signs of the excess and of its slope from lo to hi, for all θ.
func (s *search) smoothed(lo, hi *big.Int, prec interval.Prec) (value, slope envelope.Signs) {
	span := envelope.Span{Evaluator: s.machine, Prec: prec, From: float(lo), To: float(hi), SmoothsSteps: true}
	return span.Signs(s.excess, s.variable)
}

// lastOfSawtooth returns the greatest violation from lo to hi, where the excess falls for each θ.
func (s *search) lastOfSawtooth(lo, hi *big.Int) *big.Int {
	s.amongTeeth = true
	defer func() { s.amongTeeth = false }()
	// The secant method finds some crossing, and the last one is a few teeth further on.
	lo = cmp.Or(s.lastOfFalling(lo, hi), lo)
	return s.last(lo, s.endOfTeeth(lo, hi))
}

// endOfTeeth returns hi, or an earlier point close to the first one that is clear for all θ. It
// bisects the distance from lo, since each tooth that is left costs a dozen spans.
func (s *search) endOfTeeth(lo, hi *big.Int) *big.Int {
	const closeBits = 6
	near, far := big.NewInt(1), new(big.Int).Sub(hi, lo)
	for new(big.Int).Sub(far, near).BitLen() > max(1, far.BitLen()-closeBits) && far.Sign() > 0 {
		middle := midway(near, far)
		at := new(big.Int).Add(lo, middle)
		if value, _ := s.smoothed(at, at, precisionFor(float(lo), float(at))); value.NeverPositive {
			far = middle
		} else {
			near = middle
		}
	}
	return far.Add(far, lo)
}
