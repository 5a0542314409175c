package api

import (
	"context"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/show/plot"
	"github.com/ratecheck/ratecheck/stability"
)

// size is the room for a picture, in pixels.
type size struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}

type chartRequest struct {
	query
	size
	Alpha string `json:"alpha"`
	To    string `json:"to"`
	// Off lists the ids of the curves that are switched off.
	Off []string `json:"off"`
}

// The kinds of chart, each of which has its own controls on the page.
const (
	gapChart    = "gap"
	growthChart = "growth"
	noChart     = "none"
)

type chartAnswer struct {
	Kind string `json:"kind"`
	// Chart is nil if there is nothing to draw.
	Chart *chart `json:"chart,omitempty"`
	// Note says why something is not drawn, or which values the chart has chosen. Suggestion gives
	// values that the user could set.
	Note       string `json:"note"`
	Suggestion string `json:"suggestion"`
}

type chart struct {
	plot.Figure
	Caption string        `json:"caption"`
	Legend  []legendEntry `json:"legend"`
}

type legendEntry struct {
	ID     string     `json:"id"`
	Style  plot.Style `json:"style"`
	Swatch string     `json:"swatch"`
	Label  string     `json:"label"`
	Math   string     `json:"math"`
	// Alias stands for a formula that may be of any length, and is typeset in the report.
	Alias   string            `json:"alias,omitempty"`
	Verdict stability.Verdict `json:"verdict"`
	Words   string            `json:"words"`
}

func (e *Engine) chart(ctx context.Context, request chartRequest) chartAnswer {
	answer := chartAnswer{Kind: gapChart}
	asked, err := request.questions()
	switch {
	case err != nil:
	case asked[0].OfRate:
		err = e.chartGaps(ctx, request, &answer)
	case asked[0].Name == "compare":
		answer.Kind = growthChart
		err = chartGrowth(ctx, request, &answer)
	default:
		answer.Kind = noChart
	}
	if err != nil {
		answer.note("No chart: " + ask.Reword(err, control))
	}
	return answer
}

func (a *chartAnswer) note(sentence string) {
	if !strings.Contains(a.Note, sentence) {
		a.Note = strings.TrimSpace(a.Note + " " + sentence)
	}
}

func (a *chartAnswer) draw(picture plot.Chart, grid plot.Grid, legend []legendEntry, room size) {
	const smallest, largest = 200, 4000
	figure := picture.Figure(grid, min(max(room.Width, smallest), largest), min(max(room.Height, smallest), largest))
	a.Chart = &chart{figure, picture.Caption, legend}
}

// askForValues says which names a curve lacks, and suggests values that the assumptions allow.
func (a *chartAnswer) askForValues(ctx context.Context, reading *stability.Reading, names []string) {
	shown := make([]string, len(names))
	for i, name := range names {
		shown[i] = expr.Symbol(name).Unicode()
	}
	a.note("A curve needs a value for " + strings.Join(shown, ", ") + ".")
	a.Suggestion = allowedValues(ctx, reading, names...)
}

// allowedValues returns definitions such as “L = 1; α = 1/4”, or nothing if it finds none.
func allowedValues(ctx context.Context, reading *stability.Reading, names ...string) string {
	values, found := ask.AllowedValues(ctx, reading, names)
	if !found {
		return ""
	}
	definitions := make([]string, len(names))
	for i, name := range names {
		definitions[i] = expr.Symbol(name).Unicode() + " = " + values[name].Unicode()
	}
	return joinList(definitions...)
}

// isOpen reports whether e stands for many functions, whatever values its parameters get.
func isOpen(e *expr.Expr) bool {
	return e.Any(func(node *expr.Expr) bool {
		return node.Op().IsClass() || node.Op() == expr.OpSequence && e.Has(node.Name())
	})
}

// namesBut returns the free names of e in order, less some.
func namesBut(e *expr.Expr, unwanted ...string) []string {
	return slices.DeleteFunc(slices.Sorted(slices.Values(e.Names())), func(name string) bool { return slices.Contains(unwanted, name) })
}
