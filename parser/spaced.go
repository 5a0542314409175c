package parser

import "strings"

// isSpacedOut reports whether TeX has a space between all its tokens, as programs that read
// formulas from PDFs write it: \frac { 1 6 } { \mathrm { l o g } n }.
func isSpacedOut(tex string) bool {
	for _, spaced := range [...]string{"{ ", "^ {", "_ {"} {
		if strings.Count(tex, spaced[:1]) != strings.Count(tex, spaced) {
			return false
		}
	}
	return strings.Contains(tex, " { ")
}

// splitsWord reports whether a space in such TeX lies within a number or an upright word.
func splitsWord(before, after string) bool {
	if before == "" {
		return false
	}
	last := before[len(before)-1]
	if isDigit(last) {
		return isDigit(first(after)) || strings.HasPrefix(after, ". ") && isDigit(first(after[2:]))
	}
	if last == '.' {
		return len(before) > 2 && isDigit(before[len(before)-3]) && isDigit(first(after))
	}
	before = before[max(0, len(before)-4*longestWord):]
	head, letters, found := cutLast(before, " { ")
	_, command, _ := cutLast(head, `\`)
	upright := fontNamed(strings.TrimSuffix(command, "*")) == uprightFont
	return found && upright && isLetter(first(after)) && isLetter(last) && isSingleLetters(letters)
}

func cutLast(text, separator string) (before, after string, found bool) {
	i := strings.LastIndex(text, separator)
	if i < 0 {
		return text, "", false
	}
	return text[:i], text[i+len(separator):], true
}

func isSingleLetters(text string) bool {
	for word := range strings.FieldsSeq(text) {
		if len(word) > 1 || !isLetter(word[0]) {
			return false
		}
	}
	return true
}
