package parser

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/ratecheck/ratecheck/internal/text/chars"
	"github.com/ratecheck/ratecheck/internal/text/glyph"
)

// Two control characters carry what ASCII has no sign for.
const (
	commandEnd = "\x00" // ends a command without leaving a space
	unreadable = "\x01" // stands for a character that has no meaning here
)

// source is a text with its Unicode spelled out as ASCII and LaTeX: √α² is \surd\alpha^{2}.
type source struct {
	original string
	text     string
	origins  []int32 // the offset in original of each byte of text; nil if the two are the same
	tex      bool    // the original holds a backslash, so TeX's habits apply

	python      bool // it holds ** or a call such as np.log(n), so a name may end in digits
	mathematica bool // it holds a call such as Log[n], so E and Pi are the constants
}

func spellOut(original string) source {
	s := source{original: original, text: original, tex: strings.Contains(original, `\`)}
	s.mathematica = strings.Contains(original, "[") && slices.ContainsFunc(
		[]string{"Log[", "Sqrt[", "Exp[", "Sin[", "Cos[", "Sum[", "Gamma[", "Binomial["},
		func(call string) bool { return !s.tex && strings.Contains(original, call) })
	s.python = strings.Contains(original, "**") || strings.Contains(original, "np.") || strings.Contains(original, "math.")
	spaced, escaped := s.tex && isSpacedOut(original), s.tex && isEscapedForMarkdown(original)
	if !spaced && !escaped && !strings.ContainsFunc(original, func(r rune) bool { return r >= utf8.RuneSelf || r <= 1 || r == '<' }) {
		return s
	}
	var text strings.Builder
	text.Grow(2*len(original) + 16)
	s.origins = make([]int32, 0, text.Cap())
	for at := 0; at < len(original); {
		spelled, size := spellFirst(original[at:])
		if spaced && spelled == " " && splitsWord(original[:at], original[at+size:]) {
			spelled = ""
		}
		if escaped && spelled == `\` && first(original[at+1:]) == '\\' {
			size++
		}
		text.WriteString(spelled)
		for range len(spelled) {
			s.origins = append(s.origins, int32(at))
		}
		at += size
	}
	s.text = text.String()
	return s
}

// isEscapedForMarkdown reports whether backslashes are doubled, in every command or in \\{ and \\}.
func isEscapedForMarkdown(tex string) bool {
	if !strings.Contains(tex, `\\`) {
		return false
	}
	if strings.Contains(tex, `\\{`) && strings.Contains(tex, `\\}`) {
		return true
	}
	commands := 0
	for rest := tex; rest != ""; rest = rest[1:] {
		if slashes := span(rest, func(c byte) bool { return c == '\\' }); slashes > 0 {
			if rest = rest[slashes-1:]; span(rest[1:], isLetter) < 2 {
				continue
			}
			if commands++; slashes%2 == 1 {
				return false
			}
		}
	}
	return commands > 0
}

func (s source) origin(at int) int {
	switch {
	case at >= len(s.text):
		return len(s.original)
	case s.origins == nil:
		return at
	}
	return int(s.origins[at])
}

func (s source) column(at int) int { return chars.Column(s.original, s.origin(at)) }

// typed returns what the user wrote for text[from:to].
func (s source) typed(from, to int) string {
	start, end := s.origin(from), s.origin(to)
	if end <= start {
		_, size := utf8.DecodeRuneInString(s.original[start:])
		if end = start + size; first(s.original[start:]) == '\\' { // a macro
			end += span(s.original[end:], isLetter)
		}
	}
	return strings.TrimSpace(s.original[start:end])
}

// spellFirst spells the first character of text, or its first run of small characters.
func spellFirst(text string) (spelled string, size int) {
	r, size := utf8.DecodeRuneInString(text)
	if r == '<' {
		for _, tag := range &htmlScripts {
			if strings.HasPrefix(text, tag[0]) {
				return tag[1], len(tag[0])
			}
		}
	}
	if r > 1 && r < utf8.RuneSelf {
		return text[:1], 1
	}
	if run, size := smallRun(text, glyph.Raised); size > 0 {
		return "^{" + run + "}", size
	}
	if run, size := smallRun(text, glyph.Lowered); size > 0 {
		return "_{" + run + "}", size
	}
	if spelled, ok := spellSign(r); ok {
		return spelled, size
	}
	return spellVariant(r), size
}

var htmlScripts = [...][2]string{{"<sup>", "^{"}, {"</sup>", "}"}, {"<sub>", "_{"}, {"</sub>", "}"}}

// smallRun spells the superscripts or subscripts that text starts with.
func smallRun(text string, plain func(rune) (rune, bool)) (string, int) {
	var run strings.Builder
	for i, r := range text {
		full, small := plain(r)
		if !small && i > 0 && strings.ContainsRune("/⁄.·˙", r) { // Unicode has no small form of these
			next, _ := utf8.DecodeRuneInString(text[i+utf8.RuneLen(r):])
			_, small = plain(next)
			if full = '.'; r == '/' || r == '⁄' {
				full = '/'
			}
		}
		if !small {
			return run.String(), i
		}
		spelled, _ := spellFirst(string(full))
		run.WriteString(spelled)
	}
	return run.String(), len(text)
}

// spellVariant spells a styled, accented, wide or composed character by way of its plain parts.
func spellVariant(r rune) string {
	switch {
	case unicode.IsSpace(r):
		return " "
	case unicode.Is(unicode.Cf, r) || unicode.Is(unicode.Variation_Selector, r):
		return ""
	}
	parts := norm.NFKD.String(string(r))
	if top, bottom, isFraction := strings.Cut(parts, "⁄"); isFraction && bottom != "" {
		return `\frac{` + top + "}{" + bottom + "}"
	}
	// A small or circled character is not the plain one.
	if parts == string(r) || unicode.In(r, unicode.No, unicode.Lm, unicode.So) || r == 'º' || r == 'ª' {
		return unreadable
	}
	spelled := fontOf(r)
	for _, part := range parts {
		text, _ := spellFirst(string(part))
		spelled += text
	}
	return spelled
}

func fontOf(r rune) string {
	switch {
	case r >= '𝒜' && r <= '𝔷' || strings.ContainsRune("ℬℰℱℋℐℒℳℛℭℌℜ", r):
		return `\mathcal` + commandEnd
	case r >= '𝔸' && r <= '𝕫' || r == '𝟙' || strings.ContainsRune("ℂℍℕℙℚℝℤ", r):
		return `\mathbb` + commandEnd
	}
	return ""
}

func spellSign(r rune) (string, bool) {
	if name, ok := glyph.GreekName(r); ok {
		return `\` + name + commandEnd, true
	}
	for _, sign := range &signs {
		if strings.ContainsRune(sign.characters, r) {
			return sign.spelled, true
		}
	}
	return "", false
}

var signs = [...]struct{ characters, spelled string }{
	{"√", `\surd` + commandEnd},
	{"−–—‐‑‒﹣", "-"},
	{"·×⋅∙•∗✕⨯", `\cdot` + commandEnd},
	{"÷∕⁄", "/"},
	{"≤⩽≦", "<="},
	{"≥⩾≧", ">="},
	{"≲⪅≼⪯≾", `\lesssim` + commandEnd},
	{"≳⪆≽⪰≿", `\gtrsim` + commandEnd},
	{"≈≃≅", `\approx` + commandEnd},
	{"∼", `\sim` + commandEnd},
	{"≍∝", `\asymp` + commandEnd},
	{"≔≜≡≝", `\coloneqq` + commandEnd},
	{"⊆⊂", `\subseteq` + commandEnd},
	{"\u0338", `\negated` + commandEnd},
	{"≠", `\ne` + commandEnd},
	{"≪≺", "<<"},
	{"≫≻", ">>"},
	{"∈∊", `\in` + commandEnd},
	{"→⟶", `\to` + commandEnd},
	{"↘↓", `\downarrow` + commandEnd},
	{"↗↑", `\uparrow` + commandEnd},
	{"⇒⟹∴", `\implies` + commandEnd},
	{"⇔⟺", `\iff` + commandEnd},
	{"∛", `\cbrt` + commandEnd},
	{"∜", `\fourthroot` + commandEnd},
	{"∑", `\sum` + commandEnd},
	{"∏", `\prod` + commandEnd},
	{"∫", `\int` + commandEnd},
	{"∞", `\infty` + commandEnd},
	{"∀", `\forall` + commandEnd},
	{"∨", `\vee` + commandEnd},
	{"∧", `\wedge` + commandEnd},
	{"±∓", `\pm` + commandEnd},
	{"…⋯", "..."},
	{"⌊", `\lfloor` + commandEnd},
	{"⌋", `\rfloor` + commandEnd},
	{"⌈", `\lceil` + commandEnd},
	{"⌉", `\rceil` + commandEnd},
	{"⟨", `\langle` + commandEnd},
	{"⟩", `\rangle` + commandEnd},
	{"∣│", "|"},
	{"‖∥", `\|`},
	{"′’", "'"},
	{"″", "''"},
	{"⋆★", "^*"},
	{"ˆ", "^"},
	{"∆", `\Delta` + commandEnd},
	{"ɛ", `\epsilon` + commandEnd},
	{"ΟО", "O"},
	{"οо", "o"},
	{"“”", " "},
	{"\u0302", `\hatted` + commandEnd},
	{"\u0303˜", `\tilded` + commandEnd},
	{"\u0304\u0305", `\barred` + commandEnd},
}
