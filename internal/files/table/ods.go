package table

import (
	"cmp"
	"encoding/xml"
	"strconv"
	"strings"

	"github.com/ratecheck/ratecheck/internal/files/source"
)

// odsContent is the part of an OpenDocument file that holds all its sheets.
const odsContent = "content.xml"

// odsStyle is what matters of an automatic style.
type odsStyle struct {
	runStyle
	hidden bool
}

type odsReader struct {
	*part
	file   *File
	styles map[string]odsStyle
}

func (f *File) readOpenDocument(content *part) {
	r := odsReader{content, f, map[string]odsStyle{}}
	spreadsheet := false
	for name, e := range r.elements {
		switch name {
		case "spreadsheet":
			spreadsheet = true
		case "style":
			r.styles[attribute(e, "name")] = r.style()
		case "table":
			r.sheet(Table{Sheet: attribute(e, "name"), hidden: r.styles[attribute(e, "style-name")].hidden})
		}
	}
	if !spreadsheet {
		f.fail(errNoWorkbook)
	}
}

func (r odsReader) style() (style odsStyle) {
	for name, e := range r.elements {
		switch name {
		case "table-properties":
			style.hidden = attribute(e, "display") == "false"
		case "text-properties":
			position, _, _ := strings.Cut(attribute(e, "text-position"), " ")
			height, _ := strconv.ParseFloat(strings.TrimSuffix(position, "%"), 64)
			style.raised, style.lowered = position == "super" || height > 0, position == "sub" || height < 0
			style.struck = cmp.Or(attribute(e, "text-line-through-style"), "none") != "none"
		}
	}
	return style
}

// count reads an attribute that says how often something is repeated, or how far it reaches.
func count(e xml.StartElement, name string) int {
	const beyondAnySheet = 1 << 24
	n, _ := strconv.Atoi(attribute(e, name))
	return min(max(n, 1), beyondAnySheet)
}

func isHidden(e xml.StartElement) bool {
	return cmp.Or(attribute(e, "visibility"), "visible") != "visible"
}

func isODSCell(name string) bool { return name == "table-cell" || name == "covered-table-cell" }

func (r odsReader) sheet(sheet Table) {
	var columnStyles []string
	line, columns := 1, 0
	for name, e := range r.elements {
		switch name {
		case "table-column":
			first := columns
			if columns += count(e, "number-columns-repeated"); isHidden(e) {
				sheet.hideColumns(first, columns-1)
			}
			for range min(columns-first, maxStyledColumns-len(columnStyles)) {
				columnStyles = append(columnStyles, attribute(e, "default-cell-style-name"))
			}
		case "table-row":
			row, start := Row{number: line, hidden: isHidden(e)}, r.start
			r.row(&sheet, &row, columnStyles)
			row.stored = &storedRow{r.packed, start, r.offset(), line}
			line += count(e, "number-rows-repeated")
			for ; r.err == nil && len(row.Cells) > 0 && row.number < line; row.number++ {
				row.Line = row.number
				r.file.add(&sheet, row)
				r.file.spend(len(row.Cells)*min(1, line-row.number-1), 0) // for its next copy
			}
		}
	}
	r.file.keep(sheet)
}

// A column's own style is looked at in this many columns.
const maxStyledColumns = 256

func (r odsReader) row(sheet *Table, row *Row, columnStyles []string) {
	next := 0
	for name, e := range r.elements {
		if !isODSCell(name) {
			continue
		}
		column := next
		next += count(e, "number-columns-repeated")
		if height, width := count(e, "number-rows-spanned"), count(e, "number-columns-spanned"); height > 1 || width > 1 {
			sheet.merges = append(sheet.merges, merge{row.number, column, height, width})
		}
		for cell := r.cell(e); cell.takesRoom() && column < next && r.file.spend(0, next); column++ {
			style := attribute(e, "style-name")
			if style == "" && column < len(columnStyles) {
				style = columnStyles[column]
			}
			r.file.put(row, column, cell.inFont(r.styles[style].struck))
		}
	}
}

func (r odsReader) cell(e xml.StartElement) Cell {
	var text runs
	r.paragraphs(&text, runStyle{}, false)
	cell, value := text.cell(), attribute(e, "value")
	switch kind := attribute(e, "value-type"); kind {
	case "boolean":
		cell.Text = truthText(isTrue(attribute(e, "boolean-value")))
	case "date", "time":
		cell.Text, cell.damage = cmp.Or(attribute(e, "date-value"), cell.Text), madeDate
	case "float", "percentage", "currency":
		switch {
		case isErrorCode(cell.Text) && !strings.HasPrefix(cell.Text, "###"):
		case (value == "0" || value == "1") && cell.Text != "" && source.IsLetter(cell.Text[0]) && !strings.Contains(cell.Text, value):
			cell.Text = truthText(value == "1") // a number that is shown as TRUE or FALSCH
		default:
			cell = formatShowing(value, cell.Text, kind == "percentage").cell(value)
		}
	case "":
		if text.text.Len() == 0 && attribute(e, "formula") != "" { // even an empty result has a paragraph
			cell.damage = notCalculated
		}
	}
	return cell
}

// paragraphs reads the text in the open element.
func (r odsReader) paragraphs(text *runs, style runStyle, inParagraph bool) {
	for token := range r.tokens {
		switch token := token.(type) {
		case xml.CharData:
			if inParagraph {
				text.add(string(token), style)
			}
		case xml.StartElement:
			switch token.Name.Local {
			case "annotation", "frame":
				r.text()
			case "p":
				text.add(" ", runStyle{})
				r.paragraphs(text, style, true)
			case "span":
				r.paragraphs(text, r.styles[attribute(token, "style-name")].runStyle, inParagraph)
			case "s", "tab", "line-break":
				text.add(" ", style)
			}
		}
	}
}
