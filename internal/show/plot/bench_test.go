package plot

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/stability"
)

// BenchmarkExamCurves measures what the page computes when δ, M or the bound changes.
func BenchmarkExamCurves(b *testing.B) {
	checker, err := stability.New(stability.Settings{Digits: Digits})
	require.NoError(b, err)
	grid, err := NewGrid(b.Context(), "", "")
	require.NoError(b, err)
	for b.Loop() {
		for _, rate := range ExamRates() {
			_, err := NewTrace(b.Context(), checker, rate, grid, time.Hour)
			require.NoError(b, err)
		}
	}
}
