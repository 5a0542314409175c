package records

import (
	"strings"
	"unicode"
)

// MaxHeadingBytes is the length of the longest heading with a fixed meaning.
const MaxHeadingBytes = 120

// HeadingKey reduces a heading to its letters and digits, so that "$\beta_n$" and "βₙ" are one.
func HeadingKey(text string) string {
	if len(text) > MaxHeadingBytes {
		return text
	}
	text = strings.ToLower(text)
	if strings.Contains(text, `\`) {
		for _, macro := range []string{`\textbf`, `\textit`, `\text`, `\mathbf`, `\mathrm`, `\boldsymbol`, `\bm`, `\emph`, `\quad`} {
			text = strings.ReplaceAll(text, macro, "")
		}
	}
	for _, pair := range [][2]string{
		{`\longrightarrow`, "→"}, {`\rightarrow`, "→"}, {`\to`, "→"}, {"->", "→"}, {"⟶", "→"},
		{"beta", "β"}, {"delta", "δ"}, {"ₙ", "n"}, {"𝛽", "β"}, {"𝑛", "n"}, {"𝛿", "δ"}, {"(yes/no)", ""}, {"(y/n)", ""},
	} {
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune(`\{}()_-*?:.,`, r) {
			return -1
		}
		return r
	}, text)
}
