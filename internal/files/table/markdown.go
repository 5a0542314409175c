package table

import (
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/internal/files/source"
)

// markdownReader finds the tables in the blocks of a document. It splits rows itself, since GFM
// would cut $|x|$ in three and drop the cells that a row then has too many.
type markdownReader struct {
	file   *File
	lines  []source.Line
	blocks []source.Block // from the current one on
	table  Table
	// open is set while nothing has come between the table's last row and the current line.
	open bool
}

func (f *File) readMarkdown() {
	f.Separator = '|'
	page, err := source.ReadMarkdown(f.text)
	if err != nil {
		f.fail(err)
		return
	}
	for line := range source.Lines(source.Without(page.Visible, page.CodeSpans)) {
		if strings.Contains(line.Text, "<") && strings.Contains(strings.ToLower(line.Text), "<table") {
			f.note(htmlTable, "", line.Number)
		}
	}
	r := markdownReader{file: f, lines: slices.Collect(source.Lines(page.Visible)), blocks: page.Blocks}
	for i := 0; i < len(r.lines) && f.err == nil; {
		i = r.read(i)
	}
	r.finish()
}

func (r *markdownReader) finish() {
	r.file.keep(r.table)
	r.table, r.open = Table{}, false
}

// text returns a line without the space around it, and nothing for one outside the file.
func (r *markdownReader) text(i int) string {
	if i < 0 || i >= len(r.lines) {
		return ""
	}
	return strings.TrimSpace(r.lines[i].Text)
}

// read takes in line i, and returns the next one to read.
func (r *markdownReader) read(i int) int {
	line, text := r.lines[i], r.text(i)
	for len(r.blocks) > 0 && r.blocks[0].End <= line.Start {
		r.blocks = r.blocks[1:]
	}
	switch {
	case text == "":
		// A row that was commented out does not end its table.
		r.open = r.open && strings.Trim(r.file.text[line.Start:line.Start+len(line.Text)], "> \t") != ""
	case isGridRule(text):
		return r.gridTable(i)
	case len(dashedColumns(text)) > 1 && r.text(i+1) != "" && !isPipeRule(r.text(i+2)): // or else it only divides the page
		return r.dashedTable(i)
	case isPipeRule(text):
	case strings.Contains(text, "|"):
		r.pipeRow(i)
	case r.open && len(r.blocks) > 0 && r.blocks[0].Kind == source.Paragraph && r.blocks[0].Start < line.Start:
		// GFM makes a row of it. It is a subheading, unless it may be a rate that has lost its bars.
		cell := markdownCell(line.Text, line.Start)
		r.file.add(&r.table, Row{Line: line.Number, Cells: []Cell{cell}, Banner: !strings.ContainsAny(cell.Text, "/^√")})
	default:
		r.open = false
	}
	return i + 1
}

func (r *markdownReader) pipeRow(i int) {
	line := r.lines[i]
	if !r.file.spend(strings.Count(line.Text, "|"), 0) {
		return
	}
	header := isPipeRule(r.text(i + 1))
	if before, _, _ := strings.Cut(line.Text, "|"); header && strings.HasPrefix(r.text(i+1), "|") && isListMark(before) {
		line.Text, line.Start = line.Text[len(before):], line.Start+len(before)
	}
	row := splitRow(line)
	// Some tables have a rule under every row.
	ruled := r.open && isPipeRule(r.text(i-1))
	if header && !ruled || !r.open && !r.resumes(row, r.text(i)) {
		r.finish()
	}
	r.open = true
	r.file.add(&r.table, row)
}

// resumes reports whether a row belongs to the table before it, from which a heading or a blank
// line has parted it.
func (r *markdownReader) resumes(row Row, text string) bool {
	return len(r.table.Rows) > 0 && len(row.Cells) == len(r.table.Rows[0].Cells) && strings.HasPrefix(text, "|") &&
		!slices.ContainsFunc(row.Cells, func(c Cell) bool { return r.file.options.IsHeading(c.Text) })
}

func isListMark(text string) bool {
	return slices.Contains([]string{".", ")", "-", "*", "+"}, strings.TrimLeft(strings.TrimSpace(text), "0123456789"))
}

// isPipeRule recognises the line under a table's header, such as |---|:-:|.
func isPipeRule(line string) bool {
	return strings.Contains(line, "|") && strings.Contains(line, "-") && strings.Trim(line, "|-:+= \t") == ""
}

func splitRow(line source.Line) Row {
	content := strings.TrimLeft(line.Text, " \t")
	offset := line.Start + len(line.Text) - len(content)
	content = strings.TrimRight(content, " \t")
	row := Row{Line: line.Number}
	start := 0
	for _, bar := range separatingBars(content) {
		if bar > 0 {
			row.Cells = append(row.Cells, markdownCell(content[start:bar], offset+start))
		}
		start = bar + 1
	}
	if start < len(content) {
		row.Cells = append(row.Cells, markdownCell(content[start:], offset+start))
	}
	return row
}

// separatingBars finds the bars that are not escaped, in maths or in code. A span hides its bars
// only if they pair up, as those of |x| do, so that two stray dollars cannot join cells.
func separatingBars(line string) []int {
	var bars []int
	for i := 0; i < len(line); i++ {
		switch c := line[i]; c {
		case '\\':
			i++
		case '|':
			bars = append(bars, i)
		case '$', '`':
			if length := strings.IndexByte(line[i+1:], c); length >= 0 && strings.Count(line[i+1:i+1+length], "|")%2 == 0 {
				i += length + 1
			}
		}
	}
	return bars
}
