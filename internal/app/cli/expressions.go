package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/internal/app/questions"
)

func limitCommand() command {
	return questionCommand("limit", command{
		usage: "EXPR…",
		details: `At infinity the variable is an integer, and at a point it is real. The expression
may be negative, an infinite series or a recurrence.`,
		examples: []string{
			`limit '(1 + 1/n)^n'`,
			`limit '√(n+1) − √n' --terms 3`,
			`limit 'x sin(1/x)' --var x`,
			`limit '\lim_{x\to 0} (1 - \cos x)/x^2'`,
			`limit 'sum(1/k^2, k, 1, inf)'`,
			`limit 'T(n) = 2T(n/2) + n'`,
		},
		flags: []flag{{name: "terms", value: "K", help: "also give the first K terms of the expansion"}},
	})
}

func compareCommand() command {
	return questionCommand("compare", command{
		usage: "F G…",
		details: `Gives the strongest of o, Θ, ω, O and Ω that holds of F against G.
Three or more are ranked. In a pipe and at the prompt, write them as F ; G.`,
		examples: []string{
			`compare 'log n/n' '1/√n'`,
			`compare 'n log n ; log(n!)'`,
			`compare 'n^2' 'n log n' 'log(n!)' '2^n' '√n'`,
			`compare 'nd' 'n² + d²' --var n,d`,
		},
		run: runCompare,
	})
}

// runCompare takes its arguments for one list, unless they are lists themselves.
func runCompare(ctx context.Context, in *invocation) error {
	isList := func(text string) bool { return len(questions.Split(text, ';')) > 1 }
	in.args = slices.DeleteFunc(in.args, func(arg string) bool { return arg == ";" })
	if len(in.args) > 1 && !slices.ContainsFunc(in.args, isList) {
		in.args = []string{strings.Join(in.args, " ; ")}
	}
	return runQuestion(ctx, in)
}

func claimCommand() command {
	return questionCommand("claim", command{
		usage: "STATEMENT…",
		details: `Tests each link of a chain, and says what is true in place of a false one.
= with a class, ≪, ≲, ≍, ~ and → have their usual meaning; <, ≤ and = without a
class are meant for all large n. The exit code is 1 unless the claim is true.`,
		examples: []string{
			`claim 'n log n = O(n^2)'`,
			`claim '(1+1/n)^n = e - e/(2n) + O(1/n^2)'`,
			`claim '√n ≪ n/log n ≲ n'`,
			`claim 'log(1+ε) ~ ε' --as 'ε -> 0'`,
		},
	})
}

func evalCommand() command {
	return questionCommand("eval", command{
		usage:   "EXPR --n N",
		details: `Every printed digit is proved. Without --n, the values are put in and n stays free.`,
		examples: []string{
			`eval 'log n/√n' --n 10^4`,
			`eval 'n!' --n 1e9 --digits 20`,
			`eval '√(2 log(1/δ))' --set δ=0.05`,
		},
	})
}

func parseCommand() command {
	return questionCommand("parse", command{
		usage: "EXPR…",
		details: `Plain text, Unicode, LaTeX and Python may be mixed. Where a reader could mean
something else, a note gives the other reading.`,
		examples: []string{
			`parse 1/2n`,
			`parse '$\beta_n = \frac{4L^2}{\mu n}$'`,
		},
		flags: sharedFlags("algorithm"),
	})
}
