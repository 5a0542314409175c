package cli

import (
	"context"

	"github.com/ratecheck/ratecheck/internal/show/render"
	"github.com/ratecheck/ratecheck/stability"
)

func samplesCommand() command {
	return command{
		name:    "samples",
		usage:   "RATE --gap ε",
		summary: "From which n on does the gap stay at or below ε?",
		details: `The answer is the exact n, even where the gap rises before it falls, or "never".`,
		examples: []string{
			`samples 1/n --gap 0.01`,
			`samples --algorithm erm --set L=4 --set mu=2 --gap 0.1`,
		},
		operands: formulaOperands,
		flags:    rateFlags(flag{name: "gap", value: "ε", help: "the largest gap that will do"}),
		run:      runSamples,
	}
}

func runSamples(ctx context.Context, in *invocation) error {
	var problem error
	if !in.has("gap") {
		problem = in.missing("gap")
	}
	return in.ask(ctx, problem, func(ctx context.Context, checker *stability.Checker, rate string) (render.Answer, error) {
		report, err := checker.Samples(ctx, rate, in.value("gap"))
		return render.Samples(report), err
	})
}
