package plot

import (
	"math"
	"strconv"
	"strings"

	"github.com/ratecheck/ratecheck/internal/text/glyph"
)

// slack absorbs the rounding of logarithms, so that log10(1000) counts as 3.
const slack = 1e-9

// axis is a logarithmic axis between two common logarithms.
type axis struct{ low, high float64 }

// tick is a labelled place on an axis, from 0 to 1. Its label is base, then power raised.
type tick struct {
	at          float64
	base, power string
}

func (a axis) span() float64 { return a.high - a.low }

// place returns how far along the axis a logarithm lies, from 0 to 1 if it is on it.
func (a axis) place(log float64) float64 { return (log - a.low) / a.span() }

func (a axis) holds(log float64) bool { return log >= a.low-slack && log <= a.high+slack }

// roundUp returns the least of 1, 2 and 5 times a power of ten that is at least x.
func roundUp(x float64) float64 {
	unit := math.Pow(10, math.Floor(math.Log10(x)))
	for _, factor := range [...]float64{1, 2, 5} {
		if factor*unit >= x*(1-slack) {
			return factor * unit
		}
	}
	return 10 * unit
}

// stride is the number of decades between two labels when there is room for so many intervals.
func (a axis) stride(room int) float64 { return max(1, roundUp(a.span()/float64(room))) }

// ticks returns round values that cut the axis into about room intervals. There are at least
// two, since one alone shows no scale.
func (a axis) ticks(room int) []tick {
	for ; ; room++ {
		if ticks := a.roundTicks(room); len(ticks) >= 2 {
			return ticks
		}
	}
}

func (a axis) roundTicks(room int) []tick {
	switch {
	case a.span() < 1-slack:
		return a.evenTicks(min(room, 6))
	case a.span()*3 <= float64(room) && a.span() < 2.5:
		return a.ticksAt(1, 1, 2, 5)
	default:
		return a.ticksAt(a.stride(room), 1)
	}
}

// ticksAt puts a tick at each mantissa of every stride-th decade.
func (a axis) ticksAt(stride float64, mantissas ...float64) []tick {
	var ticks []tick
	first := math.Floor(a.low / stride)
	for i := 0.0; i <= a.span()/stride+1; i++ {
		decade := (first + i) * stride
		for _, mantissa := range mantissas {
			if log := decade + math.Log10(mantissa); a.holds(log) {
				base, power := numeral(mantissa, int(decade), len(mantissas) > 1)
				ticks = append(ticks, tick{a.place(log), base, power})
			}
		}
	}
	return ticks
}

// evenTicks serves an axis shorter than a decade, on which powers of ten are too rare.
func (a axis) evenTicks(room int) []tick {
	decade := math.Floor(a.low + slack)
	low, high := math.Pow(10, a.low-decade), math.Pow(10, a.high-decade)
	step := roundUp((high - low) / float64(room))
	var ticks []tick
	for i := math.Ceil(low/step - slack); i*step <= high+slack; i++ {
		base, power := numeral(i*step, int(decade), true)
		ticks = append(ticks, tick{a.place(decade + math.Log10(i*step)), base, power})
	}
	return ticks
}

// minorTicks returns the places of the unlabelled ticks, or none where they would crowd.
func (a axis) minorTicks(room int) []float64 {
	var ticks []tick
	switch stride := a.stride(room); {
	case stride == 1:
		ticks = a.ticksAt(1, 2, 3, 4, 5, 6, 7, 8, 9)
	case roundUp(stride/2) == stride/2:
		ticks = a.ticksAt(stride/2, 1)
	default:
		ticks = a.ticksAt(stride/5, 1)
	}
	places := make([]float64, len(ticks))
	for i, t := range ticks {
		places[i] = t.at
	}
	return places
}

// numeral writes mantissa·10^decade, in plain digits if they are wanted and few.
func numeral(mantissa float64, decade int, plain bool) (base, power string) {
	const digits = 7
	if decade == 0 || decade == 1 || plain && decade >= -3 && decade <= 5 {
		return strconv.FormatFloat(mantissa*math.Pow10(decade), 'g', digits, 64), ""
	}
	power = strings.Replace(strconv.Itoa(decade), "-", "−", 1)
	if mantissa == 1 {
		return "10", power
	}
	return strconv.FormatFloat(mantissa, 'g', digits, 64) + "×10", power
}

// text writes the label with Unicode superscripts.
func (t tick) text() string {
	raised, _ := glyph.Raise(strings.Replace(t.power, "−", "-", 1)) // digits and a sign all have a small form
	return t.base + raised
}
