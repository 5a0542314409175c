package cli

import (
	"context"

	"github.com/ratecheck/ratecheck/internal/show/render"
	"github.com/ratecheck/ratecheck/stability"
)

func solveCommand() command {
	return command{
		name:    "solve",
		usage:   "RATE --for T",
		summary: "How may T grow with n?",
		details: `Finds the condition on an unknown under which the bound vanishes, with an example
that works and one that does not. T and a sum's upper limit count steps, so they
are at least 1. Any other unknown is a positive sequence.`,
		examples: []string{
			`solve '2L²ηT/n' --for T`,
			`solve --algorithm sgd --set 'eta_t=c/√t' --for T`,
			`solve '1/(λn)' --for λ`,
		},
		operands: formulaOperands,
		flags:    rateFlags(flag{name: "for", value: "NAME", help: "the unknown (the step count, or the only parameter)"}),
		run:      runSolve,
	}
}

func runSolve(ctx context.Context, in *invocation) error {
	return in.ask(ctx, nil, func(ctx context.Context, checker *stability.Checker, rate string) (render.Answer, error) {
		report, err := checker.Solve(ctx, rate, in.value("for"))
		return render.Solve(report), err
	})
}
