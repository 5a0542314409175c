package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/internal/show/render"
	"github.com/ratecheck/ratecheck/stability"
)

func limitCommand() command {
	return command{
		name:    "limit",
		usage:   "EXPR…",
		summary: "What are its limit and its leading term?",
		details: `The variable runs through the positive integers. The expression may be negative.`,
		examples: []string{
			`limit '(1 + 1/n)^n'`,
			`limit '√(n+1) − √n' --terms 3`,
			`limit 'x sin(1/x)' --var x`,
		},
		operands: formulaOperands,
		flags:    expressionFlags(flag{name: "terms", value: "K", help: "also give the first K terms of the expansion"}),
		run:      runLimit,
	}
}

func runLimit(ctx context.Context, in *invocation) error {
	return in.ask(ctx, nil, func(ctx context.Context, checker *stability.Checker, text string) (render.Answer, error) {
		report, err := checker.Limit(ctx, text)
		return render.Limit(report), err
	})
}

func compareCommand() command {
	return command{
		name:    "compare",
		usage:   "F G",
		summary: "Which grows faster?",
		details: `Gives the strongest of o, Θ, ω, O and Ω that holds of F against G.
In a pipe and at the prompt, write the two as F ; G.`,
		examples: []string{
			`compare 'log n/n' '1/√n'`,
			`compare 'n log n ; log(n!)'`,
		},
		operands: formulaOperands,
		flags:    expressionFlags(),
		run:      runCompare,
	}
}

func runCompare(ctx context.Context, in *invocation) error {
	isPair := func(text string) bool { return len(splitOutsideBrackets(text, ';')) > 1 }
	args := slices.DeleteFunc(in.args, func(arg string) bool { return arg == ";" })
	switch {
	case len(args) < 2 || slices.ContainsFunc(args, isPair):
		in.args = args
	case len(args) == 2:
		in.args = []string{strings.Join(args, " ; ")}
	default:
		return in.usageError("compare takes two expressions, not %d; quote any that holds spaces", len(args))
	}
	return in.ask(ctx, nil, func(ctx context.Context, checker *stability.Checker, pair string) (render.Answer, error) {
		report, err := checker.Compare(ctx, pair, "")
		return render.Compare(report), err
	})
}

func evalCommand() command {
	return command{
		name:    "eval",
		usage:   "EXPR --n N",
		summary: "What is its value?",
		details: `Every printed digit is proved. An expression without n needs no --n.`,
		examples: []string{
			`eval 'log n/√n' --n 10^4`,
			`eval 'n!' --n 1e9 --digits 20`,
			`eval '√(2 log(1/δ))' --set δ=0.05`,
		},
		operands: formulaOperands,
		flags:    expressionFlags(sizeFlag()),
		run:      runEval,
	}
}

func runEval(ctx context.Context, in *invocation) error {
	sizes, err := in.sizes()
	if len(sizes) == 0 {
		sizes = []string{""}
	}
	return in.ask(ctx, err, func(ctx context.Context, checker *stability.Checker, text string) (render.Answer, error) {
		return atEachSize(text, sizes, func(sizes ...string) (render.Answer, error) {
			reports := make([]*stability.EvalReport, len(sizes))
			for i, size := range sizes {
				var err error
				if reports[i], err = checker.Eval(ctx, text, size); err != nil {
					return nil, err
				}
			}
			return render.Eval(reports...), nil
		})
	})
}

func parseCommand() command {
	return command{
		name:    "parse",
		usage:   "EXPR…",
		summary: "How is it read?",
		details: `Plain text, Unicode, LaTeX and Python may be mixed. Where a reader could mean
something else, a note gives the other reading.`,
		examples: []string{
			`parse 1/2n`,
			`parse '$\beta_n = \frac{4L^2}{\mu n}$'`,
		},
		operands: formulaOperands,
		flags:    append(expressionFlags(), sharedFlags("algorithm")...),
		run:      runParse,
	}
}

func runParse(ctx context.Context, in *invocation) error {
	return in.ask(ctx, nil, func(ctx context.Context, checker *stability.Checker, text string) (render.Answer, error) {
		reading, err := checker.Parse(ctx, text)
		return render.Parse(reading), err
	})
}
