package plot

// Figure is a chart for a web page, which shows the caption and the legend itself.
type Figure struct {
	SVG string `json:"svg"`
	// CeilingNote says what the line at M means.
	CeilingNote string `json:"ceilingNote"`
	// Top and Bottom are the edges of the frame, in pixels.
	Top    float64 `json:"top"`
	Bottom float64 `json:"bottom"`
	// Readouts are the values to show under a pointer, from left to right.
	Readouts []Readout `json:"readouts"`
}

// Readout holds the gaps at one n.
type Readout struct {
	X      float64 `json:"x"`
	Title  string  `json:"title"`
	Values []Value `json:"values"`
}

// Value is the gap of one curve in a Readout.
type Value struct {
	Style Style  `json:"style"`
	Label string `json:"label"`
	Gap   string `json:"gap"`
	// Y is nil if the gap is out of view.
	Y *float64 `json:"y"`
}

// Figure draws the chart at a size in pixels. Its curves must have been traced on the grid.
func (c Chart) Figure(grid Grid, width, height int) Figure {
	font := min(max(float64(width)/48, 12), 16)
	d := newDrawing(c, box{0, 0, float64(width), float64(height)}, font)
	d.open(c, float64(width), float64(height))
	d.plot(c)
	figure := Figure{SVG: d.close(), CeilingNote: c.ceilingNote(), Top: d.frame.top, Bottom: d.frame.bottom()}
	curves := c.legendOrder()
	for _, i := range grid.readouts() {
		s := grid.samples[i]
		x, _ := d.frame.pixel(spot{x: d.layout.x.place(s.log)})
		readout := Readout{X: x, Title: c.Var + " = " + s.label, Values: []Value{}}
		for _, curve := range curves {
			readout.Values = append(readout.Values, d.value(curve, curve.Points[i]))
		}
		figure.Readouts = append(figure.Readouts, readout)
	}
	return figure
}

func (d *drawing) value(curve Curve, p Point) Value {
	value := Value{Style: curve.Style, Label: curve.Label, Gap: p.Text}
	if p.isHole() {
		return value
	}
	if at, visible := d.layout.locate(p); visible {
		_, y := d.frame.pixel(at)
		value.Y = &y
	}
	return value
}

// Swatch draws a short stretch of a curve in this style, for a legend.
func (s Style) Swatch() string {
	const height = 16
	var d drawing
	d.printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" aria-hidden="true">`,
		swatchWidth, height)
	d.swatch(0, height/2, s)
	return d.close()
}
