package repl

import (
	"strings"
	"unicode"
)

// Words splits a typed line at the spaces outside quotes. The quotes stay, and a backslash
// is an ordinary character, since LaTeX is full of them.
func Words(line string) []string {
	var words []string
	for line = strings.TrimSpace(line); line != ""; line = strings.TrimSpace(line) {
		open, closing := quotedPart(line)
		skip := 0
		if open >= 0 {
			skip = closing
		}
		end := len(line)
		if space := strings.IndexFunc(line[skip:], unicode.IsSpace); space >= 0 {
			end = skip + space
		}
		words, line = append(words, line[:end]), line[end:]
	}
	return words
}

// quotedPart finds a pair of quotes that opens at the start of the first word, or after its "=".
// Without one, open is -1.
func quotedPart(text string) (open, closing int) {
	open = strings.IndexAny(text, `'" `)
	if open < 0 || text[open] == ' ' || open > 0 && text[open-1] != '=' {
		return -1, -1
	}
	length := strings.IndexByte(text[open+1:], text[open])
	if length < 0 {
		return -1, -1
	}
	return open, open + 1 + length
}

func isQuoted(word string) bool {
	open, _ := quotedPart(word)
	return open >= 0
}

func unquoted(word string) string {
	open, closing := quotedPart(word)
	if open < 0 {
		return word
	}
	return word[:open] + word[open+1:closing] + word[closing+1:]
}

func each(words []string, change func(string) string) []string {
	changed := make([]string, len(words))
	for i, word := range words {
		changed[i] = change(word)
	}
	return changed
}
