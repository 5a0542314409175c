package scan

import (
	"slices"
	"strings"
	"unicode"
)

// wordIn returns the first word of a text that is in a list, which spaces part.
func wordIn(text, list string) string {
	return firstWord(text, list, func(word, entry string) bool { return word == entry })
}

// stemIn is wordIn for a list of the starts of words.
func stemIn(text, list string) string { return firstWord(text, list, strings.HasPrefix) }

func firstWord(text, list string, matches func(word, entry string) bool) string {
	for _, word := range wordsOf(text) {
		for entry := range strings.FieldsSeq(list) {
			if matches(word, entry) {
				return word
			}
		}
	}
	return ""
}

func hasWord(text, list string) bool { return wordIn(text, list) != "" }

func hasStem(text, list string) bool { return stemIn(text, list) != "" }

func isOneOf(word, list string) bool { return slices.Contains(strings.Fields(list), word) }

func startsWith(words []string, list string) bool { return len(words) > 0 && isOneOf(words[0], list) }

// phraseIn reports whether a text holds one of a list of phrases, which | parts.
func phraseIn(text, list string) bool {
	return containsAny(strings.ToLower(strings.Join(strings.Fields(text), " ")), strings.Split(list, "|")...)
}

// wordsOf returns the words of source text in lower case, without its formulas, commands and single letters.
func wordsOf(text string) []string {
	var words []string
	for word := range strings.FieldsFuncSeq(strings.ReplaceAll(withoutFormulas(text), `\`, ` \`), func(r rune) bool {
		return !unicode.IsLetter(r) && !strings.ContainsRune(`\'’-✗✘❌`, r)
	}) {
		word = strings.ToLower(strings.Trim(strings.ReplaceAll(word, "’", "'"), "'-"))
		if command, isCommand := strings.CutPrefix(word, `\`); isCommand && (strings.Contains(command, "false") || strings.Contains(command, "wrong") || command == "xmark") {
			words = append(words, "false")
		} else if len(word) > 1 && !isCommand {
			words = append(words, word)
		}
	}
	return words
}

// withoutFormulas blanks what stands between dollars, and keeps every place.
func withoutFormulas(text string) string {
	blanked := []byte(strings.NewReplacer("$$", "$ ", `\(`, "$ ", `\)`, " $", `\[`, "$ ", `\]`, " $", `\$`, "  ").Replace(text))
	if strings.Count(string(blanked), "$")%2 == 1 { // it starts or ends inside one
		return text
	}
	inside := false
	for i, c := range blanked {
		if inside = inside != (c == '$'); inside && c != '.' || inside && i+1 < len(blanked) && blanked[i+1] != '$' || c == '$' {
			blanked[i] = ' '
		}
	}
	return string(blanked)
}

// around returns the nearest prose of the paragraph, on both sides.
func (p *passage) around() string { return p.Before + " " + p.After }

func (p *passage) sentence() string {
	return sentenceBefore(p.Before) + " " + p.Aside + " " + sentenceAfter(p.After)
}

// sentenceBefore returns the last sentence of a text, which is empty if the text ends with one.
func sentenceBefore(text string) string {
	plain := withoutFormulas(text) + " "
	for i := len(text) - 1; i >= 0; i-- {
		if endsSentence(plain, i) {
			return text[i+1:]
		}
	}
	return text
}

func sentenceAfter(text string) string {
	plain := withoutFormulas(text) + " "
	for i := range len(text) {
		if endsSentence(plain, i) {
			return text[:i+1]
		}
	}
	return text
}

// endsSentence is false for the stops of "i.e." and "3.5".
func endsSentence(text string, i int) bool {
	abbreviated := i > 1 && text[i-2] == '.'
	return strings.IndexByte(".?!", text[i]) >= 0 && text[i+1] == ' ' && !abbreviated
}

func containsAny(text string, pieces ...string) bool {
	return slices.ContainsFunc(pieces, func(piece string) bool { return strings.Contains(text, piece) })
}
