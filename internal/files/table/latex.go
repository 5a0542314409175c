package table

import (
	"fmt"
	"strconv"
	"strings"
)

// tableEnvironments yields each environment that holds a table, with its number of arguments.
func tableEnvironments(yield func(name string, arguments int) bool) {
	for arguments, names := range [][]string{
		1: {"tabular", "array", "longtable", "supertabular", "xtabular", "tabu", "tblr", "longtblr", "NiceTabular"},
		2: {"tabular*", "tabularx", "tabulary", "xltabular"},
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
	case "hline", "toprule", "midrule", "bottomrule", "hdashline", "addlinespace", "centering",
		"endhead", "endfirsthead", "endfoot", "endlastfoot":
		return 0, true
	case "cline", "cmidrule", "hhline", "Xhline", "rowcolor", "noalign", "caption", "label", "arrayrulecolor":
		return 1, true
	case "rule":
		return 2, true
	case "specialrule":
		return 3, true
	}
	return 0, false
}

// latexReader walks a document from which comments were blanked out.
type latexReader struct {
	file         *File
	text         string
	offset       int
	tables       int
	line, lineAt int // the line at offset lineAt
}

func (f *File) readLaTeX() error {
	f.Separator = '&'
	r := latexReader{file: f, text: withoutLaTeXComments(f.text), line: 1}
	for {
		next := strings.Index(r.text[r.offset:], `\begin`)
		if next < 0 {
			return nil
		}
		r.offset += next + len(`\begin`)
		if err := r.environment(0); err != nil {
			return err
		}
	}
}

func withoutLaTeXComments(text string) string {
	visible := []byte(text)
	for i := 0; i < len(text); i++ {
		var end int
		switch text[i] {
		case '%':
			end = lineEnd(text, i)
		case '\\':
			if end = endOfHiddenBlock(text, i); end == i {
				i++
				continue
			}
		default:
			continue
		}
		blankOut(visible[i:end])
		i = end - 1
	}
	return string(visible)
}

// endOfHiddenBlock returns the offset after a block at offset i that is not typeset as LaTeX.
func endOfHiddenBlock(text string, i int) int {
	if name, end := macroAt(text, i); name == "iffalse" {
		for end < len(text) && name != "fi" && name != "else" {
			name, end = macroAt(text, after(text, end, `\`)-1)
			if name == "" {
				return len(text)
			}
		}
		return end
	}
	if rest, found := strings.CutPrefix(text[i:], `\begin{`); found {
		for _, name := range []string{"comment}", "verbatim}", "lstlisting}"} {
			if strings.HasPrefix(rest, name) {
				return after(text, i, `\end{`+name)
			}
		}
	}
	return i
}

// environment reads what follows a \begin, if that is a table.
func (r *latexReader) environment(nesting int) error {
	rest := r.text[skipSpace(r.text, r.offset):]
	if !strings.HasPrefix(rest, "{") {
		return nil
	}
	for name, arguments := range tableEnvironments {
		if !strings.HasPrefix(rest[1:], name) || !strings.HasPrefix(rest[1+len(name):], "}") {
			continue
		}
		if nesting >= maxTableNesting {
			return fmt.Errorf("line %d: tables are nested more than %d deep", r.lineOf(r.offset), maxTableNesting)
		}
		if r.tables++; r.tables > maxLaTeXTables {
			return fmt.Errorf("line %d: the file has more than the limit of %d tables", r.lineOf(r.offset), maxLaTeXTables)
		}
		r.offset = skipArguments(r.text, len(r.text)-len(rest)+len(name)+2, arguments)
		return r.table(name, nesting)
	}
	return nil
}

func (r *latexReader) table(name string, nesting int) error {
	var table Table
	spans := multirows{}
	for first := r.lineOf(r.offset); r.offset < len(r.text); {
		row, last, err := r.row(`\end{`+name+`}`, nesting, spans)
		if err == nil {
			err = r.file.add(&table, row)
		}
		if err != nil {
			return err
		}
		if last {
			r.file.keep(table)
			return nil
		}
		if r.offset == len(r.text) {
			return fmt.Errorf(`line %d: \begin{%s} has no \end{%[2]s}`, first, name)
		}
	}
	return nil
}

// row reads up to the next \\, and reports whether it met the table's closing instead.
func (r *latexReader) row(closing string, nesting int, spans multirows) (row Row, last bool, err error) {
	r.skipRules()
	row.Line = r.lineOf(r.offset)
	for terminator := "&"; terminator == "&"; {
		start, end := r.offset, 0
		if end, terminator, err = r.cellEnd(closing, nesting); err != nil {
			return row, false, err
		}
		content, width := spanningMacro(r.text[start:end], "multicolumn")
		content, height := spanningMacro(content, "multirow")
		if err := r.file.spend(width, len(row.Cells)); err != nil {
			return row, false, err
		}
		cell := textCell(latexText(content), start, end)
		row.Banner = width > 1 && len(row.Cells) == 0
		row.Cells = append(row.Cells, spans.pass(len(row.Cells), cell, height))
		for range width - 1 {
			row.Cells = append(row.Cells, Cell{start: cell.end, end: cell.end})
		}
		last = terminator == closing
	}
	return row, last, nil
}

func (r *latexReader) skipRules() {
	for {
		r.offset = skipSpace(r.text, r.offset)
		name, end := macroAt(r.text, r.offset)
		arguments, found := ruleMacro(name)
		if !found {
			return
		}
		if name == "cmidrule" {
			end = skipOption(r.text, skipOption(r.text, end, "[]"), "()")
		}
		r.offset = skipArguments(r.text, end, arguments)
	}
}

// The lines that \makecell stacks are looked for this far, so that unclosed braces cost little.
const maxStackBytes = 200

// cellEnd moves past the next cell, and returns where it ends and what ends it. It does not
// count braces, so that a stray one spoils its own cell only.
func (r *latexReader) cellEnd(closing string, nesting int) (end int, terminator string, err error) {
	for r.offset < len(r.text) {
		end = r.offset
		name, next := macroAt(r.text, end)
		r.offset = max(next, end+1)
		switch {
		case r.text[end] == '&':
			return end, "&", nil
		case name == "makecell", name == "shortstack", name == "thead":
			r.offset = skipArguments(r.text[:min(len(r.text), next+maxStackBytes)], next, 1)
		case name == `\`, name == "tabularnewline":
			if strings.HasPrefix(r.text[next:], "*") {
				next++
			}
			r.offset = skipOption(r.text, next, "[]")
			return end, `\\`, nil
		case name == "end" && strings.HasPrefix(r.text[end:], closing):
			r.offset = end + len(closing)
			return end, closing, nil
		case name == "begin":
			if err := r.environment(nesting + 1); err != nil {
				return 0, "", err
			}
		}
	}
	return r.offset, "", nil
}

func (r *latexReader) lineOf(offset int) int {
	r.line += lineBreaks(r.text[r.lineAt:offset])
	r.lineAt = offset
	return r.line
}

// spanningMacro reads \multicolumn{3}{c}{text} or \multirow{3}{*}{text}.
func spanningMacro(content, macro string) (text string, span int) {
	name, end := macroAt(content, skipSpace(content, 0))
	if name != macro {
		return content, 1
	}
	count, end := group(content, skipSpace(content, end))
	span, err := strconv.Atoi(strings.TrimSpace(count))
	if err != nil || span < 1 || span > maxCells {
		return content, 1
	}
	if end < len(content) && content[end] == '*' {
		end++
	} else {
		end = skipArguments(content, end, 1)
	}
	return strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(content[end:]), "{"), "}"), span
}

func latexText(content string) string {
	if len(content) > MaxCellBytes {
		return content
	}
	if before, note, found := strings.Cut(content, `\footnote`); found {
		content = before + note[skipArguments(note, len(note)-len(strings.TrimPrefix(note, "mark")), 1):]
	}
	for _, pair := range [][2]string{{`\\`, " "}, {"~", " "}, {`\_`, "_"}, {`\&`, "&"}, {`\#`, "#"}} {
		content = strings.ReplaceAll(content, pair[0], pair[1])
	}
	return content
}

// multirows holds, for each column, the text of a \multirow that reaches into the next rows.
type multirows map[int]multirow

type multirow struct {
	text string
	left int
}

func (m multirows) pass(column int, cell Cell, height int) Cell {
	switch above := m[column]; {
	case height > 1:
		m[column] = multirow{cell.Text, height - 1}
	case above.left > 0 && cell.Blank():
		cell.Text = above.text
		m[column] = multirow{above.text, above.left - 1}
	}
	return cell
}
