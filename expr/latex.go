package expr

import (
	"strings"

	"github.com/ratecheck/ratecheck/internal/text/glyph"
)

type latex struct{}

func (latex) number(text string) string {
	if strings.Contains(text, "e") {
		return `\text{` + text + "}"
	}
	return text
}

func (latex) name(s spelling) string {
	text, marks := latexWord(s.base), ""
	for _, mark := range s.accents {
		if mark.above {
			text = mark.latex + "{" + text + "}"
		} else {
			marks += mark.latex
		}
	}
	if marks != "" {
		text += "^{" + marks + "}"
	}
	if len(s.subscripts) == 0 {
		return text
	}
	words := make([]string, len(s.subscripts))
	for i, subscript := range s.subscripts {
		words[i] = latexWord(subscript)
	}
	return text + "_{" + strings.Join(words, ",") + "}"
}

func latexWord(word string) string {
	if _, greek := glyph.Greek(word); greek {
		return `\` + word
	}
	// The parser makes no such name, but a program may, and it must not become a command.
	word = strings.Map(func(r rune) rune {
		if strings.ContainsRune(`\{}$&#^%~`, r) {
			return '?'
		}
		return r
	}, word)
	if len(word) == 1 || isDigits(word) {
		return word
	}
	return `\mathrm{` + word + "}"
}

func (latex) function(name string) string {
	switch name {
	case "atan":
		return `\arctan`
	case "exp", "log", "min", "max", "sin", "cos", "tan", "sinh", "cosh", "tanh":
		return `\` + name
	}
	return `\operatorname{` + name + "}"
}

func (latex) relation(r Relation) string { return " " + r.LaTeX() + " " }

func (latex) layout(s shape) []string { return latexLayouts[s] }

var latexLayouts = [...][]string{
	plusSign: {" + "}, minusSign: {" - "}, negativeSign: {"-"}, dotSign: {` \cdot `}, unwrittenProduct: {" "},
	application: {" "}, slashSign: {"/"}, commaSign: {", "}, equalsSign: {"="}, factorialSign: {"!"},
	infinitySign: {`\infty`}, starSign: {"*"},

	fractionShape:   {`\frac{`, "}{", "}"},
	powerShape:      {"", "^{", "}"},
	subscriptShape:  {"{", "}_{(", ")}"},
	binomialShape:   {`\binom{`, "}{", "}"},
	sumShape:        {`\sum_{`, "}^{", "} "},
	productShape:    {`\prod_{`, "}^{", "} "},
	scriptsShape:    {"", "_{", "}^{", "}"},
	rootShape:       {`\sqrt{`, "}"},
	roundShape:      {`\left(`, `\right)`},
	smallRoundShape: {"(", ")"},
	barsShape:       {`\left|`, `\right|`},
	floorShape:      {`\left\lfloor `, `\right\rfloor`},
	ceilShape:       {`\left\lceil `, `\right\rceil`},
}
