package question

import (
	"slices"
	"strings"
	"unicode"
)

// word is an answer that is no formula.
type word uint8

const (
	noWord word = iota
	yes
	no
	depends
	always
	never
	plusInfinity
	minusInfinity
	noLimit
	diverges // to infinity, or not at all
	cross    // a tick in some countries, and "no" in others
)

func meaning(text string) word {
	switch text {
	case "yes", "y", "true", "t", "ja", "j", "wahr", "oui", "vrai", "sí", "si", "sì", "sim", "verdadero", "verdadeiro",
		"vero", "waar", "sant", "sand", "tak", "prawda", "ano", "igen", "evet", "kyllä", "да", "истина", "ναι", "是", "はい",
		"✓", "✔", "✅", "☑", "🗸", `\checkmark`, `\cmark`, `\ding{51}`, `\ding{52}`, ":white_check_mark:", ":heavy_check_mark:",
		"vanishes", "it vanishes":
		return yes
	case "no", "n", "false", "f", "nein", "falsch", "non", "faux", "não", "nao", "falso", "nee", "onwaar", "nej", "nei",
		"falskt", "falsk", "nie", "fałsz", "ne", "nem", "hayır", "ei", "нет", "ложь", "όχι", "否", "いいえ",
		"✗", "✘", "❌", "✕", "✖", "×", `\times`, `\xmark`, `\ding{55}`, `\ding{56}`, ":x:",
		"does not vanish", "doesn't vanish", "it does not vanish":
		return no
	case "depends", "it depends":
		return depends
	case "always", "immer", "toujours", "siempre", "any":
		return always
	case "never", "niemals", "jamais", "nunca", "impossible":
		return never
	case "∞", "+∞", "inf", "+inf", "infinity", "+infinity", "infinite", "oo", "+oo", `\infty`, `+\infty`, "unendlich":
		return plusInfinity
	case "-∞", "-inf", "-infinity", "-oo", `-\infty`:
		return minusInfinity
	case "none", "no limit", "does not exist", "doesn't exist", "dne", "oscillates":
		return noLimit
	case "diverges", "divergent":
		return diverges
	case "x", "☒", "[x]":
		return cross
	}
	return noWord
}

// readWord reads an answer such as "Yes.", "✓ yes" or "no, because √n·βₙ = 1".
func readWord(answer string) word {
	text := strings.ToLower(strings.ReplaceAll(answer, "−", "-"))
	text = strings.TrimRight(strings.TrimSuffix(text, "{}"), ".! ")
	if w := meaning(text); w != noWord {
		return w
	}
	end := strings.IndexAny(text, " ,.:;(–—")
	if end < 0 {
		return noWord
	}
	first := meaning(strings.Trim(text[:end], "*_"))
	if first != yes && first != no && first != depends && first != never {
		return noWord
	}
	if rest := strings.TrimLeft(text[end:], " ,.:;-–—"); meaning(strings.Trim(rest, "()*_")) == first || isExplanation(rest) {
		return first
	}
	return noWord
}

// isExplanation reports whether what follows a verdict only gives its reason, and does not qualify it.
func isExplanation(rest string) bool {
	words := strings.FieldsFunc(rest, func(r rune) bool { return !unicode.IsLetter(r) })
	qualifies := slices.ContainsFunc(words, func(w string) bool {
		return isConditional(w) || slices.Contains([]string{"but", "or", "unless", "yes", "no", "maybe", "sure", "aber"}, w)
	})
	if qualifies || len(words) == 0 || strings.ContainsAny(rest, "?<>≤≥") {
		return false
	}
	bracketed := strings.HasPrefix(rest, "(") && strings.HasSuffix(rest, ")")
	return bracketed || strings.Contains(rest, "→") ||
		slices.Contains([]string{"since", "because", "as", "weil", "da", "denn", "car", "porque"}, words[0])
}

func isConditional(word string) bool {
	switch word {
	case "if", "iff", "when", "whenever", "for", "only", "exactly", "provided", "falls", "wenn", "für", "si", "ssi":
		return true
	}
	return false
}

// withoutLeadIn drops the words before a condition, as in "yes, exactly when α > 1/2".
func withoutLeadIn(answer string) string {
	rest := answer
	if first, others, _ := strings.Cut(answer, " "); len(first) > 1 && meaning(strings.ToLower(strings.TrimRight(first, ",:"))) == yes {
		rest = others
	}
	for led := false; ; led = true {
		first, others, _ := strings.Cut(strings.TrimSpace(rest), " ")
		if first = strings.ToLower(first); !isConditional(first) && (!led || first != "and" && first != "all") {
			return strings.TrimSuffix(answer, ".")
		}
		answer, rest = others, others
	}
}

// cutAnyPrefix drops the first of the prefixes that text has, and the space after it.
func cutAnyPrefix(text string, prefixes ...string) (rest string, found bool) {
	for _, prefix := range prefixes {
		if rest, found = strings.CutPrefix(text, prefix); found {
			return strings.TrimSpace(rest), true
		}
	}
	return text, false
}

// cutAny splits text at the earliest of the separators; the first that is listed wins a tie.
func cutAny(text string, separators ...string) (before, after string, found bool) {
	before = text
	for _, separator := range separators {
		if i := indexOfSign(text, separator); i >= 0 && i < len(before) {
			before, after, found = text[:i], text[i+len(separator):], true
		}
	}
	return strings.TrimSpace(before), strings.TrimSpace(after), found
}

// indexOfSign is strings.Index, except that the macro \le is not found in \left.
func indexOfSign(text, sign string) int {
	for from := 0; ; {
		i := strings.Index(text[from:], sign)
		if i < 0 {
			return -1
		}
		from += i + len(sign)
		if sign[0] != '\\' || from == len(text) || text[from]|0x20 < 'a' || text[from]|0x20 > 'z' {
			return from - len(sign)
		}
	}
}

func containsAny(text string, signs ...string) bool {
	_, _, found := cutAny(text, signs...)
	return found
}
