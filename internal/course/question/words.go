package question

import (
	"strings"
	"unicode"

	"github.com/ratecheck/ratecheck/internal/text/pattern"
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
		"yeah", "yep":
		return yes
	case "no", "n", "false", "f", "nein", "falsch", "non", "faux", "não", "nao", "falso", "nee", "onwaar", "nej", "nei",
		"falskt", "falsk", "nie", "fałsz", "ne", "nem", "hayır", "ei", "нет", "ложь", "όχι", "否", "いいえ",
		"✗", "✘", "❌", "✕", "✖", "×", `\times`, `\xmark`, `\ding{55}`, `\ding{56}`, ":x:", "nope":
		return no
	case "depends", "it depends":
		return depends
	case "always", "immer", "toujours", "siempre", "any", "all", "it always vanishes", "always vanishes":
		return always
	case "never", "niemals", "jamais", "nunca", "impossible", "not possible", "no such n", "it never vanishes", "never vanishes":
		return never
	case "∞", "+∞", "inf", "+inf", "infinity", "+infinity", "infinite", "oo", "+oo", `\infty`, `+\infty`,
		"positive infinity", "plus infinity", "unendlich":
		return plusInfinity
	case "-∞", "-inf", "-infinity", "-oo", `-\infty`, "negative infinity", "minus infinity":
		return minusInfinity
	case "none", "no limit", "does not exist", "doesn't exist", "dne", "oscillates", "it does not exist", "the limit does not exist", "limit does not exist",
		"doesnt exist", "it oscillates", "there is no limit", "existiert nicht":
		return noLimit
	case "diverges", "divergent", "it diverges", "does not converge", "doesn't converge":
		return diverges
	case "x", "☒", "[x]":
		return cross
	}
	return noWord
}

func (w word) isVerdict() bool { return w == yes || w == no || w == depends || w == cross }

// readWord reads an answer that is one word or fixed phrase, such as "Yes!" or "no limit".
func readWord(answer string) word { return meaning(plainWords(answer)) }

func plainWords(text string) string {
	text = strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(text, "−", "-"), "’", "'"))
	return strings.Trim(strings.TrimSuffix(text, "{}"), ".!*_ ")
}

// IsTick reports whether text is a mark that says yes where a blank says no.
func IsTick(text string) bool {
	w := readWord(text)
	return w == cross || text == "×" || text == `\times` || text == "•" || w == yes && !isWords(text)
}

// isWords reports whether text has only letters and spaces.
func isWords(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && r != ' ' })
}

// cutWords drops the first of the phrases with which text starts, in any letter case.
func cutWords(text string, phrases ...string) (rest string, found bool) {
	for _, phrase := range phrases {
		if len(text) > len(phrase) && strings.EqualFold(text[:len(phrase)], phrase) && strings.ContainsAny(text[len(phrase):][:1], " ,:") {
			return strings.TrimLeft(text[len(phrase):], " ,:"), true
		}
	}
	return text, false
}

// withoutWords drops as many of the phrases as text starts with.
func withoutWords(text string, phrases ...string) string {
	for found := true; found; {
		text, found = cutWords(text, phrases...)
	}
	return text
}

// withoutLeadIn drops the words before a condition, as in "yes, exactly when α > 1/2".
func withoutLeadIn(answer string) string {
	opening := withoutWords(answer, "yes", "ja", "oui", "it", "the", "bound", "gap", "series", "vanishes", "converges")
	rest := withoutWords(opening, "if and only if", "as long as", "provided that", "we need", "if", "iff", "when", "whenever", "for", "only", "exactly",
		"provided", "all", "any", "every", "need", "needs", "genau", "dann", "falls", "wenn", "für", "alle", "si", "ssi")
	if rest == opening && !strings.ContainsAny(rest, "<>≤≥") {
		return answer
	}
	return rest
}

const (
	roundingWords = `(?:(?:rounded|correct) )?(?:to )?(?:\d+|one|two|three|four|five) ?(?:s\.? ?f|d\.? ?p|sig\.? ?figs?|(?:significant )?(?:digits?|figures?)|decimals?(?: places?)?)\.?` +
		`|rounded(?: up)?|approx(?:\.|imately)?|exact(?:ly)?|strictly|only`
	methodWords = `(?:(?:by|using|from|via) )?(?:the )?(?:case \d of the )?` +
		`(?:master|akra.bazzi|ratio|root|integral|(?:limit |direct )?comparison|alternating.series|leibniz|dirichlet|divergence|(?:cauchy )?condensation` +
		`|n-?th.term|term|p-series|p-test|ast|(?:harmonic|geometric|telescoping).series|case \d|squeeze|sandwich|stirling|l.h[oô]s?pital|substitution|recursion.tree)(?:'s)?(?: (?:theorem|test|rule|formula|method|criterion))?(?:,? case \d)?`
)

var asidePattern = pattern.Lazy(`(?i)(?:,? *\((?:` + roundingWords + `|` + methodWords + `)\)|,? +(?:` + roundingWords + `|` + methodWords + `))$`)

// withoutAside drops a last remark that says only how the answer was rounded or found.
func withoutAside(answer string) string {
	if !mayHaveWords(answer) {
		return answer
	}
	return asidePattern().ReplaceAllString(answer, "")
}

// mayHaveWords spares most formulas the patterns for prose, each of which has two letters in a row or "s.f.".
func mayHaveWords(text string) bool {
	isLetter := func(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
	for i := 1; i < len(text); i++ {
		if isLetter(text[i-1]) && (isLetter(text[i]) || text[i] == '.') {
			return true
		}
	}
	return false
}
