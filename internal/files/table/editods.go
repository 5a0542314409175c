package table

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
)

// odsElement is a row or a cell, which may stand for several that are alike.
type odsElement struct {
	xml.StartElement
	content string
}

// editedODSRow parts the rows that are stored as one, of which line is the first. Each edit's Row is a line.
func editedODSRow(data []byte, line int, edits []Edit) string {
	r, row := reopen(data)
	var cells []odsElement
	for name, e := range r.elements {
		if isODSCell(name) {
			start := r.offset()
			r.text()
			cells = append(cells, odsElement{e, string(data[start:max(start, r.start)])})
		}
	}
	var rows strings.Builder
	unchanged, end := odsElement{row, editedCells(cells, nil)}, line+count(row, "number-rows-repeated")
	for len(edits) > 0 {
		same := 1
		for same < len(edits) && edits[same].Row == edits[0].Row {
			same++
		}
		rows.WriteString(unchanged.times(edits[0].Row-line, "rows") + odsElement{row, editedCells(cells, edits[:same])}.times(1, "rows"))
		line, edits = edits[0].Row+1, edits[same:]
	}
	return rows.String() + unchanged.times(end-line, "rows")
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
