// Package points counts the points of an exam exactly, so that three thirds make 1.
package points

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/shopspring/decimal"
)

const (
	maxDigits = 30
	// maxParts bounds a denominator, and so the size of any total.
	maxParts = 1000
	// shownPlaces is how a decimal that does not end is rounded.
	shownPlaces = 4
	// A spreadsheet stores =1/3 to at least this many places.
	storedPlaces = 12
)

// Amount is a number of points. The zero value is 0.
type Amount struct{ value *big.Rat }

// Of makes an amount of a rational number.
func Of(value *big.Rat) Amount { return Amount{new(big.Rat).Set(value)} }

// Rat returns the exact value.
func (a Amount) Rat() *big.Rat {
	if a.value == nil {
		return new(big.Rat)
	}
	return new(big.Rat).Set(a.value)
}

// Add returns a + b.
func (a Amount) Add(b Amount) Amount {
	switch {
	case a.value == nil:
		return b
	case b.value == nil:
		return a
	}
	return Amount{new(big.Rat).Add(a.value, b.value)}
}

// Decimal returns the amount exactly if its decimal ends, and otherwise rounded to four places.
func (a Amount) Decimal() decimal.Decimal {
	if a.value == nil {
		return decimal.Zero
	}
	places, ends := a.value.FloatPrec()
	if !ends {
		places = shownPlaces
	}
	return decimal.NewFromBigRat(a.value, int32(places))
}

// Rest returns what Decimal rounds off.
func (a Amount) Rest() Amount {
	if _, ends := a.Rat().FloatPrec(); ends {
		return Amount{}
	}
	return Amount{new(big.Rat).Sub(a.value, a.Decimal().Rat())}
}

// String writes the amount exactly, as 1.5 or 1/3.
func (a Amount) String() string {
	if a.Rest().value == nil {
		return a.Decimal().String()
	}
	return a.value.RatString()
}

// Parse reads an amount of 0 or more, such as 2, 0.5, 1/3, 1½ or "2 points".
func Parse(text string) (Amount, error) {
	spelled := strings.NewReplacer("½", " 1/2", "⅓", " 1/3", "⅔", " 2/3", "¼", " 1/4", "¾", " 3/4", " / ", "/").Replace(strings.ToLower(text))
	words := strings.Fields(spelled)
	if last := len(words) - 1; last >= 0 {
		for _, unit := range []string{"points", "point", "punkte", "punkt", "marks", "mark", "pts", "pt", "pkt", "p"} {
			words[last] = strings.TrimSuffix(strings.TrimSuffix(words[last], unit+"."), unit)
		}
		if words[last] == "" {
			words = words[:last]
		}
	}
	var total Amount
	for i, word := range words {
		value, ok := readRatio(word)
		if !ok || i > 1 || i == 1 && (!total.value.IsInt() || !strings.Contains(word, "/")) {
			total = Amount{}
			break
		}
		total = total.Add(Amount{value})
	}
	if total.value == nil {
		return total, fmt.Errorf("the points, “%.20s”, are not a number of 0 or more", text)
	}
	return total, nil
}

func readRatio(text string) (*big.Rat, bool) {
	top, bottom, isFraction := strings.Cut(text, "/")
	value, ok := PlainDecimal(top)
	if !ok {
		return nil, false
	}
	if !isFraction {
		return storedFraction(value), true
	}
	parts, ok := PlainDecimal(bottom)
	if !ok || !parts.IsInteger() || parts.IsZero() || parts.GreaterThan(decimal.NewFromInt(maxParts)) {
		return nil, false
	}
	return new(big.Rat).Quo(value.Rat(), parts.Rat()), true
}

// storedFraction gives back the 1/3 that a spreadsheet stored as 0.333333333333333.
func storedFraction(value decimal.Decimal) *big.Rat {
	for parts := int64(1); value.Exponent() <= -storedPlaces && parts <= 100; parts++ {
		if multiple := value.Mul(decimal.NewFromInt(parts)).Round(storedPlaces - 2); multiple.IsInteger() && !multiple.IsZero() {
			return new(big.Rat).SetFrac(multiple.BigInt(), big.NewInt(parts))
		}
	}
	return value.Rat()
}

// PlainDecimal reads a number of modest size that is not negative.
func PlainDecimal(text string) (decimal.Decimal, bool) {
	if text = strings.TrimSpace(text); len(text) > maxDigits {
		return decimal.Zero, false
	}
	value, err := decimal.NewFromString(text)
	return value, err == nil && !value.IsNegative() && max(value.Exponent(), -value.Exponent()) <= maxDigits
}
