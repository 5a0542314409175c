package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
)

// Document is an answer for people, before it is laid out as text or as HTML.
type Document []block

// A block is a paragraph, a table or an excerpt.
type block interface {
	writeText(*textWriter)
	writeHTML(*strings.Builder)
	writeLaTeX(*strings.Builder)
}

// A role says what a block is for. It picks the colour on a terminal and the class on a page.
type role string

const (
	roleReading   role = "reading"
	roleYes       role = "verdict yes"
	roleNo        role = "verdict no"
	roleDepends   role = "verdict depends"
	roleUndecided role = "verdict undecided"
	roleResult    role = "verdict result"
	roleSteps     role = "steps"
	roleCases     role = "cases"
	roleGaps      role = "gaps"
	roleFacts     role = "facts"
	roleFigures   role = "figures"
	roleHeading   role = "heading"
	roleRemark    role = "remark"
	roleCaution   role = "remark caution"
	roleAside     role = "aside"
	roleNote      role = "note"
	roleWarning   role = "warning"
	roleError     role = "error"
)

// A phrase is words with formulas among them.
type phrase []span

// A span is a formula, or else words.
type span struct {
	words   string
	formula *expr.Expr
	// whole keeps the words on one line, as a formula is.
	whole bool
	// latex is the words for math mode, if they are a claim.
	latex string
}

// unbroken is text that is meant to be copied.
func unbroken(text string) phrase { return phrase{{words: text, whole: true}} }

// say builds a phrase from expressions, other phrases, and anything that prints as words.
func say(parts ...any) phrase {
	var p phrase
	for _, part := range parts {
		switch part := part.(type) {
		case *expr.Expr:
			p = append(p, span{formula: part})
		case phrase:
			p = append(p, part...)
		default:
			p = append(p, span{words: fmt.Sprint(part)})
		}
	}
	return p
}

// joined puts separator between the phrases that show makes of the items.
func joined[T any](items []T, separator string, show func(T) phrase) phrase {
	var p phrase
	for i, item := range items {
		if i > 0 {
			p = append(p, span{words: separator})
		}
		p = append(p, show(item)...)
	}
	return p
}

type paragraph struct {
	role role
	text phrase
}

// A table has rows of equal length.
type table struct {
	role role
	rows [][]phrase
	// headed says that the first row names the columns.
	headed bool
}

// An excerpt is typed text with one character marked, counted from 1.
type excerpt struct {
	text   string
	column int
}

func (d *Document) add(r role, parts ...any) {
	*d = append(*d, paragraph{r, say(parts...)})
}

// addReason closes an answer with its reason, if it has one.
func (d *Document) addReason(clause string) {
	if clause != "" {
		d.add(roleRemark, "Reason: ", sentence(clause))
	}
}

// roleOf returns the role of a paragraph or a table.
func roleOf(b block) role {
	switch b := b.(type) {
	case paragraph:
		return b.role
	case table:
		return b.role
	}
	return ""
}

// Caution returns the remark that many answers share, if there is one, and the document without it.
func (d Document) Caution() (string, Document) {
	for i, b := range d {
		if p, ok := b.(paragraph); ok && p.role == roleCaution {
			return p.text.String(), slices.Concat(d[:i], d[i+1:])
		}
	}
	return "", d
}

func (d *Document) addTable(t table) {
	if len(t.rows) > 0 {
		*d = append(*d, t)
	}
}

func (t *table) addRow(cells ...any) {
	t.rows = append(t.rows, each(cells, func(cell any) phrase { return say(cell) }))
}

// each maps a slice. The result is never nil, so that it is a list in JSON.
func each[T, U any](items []T, change func(T) U) []U {
	changed := make([]U, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}

// split returns the text before the mark, the marked character and the text after it. Long
// text is cut down to the neighbourhood of the mark.
func (e excerpt) split(reach int) (before, marked, after string) {
	runes := []rune(e.text)
	at := min(e.column-1, len(runes))
	next := min(at+1, len(runes))
	start := max(0, min(at-reach, len(runes)-2*reach))
	end := min(len(runes), max(next, start+2*reach))
	before, marked, after = string(runes[start:at]), string(runes[at:next]), string(runes[next:end])
	if start > 0 {
		before = "…" + before
	}
	if end < len(runes) {
		after += "…"
	}
	return before, marked, after
}
