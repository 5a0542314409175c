package threshold

import (
	"fmt"
	"math"
	"math/big"

	"github.com/ratecheck/ratecheck/internal/maths/certify"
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
func (s *search) tail() (octave *big.Int, violated bool, err error) {
	const farthest = 1 << 12
	for doublings := uint(2); doublings <= farthest; doublings += 1 + doublings/16*doublings/2 {
		octave = new(big.Int).Lsh(big.NewInt(1), doublings)
		switch proved, err := s.surveyTail(octave); {
		case certify.IsFatal(err):
			return nil, false, err
		case proved.clear || proved.violated:
			return octave, proved.violated, nil
		}
	}
	return nil, false, nil
}

// surveyTail surveys all n from 2^octave on. Once the excess is known to fall, one value does for that.
func (s *search) surveyTail(octave *big.Int) (proved survey, err error) {
	if octave.Cmp(big.NewInt(lastOctave)) > 0 {
		return s.survey(twoTo(octave), interval.Inf(1))
	}
	start := twoTo(octave).Floor()
	if s.fallsFrom == nil {
		if proved, err = s.survey(twoTo(octave), interval.Inf(1)); !proved.falling {
			return proved, err
		}
		s.fallsFrom = start
	}
	violated, err := s.violates(start, 0)
	return survey{clear: !violated && err == nil}, err
}

// lastDoubt returns roughly the greatest octave from lo to hi that is not proved clear, or nil.
func (s *search) lastDoubt(lo, hi *big.Int) (*big.Int, error) {
	proved, err := s.survey(twoTo(lo), twoTo(hi))
	switch width := new(big.Int).Sub(hi, lo); {
	case err != nil || proved.clear:
		return nil, err
	case proved.violated || width.BitLen() <= max(1, hi.BitLen()-octaveBits):
		return hi, nil
	}
	middle := midway(lo, hi)
	if found, err := s.lastDoubt(middle, hi); found != nil || err != nil {
		return found, err
	}
	return s.lastDoubt(lo, middle)
}

// tooLarge describes a threshold that is proved to be at most 2^octave, and may well be near it.
func (s *search) tooLarge(octave *big.Int) (Result, error) {
	below := new(big.Int).Sub(octave, plus(new(big.Int).Rsh(octave, octaveBits-4), 3))
	proved, err := s.survey(twoTo(below), twoTo(below))
	if !proved.violated {
		return Result{Reason: "the gap stays at or below the level from about n = " + describeOctave(octave) + " on, but it may do so sooner"}, err
	}
	return tooLargeAt(describeOctave(plus(octave, -1))), nil
}

func tooLargeAt(about string) Result {
	return Result{Kind: TooLarge, Reason: fmt.Sprintf("it is about %s, and has more than %d digits", about, maxDigits)}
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
