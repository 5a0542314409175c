package table

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// strike says what became of the struck-out text in a cell.
type strike uint8

const (
	unstruck strike = iota
	// struckAndLeftOut is for a correction within a cell, such as "~~yes~~ no".
	struckAndLeftOut
	// struckButRead is for a worksheet's cell whose font is struck, which still holds its value.
	struckButRead
)

// What a reader of the file would not expect of a row.
const (
	hiddenRow  = "hidden, but read"
	struckCell = "a cell is struck out, but was read"
	struckText = "text that is struck out was left out"
	htmlTable  = "an HTML table is not read: write it as a Markdown table, or save it as CSV"
)

const maxLinesNamed = 5

// oddity is one warning, with all its places in one sheet.
type oddity struct {
	what, sheet string
	lines       []string
	count       int
}

func (f *File) note(what, sheet string, line int) {
	i := len(f.oddities) - 1
	for i >= 0 && f.oddities[i].sheet == sheet && f.oddities[i].what != what {
		i--
	}
	if i < 0 || f.oddities[i].sheet != sheet {
		i, f.oddities = len(f.oddities), append(f.oddities, oddity{what: what, sheet: sheet})
	}
	o := &f.oddities[i]
	if o.count++; o.count <= maxLinesNamed {
		o.lines = append(o.lines, strconv.Itoa(line))
	}
}

func (f *File) noteStrikes(t *Table, row Row) {
	var seen [struckButRead + 1]bool
	for _, cell := range row.Cells {
		seen[cell.strike] = true
	}
	if seen[struckAndLeftOut] {
		f.note(struckText, t.Sheet, row.Line)
	}
	if seen[struckButRead] {
		f.note(struckCell, t.Sheet, row.Line)
	}
}

func (o oddity) String() string {
	place := "line"
	if o.sheet != "" {
		place = fmt.Sprintf("sheet %q, row", o.sheet)
	}
	if o.count > 1 {
		place += "s"
	}
	place += " " + strings.Join(o.lines, ", ")
	if more := o.count - len(o.lines); more > 0 {
		place += fmt.Sprintf(" and %d more", more)
	}
	return place + ": " + o.what
}

// filledHiddenColumns names the first few that hold anything.
func (t Table) filledHiddenColumns() (names []string) {
	if len(t.hiddenColumns) == 0 {
		return nil
	}
	filled := map[int]bool{}
	for _, row := range t.Rows {
		for column, cell := range row.Cells {
			if !cell.Blank() {
				filled[column] = true
			}
		}
	}
	for _, column := range slices.Sorted(maps.Keys(filled)) {
		if slices.ContainsFunc(t.hiddenColumns, func(run [2]int) bool { return run[0] <= column && column <= run[1] }) {
			if len(names) == maxLinesNamed {
				return append(names, "…")
			}
			names = append(names, columnName(column))
		}
	}
	return names
}

// hideColumns notes a run of hidden columns. No sheet has more runs than columns.
func (t *Table) hideColumns(first, last int) {
	if len(t.hiddenColumns) < maxColumns {
		t.hiddenColumns = append(t.hiddenColumns, [2]int{first, last})
	}
}
