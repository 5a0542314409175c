package reading

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// stepsToShow is the budget for the formulas of one step.
const stepsToShow = 20_000

// entry is a step whose formulas have yet to be found. That waits until the region is answered,
// and has its own budget, so that tracing changes no result.
type entry struct {
	Step
	value    *series.Form
	argument *series.Form  // of a function
	parts    []series.Term // of a sum
	bounds   Bracket
}

// logging is false inside a sum and along a pinned subsequence, where a node has other values.
func (r *Reader) logging() bool { return r.tracing && len(r.Indices) == 0 && r.Point == 0 }

// Untraced stops the log until its result is called.
func (g *Region) Untraced() (resume func()) {
	before := g.tracing
	g.tracing = false
	return func() { g.tracing = before }
}

func (r *Reader) record(e entry) {
	if !r.logging() {
		return
	}
	e.Modulus, e.Residue = r.Modulus, r.residue
	if !slices.ContainsFunc(r.log, func(old entry) bool {
		return old.Rule == e.Rule && old.Name == e.Name && old.Modulus == e.Modulus && old.Residue == e.Residue && old.Of.Equal(e.Of)
	}) {
		r.log = append(r.log, e)
	}
}

// Note logs a step that gave the value, which may be nil.
func (r *Reader) Note(s Step, value *series.Form) { r.record(entry{Step: s, value: value}) }

func (r *Reader) noteSum(e *expr.Expr, parts []series.Term) {
	if r.logging() && e.Has(r.Variable) {
		parts = slices.DeleteFunc(slices.Clone(parts), func(t series.Term) bool { return t.Coef.Is(0) })
		r.record(entry{Step: Step{Rule: RuleDominant, Of: e}, parts: parts})
	}
}

func (r *Reader) noteCourse(e *expr.Expr, c Course) {
	r.Note(Step{Rule: RuleLeading, Of: e}, c.Form)
	r.Note(Step{Rule: RuleScale, Of: e}, c.Form)
}

// noteFunction logs how a function was taken, which shows in what its value holds.
func (r *Reader) noteFunction(e *expr.Expr, argument, value *series.Form) {
	if !r.logging() || !e.Has(r.Variable) {
		return
	}
	rule, taken := RuleTaylor, value.Series && e.Op() != expr.OpNeg && (e.Op() != expr.OpPow || len(value.Terms) == 1)
	switch e.Op() {
	case expr.OpFactorial, expr.OpDoubleFactorial, expr.OpGamma, expr.OpBinomial:
		rule = RuleStirling
	case expr.OpHarmonic:
		rule = RuleHarmonic
	case expr.OpLambertW, expr.OpLambertWLower:
		rule, taken = RuleLambert, true
	case expr.OpLogStar:
		rule, taken = RuleLogStar, true
	case expr.OpAbs, expr.OpMin, expr.OpMax, expr.OpFloor, expr.OpCeil:
		rule, taken = RulePiece, true
	case expr.OpSin, expr.OpCos, expr.OpTan:
		taken = taken || value.Wobbles
	}
	if value.Wobbles && !argument.Wobbles && rule != RuleLogStar {
		rule = RuleBounded
	}
	if taken {
		r.record(entry{Step: Step{Rule: rule, Of: e}, value: value, argument: argument})
	}
}

// Derivation returns the steps of a region that is done with.
func (s *Search) Derivation(g *Region, when expr.Clause) (steps []Step) {
	for _, e := range g.log {
		g.Budget = exact.NewBudget(s.ctx, stepsToShow)
		g.Field.Budget, g.Field.Generic, e.When = g.Budget, false, when
		_ = exact.Try(func() { g.show(&e) }) // A step stands without its formulas.
		if e.Rule != RuleScale || e.Name != "" {
			steps = append(steps, e.Step)
		}
	}
	return steps
}

func (g *Region) show(e *entry) {
	switch e.Rule {
	case RuleScale:
		order := g.Lead(e.value).Monomial
		if size := g.Growth(order); size != 0 {
			fastest := slices.MaxFunc(order, func(x, y series.Factor) int { return x.Rank - y.Rank })
			if of := g.Formula(order.Form()); of != nil && g.Field.Sign(fastest.Power) == size {
				e.Of, e.Gives, e.Name = of, g.Formula(series.Monomial{fastest}.Form()), [...]string{"0", "", "∞"}[size+1]
			}
		}
		return
	case RuleSqueeze:
		e.Low, e.High = g.LeadingTerm(e.bounds.Low.Form), g.LeadingTerm(e.bounds.High.Form)
	case RuleDominant:
		e.value = g.Collect(slices.Clone(e.parts))
		if slices.ContainsFunc(e.parts, func(t series.Term) bool {
			return g.IsZero(e.value) || g.CompareGrowth(g.Lead(series.Single(t)).Monomial, g.Lead(e.value).Monomial) > 0
		}) {
			e.Rule = RuleCancel
		}
	case RuleStirling, RuleHarmonic:
		if g.Size(e.argument) <= 0 {
			e.Rule = RuleTaylor
		}
	}
	if e.value == nil {
		return
	}
	if e.Gives = g.LeadingTerm(e.value); e.Gives != nil && e.argument != nil && e.Rule != RulePiece {
		if rest := g.Sub(e.value, series.Single(g.Lead(e.value))); !g.IsZero(rest) {
			e.Next = g.LeadingTerm(rest)
		}
	}
}

// LeadingTerm returns a formula to which f is proved to be asymptotic, or nil.
func (e *Engine) LeadingTerm(f *series.Form) *expr.Expr {
	if f == nil {
		return nil
	}
	t := e.Lead(f)
	_, away := e.Field.KnownSign(t.Coef)
	if coef, settles := e.Field.Settle(t.Coef); away && settles {
		return e.FormulaOf(series.Term{Coef: coef, Monomial: t.Monomial})
	}
	return nil
}

// NoteMember logs a member that was put in for a class or an unknown sequence.
func (g *Region) NoteMember(of, member *expr.Expr) {
	if g.tracing {
		g.log = append(g.log, entry{Step: Step{Rule: RuleMember, Of: of, Gives: member, Modulus: 1}})
	}
}

// ClearLog forgets the steps of an attempt that is made again.
func (g *Region) ClearLog() { g.log = nil }
