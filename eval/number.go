package eval

import (
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/shopspring/decimal"
)

// maxDecimalExponent keeps a Decimal small enough to print and to add to another.
const maxDecimalExponent = 100_000

// Number is a correctly rounded value, Mantissa × 10^Exponent. The zero value is exactly 0.
type Number struct {
	digits   string // significant digits, the first not 0; empty for 0
	exponent *big.Int
	sign     int
	rounded  bool
}

// Mantissa returns the significant digits, with 1 ≤ |mantissa| < 10 unless the number is 0.
func (n Number) Mantissa() decimal.Decimal { return n.scaled(0) }

// Exponent returns the power of ten, which may be far too large for a decimal.Decimal.
func (n Number) Exponent() *big.Int {
	if n.exponent == nil {
		return new(big.Int)
	}
	return new(big.Int).Set(n.exponent)
}

// Decimal returns the whole number, or false if its exponent lies beyond ±100,000.
func (n Number) Decimal() (decimal.Decimal, bool) {
	exponent, small := n.smallExponent()
	if !small {
		return decimal.Zero, false
	}
	return n.scaled(exponent), true
}

// Exact reports whether the number is proved to be the value itself, with nothing rounded off.
func (n Number) Exact() bool { return !n.rounded }

// Sign returns −1, 0 or 1.
func (n Number) Sign() int { return n.sign }

// Log10 returns roughly log₁₀|n|, for plots. It is −Inf for 0, and ±Inf past the range of a float64.
func (n Number) Log10() float64 {
	exponent, _ := n.Exponent().Float64()
	return exponent + math.Log10(math.Abs(n.Mantissa().InexactFloat64()))
}

// String returns every significant digit, in e-notation where that is shorter. An exact number
// drops its trailing zeros. A rounded one is never padded with zeros that are not its digits.
func (n Number) String() string {
	if n.digits == "" {
		return "0"
	}
	sign, digits := "", n.digits
	if n.sign < 0 {
		sign = "-"
	}
	if !n.rounded {
		digits = strings.TrimRight(digits, "0")
	}
	scientific := fmt.Sprintf("%se%+03d", withPoint(digits, 1), n.exponent)
	if plain, ok := n.plain(digits); ok && len(plain) <= len(scientific) {
		return sign + plain
	}
	return sign + scientific
}

// MarshalText returns the text of String, so that JSON keeps every digit.
func (n Number) MarshalText() ([]byte, error) { return []byte(n.String()), nil }

// plain writes the digits without an exponent, if that can be done truthfully.
func (n Number) plain(digits string) (string, bool) {
	exponent, small := n.smallExponent()
	switch {
	case !small, n.rounded && exponent >= len(digits):
		return "", false
	case exponent < 0:
		return "0." + strings.Repeat("0", -exponent-1) + digits, true
	case exponent >= len(digits):
		return digits + strings.Repeat("0", exponent+1-len(digits)), true
	}
	return withPoint(digits, exponent+1), true
}

func withPoint(digits string, whole int) string {
	if whole == len(digits) {
		return digits
	}
	return digits[:whole] + "." + digits[whole:]
}

func (n Number) smallExponent() (int, bool) {
	exponent := n.Exponent()
	return int(exponent.Int64()), exponent.CmpAbs(big.NewInt(maxDecimalExponent)) <= 0
}

// scaled returns the mantissa times 10^exponent.
func (n Number) scaled(exponent int) decimal.Decimal {
	coefficient, ok := new(big.Int).SetString(n.digits, 10)
	if !ok {
		return decimal.Zero
	}
	if n.sign < 0 {
		coefficient.Neg(coefficient)
	}
	return decimal.NewFromBigInt(coefficient, int32(exponent+1-len(n.digits)))
}
