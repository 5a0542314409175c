package table

import (
	"fmt"
	"strings"

	"github.com/ratecheck/ratecheck/internal/files/source"
)

// tableEnvironments yields each environment that holds a table, with its number of arguments.
func tableEnvironments(yield func(name string, arguments int) bool) {
	for arguments, names := range [][]string{
		1: {"tabular", "array", "longtable", "longtable*", "supertabular", "xtabular", "tabu", "longtabu",
			"tblr", "longtblr", "talltblr", "NiceTabular", "NiceArray"},
		2: {"tabular*", "tabularx", "tabulary", "xltabular", "NiceTabular*", "NiceTabularX"},
	} {
		for _, name := range names {
			if !yield(name, arguments) {
				return
			}
		}
	}
}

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
	merges  []merge
}

func (f *File) readLaTeX() error {
	f.Separator = '&'
	text := source.ReadLaTeX(f.text).Visible
	macros, definitions := readMacros(text, f.options.Macros)
	r := latexReader{file: f, macros: macros, text: text, lines: source.IndexLines(text)}
	// A table in a definition is read too, as a key may be kept in a macro; but its two ends may be apart.
	for {
		next := strings.Index(r.text[r.offset:], `\begin`)
		if next < 0 {
			return nil
		}
		r.offset += next + len(`\begin`)
		for len(definitions) > 0 && definitions[0].End < r.offset {
			definitions = definitions[1:]
		}
		if len(definitions) > 0 && definitions[0].Start < r.offset && !definitions[0].whole {
			r.offset = definitions[0].End
		} else if err := r.environment(0); err != nil {
			return err
		}
	}
}

// environment reads what follows a \begin, if that is a table.
func (r *latexReader) environment(nesting int) error {
	begun, end := source.Argument(r.text[:min(len(r.text), r.offset+maxNameBytes)], r.offset)
	for name, arguments := range tableEnvironments {
		if name != begun {
			continue
		}
		if nesting >= maxTableNesting {
			return fmt.Errorf("line %d: tables are nested more than %d deep", r.lines.Line(r.offset), maxTableNesting)
		}
		if r.tables++; r.tables > maxLaTeXTables {
			return fmt.Errorf("line %d: the file has more than the limit of %d tables", r.lines.Line(r.offset), maxLaTeXTables)
		}
		r.offset = end
		r.skipPreamble(name, arguments)
		return r.table(name, nesting)
	}
	return nil
}

const maxNameBytes = 40

func (r *latexReader) skipPreamble(name string, arguments int) {
	if strings.HasSuffix(name, "tabu") { // \begin{tabu} to \linewidth {…}
		r.offset += max(0, strings.IndexByte(r.text[r.offset:min(len(r.text), r.offset+2*maxNameBytes)], '{'))
	}
	r.offset = source.SkipArguments(r.text, r.offset, arguments)
	if strings.HasPrefix(name, "Nice") {
		r.offset = source.SkipOptions(r.text, source.SkipSpace(r.text, r.offset))
		if macro, end := source.MacroAt(r.text, source.SkipSpace(r.text, r.offset)); macro == "CodeBefore" {
			r.offset = source.After(r.text, end, `\Body`)
		}
	}
}

func (r *latexReader) table(name string, nesting int) error {
	t := &latexTable{closing: `\end{` + name + `}`, nesting: nesting}
	first := r.lines.Line(r.offset)
	for last := false; !last; {
		if r.offset == len(r.text) {
			return fmt.Errorf(`line %d: \begin{%s} has no \end{%[2]s}`, first, name)
		}
		r.skipRules()
		line := r.lines.Line(r.offset)
		var err error
		if call := r.macros.rowCall(r.text, r.offset); call != "" {
			r.offset += len(call)
			err = r.madeRows(t, call, line)
		} else {
			last, err = r.row(t, line, false)
		}
		if err != nil {
			return err
		}
	}
	err := r.file.spread(&t.Table, t.merges)
	r.file.keep(t.Table)
	return err
}

// madeRows reads the rows that a macro such as \row{1/n}{yes} stands for.
func (r *latexReader) madeRows(t *latexTable, call string, line int) error {
	text, _, err := r.macros.expand(call)
	if err != nil {
		return fmt.Errorf("line %d: %w", line, err)
	}
	made := latexReader{file: r.file, macros: &keyMacros{}, text: text}
	for made.skipRules(); made.offset < len(text) && err == nil; made.skipRules() {
		_, err = made.row(t, line, true)
	}
	return err
}

// row reads up to the next \\, and reports whether it met the table's closing instead.
func (r *latexReader) row(t *latexTable, line int, made bool) (last bool, err error) {
	t.count++
	row := Row{Line: line, number: t.count}
	terminator, firstWidth := "&", 0
	for terminator == "&" {
		start, end := r.offset, 0
		if end, terminator, err = r.cellEnd(t); err != nil {
			return false, err
		}
		content, state, err := r.macros.expand(r.text[start:end])
		if err != nil {
			return false, fmt.Errorf("line %d: %w", line, err)
		}
		content, m, skipped := spanning(content)
		if err := r.file.spend(1+skipped, len(row.Cells)); err != nil {
			return false, err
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
	return terminator == t.closing, r.file.add(&t.Table, row)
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
func (r *latexReader) cellEnd(t *latexTable) (end int, terminator string, err error) {
	for stackedUntil := 0; r.offset < len(r.text); {
		end = r.offset
		name, next := source.MacroAt(r.text, end)
		r.offset = max(next, end+1)
		near := r.text[:min(len(r.text), next+maxStackBytes)]
		switch {
		case name == "begin":
			if inner, _ := source.Argument(near, next); stacksLines(inner) && end >= stackedUntil {
				stackedUntil = next + strings.Index(near[next:], `\end{`+inner+`}`)
			}
			if err := r.environment(t.nesting + 1); err != nil {
				return 0, "", err
			}
		case name == "end" && strings.HasPrefix(r.text[end:], t.closing):
			r.offset = end + len(t.closing)
			return end, t.closing, nil
		case end < stackedUntil:
		case r.text[end] == '&':
			return end, "&", nil
		case name == "makecell", name == "shortstack", name == "thead":
			r.offset = source.SkipArguments(near, next, 1)
		case name == "Block":
			r.offset = source.SkipArguments(near, next, 2)
		case name == "CodeAfter":
			r.offset = source.After(r.text, next, t.closing)
			return end, t.closing, nil
		case name == `\`, name == "tabularnewline":
			r.offset = source.SkipOptions(r.text, next)
			return end, `\\`, nil
		}
	}
	return r.offset, "", nil
}

func stacksLines(environment string) bool {
	switch environment {
	case "minipage", "varwidth", "cases", "dcases", "aligned":
		return true
	}
	return false
}
