package question

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/shopspring/decimal"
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

var numberPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([-+]?(?:\d+\.?\d*|\.\d+))(…|\.\.\.|\\l?dots)?` +
		`(?:[eE]([-+]?\d+)|(?:[x×*·⋅]|\\times|\\cdot)10(?:\^|\*\*)[{(]?([-+]?\d+)[})]?)?(%)?$`)
})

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

const raisedDigits = "⁰¹²³⁴⁵⁶⁷⁸⁹"

// plainNumber writes signs and a raised exponent in ASCII, and drops spaces that part no digits.
func plainNumber(text string) string {
	var plain []rune
	runes := []rune(strings.ReplaceAll(text, `\,`, " "))
	for i, r := range runes {
		switch digit := strings.IndexRune(raisedDigits, r); {
		case r == '−', r == '–':
			plain = append(plain, '-')
		case r == '⁻', digit >= 0:
			if i > 0 && isDigit(runes[i-1]) {
				plain = append(plain, '^')
			}
			if r == '⁻' {
				plain = append(plain, '-')
			} else {
				plain = append(plain, '0'+rune(len([]rune(raisedDigits[:digit]))))
			}
		case r != ' ', i > 0 && i+1 < len(runes) && isDigit(runes[i-1]) && isDigit(runes[i+1]):
			plain = append(plain, r)
		}
	}
	return string(plain)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// unit is the value of one step in the last digit shown.
func (n number) unit() decimal.Decimal { return decimal.New(1, n.value.Exponent()) }

func (n number) significantDigits() int { return n.value.NumDigits() }

// WithDecimalPoints turns each comma between digits into a point.
func WithDecimalPoints(text string) string {
	if !strings.Contains(text, ",") {
		return text
	}
	pointed := []byte(text)
	for i := 1; i+1 < len(text); i++ {
		if text[i] == ',' && isDigit(rune(text[i-1])) && isDigit(rune(text[i+1])) {
			pointed[i] = '.'
		}
	}
	return string(pointed)
}
