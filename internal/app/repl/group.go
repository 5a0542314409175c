package repl

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ratecheck/ratecheck/internal/app/flags"
	"github.com/ratecheck/ratecheck/parser"
)

// Syntax is what must be known of a command to group the words that follow its name.
type Syntax struct {
	flags.List
	TakesFormulas bool
	// TakesStatements is set if its operands are relations, in which any name may precede "=".
	TakesStatements bool
}

// Group turns typed words into arguments. A formula needs no quotes, and runs up
// to the next flag or semicolon. So does a flag's value, once the formula has been given; before
// that, the value ends at the first space that has no operator beside it.
func Group(c Syntax, words []string) []string {
	if !c.TakesFormulas {
		return each(words, unquoted)
	}
	var args []string
	haveFormula := slices.Contains(words, "--algorithm")
	words = withAssignmentsAsFlags(c, words)
	if i := slices.Index(words, "-n"); i > 0 && i+1 < len(words) && flags.LooksLikeSize(words[i+1]) {
		words[i] = "--n"
	}
	for len(words) > 0 {
		end := 1 + slices.IndexFunc(words[1:], c.IsFlag)
		if end == 0 {
			end = len(words)
		}
		run := words[:end]
		words = words[end:]
		if c.IsFlag(run[0]) {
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
func takeValue(c Syntax, run []string, haveFormula bool) (flagAndValue, rest []string) {
	f, awaited := c.Awaiting(run[0])
	flagAndValue, rest = []string{unquoted(run[0])}, run[1:]
	switch {
	case !awaited || len(rest) == 0:
		return flagAndValue, rest
	case isQuoted(rest[0]) || f.Choices != nil && slices.Contains(f.Choices(), rest[0]):
		return append(flagAndValue, unquoted(rest[0])), rest[1:]
	case haveFormula && f.Name == "n":
		return append(flagAndValue, joinAtOperators(rest)...), nil
	case haveFormula:
		return append(flagAndValue, strings.Join(rest, " ")), nil
	}
	rest = joinAtOperators(rest)
	taken := 1
	// A small number before the formula is more likely its coefficient.
	for f.Name == "n" && taken < len(rest)-1 && flags.LooksLikeSize(rest[taken]) && len(rest[taken]) > 2 {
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

// withAssignmentsAsFlags reads n=100 after a formula as --n 100, and L=2 as --set L=2.
func withAssignmentsAsFlags(c Syntax, words []string) []string {
	if c.TakesStatements || slices.ContainsFunc(words, isQuoted) {
		return words
	}
	var result []string
	for len(words) > 0 {
		flag, rest := assignment(c, words)
		last := len(result) - 1
		// After an operator, a flag or "for" it belongs to what came before.
		if flag == nil || last < 0 || c.IsFlag(result[last]) || len(joinAtOperators([]string{result[last], "x"})) == 1 ||
			slices.Contains([]string{"for", "if", "when", "and"}, result[last]) {
			result, words = append(result, words[0]), words[1:]
			continue
		}
		if result[last] = strings.TrimSuffix(result[last], ","); slices.Contains([]string{"", "at", "with"}, result[last]) {
			result = result[:last]
		}
		result, words = append(result, flag...), rest
	}
	return result
}

// assignment returns the flag that the first words spell, if any, and the words after it. A
// command that takes a value for n is given no relations, so there spaces may surround the "=".
func assignment(c Syntax, words []string) (flag, rest []string) {
	plain := c.Has("n") || c.Has("gap")
	word, rest := words[0], words[1:]
	if plain && len(rest) > 1 && rest[0] == "=" {
		word, rest = word+"="+rest[1], rest[2:]
	}
	name, value, _ := strings.Cut(word, "=")
	if name == "" || value == "" || strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) }) {
		return nil, nil
	}
	if f, known := c.Awaiting("--" + name); known && (f.Name != "n" || flags.LooksLikeSize(strings.TrimSuffix(value, ","))) {
		return []string{"--" + f.Name, value}, rest
	}
	if name != "n" && !strings.HasPrefix(canonical(name), "beta") && (plain || !strings.ContainsFunc(value, unicode.IsLetter)) {
		return []string{"--set", word}, rest
	}
	return nil, nil
}

// formulas returns the formulas in a run of words. Quotes, semicolons or commas keep them apart,
// unless they belong to one statement, as the starts of a recurrence do.
func formulas(words []string) []string {
	if slices.ContainsFunc(words, isQuoted) {
		return each(words, unquoted)
	}
	text := strings.Join(words, " ")
	if whole, err := parser.ParseStatement(text, parser.Options{}); err == nil && len(whole.Parts) == 1 {
		return []string{text}
	}
	var found []string
	for _, listed := range flags.SplitList(text, ';') {
		found = append(found, bareFormulas(listed)...)
	}
	return found
}

// bareFormulas takes apart a list such as "1/n, 1/√n" that holds nothing else.
func bareFormulas(text string) []string {
	list, err := parser.ParseStatement(text, parser.Options{})
	var texts []string
	for _, part := range list.Parts {
		if len(part.Links) == 0 {
			texts = append(texts, part.Text)
		}
	}
	if err != nil || strings.Join(texts, ", ") != text {
		return []string{text}
	}
	return texts
}
