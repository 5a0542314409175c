package plot

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// chartOf makes a chart with M = 1 from the logarithms of gaps at n = 1, 10, 100, ….
func chartOf(curves ...[]float64) Chart {
	to := float64(len(curves[0]) - 1)
	c := Chart{To: to, Var: "n", Caption: "Gap", Ceiling: Curve{Label: "M = 1", Points: []Point{{}, {LogN: to}}}}
	for i, heights := range curves {
		curve := Curve{Label: string(rune('a' + i)), Verdict: "vanishes", Style: Style(i)}
		for decade, height := range heights {
			curve.Points = append(curve.Points, Point{LogN: float64(decade), LogGap: height})
		}
		c.Curves = append(c.Curves, curve)
	}
	return c
}

func TestTheViewHoldsEveryPowerLawAndM(t *testing.T) {
	l := newLayout(chartOf([]float64{-3, -5, -7.5}), 8)
	assert.Equal(t, axis{-8, 1}, l.y)
}

func TestAPlungeDoesNotFlattenTheOtherCurves(t *testing.T) {
	c := chartOf([]float64{0, -0.5, -1, -1.5, -2}, []float64{-0.4, -4, -43, -434, -math.MaxFloat64})
	l := newLayout(c, 8)
	assert.Equal(t, axis{-4, 1}, l.y)

	lines := l.strokes(c.Curves[1])
	require.Len(t, lines, 1)
	assert.InDelta(t, 0.25, lines[0][len(lines[0])-1].x, 1e-9, "it leaves through the bottom at n = 10")
}

func TestHolesBreakALine(t *testing.T) {
	c := chartOf([]float64{math.NaN(), 0, -1, math.NaN(), -2})
	lines := newLayout(c, 8).strokes(c.Curves[0])
	require.Len(t, lines, 2)
	assert.Len(t, lines[0], 2)
	assert.Len(t, lines[1], 1)
}

func TestALineThatJumpsAcrossTheViewIsDrawn(t *testing.T) {
	c := chartOf([]float64{-1000, 1000, 2000})
	lines := newLayout(c, 8).strokes(c.Curves[0])
	require.Len(t, lines, 1)
	assert.Equal(t, []float64{0, 1}, []float64{lines[0][0].y, lines[0][1].y})
}

func TestZeroHasALaneBelowTheScale(t *testing.T) {
	zero := math.Inf(-1)
	c := chartOf([]float64{zero, zero, zero})
	l := newLayout(c, 8)
	assert.Equal(t, tick{base: "0"}, l.yTicks()[0])
	assert.Equal(t, [][]spot{{{0, 0}, {0.5, 0}, {1, 0}}}, l.strokes(c.Curves[0]))
}

func TestTheLegendAccountsForCurvesOutOfView(t *testing.T) {
	nan := math.NaN()
	c := chartOf([]float64{nan, nan}, []float64{1e4, 1e8}, []float64{-1e4, -1e8})
	l := newLayout(c, 8)
	assert.Equal(t, "vanishes (no values in this range)", l.verdict(c.Curves[0]))
	assert.Equal(t, "vanishes (above the chart)", l.verdict(c.Curves[1]))
	assert.Equal(t, "vanishes (below the chart)", l.verdict(c.Curves[2]))
}

func TestStylesDifferByMoreThanColour(t *testing.T) {
	glyphs := map[rune]bool{}
	for style := range Style(MaxCurves) {
		glyphs[style.glyph()] = true
	}
	assert.Len(t, glyphs, MaxCurves)
}
