package plot

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"
)

// Terminal says what a terminal offers.
type Terminal struct {
	// Columns is 0 if the width is not known.
	Columns int
	Colour  bool
}

// Text draws the chart in Braille dots, with its legend below.
func (c Chart) Text(t Terminal) string {
	const mostRows, leastColumns, usualColumns = 19, 40, 80
	l := newLayout(c, mostRows/2)
	rows := l.evenRows(mostRows)

	labels, margin := map[int]string{}, 0
	for _, tick := range l.yTicks() {
		labels[cellOf(1-tick.at, rows)] = tick.text()
		margin = max(margin, utf8.RuneCountInString(tick.text()))
	}
	columns := max(cmp.Or(t.Columns, usualColumns), leastColumns) - margin - utf8.RuneCountInString(" ┤ "+c.Var)
	grid := c.paint(l, columns, rows)

	var out strings.Builder
	fmt.Fprintf(&out, "%s\n", c.Caption)
	for row := range rows {
		edge := '│'
		if labels[row] != "" {
			edge = '┤'
		}
		fmt.Fprintf(&out, "%*s %c%s\n", margin, labels[row], edge, grid.line(row, t.Colour))
	}
	rule, numbers := l.horizontalAxis(columns, margin+2)
	fmt.Fprintf(&out, "%*s └%s %s\n%s\n\n", margin, "", rule, c.Var, numbers)
	c.writeLegend(&out, l, t.Colour)
	return out.String()
}

// evenRows returns a height of at most rows at which all decades get the same number of rows,
// where that costs little.
func (l layout) evenRows(rows int) int {
	decades := int(l.y.span())
	if even := (rows-1)/decades*decades + 1; l.floor == 0 && even >= rows*2/3 {
		return even
	}
	return rows
}

func (c Chart) paint(l layout, columns, rows int) canvas {
	grid := newCanvas(columns, rows)
	for _, line := range l.strokes(c.Ceiling) {
		grid.rule(line)
	}
	lines := make([][][]spot, len(c.Curves))
	for i, curve := range c.Curves {
		lines[i] = l.strokes(curve)
		for _, line := range lines[i] {
			grid.stroke(line, curve.Style)
		}
	}
	for i, curve := range c.Curves {
		for _, at := range markerSpots(lines[i], curve.Style, max(2, columns/18)) {
			grid.mark(at, curve.Style)
		}
	}
	return grid
}

// horizontalAxis returns the rule with its ticks, and the line of labels under it.
func (l layout) horizontalAxis(columns, indent int) (rule, numbers string) {
	const columnsPerLabel = 9
	ticks := []rune(strings.Repeat("─", columns))
	var labels []rune
	for _, tick := range l.x.ticks(columns / columnsPerLabel) {
		column, label := cellOf(tick.at, columns), []rune(tick.text())
		ticks[column] = '┬'
		start := min(indent+column-(len(label)-1)/2, indent+columns+2-len(label))
		if gap := start - len(labels); gap > 0 {
			labels = append(append(labels, []rune(strings.Repeat(" ", gap))...), label...)
		}
	}
	return string(ticks), string(labels)
}

func (c Chart) writeLegend(out *strings.Builder, l layout, colour bool) {
	width := 0
	for _, curve := range c.Curves {
		width = max(width, utf8.RuneCountInString(curve.Label))
	}
	for _, curve := range c.legendOrder() {
		key := cell{glyph: curve.Style.glyph(), ansi: curve.Style.colour().ansi}
		fmt.Fprintf(out, "  %s %-*s  %s\n", key.text(colour), width, curve.Label, l.verdict(curve))
	}
	if note := c.ceilingNote(); note != "" {
		fmt.Fprintf(out, "  %c %s\n", ceilingGlyph, note)
	}
}

func (s Style) glyph() rune {
	if s.isHollow() {
		return s.marker().hollow
	}
	return s.marker().filled
}

// cellOf returns which of count cells holds a place; 0 and 1 are the centres of the outer ones.
func cellOf(place float64, count int) int {
	return min(max(int(math.Round(place*float64(count-1))), 0), count-1)
}
