package render

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// Style says what a terminal can show. The zero value suits a file or a pipe.
type Style struct {
	// Colour allows ANSI colours.
	Colour bool
	// Width is the number of columns at which sentences wrap; 0 for no wrapping.
	Width int
}

const (
	indent    = "  "
	columnGap = "   "
	// widestCell is the most that a table pads a column to.
	widestCell = 48
	// excerptReach is how many characters an excerpt shows on each side of its mark.
	excerptReach = 36
)

// Text lays the document out for a terminal.
func (d Document) Text(style Style) string {
	w := textWriter{Style: style}
	for i, b := range d {
		if i > 0 && runTogether(d[i-1], b) {
			w.WriteByte('\n')
		}
		b.writeText(&w)
	}
	return w.String()
}

// runTogether reports whether two blocks need a blank line between them.
func runTogether(above, below block) bool {
	_, afterTable := above.(table)
	t, _ := below.(table)
	return afterTable && t.headed || roleOf(above) == roleFigures
}

// Wrap lays words out as a paragraph of the given width, or on one line if that is 0.
func Wrap(words []string, width int) string {
	w := textWriter{Style: Style{Width: width}}
	w.wrapped("", "", "", joined(words, " ", unbroken))
	return w.String()
}

type textWriter struct {
	strings.Builder
	Style
}

// colour returns the parameters of the role's ANSI escape sequence, if it has one.
func (r role) colour() string {
	switch r {
	case roleYes:
		return "1;32"
	case roleNo, roleError:
		return "1;31"
	case roleDepends, roleWarning:
		return "1;33"
	case roleUndecided:
		return "1;35"
	case roleResult, roleHeading:
		return "1"
	case roleNote:
		return "36"
	case roleAside:
		return "2"
	}
	return ""
}

func (r role) paint(style Style, text string) string {
	if !style.Colour || r.colour() == "" {
		return text
	}
	return "\x1b[" + r.colour() + "m" + text + "\x1b[0m"
}

func (w *textWriter) line(r role, text string) {
	w.WriteString(r.paint(w.Style, text))
	w.WriteByte('\n')
}

// wrapped writes lead and then the phrase, breaking between words but never inside a formula.
// Further lines start with hang.
func (w *textWriter) wrapped(r role, lead, hang string, p phrase) {
	words := p.words()
	if w.Width == 0 {
		words = []string{strings.Join(words, " ")}
	}
	line := lead + words[0]
	for _, word := range words[1:] {
		if uniseg.StringWidth(line)+1+uniseg.StringWidth(word) > w.Width {
			w.line(r, strings.TrimRight(line, " "))
			line = hang + word
		} else {
			line += " " + word
		}
	}
	w.line(r, strings.TrimRight(line, " "))
}

// words splits a phrase at the spaces outside its formulas.
func (p phrase) words() []string {
	words := []string{""}
	for _, s := range p {
		parts := []string{Printable(s.words)}
		if s.formula != nil {
			parts[0] = s.formula.Unicode()
		} else if !s.whole {
			parts = strings.Split(parts[0], " ")
		}
		words[len(words)-1] += parts[0]
		words = append(words, parts[1:]...)
	}
	return words
}

func (p phrase) String() string { return strings.Join(p.words(), " ") }

// Printable returns typed text on one line, with nothing in it that could steer a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsControl(r) && unicode.IsSpace(r):
			return ' '
		case steersTerminal(r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func steersTerminal(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }

func (p paragraph) writeText(w *textWriter) { w.wrapped(p.role, "", indent, p.text) }

func (t table) writeText(w *textWriter) {
	if t.role == roleFigures {
		w.figures(t.rows)
		return
	}
	widths := make([]int, len(t.rows[0])-1)
	for _, row := range t.rows {
		for i, cell := range row[:len(widths)] {
			if width := uniseg.StringWidth(cell.String()); width <= w.widestAligned() {
				widths[i] = max(widths[i], width)
			}
		}
	}
	for _, row := range t.rows {
		w.row(t.role, widths, row)
	}
}

// figures writes rows whose first and last cells are text, with numbers between them. They never wrap.
func (w *textWriter) figures(rows [][]phrase) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(cell.String()))
		}
	}
	for _, row := range rows {
		cells := each(row, phrase.String)
		for i, cell := range cells[:len(cells)-1] {
			padding := strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell))
			if cells[i] = padding + cell; i == 0 {
				cells[i] = cell + padding
			}
		}
		w.line("", strings.TrimRight(strings.Join(cells, "  "), " "))
	}
}

// widestAligned is the widest cell that others line up with. It leaves room for the last column.
func (w *textWriter) widestAligned() int {
	if w.Width == 0 {
		return widestCell
	}
	return min(widestCell, w.Width/2)
}

// row pads each cell but the last to its width. A wider cell ends the line, and the last wraps.
func (w *textWriter) row(r role, widths []int, cells []phrase) {
	lead, hang := indent, indent
	for i, width := range widths {
		lead += cells[i].String()
		hang += strings.Repeat(" ", width) + columnGap
		if room := len(hang) - uniseg.StringWidth(lead); room >= len(columnGap) {
			lead += strings.Repeat(" ", room)
		} else if joined(cells[i+1:], "", slices.Clone).String() != "" {
			w.line(r, lead)
			lead = hang
		}
	}
	w.wrapped(r, lead, hang, cells[len(widths)])
}

func (e excerpt) writeText(w *textWriter) {
	before, marked, after := e.split(excerptReach)
	w.line("", indent+Printable(before+marked+after))
	w.line(roleError, indent+strings.Repeat(" ", uniseg.StringWidth(Printable(before)))+"^")
}
