package threshold

import (
	"fmt"
	"math"
	"math/big"

	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// Far out, a number 2^k is named by its octave k.
const (
	// maxDigits is the length of the longest threshold that is written out, and 2^lastOctave is past it.
	maxDigits  = 10000
	lastOctave = 33220
	// octaveBits is how many leading bits of its octave are found for a threshold too large to print.
	octaveBits = 30
)

func twoTo(octave *big.Int) interval.Float { return interval.NewFloat(big.NewInt(1), octave) }

// tail looks for an octave from which the excess is clear for good, or violated for good.
// It returns nil if it finds neither.
func (s *search) tail() (octave *big.Int, violated bool) {
	const farthest = 1 << 12
	for doublings := uint(2); doublings <= farthest; doublings += 1 + doublings/16*doublings/2 {
		octave = new(big.Int).Lsh(big.NewInt(1), doublings)
		if proved := s.surveyTail(octave); proved.clear || proved.violated {
			return octave, proved.violated
		}
	}
	return nil, false
}

// surveyTail surveys all n from 2^octave on. Once the excess is known to fall, one value does for that.
func (s *search) surveyTail(octave *big.Int) (proved survey) {
	if octave.Cmp(big.NewInt(lastOctave)) > 0 {
		return s.survey(twoTo(octave), interval.Inf(1))
	}
	start := twoTo(octave).Floor()
	if s.fallsFrom == nil {
		if first := s.survey(twoTo(octave), interval.Inf(1)); !first.falling {
			return first
		}
		s.fallsFrom = start
	}
	exact.Catch(func() { proved.clear = !s.violates(start, 0) }, exact.Obstacle, exact.TooLarge) // A later start may do.
	return proved
}

// lastDoubt returns roughly the greatest octave from lo to hi that is not proved clear, or nil.
func (s *search) lastDoubt(lo, hi *big.Int) *big.Int {
	switch proved, width := s.survey(twoTo(lo), twoTo(hi)), new(big.Int).Sub(hi, lo); {
	case proved.clear:
		return nil
	case proved.violated || width.BitLen() <= max(1, hi.BitLen()-octaveBits):
		return hi
	}
	middle := midway(lo, hi)
	if found := s.lastDoubt(middle, hi); found != nil {
		return found
	}
	return s.lastDoubt(lo, middle)
}

// tooLarge describes a threshold that is proved to be at most 2^octave, and may well be near it.
func (s *search) tooLarge(octave *big.Int) Result {
	below := new(big.Int).Sub(octave, plus(new(big.Int).Rsh(octave, octaveBits-4), 3))
	if !s.survey(twoTo(below), twoTo(below)).violated {
		return Result{Reason: "the gap stays at or below the level from about n = " + describeOctave(octave) + " on, but it may do so sooner"}
	}
	return tooLargeAt(plus(octave, -1))
}

func tooLargeAt(octave *big.Int) Result {
	return Result{Kind: TooLarge, Reason: fmt.Sprintf("it is about %s, and has more than %d digits", describeOctave(octave), maxDigits)}
}

// describeOctave writes 2^octave as a power of ten, with only the digits that the search has found.
func describeOctave(octave *big.Int) string {
	decades := new(big.Float).Mul(new(big.Float).SetInt(octave), big.NewFloat(math.Ln2/math.Ln10))
	if octave.BitLen() < octaveBits-6 {
		return "10^" + decades.Text('f', 0)
	}
	return "10^(" + decades.Text('e', 5) + ")"
}

// describe writes n in full if it is short.
func describe(n *big.Int) string {
	if n.BitLen() <= 200 {
		return n.String()
	}
	return "about " + describeOctave(big.NewInt(int64(n.BitLen())))
}
