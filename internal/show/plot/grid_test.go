package plot

import (
	"math"
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSamplesRiseThroughTheWholeRange(t *testing.T) {
	for _, r := range []axis{{0, math.Log10(2)}, {0, 1}, {1, 8}, {2.5, 3}, {1, 1000}, {999, 1000}, {0, maxLogN}} {
		samples := newGrid(r.low, r.high).samples
		assert.LessOrEqual(t, len(samples), 202, "%v", r)
		assert.NotEmpty(t, samples[0].label, "%v", r)
		assert.NotEmpty(t, samples[len(samples)-1].label, "%v", r)
		assert.InDelta(t, r.low, samples[0].log, 0.002, "%v", r)
		assert.InDelta(t, r.high, samples[len(samples)-1].log, 0.002, "%v", r)
		for i, s := range samples[1:] {
			require.Positive(t, s.n.Cmp(samples[i].n), "%v at %d", r, i)
			require.Greater(t, s.log, samples[i].log, "%v at %d", r, i)
		}
	}
}

func TestReadoutsAreAtRoundNumbers(t *testing.T) {
	labels := map[string]string{}
	for _, s := range newGrid(1, 8).samples {
		labels[s.n.String()] = s.label
	}
	for n, want := range map[string]string{"10": "10", "250": "250", "10000": "10⁴", "630000": "6.3×10⁵", "100000000": "10⁸"} {
		assert.Equal(t, want, labels[n])
	}
}

func TestLargeSamplesTakeEveryRemainder(t *testing.T) {
	seen := map[int64]bool{}
	for _, s := range newGrid(100, 1000).samples[:4] {
		seen[new(big.Int).Mod(s.n, big.NewInt(4)).Int64()] = true
	}
	assert.Len(t, seen, 4)
}
