package document

import (
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/internal/files/source"
)

// statement is a chain with all its rows.
type statement struct {
	traced
	asides []string
	// indented is set if its first row starts after an &.
	indented bool
}

// stretch is the cells of one row that read as one.
type stretch struct {
	traced
	column   int
	indented bool
}

const maxAsides = 16

// split returns the statements of a formula.
func split(formula traced, environment string) []*statement {
	var statements []*statement
	open := map[int]*statement{} // by column
	for _, row := range rowsOf(formula, environment) {
		stretches := row.stretches()
		for i, next := range stretches {
			if i == 0 && (open[next.column] == nil || isRemark(open[next.column].text) && signAt(next.text) != noSign) {
				next.column = 0
			}
			s := open[next.column]
			if s != nil && s.continuesWith(next, row.environment) {
				s.extend(next.traced)
			} else {
				s = &statement{traced: next.traced, indented: next.indented}
				statements, open[next.column] = append(statements, s), s
			}
			s.note(row.asides...)
			for j, other := range stretches[:min(len(stretches), maxAsides)] {
				if j != i {
					s.note(other.text)
				}
			}
		}
	}
	for _, s := range statements {
		s.traced = withoutPunctuation(s.traced)
	}
	return slices.DeleteFunc(statements, func(s *statement) bool { return withoutSpacing(s.text) == "" })
}

func (s *statement) note(asides ...string) {
	for _, aside := range asides[:min(len(asides), maxAsides-len(s.asides))] {
		s.asides = append(s.asides, strings.ToValidUTF8(aside[:min(len(aside), maxProseBytes)], ""))
	}
}

// stretches joins the cells of a row. In align they come in pairs; elsewhere only a sign joins them.
func (r row) stretches() []stretch {
	var stretches []stretch
	paired := strings.Contains(r.environment, "align") || r.environment == "split"
	previous := -1
	for i, cell := range r.cells {
		if withoutSpacing(cell.text) == "" {
			continue
		}
		if last := len(stretches) - 1; last >= 0 {
			sign, adjacent := signAt(cell.text), previous == i-1
			if sign == relation && (adjacent || !hasRelation(stretches[last].text)) || endsInSign(stretches[last].text) || adjacent && i%2 == 1 && paired ||
				adjacent && sign == operator && (!paired || cell.text[0] != '-') {
				stretches[last].traced, previous = stretches[last].then(cell), i
				continue
			}
		}
		column := i / 2
		if strings.Contains(r.environment, "eqnarray") || r.environment == "array" {
			column = i / 3
		}
		stretches, previous = append(stretches, stretch{cell, column, i > 2*column}), i
	}
	return stretches
}

// continuesWith reports whether the next row goes on with a statement. To cut a formula short would
// make a claim that nobody made, and so would joining two.
func (s *statement) continuesWith(next stretch, environment string) bool {
	said, _ := cutRemark(s.traced)
	ended := len(withoutPunctuation(said).text) < len(withoutFinalSpacing(said.text))
	text := withoutSpacing(next.text)
	switch sign := signAt(text); {
	case sign == relation, endsInSign(said.text):
		return true
	case sign == operator:
		return text[0] != '-' || !ended && (!hasRelation(text) || next.indented && !s.indented || isPushedRight(next.text))
	case ended, isRemark(text):
		return false
	case strings.HasPrefix(environment, "multline"), opensMore(said.text):
		return true
	}
	return next.column == 0 && next.indented && (isPushedRight(next.text) || !s.indented && !hasRelation(text))
}

func (s *statement) extend(next traced) {
	said, remark := cutRemark(s.traced)
	if remark != "" {
		s.note(remark)
	}
	said = withoutPunctuation(said)
	// A pair of brackets is broken across lines with \right. and \left., which cancel.
	rest, broken := strings.CutPrefix(withoutSpacing(next.text), `\left.`)
	if broken && strings.HasSuffix(said.text, `\right.`) {
		said = said.slice(0, len(said.text)-len(`\right.`)).trimmed()
	} else {
		rest = withoutSpacing(next.text)
	}
	next = next.slice(len(next.text)-len(rest), len(next.text)).trimmed()
	// Some repeat the sign at which they break a line.
	if sign := firstToken(next.text); signAt(sign) != noSign && sign != "-" && strings.HasSuffix(said.text, sign) {
		said = said.slice(0, len(said.text)-len(sign))
	}
	s.traced = said.then(next)
}

// cutRemark takes off the words that end a row, as in "= 2n \quad \text{by induction}".
func cutRemark(t traced) (traced, string) {
	for i := max(0, len(t.text)-maxProseBytes); i < len(t.text); i++ {
		if t.text[i] == '\\' && isPushedRight(t.text[i:]) && isRemark(withoutSpacing(t.text[i:])) && !opensMore(t.text[:i]) && i > 0 {
			return t.slice(0, i).trimmed(), withoutSpacing(t.text[i:])
		}
	}
	return t, ""
}

func isRemark(text string) bool {
	name, _ := source.MacroAt(strings.TrimLeft(strings.TrimPrefix(text, `\left`), "([ "), 0)
	return isTextMacro(name) || name == "because" || name == "forall"
}

func isTextMacro(name string) bool {
	return name == "mbox" || name == "hbox" || strings.HasPrefix(name, "text") && name != "textstyle" && name != "textcolor"
}

// opensMore reports whether a text leaves a bracket open.
func opensMore(text string) bool {
	count := func(marks ...string) (n int) {
		for _, mark := range marks {
			n += strings.Count(text, mark)
		}
		return n
	}
	return count("(", "[", "{") > count(")", "]", "}")
}
