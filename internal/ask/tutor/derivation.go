package tutor

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// longestFormula is the most characters that a formula may take up in a step.
const longestFormula = 60

func isShort(e *expr.Expr) bool { return utf8.RuneCountInString(e.Unicode()) <= longestFormula }

// product says in at most two steps what the subject is, and what leads it.
func (t *tutor) product() []Step {
	if op.IsClass(t.Expr) && t.subject != t.Gap && t.subject != t.Expr {
		// Each deciding expression is βₙ times a positive factor, which goes inside the class.
		inside := t.simplify(t.Fill(t.Bound.Deciding, t.Expr.Arg(0)))
		return []Step{claim(t.label, equals(), expr.New(t.Expr.Op(), inside)).since(t.classMeaning())}
	}
	lead, order := t.behaviour.Leading, t.behaviour.Order
	whole := t.simplify(t.subject)
	if lead != nil && isShort(lead) && (lead.Equal(whole) || op.IsZero(t.simplify(expr.Sub(t.subject, lead)))) {
		if t.subject == t.Expr && lead.Equal(t.Expr) {
			return nil
		}
		return []Step{claim(t.label, equals(), lead).since(cmp.Or(t.powers(), t.onlyFarOut()))}
	}
	var steps []Step
	if isShort(whole) && !whole.Equal(t.subject) && t.subject != t.Gap {
		steps = append(steps, claim(t.label, equals(), whole).since(t.onlyFarOut()))
	}
	switch {
	case op.IsZero(lead):
		steps = append(steps, claim(t.label, equals(), zero()).since("for all large "+words.Name(t.Var)))
	case lead != nil && isShort(lead):
		steps = append(steps, claim(t.label, like(), lead).since(t.whyItLeads()))
	case order != nil && isShort(order) && t.report.Verdict != ask.Undecided:
		if class := t.class(order); t.report.Verdict != ask.No || class.Op() == expr.OpTheta {
			steps = append(steps, claim(t.label, equals(), class).since(t.forAllMembers()))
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
		expr.OpThetaTilde:  "that, up to a power of log " + words.Name(t.Var),
		expr.OpOmegaTilde:  "at least that, up to a power of log " + words.Name(t.Var),
	}[t.Expr.Op()]
}

func (t *tutor) forAllMembers() string {
	if op.HasClass(t.subject) {
		return "for every member of the class"
	}
	return ""
}

// class returns the strongest true statement of the subject's growth against order, which bounds it.
func (t *tutor) class(order *expr.Expr) *expr.Expr {
	switch t.Relation(t.subject, order) {
	case asymptotic.Theta:
		return expr.New(expr.OpTheta, order)
	case asymptotic.LittleO:
		return expr.New(expr.OpLittleO, order)
	}
	return expr.New(expr.OpBigO, order)
}

func (t *tutor) factors(order *expr.Expr) []shape.Factor {
	return shape.Plain().Powers(order, t.Var)
}

func (t *tutor) holdsPower(order *expr.Expr) bool {
	return slices.ContainsFunc(t.factors(order), func(f shape.Factor) bool { return op.LogDepth(f.Base, t.Var) == 0 })
}

// powers says what became of the rate's power of n in the subject.
func (t *tutor) powers() string {
	if t.subject == t.Gap || t.behaviour.Order == nil || op.IsZero(t.behaviour.Leading) || !t.holdsPower(t.Fill(t.Bound.Deciding, t.beta)) {
		return ""
	}
	rate := t.rate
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
	if t.took(asymptotic.RulePiece) {
		return "for large " + words.Name(t.Var)
	}
	return ""
}

// took reports whether the engine used a rule on the rate.
func (t *tutor) took(rule asymptotic.Rule) bool {
	return slices.ContainsFunc(t.log, func(s asymptotic.Step) bool { return s.Rule == rule })
}

// whyItLeads explains the leading term through that of the rate.
func (t *tutor) whyItLeads() string {
	if t.subject == t.Gap || t.rate.Leading == nil {
		return "the dominant term"
	}
	how := cmp.Or(words.List(outermostMethods(t.Expr, t.log)), "keeping the dominant terms")
	if t.subject == t.Expr {
		return how
	}
	return how + ": " + t.beta.Unicode() + " ~ " + t.rate.Leading.Unicode()
}
