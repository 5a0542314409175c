package table

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"strings"
)

// storedRow is where a row stands in a part. In ods it may stand for several, from line on.
type storedRow struct {
	packed           *zip.File
	start, end, line int
}

func (f *File) editedWorkbook(edits []Edit) ([]byte, error) {
	byRow := map[*storedRow][]Edit{}
	for _, edit := range edits {
		row := f.Tables[edit.Table].Rows[edit.Row]
		edit.Row = row.Line // which tells apart the rows that are stored as one
		byRow[row.stored] = append(byRow[row.stored], edit)
	}
	splices := map[*zip.File][]splice{}
	for row, edits := range byRow {
		edited := editedSheetRow
		if strings.EqualFold(row.packed.Name, odsContent) {
			edited = editedODSRow
		}
		text := edited(f.unpacked[row.packed][row.start:row.end], row.line, edits)
		splices[row.packed] = append(splices[row.packed], splice{row.start, row.end, text})
	}
	var result bytes.Buffer
	copied := zip.NewWriter(&result)
	for _, packed := range f.archive {
		var err error
		if splices[packed] != nil {
			err = replacePart(copied, packed, spliced(string(f.unpacked[packed]), splices[packed]))
		} else if !packed.FileInfo().IsDir() {
			err = copied.Copy(packed)
		}
		if err != nil {
			return nil, err
		}
	}
	err := copied.Close()
	return result.Bytes(), err
}

func replacePart(to *zip.Writer, old *zip.File, content string) error {
	w, err := to.CreateHeader(&zip.FileHeader{Name: old.Name, Method: zip.Deflate, Modified: old.Modified})
	if err == nil {
		_, err = io.WriteString(w, content)
	}
	return err
}

// reopen reads the first tag of a row again. It cannot fail, since the row has been read before.
func reopen(data []byte) (r *xmlReader, row xml.StartElement) {
	r = newXMLReader(data, &fault{})
	for _, row = range r.elements {
		break
	}
	return r, row
}

// editedSheetRow places each edit over its cell or, where the worksheet left that cell out, in
// order between its neighbours.
func editedSheetRow(data []byte, line int, edits []Edit) string {
	r, row := reopen(data)
	var splices []splice
	place := func(start, end int, style string) {
		splices = append(splices, splice{start, end, inlineCell(row.Name.Space, line, edits[0], style)})
		edits = edits[1:]
	}
	column := -1
	for name, e := range r.elements {
		if name != "c" {
			continue
		}
		start := r.start
		column = columnNumber(e, column)
		r.text()
		for len(edits) > 0 && edits[0].Column < column {
			place(start, start, "")
		}
		if len(edits) > 0 && edits[0].Column == column {
			place(start, r.offset(), attribute(e, "s"))
		}
	}
	for len(edits) > 0 {
		place(r.start, r.start, "")
	}
	return spliced(string(data), splices)
}

// inlineCell is a cell of type text, which no spreadsheet reformats or calculates.
func inlineCell(prefix string, line int, edit Edit, style string) string {
	if prefix != "" {
		prefix += ":"
	}
	return fmt.Sprintf(`<%[1]sc r="%[2]s%[3]d" s="%[4]s" t="inlineStr"><%[1]sis><%[1]st>%[5]s</%[1]st></%[1]sis></%[1]sc>`,
		prefix, columnName(edit.Column), line, escapeXML(cmp.Or(style, "0")), escapeXML(edit.Text))
}

func escapeXML(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder never fails
	return escaped.String()
}
