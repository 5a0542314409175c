package plot

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
)

// isVast reports whether a logarithm lies beyond what a chart of growth shows whole. 100! does not.
func isVast(log float64) bool {
	const mostDecades = 250
	return math.Abs(log) > mostDecades
}

// Growth is functions that are drawn side by side. They hold no name but Var, which tends to
// infinity, or to 0 from above.
type Growth struct {
	Var       string
	ToZero    bool
	Functions []*expr.Expr
}

// Grid returns the range up to an expression. If that is empty, the range is the default or, where
// a function such as 2ⁿ would leave the frame at once, a short one.
func (g Growth) Grid(ctx context.Context, to string, allowed time.Duration) (Grid, error) {
	grid, err := NewGrid(ctx, "", to)
	if err != nil || strings.TrimSpace(to) != "" {
		return grid, err
	}
	probe, cancel := context.WithTimeout(ctx, allowed)
	defer cancel()
	escapes := func(f *expr.Expr) bool {
		end := g.function(f).at(probe, grid.samples[len(grid.samples)-1])
		return end.isHole() || !end.isZero() && isVast(end.LogGap)
	}
	if slices.ContainsFunc(g.Functions, escapes) {
		return NewGrid(ctx, "1", "100")
	}
	return grid, nil
}

// Chart gives each function the style of its index. The remarks say where a curve is missing.
func (g Growth) Chart(ctx context.Context, grid Grid, allowed time.Duration) (chart Chart, remarks []string) {
	chart = Chart{From: grid.from, To: grid.to, Var: expr.Symbol(g.Var).Unicode(), ofGrowth: true}
	if g.ToZero {
		chart.Var = "1/" + chart.Var
	}
	chart.Caption = "The functions against " + chart.Var
	for i, f := range g.Functions {
		curve := Curve{Label: f.Unicode(), Style: Style(i), Points: sampleCurve(ctx, g.function(f), grid, allowed)}
		chart.Curves = append(chart.Curves, curve)
		if remark := describeHoles(curve.Label, chart.Var, curve.Points, grid); remark != "" {
			remarks = append(remarks, remark)
		} else if !curve.hasValues() {
			remarks = append(remarks, curve.Label+" has no values in this range.")
		}
	}
	return chart, remarks
}

func (g Growth) function(f *expr.Expr) function {
	return function{f, func(ctx context.Context, s sample) Point {
		x := s.expr()
		if g.ToZero {
			x = expr.Div(expr.Int(1), x)
		}
		value, err := eval.Value(ctx, f, map[string]*expr.Expr{g.Var: x}, Digits)
		if err == nil {
			return pointOf(s, value)
		}
		_, undefined := errors.AsType[*eval.UndefinedError](err)
		return holeAt(ctx, s, undefined)
	}}
}
