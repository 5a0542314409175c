package api

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/show/plot"
	"github.com/ratecheck/ratecheck/parser"
	"github.com/ratecheck/ratecheck/stability"
)

// line is a curve of the gap that the page asks for.
type line struct {
	id, rate string
	style    plot.Style
	scene    scene
	// name stands in the legend while the rate cannot be read.
	name, alias string
}

func numbered(rates []string, s scene) []line {
	lines := make([]line, len(rates))
	for i, rate := range rates {
		lines[i] = line{id: strconv.Itoa(i + 1), rate: rate, style: plot.Style(i), scene: s, name: rate}
	}
	return lines
}

// chartGaps draws the user's rate among the six exam rates and the slider's power.
func (e *Engine) chartGaps(ctx context.Context, request chartRequest, answer *chartAnswer) error {
	s, err := newScene(ctx, request.settings, request.To)
	if err != nil {
		return err
	}
	plain, err := s.checker.Check(ctx, "0")
	if err != nil {
		return err
	}
	if plain.Bound.Deciding != nil && plain.Gap.Has("C") {
		constant := allowedValues(ctx, &plain.Reading, "C")
		if s, err = s.lend(constant); err != nil {
			return err
		}
		if answer.Suggestion = constant; constant != "" {
			answer.note("The paper leaves the constant C open, so the curves take " + constant + ".")
		}
	}
	lines := append(numbered(plot.ExamRates(), s),
		line{id: "alpha", rate: "n^(-" + request.Alpha + ")", style: plot.Dotted, scene: s, name: "n^(−α)"})
	for i, l := range lines {
		lines[i].rate = inVariable(l.rate, plain.Var)
	}
	own := line{id: "own", rate: request.Rate, style: plot.Dashed, scene: s, name: "your rate", alias: "yours"}
	e.drawGaps(ctx, append(lines, own.underSlider(ctx, request.Alpha, answer)), request.Off, request.size, answer)
	return nil
}

// inVariable writes a rate in n in another variable.
func inVariable(rate, variable string) string {
	if variable == "n" {
		return rate
	}
	reading, err := parser.Parse(rate)
	if err != nil {
		return rate
	}
	return reading.Expr.Substitute(map[string]*expr.Expr{"n": expr.Symbol(variable)}).String()
}

// underSlider gives an α in the rate the slider's value, where the settings allow that.
func (l line) underSlider(ctx context.Context, alpha string, answer *chartAnswer) line {
	reading, err := l.scene.checker.Parse(ctx, l.rate)
	switch {
	case err != nil || isBlank(alpha) || !reading.Parsed.Has("alpha") && !reading.Expr.Has("alpha"):
		return l
	case !reading.Expr.Has("alpha"):
		answer.note("Your α is set in “Values”, so the slider moves only the dotted curve.")
		return l
	}
	value := "α = " + alpha
	s, err := l.scene.lend(value)
	if err == nil {
		_, err = s.checker.Check(ctx, l.rate)
	}
	if err != nil {
		answer.note("The slider's " + value + " is not allowed here.")
		return l
	}
	answer.note("Your curve takes " + value + " from the slider.")
	answer.Suggestion = joinList(answer.Suggestion, value)
	l.scene, l.alias = s, "yours, "+strings.ReplaceAll(value, " ", "\u00a0")
	return l
}

func (e *Engine) drawGaps(ctx context.Context, lines []line, off []string, room size, answer *chartAnswer) {
	grid := lines[0].scene.grid
	picture := plot.NewChart(grid)
	var legend []legendEntry
	var lacking *stability.CheckReport
	for _, l := range lines {
		trace, err := e.traces.trace(ctx, l.scene, l.rate)
		legend = append(legend, l.entry(trace))
		switch {
		case trace.Report == nil || slices.Contains(off, l.id): // the report shows why a rate is bad
		case err == nil:
			picture.Add(trace, l.style)
			answer.note(trace.Remark)
		case len(parameters(trace.Report)) > 0 && !isOpen(trace.Report.Gap):
			lacking = trace.Report // the user's rate is the last, and lacks whatever the others do
		default:
			answer.note("No curve for " + plot.Label(trace.Report) + ": " + ask.Reword(err, control) + ".")
		}
	}
	if lacking != nil {
		answer.askForValues(ctx, &lacking.Reading, parameters(lacking))
	}
	answer.draw(picture, grid, legend, room)
}

func (l line) entry(trace plot.Trace) legendEntry {
	entry := legendEntry{ID: l.id, Style: l.style, Swatch: l.style.Swatch(), Label: l.name, Alias: l.alias, Words: "no verdict"}
	if report := trace.Report; report != nil {
		entry.Label, entry.Math = plot.Label(report), report.Expr.MathML()
		entry.Verdict, entry.Words = report.Verdict, trace.Words()
	}
	return entry
}

// parameters returns the names in the gap that have no value, not even by default.
func parameters(report *stability.CheckReport) []string {
	return namesBut(report.Gap, report.Var, "delta", "M")
}
