package asymptotic

import (
	"slices"

	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// pinCount is the number of points at which a dense wobble is pinned, one after the other.
const pinCount = 8

// pinning replaces a dense wobble by a point plus something that fades, which is what it does
// along some subsequence. Over the reals one wobble meets its point exactly, which a second round
// of points tries.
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
			result.held = result.held && r.point <= pinCount && r.independent(d, other.density)
		}
	}
	if result.held {
		// Later wobbles move through the points at other speeds, so that differences show.
		result.value, result.cos = pinPoint(w.kind, (r.point-1)*(held+1)%pinCount)
		if r.point <= pinCount || result.value.Is(1) && w.kind == fractional {
			result.value, result.cos = r.Field.Add(result.value, r.Field.Fading()), r.Field.Add(result.cos, r.Field.Fading())
		}
	}
	r.pins = append(r.pins, result)
	return result
}

// independent holds over the reals whenever the paces differ: one goes round while the other hardly moves.
func (r *reader) independent(a, b density) bool {
	logN := r.IteratedLog(1).Raised(exact.Int(1))
	return r.CompareGrowth(a.pace, b.pace) != 0 && (r.continuous || r.CompareGrowth(a.pace, logN) > 0 && r.CompareGrowth(b.pace, logN) > 0)
}

// pinPoint returns a point of [0, 1] for a fraction, and a rational point of the circle for an angle.
func pinPoint(kind wobbleKind, i int) (value, cos exact.Const) {
	if kind == fractional {
		return exact.Ratio([pinCount]int{12, 0, 24, 6, 18, 3, 21, 8}[i], 24), cos
	}
	return exact.Ratio([pinCount]int{5, -5, 0, 0, 3, -4, -3, 4}[i], 5), exact.Ratio([pinCount]int{0, 0, 5, -5, 4, 3, -4, -3}[i], 5)
}
