package parser

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/expr"
)

func (s *scanner) number() {
	if s.owed > 0 { // \frac12
		if s.pos++; s.text[s.start] == '.' || s.owed == 1 && (isDigit(first(s.rest())) || isDecimalTail(s.rest())) {
			s.refuse("without braces, TeX takes only one character of this number", "put the number in braces")
			return
		}
		s.emit(numberToken, s.text[s.start:s.pos])
		return
	}
	if s.font == blackboardFont || s.innermost().font == blackboardFont {
		s.pos++
		s.refuse("an indicator function is not supported", "")
		return
	}
	if s.digitsAfterLetter() {
		return
	}
	text := s.wholePart() + s.fractionPart()
	text += s.exponentPart()
	if rest := skipBlanks(strings.TrimPrefix(s.rest(), `\`)); first(rest) == '%' && strings.Trim(rest[1:], " $") == "" {
		s.pos = len(s.text)
		text += "%"
	}
	s.emit(numberToken, text)
}

func isDecimalTail(text string) bool { return first(text) == '.' && isDigit(first(text[1:])) }

func (s *scanner) digits() string {
	from := s.pos
	s.pos += span(s.rest(), isDigit)
	return s.text[from:s.pos]
}

// wholePart scans digits, with any separators of thousands.
func (s *scanner) wholePart() string {
	digits := s.digits()
	if len(digits) > 3 || first(digits) == '0' || digits == "" || s.back(1).kind == caretToken || s.back(1).kind == scriptToken {
		return digits
	}
	for len(digits) <= maxDigits && s.thousandsSeparator() {
		digits += s.digits()
	}
	return digits
}

func (s *scanner) thousandsSeparator() bool {
	for _, separator := range [...]string{",", "{,}", `\,`, "_", " ", "'"} {
		after, found := strings.CutPrefix(s.rest(), separator)
		if !found || span(after, isDigit) != 3 {
			continue
		}
		if separator == "," && after[0] != '0' && s.insideList() {
			return false
		}
		if separator == "," || separator == "{,}" && after[0] != '0' {
			s.remark(s.start, "a comma before three digits is read as a separator of thousands")
		}
		return s.accept(separator)
	}
	return false
}

// insideList reports whether a comma here may part arguments, as in max(1,100).
func (s *scanner) insideList() bool {
	i := s.innermost().index
	return i >= 0 && (s.condition || i > 0 && (s.tokens[i-1].isPrefix() || s.tokens[i-1].is(relationToken, "in")) || s.sawSum)
}

func (s *scanner) fractionPart() string {
	rest := s.rest()
	if strings.HasPrefix(rest, "{,}") && isDigit(first(rest[3:])) {
		s.pos += 3
		return "." + s.digits()
	}
	// In 1..T the dots are a range, and Python allows 1./n.
	if first(rest) != '.' || !isDigit(first(rest[1:])) && !isOneOf(first(rest[1:]), "/*)+-") {
		return ""
	}
	s.pos++
	return "." + s.digits()
}

func (s *scanner) exponentPart() string {
	from, rest := s.pos, s.rest()
	if first(rest) != 'e' && first(rest) != 'E' {
		return ""
	}
	sign := 0
	if c := first(rest[1:]); c == '-' || c == '+' {
		sign = 1
	}
	if !isDigit(first(rest[1+sign:])) {
		return ""
	}
	// In TeX, 4e+1 is a sum, and 2e-1 may be a difference.
	mantissa := s.text[s.start:from]
	if s.tex && sign == 1 && rest[0] == 'e' && mantissa != "1" && !strings.Contains(mantissa, ".") && s.innermost().font != uprightFont {
		if rest[1] == '+' && !s.readOtherwise(from, "e is read as the constant") ||
			rest[1] == '-' && s.readOtherwise(from, "e is read as the mark of a power of ten") {
			return ""
		}
	}
	s.pos += 1 + sign
	s.digits()
	return "e" + s.text[from+1:s.pos]
}

// literal returns the value of a number token.
func (r *reader) literal(t *token) *expr.Expr {
	if small, err := strconv.ParseInt(t.text, 10, 64); err == nil {
		return expr.Int(small)
	}
	text, percent := strings.CutSuffix(t.text, "%")
	mantissa, exponent, scientific := strings.Cut(text, "e")
	if len(mantissa) > maxDigits {
		r.fail(t.at, fmt.Sprintf("the number is too long: the limit is %d digits", maxDigits), "")
	}
	power, err := strconv.ParseInt(exponent, 10, 32)
	if percent {
		power -= 2
	}
	whole, fraction, _ := strings.Cut(mantissa, ".")
	// The exponent with which the number is printed must be readable too.
	printed := power + int64(max(len(strings.TrimLeft(whole+fraction, "0")), 1)-1-len(fraction))
	if scientific && (err != nil || max(power, -power, printed, -printed) > maxExponent) {
		r.fail(t.at, fmt.Sprintf("the number's exponent is too large: the limit is %d", maxExponent), "")
	}
	digits, _ := new(big.Int).SetString(whole+fraction, 10) // the scanner let only digits through
	return expr.Number(decimal.NewFromBigInt(digits, int32(power)-int32(len(fraction))))
}
