package exam

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/course/keyfile"
	"github.com/ratecheck/ratecheck/internal/course/question"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/text/pattern"
	"github.com/ratecheck/ratecheck/parser"
	"github.com/ratecheck/ratecheck/stability"
)

var (
	mathsPattern       = pattern.Lazy(`\\\$|\$\$(.+?)\$\$|\$([^$]+)\$|\\\((.+?)\\\)|\\\[(.+?)\\\]`)
	placeholderPattern = pattern.Lazy(`\{\{ *([^{} ]+) *\}\}`)
	groupingPattern    = pattern.Lazy(`(\d)[ ,{}\\]+(\d{3})`)
	precisionPattern   = pattern.Lazy(`(?i)digit|figure|decimal|s\.f|exact|stellen|ziffer|chiffre|cifr`)
)

// wording reads a cell of prose, with maths between dollar signs and with {{name}} for a drawn
// name or for one of the row's cells.
func (d *ownDrafter) wording(r taskRow, column keyfile.Column, cells map[string]cell) (text Text) {
	source := strings.Join(strings.Fields(r.Source(column)), " ")
	for source != "" {
		at := mathsPattern().FindStringSubmatchIndex(source)
		if at == nil {
			return append(text, d.fill(source, cells, false)...)
		}
		text = append(text, d.fill(source[:at[0]], cells, false)...)
		if i := slices.IndexFunc(at[2:], func(offset int) bool { return offset >= 0 }); i < 0 {
			text = append(text, piece{unicode: "$"})
		} else {
			text = append(text, d.maths(r, source[at[2+i]:at[3+i]], cells)...)
		}
		source = source[at[1]:]
	}
	return text
}

func (d *ownDrafter) maths(r taskRow, source string, cells map[string]cell) Text {
	expanded := source
	if macros := d.options.Macros; macros != nil {
		var err error
		if expanded, err = macros.Expand(source); d.failed(err) {
			return nil
		}
	}
	filled := d.fill(expanded, cells, true)
	latex, harmless := ownMaths(filled.join(func(p piece) string {
		if p.latex == "" {
			return p.unicode
		}
		return "{" + p.latex + "}"
	}))
	if !harmless || strings.TrimSpace(latex) == "" {
		d.warn(r, "“%.40s” holds more than the usual macros of maths, so it is written as text", source)
		return filled
	}
	return Text{{spelledOut(filled.String()), latex}}
}

// fill puts formulas in the place of the placeholders. In maths a drawn sum keeps its brackets.
func (d *ownDrafter) fill(source string, cells map[string]cell, inMaths bool) (text Text) {
	for source != "" {
		at := placeholderPattern().FindStringSubmatchIndex(source)
		if at == nil {
			return append(text, piece{unicode: source})
		}
		word := source[at[2]:at[3]]
		text, source = append(text, piece{unicode: source[:at[0]]}), source[at[1]:]
		name, _ := parser.ParseName(word) // what is no name is not drawn
		switch c, value := cells[word], d.drawn[name]; {
		case value != nil:
			p := piece{value.Unicode(), value.LaTeX()}
			if inMaths && strings.ContainsAny(p.unicode, "+−") {
				p = piece{"(" + p.unicode + ")", `\left(` + p.latex + `\right)`}
			}
			text, d.shown[name] = append(text, p), true
		case c.text != nil:
			text = append(text, d.show(c)...)
		default:
			d.failed(fmt.Errorf("{{%.20s}} is neither a drawn name nor a filled cell of the row", word))
		}
	}
	return text
}

func (d *ownDrafter) show(c cell) Text {
	for _, name := range c.uses {
		d.shown[name] = true
	}
	return c.text
}

// prompt words a question. A text with no formula in it is followed by the row's cells.
func (d *ownDrafter) prompt(r taskRow, q drawnQuestion, p Part, intro Text) Text {
	text := d.wording(r, keyfile.Text, q.cells)
	if !slices.ContainsFunc(text, func(p piece) bool { return p.latex != "" }) {
		given := d.givens(q)
		if text == nil {
			text = slices.Concat(given, prose(" "), d.usualQuestion(p))
		} else {
			text = slices.Concat(text, prose(" "), given)
		}
	}
	if q.isAboutBound() && q.Bound != "" {
		text = slices.Concat(text, prose(" Use the bound "), d.boundOf(q), prose("."))
	}
	d.warnOfOmissions(r, q, p, slices.Concat(intro, text).String())
	for _, name := range q.uses {
		if !d.shown[name] {
			d.failed(fmt.Errorf("the text never shows the drawn %s, so students could not answer: put in {{%[1]s}} or {{rate}}", name))
		}
	}
	return text
}

// warnOfOmissions names what an answer is marked by, but a lecturer's own wording does not seem to give.
func (d *ownDrafter) warnOfOmissions(r taskRow, q drawnQuestion, p Part, wording string) {
	if rate := q.cells["rate"].text; rate != nil && !strings.Contains(wording, rate.String()) && !strings.ContainsAny(wording, "/^√({²") {
		d.warn(r, "the text does not show the rate: put in {{rate}}")
	}
	numbers := groupingPattern().ReplaceAllString(wording, "$1$2")
	for _, name := range []string{"n", "gap", "delta", "M"} {
		value := q.cells[name].text.String()
		usual := name == "delta" && q.Delta == "" || name == "M" && q.M == ""
		if !usual && !strings.Contains(numbers, value) && !strings.Contains(wording, value) {
			d.warn(r, "the text does not show that %s is %s: put in {{%[1]s}}", name, value)
		}
	}
	if digits := p.digitsAsked(); digits > 0 && r.Tolerance == "" && !precisionPattern().MatchString(wording) {
		d.warn(r, "the text does not say that the answer must have %d significant digits", digits)
	}
}

// digitsAsked is 0 unless the answer is a rounded number.
func (p Part) digitsAsked() int {
	if p.accepted[0].Equal(p.accepted[1]) {
		return 0
	}
	return question.SignificantDigits(p.number)
}

func (d *ownDrafter) boundOf(q drawnQuestion) Text {
	formula := q.Bound
	for _, known := range stability.Bounds() {
		if strings.EqualFold(known.Name, formula) {
			formula = known.Formula.String()
		}
	}
	return d.say("$gap = %s$", op.With(d.parse(formula), "beta", expr.Symbol("beta_n")))
}

// givens writes the row's cells as a sentence.
func (d *ownDrafter) givens(q drawnQuestion) Text {
	if !q.isAboutBound() && q.Against == "" {
		return slices.Concat(d.show(q.cells["rate"]), prose("."))
	}
	if q.Kind == question.Gap || q.Kind == question.Samples {
		for name, usual := range map[string]string{"delta": "0.05", "M": "1"} {
			if q.cells[name].text == nil {
				q.cells[name] = cell{text: Text{d.formula(usual)}}
			}
		}
	}
	var text Text
	for _, name := range []string{"rate", "f", "g", "n", "delta", "M"} {
		if c := q.cells[name]; c.text != nil {
			label := d.formula(cmp.Or(map[string]string{"rate": "beta_n"}[name], name))
			value := slices.Clone(d.show(c))
			value[0] = piece{label.unicode + " = " + value[0].unicode, label.latex + " = " + value[0].latex}
			text = slices.Concat(text, prose(", "), value)
		}
	}
	if q.Target != "" {
		text = slices.Concat(text, prose(", and let the gap to reach be "), d.show(q.cells["gap"]))
	}
	return slices.Concat(prose("Let "), text[1:], prose("."))
}

func (d *ownDrafter) usualQuestion(p Part) Text {
	digits := ""
	if p.row.Kind == question.Series && strings.ContainsAny(p.answer, "<>=") {
		return prose("For which values of the parameters does the series converge?")
	}
	if p.digitsAsked() > 0 {
		digits = fmt.Sprintf(" Give %d significant digits.", p.digitsAsked())
	}
	return d.say(map[question.Kind]string{
		question.Vanishes:  "Does the bound tend to $0$ as $n → +inf$?",
		question.Gap:       "How large is the gap?",
		question.Samples:   "From which $n$ on does the gap stay at or below that?",
		question.Condition: "For which values of the parameters does the bound vanish?",
		question.Schedule:  "Which growth is necessary and sufficient for the bound to vanish?",
		question.Limit:     "What is the limit?",
		question.Order:     "What is its order of growth?",
		question.Series:    "Does the series converge absolutely, converge conditionally, or diverge?",
		question.Compare:   "Is $f = o(g)$, $f = Theta(g)$ or $f = omega(g)$?",
		question.Grid:      "Say yes or no to each of $f = O(g)$, $f = o(g)$, $f = Omega(g)$, $f = omega(g)$ and $f = Theta(g)$.",
		question.Claim:     "Is this true or false?",
	}[p.row.Kind]+"%s", digits)
}
