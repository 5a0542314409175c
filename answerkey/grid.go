package answerkey

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/internal/files/table"
)

// grid is a table as a list of records, which are its rows or, if it is turned, its columns.
type grid struct {
	file   *table.File
	index  int // of the table in the file
	turned bool
	length int
}

func rowsOf(file *table.File, index int) *grid {
	return &grid{file: file, index: index, length: len(file.Tables[index].Rows)}
}

// A table with more rows than this is never read by columns.
const maxTurnedRows = 200

func columnsOf(file *table.File, index int) *grid {
	g := &grid{file: file, index: index, turned: true}
	if rows := g.rows(); len(rows) <= maxTurnedRows {
		for _, row := range rows {
			g.length = max(g.length, len(row.Cells))
		}
	}
	return g
}

func (g *grid) rows() []table.Row { return g.file.Tables[g.index].Rows }

func (g *grid) sheet() string { return g.file.Tables[g.index].Sheet }

// record is one row of a grid.
type record struct {
	*grid
	number int
}

// place returns the row and the column of a field in the table.
func (r record) place(field int) (row, column int) {
	if r.turned {
		return field, r.number
	}
	return r.number, field
}

func (r record) width() int {
	if r.turned {
		return len(r.rows())
	}
	return len(r.rows()[r.number].Cells)
}

// cell returns a blank cell for a negative field.
func (r record) cell(field int) table.Cell {
	if field < 0 {
		return table.Cell{}
	}
	row, column := r.place(field)
	return r.rows()[row].Cell(column)
}

func (r record) line(field int) int {
	row, _ := r.place(field)
	return r.rows()[row].Line
}

// where names a record's place in a message.
func (r record) where() string {
	if r.sheet() != "" {
		return fmt.Sprintf("sheet %q, row %d", r.sheet(), r.line(0))
	}
	return fmt.Sprintf("line %d", r.line(0))
}

// overflow returns an error if a row has more cells than its header, which means that a
// separator inside a cell has moved everything after it.
func (r record) overflow(headerWidth int) error {
	if r.turned || r.width() <= headerWidth || r.file.Separator != ',' && r.file.Format != table.Markdown {
		return nil
	}
	if !slices.ContainsFunc(r.rows()[r.number].Cells[headerWidth:], func(c table.Cell) bool { return !c.Blank() }) {
		return nil
	}
	advice := "put a cell that holds a comma in double quotes"
	if r.file.Format == table.Markdown {
		advice = `write a bar inside a cell as \|`
	}
	return fmt.Errorf("the row has %d cells, but the header has %d: %s", r.width(), headerWidth, advice)
}

// isComment recognises a line of delimited text that starts with #, unless that is an id such
// as "#3" or a spreadsheet's error.
func (r record) isComment() bool {
	first := r.cell(0)
	rest, found := strings.CutPrefix(first.Text, "#")
	rest = strings.TrimSpace(rest)
	isID := len(rest) <= len("10a") && r.filled() > 1 && strings.ContainsAny(rest, "0123456789") && !strings.Contains(rest, "/")
	return found && r.file.Format == table.Delimited && !r.turned && !isID && first.Damage() == nil
}

func (r record) isBanner() bool { return !r.turned && r.rows()[r.number].Banner }

// filled counts the cells that are not blank.
func (r record) filled() int {
	count := 0
	for field := range r.width() {
		if !r.cell(field).Blank() {
			count++
		}
	}
	return count
}
