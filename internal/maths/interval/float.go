package interval

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
)

// maxIntegerBits is the size of the largest integer that Floor and Ceil write out.
const maxIntegerBits = 1 << 20

// Float is an endpoint: mantissa·2^exp exactly, or an infinity. The zero value is 0.
//
// It stands in for big.Float, whose exponent has 32 bits and whose sums cost memory in
// proportion to the distance between the exponents.
type Float struct {
	mantissa *big.Int // nil for 0 and the infinities; never changed
	exp      exponent
	infinite int8 // the sign of an infinity
}

// Inf returns the infinity of the given sign.
func Inf(sign int) Float { return Float{infinite: int8(cmp.Compare(sign, 0))} }

// NewFloat returns mantissa·2^exp. It keeps both arguments, which must not change afterwards.
func NewFloat(mantissa, exp *big.Int) Float { return newFloat(mantissa, exponentOf(exp)) }

func newFloat(mantissa *big.Int, exp exponent) Float {
	if mantissa.Sign() == 0 {
		return Float{}
	}
	return Float{mantissa: mantissa, exp: exp}
}

// dyadic returns mantissa·2^exp.
func dyadic(mantissa, exp int64) Float {
	return newFloat(shortInt().SetInt64(mantissa), exponent{small: exp})
}

// Sign returns −1, 0 or 1.
func (x Float) Sign() int {
	if x.mantissa == nil {
		return int(x.infinite)
	}
	return x.mantissa.Sign()
}

// IsInf reports whether x is an infinity.
func (x Float) IsInf() bool { return x.infinite != 0 }

// top is the least k with |x| < 2^k, for a finite x other than 0.
func (x Float) top() exponent { return x.exp.offset(int64(x.mantissa.BitLen())) }

// Magnitude returns the least k with |x| < 2^k, clamped to ±2^60.
func (x Float) Magnitude() int64 {
	switch {
	case x.IsInf():
		return farOff
	case x.mantissa == nil:
		return -farOff
	}
	return x.top().clamped()
}

// BigMagnitude is Magnitude without the clamp, for a finite x other than 0.
func (x Float) BigMagnitude() *big.Int { return new(big.Int).Set(x.top().big()) }

// Cmp returns the sign of x − y.
func (x Float) Cmp(y Float) int {
	sign := x.Sign()
	switch {
	case sign != y.Sign():
		return cmp.Compare(sign, y.Sign())
	case x.mantissa == nil || y.mantissa == nil:
		return cmp.Compare(x.infinite, y.infinite)
	}
	if x.exp == y.exp {
		return x.mantissa.Cmp(y.mantissa)
	}
	if lead := x.top().above(y.top()); lead != 0 {
		return sign * cmp.Compare(lead, 0)
	}
	shift := x.exp.above(y.exp)
	if shift > 0 {
		return shifted(x.mantissa, shift).Cmp(y.mantissa)
	}
	return x.mantissa.Cmp(shifted(y.mantissa, -shift))
}

// Floor returns ⌊x⌋, or nil if that is infinite or has over a million bits.
func (x Float) Floor() *big.Int {
	if x.Magnitude() > maxIntegerBits {
		return nil
	}
	return x.fixed(0)
}

// Ceil returns ⌈x⌉, or nil where Floor does.
func (x Float) Ceil() *big.Int {
	floor := x.neg().Floor()
	if floor == nil {
		return nil
	}
	return floor.Neg(floor)
}

// Rat returns x, or nil if writing it out would take more than about maxBits bits.
func (x Float) Rat(maxBits int64) *big.Rat {
	if x.Sign() == 0 {
		return new(big.Rat)
	}
	exp := x.exp.clamped()
	switch {
	case x.Magnitude() > maxBits || exp < -maxBits:
		return nil
	case exp >= 0:
		return new(big.Rat).SetInt(x.fixed(0))
	}
	return new(big.Rat).SetFrac(x.mantissa, shifted(big.NewInt(1), -exp))
}

// Float64 returns a nearby float64, for estimates only.
func (x Float) Float64() float64 {
	if x.mantissa == nil {
		if x.IsInf() {
			return math.Inf(x.Sign())
		}
		return 0
	}
	const kept, beyond = 62, 5000
	leading := leadingBits(x.mantissa, kept)
	return math.Ldexp(float64(leading), int(min(max(x.Magnitude(), -beyond), beyond))-kept)
}

// leadingBits returns the first count bits of i, with its sign.
func leadingBits(i *big.Int, count int) int64 {
	if i.BitLen() <= count {
		return i.Int64() << (count - i.BitLen())
	}
	return shifted(i, int64(count-i.BitLen())).Int64()
}

// String is for debugging.
func (x Float) String() string {
	if size := x.Magnitude(); x.mantissa != nil && (size > 1000 || size < -1000) {
		return fmt.Sprintf("%v·2^%v", x.scaled(x.top().neg()).Float64(), x.top().big())
	}
	return fmt.Sprint(x.Float64())
}

func (x Float) neg() Float {
	if x.mantissa == nil {
		return Float{infinite: -x.infinite}
	}
	opposite := new(big.Int).SetBits(x.mantissa.Bits()) // shares the words, which never change
	if x.mantissa.Sign() > 0 {
		opposite.Neg(opposite)
	}
	return Float{mantissa: opposite, exp: x.exp}
}

// scaled returns x·2^by.
func (x Float) scaled(by exponent) Float {
	if x.mantissa != nil {
		x.exp = x.exp.plus(by)
	}
	return x
}

// fixed returns ⌊x·2^bits⌋ for an x of moderate size.
func (x Float) fixed(bits int64) *big.Int {
	if x.mantissa == nil {
		return new(big.Int)
	}
	return shifted(x.mantissa, max(x.exp.clamped()+bits, -int64(x.mantissa.BitLen())))
}

// shifted returns ⌊i·2^by⌋ as a new integer.
func shifted(i *big.Int, by int64) *big.Int {
	if by < 0 {
		return newInt().Rsh(i, uint(-by))
	}
	return newInt().Lsh(i, uint(by))
}

// newInt returns 0, with room for a short product in the same allocation. At low precision
// allocating costs more than arithmetic.
func newInt() *big.Int {
	block := new(struct {
		i    big.Int
		room [8]big.Word
	})
	return block.i.SetBits(block.room[:0])
}

// shortInt is newInt for a number that is likely to fit a word or two.
func shortInt() *big.Int {
	block := new(struct {
		i    big.Int
		room [2]big.Word
	})
	return block.i.SetBits(block.room[:0])
}

func lesser(x, y Float) Float {
	if x.Cmp(y) <= 0 {
		return x
	}
	return y
}

func greater(x, y Float) Float {
	if x.Cmp(y) >= 0 {
		return x
	}
	return y
}

// PowerOfTen returns 10^exponent, for an exponent of at least 0. It works in 10¹⁸, the highest power
// that fits a word, which spares the short products.
func PowerOfTen(exponent int64) *big.Int {
	rest := int64(1)
	for range exponent % 18 {
		rest *= 10
	}
	if exponent < 18 {
		return big.NewInt(rest)
	}
	power := new(big.Int).Exp(big.NewInt(1e18), big.NewInt(exponent/18), nil)
	return power.Mul(power, big.NewInt(rest))
}
