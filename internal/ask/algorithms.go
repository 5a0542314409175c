package ask

import "github.com/ratecheck/ratecheck/expr"

func algorithmTable() []algorithm {
	const (
		hardt      = "Hardt, Recht and Singer 2016"
		direct     = "Direct from the definition"
		labels     = "the labels lie in [0, B]"
		convex     = "the loss is convex, β-smooth and L-Lipschitz"
		shortSteps = "every step size ηₜ is at most 2/β"
		smoothness = "Here β is the smoothness constant, not the rate."
		stepSum    = "2*L^2/n*sum(eta_t, t, 1, T)"
		randomised = "The rate is proved in expectation over the algorithm's own randomness"
	)
	stepLimit := []requirement{{"eta_t", expr.LessOrEqual, "2/beta"}}
	return []algorithm{{
		Algorithm: Algorithm{
			Name:        "constant",
			Summary:     "a predictor that ignores the data",
			Assumptions: []string{"the predictor ignores the data"},
			Caveats:     []string{"It is perfectly stable, and learns nothing."},
			Source:      direct,
		},
		rate: "0",
	}, {
		Algorithm: Algorithm{
			Name:        "mean-squared",
			Summary:     "predict the mean label, under the squared loss",
			Assumptions: []string{labels},
			Source:      direct,
		},
		rate: "2*B^2/n",
		m:    "B^2",
	}, {
		Algorithm: Algorithm{
			Name:        "mean-absolute",
			Summary:     "predict the mean label, under the absolute loss",
			Assumptions: []string{labels},
			Source:      direct,
		},
		rate: "B/n",
		m:    "B",
	}, {
		Algorithm: Algorithm{
			Name:        "1nn",
			Summary:     "one nearest neighbour",
			Assumptions: []string{"the loss is the 0-1 loss"},
			Source:      direct,
		},
		rate:      "1",
		m:         "1",
		blindSpot: "The loss at a fresh random point changes only with a probability of order 1/n, which uniform stability cannot see.",
	}, {
		Algorithm: Algorithm{
			Name:        "erm",
			Summary:     "minimise a strongly convex training risk",
			Assumptions: []string{"the loss is μ-strongly convex and L-Lipschitz in the parameters"},
			Source:      "A standard consequence of strong convexity",
		},
		rate: "4*L^2/(mu*n)",
	}, {
		Algorithm: Algorithm{
			Name:        "gd",
			Summary:     "T steps of gradient descent on a convex loss",
			Assumptions: []string{convex, shortSteps},
			Caveats:     []string{smoothness},
			Source:      hardt,
		},
		rate:     stepSum,
		requires: stepLimit,
	}, {
		Algorithm: Algorithm{
			Name:        "sgd",
			Summary:     "T steps of stochastic gradient descent on a convex loss",
			Assumptions: []string{convex, shortSteps},
			Caveats:     []string{smoothness},
			Source:      hardt,
		},
		rate:      stepSum,
		requires:  stepLimit,
		onAverage: randomised,
	}, {
		Algorithm: Algorithm{
			Name:        "sgd-nonconvex",
			Summary:     "T steps of stochastic gradient descent on any smooth loss",
			Assumptions: []string{"the loss lies in [0, 1], and is β-smooth and L-Lipschitz", "the step sizes never rise, and ηₜ ≤ c/t"},
			Caveats:     []string{smoothness},
			Source:      hardt,
		},
		rate:      "(1 + 1/(beta*c))/(n - 1)*(2*c*L^2)^(1/(beta*c + 1))*T^(beta*c/(beta*c + 1))",
		m:         "1",
		requires:  []requirement{{"eta_t", expr.LessOrEqual, "c/t"}, unitLoss()},
		onAverage: randomised,
	}, {
		Algorithm: Algorithm{
			Name:        "sgd-strongly-convex",
			Summary:     "stochastic gradient descent on a strongly convex loss, for any number of steps",
			Assumptions: []string{"the loss is μ-strongly convex, β-smooth and L-Lipschitz on a bounded convex set", "each step is projected onto that set", "the step size is constant and at most 1/β"},
			Caveats:     []string{smoothness, restated},
			Source:      hardt + ", in the full version only, arXiv:1509.01240",
		},
		rate:      "2*L^2/(mu*n)",
		requires:  []requirement{{"eta_t", expr.LessOrEqual, "1/beta"}, {"mu", expr.LessOrEqual, "beta"}},
		onAverage: randomised,
	}, {
		Algorithm: Algorithm{
			Name:        "gd-drift",
			Summary:     "the expected gap that one gradient step opens",
			Bound:       expectedBound,
			Assumptions: []string{"the step, of size η, starts at a point that is independent of the data", "v is the trace of the covariance of one point's gradient"},
			Caveats:     []string{"It holds up to O(η²), and for one step only: the argument fails once data are reused."},
			Source:      "Roberts 2021, arXiv:2104.04874",
		},
		rate:      "eta*v/n",
		onAverage: "The rate is an expected gap, not a uniform stability",
	}}
}
