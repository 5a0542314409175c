package tutor

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/schedule"
)

// longestFormula is the most characters that a formula may take up in a step.
const longestFormula = 60

func isShort(e *expr.Expr) bool { return utf8.RuneCountInString(e.Unicode()) <= longestFormula }

// product says in at most two steps what the subject is, and what leads it.
func (t *tutor) product() []Step {
	if isClass(t.Expr) && t.subject != t.Gap && t.subject != t.Expr {
		// Each deciding expression is βₙ times a positive factor, which goes inside the class.
		inside := t.simplify(t.Fill(t.Bound.Deciding, t.Expr.Arg(0)))
		return []Step{{t.label + " = " + expr.New(t.Expr.Op(), inside).Unicode(), t.classMeaning()}}
	}
	lead, order := t.behaviour.Leading, t.behaviour.Order
	whole := t.simplify(t.subject)
	if lead != nil && isShort(lead) && (lead.Equal(whole) || isZero(t.simplify(expr.Sub(t.subject, lead)))) {
		if t.subject == t.Expr && lead.Equal(t.Expr) {
			return nil
		}
		return []Step{{t.label + " = " + lead.Unicode(), cmp.Or(t.powers(), t.onlyFarOut())}}
	}
	var steps []Step
	if isShort(whole) && !whole.Equal(t.subject) && t.subject != t.Gap {
		steps = append(steps, Step{t.label + " = " + whole.Unicode(), t.onlyFarOut()})
	}
	switch {
	case isZero(lead):
		steps = append(steps, Step{t.label + " = 0", "for all large " + words.Name(t.Var)})
	case lead != nil && isShort(lead):
		steps = append(steps, Step{t.label + " ~ " + lead.Unicode(), t.whyItLeads()})
	case order != nil && isShort(order) && t.report.Verdict != ask.Undecided:
		if class := t.class(order); t.report.Verdict != ask.No || class.Op() == expr.OpTheta {
			steps = append(steps, Step{t.label + " = " + class.Unicode(), t.forAllMembers()})
		}
	}
	return steps
}

func (t *tutor) classMeaning() string {
	return map[expr.Op]string{
		expr.OpBigO:        "at most that, up to a constant",
		expr.OpLittleO:     "negligible beside that",
		expr.OpTheta:       "that, up to constants",
		expr.OpBigOmega:    "at least that, up to a constant",
		expr.OpLittleOmega: "of larger order than that",
		expr.OpOtilde:      "at most that, up to a power of log " + words.Name(t.Var),
	}[t.Expr.Op()]
}

func (t *tutor) forAllMembers() string {
	if t.subject.Any(isClass) {
		return "for every member of the class"
	}
	return ""
}

// class returns the strongest true statement of the subject's growth against order, which bounds it.
func (t *tutor) class(order *expr.Expr) *expr.Expr {
	switch t.relation(t.subject, order) {
	case asymptotic.Theta:
		return expr.New(expr.OpTheta, order)
	case asymptotic.LittleO:
		return expr.New(expr.OpLittleO, order)
	}
	return expr.New(expr.OpBigO, order)
}

func (t *tutor) holdsPower(order *expr.Expr) bool {
	return slices.ContainsFunc(schedule.Factors(order, t.Var), func(f schedule.Power) bool {
		return f.Base.Op() == expr.OpSymbol && f.Base.Name() == t.Var
	})
}

// powers says what became of the rate's power of n in the subject.
func (t *tutor) powers() string {
	if t.subject == t.Gap || t.behaviour.Order == nil || isZero(t.behaviour.Leading) || !t.holdsPower(t.Fill(t.Bound.Deciding, t.beta)) {
		return ""
	}
	rate := t.limit(t.Expr)
	if rate.Leading != nil && t.onlyFarOut() != "" {
		return "since " + words.Equation(t.beta, rate.Leading) + " for large " + words.Name(t.Var)
	}
	if rate.Order == nil || !t.holdsPower(rate.Order) {
		return ""
	}
	if t.holdsPower(t.behaviour.Order) {
		return "the exponents of " + words.Name(t.Var) + " add up"
	}
	return "the powers of " + words.Name(t.Var) + " cancel"
}

// onlyFarOut qualifies an equation that may rest on which piece of a function applies in the end.
func (t *tutor) onlyFarOut() string {
	if t.holds(expr.OpMin, expr.OpMax, expr.OpAbs, expr.OpFloor, expr.OpCeil) {
		return "for large " + words.Name(t.Var)
	}
	return ""
}

// holds reports whether the rate applies one of the functions to the variable.
func (t *tutor) holds(ops ...expr.Op) bool {
	return t.Expr.Any(func(e *expr.Expr) bool { return slices.Contains(ops, e.Op()) && e.Has(t.Var) })
}

// needsStirling reports whether e is a factorial of something large, unlike Γ(1/n) or binomial(n, 2).
func (t *tutor) needsStirling(e *expr.Expr) bool {
	if op := e.Op(); op != expr.OpFactorial && op != expr.OpGamma && op != expr.OpBinomial {
		return false
	}
	return t.limit(e.Arg(len(e.Args())-1)).Kind == asymptotic.PlusInfinity
}

// whyItLeads explains the leading term through that of the rate.
func (t *tutor) whyItLeads() string {
	rate := t.limit(t.Expr)
	var how string
	switch {
	case t.subject == t.Gap || rate.Leading == nil:
		return "the dominant term"
	case t.Expr.Any(t.needsStirling):
		how = "by Stirling's formula"
	case rate.Cancelled:
		how = "the largest terms cancel"
	case t.holds(expr.OpSum, expr.OpHarmonic):
		how = "summing the terms"
	default:
		how = "keeping the dominant terms"
	}
	if t.subject == t.Expr {
		return how
	}
	return how + ": " + t.beta.Unicode() + " ~ " + rate.Leading.Unicode()
}
