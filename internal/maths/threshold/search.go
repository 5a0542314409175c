package threshold

import (
	"math/big"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/certify"
	"github.com/ratecheck/ratecheck/internal/maths/envelope"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

const (
	basePrec = 64
	// surveyProducts is about what a survey costs beside its bounds.
	surveyProducts = 40
	// fewIntegers is the length of a range that is quicker to try out than to bound.
	fewIntegers = 16
	// shortSpan is the length below which an expansion costs more than it saves.
	shortSpan = 1000
)

// search looks for violations: the n at which the excess, gap − level, is positive or undefined.
type search struct {
	machine  *certify.Machine
	excess   *expr.Expr
	variable string
	function certify.Function

	clearFrom  *big.Int // no violation lies between this and where the search began
	fallsFrom  *big.Int // the excess is defined and never rises from here on, if this is set
	amongTeeth bool     // lastOfSawtooth has taken over
}

// survey is what is proved of the excess on a whole span.
type survey struct{ clear, violated, falling, rising bool }

func (s *search) survey(from, to interval.Float) survey {
	prec, span := precisionFor(from, to), interval.Between(from, to)
	s.machine.Spend(surveyProducts, prec)
	// Plain interval arithmetic is far cheaper, and better than an expansion at (n − 10⁹)².
	values, undefined := s.function.Range(span, prec)
	proved := survey{clear: values.Hi().Sign() <= 0, violated: values.Positive() || undefined}
	if width := span.Width(); proved != (survey{}) || !s.amongTeeth && width.Sign() > 0 && width.Float64() < shortSpan {
		return proved
	}
	value, slope := envelope.Span{Evaluator: s.machine, Prec: prec, From: from, To: to}.Signs(s.excess, s.variable)
	if proved.clear, proved.violated = value.NeverPositive, value.Positive; !proved.clear && !proved.violated {
		proved.falling, proved.rising = slope.NeverPositive, slope.NeverNegative
	}
	return proved
}

// precisionFor allows for the bits of the exponent, which logarithms need, and for those on which the
// ends agree. It rises in steps, so that constants are reused.
func precisionFor(from, to interval.Float) interval.Prec {
	const step = 32
	largest := to
	if to.IsInf() {
		largest = from
	}
	bits := int64(basePrec + largest.BigMagnitude().BitLen())
	if from.Cmp(to) != 0 {
		bits += max(0, interval.Between(from, to).Accuracy())
	}
	return interval.Prec((bits + step - 1) / step * step)
}

func float(n *big.Int) interval.Float { return interval.BigInt(n).Lo() }

func plus(n *big.Int, by int64) *big.Int { return new(big.Int).Add(n, big.NewInt(by)) }

// violates starts at a precision that can tell apart numbers which agree on the given bits.
func (s *search) violates(n *big.Int, bits int) bool {
	if s.amongTeeth {
		bits = max(bits, n.BitLen()) // a floor needs them all
	}
	sign := 0
	undefined := exact.Catch(func() { sign = s.function.Sign(float(n), interval.Prec(basePrec+bits)) }, exact.Undefined)
	return undefined != nil || sign > 0
}

// last returns the greatest violation from lo to hi, or nil. It works from the right.
func (s *search) last(lo, hi *big.Int) *big.Int {
	found := s.lastByBounds(lo, hi)
	if found == nil {
		s.clearFrom = lo
	}
	return found
}

func (s *search) lastByBounds(lo, hi *big.Int) *big.Int {
	if plus(lo, fewIntegers).Cmp(hi) > 0 {
		return s.lastByTrial(lo, hi)
	}
	if s.fallsFrom != nil && s.fallsFrom.Cmp(hi) < 0 {
		if found := s.lastOfFalling(s.fallsFrom, hi); found != nil {
			return found
		}
		s.clearFrom = s.fallsFrom
		return s.last(lo, s.fallsFrom)
	}
	switch proved := s.survey(float(lo), float(hi)); {
	case proved.clear:
		return nil
	case proved.violated:
		return hi
	case proved.rising:
		return s.lastByTrial(hi, hi)
	case proved.falling:
		return s.lastOfFalling(lo, hi)
	}
	if !s.amongTeeth && new(big.Int).Sub(hi, lo).BitLen() > manyTeethBits && hasSteps(s.excess) {
		if _, slope := s.smoothed(lo, hi, precisionFor(float(lo), float(hi))); slope.NeverPositive {
			return s.lastOfSawtooth(lo, hi)
		}
	}
	middle := midway(lo, hi)
	if found := s.last(plus(middle, 1), hi); found != nil {
		return found
	}
	return s.last(lo, middle)
}

// midway returns a point from lo up to but not including hi, halfway in log n if they are far apart.
func midway(lo, hi *big.Int) *big.Int {
	if hi.BitLen() > lo.BitLen()+2 {
		return new(big.Int).Lsh(big.NewInt(1), uint(lo.BitLen()+hi.BitLen())/2-1)
	}
	middle := new(big.Int).Add(lo, hi)
	return middle.Rsh(middle, 1)
}

func (s *search) lastByTrial(lo, hi *big.Int) *big.Int {
	for n := hi; n.Cmp(lo) >= 0; n = plus(n, -1) {
		if s.violates(n, 0) {
			return n
		}
	}
	return nil
}

// lastOfFalling finds where a falling excess crosses 0. Each round tries two points close to the
// secant's root, which doubles the digits known, and halves the bracket if those miss.
func (s *search) lastOfFalling(lo, hi *big.Int) *big.Int {
	switch {
	case s.violates(hi, 0):
		return hi
	case !s.violates(lo, 0):
		return nil
	}
	for plus(lo, 1).Cmp(hi) < 0 {
		known := hi.BitLen() - new(big.Int).Sub(hi, lo).BitLen()
		for _, probe := range append(s.aroundSecant(lo, hi, known), midway(lo, hi)) {
			switch {
			case probe.Cmp(lo) <= 0 || probe.Cmp(hi) >= 0:
			case s.violates(probe, min(2*known, hi.BitLen())):
				lo = probe
			default:
				hi = probe
			}
		}
	}
	return lo
}

// aroundSecant guesses a narrower bracket, given one whose ends agree on so many bits.
func (s *search) aroundSecant(lo, hi *big.Int, known int) []*big.Int {
	const margin = 8
	if known < 2*margin {
		return nil
	}
	width := new(big.Int).Sub(hi, lo)
	wanted := min(known, width.BitLen()+margin)
	for prec := interval.Prec(basePrec + known + wanted); prec < interval.Prec(8*(basePrec+hi.BitLen())); prec *= 2 {
		above, _ := s.function.Range(interval.BigInt(lo), prec)
		below, _ := s.function.Range(interval.BigInt(hi), prec)
		share := prec.Div(above, prec.Sub(above, below))
		if share.Width().Magnitude() < -int64(wanted) {
			root := prec.Mul(share, interval.BigInt(width)).Lo().Floor()
			root.Add(root, lo)
			reach := new(big.Int).Rsh(width, uint(known-margin))
			return []*big.Int{new(big.Int).Sub(root, reach), plus(root.Add(root, reach), 1)}
		}
	}
	return nil
}
