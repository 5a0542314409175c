package exam

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/course/question"
	"github.com/ratecheck/ratecheck/stability"
)

// bound returns the default bound with formulas put in for beta, n, delta and M.
func (d *drafter) bound(beta, n, delta, m string) string {
	return stability.Bounds()[0].Formula.Substitute(map[string]*expr.Expr{
		"beta": d.parse(beta), "n": d.parse(n), "delta": d.parse(delta), "M": d.parse(m),
	}).String()
}

func (d *drafter) stateBound(e *Exam) {
	e.bound = d.chain("gap = " + d.bound("beta_n", "n", "delta", "M"))
	e.preamble = d.say("An algorithm has uniform stability $beta_n$ if replacing one of its $n$ training points changes its loss at any " +
		"test point by at most $beta_n$. For a loss in $[0, M]$, with probability at least $1 - delta$, the true risk exceeds " +
		"the training risk by at most the following gap, in which the logarithm is natural:")
}

func (d *drafter) rateTable() task {
	t := task{title: "Which rates are enough?", ticked: true,
		intro: d.say("Let $M$ and $delta$ be fixed. Does the bound tend to $0$ as $n → +inf$?")}
	for _, rate := range d.rates() {
		t.parts = append(t.parts, d.yesOrNo(rate, "0.5", d.say("$beta_n = %s$", rate)))
	}
	return t
}

func (d *drafter) yesOrNo(rate, points string, prompt Text) Part {
	p := d.part(row{Question: question.Question{Kind: question.Vanishes, Rate: rate}, points: points}, prompt)
	p.Working = d.whyItVanishes(rate, p.answer)
	d.offer(&p, "yes", "no")
	return p
}

func (d *drafter) whyItVanishes(rate, answer string) Text {
	leading, limit := d.trend("sqrt(n)*("+rate+")", "n")
	conclusion := map[string]string{"yes": "so the bound vanishes", "no": "so the bound does not vanish"}[answer]
	if leading == limit {
		return d.say("$sqrt(n)*beta_n → %s$, which is not $0$, %s.", limit, conclusion)
	}
	return d.say("$sqrt(n)*beta_n ~ %s → %s$, %s.", leading, limit, conclusion)
}

func (d *drafter) gap(rate, n, delta, m, points string, prompt Text) Part {
	p := d.part(row{Question: question.Question{Kind: question.Gap, Rate: rate, N: n}, Settings: question.Settings{Delta: delta, M: m}, points: points}, prompt)
	p.Working = d.howTheGapComes(rate, n, delta, m)
	return p
}

func (d *drafter) howTheGapComes(rate, n, delta, m string) Text {
	beta := d.with(rate, "n", n)
	root := fmt.Sprintf("sqrt(log(1/(%s))/(2*(%s)))", delta, n)
	factor := fmt.Sprintf("2*(%s)*(%s) + %s", n, beta, m)
	return d.say("Here $beta_n %s$, $2*n*beta_n + M %s$ and $sqrt(log(1/delta)/(2*n)) %s$, so $gap %s$.",
		d.equals(beta), d.equals(factor), d.equals(root), d.equals(d.bound(beta, n, delta, m)))
}

func (d *drafter) numericGap() task {
	r := d.random
	delta, m := pick(r, "0.01", "0.02", "0.05", "0.1"), pick(r, "1", "2", "3")
	rate := fmt.Sprintf(pick(r, "%d/n", "%d/n", "log(n)/(%d*n)"), 2+r.below(5))
	n := pick(r, "2000", "4000", "5000", "8000", "10000", "20000", "50000")
	boundary := fmt.Sprintf(pick(r, "%d/sqrt(n)", "1/(%d*sqrt(n))"), 2+r.below(8))

	settles := d.part(row{
		Question: question.Question{Kind: question.Limit, Rate: d.bound(boundary, "n", delta, m)},
		points:   "1", topic: "the gap for the rate " + boundary,
	}, d.say("At which value does the gap settle for $beta_n = %s$ as $n → +inf$? Give three significant digits.", boundary))
	_, product := d.trend("sqrt(n)*"+boundary, "n")
	settles.Answer = d.say("$%s$", settles.number)
	settles.Working = d.say("Only one term does not tend to $0$, and $sqrt(n)*beta_n = %s$, so $gap → (%[1]s)*sqrt(2*log(1/delta)) %s$.",
		product, d.equals(settles.answer))

	return task{title: "The size of the gap", intro: d.say("Let $delta = %s$ and $M = %s$.", delta, m), parts: []Part{
		d.gap(rate, n, delta, m, "2", d.say("Compute the gap for $beta_n = %s$ at $n = %s$, to three significant digits.", rate, n)),
		settles,
	}}
}

func (d *drafter) schedule() task {
	r := d.random
	lipschitz := 1 + r.below(4)
	step := fmt.Sprintf(pick(r, "%s", "%s/sqrt(t)", "%s/t^(1/3)", "%s/t^(1/4)", "%s/t^(2/3)"), pick(r, "0.1", "0.2", "0.25", "0.5"))
	rate := d.algorithm("gd", fmt.Sprint("L=", lipschitz), "eta_t="+step)
	inT, _ := d.trend(d.with(rate, "n", "1"), "T")
	leading := d.simplified("(" + inT + ")/n")
	product := d.simplified("(" + inT + ")/sqrt(n)")

	growth := d.part(row{Question: question.Question{Kind: question.Schedule, Rate: rate}, points: "2"},
		d.say("How may $T$ grow with $n$ if the bound is to vanish? Give a condition that is necessary and sufficient."))
	growth.Working = d.say("For large $T$ the sum gives $beta_n ~ %s$. So $sqrt(n)*beta_n ~ %s$, which tends to $0$ exactly when $%s$.",
		leading, product, growth.answer)
	d.offer(&growth, strings.Replace(growth.answer, "o(", "O(", 1), "T = o(sqrt(n))", "T = o(n)", "T = o(n^2)")

	power := fmt.Sprintf("n^(%s)", pick(r, "1/3", "1/2", "2/3", "3/4", "3/2"))
	example := d.yesOrNo(d.with(rate, "T", power), "1", d.say("Does the bound vanish for $T = %s$?", power))

	return task{title: "How long may gradient descent run?", parts: []Part{growth, example, d.stepSize(lipschitz)},
		intro: d.say("On a convex, smooth and $L$-Lipschitz loss, $T$ steps of gradient descent with small enough step sizes "+
			"$eta_t$ have $beta_n = %s$. Let $L = %d$ and $eta_t = %s$.", d.algorithm("gd"), lipschitz, step)}
}

func (d *drafter) stepSize(lipschitz int) Part {
	steps := pick(d.random, "n", "n^2", "n^(3/2)", "n^(3/4)", "n^(2/3)")
	rate := d.algorithm("gd", fmt.Sprint("L=", lipschitz), "eta_t=n^(-alpha)", "T="+steps)
	p := d.part(row{Question: question.Question{Kind: question.Condition, Rate: rate}, points: "1"},
		d.say("Now take $T = %s$ steps of one size, $eta_t = n^(-alpha)$, instead. For which $alpha > 0$ does the bound vanish?", steps))
	product := d.simplified(fmt.Sprintf("2*%d^2*%s*n^(-alpha)/sqrt(n)", lipschitz, steps))
	p.Working = d.say("Now $sqrt(n)*beta_n ~ %s$, which tends to $0$ exactly when the exponent of $n$ is negative, that is when $%s$.", product, p.answer)
	d.offer(&p, strings.Replace(p.answer, ">", ">=", 1), strings.Replace(p.answer, ">", "<", 1), "alpha > 1/2", "alpha > 1")
	return p
}

// constant asks for a number that the key states as a limit, so that checking the key derives it again.
func (d *drafter) constant(limit, topic string, prompt Text) Part {
	return d.part(row{Question: question.Question{Kind: question.Limit, Rate: limit}, points: "1", topic: topic}, prompt)
}

func (d *drafter) meanRule() task {
	r := d.random
	size := fmt.Sprint(2 + r.below(4))
	n, delta := pick(r, "400", "800", "1200", "1800", "2500", "3200"), pick(r, "0.01", "0.05", "0.1")
	name, loss, m, slope := "mean-absolute", "absolute loss $abs(w - y)$", size, "by no more than that"
	if r.below(2) == 0 {
		name, loss, slope = "mean-squared", "squared loss $(w - y)^2$", "by at most $2*B$ times that"
		m, _ = d.value(size+"^2", exactDigits)
	}
	rate := d.algorithm(name, "B="+size)

	stable := d.constant("n*("+rate+")", "c in the mean rule's rate c/n",
		d.say("Bound how far one label moves the mean, and then the loss, to get $beta_n = c/n$. What is $c$?"))
	stable.Working = d.say("Replacing one label moves the mean by at most $B/n$, and the loss %s. So $beta_n = %s = %s/n$.",
		slope, d.algorithm(name), stable.answer)
	gap := d.gap(rate, n, delta, m, "2",
		d.say("Compute the gap at $n = %s$ for $delta = %s$, to three significant digits. Take for $M$ the largest possible loss.", n, delta))
	gap.Working = slices.Concat(d.say("The rate is $beta_n = %s/n$, and the largest loss is $M = %s$. ", stable.answer, m), gap.Working)

	return task{title: "The mean rule", parts: []Part{stable, gap},
		intro: d.say("Labels $y$ lie in $[0, B]$ with $B = %s$. A rule always predicts the mean $w$ of its $n$ training labels, and pays the %s.", size, loss)}
}

func (d *drafter) ermConstants() task {
	size, weight := 2+d.random.below(5), pick(d.random, "", "2*", "3*", "4*")
	loss := func(distance string) string { return weight + "(" + distance + ")^2" }

	mu := d.constant(fmt.Sprintf("n^2*(%s - 2*%s + %s)", loss("1 + 1/n"), loss("1"), loss("1 - 1/n")), "mu: the loss's second derivative",
		d.say("What is the largest $mu$ for which the loss is $mu$-strongly convex in $w$?"))
	mu.Working = d.say("The second derivative in $w$ is $%s$ everywhere, so $mu = %[1]s$.", mu.answer)

	lipschitz := d.constant(fmt.Sprintf("n*(%s - %s)", loss(fmt.Sprint(size)), loss(fmt.Sprint(size, " - 1/n"))), "L: the loss's steepest slope",
		d.say("What is the smallest $L$ for which the loss is $L$-Lipschitz in $w$?"))
	lipschitz.Working = d.say("The derivative $%s*(w - y)$ is largest in size at $abs(w - y) = %d$, so $L = %s$.", mu.answer, size, lipschitz.answer)

	rate := d.algorithm("erm", "mu="+mu.answer, "L="+lipschitz.answer)
	erm := d.constant("n*("+rate+")", "c in ERM's rate c/n",
		d.say("With these best constants, ERM has $beta_n = %s = c/n$. What is $c$?", d.algorithm("erm")))
	direct := weight + "(" + d.algorithm("mean-squared", fmt.Sprint("B=", size)) + ")"
	_, ratio := d.trend("("+rate+")/("+direct+")", "n")
	erm.Working = d.say("With $mu = %s$ and $L = %s$, $beta_n = %s = %s/n$. Here ERM is the mean rule, for which the direct argument "+
		"gives $%s$: the general theorem loses a factor of $%s$.", mu.answer, lipschitz.answer, rate, erm.answer, d.simplified(direct), ratio)

	return task{title: "The constants of ERM", parts: []Part{mu, lipschitz, erm},
		intro: d.say("Empirical risk minimisation (ERM) picks $w$ for the loss $%s$, with $w$ and $y$ in $[0, %d]$.", loss("w - y"), size)}
}
