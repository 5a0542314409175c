package document

import (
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
		r.define(d, d.In(r.text))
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
	}
	if arguments := source.TableArguments(name); arguments > 0 { // whose columns may be >{$}c<{$}
		r.offset = source.SkipArguments(r.text, end, arguments)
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
