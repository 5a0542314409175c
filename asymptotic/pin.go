package asymptotic

import (
	"slices"

	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// pinCount is the number of points at which a dense wobble is pinned, one after the other.
const pinCount = 8

// pinning replaces a dense wobble by a point plus something that fades, which is what it does
// along some subsequence.
type pinning struct {
	*wobble
	density
	held       bool
	value, cos exact.Const
}

// pin returns what stands for w in this scene. Only wobbles that are free of each other are
// held at the same time.
func (r *reader) pin(w *wobble, d density) pinning {
	if at := slices.IndexFunc(r.pins, func(p pinning) bool { return p.wobble == w }); at >= 0 {
		return r.pins[at]
	}
	result := pinning{wobble: w, density: d, value: w.value, cos: w.cos}
	if !d.dense {
		return result
	}
	held := 0
	result.held = r.point > 0 && len(r.pins) >= r.skipped
	for _, other := range r.pins {
		if other.held {
			held++
			result.held = result.held && r.independent(d, other.density)
		}
	}
	if result.held {
		// Later wobbles move through the points at other speeds, so that differences show.
		value, cos := pinPoint(w.kind, (r.point-1)*(held+1)%pinCount)
		result.value, result.cos = r.Field.Add(value, r.Field.Fading()), r.Field.Add(cos, r.Field.Fading())
	}
	r.pins = append(r.pins, result)
	return result
}

func (e *engine) independent(a, b density) bool {
	logN := e.IteratedLog(1).Raised(exact.Int(1))
	return e.CompareGrowth(a.pace, b.pace) != 0 && e.CompareGrowth(a.pace, logN) > 0 && e.CompareGrowth(b.pace, logN) > 0
}

// pinPoint returns a point of [0, 1] for a fraction, and a rational point of the circle for an angle.
func pinPoint(kind wobbleKind, i int) (value, cos exact.Const) {
	if kind == fractional {
		return exact.Ratio([pinCount]int{12, 0, 24, 6, 18, 3, 21, 8}[i], 24), cos
	}
	return exact.Ratio([pinCount]int{5, -5, 0, 0, 3, -4, -3, 4}[i], 5), exact.Ratio([pinCount]int{0, 0, 5, -5, 4, 3, -4, -3}[i], 5)
}
