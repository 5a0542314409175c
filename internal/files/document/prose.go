package document

import (
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/internal/files/source"
)

func (r *reader) readLaTeX() {
	file := source.ReadLaTeX(r.raw)
	r.text = file.Visible
	r.indexComments(file.Comments)
	r.lineStart(true)
	r.prose(len(r.text))
	r.endParagraph(len(r.text))
}

// prose reads up to an offset, or to the end of a formula that reaches past it.
func (r *reader) prose(end int) {
	for r.offset < end && r.err == nil {
		switch r.text[r.offset] {
		case '$':
			r.dollar()
		case '\\':
			r.macro()
		case '\n', '\r':
			r.lineBreak(end)
		case '~', '<':
			r.offset = r.afterMarkup(end)
		default:
			r.offset++
		}
	}
}

func (r *reader) lineBreak(end int) {
	next := source.SkipSpace(r.text[:end], r.offset)
	blank := hasBlankLine(r.raw[r.offset:next])
	previous := r.text[max(0, r.offset-1)]
	if r.offset = next; next < end && (blank || r.markdown || strings.IndexByte(`\.:$]}`, previous) >= 0) {
		r.lineStart(blank)
	}
}

// hasBlankLine reports whether there is nothing between two line breaks of a text.
func hasBlankLine(text string) bool {
	for i := source.LineEnd(text, 0); i < len(text); {
		start := source.AfterLineBreak(text, i)
		if i = source.LineEnd(text, start); i < len(text) && strings.Trim(text[start:i], " \t>") == "" {
			return true
		}
	}
	return false
}

func (r *reader) macro() {
	start := r.offset
	if d, found := source.DefinitionAt(r.text, start); found {
		r.define(d, d.In(r.text), r.lines.Line(start))
		r.offset = d.End
		return
	}
	if o, found := r.openingAt(start); found {
		r.delimited(o)
		return
	}
	name, end := source.MacroAt(r.text, start)
	if r.offset = max(end, start+1); r.markdown || r.wrapped(name) {
		return
	}
	switch name {
	case "begin":
		r.begin(start)
	case "end":
		r.end(start)
	case "input", "include", "usepackage", "RequirePackage":
		r.input(name, start)
	case "endinput":
		r.stop(start)
	case "sout", "xout", "texttt", "label", "ref", "index", "lstset":
		r.offset = source.SkipArguments(r.text, end, 1)
	case "newcolumntype", "texorpdfstring":
		r.offset = source.SkipArguments(r.text, end, 2)
	default:
		r.structure(name, start)
	}
}

func (r *reader) begin(start int) {
	name, end := source.Argument(r.text, r.offset)
	r.offset = end
	switch strings.TrimSuffix(name, "*") {
	// In a program = assigns, and in a drawing $ calculates.
	case "algorithmic", "algorithm", "algorithm2e", "codebox", "pseudocode", "tikzpicture", "tikzcd", "forest":
		if _, closed, found := r.closing(end, `\end{`+name+`}`, 16*maxFormulaBytes); found {
			r.offset = closed
			return
		}
	case "tabular", "longtable": // whose columns may be >{$}c<{$}
		r.offset = source.SkipArguments(r.text, end, 1+strings.Count(name, "*"))
	case "tabularx":
		r.offset = source.SkipArguments(r.text, end, 2)
	}
	r.enter(name, start)
}

func (r *reader) end(start int) {
	name, end := source.Argument(r.text, r.offset)
	if r.offset = end; name == "document" {
		r.stop(start)
	} else {
		r.leave(name, start)
	}
}

// stop ends the file where TeX does.
func (r *reader) stop(offset int) {
	r.endParagraph(offset)
	r.offset = len(r.text)
}

// around returns the prose in a span with single spaces, and without a word that was cut in two.
func (r *reader) around(start, end int, before bool) string {
	if start >= end {
		return ""
	}
	// Spaces are skipped first, since hidden text may lie between a formula and its words.
	const reach = 8 * maxProseBytes
	text := strings.TrimSpace(r.text[start:min(end, start+reach)])
	if before {
		text = strings.TrimSpace(r.text[max(start, end-reach):end])
	}
	switch {
	case len(text) <= maxProseBytes:
	case before:
		_, text, _ = strings.Cut(text[len(text)-maxProseBytes:], " ")
	default:
		text = text[:max(0, strings.LastIndexByte(text[:maxProseBytes], ' '))]
	}
	return strings.ToValidUTF8(strings.Join(strings.Fields(text), " "), "")
}

// comment is alone if its lines show nothing else.
type comment struct {
	text  string
	alone bool
}

const maxCommentsInLine = 4

// indexComments files each comment under its last line.
func (r *reader) indexComments(spans []source.Span) {
	for _, span := range spans {
		first, last := r.lines.Line(span.Start), r.lines.Line(span.End-1)
		if len(r.comments[last]) < maxCommentsInLine {
			text := strings.TrimSuffix(strings.TrimPrefix(strings.TrimLeft(span.In(r.raw), "%"), "<!--"), "-->")
			r.comments[last] = append(r.comments[last], comment{strings.TrimSpace(text), r.showsNothing(first) && r.showsNothing(last)})
		}
	}
}

func (r *reader) showsNothing(line int) bool { return r.endsLine(r.lines[line-1]) }

// endsLine reports whether nothing is visible from an offset to the end of its line.
func (r *reader) endsLine(start int) bool {
	for start < len(r.text) && (r.text[start] == ' ' || r.text[start] == '\t') {
		start++
	}
	return start == len(r.text) || source.IsSpace(r.text[start])
}

// commentsOn returns the comments on some lines, and the one that stands alone above them.
func (r *reader) commentsOn(first, last int) []string {
	var texts []string
	above := first - 1
	if r.markdown && above > 1 && r.comments[above] == nil && r.showsNothing(above) {
		above-- // Markdown's blocks are parted by blank lines
	}
	for line := above; line <= last; line++ {
		for _, c := range r.comments[line] {
			if line >= first || c.alone {
				texts = append(texts, c.text)
			}
		}
	}
	return slices.Clip(texts)
}
