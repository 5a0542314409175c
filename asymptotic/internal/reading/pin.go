package reading

import (
	"slices"

	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// PinCount is the number of points at which a dense wobble is pinned, one after the other.
const PinCount = 8

// Pinning replaces a dense wobble by a point plus something that fades, which is what it does
// along some subsequence. Over the reals one wobble meets its point exactly, which a second round
// of points tries.
type Pinning struct {
	*Wobble
	density
	Held       bool
	value, cos exact.Const
}

// pin returns what stands for w in this scene. Only wobbles that are free of each other are
// held at the same time.
func (r *Reader) pin(w *Wobble, d density) Pinning {
	if at := slices.IndexFunc(r.Pins, func(p Pinning) bool { return p.Wobble == w }); at >= 0 {
		return r.Pins[at]
	}
	result := Pinning{Wobble: w, density: d, value: w.Value, cos: w.Cos}
	if !d.dense {
		return result
	}
	held := 0
	result.Held = r.Point > 0 && len(r.Pins) >= r.skipped
	for _, other := range r.Pins {
		if other.Held {
			held++
			result.Held = result.Held && r.Point <= PinCount && r.independent(d, other.density)
		}
	}
	if result.Held {
		// Later wobbles move through the points at other speeds, so that differences show.
		result.value, result.cos = pinPoint(w.Kind, (r.Point-1)*(held+1)%PinCount)
		if r.Point <= PinCount || result.value.Is(1) && w.Kind == fractional {
			result.value, result.cos = r.Field.Add(result.value, r.Field.Fading()), r.Field.Add(result.cos, r.Field.Fading())
		}
	}
	r.Pins = append(r.Pins, result)
	return result
}

// independent holds over the reals whenever the paces differ: one goes round while the other hardly moves.
func (r *Reader) independent(a, b density) bool {
	logN := r.IteratedLog(1).Raised(exact.Int(1))
	return r.CompareGrowth(a.Pace, b.Pace) != 0 && (r.Continuous || r.CompareGrowth(a.Pace, logN) > 0 && r.CompareGrowth(b.Pace, logN) > 0)
}

// pinPoint returns a point of [0, 1] for a fraction, and a rational point of the circle for an angle.
func pinPoint(kind WobbleKind, i int) (value, cos exact.Const) {
	if kind == fractional {
		return exact.Ratio([PinCount]int{12, 0, 24, 6, 18, 3, 21, 8}[i], 24), cos
	}
	return exact.Ratio([PinCount]int{5, -5, 0, 0, 3, -4, -3, 4}[i], 5), exact.Ratio([PinCount]int{0, 0, 5, -5, 4, 3, -4, -3}[i], 5)
}
