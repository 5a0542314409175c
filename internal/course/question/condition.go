package question

import (
	"context"
	"errors"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/parser"
	"github.com/ratecheck/ratecheck/stability"
)

// region answers "for which parameters does the bound vanish?".
type region struct {
	checker *stability.Checker
	report  *stability.CheckReport
}

func (s *Solver) solveCondition(ctx context.Context, q Question) (solved, *stability.Reading, error) {
	report, err := s.check(ctx, q)
	switch {
	case err != nil:
		return nil, nil, err
	case report.Verdict != stability.Depends || parametersDecide(report):
		return region{s.checker, report}, &report.Reading, nil
	case report.Reason != "":
		return nil, nil, undecided(report.Reason)
	}
	return nil, nil, obstacle("no condition on the parameters decides: " + whyItDepends(report))
}

func (r region) answer(_ context.Context, style Style) string {
	switch r.report.Verdict {
	case stability.Yes:
		return "always"
	case stability.No:
		return "never"
	}
	return style.write(r.report.Condition())
}

func (r region) judge(ctx context.Context, answer string) Finding {
	truth, err := r.matches(ctx, withoutLeadIn(answer))
	if err != nil {
		return unreadable(answer, err)
	}
	return judgeStatement(truth, r.answer(ctx, Unicode), func() string {
		return findSlip(withoutLeadIn(answer), conditionSlips(), func(mended string) bool {
			truth, _ := r.matches(ctx, mended)
			return truth == asymptotic.True
		})
	})
}

func (r region) matches(ctx context.Context, answer string) (asymptotic.Truth, error) {
	switch readWord(answer) {
	case always:
		return truthOf(r.report.Verdict == stability.Yes), nil
	case never, noLimit:
		return truthOf(r.report.Verdict == stability.No), nil
	case noWord:
	default:
		return asymptotic.Unknown, errors.New("write a condition such as α > 1/2, or always, or never")
	}
	names, err := conditionNames(answer)
	if err != nil {
		return asymptotic.Unknown, err
	}
	if len(names) == 0 {
		return asymptotic.Unknown, errors.New("it names no parameter")
	}
	if err := firstStranger(names, namesOf(r.report.Gap)); err != nil {
		return asymptotic.Unknown, err
	}
	return r.checker.Equivalent(ctx, r.report, answer)
}

func conditionNames(text string) ([]string, error) {
	condition, err := parser.ParseCondition(text)
	var sides []*expr.Expr
	for _, clause := range condition {
		for _, comparison := range clause {
			sides = append(sides, comparison.Left, comparison.Right)
		}
	}
	return namesOf(sides...), err
}

func truthOf(holds bool) asymptotic.Truth {
	if holds {
		return asymptotic.True
	}
	return asymptotic.False
}

// judgeStatement turns the comparison of a condition or a schedule with the right one into a finding.
func judgeStatement(same asymptotic.Truth, correct string, slip func() string) Finding {
	switch same {
	case asymptotic.True:
		return right()
	case asymptotic.Unknown:
		return finding(Unclear, "undecided: could not prove or refute that the answer says the same as %s", correct)
	}
	reason := "the bound vanishes exactly when " + correct
	if correct == "always" || correct == "never" {
		reason = "the bound " + correct + " vanishes"
	}
	return Finding{Status: Wrong, Reason: reason, Slip: slip()}
}

// textSlip is a mistake that replacing some signs undoes.
type textSlip struct {
	name string
	undo []string // old and new, in pairs
}

func findSlip(answer string, slips []textSlip, isRight func(string) bool) string {
	for _, slip := range slips {
		if !containsAny(answer, slip.undo...) {
			continue
		}
		if mended := strings.NewReplacer(slip.undo...).Replace(answer); mended != answer && isRight(mended) {
			return slip.name
		}
	}
	return ""
}

func conditionSlips() []textSlip {
	return []textSlip{
		{"≥ for >", []string{"≥", ">", ">=", ">", `\geq`, ">", `\ge`, ">"}},
		{"≤ for <", []string{"≤", "<", "<=", "<", `\leq`, "<", `\left`, `\left`, `\le`, "<"}},
		{"> for ≥", []string{">=", ">=", ">", "≥"}},
		{"< for ≤", []string{"<=", "<=", "<", "≤"}},
		{"the inequality points the wrong way", []string{"<", ">", ">", "<", "≤", "≥", "≥", "≤"}},
	}
}
