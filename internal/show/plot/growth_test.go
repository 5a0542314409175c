package plot

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/parser"
)

func growthChart(t *testing.T, g Growth, texts ...string) Chart {
	t.Helper()
	for _, text := range texts {
		reading, err := parser.Parse(text)
		require.NoError(t, err)
		g.Functions = append(g.Functions, reading.Expr)
	}
	grid, err := g.Grid(t.Context(), "", time.Hour)
	require.NoError(t, err)
	chart, remarks := g.Chart(t.Context(), grid, time.Hour)
	assert.Empty(t, remarks)
	return chart
}

func TestComparedFunctionsShowTheirAbsoluteValues(t *testing.T) {
	chart := growthChart(t, Growth{Var: "n"}, "n log n", "-n^2")
	assert.InDelta(t, 8, chart.To, 1e-9)
	for i, p := range chart.Curves[0].Points {
		assert.InDelta(t, p.LogN+math.Log10(p.LogN*math.Ln10), p.LogGap, 0.01)
		assert.InDelta(t, 2*p.LogN, chart.Curves[1].Points[i].LogGap, 0.01)
	}
}

func TestExponentialsGetARangeInWhichTheyShowWhole(t *testing.T) {
	chart := growthChart(t, Growth{Var: "n"}, "2^n", "n!")
	assert.InDelta(t, 2, chart.To, 1e-9)
	assert.True(t, newLayout(chart, 8).y.holds(157.97), "100! is in the frame")
}

func TestAVariableThatTendsToZeroIsDrawnByItsReciprocal(t *testing.T) {
	chart := growthChart(t, Growth{Var: "x", ToZero: true}, "x^2")
	assert.Equal(t, "1/x", chart.Var)
	assert.InDelta(t, -16, chart.Curves[0].finalHeight(), 1e-3)
}
