package cli

func minimizeCommand() command {
	return questionCommand("minimize", command{
		usage: "EXPR --over NAME",
		details: `Two powers have an exact optimum. Otherwise the answer is a choice with the best
order as n grows. --assume may bound the name. Beside --algorithm, EXPR is the
training error, and the gap is added to it. With --bound or --training, EXPR is
a stability rate, and its gap is what counts.`,
		examples: []string{
			`minimize 'D/η + ηGT' --over η`,
			`minimize 'exp(-T) + T/n' --over T`,
			`minimize 'R²/(ηT)' --algorithm gd --set eta_t=η --over T`,
			`minimize '1/(λn)' --bound expected --training λ --over λ`,
		},
	})
}
