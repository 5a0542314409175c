package plot

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func labelsOf(ticks []tick) string {
	var labels []string
	for _, t := range ticks {
		labels = append(labels, t.text())
	}
	return strings.Join(labels, " ")
}

func TestTicksAreRoundAndFewEnough(t *testing.T) {
	for _, c := range []struct {
		axis axis
		room int
		want string
	}{
		{axis{0, 4}, 8, "1 10 10² 10³ 10⁴"},
		{axis{-4, 3}, 4, "10⁻⁴ 10⁻² 1 10²"},
		{axis{1, 1000}, 6, "10²⁰⁰ 10⁴⁰⁰ 10⁶⁰⁰ 10⁸⁰⁰ 10¹⁰⁰⁰"},
		{axis{-1, 1}, 8, "0.1 0.2 0.5 1 2 5 10"},
		{axis{2, math.Log10(500)}, 5, "100 200 300 400 500"},
		{axis{400, 400 + math.Log10(2)}, 2, "10⁴⁰⁰ 1.5×10⁴⁰⁰ 2×10⁴⁰⁰"},
		{axis{math.Log10(15), math.Log10(800)}, 3, "20 50 100 200 500"},
	} {
		assert.Equal(t, c.want, labelsOf(c.axis.ticks(c.room)), "%v", c.axis)
	}
}

func TestEveryAxisHasTwoLabels(t *testing.T) {
	for low := 0.0; low < 12; low += 0.37 {
		for span := math.Log10(2); span < 3000; span *= 1.3 {
			for room := 2; room < 14; room++ {
				assert.GreaterOrEqual(t, len(axis{low, low + span}.ticks(room)), 2, "from %g over %g in %d", low, span, room)
			}
		}
	}
}

func TestMinorTicksDivideTheMajorOnes(t *testing.T) {
	assert.Len(t, axis{0, 3}.minorTicks(8), 3*8)
	assert.Len(t, axis{0, 1000}.minorTicks(5), 11)
	assert.Len(t, axis{0, 20}.minorTicks(4), 21)
}
