package table

import (
	"fmt"
	"strings"

	"github.com/ratecheck/ratecheck/internal/files/source"
)

// ruleMacro reports whether a macro stands between rows, and how many arguments it takes.
func ruleMacro(name string) (arguments int, found bool) {
	switch name {
	case "hline", "Hline", "toprule", "midrule", "bottomrule", "hdashline", "addlinespace", "centering",
		"endhead", "endfirsthead", "endfoot", "endlastfoot", "newpage", "pagebreak", "nopagebreak":
		return 0, true
	case "cline", "cmidrule", "hhline", "Xhline", "rowcolor", "noalign", "caption", "label", "arrayrulecolor",
		"RowStyle", "SetRow", "rowfont", "tabucline":
		return 1, true
	case "rule":
		return 2, true
	case "specialrule":
		return 3, true
	}
	return 0, false
}

// latexReader walks the visible text of a document, or what a macro has made of a row.
type latexReader struct {
	file   *File
	macros *keyMacros
	text   string
	lines  source.LineIndex
	offset int
	tables int
}

// latexTable is a table while it is read.
type latexTable struct {
	Table
	closing string
	nesting int
	count   int // of rows, blank ones too
}

func (f *File) readLaTeX() {
	f.Separator = '&'
	text := source.ReadLaTeX(f.text).Visible
	// A whole table in a definition is read too, as a key may be kept in a macro.
	macros, partial := readMacros(text, f.options.Macros)
	r := latexReader{file: f, macros: macros, text: text, lines: source.IndexLines(text)}
	for whole := source.Without(text, partial); r.goesOn(); {
		r.offset = source.After(whole, r.offset, `\begin`)
		r.environment(0)
	}
}

func (r *latexReader) goesOn() bool { return r.offset < len(r.text) && r.file.err == nil }

// environment reads what follows a \begin, if that is a table.
func (r *latexReader) environment(nesting int) {
	name, end := source.Argument(r.text[:min(len(r.text), r.offset+maxNameBytes)], r.offset)
	if source.TableArguments(name) == 0 {
		return
	}
	switch r.tables++; {
	case nesting >= maxTableNesting:
		r.file.fail(fmt.Errorf("line %d: tables are nested more than %d deep", r.lines.Line(r.offset), maxTableNesting))
	case r.tables > maxLaTeXTables:
		r.file.fail(fmt.Errorf("line %d: the file has more than the limit of %d tables", r.lines.Line(r.offset), maxLaTeXTables))
	default:
		r.offset = end
		r.skipPreamble(name)
		r.table(name, nesting)
	}
}

const maxNameBytes = 40

func (r *latexReader) skipPreamble(name string) {
	if strings.HasSuffix(name, "tabu") { // \begin{tabu} to \linewidth {…}
		r.offset += max(0, strings.IndexByte(r.text[r.offset:min(len(r.text), r.offset+2*maxNameBytes)], '{'))
	}
	r.offset = source.SkipArguments(r.text, r.offset, source.TableArguments(name))
	if strings.HasPrefix(name, "Nice") {
		r.offset = source.SkipOptions(r.text, source.SkipSpace(r.text, r.offset))
		if macro, end := source.MacroAt(r.text, source.SkipSpace(r.text, r.offset)); macro == "CodeBefore" {
			r.offset = source.After(r.text, end, `\Body`)
		}
	}
}

func (r *latexReader) table(name string, nesting int) {
	t := &latexTable{closing: `\end{` + name + `}`, nesting: nesting}
	first := r.lines.Line(r.offset)
	for r.goesOn() {
		r.skipRules()
		line := r.lines.Line(r.offset)
		if call := r.macros.rowCall(r.text, r.offset); call != "" {
			r.offset += len(call)
			r.madeRows(t, call, line)
		} else if r.row(t, line, false) {
			r.file.keep(t.Table)
			return
		}
	}
	r.file.fail(fmt.Errorf(`line %d: \begin{%s} has no \end{%[2]s}`, first, name))
}

// madeRows reads the rows that a macro such as \row{1/n}{yes} stands for.
func (r *latexReader) madeRows(t *latexTable, call string, line int) {
	text, _ := r.expand(call, line)
	made := latexReader{file: r.file, macros: &keyMacros{}, text: text}
	for made.skipRules(); made.goesOn(); made.skipRules() {
		made.row(t, line, true)
	}
}

// row reads up to the next \\, and reports whether it met the table's closing instead.
func (r *latexReader) row(t *latexTable, line int, made bool) (last bool) {
	t.count++
	row := Row{Line: line, number: t.count}
	terminator, firstWidth := "&", 0
	for terminator == "&" {
		start, end := r.offset, 0
		end, terminator = r.cellEnd(t)
		content, state := r.expand(r.text[start:end], line)
		content, m, skipped := spanning(content)
		if !r.file.spend(1+skipped, len(row.Cells)) {
			return false
		}
		if m.height != 1 || m.width != 1 {
			m.row, m.column = row.number, len(row.Cells)
			t.merges = append(t.merges, m)
		}
		cell := latexCell(content, start, end)
		cell.borrowed, cell.damage = made, state
		if len(row.Cells) == 0 {
			firstWidth = m.width
		}
		row.Cells = append(row.Cells, cell)
		for range skipped {
			row.Cells = append(row.Cells, Cell{start: cell.end, end: cell.end, borrowed: true})
		}
	}
	row.Banner = firstWidth > 1 && firstWidth >= len(row.Cells)
	r.file.add(&t.Table, row)
	return terminator == t.closing
}

func (r *latexReader) skipRules() {
	for {
		r.offset = source.SkipSpace(r.text, r.offset)
		name, end := source.MacroAt(r.text, r.offset)
		arguments, found := ruleMacro(name)
		if !found {
			return
		}
		if name == "cmidrule" {
			_, end = source.Option(r.text, source.SkipOptions(r.text, end), "()")
		}
		r.offset = source.SkipArguments(r.text, end, arguments)
	}
}

// The end of what stacks lines within a cell is looked for this far, so that a missing one costs little.
const maxStackBytes = 2000

// cellEnd moves past the next cell, and returns where it ends and what ends it. It does not
// count braces, so that a stray one spoils its own cell only.
func (r *latexReader) cellEnd(t *latexTable) (end int, terminator string) {
	for stackedUntil := 0; r.goesOn(); {
		end = r.offset
		name, next := source.MacroAt(r.text, end)
		r.offset = max(next, end+1)
		near := r.text[:min(len(r.text), next+maxStackBytes)]
		switch {
		case name == "begin":
			if inner, _ := source.Argument(near, next); stacksLines(inner) && end >= stackedUntil {
				stackedUntil = next + strings.Index(near[next:], `\end{`+inner+`}`)
			}
			r.environment(t.nesting + 1)
		case name == "end" && strings.HasPrefix(r.text[end:], t.closing):
			r.offset = end + len(t.closing)
			return end, t.closing
		case end < stackedUntil:
		case r.text[end] == '&':
			return end, "&"
		case name == "makecell", name == "shortstack", name == "thead":
			r.offset = source.SkipArguments(near, next, 1)
		case name == "Block":
			r.offset = source.SkipArguments(near, next, 2)
		case name == "CodeAfter":
			r.offset = source.After(r.text, next, t.closing)
			return end, t.closing
		case name == `\`, name == "tabularnewline":
			r.offset = source.SkipOptions(r.text, next)
			return end, `\\`
		}
	}
	return r.offset, ""
}

func stacksLines(environment string) bool {
	switch environment {
	case "minipage", "varwidth", "cases", "dcases", "aligned":
		return true
	}
	return false
}
