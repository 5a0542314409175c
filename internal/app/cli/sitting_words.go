package cli

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// splitWords splits a typed line at the spaces outside quotes. The quotes stay, and a backslash
// is an ordinary character, since LaTeX is full of them.
func splitWords(line string) []string {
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

// groupTypedWords is the grouping of the prompt, where a formula needs no quotes. It runs up
// to the next flag or semicolon. So does a flag's value, once the formula has been given; before
// that, the value ends at the first space that has no operator beside it.
func groupTypedWords(c command, words []string) []string {
	if c.operands != formulaOperands {
		return namesOf(words, unquoted)
	}
	var args []string
	haveFormula := slices.Contains(words, "--algorithm")
	isFlag := func(word string) bool {
		name, _, _ := splitFlag(c.flags, word)
		return name != "" || word == "--"
	}
	if i := slices.Index(words, "-n"); i > 0 && i+1 < len(words) && looksLikeSize(words[i+1]) {
		words[i] = "--n"
	}
	for len(words) > 0 {
		end := 1 + slices.IndexFunc(words[1:], isFlag)
		if end == 0 {
			end = len(words)
		}
		run := words[:end]
		words = words[end:]
		if isFlag(run[0]) {
			var values []string
			values, run = takeValue(c, run, haveFormula)
			args = append(args, values...)
		}
		args = append(args, formulas(run)...)
		haveFormula = haveFormula || len(run) > 0
	}
	return args
}

// takeValue splits a run of words that starts with a flag into the flag with its value, and the rest.
func takeValue(c command, run []string, haveFormula bool) (flagAndValue, rest []string) {
	f, awaited := flagAwaitingValue(c, run[:1])
	flagAndValue, rest = []string{unquoted(run[0])}, run[1:]
	switch {
	case !awaited || len(rest) == 0:
		return flagAndValue, rest
	case isQuoted(rest[0]) || f.choices != nil && slices.Contains(f.choices(), rest[0]):
		return append(flagAndValue, unquoted(rest[0])), rest[1:]
	case haveFormula && f.name == "n":
		return append(flagAndValue, joinAtOperators(rest)...), nil
	case haveFormula:
		return append(flagAndValue, strings.Join(rest, " ")), nil
	}
	rest = joinAtOperators(rest)
	taken := 1
	// A small number before the formula is more likely its coefficient.
	for f.name == "n" && taken < len(rest)-1 && looksLikeSize(rest[taken]) && len(rest[taken]) > 2 {
		taken++
	}
	return append(flagAndValue, rest[:taken]...), rest[taken:]
}

// joinAtOperators joins the words that have an operator between them, or an open bracket.
func joinAtOperators(words []string) []string {
	const operators = "=<>≤≥≠+*/^·×"
	var joined []string
	for _, word := range words {
		if len(joined) > 0 {
			previous := &joined[len(joined)-1]
			last, _ := utf8.DecodeLastRuneInString(*previous)
			first, _ := utf8.DecodeRuneInString(word)
			if strings.ContainsRune(operators+"-−", last) || strings.ContainsRune(operators, first) ||
				slices.Contains([]string{"-", "−", "!=", "real"}, word) ||
				strings.Count(*previous, "(") > strings.Count(*previous, ")") {
				*previous += " " + word
				continue
			}
		}
		joined = append(joined, word)
	}
	return joined
}

// formulas returns the formulas in a run of words. Quotes or semicolons keep them apart.
func formulas(words []string) []string {
	if slices.ContainsFunc(words, isQuoted) {
		return namesOf(words, unquoted)
	}
	return splitOutsideBrackets(strings.Join(words, " "), ';')
}
