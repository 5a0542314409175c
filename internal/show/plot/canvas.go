package plot

import (
	"fmt"
	"math"
	"strings"
)

const (
	ceilingGlyph = '╌'
	blankBraille = '\u2800'
	// A Braille character is a block of 2 by 4 dots.
	dotsAcross, dotsDown = 2, 4
)

// brailleBits holds the bit of each dot of a character, by row and column.
var brailleBits = [dotsDown][dotsAcross]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

// cell is one character of a terminal drawing, with its colour if it has one.
type cell struct {
	glyph rune
	ansi  int
}

// canvas is the frame of a terminal drawing, by row from the top.
type canvas [][]cell

func newCanvas(columns, rows int) canvas {
	grid := make(canvas, rows)
	for row := range grid {
		grid[row] = make([]cell, columns)
	}
	return grid
}

// dots returns where a spot lies, in dots from the upper left corner.
func (g canvas) dots(at spot) (x, y float64) {
	scale := func(place float64, cells, dots int) float64 {
		return (min(max(place, 0), 1)*float64(cells-1)+0.5)*float64(dots) - 1e-6
	}
	return scale(at.x, len(g[0]), dotsAcross), scale(1-at.y, len(g), dotsDown)
}

// walk visits the dots of a line: one for each column of dots that it crosses or, where it is
// steep, for each row. That keeps the line one dot thick.
func (g canvas) walk(line []spot, visit func(c *cell, bit rune)) {
	dot := func(x, y float64) {
		column, row := int(x), int(y)
		visit(&g[row/dotsDown][column/dotsAcross], brailleBits[row%dotsDown][column%dotsAcross])
	}
	x0, y0 := g.dots(line[0])
	dot(x0, y0)
	for _, to := range line[1:] {
		x1, y1 := g.dots(to)
		from, end := x0, x1
		if math.Abs(y1-y0) > math.Abs(x1-x0) {
			from, end = y0, y1
		}
		for centre := math.Round(min(from, end)) + 0.5; centre <= max(from, end); centre++ {
			share := (centre - from) / (end - from)
			dot(x0+(x1-x0)*share, y0+(y1-y0)*share)
		}
		x0, y0 = x1, y1
	}
}

// rule draws the line at M, which the curves then cover.
func (g canvas) rule(line []spot) {
	g.walk(line, func(c *cell, _ rune) { c.glyph = ceilingGlyph })
}

func (g canvas) stroke(line []spot, style Style) {
	g.walk(line, func(c *cell, bit rune) {
		if c.glyph < blankBraille {
			c.glyph = blankBraille
		}
		*c = cell{c.glyph | bit, style.colour().ansi}
	})
}

func (g canvas) mark(at spot, style Style) {
	x, y := g.dots(at)
	g[int(y)/dotsDown][int(x)/dotsAcross] = cell{style.glyph(), style.colour().ansi}
}

func (g canvas) line(row int, colour bool) string {
	var out strings.Builder
	for _, c := range g[row] {
		out.WriteString(c.text(colour))
	}
	return strings.TrimRight(out.String(), " ")
}

func (c cell) text(colour bool) string {
	switch {
	case c.glyph == 0:
		return " "
	case colour && c.ansi != 0:
		return fmt.Sprintf("\x1b[38;5;%dm%c\x1b[0m", c.ansi, c.glyph)
	default:
		return string(c.glyph)
	}
}
