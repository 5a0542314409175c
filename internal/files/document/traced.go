package document

import (
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/internal/files/source"
)

// traced is text on one line, which knows the line of the file that each byte came from.
type traced struct {
	text  string
	lines []int32
}

func (t traced) slice(start, end int) traced {
	return traced{t.text[start:end], t.lines[start:end:end]}
}

func (t traced) trimmed() traced {
	start := source.SkipSpace(t.text, 0)
	return t.slice(start, start+len(strings.TrimRight(t.text[start:], " ")))
}

// then puts a space between two texts.
func (t traced) then(next traced) traced {
	switch t, next = t.trimmed(), next.trimmed(); {
	case t.text == "":
		return next
	case next.text == "":
		return t
	}
	return traced{t.text + " " + next.text, slices.Concat(t.lines, next.lines[:1], next.lines)}
}

// trace returns the formula in a span, with single spaces and without Markdown's escapes.
func (r *reader) trace(start, end int) traced {
	text, lines := make([]byte, 0, end-start), make([]int32, 0, end-start)
	line := r.lines.Line(start)
	quoteDepth := r.hiddenQuoteMarks(r.lines[line-1], start)
	doubled := r.markdown && isDoubled(r.text[start:end])
	for i := start; i < end; {
		for line < len(r.lines) && r.lines[line] <= i {
			line++
		}
		piece, length := r.text[i:i+1], 1
		switch {
		case r.markdown && r.raw[i] == '>' && piece == " " && r.hiddenQuoteMarks(r.lines[line-1], i+1) > quoteDepth:
			piece = ">" // a relation that starts a line, which Markdown took for a quote
		case source.IsSpace(piece[0]) && (len(text) == 0 || text[len(text)-1] == ' '):
			piece = ""
		case source.IsSpace(piece[0]):
			piece = " "
		case r.markdown:
			piece, length = unescaped(r.text[i:end], doubled)
		}
		for j := range len(piece) {
			text, lines = append(text, piece[j]), append(lines, int32(line))
		}
		i += length
	}
	return traced{string(text), lines}
}

// withoutDefinitions records the definitions in a formula, which is where Markdown has them.
func (r *reader) withoutDefinitions(t traced) traced {
	var rest traced
	done := 0
	for i := range source.Macros(t.text) {
		if d, found := source.DefinitionAt(t.text, i); found {
			r.define(d, d.In(t.text))
			rest, done = rest.then(t.slice(done, i)), d.End
		}
	}
	return rest.then(t.slice(done, len(t.text)))
}
