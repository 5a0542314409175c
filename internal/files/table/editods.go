package table

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// odsElement is a row or a cell, which may stand for several that are alike.
type odsElement struct {
	xml.StartElement
	content string
}

func odsSplices(data []byte, byRow map[sheetRow][]Edit) ([]splice, error) {
	var splices []splice
	rows := slices.SortedFunc(maps.Keys(byRow), func(a, b sheetRow) int { return cmp.Or(a.sheet-b.sheet, a.line-b.line) })
	r, sheet := newXMLReader(data), -1
	err := r.eachInside(func(e xml.StartElement) error {
		if e.Name.Local != "table" {
			return nil
		}
		sheet++
		next := 1
		return r.eachInside(func(row xml.StartElement) error {
			if row.Name.Local != "table-row" {
				return nil
			}
			start, first := r.start, next
			next += count(row, "number-rows-repeated")
			cells, err := odsCells(r, data)
			var edited strings.Builder
			done := first
			for ; len(rows) > 0 && rows[0].sheet == sheet && rows[0].line < next; rows = rows[1:] {
				edited.WriteString(odsElement{row, editedCells(cells, nil)}.times(rows[0].line-done, "rows"))
				edited.WriteString(odsElement{row, editedCells(cells, byRow[rows[0]])}.times(1, "rows"))
				done = rows[0].line + 1
			}
			if done > first {
				splices = append(splices, splice{start, r.offset(), edited.String() + odsElement{row, editedCells(cells, nil)}.times(next-done, "rows")})
			}
			return err
		})
	})
	return splices, err
}

func odsCells(r *xmlReader, data []byte) ([]odsElement, error) {
	var cells []odsElement
	err := r.eachInside(func(e xml.StartElement) error {
		if !isODSCell(e) {
			return nil
		}
		start := r.offset()
		_, err := r.text()
		cells = append(cells, odsElement{e, string(data[start:max(start, r.start)])})
		return err
	})
	return cells, err
}

func editedCells(cells []odsElement, edits []Edit) string {
	var row strings.Builder
	column := 0
	write := func(cell odsElement, end int) {
		for ; len(edits) > 0 && edits[0].Column < end; edits = edits[1:] {
			row.WriteString(cell.times(edits[0].Column-column, "columns") + cell.holding(edits[0].Text).times(1, "columns"))
			column = edits[0].Column + 1
		}
		row.WriteString(cell.times(end-column, "columns"))
		column = end
	}
	for _, cell := range cells {
		write(cell, column+count(cell.StartElement, "number-columns-repeated"))
	}
	if len(edits) > 0 {
		write(odsElement{StartElement: xml.StartElement{Name: xml.Name{Space: "table", Local: "table-cell"}}}, edits[len(edits)-1].Column+1)
	}
	return row.String()
}

// holding returns the blank cell with text in it. Its style and its comment stay.
func (e odsElement) holding(text string) odsElement {
	e.Attr = slices.DeleteFunc(slices.Clone(e.Attr), func(a xml.Attr) bool {
		return a.Name.Local == "formula" || strings.Contains(a.Name.Local, "value")
	})
	e.Attr = append(e.Attr, xml.Attr{Name: xml.Name{Space: "office", Local: "value-type"}, Value: "string"})
	e.content += "<text:p>" + escapeXML(text) + "</text:p>"
	return e
}

// times writes the element as standing for n rows or columns.
func (e odsElement) times(n int, unit string) string {
	if n <= 0 {
		return ""
	}
	qualified := func(name xml.Name) string { return strings.TrimPrefix(name.Space+":"+name.Local, ":") }
	repeated := xml.Name{Space: e.Name.Space, Local: "number-" + unit + "-repeated"}
	var attributes strings.Builder
	for _, a := range e.Attr {
		if a.Name.Local != repeated.Local {
			fmt.Fprintf(&attributes, ` %s="%s"`, qualified(a.Name), escapeXML(a.Value))
		}
	}
	if n > 1 {
		fmt.Fprintf(&attributes, ` %s="%d"`, qualified(repeated), n)
	}
	return fmt.Sprintf("<%s%s>%s</%[1]s>", qualified(e.Name), attributes.String(), e.content)
}
