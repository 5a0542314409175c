// Package records reads a table by rows or by columns, and its numbers as the file spells them.
// Keys, task files, students' answers and marks all go through it.
package records

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/internal/course/question"
	"github.com/ratecheck/ratecheck/internal/files/table"
)

// Record is a row of a table or, if the table is turned, a column.
type Record struct {
	file   *table.File
	index  int // of the table in the file
	turned bool
	number int
}

// Rows reads the table with this index in the file by rows.
func Rows(file *table.File, index int) []Record {
	all := make([]Record, len(file.Tables[index].Rows))
	for number := range all {
		all[number] = Record{file, index, false, number}
	}
	return all
}

// A table with more rows than this is never read by columns.
const maxTurnedRows = 200

// Columns reads a table by columns. A long one has no records that way.
func Columns(file *table.File, index int) (all []Record) {
	if rows := file.Tables[index].Rows; len(rows) <= maxTurnedRows {
		for _, row := range rows {
			for len(all) < len(row.Cells) {
				all = append(all, Record{file, index, true, len(all)})
			}
		}
	}
	return all
}

func (r Record) rows() []table.Row { return r.file.Tables[r.index].Rows }

// Sheet returns the name of the worksheet, in a workbook.
func (r Record) Sheet() string { return r.file.Tables[r.index].Sheet }

// place returns the row and the column of a field in the table.
func (r Record) place(field int) (row, column int) {
	if r.turned {
		return field, r.number
	}
	return r.number, field
}

// Width returns the number of fields.
func (r Record) Width() int {
	if r.turned {
		return len(r.rows())
	}
	return len(r.rows()[r.number].Cells)
}

// Cell returns a blank cell for a negative field.
func (r Record) Cell(field int) table.Cell {
	if field < 0 {
		return table.Cell{}
	}
	row, column := r.place(field)
	return r.rows()[row].Cell(column)
}

// Line returns the line or row of the file that holds a field.
func (r Record) Line(field int) int {
	row, _ := r.place(field)
	return r.rows()[row].Line
}

// Where names a record's place in a message.
func (r Record) Where() string {
	if r.Sheet() != "" {
		return fmt.Sprintf("sheet %q, row %d", r.Sheet(), r.Line(0))
	}
	return fmt.Sprintf("line %d", r.Line(0))
}

// Overflow returns an error if a row has more cells than its header, which means that a
// separator inside a cell has moved everything after it.
func (r Record) Overflow(headerWidth int) error {
	if r.turned || r.Width() <= headerWidth || r.file.Separator != ',' && r.file.Format != table.Markdown {
		return nil
	}
	if !slices.ContainsFunc(r.rows()[r.number].Cells[headerWidth:], func(c table.Cell) bool { return !c.Blank() }) {
		return nil
	}
	advice := "put a cell that holds a comma in double quotes"
	if r.file.Format == table.Markdown {
		advice = `write a bar inside a cell as \|`
	}
	return fmt.Errorf("the row has %d cells, but the header has %d: %s", r.Width(), headerWidth, advice)
}

// IsComment recognises a line of delimited text that starts with #, unless that is an id such
// as "#3" or a spreadsheet's error.
func (r Record) IsComment() bool {
	first := r.Cell(0)
	rest, found := strings.CutPrefix(first.Text, "#")
	rest = strings.TrimSpace(rest)
	isID := len(rest) <= len("10a") && r.Filled() > 1 && strings.ContainsAny(rest, "0123456789") && !strings.Contains(rest, "/")
	return found && r.file.Format == table.Delimited && !r.turned && !isID && first.Damage() == nil
}

// IsBanner reports whether one cell spans the record.
func (r Record) IsBanner() bool { return !r.turned && r.rows()[r.number].Banner }

// Filled counts the cells that are not blank.
func (r Record) Filled() int {
	count := 0
	for field := range r.Width() {
		if !r.Cell(field).Blank() {
			count++
		}
	}
	return count
}

// Edit puts text into a blank field.
func (r Record) Edit(field int, text string) table.Edit {
	row, column := r.place(field)
	return table.Edit{Table: r.index, Row: row, Column: column, Text: text}
}

// Repeats reports whether the record says what a header says.
func (r Record) Repeats(header Record) bool {
	for field := range header.Width() {
		if r.Cell(field).Text != header.Cell(field).Text {
			return false
		}
	}
	return true
}

// Find returns the first field that holds text, or −1.
func (r Record) Find(text string) int {
	for field := range r.Width() {
		if r.Cell(field).Text == text {
			return field
		}
	}
	return -1
}

// IsHints reports whether all that a record holds is words in brackets, such as "(yes/no)" and "[points]".
func (r Record) IsHints() bool {
	for field := range r.Width() {
		text := r.Cell(field).Text
		if text == "" {
			continue
		}
		ends, words := text[:1]+text[len(text)-1:], strings.Trim(text, "()[]")
		if ends != "()" && ends != "[]" || strings.ContainsAny(words, `0123456789()[]^√\`) || question.IsAnswer(words) {
			return false
		}
	}
	return r.Filled() > 1
}
