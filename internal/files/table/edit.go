package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"

	"github.com/ratecheck/ratecheck/internal/files/source"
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
	for _, edit := range edits {
		if row := f.Tables[edit.Table].Rows[edit.Row]; row.Cell(edit.Column).borrowed {
			return nil, fmt.Errorf("line %d: a cell that is merged with another, or that a macro makes, cannot be filled in", row.Line)
		}
	}
	if f.Format == Workbook {
		return f.editedWorkbook(edits)
	}
	splices := make([]splice, len(edits))
	for i, edit := range edits {
		table := f.Tables[edit.Table]
		row := table.Rows[edit.Row]
		switch {
		case table.aligned:
			var err error
			if splices[i], err = f.overtype(row.Cell(edit.Column), edit.Text); err != nil {
				return nil, fmt.Errorf("line %d: %w", row.Line, err)
			}
		case edit.Column < len(row.Cells):
			splices[i] = f.overwrite(row.Cells[edit.Column], edit.Text)
		default:
			width := len(row.Cells)
			if i > 0 && edits[i-1].Table == edit.Table && edits[i-1].Row == edit.Row {
				width = max(width, edits[i-1].Column+1)
			}
			end := int(row.Cells[len(row.Cells)-1].end)
			splices[i] = splice{end, end, strings.Repeat(string(f.Separator), edit.Column+1-width) + f.written(edit.Text)}
		}
	}
	return f.encoded(spliced(f.text, splices))
}

func (f *File) encoded(text string) ([]byte, error) {
	original, err := source.EncodingOf(f.data, f.options.Encoding)
	if err != nil {
		return nil, err
	}
	encoder := original.NewEncoder()
	if f.Format == Markdown {
		encoder = encoding.HTMLEscapeUnsupported(encoder)
	}
	data, err := encoder.Bytes([]byte(text))
	if err != nil {
		return nil, errors.New("an answer cannot be written in the file's encoding: save the file as UTF-8")
	}
	return data, nil
}

func (f *File) overwrite(cell Cell, text string) splice {
	start, end := int(cell.start), int(cell.end)
	if f.Format == Delimited {
		return splice{start, end, f.written(text)}
	}
	if f.Format == LaTeX {
		if s, found := latexSlot(f.text[start:end], text); found {
			return splice{start + s.start, start + s.end, s.text}
		}
	}
	// A blank cell of a document may still hold a comment or a line break, which stay.
	if strings.Trim(f.text[start:end], " $*") != "" {
		end = start
	}
	return splice{start, end, f.written(text)}
}

// overtype writes into a cell of an aligned table, and leaves the next cells where they are.
func (f *File) overtype(cell Cell, text string) (splice, error) {
	start, end := int(cell.start), int(cell.end)
	lineStart := strings.LastIndexAny(f.text[:start], "\r\n") + 1
	text = strings.Repeat(" ", max(0, int(cell.indent)-utf8.RuneCountInString(f.text[lineStart:start]))) + text
	room := end - start - utf8.RuneCountInString(text)
	last := source.LineEnd(f.text, end) == end
	if end == 0 || room < 1 && !last || strings.Trim(f.text[start:end], " ") != "" {
		return splice{}, fmt.Errorf("the column has no room for “%s”: widen it", strings.TrimSpace(text))
	}
	return splice{start, end, text + strings.Repeat(" ", max(room, 0))}, nil
}

func (f *File) written(text string) string {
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
