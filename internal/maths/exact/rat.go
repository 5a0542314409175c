package exact

import (
	"cmp"
	"math"
	"math/big"
)

// maxBits caps the integers in a rational. Larger powers stay unexpanded.
const maxBits = 1 << 16

// Rat is an immutable rational number, and 0 by default. While both parts are below 2³¹ it
// lives in two words, so that products cannot overflow and nothing is allocated.
type Rat struct {
	num, denLessOne int32
	large           *big.Rat
}

// Frac returns num/den, for den ≠ 0.
func Frac(num, den int64) Rat {
	if den < 0 {
		num, den = -num, -den
	}
	if den != 1 && num != 1 && num != -1 { // Most fractions are such, and a division is dear.
		common := gcd(num, den)
		num, den = num/common, den/common
	}
	if num < -math.MaxInt32 || num > math.MaxInt32 || den > math.MaxInt32 {
		return Rat{large: big.NewRat(num, den)}
	}
	return Rat{num: int32(num), denLessOne: int32(den - 1)}
}

func whole(i int64) Rat { return Frac(i, 1) }

// FromBig returns r, which the caller must not change afterwards.
func FromBig(r *big.Rat) Rat {
	bits := max(r.Num().BitLen(), r.Denom().BitLen())
	if bits < 32 {
		return Rat{num: int32(r.Num().Int64()), denLessOne: int32(r.Denom().Int64() - 1)}
	}
	if bits > maxBits {
		Stuck("an exact number needs more than %d bits", maxBits)
	}
	return Rat{large: r}
}

func fromBigInt(i *big.Int) Rat { return FromBig(new(big.Rat).SetInt(i)) }

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

func (r Rat) parts() (num, den int64) { return int64(r.num), int64(r.denLessOne) + 1 }

// Big returns r as a big.Rat, which the caller must not change.
func (r Rat) Big() *big.Rat {
	if r.large != nil {
		return r.large
	}
	return big.NewRat(r.parts())
}

// Sign returns −1, 0 or 1.
func (r Rat) Sign() int {
	if r.large != nil {
		return r.large.Sign()
	}
	return cmp.Compare(r.num, 0)
}

// IsInt reports whether r is an integer.
func (r Rat) IsInt() bool {
	if r.large != nil {
		return r.large.IsInt()
	}
	return r.denLessOne == 0
}

// Int returns r if it is an integer below 2³¹ in size, or else 0.
func (r Rat) Int() (int, bool) {
	if r.large != nil || r.denLessOne != 0 {
		return 0, false
	}
	return int(r.num), true
}

func (r Rat) is(i int32) bool { return r == Rat{num: i} }

// Add returns r + s.
func (r Rat) Add(s Rat) Rat {
	if r.large != nil || s.large != nil {
		return FromBig(new(big.Rat).Add(r.Big(), s.Big()))
	}
	a, b := r.parts()
	c, d := s.parts()
	return Frac(a*d+c*b, b*d)
}

// Sub returns r − s.
func (r Rat) Sub(s Rat) Rat { return r.Add(s.Neg()) }

// Mul returns r·s.
func (r Rat) Mul(s Rat) Rat {
	if r.large != nil || s.large != nil {
		return FromBig(new(big.Rat).Mul(r.Big(), s.Big()))
	}
	a, b := r.parts()
	c, d := s.parts()
	return Frac(a*c, b*d)
}

// Neg returns −r.
func (r Rat) Neg() Rat {
	if r.large != nil {
		return Rat{large: new(big.Rat).Neg(r.large)}
	}
	return Rat{num: -r.num, denLessOne: r.denLessOne}
}

func (r Rat) abs() Rat {
	if r.Sign() < 0 {
		return r.Neg()
	}
	return r
}

func (r Rat) inv() Rat {
	if r.large != nil {
		return Rat{large: new(big.Rat).Inv(r.large)}
	}
	num, den := r.parts()
	return Frac(den, num)
}

// Cmp returns the sign of r − s.
func (r Rat) Cmp(s Rat) int {
	if r.large != nil || s.large != nil {
		return r.Big().Cmp(s.Big())
	}
	a, b := r.parts()
	c, d := s.parts()
	return cmp.Compare(a*d, c*b)
}

// Floor returns the largest integer that is at most r.
func (r Rat) Floor() Rat {
	if r.large != nil {
		return fromBigInt(new(big.Int).Div(r.large.Num(), r.large.Denom()))
	}
	num, den := r.parts()
	if num < 0 {
		num -= den - 1
	}
	return whole(num / den)
}

// Num returns the numerator, with the sign of r.
func (r Rat) Num() Rat {
	if r.large != nil {
		return fromBigInt(r.large.Num())
	}
	return Rat{num: r.num}
}

// Den returns the positive denominator.
func (r Rat) Den() Rat {
	if r.large != nil {
		return fromBigInt(r.large.Denom())
	}
	return Rat{num: r.denLessOne + 1}
}

// GCD returns the largest rational of which both r and s are whole multiples.
func (r Rat) GCD(s Rat) Rat {
	if r.large == nil && s.large == nil {
		a, b := r.parts()
		c, d := s.parts()
		return Frac(gcd(a*d, c*b), b*d)
	}
	x, y := r.Big(), s.Big()
	top := new(big.Int).Mul(x.Num(), y.Denom())
	top.GCD(nil, nil, top, new(big.Int).Mul(y.Num(), x.Denom()))
	return FromBig(new(big.Rat).SetFrac(top, new(big.Int).Mul(x.Denom(), y.Denom())))
}

// pow returns r to an integer power, unless that would come near the cap on bits.
func (r Rat) pow(exponent Rat) (Rat, bool) {
	k, small := exponent.Int()
	if !small {
		return Rat{}, false
	}
	if k < 0 {
		r, k = r.inv(), -k
	}
	if k > 1 && int64(k)*int64(r.bits()) > maxBits/2 {
		return Rat{}, false
	}
	result := whole(1)
	for ; k > 0; k /= 2 {
		if k%2 == 1 {
			result = result.Mul(r)
		}
		if k > 1 {
			r = r.Mul(r)
		}
	}
	return result, true
}

func (r Rat) bits() int {
	if r.large != nil {
		return max(r.large.Num().BitLen(), r.large.Denom().BitLen())
	}
	num, den := r.parts()
	return math.Ilogb(float64(max(num, -num, den))) + 1
}

// cost is the number of steps that one operation on r is charged: reducing a fraction takes
// time quadratic in its length.
func (r Rat) cost() int {
	if r.large == nil {
		return 1
	}
	words := r.bits() / 64
	return 8 + 2*words + words*words/64
}
