package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/ratecheck/ratecheck/internal/app/flags"
	"github.com/ratecheck/ratecheck/internal/show/plot"
	"github.com/ratecheck/ratecheck/internal/show/render"
	"github.com/ratecheck/ratecheck/stability"
)

// timeForCurves bounds the wait for rates whose values are costly.
const timeForCurves = 1500 * time.Millisecond

func plotCommand() command {
	return command{
		name:    "plot",
		usage:   "[RATE…]",
		summary: "What does the gap look like?",
		details: `Draws the gap against n on log-log axes, in the terminal or as an SVG for
slides. With no rate it draws the six exam rates. Each parameter needs a value.`,
		examples: []string{
			`plot`,
			`plot 'log^3 n/n^0.51' '1/√n' --to 10^1500`,
			`plot --bound bkz20 --set C=1 --out gap.svg`,
		},
		operands: formulaOperands,
		flags: flags.List{
			{Name: "out", Value: "FILE.svg", Help: "write a picture to this file; - for standard output", Path: true},
			{Name: "force", Help: "replace the file even if it is not an earlier plot"},
			{Name: "from", Value: "N", Help: "the first n (" + plot.DefaultFrom + ")"},
			{Name: "to", Value: "N", Help: "the last n (" + plot.DefaultTo + ")"},
		}.With("algorithm", "bound", "delta", "M").WithSettings(),
		run: runPlot,
	}
}

func runPlot(ctx context.Context, in *invocation) error {
	out := in.value("out")
	if in.has("out") && out != "-" && !strings.EqualFold(filepath.Ext(out), ".svg") {
		return in.usageError("--out writes SVG, so the name must end in .svg, and %q does not", out)
	}
	chart, remarks, err := in.chart(ctx)
	switch {
	case err != nil:
		return err
	case in.outcome == render.BadInput && (out != "" || len(chart.Curves) == 0):
		return nil // a slide that lacks a curve would pass for a whole one
	case out == "":
		in.print(chart.Text(plot.Terminal{Columns: in.style.Width, Colour: in.style.Colour}))
	case out == "-":
		in.print(chart.Slide())
	default:
		if err := chart.Save(out, in.has("force")); err != nil {
			return err
		}
		in.print("Wrote " + render.Printable(out) + ".\n")
	}
	for _, remark := range remarks {
		in.complain(render.Printable(remark) + "\n")
	}
	return nil
}

// chart traces each rate, and shows the errors of those that it cannot draw.
func (in *invocation) chart(ctx context.Context) (chart plot.Chart, remarks []string, err error) {
	rates, err := in.ratesToPlot()
	if err != nil {
		return chart, nil, err
	}
	settings, err := in.settings()
	if err != nil {
		return chart, nil, err
	}
	settings.Digits = plot.Digits
	checker, err := stability.New(settings)
	if err != nil {
		return chart, nil, err
	}
	grid, err := plot.NewGrid(ctx, in.value("from"), in.value("to"))
	if err != nil {
		return chart, nil, err
	}

	chart = plot.NewChart(grid)
	// All at once, so that several costly rates take no longer than one.
	traces, errs := make([]plot.Trace, len(rates)), make([]error, len(rates))
	var tracing sync.WaitGroup
	for i, rate := range rates {
		tracing.Go(func() { traces[i], errs[i] = plot.NewTrace(ctx, checker, rate.text, grid, timeForCurves) })
	}
	tracing.Wait()

	var complaints []string
	for i, rate := range rates {
		trace, err := traces[i], errs[i]
		switch {
		case ctx.Err() != nil:
			return chart, nil, ctx.Err()
		case err == nil:
			chart.Add(trace, plot.Style(i))
			in.record(render.Brief(trace.Report).Outcome())
			remarks = append(remarks, remarksOn(trace)...)
		case !slices.Contains(complaints, err.Error()): // a bound's missing constant fails every rate alike
			complaints = append(complaints, err.Error())
			in.show(render.Failure{Input: rate.text, Err: err, Place: in.place(rate)})
		}
	}
	in.hintAtQuotes(ctx, checker)
	return chart, slices.Compact(remarks), nil
}

func (in *invocation) ratesToPlot() ([]input, error) {
	if len(in.args) == 0 && !in.has("algorithm") {
		return slices.Collect(argumentInputs(plot.ExamRates())), nil
	}
	inputs, err := in.inputs()
	if err != nil {
		return nil, err
	}
	var rates []input
	for next := range inputs {
		if next.err != nil {
			return nil, next.err
		}
		if rates = append(rates, next); len(rates) > plot.MaxCurves {
			return nil, fmt.Errorf("one plot holds at most %d rates", plot.MaxCurves)
		}
	}
	if len(rates) == 0 {
		return nil, in.usageError("standard input holds no rate")
	}
	return rates, nil
}

// remarksOn returns what a picture cannot say about one of its curves.
func remarksOn(trace plot.Trace) []string {
	var remarks []string
	for _, note := range trace.Report.Notes {
		label := "Note: "
		if note.ChangesVerdict {
			label = "Warning: "
		}
		remarks = append(remarks, label+note.Text)
	}
	for _, warning := range append(slices.Clone(trace.Report.Warnings), trace.Remark) {
		if warning != "" {
			remarks = append(remarks, "Warning: "+warning)
		}
	}
	return remarks
}
