package table

import (
	"strings"
	"unicode"

	"github.com/ratecheck/ratecheck/internal/files/source"
)

// Plain returns a cell's text without maths delimiters, and without emphasis that covers all of
// it. Markup inside a formula stays, since only the formula's parser can tell n**2 from bold type.
func Plain(text string) string {
	if len(text) > MaxCellBytes {
		return strings.TrimSpace(text)
	}
	text = strings.TrimSpace(strings.Map(visibleRune, text))
	if !strings.ContainsAny(text, "$\\*_`<{") {
		return text
	}
	text = replaced(text, "$", "", `\(`, "", `\)`, "", `\[`, "", `\]`, "", "{,}", ",", "{.}", ".", `\%`, "%")
	for range maxNesting {
		text = strings.TrimSpace(text)
		inner, found := unwrap(text)
		if !found {
			break
		}
		text = inner
	}
	return text
}

// visibleRune makes every space a plain one, and drops what pasting leaves behind unseen.
func visibleRune(r rune) rune {
	switch {
	case r > ' ' && r < unicode.MaxASCII:
		return r
	case '！' <= r && r <= '～': // as East Asian keyboards type ASCII
		return r - '！' + '!'
	case unicode.IsSpace(r):
		return ' '
	case r == '\u200b', r == '\u200e', r == '\u200f', r == '\u2060', r == '\ufeff', r == '\ufe0e', r == '\ufe0f', unicode.IsControl(r):
		return -1
	}
	return r
}

// replaced takes pairs of an old and a new text, and applies one pair after the other.
func replaced(text string, pairs ...string) string {
	for i := 0; i < len(pairs); i += 2 {
		text = strings.ReplaceAll(text, pairs[i], pairs[i+1])
	}
	return text
}

// unwrap removes one layer of markup from around the whole text.
func unwrap(text string) (inner string, found bool) {
	for _, mark := range []string{"**", "__", "*", "_", "`"} {
		if inner, found = between(text, mark, mark); found {
			return inner, true
		}
	}
	if strings.HasPrefix(text, "<") {
		for _, tag := range []string{"b", "strong", "i", "em", "u", "code", "mark"} {
			if inner, found = between(text, "<"+tag+">", "</"+tag+">"); found {
				return inner, true
			}
		}
	}
	if inner, end := source.Group(text, 0); end == len(text) && end > 0 {
		return inner, true
	}
	name, end := source.MacroAt(text, 0)
	options, styles := styleMacro(name)
	if !styles {
		return "", false
	}
	// What is left is either the macro's argument in braces, or the text that it switches.
	rest := strings.TrimSpace(text[source.SkipArguments(text, end, options):])
	if _, end := source.Group(rest, 0); end > 0 && end < len(rest) {
		return "", false
	}
	return rest, true
}

// styleMacro reports whether a macro only changes how text looks, and how many arguments it
// takes before that text.
func styleMacro(name string) (options int, found bool) {
	switch name {
	case "textbf", "textit", "textsc", "texttt", "textsf", "textrm", "textnormal", "text", "emph", "underline",
		"mathbf", "mathrm", "mathit", "mathsf", "boldsymbol", "bm", "boxed", "fbox", "mbox", "ensuremath",
		"num", "thead", "makecell", "alert", "uline", "arraybackslash", "raggedleft", "hl", "bf", "it", "em", "bfseries", "itshape", "boldmath",
		"displaystyle", "textstyle", "centering", "raggedright", "small", "footnotesize", "large", "strut":
		return 0, true
	case "textcolor", "color", "cellcolor", "colorbox":
		return 1, true
	}
	return 0, false
}

func between(text, opening, closing string) (string, bool) {
	if len(text) <= len(opening)+len(closing) || !strings.HasPrefix(text, opening) || !strings.HasSuffix(text, closing) {
		return "", false
	}
	return text[len(opening) : len(text)-len(closing)], true
}
