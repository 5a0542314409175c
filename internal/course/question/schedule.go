package question

import (
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/parser"
)

// growth answers "how may T grow?".
type growth struct {
	*posed
	report *ask.SolveReport
}

func (p *posed) solveSchedule(ctx context.Context) (*solved, error) {
	reading, err := p.checker.Parse(ctx, p.src)
	if err != nil {
		return nil, err
	}
	report, err := p.checker.Solve(ctx, p.src, p.unknownOf(p.model, reading))
	if err != nil {
		return nil, err
	}
	if report.Kind == ask.Unsolved {
		return nil, undecided(report.Reason)
	}
	g := growth{p, report}
	return &solved{reading: &report.Reading, answer: g.answer, judge: g.judge}, nil
}

func (s *Solver) readSchedule(answer, variable string) (parser.Statement, error) {
	return s.readAnswer(inSigns(withoutLeadIn(answer), growthPhrases()), variable)
}

// unknownOf returns the one name of the rate in the first member of an answer that has any;
// nothing if there is no such name.
func (s *Solver) unknownOf(answer string, rate *ask.Reading) string {
	statement, err := s.readSchedule(answer, rate.Var)
	if err != nil || len(statement.Parts[0].Links) == 0 {
		return ""
	}
	known := namesOf(rate.Expr)
	for _, e := range ask.FormulasIn(statement.Parts) {
		names := slices.DeleteFunc(namesOf(e), func(name string) bool { return name == rate.Var || !slices.Contains(known, name) })
		switch {
		case len(names) == 0:
			continue
		case len(names) > 1:
			return ""
		case e.Any(func(node *expr.Expr) bool { return node.Op() == expr.OpSequence && node.Name() == names[0] }):
			return names[0] + "_" + rate.Var
		}
		return names[0]
	}
	return ""
}

func (g growth) answer(_ context.Context, style Style) string {
	return g.report.Format(style.expression)
}

func (g growth) judge(ctx context.Context, r Reply) Finding {
	correct := g.answer(ctx, Unicode)
	if w := readWord(withoutLeadIn(r.Text)); w == always || w == never || w == noLimit {
		same, err := g.checker.Matches(ctx, g.report, map[bool]string{true: "always", false: "never"}[w == always])
		if err != nil {
			return failure(err)
		}
		return judgeEquivalence(same, "the bound vanishes", correct, func() string { return "" })
	}
	statement, err := g.read(ctx, r)
	if err != nil {
		return r.unreadable(err)
	}
	return judgeSteps(stepsOf(statement), func(_ int, step parser.Statement) Finding {
		same, err := g.checker.MatchesStatement(ctx, g.report, step)
		if err != nil {
			return r.unreadable(err)
		}
		return judgeEquivalence(same, "the bound vanishes", correct, func() string { return g.slip(ctx, step) })
	})
}

// read puts the unknown where an answer leaves it out, or where a student calls it otherwise.
func (g growth) read(ctx context.Context, r Reply) (parser.Statement, error) {
	text, direction := withClassSigns(withoutWords(r.Text, "it"), namesOf(g.report.Expr)), directionOfSpeed(r.Text)
	if direction == decaying {
		text = inSigns(text, decayPhrases())
	}
	statement, err := g.readSchedule(text, g.report.Var)
	if err != nil {
		return statement, err
	}
	// Slower than √n is below it, but slower than 1/√n may well be above.
	if formulas := ask.FormulasIn(statement.Parts); len(formulas) > 0 && (direction == decaying || direction == unsaid) {
		if limit := behaviour(ctx, formulas[len(formulas)-1], g.report.Var); (limit.Kind == asymptotic.PlusInfinity) == (direction == decaying) {
			return statement, errSpeed
		}
	}
	if first := statement.Parts[0].Members[0]; first.Expr == nil && first.Text == "" {
		statement = mapMembers(statement, func(e *expr.Expr) *expr.Expr { return e })
		statement.Parts[0].Members[0] = parser.Member{Expr: expr.Symbol(g.report.Unknown)}
	}
	known := append(namesOf(g.report.Expr), g.report.Var)
	if stranger, found := onlyStranger(namesOf(ask.FormulasIn(statement.Parts)...), known, g.report.Unknown); found && r.student {
		statement = mapMembers(statement, renaming(stranger, g.report.Unknown))
	}
	return statement, nil
}

// slip finds the one class that was written for another.
func (g growth) slip(ctx context.Context, statement parser.Statement) string {
	for _, slip := range []struct {
		name           string
		written, meant expr.Op
	}{
		{"O for o", expr.OpBigO, expr.OpLittleO}, {"Ω for ω", expr.OpBigOmega, expr.OpLittleOmega}, {"Θ for o", expr.OpTheta, expr.OpLittleO},
		{"o for ω", expr.OpLittleO, expr.OpLittleOmega}, {"ω for o", expr.OpLittleOmega, expr.OpLittleO},
	} {
		if !slices.ContainsFunc(ask.FormulasIn(statement.Parts), func(e *expr.Expr) bool { return e.Op() == slip.written }) {
			continue
		}
		mended := mapMembers(statement, func(e *expr.Expr) *expr.Expr {
			if e.Op() == slip.written {
				return expr.New(slip.meant, e.Arg(0))
			}
			return e
		})
		if same, _ := g.checker.MatchesStatement(ctx, g.report, mended); same == asymptotic.True {
			return slip.name
		}
	}
	return ""
}
