package interval

import "math/big"

// farOff is where an exponent stops being small. Sums of a few small ones fit an int64.
const farOff = 1 << 60

// exponent is an integer that is nearly always small. That of e^(−10^30) is not.
type exponent struct {
	small int64
	large *big.Int // nil unless the magnitude is at least farOff
}

func exponentOf(i *big.Int) exponent {
	if i.BitLen() <= 60 {
		return exponent{small: i.Int64()}
	}
	return exponent{large: i}
}

func (e exponent) big() *big.Int {
	if e.large != nil {
		return e.large
	}
	return big.NewInt(e.small)
}

func (e exponent) plus(f exponent) exponent {
	if sum := e.small + f.small; e.large == nil && f.large == nil && -farOff < sum && sum < farOff {
		return exponent{small: sum}
	}
	return exponentOf(new(big.Int).Add(e.big(), f.big()))
}

func (e exponent) offset(by int64) exponent { return e.plus(exponent{small: by}) }

func (e exponent) neg() exponent {
	if e.large != nil {
		return exponent{large: new(big.Int).Neg(e.large)}
	}
	return exponent{small: -e.small}
}

// half returns ⌊e/2⌋ and the remainder.
func (e exponent) half() (exponent, uint) {
	if e.large != nil {
		return exponentOf(new(big.Int).Rsh(e.large, 1)), e.large.Bit(0)
	}
	return exponent{small: e.small >> 1}, uint(e.small & 1)
}

// clamped returns e, or ±farOff if it lies beyond.
func (e exponent) clamped() int64 {
	if e.large != nil {
		return int64(e.large.Sign()) * farOff
	}
	return e.small
}

// above returns e − f, clamped.
func (e exponent) above(f exponent) int64 { return e.plus(f.neg()).clamped() }
