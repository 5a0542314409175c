package questions

import "github.com/ratecheck/ratecheck/internal/app/flags"

// All returns the table, in the order in which help and the page list it.
func All() []Question {
	sizes := flags.List{{Name: "n", Value: "N…", Help: "sample sizes, such as 100 10^4 1e100; repeatable"}}
	return []Question{{
		Name: "check", Usage: "RATE…", Summary: "Does the bound vanish, and why?",
		OfRate: true, answer: check,
		options: flags.List{{Name: "brief", Help: "print one line for each rate, without the reasons"}},
		Details: `The default bound vanishes exactly when √n·βₙ → 0. Where parameters decide, the
answer gives the condition. "No" speaks of this bound, not of the algorithm.
The word "check" may be left out. With no rate, each line of a pipe is one.`,
		Examples: []string{
			`'log n/√n'`,
			`check --brief 1/n '1/√n' 'n^(-3/4)'`,
			`check 'n^-α log^b n' --assume 'b real'`,
			`check '1/√n' --bound bkz20`,
			`check --algorithm gd --set eta_t=c/t --set T=n^2`,
		},
	}, {
		Name: "gap", Usage: "RATE --n N…", Summary: "How large is the gap?",
		OfRate: true, answer: gap, Needs: "n", Inputs: sizes,
		Details: `With probability at least 1 − δ, the true risk exceeds the training risk by at
most the gap. Every printed digit is proved. Each parameter needs a value.`,
		Examples: []string{
			`gap 1/n --n 10^4`,
			`gap 'log n/n' --n 100 1e4 1e100 --delta 0.01 --digits 30`,
			`gap --algorithm mean-absolute --set B=2 --n 800`,
		},
	}, {
		Name: "samples", Usage: "RATE --gap ε", Summary: "From which n on does the gap stay at or below ε?",
		OfRate: true, answer: samples, Needs: "gap",
		Inputs: flags.List{{Name: "gap", Value: "ε", Help: "the largest gap that will do, or a name for it"}},
		Details: `The answer is the exact n, even where the gap rises before it falls, or "never".
With a name for the gap, it is how n grows as that tends to 0.`,
		Examples: []string{
			`samples 1/n --gap 0.01`,
			`samples --algorithm erm --set L=4 --set mu=2 --gap 0.1`,
			`samples 'sqrt(log(H/δ)/(2n))' --bound none --gap ε`,
		},
	}, {
		Name: "solve", Usage: "RATE --for T", Summary: "How may T grow with n?",
		OfRate: true, answer: solve,
		Inputs: flags.List{{Name: "for", Value: "NAME", Help: "the unknown (the step count, or the only parameter); repeatable"}},
		Details: `Finds the condition on an unknown under which the bound vanishes, with an example
that works and one that does not. T and a sum's upper limit count steps, so they
are at least 1. Any other unknown is a positive sequence.`,
		Examples: []string{
			`solve '2L²ηT/n' --for T`,
			`solve --algorithm sgd --set 'eta_t=c/√t' --for T`,
			`solve '1/(λn)' --for λ`,
		},
	}, {
		Name: "minimize", Usage: "EXPR --over NAME", Summary: "Which value of a parameter is best, and what does it give?",
		OfRate: true, AddsToAlgorithm: true, answer: minimize, Needs: "over",
		Inputs: flags.List{
			{Name: "over", Value: "NAME", Help: "the name to choose; repeatable"},
			{Name: "training", Value: "EXPR", Help: "a training error, to add to the gap of the rate"},
		},
		Details: `Two powers have an exact optimum. Otherwise the answer is a choice with the best
order as n grows. --assume may bound the name. Beside --algorithm, EXPR is the
training error, and the gap is added to it. With --bound or --training, EXPR is
a stability rate, and its gap is what counts.`,
		Examples: []string{
			`minimize 'D/η + ηGT' --over η`,
			`minimize 'exp(-T) + T/n' --over T`,
			`minimize 'R²/(ηT)' --algorithm gd --set eta_t=η --over T`,
			`minimize '1/(λn)' --bound expected --training λ --over λ`,
		},
	}, {
		Name: "limit", Usage: "EXPR…", Summary: "What are its limit and its leading term?",
		Directed: true, answer: limit,
		options: flags.List{{Name: "terms", Value: "K", Help: "also give the first K terms of the expansion"}},
		Details: `At infinity the variable is an integer, and at a point it is real. The expression
may be negative, an infinite series or a recurrence.`,
		Examples: []string{
			`limit '(1 + 1/n)^n'`,
			`limit '√(n+1) − √n' --terms 3`,
			`limit 'x sin(1/x)' --var x`,
			`limit '\lim_{x\to 0} (1 - \cos x)/x^2'`,
			`limit 'sum(1/k^2, k, 1, inf)'`,
			`limit 'T(n) = 2T(n/2) + n'`,
		},
	}, {
		Name: "compare", Usage: "F G…", Summary: "Which grows faster?",
		Directed: true, answer: compare,
		Details: `Gives the strongest of o, Θ, ω, O and Ω that holds of F against G.
Three or more are ranked. In a pipe and at the prompt, write them as F ; G.`,
		Examples: []string{
			`compare 'log n/n' '1/√n'`,
			`compare 'n log n ; log(n!)'`,
			`compare 'n^2' 'n log n' 'log(n!)' '2^n' '√n'`,
			`compare 'nd' 'n² + d²' --var n,d`,
		},
	}, {
		Name: "claim", Usage: "STATEMENT…", Summary: "Is this asymptotic statement true?",
		Directed: true, answer: claim,
		Details: `Tests each link of a chain, and says what is true in place of a false one.
= with a class, ≪, ≲, ≍, ~ and → have their usual meaning; <, ≤ and = without a
class are meant for all large n. The exit code is 1 unless the claim is true.`,
		Examples: []string{
			`claim 'n log n = O(n^2)'`,
			`claim '(1+1/n)^n = e - e/(2n) + O(1/n^2)'`,
			`claim '√n ≪ n/log n ≲ n'`,
			`claim 'log(1+ε) ~ ε' --as 'ε -> 0'`,
		},
	}, {
		Name: "eval", Usage: "EXPR --n N", Summary: "What is its value?",
		answer: value, Inputs: sizes,
		Details: `Every printed digit is proved. Without --n, the values are put in and n stays free.`,
		Examples: []string{
			`eval 'log n/√n' --n 10^4`,
			`eval 'n!' --n 1e9 --digits 20`,
			`eval '√(2 log(1/δ))' --set δ=0.05`,
		},
	}, {
		Name: "parse", Usage: "EXPR…", Summary: "How is it read?",
		answer: parse, options: flags.Shared("algorithm"),
		Details: `Plain text, Unicode, LaTeX and Python may be mixed. Where a reader could mean
something else, a note gives the other reading.`,
		Examples: []string{
			`parse 1/2n`,
			`parse '$\beta_n = \frac{4L^2}{\mu n}$'`,
		},
	}}
}
