package shape

import "math/big"

// Nearly all coefficients and exponents are ±1, and big.Rat allocates even to compare those.
// A coefficient is never changed, so all terms share these two.
var one, minusOne = big.NewRat(1, 1), big.NewRat(-1, 1)

func ratOf(i int64) *big.Rat {
	switch i {
	case 1:
		return one
	case -1:
		return minusOne
	}
	return new(big.Rat).SetInt64(i)
}

func isOne(r *big.Rat) bool { return equal(r, one) }

func equal(a, b *big.Rat) bool {
	return a == b || a.Num().Cmp(b.Num()) == 0 && a.IsInt() == b.IsInt() && (a.IsInt() || a.Denom().Cmp(b.Denom()) == 0)
}

func multiplied(a, b *big.Rat) *big.Rat {
	switch {
	case isOne(a):
		return b
	case isOne(b):
		return a
	case equal(a, minusOne) && equal(b, minusOne):
		return one
	case equal(b, minusOne):
		return new(big.Rat).Neg(a)
	}
	return new(big.Rat).Mul(a, b)
}
