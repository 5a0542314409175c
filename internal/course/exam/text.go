package exam

import (
	"fmt"
	"html"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/text/pattern"
	"github.com/ratecheck/ratecheck/parser"
)

// Text is prose with formulas in it.
type Text []piece

// piece is prose if it has no LaTeX.
type piece struct{ unicode, latex string }

// say makes a Text from a format in which formulas, in explicit ASCII, stand between dollar signs.
func (d *drafter) say(format string, args ...any) Text {
	var text Text
	for i, run := range strings.Split(fmt.Sprintf(format, args...), "$") {
		if i%2 == 0 {
			text = append(text, piece{unicode: run})
		} else {
			text = append(text, d.chain(run))
		}
	}
	return text
}

// chain typesets formulas that are joined by relations, each with a space on both sides.
func (d *drafter) chain(source string) piece {
	relations := map[string]piece{
		"=": {"=", "="}, "<": {"<", "<"}, ">": {">", ">"}, "<=": {"≤", `\le`}, ">=": {"≥", `\ge`},
		"!=": {"≠", `\ne`}, "≈": {"≈", `\approx`}, "~": {"~", `\sim`}, "→": {"→", `\to`},
	}
	words := strings.Fields(source)
	for i, word := range words {
		if sign, found := relations[word]; found {
			left, right := d.formula(strings.Join(words[:i], " ")), d.chain(strings.Join(words[i+1:], " "))
			return piece{left.unicode + " " + sign.unicode + " " + right.unicode, left.latex + " " + sign.latex + " " + right.latex}
		}
	}
	return d.formula(source)
}

func (d *drafter) formula(source string) piece {
	switch source {
	case "+inf":
		return piece{"∞", `\infty`}
	case "-inf":
		return piece{"−∞", `-\infty`}
	case "gap":
		return piece{"gap", `\mathrm{gap}`}
	}
	// A tree would drop the trailing zero of a rounded 0.250, and an interval is no expression.
	if strings.Trim(source, "0123456789.") == "" || strings.HasPrefix(source, "[") {
		return piece{source, source}
	}
	e := d.parse(source)
	return piece{e.Unicode(), e.LaTeX()}
}

// String returns the text for a terminal.
func (t Text) String() string {
	return t.join(func(p piece) string { return p.unicode })
}

// Words splits the text at the spaces outside its formulas.
func (t Text) Words() []string {
	return strings.Split(t.join(func(p piece) string {
		if p.latex == "" {
			return strings.ReplaceAll(p.unicode, " ", "\n")
		}
		return p.unicode
	}), "\n")
}

func (t Text) latex() string {
	return t.typeset(escapeLaTeX, func(latex string) string { return "$" + latex + "$" })
}

// markdown keeps a < in a formula from starting a tag.
func (t Text) markdown() string {
	return t.typeset(escapeMarkdown, func(latex string) string {
		return "$" + markdownMaths().ReplaceAllString(strings.TrimSpace(latex), "< $1") + "$"
	})
}

var markdownMaths = pattern.Lazy(`<(\S)`)

// cell is markdown for a table, where a bar would end the cell even in a formula.
func (t Text) cell() string {
	return t.typeset(escapeMarkdown, func(latex string) string {
		return Text{{latex: strings.NewReplacer(`\|`, `\Vert `, "|", `\vert `).Replace(latex)}}.markdown()
	})
}

// html returns the text with the delimiters that Moodle's MathJax filter looks for.
func (t Text) html() string {
	return t.typeset(func(prose string) string {
		// An empty element parts what Moodle's filters would take for the start of a formula, or for an emoticon.
		prose = strings.NewReplacer(`\`, `\<span></span>`, "$", "$<span></span>").Replace(html.EscapeString(prose))
		return emoticon().ReplaceAllString(prose, "(<span></span>$1)")
	}, func(latex string) string {
		return `\(` + html.EscapeString(emoticon().ReplaceAllString(latex, `\left($1\right)`)) + `\)`
	})
}

func (t Text) typeset(prose, formula func(string) string) string {
	return t.join(func(p piece) string {
		if p.latex == "" {
			return prose(p.unicode)
		}
		return formula(p.latex)
	})
}

func prose(text string) Text { return Text{{unicode: text}} }

func (t Text) join(write func(piece) string) string {
	var b strings.Builder
	for _, p := range t {
		b.WriteString(write(p))
	}
	return b.String()
}

func (d *drafter) parse(source string) *expr.Expr {
	parsed, err := parser.Parse(source)
	if d.failed(err) {
		return expr.Int(0)
	}
	return parsed.Expr
}
