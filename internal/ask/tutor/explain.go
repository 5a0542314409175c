// Package tutor words the reasons for an answer, as a student would write them down.
package tutor

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

const maxSteps = 6

// Explanation is the reasoning behind a verdict, in Unicode text.
type Explanation struct {
	// Headline is the verdict as a sentence: "No: the bound does not vanish."
	Headline string
	// Steps are at most six lines that lead to the verdict.
	Steps []Step
	// Table is the gap at three values of n; empty if the gap is not a number.
	Table []ask.Point
	// Setting names the numbers behind the table: "δ = 0.05, M = 1".
	Setting string
	// TableRemark is what to see in the table, if anything: "all above M, so the bound says nothing".
	TableRemark string
	// Remarks are whole sentences: small n misleads, a sharper bound vanishes, and what the
	// verdict does not mean.
	Remarks []string
	// Caution is the last of the remarks, if that is the one which many answers share.
	Caution string
}

// Explain gives the reasons for a report from Check, a table of gaps and remarks. It costs far
// more than Check, and leaves out whatever it cannot prove.
func Explain(ctx context.Context, report *ask.CheckReport) Explanation {
	why := Explanation{Headline: headline(report)}
	t := newTutor(ctx, &report.Reading)
	if t == nil {
		return why
	}
	t.report, t.behaviour = report, t.Behaviour(t.subject)
	t.rate, t.log = t.Derive(t.Expr, nil)
	t.tabulate(&why)
	why.Steps = t.steps()
	for _, s := range report.Schedules {
		if s.Kind != ask.Unsolved || report.Verdict != ask.Undecided {
			why.Remarks = append(why.Remarks, t.tellSchedule(s))
		}
	}
	why.Caution = caution(report.Verdict)
	why.Remarks = append(why.Remarks, t.BlindSpot, t.littleO(), t.sharperBound(), why.Caution)
	why.Remarks = slices.DeleteFunc(why.Remarks, func(remark string) bool { return remark == "" })
	return why
}

func headline(report *ask.CheckReport) string {
	var fixed []string
	for _, s := range report.Schedules {
		if slices.Contains(report.Gap.Names(), s.Unknown) && s.Kind != ask.Always && s.Kind != ask.Never {
			fixed = append(fixed, s.Unknown)
		}
	}
	proviso := ""
	if len(fixed) > 0 {
		proviso = ", for constant " + words.Names(fixed)
	}
	switch {
	case report.Verdict == ask.Yes:
		return "Yes" + proviso + ": the bound vanishes."
	case report.Verdict == ask.No:
		return "No" + proviso + ": the bound does not vanish."
	case report.Verdict == ask.Undecided:
		return "Undecided: there is no proof either way."
	case ask.SettledByCases(report):
		return "It depends" + proviso + ": the bound vanishes exactly when " + report.Condition().Unicode() + "."
	}
	return "It depends: the bound vanishes for some rates of this form, and not for others."
}

// caution says what a verdict does not mean.
func caution(verdict ask.Verdict) string {
	switch verdict {
	case ask.Yes:
		return "A small gap is not a small risk: a constant predictor is perfectly stable and learns nothing."
	case ask.No:
		return `"No" is about this bound only. It does not mean that the algorithm overfits.`
	}
	return ""
}

// tutor writes the steps for one report.
type tutor struct {
	*ask.Posed
	ctx context.Context
	// subject vanishes exactly when the gap does, and label is how a student would write it.
	subject *expr.Expr
	label   piece
	// beta is the symbol βₙ.
	beta *expr.Expr

	// The rest is set for a check only. behaviour is that of the subject.
	report    *ask.CheckReport
	behaviour asymptotic.Behaviour
	// rate is what the rate does by itself, and log is how the engine found that.
	rate asymptotic.Behaviour
	log  []asymptotic.Step
}

// newTutor returns nil if the report was not made by package ask.
func newTutor(ctx context.Context, r *ask.Reading) *tutor {
	q := ask.Resume(ctx, r)
	if q == nil {
		return nil
	}
	t := &tutor{Posed: q, ctx: ctx, subject: q.Gap, label: theGap(), beta: expr.Symbol(ask.RateName + "_" + q.Var)}
	if t.hasShortcut() {
		t.subject, t.label = q.Fill(q.Bound.Deciding, q.Expr), q.Fill(q.Bound.Deciding, t.beta)
	}
	if ask.IsWholeGap(&q.Reading) {
		t.label = theGap()
	}
	return t
}

// hasShortcut reports whether the bound's deciding expression applies: all else must be constant.
func (t *tutor) hasShortcut() bool {
	rest := t.Fill(op.With(t.Bound.Formula, ask.SizeName, expr.Int(2)), expr.Int(1))
	return t.Bound.Deciding != nil && !rest.Has(t.Var) && !op.HasClass(rest)
}

func (t *tutor) simplify(f *expr.Expr) *expr.Expr { return asymptotic.Simplify(t.ctx, f, t.Options) }

func (t *tutor) steps() []Step {
	var steps []Step
	if t.Expr != t.Parsed {
		if simple := t.simplify(t.Expr); len(simple.String()) < len(t.Expr.String()) {
			steps = append(steps, claim(t.beta, equals(), simple).since(words.Join(" ", "with the given values", t.onlyFarOut())))
		}
	}
	steps = slices.Concat(steps, t.criterion(), t.product())
	switch t.report.Verdict {
	case ask.Yes, ask.No:
		steps = append(steps, t.conclusion()...)
	case ask.Depends:
		steps = append(steps, t.sides()...)
	case ask.Undecided:
		steps = append(steps, claim(t.label, tendsTo(), word("?")).since(t.report.Reason))
	}
	return steps[max(0, len(steps)-maxSteps):]
}

// criterion says what has to vanish.
func (t *tutor) criterion() []Step {
	switch {
	case t.subject != t.Gap:
		return []Step{claim(theGap(), tendsTo(), zero(), exactlyIf(), t.label, tendsTo(), zero()).since("for fixed δ and M")}
	case t.formula() != t.beta:
		return []Step{claim(theGap(), equals(), t.formula()).since(t.whyTheWholeGap())}
	}
	return nil
}

// formula is the bound as a student knows it.
func (t *tutor) formula() *expr.Expr {
	return t.Bound.Formula.Substitute(map[string]*expr.Expr{ask.RateName: t.beta, ask.SizeName: expr.Symbol(t.Var)})
}

// whyTheWholeGap names the parts of the bound that change with n, besides the rate.
func (t *tutor) whyTheWholeGap() string {
	var changing []string
	for _, name := range t.Bound.Formula.Names() {
		if name == ask.RateName || name == ask.SizeName {
			continue
		}
		if value := t.Fill(expr.Symbol(name), nil); value.Has(t.Var) {
			changing = append(changing, words.Equation(expr.Symbol(name), value))
		}
	}
	if changing == nil {
		return ""
	}
	return "with " + words.List(changing)
}

// sides shows each outcome of a rate that depends on something, with an example.
func (t *tutor) sides() []Step {
	var steps []Step
	for _, side := range []struct {
		verdict ask.Verdict
		claim   Step
	}{
		{ask.Yes, claim(theGap(), tendsTo(), zero())}, {ask.No, claim(theGap(), staysOff(), zero())},
		{ask.Depends, claim(word("either may happen"))}, {ask.Undecided, claim(word("undecided"))},
	} {
		var where expr.Condition
		for _, c := range t.report.Cases {
			if c.Verdict == side.verdict {
				where = append(where, c.When)
			}
		}
		step := side.claim
		i := slices.IndexFunc(t.report.Witnesses, func(w ask.Witness) bool { return w.Verdict == side.verdict })
		switch {
		case where != nil && i >= 0:
			step = step.then(word(" if "), where).since("for example " + t.tellWitness(t.report.Witnesses[i]))
		case where != nil:
			step = step.then(word(" if "), where)
		case i >= 0:
			step.Why = "for " + t.tellWitness(t.report.Witnesses[i])
		default:
			continue
		}
		if side.verdict == ask.Undecided {
			step.Why = t.report.Reason
		}
		steps = append(steps, step)
	}
	return steps
}

func (t *tutor) tellWitness(w ask.Witness) string {
	var choices []string
	for _, choice := range w.Choices {
		switch {
		case choice.Of == t.Expr:
		case op.IsClass(choice.Of):
			choices = append(choices, choice.Member.Unicode()+" as the "+choice.Of.Unicode())
		default:
			choices = append(choices, words.Equation(choice.Of, choice.Member))
		}
	}
	rate := words.Equation(t.beta, w.Rate)
	switch {
	case len(choices) == 0:
		return rate
	case utf8.RuneCountInString(rate) > longestFormula/2:
		return strings.Join(choices, ", ")
	}
	return strings.Join(choices, ", ") + ", where " + rate
}
