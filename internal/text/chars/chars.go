// Package chars measures text in characters, as messages do.
package chars

import "unicode/utf8"

// Column returns the column, counted from 1, of the character at a byte offset.
func Column(text string, offset int) int { return 1 + utf8.RuneCountInString(text[:offset]) }

// Offset returns the byte offset of a column, or the length of a text that ends before it.
func Offset(text string, column int) int {
	for at := range text {
		if column--; column <= 0 {
			return at
		}
	}
	return len(text)
}

// Shorten puts "…" in the place of all after the first limit characters.
func Shorten(text string, limit int) string {
	if end := Offset(text, limit+1); end < len(text) {
		return text[:end] + "…"
	}
	return text
}
