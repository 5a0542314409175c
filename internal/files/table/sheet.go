package table

import (
	"encoding/xml"
	"strconv"
	"strings"
)

func (b *workbook) readSheet(p *part, sheet Table) {
	var row Row
	found := false
	for name, e := range p.elements {
		switch name {
		case "worksheet":
			found = true
		case "row":
			number, start := rowNumber(e, row.Line), p.start
			row = Row{Line: number, Cells: row.Cells[:0], number: number, hidden: isTrue(attribute(e, "hidden"))}
			b.readRow(p, &row)
			row.stored = &storedRow{p.packed, start, p.offset(), number}
			b.add(&sheet, row)
		case "col":
			if isTrue(attribute(e, "hidden")) {
				sheet.hideColumns(count(e, "min")-1, count(e, "max")-1)
			}
		case "mergeCell":
			from, to, _ := strings.Cut(attribute(e, "ref"), ":")
			left, top, starts := parseReference(from)
			if right, bottom, ends := parseReference(to); starts && ends {
				sheet.merges = append(sheet.merges, merge{top, left, bottom - top + 1, right - left + 1})
			}
		}
	}
	if !found {
		b.damaged("its part holds no worksheet")
	}
	b.keep(sheet)
}

func (b *workbook) readRow(p *part, row *Row) {
	column := -1
	for name, e := range p.elements {
		if name != "c" {
			continue
		}
		column = columnNumber(e, column)
		style := numbered(b.styles, attribute(e, "s"))
		if cell := b.readCell(p, e, style.format); cell.takesRoom() {
			b.put(row, column, cell.inFont(style.struck))
		}
	}
}

// takesRoom is false for the cells of a worksheet that only carry a style.
func (c Cell) takesRoom() bool { return !c.Blank() || c.strike != unstruck }

func (c Cell) inFont(struck bool) Cell {
	if struck && c.strike == unstruck {
		c.strike = struckButRead
	}
	return c
}

func (f *File) put(row *Row, column int, cell Cell) {
	if missing := max(0, column+1-len(row.Cells)); f.spend(max(missing, 1), 0) {
		row.Cells = append(row.Cells, make([]Cell, missing)...)
		row.Cells[column] = cell
	}
}

func (b *workbook) readCell(p *part, c xml.StartElement, format numberFormat) Cell {
	var value string
	var inline Cell
	var formula bool
	for name := range p.elements {
		switch name {
		case "v":
			value = p.text()
		case "is":
			inline = p.richText()
		case "f":
			formula = true
		}
	}
	switch kind := attribute(c, "t"); {
	case value == "" && inline.Blank() && formula && kind != "str":
		return Cell{damage: notCalculated}
	case value == "":
		return inline
	case kind == "s":
		if index, err := strconv.Atoi(strings.TrimSpace(value)); err == nil && 0 <= index && index < len(b.strings) {
			return b.strings[index]
		}
		b.damaged("the text of cell %s is missing", attribute(c, "r"))
	case kind == "b":
		return Cell{Text: truthText(isTrue(value))}
	case kind == "d":
		return Cell{Text: Plain(value), damage: madeDate}
	case kind == "" || kind == "n":
		return format.cell(value)
	}
	return textCell(value, 0, 0)
}

// rowNumber returns the number of a row, which follows the previous one unless it says otherwise.
func rowNumber(row xml.StartElement, previous int) int {
	if number, err := strconv.Atoi(attribute(row, "r")); err == nil && number > 0 {
		return number
	}
	return previous + 1
}

func columnNumber(cell xml.StartElement, previous int) int {
	if column, _, ok := parseReference(attribute(cell, "r")); ok {
		return column
	}
	return previous + 1
}

// parseReference reads B7 as column 1 of row 7.
func parseReference(reference string) (column, row int, ok bool) {
	i := 0
	for ; i < min(len(reference), 3) && 'A' <= reference[i] && reference[i] <= 'Z'; i++ {
		column = column*26 + int(reference[i]-'A') + 1
	}
	row, err := strconv.Atoi(reference[i:])
	return column - 1, row, err == nil && column > 0 && column <= maxColumns
}

// columnName returns a spreadsheet's letters for a column that is counted from 0.
func columnName(column int) string {
	letter := string(rune('A' + column%26))
	if column < 26 {
		return letter
	}
	return columnName(column/26-1) + letter
}
