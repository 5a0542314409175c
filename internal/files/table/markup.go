package table

import (
	"strings"
	"unicode"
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
	text = withoutMathsDelimiters(text)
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

func withoutMathsDelimiters(text string) string {
	for _, pair := range [][2]string{
		{"$", ""}, {`\(`, ""}, {`\)`, ""}, {`\[`, ""}, {`\]`, ""}, {"{,}", ","}, {"{.}", "."}, {`\%`, "%"},
	} {
		text = strings.ReplaceAll(text, pair[0], pair[1])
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
	if inner, end := group(text, 0); end == len(text) && end > 0 {
		return inner, true
	}
	name, end := macroAt(text, 0)
	options, styles := styleMacro(name)
	if !styles {
		return "", false
	}
	// What is left is either the macro's argument in braces, or the text that it switches.
	rest := strings.TrimSpace(text[skipArguments(text, end, options):])
	if _, end := group(rest, 0); end > 0 && end < len(rest) {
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
		"num", "thead", "makecell", "alert", "hl", "bf", "it", "em", "bfseries", "itshape", "boldmath",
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

// macroAt returns the name of the LaTeX macro at offset i, and the offset after it.
func macroAt(text string, i int) (name string, end int) {
	if i+1 >= len(text) || text[i] != '\\' {
		return "", i
	}
	for end = i + 1; end < len(text) && 'a' <= text[end]|0x20 && text[end]|0x20 <= 'z'; {
		end++
	}
	end = max(end, i+2)
	return text[i+1 : end], end
}

// group returns what the braces at offset i hold, and the offset after them; i if there are none.
func group(text string, i int) (inner string, end int) {
	if i >= len(text) || text[i] != '{' {
		return "", i
	}
	depth := 0
	for j := i; j < min(len(text), i+MaxCellBytes); j++ {
		switch text[j] {
		case '\\':
			j++
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return text[i+1 : j], j + 1
			}
		}
	}
	return "", i
}

// skipArguments returns the offset after count arguments in braces, and any in square brackets
// before or among them.
func skipArguments(text string, i, count int) int {
	for i = skipOption(text, i, "[]"); count > 0; count-- {
		_, i = group(text, skipSpace(text, skipOption(text, i, "[]")))
	}
	return i
}

// skipOption returns the offset after a short optional argument at offset i, if there is one.
func skipOption(text string, i int, brackets string) int {
	if i < len(text) && text[i] == brackets[0] {
		if length := strings.IndexByte(text[i:min(len(text), i+200)], brackets[1]); length > 0 {
			return i + length + 1
		}
	}
	return i
}

func skipSpace(text string, i int) int {
	return len(text) - len(strings.TrimLeft(text[i:], " \t\r\n"))
}
