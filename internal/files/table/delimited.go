package table

import (
	"strings"

	"github.com/ratecheck/ratecheck/internal/files/source"
)

// The separator is chosen from this much of the start of a file.
const sampleBytes = 16 << 10

func (f *File) readDelimited() {
	s := recordScanner{text: f.text, line: 1}
	if s.separator = declaredSeparator(f.text); s.separator != 0 {
		s.offset = source.LineEnd(f.text, 0)
	} else {
		s.separator = bestSeparator(f.text[:min(len(f.text), sampleBytes)], f.options.IsHeading)
	}
	f.Separator = s.separator

	var table Table
	for s.next() && f.spend(len(s.Cells), 0) {
		// A table may be pasted together with its code fence.
		if len(s.Cells) > 1 || !opensFence(f.text[s.Cells[0].start:s.Cells[0].end]) {
			f.add(&table, s.Row)
		}
	}
	f.keep(table)
}

func opensFence(line string) bool {
	return strings.HasPrefix(line, "~~~") ||
		strings.HasPrefix(line, "```") && !strings.Contains(strings.TrimLeft(line, "`"), "`")
}

// declaredSeparator reads a first line such as "sep=;", which Excel obeys.
func declaredSeparator(text string) byte {
	first := strings.TrimPrefix(text[:source.LineEnd(text, 0)], `"`)
	if len(first) > 4 && strings.EqualFold(first[:4], "sep=") && strings.ContainsAny(first[4:5], ",;\t|:") {
		return first[4]
	}
	return 0
}

func bestSeparator(sample string, isHeading func(string) bool) byte {
	best, mostHeadings, mostCells := byte(','), 0, 0
	for _, separator := range []byte("\t;,|") {
		headings, cells := 0, 0
		s := recordScanner{text: sample, separator: separator}
		for s.next() {
			if len(s.Cells) == 1 {
				continue
			}
			cells += len(s.Cells)
			for _, cell := range s.Cells {
				if isHeading(cell.Text) {
					headings++
				}
			}
		}
		if headings > mostHeadings || headings == mostHeadings && cells > mostCells {
			best, mostHeadings, mostCells = separator, headings, cells
		}
	}
	return best
}

// recordScanner splits delimited text. Unlike encoding/csv it gives the span of each cell, and a
// stray quote spoils its own cell only, where encoding/csv would stop or swallow the next rows.
type recordScanner struct {
	Row          // the last record
	text         string
	separator    byte
	offset, line int
}

// next reads a record, if there is one, and stops at the first column past the limit.
func (s *recordScanner) next() bool {
	for s.offset < len(s.text) && (s.text[s.offset] == '\n' || s.text[s.offset] == '\r') {
		s.offset = source.AfterLineBreak(s.text, s.offset)
		s.line++
	}
	if s.offset == len(s.text) {
		return false
	}
	s.Line = s.line
	s.Cells = append(s.Cells[:0], s.cell())
	for s.offset < len(s.text) && s.text[s.offset] == s.separator && len(s.Cells) <= maxColumns {
		s.offset++
		s.Cells = append(s.Cells, s.cell())
	}
	return true
}

func (s *recordScanner) cell() Cell {
	start := s.offset
	content, end, quoted := s.quoted()
	if quoted {
		s.line += source.LineBreaks(content)
	} else {
		for end = start; !s.endsCell(end); {
			end++
		}
		content = s.text[start:end]
	}
	s.offset = end
	return textCell(withoutTextGuard(content), start, end)
}

func (s *recordScanner) endsCell(i int) bool {
	return i == len(s.text) || s.text[i] == s.separator || s.text[i] == '\n' || s.text[i] == '\r'
}

// quoted reads the next cell if it is properly quoted.
func (s *recordScanner) quoted() (content string, end int, ok bool) {
	open := s.afterSpaces(s.offset)
	if open == len(s.text) || s.text[open] != '"' {
		return "", 0, false
	}
	for i := open + 1; ; i++ {
		next := strings.IndexByte(s.text[i:], '"')
		if next < 0 {
			return "", 0, false
		}
		if i += next + 1; i == len(s.text) || s.text[i] != '"' {
			end = s.afterSpaces(i)
			return strings.ReplaceAll(s.text[open+1:i-1], `""`, `"`), end, s.endsCell(end)
		}
	}
}

func (s *recordScanner) afterSpaces(i int) int {
	for i < len(s.text) && s.text[i] == ' ' {
		i++
	}
	return i
}

// withoutTextGuard undoes the two ways to stop a spreadsheet from converting a cell: '1/2 and ="1/2".
func withoutTextGuard(content string) string {
	content = strings.TrimSpace(content)
	if inner, found := between(content, `="`, `"`); found {
		return inner
	}
	if inner, found := between(content, "'", "'"); found {
		return inner
	}
	return strings.TrimPrefix(content, "'")
}
