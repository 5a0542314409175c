package cli

func checkCommand() command {
	return questionCommand("check", command{
		usage: "RATE…",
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
		flags: []flag{{name: "brief", help: "print one line for each rate, without the reasons"}},
	})
}

func gapCommand() command {
	return questionCommand("gap", command{
		usage: "RATE --n N…",
		details: `With probability at least 1 − δ, the true risk exceeds the training risk by at
most the gap. Every printed digit is proved. Each parameter needs a value.`,
		examples: []string{
			`gap 1/n --n 10^4`,
			`gap 'log n/n' --n 100 1e4 1e100 --delta 0.01 --digits 30`,
			`gap --algorithm mean-absolute --set B=2 --n 800`,
		},
	})
}

func samplesCommand() command {
	return questionCommand("samples", command{
		usage: "RATE --gap ε",
		details: `The answer is the exact n, even where the gap rises before it falls, or "never".
With a name for the gap, it is how n grows as that tends to 0.`,
		examples: []string{
			`samples 1/n --gap 0.01`,
			`samples --algorithm erm --set L=4 --set mu=2 --gap 0.1`,
			`samples 'sqrt(log(H/δ)/(2n))' --bound none --gap ε`,
		},
	})
}

func solveCommand() command {
	return questionCommand("solve", command{
		usage: "RATE --for T",
		details: `Finds the condition on an unknown under which the bound vanishes, with an example
that works and one that does not. T and a sum's upper limit count steps, so they
are at least 1. Any other unknown is a positive sequence.`,
		examples: []string{
			`solve '2L²ηT/n' --for T`,
			`solve --algorithm sgd --set 'eta_t=c/√t' --for T`,
			`solve '1/(λn)' --for λ`,
		},
	})
}
