package cli

import (
	"cmp"
	"context"

	"github.com/ratecheck/ratecheck/internal/show/render"
	"github.com/ratecheck/ratecheck/stability"
)

func checkCommand() command {
	return command{
		name:    "check",
		usage:   "RATE…",
		summary: "Does the bound vanish, and why?",
		details: `The default bound vanishes exactly when √n·βₙ → 0. Where parameters decide, the
answer gives the condition. "No" speaks of this bound, not of the algorithm.
The word "check" may be left out. With no rate, each line of a pipe is one.`,
		examples: []string{
			`'log n/√n'`,
			`check --brief 1/n '1/√n' 'n^(-3/4)'`,
			`check 'n^-α log^b n' --assume 'b real'`,
			`check '1/√n' --bound bkz20`,
			`check --algorithm gd --set eta_t=c/t --set T=n^2`,
		},
		operands: formulaOperands,
		flags:    rateFlags(flag{name: "brief", help: "print one line for each rate, without the reasons"}),
		run:      runCheck,
	}
}

func runCheck(ctx context.Context, in *invocation) error {
	brief := in.has("json") || in.has("brief")
	return in.ask(ctx, nil, func(ctx context.Context, checker *stability.Checker, rate string) (render.Answer, error) {
		report, err := checker.Check(ctx, rate)
		if err != nil || brief {
			return render.Brief(report), err
		}
		return render.Check(report, checker.Explain(ctx, report)), nil
	})
}

func gapCommand() command {
	return command{
		name:    "gap",
		usage:   "RATE --n N…",
		summary: "How large is the gap?",
		details: `With probability at least 1 − δ, the true risk exceeds the training risk by at
most the gap. Every printed digit is proved. Each parameter needs a value.`,
		examples: []string{
			`gap 1/n --n 10^4`,
			`gap 'log n/n' --n 100 1e4 1e100 --delta 0.01 --digits 30`,
			`gap --algorithm mean-absolute --set B=2 --n 800`,
		},
		operands: formulaOperands,
		flags:    rateFlags(sizeFlag()),
		run:      runGap,
	}
}

func runGap(ctx context.Context, in *invocation) error {
	sizes, err := in.sizes()
	if err == nil && len(sizes) == 0 {
		err = in.missing("n")
	}
	return in.ask(ctx, err, func(ctx context.Context, checker *stability.Checker, rate string) (render.Answer, error) {
		return atEachSize(cmp.Or(rate, in.value("algorithm")), sizes, func(sizes ...string) (render.Answer, error) {
			report, err := checker.Gap(ctx, rate, sizes...)
			return render.Gap(report), err
		})
	})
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
