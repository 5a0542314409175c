package table

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"strings"
)

// sheetRow is a row of one of the worksheets in a part.
type sheetRow struct{ sheet, line int }

func (f *File) editedWorkbook(edits []Edit) ([]byte, error) {
	book, archive, err := openWorkbook(f.data)
	if err != nil {
		return nil, err
	}
	byPart := map[string]map[sheetRow][]Edit{}
	for _, edit := range edits {
		sheet := f.Tables[edit.Table]
		part, row := strings.ToLower(sheet.part), sheetRow{sheet.index, sheet.Rows[edit.Row].Line}
		if byPart[part] == nil {
			byPart[part] = map[sheetRow][]Edit{}
		}
		byPart[part][row] = append(byPart[part][row], edit)
	}
	var result bytes.Buffer
	copied := zip.NewWriter(&result)
	for _, part := range archive.File {
		if byRow := byPart[strings.ToLower(part.Name)]; byRow != nil {
			err = book.writeEditedSheet(copied, part, byRow)
		} else if !part.FileInfo().IsDir() {
			err = copied.Copy(part)
		}
		if err != nil {
			return nil, err
		}
	}
	err = copied.Close()
	return result.Bytes(), err
}

func (b *workbook) writeEditedSheet(to *zip.Writer, part *zip.File, byRow map[sheetRow][]Edit) error {
	data, err := b.unpack(part.Name)
	if err != nil {
		return err
	}
	find := sheetSplices
	if strings.EqualFold(part.Name, odsContent) {
		find = odsSplices
	}
	splices, err := find(data, byRow)
	if err != nil {
		return err
	}
	w, err := to.CreateHeader(&zip.FileHeader{Name: part.Name, Method: zip.Deflate, Modified: part.Modified})
	if err == nil {
		_, err = w.Write([]byte(spliced(string(data), splices)))
	}
	return err
}

func sheetSplices(data []byte, byRow map[sheetRow][]Edit) ([]splice, error) {
	var splices []splice
	r, line := newXMLReader(data), 0
	err := r.eachInside(func(e xml.StartElement) error {
		if e.Name.Local != "row" {
			return nil
		}
		line = rowNumber(e, line)
		more, err := rowSplices(r, e, line, byRow[sheetRow{0, line}])
		splices = append(splices, more...)
		return err
	})
	return splices, err
}

// rowSplices reads the open row, and places each edit over its cell or, where the worksheet left
// that cell out, in order between its neighbours.
func rowSplices(r *xmlReader, row xml.StartElement, line int, edits []Edit) ([]splice, error) {
	var splices []splice
	place := func(start, end int, style string) {
		splices = append(splices, splice{start, end, inlineCell(row.Name.Space, line, edits[0], style)})
		edits = edits[1:]
	}
	column := -1
	err := r.eachInside(func(e xml.StartElement) error {
		if e.Name.Local != "c" {
			return nil
		}
		start := r.start
		column = columnNumber(e, column)
		_, err := r.text()
		for len(edits) > 0 && edits[0].Column < column {
			place(start, start, "")
		}
		if len(edits) > 0 && edits[0].Column == column {
			place(start, r.offset(), attribute(e, "s"))
		}
		return err
	})
	for len(edits) > 0 {
		place(r.start, r.start, "")
	}
	return splices, err
}

// inlineCell is a cell of type text, which no spreadsheet reformats or calculates.
func inlineCell(prefix string, line int, edit Edit, style string) string {
	if prefix != "" {
		prefix += ":"
	}
	return fmt.Sprintf(`<%[1]sc r="%[2]s%[3]d" s="%[4]s" t="inlineStr"><%[1]sis><%[1]st>%[5]s</%[1]st></%[1]sis></%[1]sc>`,
		prefix, ColumnName(edit.Column), line, escapeXML(cmp.Or(style, "0")), escapeXML(edit.Text))
}

func escapeXML(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder never fails
	return escaped.String()
}
