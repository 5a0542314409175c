package ask

import (
	"cmp"
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
)

// Compare finds which of two expressions grows faster. Its input is their quotient, as from ReadPair.
func (c *Checker) Compare(ctx context.Context, src Input) (*CompareReport, error) {
	return answerEachReading(ctx, c, src, (*question).compare)
}

func (q *question) compare() (*CompareReport, error) {
	if err := q.poseFunction(); err != nil {
		return nil, err
	}
	f, g := q.Expr.Arg(0), q.Expr.Arg(1)
	report := &CompareReport{F: q.Parsed.Arg(0), G: q.Parsed.Arg(1)}
	var cases []asymptotic.Case[asymptotic.Growth]
	var err error
	if len(q.Others) > 0 || f.Op() == expr.OpOtilde && g.Op() == expr.OpOtilde && q.Towards.Point == nil {
		cases, report.Several, err = q.compareSeveral(f, g)
	} else {
		cases, err = q.growth(f, g)
	}
	if err != nil {
		return nil, translate(err, "", q.Input, "one side")
	}
	report.Growth, report.Cases = overallGrowth(cases), splitCases(cases)
	return report, nil
}

func (q *question) variables() []string { return append([]string{q.Var}, q.Others...) }

// growth compares two functions, in one variable or in several.
func (q *question) growth(f, g *expr.Expr) ([]asymptotic.Case[asymptotic.Growth], error) {
	if len(q.Others) > 0 {
		cases, _, err := q.compareSeveral(f, g)
		return cases, err
	}
	answer, err := compareOnEachSide(q.provers(nil), f, g)
	accept(q, answer)
	return answer.Cases, err
}

func compareOnEachSide(provers []prover, f, g *expr.Expr) (asymptotic.Answer[asymptotic.Growth], error) {
	ask := func(p prover) (asymptotic.Answer[asymptotic.Growth], error) { return p.compare(f, g) }
	return onEachSide(provers, ask, func(below prover, first, second asymptotic.Growth) asymptotic.Growth {
		joined := asymptotic.Growth{Ratio: below.joinSides(expr.Div(f, g), first.Ratio, second.Ratio), Obstacle: cmp.Or(first.Obstacle, second.Obstacle)}
		switch either := []asymptotic.Relation{first.Relation, second.Relation}; {
		case first.Relation == second.Relation:
			joined.Relation = first.Relation
		case slices.Contains(either, asymptotic.RelationUndecided):
		case isAtMost(first.Relation) && isAtMost(second.Relation):
			joined.Relation = asymptotic.BigO
		case isAtLeast(first.Relation) && isAtLeast(second.Relation):
			joined.Relation = asymptotic.BigOmega
		case slices.Contains(either, asymptotic.RelationDepends):
			joined.Relation = asymptotic.RelationDepends
		default:
			joined.Relation = asymptotic.Incomparable
		}
		return joined
	})
}

// overallGrowth keeps only what holds for all values of the parameters.
func overallGrowth(cases []asymptotic.Case[asymptotic.Growth]) asymptotic.Growth {
	if len(cases) == 1 {
		return cases[0].Result
	}
	g, disagree := overall(cases, func(g asymptotic.Growth) bool { return g.Relation == asymptotic.RelationUndecided }, func(a, b asymptotic.Growth) bool {
		return b.Relation == asymptotic.RelationDepends || a.Relation != b.Relation
	})
	if disagree {
		return asymptotic.Growth{Relation: asymptotic.RelationDepends}
	}
	return asymptotic.Growth{Relation: g.Relation, Obstacle: g.Obstacle}
}

// isOrdered reports whether a relation gives two functions their places in a ranking.
func isOrdered(r asymptotic.Relation) bool {
	return r == asymptotic.LittleO || r == asymptotic.Theta || r == asymptotic.LittleOmega
}

func isAtMost(r asymptotic.Relation) bool {
	return r == asymptotic.LittleO || r == asymptotic.Theta || r == asymptotic.BigO
}

func isAtLeast(r asymptotic.Relation) bool {
	return r == asymptotic.LittleOmega || r == asymptotic.Theta || r == asymptotic.BigOmega
}

func classOfRelation(r asymptotic.Relation) (expr.Op, bool) {
	class, ok := map[asymptotic.Relation]expr.Op{
		asymptotic.LittleO: expr.OpLittleO, asymptotic.Theta: expr.OpTheta, asymptotic.LittleOmega: expr.OpLittleOmega,
		asymptotic.BigO: expr.OpBigO, asymptotic.BigOmega: expr.OpBigOmega,
	}[r]
	return class, ok
}

func (r *CompareReport) outcome() string {
	if class, ok := classOfRelation(r.Relation); ok {
		return "F = " + expr.New(class, expr.Symbol("G")).Unicode()
	}
	return map[asymptotic.Relation]string{
		asymptotic.Incomparable:    "F and G are incomparable",
		asymptotic.RelationDepends: "the answer depends on what is left open",
	}[r.Relation]
}
