package ask

import (
	"cmp"
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
)

// Compare finds which of two expressions grows faster. Its input comes from ReadPair or Pair.
func (c *Checker) Compare(ctx context.Context, src Input) (*CompareReport, error) {
	return answerEachReading(ctx, c, src, tellGrowth, func(c *Checker, src Input) (*CompareReport, error) {
		return c.compare(ctx, src)
	})
}

func (c *Checker) compare(ctx context.Context, src Input) (*CompareReport, error) {
	q, err := c.poseExpression(src)
	if err != nil {
		return nil, err
	}
	f, g := q.Expr.Arg(0), q.Expr.Arg(1)
	report := &CompareReport{F: q.Parsed.Arg(0), G: q.Parsed.Arg(1)}
	if len(q.Others) > 0 || f.Op() == expr.OpOtilde && g.Op() == expr.OpOtilde && q.Towards.Point == nil {
		if report.Several, err = q.compareSeveral(ctx, q.variables(), f, g); err != nil {
			return nil, err
		}
		report.Reading, report.Cases = q.Reading, report.Several.Cases
		report.Relation, report.Obstacle = report.Several.Relation, report.Several.Obstacle
		return report, nil
	}
	answer, err := compareOnEachSide(q.provers(ctx, nil), f, g)
	if err != nil {
		return nil, translate(err, "", src.Text, "one side")
	}
	accept(q, answer)
	report.Reading, report.Growth = q.Reading, overallGrowth(answer.Cases)
	if len(answer.Cases) > 1 {
		report.Cases = answer.Cases
	}
	return report, nil
}

func (q *question) variables() []string { return append([]string{q.Var}, q.Others...) }

// growth compares two functions, in one variable or in several.
func (q *question) growth(ctx context.Context, f, g *expr.Expr) (asymptotic.Answer[asymptotic.Growth], error) {
	if len(q.Others) == 0 {
		answer, err := compareOnEachSide(q.provers(ctx, nil), f, g)
		return answer, translate(err, "", q.Input, "one of the functions")
	}
	several, err := q.compareSeveral(ctx, q.variables(), f, g)
	if err != nil || len(several.Cases) > 0 {
		return asymptotic.Answer[asymptotic.Growth]{Cases: cmp.Or(several, &Several{}).Cases}, err
	}
	return only(asymptotic.Growth{Relation: several.Relation, Obstacle: several.Obstacle}), nil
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

func overallGrowth(cases []asymptotic.Case[asymptotic.Growth]) asymptotic.Growth {
	if len(cases) == 1 {
		return cases[0].Result
	}
	var overall, open asymptotic.Growth
	allDecided := true
	for _, c := range cases {
		switch relation := c.Result.Relation; {
		case relation == asymptotic.RelationUndecided:
			open.Obstacle, allDecided = c.Result.Obstacle, false
		case overall.Relation == asymptotic.RelationUndecided || overall.Relation == relation:
			overall.Relation = relation
		default:
			overall.Relation = asymptotic.RelationDepends
		}
	}
	if allDecided || overall.Relation == asymptotic.RelationDepends {
		return overall
	}
	return open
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
	op, ok := map[asymptotic.Relation]expr.Op{
		asymptotic.LittleO: expr.OpLittleO, asymptotic.Theta: expr.OpTheta, asymptotic.LittleOmega: expr.OpLittleOmega,
		asymptotic.BigO: expr.OpBigO, asymptotic.BigOmega: expr.OpBigOmega,
	}[r]
	return op, ok
}

func tellGrowth(r *CompareReport) string {
	if op, ok := classOfRelation(r.Relation); ok {
		return "F = " + expr.New(op, expr.Symbol("G")).Unicode()
	}
	return map[asymptotic.Relation]string{
		asymptotic.Incomparable:    "F and G are incomparable",
		asymptotic.RelationDepends: "the answer depends on what is left open",
	}[r.Relation]
}
