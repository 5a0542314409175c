package keyfile

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/ratecheck/ratecheck/internal/course/question"
	"github.com/ratecheck/ratecheck/internal/course/records"
	"github.com/ratecheck/ratecheck/internal/files/table"
)

// layout says where the columns of a key are. A table has several if keys stand side by side.
type layout struct {
	purpose  purpose
	fields   [columnCount]int // −1 for a column that is left out
	headings [columnCount]heading
	width    int // of the header
	// classes are the columns from BigO to Theta that it has, from left to right.
	classes []Column
	// binary is set if the answers are 1 for yes and 0 for no.
	binary bool
	// tick is the only mark in the grid, if its blank cells say no.
	tick string
}

func (p purpose) newLayout(width int) *layout {
	l := &layout{purpose: p, width: width}
	for c := range l.fields {
		l.fields[c] = -1
	}
	return l
}

func (l *layout) has(c Column) bool { return l.fields[c] >= 0 }

func (l *layout) hasPair() bool { return l.has(F) && l.has(G) }

func (l *layout) hasSubject() bool { return l.has(Rate) || l.has(Claim) || l.hasPair() }

// grid returns the yes/no columns of a comparison, from left to right.
func (l *layout) grid() []Column {
	if !l.hasPair() {
		return nil
	}
	return l.classes
}

func (l *layout) complete() bool {
	return l.hasSubject() && (l.has(Answer) || len(l.grid()) > 0 || l.purpose == asTasks && (l.has(Text) || l.has(Draw)))
}

// lack says what keeps a header that looks like a key's from being one.
func (l *layout) lack() string {
	switch {
	case l.has(Rate) && l.purpose == asTasks:
		return "has a rate column, but none headed text"
	case l.has(Rate):
		return "has a rate column, but none headed answer, key, solution or vanishes"
	case l.has(Claim), l.hasPair() && l.headings[F].rank == 0:
		return "has functions or claims, but no column headed answer, key or solution"
	case l.has(Answer) && l.headings[Answer].rank < 5:
		return "has an answer column, but none headed rate, βₙ or expression, nor f and g, nor claim"
	}
	return ""
}

const maxSideBySide = 8

// readHeader returns the layouts of a header. For any other record it returns none, and what it
// lacks if it is nearly one.
func (p purpose) readHeader(r records.Record) (layouts []*layout, lack string, err error) {
	var current *layout
	repeated := false
	for field := range r.Width() {
		h := readHeading(r.Cell(field).Text)
		if h.column == ignored || h.column >= Text && p != asTasks {
			continue
		}
		twice := current != nil && current.has(h.column) && current.headings[h.column].rank == h.rank
		switch {
		case twice && h.column >= F && current.has(Rate):
			continue // beside a rate, a column such as A may mean anything
		case current == nil, twice && current.complete():
			current = p.newLayout(r.Width())
			layouts = append(layouts, current)
		case twice:
			repeated = true
		}
		if !current.has(h.column) && h.column.isClass() {
			current.classes = append(current.classes, h.column)
		}
		if !current.has(h.column) || h.rank < current.headings[h.column].rank {
			current.fields[h.column], current.headings[h.column] = field, h
		}
	}
	switch {
	case current == nil:
		return nil, "", nil
	case !layouts[0].complete():
		return nil, layouts[0].lack(), nil
	case repeated || !current.complete() || len(layouts) > maxSideBySide:
		return nil, "", fmt.Errorf("%s: the header names a column twice (in any letter case): rename or remove one of them", r.Where())
	}
	return layouts, "", nil
}

// found is what one table holds.
type found struct {
	rows             []Row
	skipped, caption string
}

// readTable reads a table by rows or, if no row is a header, by columns.
func (p purpose) readTable(file *table.File, index int) (found, error) {
	f, err := p.readRecords(records.Rows(file, index))
	if len(f.rows) == 0 && err == nil {
		if turned, _ := p.readRecords(records.Columns(file, index)); len(turned.rows) > 0 {
			return turned, nil
		}
	}
	return f, err
}

// Rows with no header above them are looked at up to this number.
const maxHeaderless = 200

func (p purpose) readRecords(all []records.Record) (f found, err error) {
	var layouts []*layout
	var missing string
	for number, r := range all {
		header, lack, err := p.readHeader(r)
		switch {
		case (header != nil || err != nil) && layouts != nil && (Row{record: r, layout: layouts[0]}).asksAboutFormula():
		case err != nil:
			return found{}, err
		case header != nil:
			layouts, missing = header, r.Where()+" is a header with no rows under it"
			continue
		case lack != "":
			missing = cmp.Or(missing, r.Where()+" "+lack)
		case layouts != nil:
		case r.Filled() == 1 && !r.IsComment():
			f.caption = cmp.Or(f.caption, r.Cell(0).Text)
		case f.skipped == "" && number < maxHeaderless && looksLikeKeyRow(r):
			f.skipped = r.Where() + " looks like a row of a key, but has no header above it with the columns rate and answer"
		}
		for _, l := range layouts {
			if row := (Row{record: r, layout: l}); row.isQuestion() {
				f.rows = append(f.rows, row)
			}
		}
	}
	if len(f.rows) == 0 {
		return found{skipped: cmp.Or(missing, f.skipped)}, nil
	}
	markBinary(f.rows)
	markTicks(f.rows)
	return f, nil
}

// looksLikeKeyRow reports whether a formula in n is followed by what could be its answer.
func looksLikeKeyRow(r records.Record) bool {
	afterRate := false
	for field := range r.Width() {
		text := r.Cell(field).Text
		if records.IsPlaceholder(text) || len(text) > table.MaxCellBytes || r.IsComment() {
			continue
		}
		if afterRate && question.IsAnswer(text) {
			return true
		}
		afterRate = afterRate || strings.ContainsAny(text, `/^√\(²`) && question.IsRate(text)
	}
	return false
}

// markBinary finds the keys that answer every question of no stated kind with 1 or 0.
func markBinary(rows []Row) {
	other := map[*layout]bool{}
	for _, r := range rows {
		if r.Text(Ask) != "" || r.Text(N) != "" || r.Text(Gap) != "" {
			continue
		}
		switch r.Text(Answer) {
		case "1":
			r.layout.binary = !other[r.layout]
		case "0", "":
		default:
			r.layout.binary, other[r.layout] = false, true
		}
	}
}

// markTicks finds the grids in which a mark says yes and a blank cell says no.
func markTicks(rows []Row) {
	other := map[*layout]bool{}
	for _, r := range rows {
		for _, c := range r.layout.grid() {
			switch text := r.cell(c).Text; {
			case text == "" || other[r.layout]:
			case question.IsTick(text) && strings.EqualFold(cmp.Or(r.layout.tick, text), text):
				r.layout.tick = text
			default:
				r.layout.tick, other[r.layout] = "", true
			}
		}
	}
}
