package plot

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/stability"
)

// Digits is the precision that a Checker needs for smooth curves.
const Digits = 4

// ExamRates returns the six rates of the classic exam question, which are drawn by default.
func ExamRates() []string {
	return []string{"1/n", "1/√n", "log n/n", "n^(-3/4)", "1/log n", "log n/√n"}
}

// Trace is a rate with its verdict and its curve.
type Trace struct {
	Report *stability.CheckReport
	// Remark says where the curve is missing and why; empty if it is whole.
	Remark string

	points  []Point
	ceiling Curve
	caption string
}

// NewTrace checks a rate and computes its curve. Gaps that it has not reached in the time allowed
// are left out, with a remark. If the rate has a verdict but its gap is no number, as for
// O(1/n), the error comes with a Trace that holds only the Report.
func NewTrace(ctx context.Context, checker *stability.Checker, rate string, grid Grid, allowed time.Duration) (Trace, error) {
	report, err := checker.Check(ctx, rate)
	if err != nil {
		return Trace{}, err
	}
	curve, err := checker.Curve(ctx, rate)
	if err != nil {
		return Trace{Report: report}, err
	}
	t := Trace{Report: report, caption: caption(curve), points: sampleCurve(ctx, gapOf(curve), grid, allowed)}
	t.ceiling = traceCeiling(ctx, curve, grid, allowed)
	t.Remark = describeHoles(Label(report), report.Var, t.points, grid)
	return t, ctx.Err()
}

func traceCeiling(ctx context.Context, curve *stability.Curve, grid Grid, allowed time.Duration) Curve {
	ceiling := Curve{Label: "M = " + curve.M.Unicode()}
	samples := grid.samples
	if !curve.M.Has(curve.Var) {
		samples = []sample{{n: samples[0].n, log: grid.from}, {n: samples[0].n, log: grid.to}}
	} else {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, allowed)
		defer cancel()
	}
	for _, s := range samples {
		if m, err := eval.Value(ctx, curve.M, map[string]*expr.Expr{curve.Var: s.expr()}, Digits); err == nil && m.Sign() > 0 {
			ceiling.Points = append(ceiling.Points, pointOf(s, m))
		}
	}
	return ceiling
}

func caption(curve *stability.Curve) string {
	bound := "the " + curve.Bound.Name + " bound"
	if curve.Bound.Deciding == nil {
		bound = "the bound " + curve.Bound.Formula.Unicode()
	}
	if curve.Setting == "" {
		return "Gap under " + bound
	}
	return fmt.Sprintf("Gap under %s (%s)", bound, curve.Setting)
}

// describeHoles names the first gap that exists but is not drawn. A rate with no value at some
// n needs no words.
func describeHoles(label, variable string, points []Point, grid Grid) string {
	first := slices.IndexFunc(points, func(p Point) bool { return p.isHole() && p.Text != noValue })
	if first < 0 {
		return ""
	}
	for first > 0 && grid.samples[first].label == "" {
		first--
	}
	return fmt.Sprintf("The curve of %s is incomplete from about %s = %s on, where its values are too costly to prove.",
		label, variable, grid.samples[first].label)
}

// Label is the name of a rate in a legend.
func Label(report *stability.CheckReport) string { return report.Expr.Unicode() }

// Words is the verdict as a legend gives it. It warns where the picture suggests the opposite.
func (t Trace) Words() string {
	switch {
	case t.Report.Verdict == stability.No:
		return "does not vanish"
	case t.Report.Verdict != stability.Yes:
		return string(t.Report.Verdict)
	case t.looksStuck():
		return "vanishes further out"
	default:
		return "vanishes"
	}
}

// looksStuck reports whether the curve ends above M, or higher than it starts.
func (t Trace) looksStuck() bool {
	heights := Curve{Points: t.points}.heights()
	if len(heights) == 0 || t.points[len(t.points)-1].isZero() {
		return false
	}
	return heights[len(heights)-1] > min(heights[0], t.ceiling.finalHeight())
}

// NewChart starts an empty chart.
func NewChart(grid Grid) Chart { return Chart{From: grid.from, To: grid.to, Var: "n"} }

// Add draws one more curve. The first also gives the chart its caption and its line at M.
func (c *Chart) Add(t Trace, style Style) {
	if len(c.Curves) == 0 {
		c.Var, c.Caption, c.Ceiling = t.Report.Var, t.caption, t.ceiling
	}
	c.Curves = append(c.Curves, Curve{Label: Label(t.Report), Verdict: t.Words(), Style: style, Points: t.points})
}
