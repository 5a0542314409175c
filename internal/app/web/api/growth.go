package api

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/show/plot"
)

// chartGrowth draws the functions of a comparison or a ranking.
func chartGrowth(ctx context.Context, request chartRequest, answer *chartAnswer) error {
	checker, err := request.withoutBound().checker(0, control)
	if err != nil {
		return err
	}
	asker := (*ask.Checker)(checker)
	list, err := asker.ReadList(request.Rate)
	if err != nil {
		return err
	}
	ranking, err := asker.Rank(ctx, list)
	if err != nil {
		return err
	}
	if err := checkDrawable(ranking); err != nil {
		return err
	}
	if names := namesBut(ranking.Expr, ranking.Var); len(names) > 0 {
		answer.askForValues(ctx, &ranking.Reading, names)
		return nil
	}
	growth := plot.Growth{Var: ranking.Var, ToZero: ranking.Towards.Point != nil}
	for _, f := range ranking.Functions {
		reading, err := asker.Parse(ctx, list.About(f))
		if err != nil {
			return err
		}
		growth.Functions = append(growth.Functions, reading.Expr)
	}
	grid, err := growth.Grid(ctx, request.To, timePerCurve)
	if err != nil {
		return err
	}
	picture, remarks := growth.Chart(ctx, grid, timePerCurve)
	for _, remark := range remarks {
		answer.note(remark)
	}
	var legend []legendEntry
	var shown []plot.Curve
	for i, curve := range picture.Curves {
		curve.Verdict = place(ranking.Ranks, i)
		entry := legendEntry{ID: "f" + strconv.Itoa(i+1), Style: curve.Style, Swatch: curve.Style.Swatch(),
			Label: curve.Label, Math: growth.Functions[i].MathML(), Words: curve.Verdict}
		if legend = append(legend, entry); !slices.Contains(request.Off, entry.ID) {
			shown = append(shown, curve)
		}
	}
	picture.Curves = shown
	answer.draw(picture, grid, legend, request.size)
	return nil
}

func checkDrawable(ranking *ask.RankReport) error {
	towards := ranking.Towards
	switch {
	case len(ranking.Others) > 0 || towards.Point != nil && (!towards.Point.Equal(expr.Int(0)) || towards.Side < 0):
		return errors.New("it takes one variable, which tends to infinity or to 0 from above")
	case len(ranking.Functions) > plot.MaxCurves:
		return fmt.Errorf("it holds up to %d functions", plot.MaxCurves)
	case isOpen(ranking.Expr):
		return errors.New("a class or an unknown sequence has no one curve")
	}
	return nil
}

// place words the proved rank of a function, which the picture may not show yet.
func place(ranks []int, i int) string {
	if ranks == nil {
		return "not ranked"
	}
	switch highest := slices.Max(ranks); {
	case highest == 1:
		return "same order"
	case ranks[i] == 1:
		return "smallest order"
	case ranks[i] == highest:
		return "largest order"
	}
	return "rank " + strconv.Itoa(ranks[i])
}
