package plot

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/stability"
)

func traceOf(t *testing.T, settings stability.Settings, rate, from, to string, allowed time.Duration) Trace {
	t.Helper()
	settings.Digits = Digits
	checker, err := stability.New(settings)
	require.NoError(t, err)
	grid, err := NewGrid(t.Context(), from, to)
	require.NoError(t, err)
	trace, err := NewTrace(t.Context(), checker, rate, grid, allowed)
	require.NoError(t, err)
	return trace
}

// ratePoints returns the rate itself, which is the gap of the bound "expected".
func ratePoints(t *testing.T, rate, from, to string) []Point {
	t.Helper()
	return traceOf(t, stability.Settings{Bound: "expected"}, rate, from, to, time.Hour).points
}

func TestTheCurveFollowsTheFormulaOutTo1e1000(t *testing.T) {
	trace := traceOf(t, stability.Settings{}, "1/n", "10^20", "10^1000", time.Hour)
	assert.Empty(t, trace.Remark)
	for _, p := range trace.points {
		assert.InDelta(t, math.Log10(3*math.Sqrt(math.Log(20)/2))-p.LogN/2, p.LogGap, 1e-3)
	}
}

func TestARateUndefinedAtSmallNStartsLate(t *testing.T) {
	points := ratePoints(t, "1/log log n", "1", "100")
	assert.Equal(t, 2, slices.IndexFunc(points, func(p Point) bool { return !p.isHole() }), "it is negative at 2")
	assert.False(t, slices.ContainsFunc(points[2:], Point.isHole))
}

func TestOnlyATrueZeroIsZero(t *testing.T) {
	assert.True(t, ratePoints(t, "0", "", "")[0].isZero())
	assert.False(t, slices.ContainsFunc(ratePoints(t, "e^-n", "", "10^1000"), Point.isZero))
}

func TestOscillationShowsAtHugeN(t *testing.T) {
	gaps := map[string]bool{}
	for _, p := range ratePoints(t, "2 + (-1)^n", "10^100", "10^1000") {
		gaps[p.Text] = true
	}
	assert.Equal(t, map[string]bool{"1": true, "3": true}, gaps)
}

func TestTheLineAtMMayGrow(t *testing.T) {
	ceiling := traceOf(t, stability.Settings{M: "log n"}, "1/n", "", "", time.Hour).ceiling
	assert.Equal(t, "M = log n", ceiling.Label)
	assert.InDelta(t, math.Log10(math.Log(1e8)), ceiling.finalHeight(), 1e-3)
}

func TestACurveThatRunsOutOfTimeSaysSo(t *testing.T) {
	assert.Contains(t, traceOf(t, stability.Settings{}, "1/n", "", "", 0).Remark, "incomplete")
}

func TestBadRangesNameTheirFlag(t *testing.T) {
	for _, c := range [][3]string{
		{"0", "", "--from"}, {"-5", "", "--from"}, {"0.5", "", "--from"}, {"n", "", "--from"},
		{"", "10^", "--to"}, {"", "10^10001", "--to"}, {"", "9^9^9^9", "--to"}, {"100", "199", "--to"},
	} {
		_, err := NewGrid(t.Context(), c[0], c[1])
		var bad *stability.InputError
		require.ErrorAs(t, err, &bad, "%q", c)
		assert.Equal(t, c[2], bad.Flag, "%q", c)
	}
}

func TestSkippedSamplesStayWithinAPixel(t *testing.T) {
	for rate, f := range map[string]func(n float64) float64{
		"min(1/50, 1/n)": func(n float64) float64 { return min(1.0/50, 1/n) },
		"log³n/n":        func(n float64) float64 { return math.Pow(math.Log(n), 3) / n },
		"e^(-√log n)":    func(n float64) float64 { return math.Exp(-math.Sqrt(math.Log(n))) },
	} {
		for _, p := range ratePoints(t, rate, "2", "10^9") {
			assert.InDelta(t, math.Log10(f(math.Pow(10, p.LogN))), p.LogGap, 0.01, "%s at %g", rate, p.LogN)
		}
	}
}

func TestTheLegendWarnsWhereThePictureMisleads(t *testing.T) {
	assert.Equal(t, "vanishes further out", traceOf(t, stability.Settings{}, "log^3 n/n^0.51", "", "", time.Hour).Words())
	assert.Equal(t, "vanishes", traceOf(t, stability.Settings{}, "log^3 n/n^0.51", "", "10^1500", time.Hour).Words())
}
