package parser

import (
	"slices"
	"strings"
)

// Text copied from a PDF has its scripts on the line: n−1/2, n2, c1.

const lostExponent = "what follows the letter is read as its exponent"

// minus also watches for n−1/2, which is what is left of n^(−1/2).
func (s *scanner) minus() {
	const rule = "the minus sign is read as a subtraction"
	base, size := s.back(1), fractionSize(s.rest())
	glued := !s.tex && s.gap == noGap && !base.sealed && s.back(2).kind != caretToken
	typeset := glued && s.typed(s.start, s.pos) == "−"
	switch {
	case typeset && isDigit(first(s.rest())) && !isDecimalTail(s.rest()[span(s.rest(), isDigit):]) && s.startsOrder():
		if !s.readOtherwise(s.start, lostExponent) {
			s.pos += exponentSize(s.rest())
			s.emitExponent(s.text[s.start:s.pos])
			return
		}
	case glued && size > 0 && base.isName(s.variable) && s.readOtherwise(s.start, rule):
		s.pos += size
		s.emitExponent(s.text[s.start:s.pos])
		return
	case typeset && (base.isName("e") || base.isName(s.variable) && first(s.rest()) == '\\') &&
		!isBlank(first(s.rest())) && s.readOtherwise(s.start, rule):
		s.emit(caretToken, "^")
	}
	s.emit(operatorToken, "-")
}

// startsOrder reports whether the tokens end in "O(n", where to subtract a number would say nothing.
func (s *scanner) startsOrder() bool {
	order := s.back(3)
	return s.back(1).isName(s.variable) && s.back(2).is(openToken, "(") && order.kind == functionToken &&
		slices.Contains([]string{"O", "o", "Otilde", "Theta", "Omega"}, order.text)
}

// exponentSize returns the length of the 2, 1/2 or 1/d that text starts with.
func exponentSize(text string) int {
	size := span(text, isDigit)
	if rest, found := strings.CutPrefix(text[size:], "/"); found && span(rest, isLetter) == 1 {
		return size + 2
	}
	return max(size, fractionSize(text))
}

// digitsAfterLetter handles n2 and c1, where a caret or an underscore may have been lost.
// It reports whether it has scanned the digits.
func (s *scanner) digitsAfterLetter() bool {
	name := s.back(1)
	if name.kind != nameToken || name.end != s.start || name.sealed || name.braced || name.subscripts() != nil ||
		s.back(2).kind == caretToken || !isDigit(s.text[s.pos]) {
		return false
	}
	size := span(s.rest(), isDigit)
	digits := s.rest()[:size]
	if isDecimalTail(s.rest()[size:]) || s.tex && first(s.rest()[size:]) == '^' {
		return false
	}
	if s.isNumbered(name, digits) {
		s.pos += size
		name.details().subscripts, name.end = []string{digits}, s.pos
		if !slices.Contains(s.numbered, name.text) {
			s.numbered = append(s.numbered, name.text)
		}
		s.remark(name.at, quote(s.typed(name.at, s.pos))+" is read as the name "+name.spelling())
		return true
	}
	// The 1 of n1/4 is no factor either.
	if digits == "1" && s.readOtherwise(s.start, lostExponent) ||
		digits != "1" && !s.readOtherwise(s.start, "a number straight after a letter is read as a factor") {
		return false
	}
	s.pos += max(size, fractionSize(s.rest()))
	s.emitExponent(s.text[s.start:s.pos])
	return true
}

// isNumbered reports whether the digits straight after a name can only be its subscript: nobody
// multiplies by 0 or 1, c2 is the second constant, and so is μ2 after μ1 or in Python.
func (s *scanner) isNumbered(name *token, digits string) bool {
	if name.isName(s.variable) {
		return digits == "0" || digits == "1" && fractionSize(s.rest()) == 0
	}
	if digits == "0" || digits == "1" {
		return true
	}
	return !s.tex && (s.python || name.text == "c" || name.text == "C" || slices.Contains(s.numbered, name.text))
}

// fractionSize returns the length of the fraction of whole numbers that text starts with, or 0.
func fractionSize(text string) int {
	top := span(text, isDigit)
	if top == 0 || first(text[top:]) != '/' || !isDigit(first(text[top+1:])) {
		return 0
	}
	return top + 1 + span(text[top+1:], isDigit)
}

// emitExponent emits a power that lost its caret: digits and letters, with a sign or a slash at most.
func (s *scanner) emitExponent(text string) {
	s.emit(scriptToken, "^")
	s.emit(openToken, "{")
	for text != "" {
		size := span(text, isDigit)
		switch {
		case size > 0:
			s.emit(numberToken, text[:size])
		case isLetter(text[0]):
			size = 1
			s.emit(nameToken, text[:1])
		default:
			size = 1
			s.emit(operatorToken, text[:1])
		}
		text = text[size:]
	}
	s.emit(closeToken, "}")
}
