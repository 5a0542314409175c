package table

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

func (f *File) readSheet(book *workbook, sheet *Table) error {
	var row Row
	return book.eachElement(sheet.part, func(r *xmlReader, e xml.StartElement) error {
		switch e.Name.Local {
		case "row":
			row.Line, row.Cells = rowNumber(e, row.Line), row.Cells[:0]
			if err := f.readSheetRow(book, r, &row); err != nil {
				return err
			}
			return f.add(sheet, row)
		case "mergeCell":
			return f.spread(sheet, attribute(e, "ref"))
		}
		return nil
	})
}

func (f *File) readSheetRow(book *workbook, r *xmlReader, row *Row) error {
	column := -1
	return r.eachInside(func(e xml.StartElement) error {
		if e.Name.Local != "c" {
			return nil
		}
		column = columnNumber(e, column)
		cell, err := book.readCell(r, e)
		if err != nil || cell.Blank() {
			return err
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

// spread copies a merged cell to each row that it covers, as one δ may stand for several questions.
func (f *File) spread(sheet *Table, cells string) error {
	from, to, _ := strings.Cut(cells, ":")
	column, top, ok := parseReference(from)
	_, bottom, _ := parseReference(to)
	first, found := slices.BinarySearchFunc(sheet.Rows, top, func(r Row, line int) int { return cmp.Compare(r.Line, line) })
	if !ok || !found {
		return nil
	}
	for i := first + 1; i < len(sheet.Rows) && sheet.Rows[i].Line <= bottom; i++ {
		if err := f.put(&sheet.Rows[i], column, sheet.Rows[first].Cell(column)); err != nil {
			return err
		}
	}
	return nil
}

func (b *workbook) readCell(r *xmlReader, c xml.StartElement) (Cell, error) {
	var value string
	var formula bool
	err := r.eachInside(func(e xml.StartElement) (err error) {
		switch e.Name.Local {
		case "v":
			value, err = r.text()
		case "is":
			value, err = r.richText()
		case "f":
			formula = true
		}
		return err
	})
	kind := attribute(c, "t")
	switch {
	case err != nil:
		return Cell{}, err
	case value == "" && formula && kind != "str":
		return Cell{damage: notCalculated}, nil
	case value == "":
		return Cell{}, nil
	case kind == "s":
		index, err := strconv.Atoi(strings.TrimSpace(value))
		if err != nil || index < 0 || index >= len(b.strings) {
			return Cell{}, fmt.Errorf("the workbook is damaged: the text of cell %s is missing", attribute(c, "r"))
		}
		return Cell{Text: b.strings[index]}, nil
	case kind == "b":
		return Cell{Text: strings.ToUpper(strconv.FormatBool(value == "1" || value == "true"))}, nil
	case kind == "d":
		return Cell{Text: Plain(value), damage: madeDate}, nil
	case kind == "" || kind == "n":
		return b.format(attribute(c, "s")).cell(value), nil
	}
	return Cell{Text: Plain(value)}, nil
}

func (b *workbook) format(style string) numberFormat {
	if index, _ := strconv.Atoi(cmp.Or(style, "0")); index >= 0 && index < len(b.formats) {
		return b.formats[index]
	}
	return numberFormat{}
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
