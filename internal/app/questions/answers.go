package questions

import (
	"cmp"
	"context"
	"strings"

	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/ask/tutor"
	"github.com/ratecheck/ratecheck/internal/show/render"
	"github.com/ratecheck/ratecheck/stability"
)

// worked shows a report, with its working unless the request is brief.
func worked[R any](ctx context.Context, r Request, report *R, err error, show func(*R) render.Answer, work func(context.Context, *R) []tutor.Step) (render.Answer, error) {
	switch {
	case err != nil:
		return nil, err
	case r.Brief:
		return show(report), nil
	}
	return render.Worked(show(report), work(ctx, report)), nil
}

func check(ctx context.Context, checker *stability.Checker, r Request) (render.Answer, error) {
	report, err := checker.Check(ctx, r.Text)
	if err != nil || r.Brief {
		return render.Brief(report), err
	}
	return render.Check(report, checker.Explain(ctx, report)), nil
}

func gap(ctx context.Context, checker *stability.Checker, r Request) (render.Answer, error) {
	sizes, err := r.Values.Sizes()
	if err != nil {
		return nil, err
	}
	return atEachSize(cmp.Or(r.Text, r.Values.Last("algorithm")), sizes, func(sizes ...string) (render.Answer, error) {
		report, err := checker.Gap(ctx, r.Text, sizes...)
		return worked(ctx, r, report, err, render.Gap, tutor.WorkGap)
	})
}

func samples(ctx context.Context, checker *stability.Checker, r Request) (render.Answer, error) {
	report, err := checker.Samples(ctx, r.Text, r.Values.Last("gap"))
	return worked(ctx, r, report, err, render.Samples, tutor.WorkSamples)
}

func solve(ctx context.Context, checker *stability.Checker, r Request) (render.Answer, error) {
	report, err := checker.Solve(ctx, r.Text, strings.Join(r.Values["for"], ","))
	return worked(ctx, r, report, err, render.Solve, tutor.WorkSolve)
}

func minimize(ctx context.Context, checker *stability.Checker, r Request) (render.Answer, error) {
	goal := stability.Goal{Over: strings.Join(r.Values["over"], ","), OfGap: r.Values.Last("bound") != "", Training: r.Values.Last("training")}
	report, err := checker.Minimize(ctx, r.Text, goal)
	return worked(ctx, r, report, err, render.Minimize, tutor.WorkMinimize)
}

func limit(ctx context.Context, checker *stability.Checker, r Request) (render.Answer, error) {
	report, err := checker.Limit(ctx, r.Text)
	return worked(ctx, r, report, err, render.Limit, tutor.WorkLimit)
}

// compare ranks, where the text holds three functions or more.
func compare(ctx context.Context, checker *stability.Checker, r Request) (render.Answer, error) {
	asker := (*ask.Checker)(checker)
	list, err := asker.ReadList(r.Text)
	if err != nil {
		return nil, err
	}
	if list.Count() > 2 {
		report, err := asker.Rank(ctx, list)
		return worked(ctx, r, report, err, render.Rank, tutor.WorkRank)
	}
	report, err := asker.Compare(ctx, list)
	return worked(ctx, r, report, err, render.Compare, tutor.WorkCompare)
}

func claim(ctx context.Context, checker *stability.Checker, r Request) (render.Answer, error) {
	report, err := checker.Claim(ctx, r.Text)
	return worked(ctx, r, report, err, render.Claim, tutor.WorkClaim)
}

func value(ctx context.Context, checker *stability.Checker, r Request) (render.Answer, error) {
	sizes, err := r.Values.Sizes()
	if err != nil {
		return nil, err
	}
	if len(sizes) == 0 {
		report, err := checker.Eval(ctx, r.Text, "")
		if err == nil {
			return render.Eval(report), nil
		}
		if formula := (*ask.Checker)(checker).Simplify(ctx, r.Text); formula != nil {
			return render.Formula(formula), nil
		}
		return nil, err
	}
	return atEachSize(r.Text, sizes, func(sizes ...string) (render.Answer, error) {
		reports := make([]*stability.EvalReport, len(sizes))
		for i, size := range sizes {
			var err error
			if reports[i], err = checker.Eval(ctx, r.Text, size); err != nil {
				return nil, err
			}
		}
		return render.Eval(reports...), nil
	})
}

func parse(ctx context.Context, checker *stability.Checker, r Request) (render.Answer, error) {
	reading, err := checker.Parse(ctx, r.Text)
	return render.Parse(reading), err
}

// atEachSize answers for all the sizes together or, if only some are at fault, one by one.
func atEachSize(text string, sizes []string, at func(sizes ...string) (render.Answer, error)) (render.Answer, error) {
	whole, wholeErr := at(sizes...)
	if wholeErr == nil || len(sizes) < 2 {
		return whole, wholeErr
	}
	parts, alike := make(render.Several, len(sizes)), true
	for i, size := range sizes {
		part, err := at(size)
		if err != nil {
			part = render.Failure{Input: text, Err: err}
		}
		parts[i], alike = part, alike && err != nil && err.Error() == wholeErr.Error()
	}
	if alike {
		return nil, wholeErr
	}
	return parts, nil
}
