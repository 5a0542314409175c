package api

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/show/plot"
	"github.com/ratecheck/ratecheck/stability"
)

// size is the room for a picture, in pixels.
type size struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}

type chartRequest struct {
	settings
	size
	Rate  string `json:"rate"`
	Alpha string `json:"alpha"`
	To    string `json:"to"`
	// Off lists the ids of the curves that are switched off.
	Off []string `json:"off"`
}

type chartAnswer struct {
	// Chart is nil if the settings are bad.
	Chart *chart `json:"chart,omitempty"`
	// Note says why something is not drawn, and Suggestion gives values with which it would be.
	Note       string `json:"note"`
	Suggestion string `json:"suggestion"`
}

type chart struct {
	plot.Figure
	Caption string        `json:"caption"`
	Legend  []legendEntry `json:"legend"`
}

type legendEntry struct {
	ID      string            `json:"id"`
	Style   plot.Style        `json:"style"`
	Swatch  string            `json:"swatch"`
	Label   string            `json:"label"`
	Math    string            `json:"math"`
	Verdict stability.Verdict `json:"verdict"`
	Words   string            `json:"words"`
}

// line is a curve that the page asks for.
type line struct {
	id, rate string
	style    plot.Style
	// name stands in the legend while the rate cannot be read.
	name string
}

func numbered(rates []string) []line {
	lines := make([]line, len(rates))
	for i, rate := range rates {
		lines[i] = line{id: strconv.Itoa(i + 1), rate: rate, style: plot.Style(i), name: rate}
	}
	return lines
}

func (e *Engine) chart(ctx context.Context, request chartRequest) chartAnswer {
	scene, err := newScene(ctx, request.settings, request.To)
	if err != nil {
		return chartAnswer{Note: "No chart: " + err.Error()}
	}
	lines := append(numbered(plot.ExamRates()),
		line{id: "alpha", rate: "n^(-" + request.Alpha + ")", style: plot.Dotted, name: "n^(−α)"},
		line{id: "own", rate: request.Rate, style: plot.Dashed, name: "your rate"})
	return e.draw(ctx, scene, lines, request.Off, request.size)
}

func (e *Engine) draw(ctx context.Context, s scene, lines []line, off []string, room size) chartAnswer {
	const smallest, largest = 200, 4000
	var answer chartAnswer
	var legend []legendEntry
	var missing []string
	picture := plot.NewChart(s.grid)
	for _, l := range lines {
		trace, err := e.traces.trace(ctx, s, l.rate)
		legend = append(legend, l.entry(trace))
		switch {
		case trace.Report == nil || slices.Contains(off, l.id): // the report shows why a rate is bad
		case err == nil:
			picture.Add(trace, l.style)
			answer.Note = cmp.Or(answer.Note, trace.Remark)
		case lacksOnlyValues(trace.Report):
			missing = append(missing, parameters(trace.Report)...)
		default:
			answer.Note = "No curve for " + plot.Label(trace.Report) + ": " + err.Error()
		}
	}
	if len(missing) > 0 {
		slices.Sort(missing)
		missing = slices.Compact(missing)
		answer.Note = "A curve needs a value for " + strings.Join(missing, ", ") + "."
		answer.Suggestion = strings.Join(missing, " = 1; ") + " = 1"
	}
	figure := picture.Figure(s.grid, min(max(room.Width, smallest), largest), min(max(room.Height, smallest), largest))
	answer.Chart = &chart{figure, picture.Caption, legend}
	return answer
}

func (l line) entry(trace plot.Trace) legendEntry {
	entry := legendEntry{ID: l.id, Style: l.style, Swatch: l.style.Swatch(), Label: l.name, Words: "no verdict"}
	if report := trace.Report; report != nil {
		entry.Label, entry.Math = plot.Label(report), report.Expr.MathML()
		entry.Verdict, entry.Words = report.Verdict, trace.Words()
	}
	return entry
}

// lacksOnlyValues reports whether numbers for its parameters would make the gap a number.
func lacksOnlyValues(report *stability.CheckReport) bool {
	isOpen := func(e *expr.Expr) bool { return e.Op().IsClass() || e.Op() == expr.OpSequence }
	return len(parameters(report)) > 0 && !report.Gap.Any(isOpen)
}

// parameters returns the names in the gap that have no value, as people write them.
func parameters(report *stability.CheckReport) []string {
	var names []string
	for _, name := range report.Gap.Names() {
		if name != report.Var && name != "delta" && name != "M" {
			names = append(names, expr.Symbol(name).Unicode())
		}
	}
	return names
}
