package question

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/text/pattern"
)

// region answers "for which parameters does the bound vanish?".
type region struct {
	*posed
	report *ask.CheckReport
}

func (p *posed) solveCondition(ctx context.Context) (*solved, error) {
	report, err := p.check(ctx)
	switch {
	case err != nil:
		return nil, err
	case report.Verdict != ask.Depends || ask.SettledByCases(report):
		g := region{p, report}
		return &solved{reading: &report.Reading, answer: g.answer, judge: g.judge}, nil
	case report.Reason != "":
		return nil, undecided(report.Reason)
	}
	return nil, obstacle("no condition on the parameters decides: " + whyItDepends(report))
}

func (g region) answer(_ context.Context, style Style) string {
	switch g.report.Verdict {
	case ask.Yes:
		return "always"
	case ask.No:
		return "never"
	}
	return style.write(g.report.Condition())
}

func (g region) judge(ctx context.Context, r Reply) Finding {
	claimed, err := g.readCondition(r, &g.report.Reading, namesOf(g.report.Gap))
	if err != nil {
		return r.unreadable(err)
	}
	return judgeCondition(ctx, r, claimed, "the bound vanishes", g.answer(ctx, Unicode), func(c expr.Condition) (asymptotic.Truth, error) {
		return g.checker.EquivalentCondition(ctx, g.report, c)
	})
}

var conditionPhrases = sync.OnceValue(func() []phrase {
	return phrases(`(?:greater|larger|bigger) (?:than )?or equal(?: to)?|at least|not? (?:less|smaller) than`, "≥",
		`(?:less|smaller) (?:than )?or equal(?: to)?|at most|not? (?:greater|larger|bigger|more) than`, "≤",
		`(?:greater|larger|bigger|more) than|above|exceeds?`, ">", `(?:less|smaller) than|below`, "<")
})

// A condition on the only parameter may leave it out: "> 1/2", "(1/2, ∞)" or "]1/2; ∞[".
var (
	namelessComparison = pattern.Lazy(`^(?:[<>≤≥⩽⩾≠]|!=|\\(?:[lg]e(?:q|qslant)?|[lg]t|neq?)\b)`)
	namelessInterval   = pattern.Lazy(`^(.*(?:∈|\bin) *|)(?:\\left)?([(\[\]])([^<>=≤≥]+[,;][^<>=≤≥]+?)(?:\\right)?([)\[\]])$`)
)

// readCondition reads a condition on the known names, or each step of its derivation.
func (s *Solver) readCondition(r Reply, question *ask.Reading, known []string) ([]expr.Condition, error) {
	text := withoutLeadIn(r.Text)
	switch readWord(text) {
	case always:
		return []expr.Condition{{{}}}, nil
	case never, noLimit:
		return []expr.Condition{{}}, nil
	case noWord:
	default:
		return nil, errors.New("write a condition such as α > 1/2, or always, or never")
	}
	parameters := slices.DeleteFunc(question.Expr.Names(), func(name string) bool { return name == question.Var })
	text = inSigns(text, conditionPhrases())
	if len(parameters) == 1 {
		text = withSubject(text, parameters[0])
	}
	statement, err := s.readAnswer(text, question.Var)
	if err != nil {
		return nil, err
	}
	written := namesOf(ask.FormulasIn(statement.Parts)...)
	if len(parameters) == 1 && r.student {
		if stranger, found := onlyStranger(written, append(known, question.Var), parameters[0]); found && !slices.Contains(op.Indices(question.Expr), stranger) {
			statement, written = mapMembers(statement, renaming(stranger, parameters[0])), parameters
		}
	}
	var steps []expr.Condition
	for _, step := range stepsOf(statement) {
		condition, err := step.Condition()
		if err != nil {
			return nil, err
		}
		steps = append(steps, condition)
	}
	if len(written) == 0 {
		return nil, errors.New("it names no parameter")
	}
	return steps, firstStranger(written, known)
}

func withSubject(text, parameter string) string {
	if namelessComparison().MatchString(text) {
		return parameter + " " + text
	}
	parts := namelessInterval().FindStringSubmatch(text)
	if parts == nil {
		return text
	}
	if parts[1] == "" {
		parts[1] = parameter + " ∈ "
	}
	// A bracket that faces outwards leaves its end out.
	return parts[1] + strings.Replace(parts[2], "]", "(", 1) + parts[3] + strings.Replace(parts[4], "[", ")", 1)
}

// judgeCondition compares a condition with the one under which something, such as "the bound vanishes", holds.
func judgeCondition(ctx context.Context, r Reply, steps []expr.Condition, something, correct string, isSame func(expr.Condition) (asymptotic.Truth, error)) Finding {
	return judgeSteps(steps, func(_ int, claimed expr.Condition) Finding {
		same, err := isSame(claimed)
		if err != nil {
			return r.unreadable(err)
		}
		if same == asymptotic.False && r.student && len(claimed) == 1 && len(claimed[0]) > 1 {
			if never, _ := asymptotic.Equivalent(ctx, claimed, expr.Condition{}, asymptotic.Options{}); never == asymptotic.True {
				return r.unreadable(errContradiction)
			}
		}
		return judgeEquivalence(same, something, correct, func() string { return conditionSlip(claimed, isSame) })
	})
}

// judgeEquivalence turns the comparison of a condition or a schedule with the right one into a finding.
func judgeEquivalence(same asymptotic.Truth, something, correct string, slip func() string) Finding {
	switch same {
	case asymptotic.True:
		return right()
	case asymptotic.Unknown:
		return finding(Unclear, "undecided: could not prove or refute that the answer says the same as %s", correct)
	}
	reason := something + " exactly when " + correct
	if last := strings.LastIndex(something, " "); correct == "always" || correct == "never" {
		reason = something[:last] + " " + correct + something[last:]
	}
	return Finding{Status: Wrong, Reason: reason, Slip: slip()}
}

// conditionSlip finds the relations that were written for others.
func conditionSlip(claimed expr.Condition, isSame func(expr.Condition) (asymptotic.Truth, error)) string {
	type changes = map[expr.Relation]expr.Relation
	const below, atMost, above, atLeast = expr.Less, expr.LessOrEqual, expr.Greater, expr.GreaterOrEqual
	for _, slip := range []struct {
		name  string
		meant changes
	}{
		{"≥ for >", changes{atLeast: above}}, {"≤ for <", changes{atMost: below}},
		{"> for ≥", changes{above: atLeast}}, {"< for ≤", changes{below: atMost}},
		{"the inequality points the wrong way", changes{below: above, above: below, atMost: atLeast, atLeast: atMost}},
	} {
		mended := make(expr.Condition, len(claimed))
		for i, clause := range claimed {
			for _, c := range clause {
				c.Relation = cmp.Or(slip.meant[c.Relation], c.Relation)
				mended[i] = append(mended[i], c)
			}
		}
		if slices.EqualFunc(mended, claimed, slices.Equal) {
			continue
		}
		if same, _ := isSame(mended); same == asymptotic.True {
			return slip.name
		}
	}
	return ""
}
