package table

import (
	"cmp"
	"slices"
)

// merge is a cell that covers several. A negative height reaches upwards.
type merge struct{ row, column, height, width int }

// spread copies each merged cell to those that it covers, as one δ may stand for several questions.
// A heading and the first cell of a row are captions, and are not copied sideways.
func (f *File) spread(t Table) {
	widest := 0
	for _, row := range t.Rows {
		widest = max(widest, len(row.Cells))
	}
	find := func(number int) (int, bool) {
		return slices.BinarySearchFunc(t.Rows, number, func(r Row, number int) int { return cmp.Compare(r.number, number) })
	}
	for _, m := range t.merges {
		home, found := find(m.row)
		if !found || f.err != nil {
			continue
		}
		cells, cell := t.Rows[home].Cells, t.Rows[home].Cell(m.column)
		if allBlank(cells[:min(m.column, len(cells))]) || f.options.IsHeading(cell.Text) {
			m.width = 1
		}
		if m.height < 0 {
			m.row, m.height = m.row+m.height+1, -m.height
		}
		top, _ := find(m.row)
		for i := top; i < len(t.Rows) && t.Rows[i].number < m.row+m.height && f.err == nil; i++ {
			for column := m.column; column < min(m.column+m.width, widest); column++ {
				if i != home || column != m.column {
					f.cover(&t.Rows[i], column, cell)
				}
			}
		}
	}
}

func (f *File) cover(row *Row, column int, cell Cell) {
	if f.Format == Workbook {
		cell.borrowed = true
		f.put(row, column, cell)
	} else if f.spend(1, 0) && column < len(row.Cells) && row.Cells[column].Blank() { // LaTeX prints what a covered cell holds, so that counts
		row.Cells[column].Text, row.Cells[column].typed = cell.Text, cell.typed
	}
}
