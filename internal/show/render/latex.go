package render

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ratecheck/ratecheck/internal/text/glyph"
)

// LaTeX lays the document out as a fragment to paste into a solution. It needs amsmath and amssymb.
func (d Document) LaTeX() string {
	var b strings.Builder
	for i, part := range d {
		if i > 0 {
			b.WriteByte('\n')
		}
		part.writeLaTeX(&b)
	}
	return b.String()
}

func (p phrase) latex() string {
	var b strings.Builder
	for _, s := range p {
		switch {
		case s.formula != nil:
			b.WriteString("$" + s.formula.LaTeX() + "$")
		case s.latex != "":
			b.WriteString("$" + s.latex + "$")
		default:
			b.WriteString(latexProse(s.words))
		}
	}
	return b.String()
}

func (p paragraph) writeLaTeX(b *strings.Builder) { b.WriteString(p.text.latex() + "\n") }

func (t table) writeLaTeX(b *strings.Builder) {
	b.WriteString(`\begin{tabular}{` + strings.Repeat("l", len(t.rows[0])) + "}\n")
	for _, row := range t.rows {
		b.WriteString(indent + strings.Join(each(row, phrase.latex), " & ") + ` \\` + "\n")
	}
	b.WriteString(`\end{tabular}` + "\n")
}

func (e excerpt) writeLaTeX(b *strings.Builder) { b.WriteString(LaTeXText(e.text) + "\n") }

// latexProse is LaTeXText for our own sentences, whose formulas have their scripts and roots set.
func latexProse(text string) string {
	at := strings.IndexAny(text, "^_√")
	if at < 0 {
		return LaTeXText(text)
	}
	sign, size := utf8.DecodeRuneInString(text[at:])
	operand, rest := cutOperand(text[at+size:])
	if operand == "" {
		return LaTeXText(text[:at+size]) + latexProse(text[at+size:])
	}
	opening := map[rune]string{'^': `{}^{`, '_': `{}_{`, '√': `\sqrt{`}[sign]
	return LaTeXText(text[:at]) + `\ensuremath{` + opening + `\text{` + latexProse(operand) + `}}}` + latexProse(rest)
}

// cutOperand cuts off what a bracket holds, or else a name or a number.
func cutOperand(text string) (operand, rest string) {
	depth := 0
	for i, r := range text {
		switch {
		case depth == 0 && i > 0 && (r == '(' || r == '{'):
			return text[:i], text[i:]
		case r == '(' || r == '{':
			depth++
		case depth > 0 && (r == ')' || r == '}'):
			if depth--; depth == 0 {
				return text[1:i], text[i+1:]
			}
		case depth == 0 && !unicode.In(r, unicode.Ll, unicode.Lu, unicode.Nd) && r != '∞' && (r != '.' || strings.IndexAny(text[i+1:], "0123456789") != 0):
			return text[:i], text[i:]
		}
	}
	if depth > 0 {
		return "", text
	}
	return text, ""
}

// LaTeXText writes words so that they stay text, in ASCII as far as our own signs go.
func LaTeXText(text string) string {
	var b strings.Builder
	for _, r := range Printable(text) {
		b.WriteString(latexCharacter(r))
	}
	return b.String()
}

func latexCharacter(r rune) string {
	if strings.ContainsRune("#$%&_{}", r) {
		return `\` + string(r)
	}
	if sign := MathSign(r); sign != "" {
		return `\ensuremath{` + sign + `}`
	}
	return string(r)
}

// MathSign returns a character for math mode; "" if it can stand in text as it is.
func MathSign(r rune) string {
	plain := func(r rune) string { return cmp.Or(MathSign(r), string(r)) }
	if name, ok := glyph.GreekName(r); ok {
		return `\` + name
	}
	if base, ok := glyph.Raised(r); ok {
		return "{}^{" + plain(base) + "}"
	}
	if base, ok := glyph.Lowered(r); ok {
		return "{}_{" + plain(base) + "}"
	}
	const signs = `\ \backslash ^ \wedge ~ \sim < < > > | | [ [ ] ] − - · \cdot √ \surd ∛ \sqrt[3]{} ∞ \infty → \to ↛ \nrightarrow ⇔ \Leftrightarrow ≤ \le ≥ \ge ≠ \ne ` +
		`≈ \approx ≍ \asymp ≪ \ll ≫ \gg ≲ \lesssim ≳ \gtrsim ≡ \equiv ∈ \in … \ldots ⌊ \lfloor ⌋ \rfloor ⌈ \lceil ⌉ \rceil ∏ \Pi ∑ \Sigma Õ \tilde{O} ± \pm ̃ \tilde{}`
	if pairs := strings.Fields(signs); r > 'z' || !unicode.IsLetter(r) {
		for i := 0; i < len(pairs); i += 2 {
			if pairs[i] == string(r) {
				return pairs[i+1]
			}
		}
	}
	return ""
}
