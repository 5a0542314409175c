package table

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"strconv"
	"strings"
)

func (f *File) readSheet(book *workbook, sheet *Table) error {
	var row Row
	var merges []merge
	err := book.eachElement(sheet.part, func(r *xmlReader, e xml.StartElement) error {
		switch e.Name.Local {
		case "row":
			number := rowNumber(e, row.Line)
			row = Row{Line: number, Cells: row.Cells[:0], number: number, hidden: isTrue(attribute(e, "hidden"))}
			if err := f.readSheetRow(book, r, &row); err != nil {
				return err
			}
			return f.add(sheet, row)
		case "col":
			if isTrue(attribute(e, "hidden")) {
				sheet.hideColumns(count(e, "min")-1, count(e, "max")-1)
			}
		case "mergeCell":
			from, to, _ := strings.Cut(attribute(e, "ref"), ":")
			left, top, starts := parseReference(from)
			if right, bottom, ends := parseReference(to); starts && ends {
				merges = append(merges, merge{top, left, bottom - top + 1, right - left + 1})
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return f.spread(sheet, merges)
}

func (f *File) readSheetRow(book *workbook, r *xmlReader, row *Row) error {
	column := -1
	return r.eachInside(func(e xml.StartElement) error {
		if e.Name.Local != "c" {
			return nil
		}
		column = columnNumber(e, column)
		cell, err := book.readCell(r, e)
		if err != nil || cell.Blank() && cell.strike == unstruck {
			return err
		}
		if book.style(e).struck && cell.strike == unstruck {
			cell.strike = struckButRead
		}
		return f.put(row, column, cell)
	})
}

func (f *File) put(row *Row, column int, cell Cell) error {
	missing := max(0, column+1-len(row.Cells))
	if err := f.spend(max(missing, 1), 0); err != nil {
		return err
	}
	row.Cells = append(row.Cells, make([]Cell, missing)...)
	row.Cells[column] = cell
	return nil
}

func (b *workbook) readCell(r *xmlReader, c xml.StartElement) (Cell, error) {
	var value string
	var inline Cell
	var formula bool
	err := r.eachInside(func(e xml.StartElement) (err error) {
		switch e.Name.Local {
		case "v":
			value, err = r.text()
		case "is":
			inline, err = r.richText()
		case "f":
			formula = true
		}
		return err
	})
	kind := attribute(c, "t")
	switch {
	case err != nil:
		return Cell{}, err
	case value == "" && inline.Blank() && formula && kind != "str":
		return Cell{damage: notCalculated}, nil
	case value == "":
		return inline, nil
	case kind == "s":
		index, err := strconv.Atoi(strings.TrimSpace(value))
		if err != nil || index < 0 || index >= len(b.strings) {
			return Cell{}, fmt.Errorf("the workbook is damaged: the text of cell %s is missing", attribute(c, "r"))
		}
		return b.strings[index], nil
	case kind == "b":
		return Cell{Text: strings.ToUpper(strconv.FormatBool(isTrue(value)))}, nil
	case kind == "d":
		return Cell{Text: Plain(value), damage: madeDate}, nil
	case kind == "" || kind == "n":
		return b.style(c).format.cell(value), nil
	}
	return textCell(value, 0, 0), nil
}

func (b *workbook) style(cell xml.StartElement) cellStyle {
	if index, _ := strconv.Atoi(cmp.Or(attribute(cell, "s"), "0")); index >= 0 && index < len(b.styles) {
		return b.styles[index]
	}
	return cellStyle{}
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

// ColumnName returns a spreadsheet's letters for a column that is counted from 0.
func ColumnName(column int) string {
	letter := string(rune('A' + column%26))
	if column < 26 {
		return letter
	}
	return ColumnName(column/26-1) + letter
}
