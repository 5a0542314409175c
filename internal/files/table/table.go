// Package table reads the tables in CSV, TSV, xlsx, Markdown and LaTeX files as people save
// them, and writes a copy of such a file with some cells changed.
//
// It knows nothing of what the cells mean.
package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
)

// The limits on one file.
const (
	maxBytes         = 16 << 20
	maxUnpackedBytes = 64 << 20
	maxCells         = 2_000_000
	maxRows          = 500_000
	maxColumns       = 16384 // a worksheet's last column is XFD
	maxNesting       = 32
	maxLaTeXTables   = 20_000
	maxTableNesting  = 5 // a cell is read again for each table around it
)

// MaxCellBytes is the longest cell whose markup is read. It has room for a number of 10,000 digits.
const MaxCellBytes = 16 << 10

// Format is a kind of file.
type Format uint8

// The formats. Delimited is CSV, TSV and their like.
const (
	Delimited Format = iota
	Markdown
	LaTeX
	Workbook
)

// File is the tables of one file, in order.
type File struct {
	Format Format
	// Separator stands between the cells of a row; it is 0 in a workbook.
	Separator byte
	Tables    []Table

	data        []byte // as it was read
	text        string // data, decoded; spans point into it
	cells, rows int
}

// Table is a worksheet, a whole delimited file, or one table of a document.
type Table struct {
	// Sheet is the name of the worksheet, in a workbook.
	Sheet string
	// Rows leaves out the blank ones.
	Rows []Row

	part string // the worksheet's path in the archive
}

// Row is one row of a table.
type Row struct {
	// Line is where the row starts, or its number in a worksheet.
	Line  int
	Cells []Cell
	// Banner is set if one cell spans the row.
	Banner bool
}

// Cell returns the cell in a column, which is blank if the row is too short or column is negative.
func (r Row) Cell(column int) Cell {
	if column < 0 || column >= len(r.Cells) {
		return Cell{}
	}
	return r.Cells[column]
}

// Cell is the content of one cell.
type Cell struct {
	// Text is the content without quotes, emphasis or maths delimiters.
	Text string
	// Shown is a worksheet's number as its format rounds it; empty for anything else.
	Shown string

	start, end int32 // the cell's span in the text, between its separators
	damage     damage
}

// Blank reports whether the cell holds nothing.
func (c Cell) Blank() bool { return c.Text == "" && c.damage == intact }

// Read reads a file, whose name says what format to expect. Where the name does not, the content
// does. A delimited file is split at the separator that brings out the most cells for which
// isHeading holds.
func Read(name string, r io.Reader, isHeading func(string) bool) (*File, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxBytes+1))
	if err != nil {
		return nil, err
	}
	file := &File{data: data}
	switch {
	case len(data) > maxBytes:
		err = fmt.Errorf("the file is larger than the limit of %d MiB", maxBytes>>20)
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		err = file.readWorkbook()
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		err = errors.New("this is an old .xls workbook, or one with a password: save it as a plain .xlsx")
	default:
		err = file.readText(name, isHeading)
	}
	if err != nil {
		return nil, err
	}
	return file, nil
}

func (f *File) readText(name string, isHeading func(string) bool) (err error) {
	if f.text, err = decode(f.data); err != nil {
		return err
	}
	switch f.Format = formatOf(name, f.text); f.Format {
	case Markdown:
		return f.readMarkdown()
	case LaTeX:
		return f.readLaTeX()
	default:
		return f.readDelimited(isHeading)
	}
}

func formatOf(name, text string) Format {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".csv", ".tsv":
		return Delimited
	case ".md", ".markdown", ".rmd", ".qmd":
		return Markdown
	case ".tex", ".latex", ".ltx":
		return LaTeX
	}
	for environment := range tableEnvironments {
		if strings.Contains(text, `\begin{`+environment+`}`) {
			return LaTeX
		}
	}
	for line := range lines(text) {
		if isMarkdownRule(line.text) {
			return Markdown
		}
	}
	return Delimited
}

var errTooManyCells = fmt.Errorf("the file has more than the limit of %d rows, %d columns or %d cells", maxRows, maxColumns, maxCells)

// spend counts cells against the limits, before they are added to a row of some width.
func (f *File) spend(cells, width int) error {
	if f.cells += cells; f.cells > maxCells || width+cells > maxColumns {
		return errTooManyCells
	}
	return nil
}

// add appends a copy of row to t, unless it is blank.
func (f *File) add(t *Table, row Row) error {
	if !slices.ContainsFunc(row.Cells, func(c Cell) bool { return !c.Blank() }) {
		return nil
	}
	if f.rows++; f.rows > maxRows {
		return errTooManyCells
	}
	row.Cells = slices.Clone(row.Cells)
	t.Rows = append(t.Rows, row)
	return nil
}

func (f *File) keep(t Table) {
	if len(t.Rows) > 0 {
		f.Tables = append(f.Tables, t)
	}
}

func textCell(content string, start, end int) Cell {
	return Cell{Text: Plain(content), start: int32(start), end: int32(end)}
}
