package shape

import "math/big"

// Nearly all coefficients and exponents are ±1, and big.Rat allocates even to compare those.
// Neither a coefficient nor a sum is ever changed, so all terms share these.
var (
	one, minusOne, half = big.NewRat(1, 1), big.NewRat(-1, 1), big.NewRat(1, 2)
	unit, minusUnit     = Sum{{Coef: one}}, Sum{{Coef: minusOne}}
)

// Int returns the integer i.
func Int(i int64) Sum {
	switch i {
	case 0:
		return nil
	case 1:
		return unit
	case -1:
		return minusUnit
	}
	return rational(new(big.Rat).SetInt64(i))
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
