package table

import (
	"cmp"
	"encoding/xml"
	"fmt"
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
	*xmlReader
	file   *File
	styles map[string]odsStyle
}

func (f *File) readOpenDocument(book *workbook) error {
	data, err := book.unpack(odsContent)
	if err != nil {
		return err
	}
	r := odsReader{newXMLReader(data), f, map[string]odsStyle{}}
	sheets, spreadsheet := 0, false
	err = r.eachInside(func(e xml.StartElement) error {
		switch e.Name.Local {
		case "spreadsheet":
			spreadsheet = true
		case "style":
			return r.style(attribute(e, "name"))
		case "table":
			sheet := Table{Sheet: attribute(e, "name"), part: odsContent, index: sheets, hidden: r.styles[attribute(e, "style-name")].hidden}
			sheets++
			if err := r.sheet(&sheet); err != nil {
				return fmt.Errorf("sheet %q: %w", sheet.Sheet, err)
			}
			f.keep(sheet)
		}
		return nil
	})
	if err == nil && !spreadsheet {
		return errNoWorkbook
	}
	return err
}

func (r odsReader) style(name string) error {
	var style odsStyle
	err := r.eachInside(func(e xml.StartElement) error {
		switch e.Name.Local {
		case "table-properties":
			style.hidden = attribute(e, "display") == "false"
		case "text-properties":
			position, _, _ := strings.Cut(attribute(e, "text-position"), " ")
			height, _ := strconv.ParseFloat(strings.TrimSuffix(position, "%"), 64)
			style.raised, style.lowered = position == "super" || height > 0, position == "sub" || height < 0
			style.struck = cmp.Or(attribute(e, "text-line-through-style"), "none") != "none"
		}
		return nil
	})
	r.styles[name] = style
	return err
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

func isODSCell(e xml.StartElement) bool {
	return e.Name.Local == "table-cell" || e.Name.Local == "covered-table-cell"
}

func (r odsReader) sheet(sheet *Table) error {
	var merges []merge
	var columnStyles []string
	line, columns := 1, 0
	err := r.eachInside(func(e xml.StartElement) error {
		if e.Name.Local == "table-column" {
			first := columns
			if columns += count(e, "number-columns-repeated"); isHidden(e) {
				sheet.hideColumns(first, columns-1)
			}
			for range min(columns-first, maxStyledColumns-len(columnStyles)) {
				columnStyles = append(columnStyles, attribute(e, "default-cell-style-name"))
			}
		}
		if e.Name.Local != "table-row" {
			return nil
		}
		row := Row{number: line, hidden: isHidden(e)}
		line += count(e, "number-rows-repeated")
		err := r.row(&row, columnStyles, &merges)
		for ; err == nil && len(row.Cells) > 0 && row.number < line; row.number++ {
			row.Line = row.number
			err = cmp.Or(r.file.add(sheet, row), r.file.spend(len(row.Cells)*min(1, line-row.number-1), 0))
		}
		return err
	})
	if err != nil {
		return err
	}
	return r.file.spread(sheet, merges)
}

// A column's own style is looked at in this many columns.
const maxStyledColumns = 256

func (r odsReader) row(row *Row, columnStyles []string, merges *[]merge) error {
	next := 0
	return r.eachInside(func(e xml.StartElement) error {
		if !isODSCell(e) {
			return nil
		}
		column := next
		next += count(e, "number-columns-repeated")
		if height, width := count(e, "number-rows-spanned"), count(e, "number-columns-spanned"); height > 1 || width > 1 {
			*merges = append(*merges, merge{row.number, column, height, width})
		}
		cell, err := r.cell(e)
		if err != nil || cell.Blank() && cell.strike == unstruck {
			return err
		}
		if next > maxColumns {
			return errTooManyCells
		}
		for ; column < next && err == nil; column++ {
			style, styled := attribute(e, "style-name"), cell
			if style == "" && column < len(columnStyles) {
				style = columnStyles[column]
			}
			if r.styles[style].struck && cell.strike == unstruck {
				styled.strike = struckButRead
			}
			err = r.file.put(row, column, styled)
		}
		return err
	})
}

func (r odsReader) cell(e xml.StartElement) (Cell, error) {
	var text runs
	if err := r.paragraphs(&text, runStyle{}, false); err != nil {
		return Cell{}, err
	}
	cell, value := text.cell(), attribute(e, "value")
	switch kind := attribute(e, "value-type"); kind {
	case "boolean":
		cell.Text = strings.ToUpper(strconv.FormatBool(isTrue(attribute(e, "boolean-value"))))
	case "date", "time":
		cell.Text, cell.damage = cmp.Or(attribute(e, "date-value"), cell.Text), madeDate
	case "float", "percentage", "currency":
		switch {
		case isErrorCode(cell.Text) && !strings.HasPrefix(cell.Text, "###"):
		case (value == "0" || value == "1") && cell.Text != "" && source.IsLetter(cell.Text[0]) && !strings.Contains(cell.Text, value):
			cell.Text = strings.ToUpper(strconv.FormatBool(value == "1")) // a number that is shown as TRUE or FALSCH
		default:
			cell = formatShowing(value, cell.Text, kind == "percentage").cell(value)
		}
	case "":
		if text.text.Len() == 0 && attribute(e, "formula") != "" { // even an empty result has a paragraph
			cell.damage = notCalculated
		}
	}
	return cell, nil
}

// paragraphs reads the text in the open element.
func (r odsReader) paragraphs(text *runs, style runStyle, inParagraph bool) error {
	return r.walk(func(token xml.Token) error {
		switch token := token.(type) {
		case xml.CharData:
			if inParagraph {
				text.add(string(token), style)
			}
		case xml.StartElement:
			switch token.Name.Local {
			case "annotation", "frame":
				_, err := r.text()
				return err
			case "p":
				text.add(" ", runStyle{})
				return r.paragraphs(text, style, true)
			case "span":
				return r.paragraphs(text, r.styles[attribute(token, "style-name")].runStyle, inParagraph)
			case "s", "tab", "line-break":
				text.add(" ", style)
			}
		}
		return nil
	})
}
