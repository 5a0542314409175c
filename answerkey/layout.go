package answerkey

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/ratecheck/ratecheck/internal/files/table"
)

// layout says where the columns of a key are. A table has several if keys stand side by side.
type layout struct {
	fields   [columnCount]int // −1 for a column that is left out
	headings [columnCount]heading
	width    int // of the header
	// binary is set if the answers are 1 for yes and 0 for no.
	binary bool
}

func newLayout(width int) *layout {
	l := &layout{width: width}
	for c := range l.fields {
		l.fields[c] = -1
	}
	return l
}

func (l *layout) has(c column) bool { return l.fields[c] >= 0 }

func (l *layout) complete() bool { return l.has(rateColumn) && l.has(answerColumn) }

// incompleteHeader is the error for a table that looks like a key, but is not all of one.
type incompleteHeader string

func (e incompleteHeader) Error() string { return string(e) }

func isIncomplete(err error) bool {
	_, incomplete := errors.AsType[incompleteHeader](err)
	return incomplete
}

const maxSideBySide = 8

// readHeader returns the layouts of a header, and none for any other record.
func readHeader(r record) ([]*layout, error) {
	var layouts []*layout
	var current *layout
	repeated := false
	for field := range r.width() {
		h := readHeading(r.cell(field).Text)
		if h.column == ignored {
			continue
		}
		twice := current != nil && current.has(h.column) && current.headings[h.column].rank == h.rank
		if current == nil || twice && current.complete() {
			current = newLayout(r.width())
			layouts = append(layouts, current)
		} else if twice {
			repeated = true
		}
		if !current.has(h.column) || h.rank < current.headings[h.column].rank {
			current.fields[h.column], current.headings[h.column] = field, h
		}
	}
	switch {
	case current == nil:
		return nil, nil
	case !layouts[0].complete():
		return nil, missingColumn(r, layouts[0])
	case repeated || !current.complete() || len(layouts) > maxSideBySide:
		return nil, fmt.Errorf("%s: the header names a column twice (in any letter case): rename or remove one of them", r.where())
	}
	return layouts, nil
}

func missingColumn(header record, l *layout) error {
	switch {
	case l.has(rateColumn):
		return incompleteHeader(header.where() + " has a rate column, but none headed answer, key, solution or vanishes")
	case l.has(answerColumn):
		return incompleteHeader(header.where() + " has an answer column, but none headed rate, βₙ or expression")
	}
	return nil
}

// readEntries reads a table by rows or, if no row is a header, by columns.
func readEntries(file *table.File, index int) ([]entry, error) {
	entries, err := readGrid(rowsOf(file, index))
	if len(entries) == 0 && (err == nil || isIncomplete(err)) {
		if turned, _ := readGrid(columnsOf(file, index)); len(turned) > 0 {
			return turned, nil
		}
	}
	return entries, err
}

func readGrid(g *grid) ([]entry, error) {
	var entries []entry
	var layouts []*layout
	var missing error
	for number := range g.length {
		r := record{g, number}
		header, err := readHeader(r)
		if isIncomplete(err) {
			missing = cmp.Or(missing, err)
		} else if err != nil {
			return nil, err
		}
		if header != nil {
			layouts, missing = header, incompleteHeader(r.where()+" is a header with no rows under it")
			continue
		}
		for _, l := range layouts {
			if e := (entry{r, l}); e.isQuestion() {
				entries = append(entries, e)
			}
		}
	}
	if len(entries) == 0 {
		return nil, missing
	}
	markBinary(entries)
	return entries, nil
}

// markBinary finds the keys that answer every question of no stated kind with 1 or 0.
func markBinary(entries []entry) {
	other := map[*layout]bool{}
	for _, e := range entries {
		if e.text(askColumn) != "" || e.text(nColumn) != "" || e.text(gapColumn) != "" {
			continue
		}
		switch e.text(answerColumn) {
		case "1":
			e.layout.binary = !other[e.layout]
		case "0", "":
		default:
			e.layout.binary, other[e.layout] = false, true
		}
	}
}
