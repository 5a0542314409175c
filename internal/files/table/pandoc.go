package table

import (
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/internal/files/source"
)

// isGridRule recognises a line such as +---+:==:+.
func isGridRule(line string) bool {
	line = strings.TrimSpace(line)
	return len(line) > 2 && line[0] == '+' && line[len(line)-1] == '+' && strings.Trim(line, "+-=:") == "" && strings.Trim(line, "+") != ""
}

func isDashes(line string) bool {
	return strings.Contains(line, "--") && strings.Trim(line, "- ") == ""
}

// dashedColumns returns where each column starts, for a rule such as "-----  ---".
func dashedColumns(line string) []int {
	if !isDashes(line) {
		return nil
	}
	var starts []int
	for i := range len(line) {
		if line[i] == '-' && (i == 0 || line[i-1] == ' ') {
			starts = append(starts, i)
		}
	}
	return starts
}

// gridTable reads the table whose top is line i, and returns the line after it.
func (r *markdownReader) gridTable(i int) int {
	end, rules := i, 0
	for ; isGridRule(r.text(end)) || strings.HasPrefix(r.text(end), "|"); end++ {
		if isGridRule(r.text(end)) {
			rules++
		}
	}
	var rows []Row
	for ; i < end; i++ {
		if isGridRule(r.text(i)) {
			continue
		}
		row := splitRow(r.lines[i])
		if !r.file.spend(len(row.Cells), 0) {
			break
		}
		characters, counted := 0, r.lines[i].Start
		for j, cell := range row.Cells {
			characters += len([]rune(r.file.text[counted:cell.start]))
			row.Cells[j].indent, counted = int32(characters+1), int(cell.start)
		}
		// With rules around the header only, as databases print tables, each line is a row.
		rows = appendLine(rows, row, !isGridRule(r.text(i-1)) && (rules > 3 || row.Cell(0).Blank()))
	}
	r.keepAligned(rows)
	return end
}

// dashedTable reads the simple or multiline table whose columns line i shows, and returns the line
// after it. In a multiline table blank lines part the rows.
func (r *markdownReader) dashedTable(i int) int {
	top := i
	for r.text(top-1) != "" && !isDashes(r.text(top-1)) {
		top--
	}
	bottom := i + 1
	for bottom < len(r.lines) && !isDashes(r.text(bottom)) {
		bottom++
	}
	framed := top < i && isDashes(r.text(top-1)) || top == i && r.text(bottom) == r.text(i)
	blank := i + 1
	for blank < bottom && r.text(blank) != "" {
		blank++
	}
	multiline := framed && bottom < len(r.lines) && r.text(bottom+1) == "" && blank < bottom
	if !multiline {
		bottom = blank
	}
	if !framed {
		top = max(top, i-1)
	}
	starts := dashedColumns(r.lines[i].Text)
	var rows []Row
	for j := top; j < bottom; j++ {
		if j == i || r.text(j) == "" || !r.file.spend(len(starts), 0) {
			continue
		}
		wrapped := j > top && j != i+1 && r.text(j-1) != "" && (multiline || j < i)
		rows = appendLine(rows, splitAt(r.lines[j], starts), wrapped)
	}
	r.keepAligned(rows)
	return bottom + 1
}

// splitAt cuts a line where its columns start, but never within a word.
func splitAt(line source.Line, starts []int) Row {
	var offsets []int // of each character
	for offset := range line.Text {
		offsets = append(offsets, offset)
	}
	row, from := Row{Line: line.Number}, 0
	for column, start := range starts {
		to := len(line.Text)
		if column+1 < len(starts) && starts[column+1] < len(offsets) {
			to = max(from, offsets[starts[column+1]])
		}
		for to < len(line.Text) && line.Text[to] != ' ' && line.Text[to-1] != ' ' {
			to++
		}
		cell := markdownCell(line.Text[from:to], line.Start+from)
		cell.indent = int32(start)
		row.Cells, from = append(row.Cells, cell), to
	}
	return row
}

// appendLine adds a line as a row, or as the rest of the last row's cells if they are wrapped.
func appendLine(rows []Row, line Row, wrapped bool) []Row {
	if !wrapped || len(rows) == 0 || len(rows[len(rows)-1].Cells) != len(line.Cells) ||
		slices.ContainsFunc(rows[len(rows)-1].Cells, func(c Cell) bool { return len(c.Text) > MaxCellBytes }) {
		return append(rows, line)
	}
	for i, rest := range line.Cells {
		cell := &rows[len(rows)-1].Cells[i]
		cell.typed = strings.TrimSpace(cell.typed + " " + rest.typed)
		cell.Text, cell.strike = strings.TrimSpace(cell.Text+" "+rest.Text), max(cell.strike, rest.strike)
	}
	return rows
}

func (r *markdownReader) keepAligned(rows []Row) {
	r.finish()
	table := Table{aligned: true}
	for _, row := range rows {
		r.file.add(&table, row)
	}
	r.file.keep(table)
}
