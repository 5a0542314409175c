package question

import (
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/stability"
)

// growth answers "how may T grow?".
type growth struct {
	checker *stability.Checker
	report  *stability.SolveReport
}

func (s *Solver) solveSchedule(ctx context.Context, q Question, model string) (solved, *stability.Reading, error) {
	reading, err := s.checker.Parse(ctx, q.Rate)
	if err != nil {
		return nil, nil, inCell(q, err)
	}
	report, err := s.checker.Solve(ctx, q.Rate, unknownOf(withoutLeadIn(model), reading))
	if err != nil {
		return nil, nil, inCell(q, err)
	}
	if report.Kind == stability.Unsolved {
		return nil, nil, undecided(report.Reason)
	}
	return growth{s.checker, report}, &report.Reading, nil
}

// unknownOf returns the one name of the rate on the left of an answer; nothing if there is no such name.
func unknownOf(answer string, rate *stability.Reading) string {
	left, _, _ := cutRelation(answer)
	e, err := parse(left)
	if err != nil {
		return ""
	}
	known := namesOf(rate.Expr)
	names := slices.DeleteFunc(namesOf(e), func(name string) bool { return name == rate.Var || !slices.Contains(known, name) })
	if len(names) != 1 {
		return ""
	}
	if names[0] == "e" || names[0] == "pi" { // a sequence, which needs its index to differ from the constant
		return names[0] + "_n"
	}
	return names[0]
}

func (g growth) answer(_ context.Context, style Style) string {
	return g.report.Format(style.expression)
}

func (g growth) judge(ctx context.Context, answer string) Finding {
	statement := withoutLeadIn(answer)
	switch readWord(statement) {
	case always:
		statement = "always"
	case never:
		statement = "never"
	}
	truth, err := g.checker.Matches(ctx, g.report, statement)
	if err != nil {
		return unreadable(answer, err)
	}
	return judgeStatement(truth, g.answer(ctx, Unicode), func() string {
		return findSlip(statement, scheduleSlips(), func(mended string) bool {
			truth, _ := g.checker.Matches(ctx, g.report, mended)
			return truth == asymptotic.True
		})
	})
}

func scheduleSlips() []textSlip {
	return []textSlip{
		{"O for o", []string{`\mathcal{O}`, "o", `\mathcal O`, "o", "Omega", "Omega", "O", "o"}},
		{"Ω for ω", []string{"Ω", "ω", "Omega", "omega"}},
		{"Θ for o", []string{"Θ", "o", `\Theta`, "o", "Theta", "o"}},
		{"o for ω", []string{"o(", "ω("}},
		{"ω for o", []string{"ω", "o", `\omega`, "o", "omega", "o"}},
	}
}
