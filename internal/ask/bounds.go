package ask

import "github.com/ratecheck/ratecheck/expr"

const (
	defaultBound  = "stability"
	expectedBound = "expected"
	wholeGap      = "none"
	customBound   = "custom"

	unspecifiedC = "The paper leaves the constant C unspecified, so the bound gives numbers only once C is set."
	restated     = "Checked only against restatements by others, not against the paper."
)

func unitLoss() requirement { return requirement{rangeName, expr.LessOrEqual, "1"} }

func boundTable() []bound {
	const (
		replaceOne = "replacing one training point changes the loss by at most βₙ"
		lossInM    = "the loss lies in [0, M]"
		lossInUnit = "the loss lies in [0, 1]"
	)
	return []bound{{
		Bound: Bound{
			Name:        defaultBound,
			Summary:     "the classical bound, from McDiarmid's inequality",
			Assumptions: []string{replaceOne, lossInM},
			Source:      "Bousquet and Elisseeff 2002, in the replace-one form of Mohri, Rostamizadeh and Talwalkar",
		},
		formula:  "beta + (2*n*beta + M)*sqrt(log(1/delta)/(2*n))",
		deciding: "sqrt(n)*beta",
		tail:     "sqrt(2*log(1/delta))*D",
	}, {
		Bound: Bound{
			Name:        "leave-one-out",
			Summary:     "the same bound, for the removal of a point",
			Assumptions: []string{"removing one training point changes the loss by at most βₙ", lossInM},
			Caveats:     []string{restated},
			Source:      "Bousquet and Elisseeff 2002, Theorem 12",
		},
		formula:  "2*beta + (4*n*beta + M)*sqrt(log(1/delta)/(2*n))",
		deciding: "sqrt(n)*beta",
		tail:     "sqrt(8*log(1/delta))*D",
	}, {
		Bound: Bound{
			Name:        expectedBound,
			Summary:     "the gap on average over the training sample",
			Assumptions: []string{replaceOne + ", at least on average"},
			Caveats:     []string{"It bounds the mean of the gap, and says nothing of any one sample."},
			Source:      "The expected gap equals the average stability, which is at most βₙ",
		},
		formula:  "beta",
		deciding: "beta",
		tail:     "D",
	}, {
		Bound: Bound{
			Name:        "fv18",
			Summary:     "vanishes for every rate that does, at the cost of a square root",
			Assumptions: []string{replaceOne, lossInUnit},
			Caveats:     []string{unspecifiedC},
			Source:      "Feldman and Vondrák 2018",
		},
		formula:  "C*(sqrt(beta) + 1/sqrt(n))*sqrt(log(1/delta))",
		deciding: "beta",
		tail:     "C*sqrt(log(1/delta))*sqrt(D)",
		requires: []requirement{unitLoss()},
	}, {
		Bound: Bound{
			Name:        "fv19",
			Summary:     "replaces the factor √n by two logarithms",
			Assumptions: []string{replaceOne, lossInUnit},
			Caveats:     []string{unspecifiedC},
			Source:      "Feldman and Vondrák 2019, Theorem 1.1",
		},
		formula:  "C*(beta*log(n)*log(n/delta) + sqrt(log(1/delta)/n))",
		deciding: "beta*log(n)^2",
		tail:     "C*D",
		requires: []requirement{unitLoss()},
	}, {
		Bound: Bound{
			Name:        "bkz20",
			Summary:     "replaces the factor √n by one logarithm",
			Assumptions: []string{replaceOne, lossInM},
			Caveats:     []string{unspecifiedC, "The paper's log x means max(log x, 1)."},
			Source:      "Bousquet, Klochkov and Zhivotovskiy 2020, Corollary 8",
		},
		formula:  "C*(beta*max(log(n), 1)*max(log(1/delta), 1) + M*sqrt(max(log(1/delta), 1)/n))",
		deciding: "beta*log(n)",
		tail:     "C*max(log(1/delta), 1)*D",
	}, {
		Bound: Bound{
			Name:    wholeGap,
			Summary: "no bound: the formula is the whole gap, as a VC bound is",
			Caveats: []string{"Whether the formula does bound the gap is up to its source."},
		},
		formula:  "beta",
		deciding: "beta",
		tail:     "D",
	}}
}
