package plot

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/stability"
)

// A function is what a curve shows: a formula, and the way to its point at one sample.
type function struct {
	formula *expr.Expr
	at      func(context.Context, sample) Point
}

func gapOf(curve *stability.Curve) function {
	return function{curve.Gap, func(ctx context.Context, s sample) Point { return gapAt(ctx, curve, s) }}
}

// sampleCurve returns a point for each sample of the grid, from left to right until time runs out.
//
// A proved value is costly. So the samples between two readouts are computed only where the
// curve bends or may oscillate, and elsewhere lie on the straight line.
func sampleCurve(ctx context.Context, f function, grid Grid, allowed time.Duration) []Point {
	deadline := time.Now().Add(allowed)
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	points := make([]Point, len(grid.samples))
	at := func(i int) Point {
		switch s := grid.samples[i]; {
		case points[i].Text != "":
		case time.Now().Before(deadline): // in WebAssembly, no timer interrupts a computation
			points[i] = f.at(ctx, s)
		default:
			points[i] = Point{LogN: s.log, LogGap: math.NaN(), Text: tooSlow}
		}
		return points[i]
	}

	anchors, smooth := grid.readouts(), !f.formula.Any(mayOscillate)
	straightAt := func(k int) bool {
		const tolerance = 0.01 // in decades
		k = min(max(k, 1), len(anchors)-2)
		before, here, after := at(anchors[k-1]), at(anchors[k]), at(anchors[k+1])
		return math.Abs(between(before, after, here.LogN).LogGap-here.LogGap) < tolerance
	}
	at(0)
	for k := 1; k < len(anchors); k++ {
		left, right := anchors[k-1], anchors[k]
		straight := smooth && len(anchors) > 2 && straightAt(k-1) && straightAt(k)
		for i := left + 1; i < right; i++ {
			if straight {
				points[i] = between(at(left), at(right), grid.samples[i].log)
			} else {
				at(i)
			}
		}
		at(right)
	}
	return points
}

func between(a, b Point, logN float64) Point {
	return Point{LogN: logN, LogGap: a.LogGap + (b.LogGap-a.LogGap)*(logN-a.LogN)/(b.LogN-a.LogN)}
}

func mayOscillate(e *expr.Expr) bool {
	switch e.Op() {
	case expr.OpSin, expr.OpCos, expr.OpTan, expr.OpFloor, expr.OpCeil:
		return true
	case expr.OpPow:
		hasMinus := func(e *expr.Expr) bool { return e.Op() == expr.OpNeg || e.Op() == expr.OpSub }
		return e.Arg(0).Any(hasMinus) && len(e.Arg(1).Names()) > 0
	default:
		return false
	}
}

// What a readout says in place of a gap.
const (
	noValue  = "no value"
	unproved = "not proved"
	tooSlow  = "not computed in time"
)

func (s sample) expr() *expr.Expr { return expr.Number(decimal.NewFromBigInt(s.n, 0)) }

func gapAt(ctx context.Context, curve *stability.Curve, s sample) Point {
	point, err := curve.At(ctx, s.expr())
	if err == nil && point.Gap.Sign() >= 0 {
		return pointOf(s, point.Gap)
	}
	_, undefined := errors.AsType[*stability.InputError](err)
	return holeAt(ctx, s, err == nil || undefined)
}

func holeAt(ctx context.Context, s sample, undefined bool) Point {
	hole := Point{LogN: s.log, LogGap: math.NaN(), Text: unproved}
	switch {
	case undefined:
		hole.Text = noValue
	case ctx.Err() != nil:
		hole.Text = tooSlow
	}
	return hole
}

// pointOf keeps −Inf for a true zero, since the logarithm of e^(−n) overflows as well.
func pointOf(s sample, value eval.Number) Point {
	log := value.Log10()
	if value.Sign() != 0 {
		log = min(max(log, -math.MaxFloat64), math.MaxFloat64)
	}
	return Point{LogN: s.log, LogGap: log, Text: value.String()}
}
