package question

import (
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/internal/text/glyph"
	"github.com/ratecheck/ratecheck/internal/text/pattern"
)

// A written number beyond 10 to this power is left to the formula parser and its limits.
const maxExponent = 10_000

// number is a number as it was written, which claims only the digits that it shows.
type number struct {
	// value keeps trailing zeros: its exponent is the place of the last digit shown.
	value   decimal.Decimal
	percent bool
	// continues is set by an ellipsis, which says that the digits were cut off.
	continues bool
}

var numberPattern = pattern.Lazy(`^([-+]?(?:\d+\.?\d*|\.\d+))(…|\.\.\.|\\l?dots)?` +
	`(?:[eE]([-+]?\d+)|(?:[x×*·⋅]|\\times|\\cdot)10(?:\^|\*\*)[{(]?([-+]?\d+)[})]?)?(%)?$`)

// readNumber reads 0.037, 3.7e-2, 3.7×10⁻², 3.7% and 0.0368….
func readNumber(text string) (number, bool) {
	parts := numberPattern().FindStringSubmatch(plainNumber(text))
	if parts == nil {
		return number{}, false
	}
	value, err := decimal.NewFromString(strings.TrimSuffix(parts[1], "."))
	if err != nil {
		return number{}, false
	}
	if power := parts[3] + parts[4]; power != "" {
		exponent, err := strconv.Atoi(power)
		if err != nil || exponent > maxExponent || exponent < -maxExponent {
			return number{}, false
		}
		value = value.Shift(int32(exponent))
	}
	if parts[5] != "" {
		value = value.Shift(-2)
	}
	return number{value: value, percent: parts[5] != "", continues: parts[2] != ""}, true
}

// plainNumber writes signs and a raised exponent in ASCII, and drops spaces that part no digits.
func plainNumber(text string) string {
	var plain []rune
	runes := []rune(strings.ReplaceAll(text, `\,`, " "))
	for i, r := range runes {
		switch unraised, _ := glyph.Raised(r); {
		case r == '−', r == '–':
			plain = append(plain, '-')
		case unraised == '-', isDigit(unraised):
			if i > 0 && isDigit(runes[i-1]) {
				plain = append(plain, '^')
			}
			plain = append(plain, unraised)
		case r != ' ', i > 0 && i+1 < len(runes) && isDigit(runes[i-1]) && isDigit(runes[i+1]):
			plain = append(plain, r)
		}
	}
	return string(plain)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// unit is the value of one step in the last digit shown.
func (n number) unit() decimal.Decimal { return decimal.New(1, n.value.Exponent()) }

func (n number) significantDigits() int {
	return len(strings.TrimPrefix(n.value.Coefficient().String(), "-"))
}

func (n number) withoutTrailingZeros() number {
	digits := n.value.Coefficient().String()
	zeros := len(digits) - max(1, len(strings.TrimRight(digits, "0")))
	return number{value: decimal.RequireFromString(digits[:len(digits)-zeros]).Shift(n.value.Exponent() + int32(zeros))}
}

// roundings returns n with so many significant digits: both neighbours, if it lies halfway.
func (n number) roundings(digits int) []number {
	place := n.value.Exponent() + int32(n.significantDigits()-digits)
	scaled := n.value.Shift(-place)
	steps := []decimal.Decimal{scaled.Round(0)}
	if steps[0].Sub(scaled).Abs().Equal(decimal.New(5, -1)) {
		steps = append(steps, scaled.Truncate(0))
	}
	var all []number
	for _, step := range steps {
		rounded := decimal.NewFromBigInt(step.BigInt(), place)
		if (number{value: rounded}).significantDigits() > digits { // 9.996 became 10.00
			rounded = decimal.NewFromBigInt(step.Shift(-1).BigInt(), place+1)
		}
		all = append(all, number{value: rounded})
	}
	return all
}

// reach returns the ends of the range of numbers that round to n.
func (n number) reach() (low, high decimal.Decimal) {
	below := decimal.New(5, n.value.Exponent()-1)
	above := below
	// Just short of a power of ten the digits are ten times as fine: 0.053 is no 0.1.
	switch strings.TrimRight(n.value.Coefficient().String(), "0") {
	case "1":
		below = below.Shift(-1)
	case "-1":
		above = above.Shift(-1)
	}
	return n.value.Sub(below), n.value.Add(above)
}

// SignificantDigits counts those of a written number; 0 for any other text.
func SignificantDigits(text string) int {
	if n, ok := readNumber(text); ok {
		return n.significantDigits()
	}
	return 0
}
