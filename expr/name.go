package expr

import (
	"strings"

	"github.com/ratecheck/ratecheck/internal/text/glyph"
)

// spelling is a name taken apart: "w_hat_t" is the letter w, the accent hat and the subscript t.
type spelling struct {
	base       string
	accents    []accent
	subscripts []string
}

// accent is a mark on a letter, in each notation.
type accent struct {
	unicode string
	latex   string
	mathML  string
	above   bool // set over the letter, where the others are set like an exponent
}

func accentNamed(word string) (accent, bool) {
	switch word {
	case "hat":
		return accent{"\u0302", `\hat`, "^", true}, true
	case "tilde":
		return accent{"\u0303", `\tilde`, "~", true}, true
	case "bar":
		return accent{"\u0304", `\bar`, "¯", true}, true
	case "prime":
		return accent{"′", `\prime`, "′", false}, true
	case "star":
		return accent{"⋆", `\star`, "⋆", false}, true
	}
	return accent{}, false
}

func spell(name string) spelling {
	base, rest, found := strings.Cut(name, "_")
	s := spelling{base: base}
	if !found {
		return s
	}
	s.subscripts = strings.Split(rest, "_")
	for len(s.subscripts) > 0 {
		mark, isAccent := accentNamed(s.subscripts[0])
		if !isAccent {
			break
		}
		s.accents, s.subscripts = append(s.accents, mark), s.subscripts[1:]
	}
	return s
}

// unicodeName writes a name with Greek letters, accents and lowered subscripts.
func unicodeName(name string) string {
	s := spell(name)
	text := letter(s.base)
	for _, mark := range s.accents {
		text += mark.unicode
	}
	if len(s.subscripts) == 1 && (len(s.subscripts[0]) == 1 || isDigits(s.subscripts[0])) {
		if low, ok := glyph.Lower(s.subscripts[0]); ok {
			return text + low
		}
	}
	for _, subscript := range s.subscripts {
		text += "_" + letter(subscript)
	}
	return text
}

// letter returns the Greek letter that word spells, or else word.
func letter(word string) string {
	if r, ok := glyph.Greek(word); ok {
		return string(r)
	}
	return word
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
