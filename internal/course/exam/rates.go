package exam

import (
	"context"
	"fmt"
	"slices"

	"github.com/ratecheck/ratecheck/expr"
)

// Rates draws six different rates for a yes-or-no table, in explicit ASCII. Each side of 1/√n gets
// a near miss and a plain case, and two more are drawn from either side, so that counting is no help.
func Rates(seed uint64) []string {
	return (&drafter{ctx: context.Background(), random: &random{seed}, avoidsTwins: avoidsTwins(seed)}).rates()
}

func (d *drafter) rates() []string {
	for {
		if rates := drawRates(d.random); !d.avoidsTwins || !d.hasTwins(rates) {
			return rates
		}
	}
}

func (d *drafter) hasTwins(rates []string) bool {
	var earlier []*expr.Expr
	for _, rate := range rates {
		f := d.parse(rate)
		if d.err == nil && slices.ContainsFunc(earlier, func(g *expr.Expr) bool { return areTwins(d.ctx, f, g) }) {
			return true
		}
		earlier = append(earlier, f)
	}
	return false
}

func drawRates(r *random) []string {
	families := []func(*random) string{
		pick(r, logarithmBelow, powerJustBelow), pick(r, onTheBoundary, logarithmAbove), clearlyBelow, clearlyAbove,
	}
	for len(families) < 6 {
		families = append(families, pick(r, logarithmBelow, powerJustBelow, onTheBoundary, logarithmAbove, powerJustAbove, clearlyBelow))
	}
	var rates []string
	for _, draw := range families {
		rate := draw(r)
		for slices.Contains(rates, rate) {
			rate = draw(r)
		}
		rates = append(rates, rate)
	}
	shuffle(r, rates)
	return rates
}

// The families only aim at a side of the boundary. Every answer comes from the engine.

func logarithmBelow(r *random) string {
	return fmt.Sprintf(pick(r, "%d/(sqrt(n)*log(n))", "%d/sqrt(n*log(n))", "%d/(sqrt(n)*log(n)^2)", "%d/(sqrt(n)*log(log(n)))"), 1+r.below(5))
}

func powerJustBelow(r *random) string {
	return fmt.Sprintf(pick(r, "n^(-%s)", "log(n)/n^(%s)", "log(n)^2/n^(%s)"), pick(r, "0.51", "0.55", "3/5", "4/7", "5/9"))
}

func onTheBoundary(r *random) string {
	return fmt.Sprintf(pick(r, "%d/sqrt(n)", "1/(%d*sqrt(n))", "1/sqrt(n+%d)", "sqrt(n)/(n+%d)", "1/sqrt(n)+%d/n"), 2+r.below(8))
}

func logarithmAbove(r *random) string {
	return fmt.Sprintf(pick(r, "log(n)/(%d*sqrt(n))", "%d*sqrt(log(n)/n)", "%d*log(log(n))/sqrt(n)", "log(n)^%d/sqrt(n)"), 2+r.below(3))
}

func powerJustAbove(r *random) string {
	return fmt.Sprintf(pick(r, "n^(-%s)", "1/(n^(%s)*log(n))"), pick(r, "0.49", "0.45", "2/5", "3/7", "4/9"))
}

func clearlyBelow(r *random) string {
	if r.below(3) == 0 {
		return fmt.Sprintf("n^(-%s)", pick(r, "2/3", "3/4", "4/5", "5/6"))
	}
	return fmt.Sprintf(pick(r, "%d/n", "%d*log(n)/n", "log(n)^%d/n", "1/(n+%d)"), 2+r.below(7))
}

func clearlyAbove(r *random) string {
	return fmt.Sprintf(pick(r, "%d/log(n)", "1/log(n)^%d", "n^(-1/%d)", "log(n)/n^(1/%d)"), 3+r.below(3))
}
