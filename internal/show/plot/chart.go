// Package plot draws the gap against n, or functions that are compared, on log-log axes, as SVG or
// as text for a terminal.
//
// A Chart holds logarithms, so that n = 10^1000 and a gap of e^(−n) fit a float64. Floats only
// place the ink: verdicts and printed values come from package stability.
package plot

import (
	"cmp"
	"math"
	"slices"
)

// Chart is everything that a drawing shows.
type Chart struct {
	// From and To are the common logarithms of the first and the last n.
	From, To float64
	// Var names the horizontal axis.
	Var    string
	Curves []Curve
	// Ceiling is M, above which a bound says nothing. It is a curve because M may grow with n.
	Ceiling Curve
	// Caption names the bound and its settings.
	Caption string

	// ofGrowth is set if the curves are any functions, and not gaps.
	ofGrowth bool
}

// Curve is the gap of one rate.
type Curve struct {
	Label string
	// Verdict is a few words for the legend, such as "does not vanish".
	Verdict string
	Style   Style
	Points  []Point
}

// Point is a gap at one n, both as common logarithms.
type Point struct {
	LogN float64
	// LogGap is NaN where the gap has no value, and −Inf where it is exactly 0.
	LogGap float64
	// Text is the gap in proved digits; empty for a point that only joins two others.
	Text string
}

func (p Point) isHole() bool { return math.IsNaN(p.LogGap) }
func (p Point) isZero() bool { return math.IsInf(p.LogGap, -1) }

func (c Curve) hasValues() bool {
	return slices.ContainsFunc(c.Points, func(p Point) bool { return !p.isHole() })
}

// heights returns the logarithms of the gaps that have one.
func (c Curve) heights() []float64 {
	var heights []float64
	for _, p := range c.Points {
		if !p.isHole() && !p.isZero() {
			heights = append(heights, p.LogGap)
		}
	}
	return heights
}

// finalHeight is where the curve ends.
func (c Curve) finalHeight() float64 {
	for _, p := range slices.Backward(c.Points) {
		if !p.isHole() {
			return p.LogGap
		}
	}
	return math.Inf(-1)
}

// legendOrder lists the curves from top to bottom as they end, which is how the eye pairs them
// with a legend.
func (c Chart) legendOrder() []Curve {
	curves := slices.Clone(c.Curves)
	slices.SortStableFunc(curves, func(a, b Curve) int { return cmp.Compare(b.finalHeight(), a.finalHeight()) })
	return curves
}

// ceilingNote says what the line at M means, if there is one.
func (c Chart) ceilingNote() string {
	if len(c.Ceiling.Points) == 0 {
		return ""
	}
	return "above " + c.Ceiling.Label + " the bound says nothing"
}
