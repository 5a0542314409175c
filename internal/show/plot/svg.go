package plot

import (
	"encoding/xml"
	"fmt"
	"strings"
	"unicode/utf8"
)

// svgOpening starts every chart, and marks a file as one that may be replaced.
const svgOpening = `<svg xmlns="http://www.w3.org/2000/svg" class="ratecheck-plot"`

// Neutral colours are given as attributes, and their elements have classes, so that a page's
// style sheet can change them for a dark theme.
const (
	inkColour   = "#1b2430"
	mutedColour = "#566170"
	gridColour  = "#dde2e8"
	shadeColour = "#f1f3f6"
	fontFamily  = "Helvetica Neue, Helvetica, Arial, DejaVu Sans, sans-serif"
	// glyphWidth is a generous mean width of a character, as a share of the font size.
	glyphWidth = 0.58
)

// box is a rectangle in pixels.
type box struct{ left, top, width, height float64 }

func (b box) right() float64  { return b.left + b.width }
func (b box) bottom() float64 { return b.top + b.height }

// pixel returns where a spot lies in the box.
func (b box) pixel(at spot) (x, y float64) {
	return b.left + at.x*b.width, b.bottom() - at.y*b.height
}

// drawing is an SVG picture under construction.
type drawing struct {
	strings.Builder
	layout layout
	frame  box
	font   float64
	// margin is the room to the left of the frame.
	margin float64
}

// newDrawing lays a chart out in an area, leaving room around the frame for the axes' labels.
func newDrawing(c Chart, area box, font float64) *drawing {
	height := area.height - 4.1*font
	l := newLayout(c, max(2, int(height/(2.6*font))))
	widest := 0.0
	for _, t := range l.yTicks() {
		widest = max(widest, textWidth(t.base, font)+textWidth(t.power, raisedSize*font))
	}
	margin := widest + 2.1*font
	frame := box{area.left + margin, area.top + 0.8*font, area.width - margin - 1.8*font, height}
	return &drawing{layout: l, frame: frame, font: font, margin: margin}
}

func textWidth(text string, font float64) float64 {
	return float64(utf8.RuneCountInString(text)) * font * glyphWidth
}

func (d *drawing) printf(format string, args ...any) { fmt.Fprintf(d, format, args...) }

// escape keeps text from becoming markup, and drops the characters that XML forbids.
func escape(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text)) // a strings.Builder never fails
	return out.String()
}

// open starts the picture, with a description for those who cannot see it.
func (d *drawing) open(c Chart, width, height float64) {
	d.printf(svgOpening+` width="%g" height="%g" viewBox="0 0 %[1]g %[2]g" role="img"`, width, height)
	d.printf(` aria-label="%s" font-family="%s" font-size="%g">`+"\n", escape(c.Caption), fontFamily, d.font)
	var verdicts []string
	for _, curve := range c.Curves {
		verdicts = append(verdicts, curve.Label+": "+d.layout.verdict(curve)+".")
	}
	d.printf("<desc>%s</desc>\n", escape(strings.Join(verdicts, " ")))
}

func (d *drawing) close() string {
	d.printf("</svg>\n")
	return d.String()
}

// plot draws the frame and all that is in it.
func (d *drawing) plot(c Chart) {
	d.shadeAbove(c.Ceiling)
	d.axes(c)
	d.ceiling(c.Ceiling)
	for _, curve := range c.Curves {
		lines := d.layout.strokes(curve)
		d.printf(`<g class="curve" data-style="%d">`, curve.Style)
		d.stroke(d.path(lines), curve.Style)
		for _, at := range markerSpots(lines, curve.Style, max(2, int(d.frame.width/140))) {
			x, y := d.frame.pixel(at)
			d.marker(x, y, curve.Style)
		}
		d.printf("</g>\n")
	}
}

// path writes lines as path data. A lone spot becomes a line of no length, whose round ends show as a dot.
func (d *drawing) path(lines [][]spot) string {
	var data strings.Builder
	for _, line := range lines {
		command := 'M'
		for _, at := range line {
			x, y := d.frame.pixel(at)
			fmt.Fprintf(&data, "%c%.1f %.1f", command, x, y)
			command = 'L'
		}
		if len(line) == 1 {
			data.WriteString("h0")
		}
	}
	return data.String()
}

func (d *drawing) stroke(path string, style Style) {
	paint := `class="ink-line" stroke="` + inkColour + `" stroke-width="3" stroke-dasharray="9 8"`
	switch {
	case style == Dotted:
		paint = `class="ink-line" stroke="` + inkColour + `" stroke-width="3.5" stroke-dasharray="0 7"`
	case style.isHollow():
		paint = `stroke="` + style.colour().hex + `" stroke-width="2.5" stroke-dasharray="7 6"`
	case style.hasMarker():
		paint = `stroke="` + style.colour().hex + `" stroke-width="2.5"`
	}
	d.printf(`<path d="%s" fill="none" %s stroke-linecap="round" stroke-linejoin="round"/>`, path, paint)
}

func (d *drawing) marker(x, y float64, style Style) {
	paint := `fill="` + style.colour().hex + `"`
	if style.isHollow() {
		paint = `fill="#fff" stroke="` + style.colour().hex + `" stroke-width="2"`
	}
	d.printf(`<path d="M%.1f %.1f%s" %s/>`, x, y, style.marker().path, paint)
}

// shadeAbove greys the part of the frame in which a bound says nothing.
func (d *drawing) shadeAbove(ceiling Curve) {
	for _, line := range d.layout.strokes(ceiling) {
		outline := append([]spot{{line[0].x, 1}}, line...)
		outline = append(outline, spot{line[len(line)-1].x, 1})
		d.printf(`<path class="shade" d="%sz" fill="%s"/>`+"\n", d.path([][]spot{outline}), shadeColour)
	}
}

func (d *drawing) ceiling(ceiling Curve) {
	lines := d.layout.strokes(ceiling)
	if len(lines) == 0 {
		return
	}
	d.ceilingLine(d.path(lines))
	last := lines[len(lines)-1]
	x, y := d.frame.pixel(last[len(last)-1])
	d.printf(`<text class="muted" x="%.1f" y="%.1f" fill="%s" font-style="italic">M</text>`+"\n",
		x+0.4*d.font, y+0.35*d.font, mutedColour)
}

func (d *drawing) ceilingLine(path string) {
	d.printf(`<path class="muted-line" d="%s" fill="none" stroke="%s" stroke-width="1.5"/>`, path, mutedColour)
}
