package plot

import (
	"fmt"
	"strings"
	"unicode"
)

// The heights of an exponent and of a subscript, and the size of both, as shares of the font size.
const raise, lower, raisedSize = 0.42, 0.22, 0.72

// typeset turns a line of text into SVG text, with what follows ^ raised and what follows _ lowered.
func typeset(text string, font float64) string {
	var out strings.Builder
	for {
		sign := strings.IndexAny(text, "^_")
		if sign < 0 {
			return out.String() + escape(text)
		}
		script, rest := cutScript(text[sign+1:])
		if script == "" {
			out.WriteString(escape(text[:sign+1]))
			text = text[sign+1:]
			continue
		}
		shift := -raise * font
		if text[sign] == '_' {
			shift = lower * font
		}
		// Not baseline-shift, which some viewers ignore. The shift back needs a character to move.
		fmt.Fprintf(&out, `%s<tspan dy="%.1f" font-size="%.1f">%s</tspan><tspan dy="%.1f">&#8202;</tspan>`,
			escape(text[:sign]), shift, raisedSize*font, escape(script), -shift)
		text = rest
	}
}

// cutScript splits off a bracket, without its ends, or else a number or a name. The script is
// empty if the text starts with none of them.
func cutScript(text string) (script, rest string) {
	if !strings.HasPrefix(text, "(") && !strings.HasPrefix(text, "{") {
		rest = strings.TrimLeftFunc(text, func(r rune) bool {
			return unicode.IsDigit(r) || unicode.IsLetter(r) || r == '.' || r == '_'
		})
		return text[:len(text)-len(rest)], rest
	}
	depth := 0
	for i, r := range text {
		switch r {
		case '(', '{':
			depth++
		case ')', '}':
			if depth--; depth == 0 {
				return text[1:i], text[i+1:]
			}
		}
	}
	return "", text
}
