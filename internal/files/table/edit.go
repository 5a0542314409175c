package table

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
)

// Edit puts Text into a blank cell, given by its indexes in File.Tables, Table.Rows and Row.Cells.
// In Markdown and LaTeX the text is source; elsewhere it is the cell's value.
type Edit struct {
	Table, Row, Column int
	Text               string
}

// Edited returns a copy of the file that differs from it in the given cells only.
func (f *File) Edited(edits []Edit) ([]byte, error) {
	edits = slices.Clone(edits)
	slices.SortFunc(edits, func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Table, b.Table), cmp.Compare(a.Row, b.Row), cmp.Compare(a.Column, b.Column))
	})
	if f.Format == Workbook {
		return f.editedWorkbook(edits)
	}
	splices := make([]splice, len(edits))
	for i, edit := range edits {
		cells := f.Tables[edit.Table].Rows[edit.Row].Cells
		if edit.Column < len(cells) {
			splices[i] = f.overwrite(cells[edit.Column], edit.Text)
			continue
		}
		width := len(cells)
		if i > 0 && edits[i-1].Table == edit.Table && edits[i-1].Row == edit.Row {
			width = max(width, edits[i-1].Column+1)
		}
		end := int(cells[len(cells)-1].end)
		splices[i] = splice{end, end, strings.Repeat(string(f.Separator), edit.Column+1-width) + f.source(edit.Text)}
	}
	return encodeLike(f.data, spliced(f.text, splices))
}

func (f *File) overwrite(cell Cell, text string) splice {
	start, end := int(cell.start), int(cell.end)
	if f.Format == Delimited {
		return splice{start, end, f.source(text)}
	}
	// A blank cell of a document may still hold a comment or a line break, which stay.
	if strings.Trim(f.text[start:end], " $*") != "" {
		end = start
	}
	return splice{start, end, f.source(text)}
}

func (f *File) source(text string) string {
	switch {
	case f.Format == Markdown:
		return " " + strings.ReplaceAll(text, "|", `\|`) + " "
	case f.Format == LaTeX:
		return " " + text + " "
	case strings.ContainsAny(text, "\"\r\n"+string(f.Separator)):
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

// splice replaces the span from start to end.
type splice struct {
	start, end int
	text       string
}

func spliced(text string, splices []splice) string {
	slices.SortStableFunc(splices, func(a, b splice) int { return cmp.Compare(a.start, b.start) })
	var result strings.Builder
	done := 0
	for _, s := range splices {
		result.WriteString(text[done:max(done, s.start)])
		result.WriteString(s.text)
		done = max(done, s.end)
	}
	return result.String() + text[done:]
}

func (f *File) editedWorkbook(edits []Edit) ([]byte, error) {
	book, archive, err := openWorkbook(f.data)
	if err != nil {
		return nil, err
	}
	byPart := map[string]map[int][]Edit{}
	for _, edit := range edits {
		sheet := f.Tables[edit.Table]
		part, line := strings.ToLower(sheet.part), sheet.Rows[edit.Row].Line
		if byPart[part] == nil {
			byPart[part] = map[int][]Edit{}
		}
		byPart[part][line] = append(byPart[part][line], edit)
	}
	var result bytes.Buffer
	copied := zip.NewWriter(&result)
	for _, part := range archive.File {
		if byLine := byPart[strings.ToLower(part.Name)]; byLine != nil {
			err = book.writeEditedSheet(copied, part, byLine)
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

func (b *workbook) writeEditedSheet(to *zip.Writer, part *zip.File, byLine map[int][]Edit) error {
	data, err := b.unpack(part.Name)
	if err != nil {
		return err
	}
	var splices []splice
	r, line := newXMLReader(data), 0
	err = r.eachInside(func(e xml.StartElement) error {
		if e.Name.Local != "row" {
			return nil
		}
		line = rowNumber(e, line)
		more, err := rowSplices(r, e, line, byLine[line])
		splices = append(splices, more...)
		return err
	})
	if err != nil {
		return err
	}
	w, err := to.CreateHeader(&zip.FileHeader{Name: part.Name, Method: zip.Deflate, Modified: part.Modified})
	if err == nil {
		_, err = w.Write([]byte(spliced(string(data), splices)))
	}
	return err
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
