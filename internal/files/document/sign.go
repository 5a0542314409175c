package document

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ratecheck/ratecheck/internal/files/source"
)

// sign is what can stand where a formula is broken.
type sign uint8

const (
	noSign sign = iota
	operator
	relation
)

func signOf(token string) sign {
	switch token {
	case "+", "-", "−", "*", "/", "·", "×", "±", `\cdot`, `\times`, `\pm`, `\mp`, `\div`:
		return operator
	case "=", "<", ">", ":", "≤", "≥", "≠", "≈", "∼", "≍", "≪", "≫", "≲", "≳", "∈", "∉", "⊆", "→", "⇒", "⇔", "≡",
		`\le`, `\leq`, `\leqslant`, `\leqq`, `\ge`, `\geq`, `\geqslant`, `\geqq`, `\lt`, `\gt`, `\ne`, `\neq`, `\not`, `\ll`, `\gg`,
		`\lesssim`, `\gtrsim`, `\sim`, `\simeq`, `\approx`, `\asymp`, `\equiv`, `\cong`, `\propto`, `\prec`, `\succ`, `\preceq`, `\succeq`,
		`\in`, `\notin`, `\subset`, `\subseteq`, `\supset`, `\supseteq`, `\coloneqq`, `\triangleq`, `\doteq`, `\defeq`, `\eqdef`,
		`\to`, `\rightarrow`, `\longrightarrow`, `\xrightarrow`, `\overset`, `\underset`, `\stackrel`, `\mathrel`,
		`\implies`, `\impliedby`, `\iff`, `\Rightarrow`, `\Leftarrow`, `\Leftrightarrow`, `\Longrightarrow`, `\Longleftarrow`, `\Longleftrightarrow`:
		return relation
	}
	return noSign
}

func firstToken(text string) string {
	if _, end := source.MacroAt(text, 0); end > 0 {
		return text[:end]
	}
	_, size := utf8.DecodeRuneInString(text)
	return text[:size]
}

// signAt returns the sign that a text starts with.
func signAt(text string) sign {
	text = withoutSpacing(text)
	if inner, end := source.Group(text, 0); end > 0 && len(inner) <= len(`\approx`) { // {=}
		text = inner
	}
	return signOf(firstToken(text))
}

func endsInSign(text string) bool {
	text = strings.TrimSuffix(withoutFinalSpacing(text), "{}")
	_, size := utf8.DecodeLastRuneInString(text)
	last := text[len(text)-size:]
	if i := strings.LastIndexByte(text, '\\'); i >= 0 && firstToken(text[i:]) == text[i:] {
		last = text[i:]
	}
	before := strings.TrimSuffix(text, last)
	return signOf(last) != noSign && last != ":" && !strings.HasSuffix(before, "^") && !strings.HasSuffix(before, "_")
}

// hasRelation looks outside braces, where the limits of a sum are.
func hasRelation(text string) bool {
	for text != "" {
		token := firstToken(text)
		if _, end := source.Group(text, 0); end > 0 {
			token = text[:end]
		}
		if signOf(token) == relation {
			return true
		}
		text = text[len(token):]
	}
	return false
}

func spacings() []string {
	return []string{" ", "~", `\ `, `\,`, `\;`, `\:`, `\!`, `\quad`, `\qquad`, `\displaystyle`, `\textstyle`, `\hfill`, `\MoveEqLeft`}
}

// withoutSpacing takes off the start of a text what only moves it.
func withoutSpacing(text string) string {
	for {
		switch token := firstToken(text); {
		case slices.Contains(spacings(), token):
			text = text[len(token):]
		case token == `\hspace`, token == `\phantom`, token == `\hphantom`:
			text = text[source.SkipArguments(text, len(token), 1):]
		case strings.HasPrefix(text, "{}"):
			text = text[2:]
		default:
			return text
		}
	}
}

func isPushedRight(text string) bool {
	return slices.Contains([]string{`\quad`, `\qquad`, `\hspace`, `\phantom`, `\hphantom`}, firstToken(text))
}

func withoutFinalSpacing(text string) string {
	for length := -1; length != len(text); {
		length = len(text)
		for _, spacing := range spacings()[1:] {
			text = strings.TrimSuffix(text, spacing)
		}
		text = strings.TrimSuffix(strings.TrimSuffix(text, " "), `\`)
	}
	return text
}

// withoutPunctuation takes off the mark that ends a formula's sentence.
func withoutPunctuation(t traced) traced {
	text := withoutFinalSpacing(t.text)
	if !strings.HasSuffix(text, "..") && !strings.HasSuffix(text, `\right.`) && strings.ContainsAny(text[max(0, len(text)-1):], ".,;") {
		text = withoutFinalSpacing(text[:len(text)-1])
	}
	return t.slice(0, len(text))
}
