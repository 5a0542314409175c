package plot

import (
	"fmt"
	"strings"
)

const majorTick, minorTick = 6, 3

// axes draws the grid, the two axes with their ticks, and their names.
func (d *drawing) axes(c Chart) {
	across, upwards := "sample size ", "gap"
	if c.ofGrowth {
		across, upwards = "", "absolute value"
	}
	var grid, rules strings.Builder
	f := d.frame
	fmt.Fprintf(&rules, "M%.1f %.1fV%.1fH%.1f", f.left, f.top, f.bottom(), f.right())
	d.printf(`<g class="ink" fill="%s">`+"\n", inkColour)
	d.horizontalTicks(&grid, &rules)
	d.verticalTicks(&grid, &rules)
	d.printf(`<text x="%.1f" y="%.1f" text-anchor="middle">%s<tspan font-style="italic">%s</tspan></text>`+"\n",
		f.left+f.width/2, f.bottom()+3*d.font, across, escape(c.Var))
	d.printf(`<text transform="translate(%.1f %.1f) rotate(-90)" text-anchor="middle">%s</text>`+"\n",
		f.left-d.margin+d.font, f.top+f.height/2, upwards)
	d.printf("</g>\n")
	d.printf(`<path class="grid" d="%s" fill="none" stroke="%s"/>`+"\n", &grid, gridColour)
	d.printf(`<path class="muted-line" d="%s" fill="none" stroke="%s"/>`+"\n", &rules, mutedColour)
}

func (d *drawing) horizontalTicks(grid, rules *strings.Builder) {
	f, room := d.frame, max(2, int(d.frame.width/(3.6*d.font)))
	if d.layout.x.span() < 1 {
		room = max(2, room/2) // these labels are long
	}
	for _, t := range d.layout.x.ticks(room) {
		x, _ := f.pixel(spot{x: t.at})
		fmt.Fprintf(grid, "M%.1f %.1fV%.1f", x, f.top, f.bottom())
		fmt.Fprintf(rules, "M%.1f %.1fv%d", x, f.bottom(), majorTick)
		d.tickLabel(t, x, f.bottom()+1.6*d.font, "middle")
	}
	for _, place := range d.layout.x.minorTicks(room) {
		x, _ := f.pixel(spot{x: place})
		fmt.Fprintf(rules, "M%.1f %.1fv%d", x, f.bottom(), minorTick)
	}
}

func (d *drawing) verticalTicks(grid, rules *strings.Builder) {
	f, l := d.frame, d.layout
	for _, t := range l.yTicks() {
		_, y := f.pixel(spot{y: t.at})
		fmt.Fprintf(grid, "M%.1f %.1fH%.1f", f.left, y, f.right())
		fmt.Fprintf(rules, "M%.1f %.1fh-%d", f.left, y, majorTick)
		d.tickLabel(t, f.left-0.6*d.font, y+0.35*d.font, "end")
	}
	for _, place := range l.y.minorTicks(l.rows) {
		_, y := f.pixel(spot{y: l.lift(place)})
		fmt.Fprintf(rules, "M%.1f %.1fh-%d", f.left, y, minorTick)
	}
	if l.floor > 0 {
		// Two slashes mark the break between 0 and the logarithmic scale.
		_, y := f.pixel(spot{y: l.floor / 2})
		fmt.Fprintf(rules, "M%.1f %.1fl12-5m-12 10l12-5", f.left-6, y)
	}
}

func (d *drawing) tickLabel(t tick, x, y float64, anchor string) {
	d.printf(`<text x="%.1f" y="%.1f" text-anchor="%s">%s`, x, y, anchor, t.base)
	if t.power != "" {
		d.printf(`<tspan dy="%.1f" font-size="%.1f">%s</tspan>`, -raise*d.font, raisedSize*d.font, t.power)
	}
	d.printf("</text>\n")
}
