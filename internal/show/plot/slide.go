package plot

import (
	"fmt"
)

const (
	slideWidth, slideHeight, slideFont = 960, 540, 17
	legendWidth, swatchWidth           = 264, 40
)

// Slide draws the chart as an SVG file in the shape of a slide, with its caption and legend.
func (c Chart) Slide() string {
	const padding, titleHeight = 16, 52
	area := box{padding, titleHeight, slideWidth - legendWidth - 2*padding, slideHeight - titleHeight - padding/2}
	d := newDrawing(c, area, slideFont)
	d.open(c, slideWidth, slideHeight)
	d.printf(`<rect width="100%%" height="100%%" fill="#fff"/>` + "\n")
	d.fitted(c.Caption, box{d.frame.left, 38, slideWidth - padding - d.frame.left, 21}, `font-weight="600" fill="`+inkColour+`"`)
	d.plot(c)
	d.legend(c, box{area.right() + padding/2, d.frame.top, legendWidth, area.bottom() - d.frame.top})
	return d.close()
}

// legend lists each curve with its verdict, and then the line at M.
func (d *drawing) legend(c Chart, area box) {
	const tallestEntry = 58
	entry := min(tallestEntry, area.height/float64(len(c.Curves)+1))
	font := min(d.font+1, entry*0.42)
	top := area.top
	write := func(label, note string) {
		words := box{area.left + swatchWidth + 10, top + font, area.width - swatchWidth - 10, font}
		d.fitted(label, words, `fill="`+inkColour+`"`)
		words.top, words.height = words.top+1.1*font, 0.82*font
		d.fitted(note, words, `fill="`+mutedColour+`"`)
		top += entry
	}
	for _, curve := range c.legendOrder() {
		d.swatch(area.left, top+0.68*font, curve.Style)
		write(curve.Label, d.layout.verdict(curve))
	}
	if len(c.Ceiling.Points) > 0 {
		y := top + 0.9*font
		d.printf(`<path d="M%.1f %.1fh%dv-14h-%[3]dz" fill="%s"/>`, area.left, y, swatchWidth, shadeColour)
		d.ceilingLine(fmt.Sprintf("M%.1f %.1fh%d", area.left, y, swatchWidth))
		write(c.Ceiling.Label, "above it, a bound says nothing")
	}
}

// fitted writes one line on the baseline room.top, in a font of at most room.height. Text that
// is too wide is first made smaller, and then cut short.
func (d *drawing) fitted(text string, room box, paint string) {
	const smallest, narrowGlyphs = 11, 0.9
	font := max(min(room.height, room.width/textWidth(text, narrowGlyphs)), min(smallest, room.height))
	shown := []rune(text)
	if fits := int(room.width/(font*glyphWidth*narrowGlyphs) + 0.5); len(shown) > fits {
		shown = append(shown[:fits-1], '…')
	}
	d.printf(`<text x="%.1f" y="%.1f" font-size="%.1f" %s>%s</text>`+"\n",
		room.left, room.top, font, paint, typeset(string(shown), font))
}

func (d *drawing) swatch(x, y float64, style Style) {
	d.stroke(fmt.Sprintf("M%.1f %.1fh%d", x+2, y, swatchWidth-4), style)
	if style.hasMarker() {
		d.marker(x+swatchWidth/2, y, style)
	}
}
