// Package table reads the tables in CSV, TSV, xlsx, ods, Markdown and LaTeX files as people save
// them, and writes a copy of such a file with some cells changed.
//
// It knows nothing of what the cells mean.
package table

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/internal/files/source"
	"github.com/ratecheck/ratecheck/parser"
)

// The limits on one file.
const (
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

// The formats. Delimited is CSV, TSV and their like, and a Workbook is xlsx or ods.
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
	// Warnings name what was read though it is hidden or struck out, and what was left out.
	Warnings []string

	options     Options
	oddities    []oddity
	data        []byte               // as it was read
	archive     []*zip.File          // the parts of a workbook
	unpacked    map[*zip.File][]byte // those that were read
	text        string               // data, decoded; spans point into it
	cells, rows int
	fault
}

// fault is the first error that reading has met. Each reader's loops end once there is one.
type fault struct{ err error }

func (f *fault) fail(err error) { f.err = cmp.Or(f.err, err) }

// Table is a worksheet, a whole delimited file, or one table of a document.
type Table struct {
	// Sheet is the name of the worksheet, in a workbook.
	Sheet string
	// Rows leaves out the blank ones.
	Rows []Row

	merges []merge
	hidden bool
	// hiddenColumns holds the first and the last of each run of them.
	hiddenColumns [][2]int
	// aligned is set if a cell's column is where it stands on its line.
	aligned bool
}

// Row is one row of a table.
type Row struct {
	// Line is where the row starts, or its number in a worksheet.
	Line  int
	Cells []Cell
	// Banner is set if one cell spans the row.
	Banner bool

	hidden bool
	number int        // counts blank rows too
	stored *storedRow // in a workbook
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
	// Text is the content without quotes, emphasis or maths delimiters. A worksheet's number has all
	// its stored digits, as a percentage if it is shown as one.
	Text string
	// Shown is a worksheet's number as its format rounds it; empty for anything else.
	Shown string

	typed      string
	start, end int32 // the cell's span in the text, between its separators
	indent     int32 // in an aligned table, how many characters stand before its text
	damage     damage
	strike     strike
	// borrowed is set if the cell has no place of its own to write in.
	borrowed bool
}

// Typed returns the content with its markup and maths delimiters.
func (c Cell) Typed() string { return cmp.Or(c.typed, c.Text) }

// Stored returns the content as no number format has changed it.
func (c Cell) Stored() string {
	if digits, percent := strings.CutSuffix(c.Text, "%"); percent && c.Shown != "" {
		if number, err := decimal.NewFromString(digits); err == nil {
			return number.Shift(-2).String()
		}
	}
	return c.Text
}

// Blank reports whether the cell holds nothing.
func (c Cell) Blank() bool { return c.Text == "" && c.damage == intact }

func allBlank(cells []Cell) bool {
	return !slices.ContainsFunc(cells, func(c Cell) bool { return !c.Blank() })
}

// Options says how to read a file.
type Options struct {
	// Encoding names that of a text file, if it is not UTF-8.
	Encoding string
	// IsHeading recognises the cells of a header. A delimited file is split at the separator that
	// brings out the most of them.
	IsHeading func(string) bool
	// Macros are expanded in a LaTeX file, after its own. It may be nil.
	Macros *parser.Macros
}

// Read reads a file, whose name says what format to expect. Where the name does not, the content does.
func (o Options) Read(name string, r io.Reader) (*File, error) {
	data, err := source.ReadAll(r)
	if err != nil {
		return nil, err
	}
	file := &File{data: data, options: o}
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		file.readWorkbook()
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, errors.New("this is an old .xls workbook, or one with a password: save it as a plain .xlsx")
	default:
		file.readText(name)
	}
	if file.err != nil {
		return nil, file.err
	}
	for _, o := range file.oddities {
		file.Warnings = append(file.Warnings, o.String())
	}
	return file, nil
}

func (f *File) readText(name string) {
	if f.text, f.err = source.Decode(f.data, f.options.Encoding); f.err != nil {
		return
	}
	switch f.Format = formatOf(name, f.text); f.Format {
	case Markdown:
		f.readMarkdown()
	case LaTeX:
		f.readLaTeX()
	default:
		f.readDelimited()
	}
}

func formatOf(name, text string) Format {
	switch {
	case source.HasExtension(name, ".csv", ".tsv"):
		return Delimited
	case source.NamesMarkdown(name), source.HasExtension(name, ".html", ".htm"):
		return Markdown
	case source.NamesLaTeX(name):
		return LaTeX
	}
	for _, rest := range strings.Split(text, `\begin{`)[1:] {
		if environment, _, closed := strings.Cut(rest, "}"); closed && source.TableArguments(environment) > 0 {
			return LaTeX
		}
	}
	for line := range source.Lines(text) {
		if isPipeRule(line.Text) || isGridRule(line.Text) || len(dashedColumns(line.Text)) > 1 && !strings.Contains(text, "\t") {
			return Markdown
		}
	}
	return Delimited
}

var errTooManyCells = fmt.Errorf("the file has more than the limit of %d rows, %d columns or %d cells", maxRows, maxColumns, maxCells)

// spend counts cells against the limits before they are added to a row of some width, and reports
// whether reading may go on.
func (f *File) spend(cells, width int) bool {
	if f.cells += cells; f.cells > maxCells || width+cells > maxColumns {
		f.fail(errTooManyCells)
	}
	return f.err == nil
}

// add appends a copy of row to t, unless it is blank.
func (f *File) add(t *Table, row Row) {
	f.noteStrikes(t, row)
	if allBlank(row.Cells) || f.err != nil {
		return
	}
	if f.rows++; f.rows > maxRows {
		f.fail(errTooManyCells)
	}
	if row.hidden {
		f.note(hiddenRow, t.Sheet, row.Line)
	}
	row.Cells = slices.Clone(row.Cells)
	t.Rows = append(t.Rows, row)
}

// keep adds a table that has been read to its end.
func (f *File) keep(t Table) {
	f.spread(t)
	if f.err != nil && f.Format == Workbook {
		f.err = fmt.Errorf("sheet %q: %w", t.Sheet, f.err)
	}
	if len(t.Rows) == 0 {
		return
	}
	if t.hidden {
		f.Warnings = append(f.Warnings, fmt.Sprintf("sheet %q is hidden, but was read", t.Sheet))
	}
	if names := t.filledHiddenColumns(); len(names) > 0 {
		f.Warnings = append(f.Warnings, fmt.Sprintf("sheet %q, column %s: %s", t.Sheet, strings.Join(names, ", "), hiddenRow))
	}
	f.Tables = append(f.Tables, t)
}

func textCell(content string, start, end int) Cell {
	return Cell{Text: Plain(content), typed: strings.TrimSpace(content), start: int32(start), end: int32(end)}
}
