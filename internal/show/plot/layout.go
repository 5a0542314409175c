package plot

import (
	"math"
	"slices"
)

// zeroLane is the share of the height that is set aside for gaps of exactly 0, which a
// logarithmic axis cannot show.
const zeroLane = 0.1

// spot is a place in the frame: (0, 0) is its lower left corner and (1, 1) its upper right.
type spot struct{ x, y float64 }

// layout maps a chart into the frame, alike for every kind of drawing.
type layout struct {
	x, y axis
	// floor is the height at which the vertical axis starts: 0, or zeroLane.
	floor float64
	// rows is the number of intervals for which the vertical axis has room.
	rows int
}

func newLayout(c Chart, rows int) layout {
	l := layout{x: axis{c.From, c.To}, rows: rows}
	low, high := math.Inf(1), math.Inf(-1)
	for _, curve := range append([]Curve{c.Ceiling}, c.Curves...) {
		if slices.ContainsFunc(curve.Points, Point.isZero) {
			l.floor = zeroLane
		}
		if heights := curve.heights(); len(heights) > 0 {
			wanted := l.window(heights)
			if c.ofGrowth && !slices.ContainsFunc(heights, isVast) {
				wanted = axis{slices.Min(heights), slices.Max(heights)}
			}
			low, high = min(low, wanted.low), max(high, wanted.high)
		}
	}
	if low > high {
		low, high = 0, 0
	}
	// Headroom keeps the line at M, and the words above it, inside the frame.
	high += max(0.1, (high-low)/25)
	l.y = axis{math.Floor(low - slack), math.Ceil(high)}
	return l
}

// window returns the heights that one curve needs to have in view. A curve such as e^(−n) or
// n! would flatten all others, so it gets a few decades and then leaves the frame.
func (l layout) window(heights []float64) axis {
	// Beyond this many decades a float64 no longer tells neighbouring ticks apart.
	const farthest = 1e9
	whole := axis{slices.Min(heights), slices.Max(heights)}
	steepestPower := 6*l.x.span() + 6
	if whole.span() <= steepestPower && whole.low > -farthest && whole.high < farthest {
		return whole
	}
	reach := max(3, l.x.span()/2)
	anchor := min(max(0, whole.low), whole.high) // the height nearest to a gap of 1
	if math.Abs(anchor) > steepestPower {
		anchor = 0
	}
	return axis{max(min(whole.low, anchor), anchor-reach), min(max(whole.high, anchor), anchor+reach)}
}

// lift turns a place on the vertical axis into a height in the frame.
func (l layout) lift(place float64) float64 { return l.floor + place*(1-l.floor) }

// yTicks returns the labels of the vertical axis, at their heights in the frame.
func (l layout) yTicks() []tick {
	var ticks []tick
	if l.floor > 0 {
		ticks = append(ticks, tick{base: "0"})
	}
	for _, t := range l.y.ticks(l.rows) {
		t.at = l.lift(t.at)
		ticks = append(ticks, t)
	}
	return ticks
}

// locate returns the spot of a point that is no hole, and whether it is in view.
func (l layout) locate(p Point) (at spot, visible bool) {
	at.x = l.x.place(p.LogN)
	if p.isZero() {
		return at, true
	}
	const farOutside = 1e6
	at.y = l.lift(min(max(l.y.place(p.LogGap), -farOutside), farOutside))
	return at, l.y.holds(p.LogGap)
}

// strokes cuts a curve into the unbroken lines that lie in view. A lone point is a line of one spot.
func (l layout) strokes(c Curve) [][]spot {
	var lines [][]spot
	var line []spot
	finish := func() {
		if len(line) > 0 {
			lines = append(lines, line)
		}
		line = nil
	}
	for i, p := range c.Points {
		if p.isHole() {
			finish()
			continue
		}
		here, visible := l.locate(p)
		if i > 0 && !c.Points[i-1].isHole() {
			before, wasVisible := l.locate(c.Points[i-1])
			entry, exit := l.edge(before, here), l.edge(here, before)
			crosses := visible || wasVisible || entry.y != exit.y
			if crosses && !wasVisible {
				line = append(line, entry)
			}
			if crosses && !visible {
				line = append(line, exit)
			}
		}
		if visible {
			line = append(line, here)
		} else {
			finish()
		}
	}
	finish()
	return lines
}

// edge returns where the line from a spot out of view towards another meets the edge of the view.
func (l layout) edge(outside, towards spot) spot {
	y := min(max(outside.y, l.floor), 1)
	if outside.y == towards.y {
		return spot{outside.x, y}
	}
	share := min(max((y-outside.y)/(towards.y-outside.y), 0), 1)
	return spot{outside.x + share*(towards.x-outside.x), y}
}

// markerSpots returns up to count spots on the lines for the markers of a style. A curve too
// short to pass any of its places still gets one.
func markerSpots(lines [][]spot, style Style, count int) []spot {
	var spots []spot
	for _, x := range style.markerPlaces(count) {
		for _, line := range lines {
			if at, found := spotAt(line, x); found {
				spots = append(spots, at)
			}
		}
	}
	if len(spots) == 0 && len(lines) > 0 && style.hasMarker() {
		return []spot{lines[0][len(lines[0])/2]}
	}
	return spots
}

func spotAt(line []spot, x float64) (spot, bool) {
	for i := 1; i < len(line); i++ {
		if a, b := line[i-1], line[i]; a.x < x && x <= b.x {
			return spot{x, a.y + (b.y-a.y)*(x-a.x)/(b.x-a.x)}, true
		}
	}
	return spot{}, false
}

// verdict is the legend's words for a curve, with what a reader could not see from the curve itself.
func (l layout) verdict(c Curve) string {
	switch {
	case !c.hasValues():
		return c.Verdict + " (no values in this range)"
	case len(l.strokes(c)) > 0:
		return c.Verdict
	case c.finalHeight() > l.y.high:
		return c.Verdict + " (above the chart)"
	default:
		return c.Verdict + " (below the chart)"
	}
}
