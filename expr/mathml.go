package expr

import (
	"html"
	"strings"
)

// mathML writes MathML Core, the part that browsers display.
type mathML struct{}

func (mathML) number(text string) string {
	mantissa, exponent, scientific := strings.Cut(text, "e")
	if !scientific {
		return "<mn>" + text + "</mn>"
	}
	power := "<msup><mn>10</mn><mn>" + strings.Replace(exponent, "-", "−", 1) + "</mn></msup>"
	if mantissa == "1" {
		return power
	}
	return "<mn>" + mantissa + "</mn><mo>×</mo>" + power
}

func (mathML) name(s spelling) string {
	text := mathMLWord(s.base)
	for _, mark := range s.accents {
		if mark.above {
			text = `<mover accent="true">` + text + `<mo stretchy="false">` + mark.mathML + "</mo></mover>"
		} else {
			text = "<msup>" + text + "<mo>" + mark.mathML + "</mo></msup>"
		}
	}
	if len(s.subscripts) == 0 {
		return text
	}
	words := make([]string, len(s.subscripts))
	for i, subscript := range s.subscripts {
		words[i] = mathMLWord(subscript)
	}
	return "<msub>" + text + "<mrow>" + strings.Join(words, "<mo>,</mo>") + "</mrow></msub>"
}

func mathMLWord(word string) string {
	if isDigits(word) {
		return "<mn>" + word + "</mn>"
	}
	text := letter(word)
	if text >= "Γ" && text <= "Ω" { // Greek capitals are upright
		return `<mi mathvariant="normal">` + html.EscapeString(text) + "</mi>"
	}
	return "<mi>" + html.EscapeString(text) + "</mi>"
}

func (mathML) function(name string) string { return "<mi>" + name + "</mi>" }

func (mathML) relation(r Relation) string { return "<mo>" + html.EscapeString(r.Unicode()) + "</mo>" }

func (mathML) layout(s shape) []string { return mathMLLayouts[s] }

const between = "</mrow><mrow>"

var mathMLLayouts = [...][]string{
	plusSign:         {"<mo>+</mo>"},
	minusSign:        {"<mo>−</mo>"},
	negativeSign:     {`<mo lspace="0" rspace="0">−</mo>`},
	dotSign:          {"<mo>·</mo>"},
	unwrittenProduct: {"<mo lspace=\"0\" rspace=\"0.1em\">\u2062</mo>"},
	application:      {"<mo lspace=\"0\" rspace=\"0.17em\">\u2061</mo>"},
	slashSign:        {`<mo lspace="0" rspace="0">/</mo>`},
	commaSign:        {"<mo>,</mo>"},
	equalsSign:       {"<mo>=</mo>"},
	factorialSign:    {`<mo lspace="0" rspace="0">!</mo>`},
	infinitySign:     {"<mi>∞</mi>"},
	starSign:         {"<mo>∗</mo>"},

	fractionShape:  {"<mfrac><mrow>", between, "</mrow></mfrac>"},
	powerShape:     {"<msup><mrow>", between, "</mrow></msup>"},
	subscriptShape: {"<msub><mrow>", between, "</mrow></msub>"},
	binomialShape: {
		`<mrow><mo>(</mo><mfrac linethickness="0"><mrow>`, between, "</mrow></mfrac><mo>)</mo></mrow>",
	},
	sumShape:        {"<munderover><mo>∑</mo><mrow>", between, "</mrow></munderover>"},
	productShape:    {"<munderover><mo>∏</mo><mrow>", between, "</mrow></munderover>"},
	scriptsShape:    {"<msubsup><mrow>", between, between, "</mrow></msubsup>"},
	rootShape:       {"<msqrt>", "</msqrt>"},
	roundShape:      {"<mrow><mo>(</mo>", "<mo>)</mo></mrow>"},
	smallRoundShape: {`<mrow><mo stretchy="false">(</mo>`, `<mo stretchy="false">)</mo></mrow>`},
	barsShape:       {"<mrow><mo>|</mo>", "<mo>|</mo></mrow>"},
	floorShape:      {"<mrow><mo>⌊</mo>", "<mo>⌋</mo></mrow>"},
	ceilShape:       {"<mrow><mo>⌈</mo>", "<mo>⌉</mo></mrow>"},
}
