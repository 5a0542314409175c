package ask

import (
	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
)

// Reading is the part that all reports share: what was asked, and how it was understood.
type Reading struct {
	// Input is the text as given, or the algorithm's name.
	Input string
	// Parsed is the expression as it was read, or the algorithm's rate.
	Parsed *expr.Expr
	// Expr is Parsed after Settings.Set. It is the same node if nothing was set.
	Expr *expr.Expr
	// Var is the variable, and Towards where it goes.
	Var     string
	Towards Direction
	// Others are the names that grow beside Var.
	Others []string
	// Notes are remarks on how the input was read.
	Notes []Note
	// Assumptions are clauses such as "L and μ are positive constants".
	Assumptions []string
	// Warnings are clauses that the user must not miss, such as a broken assumption.
	Warnings []string
	// Theorems say how each recurrence was solved, with the hypotheses that were checked.
	Theorems []string
	// Trace lists the steps that the engine took, if Settings.Trace asks for them.
	Trace []asymptotic.Step

	question *question
}

func (r *Reading) note(format string, args ...any) {
	r.Notes = withNew(r.Notes, Note{Text: r.word(format, args)})
}

func (r *Reading) warn(format string, args ...any) {
	r.Warnings = withNew(r.Warnings, r.word(format, args))
}

func (r *Reading) word(format string, args []any) string {
	return wording{format, args}.text(r.question.checker.naming)
}

func (r *Reading) assume(clause string) { r.Assumptions = withNew(r.Assumptions, clause) }

// IsWholeGap reports whether the formula was taken for the gap itself, and not for a rate.
func IsWholeGap(r *Reading) bool {
	return r.question != nil && r.question.bound != nil && r.question.bound.Name == wholeGap
}

// Note is a remark on how the input was read.
type Note struct {
	Text string
	// Other is the second reading, before Settings.Set; nil if the note offers none. To ask
	// another question of it, pass its explicit ASCII form as the text.
	Other *expr.Expr
	// Verdict is the verdict on Other. Only Check sets it, and not if Other is no valid rate or
	// the first reading is undecided.
	Verdict Verdict
	// ChangesVerdict is set if the second reading has another answer, of whatever kind, than the
	// one that was taken. Text then gives it.
	ChangesVerdict bool

	// whole is the input that Other is one formula of.
	whole *expr.Expr
	// redefines is the name in the settings that has value as its second reading.
	redefines string
	value     *expr.Expr
}

// Verdict says whether a bound vanishes.
type Verdict string

// Depends is a proved fact: the bound vanishes for some parameter values or class members and
// not for others. Undecided is a failure to find a proof.
const (
	Yes       Verdict = "yes"
	No        Verdict = "no"
	Depends   Verdict = "depends"
	Undecided Verdict = "undecided"
)

// Case is the verdict wherever When holds.
type Case struct {
	When    expr.Clause
	Verdict Verdict
}

// CheckReport says whether the bound vanishes for a rate. Checker.Explain says why.
type CheckReport struct {
	Reading
	// Bound is the bound that was asked about.
	Bound Bound
	// Gap is the bound's formula with the rate, δ and M in it.
	Gap     *expr.Expr
	Verdict Verdict
	// Reason names the obstacle if the verdict, or that of some case, is Undecided.
	Reason string
	// Cases is empty unless parameters decide. It then covers all their values.
	Cases []Case
	// Witnesses holds an example on each side if the verdict is Depends, the vanishing one first.
	Witnesses []Witness
	// Schedules says how each free step count or unknown sequence may grow, for up to four.
	Schedules []Schedule
}

// Condition returns the parameter values for which the bound vanishes.
func (r *CheckReport) Condition() expr.Condition {
	if len(r.Cases) == 0 && r.Verdict == Yes {
		return expr.Condition{nil}
	}
	var condition expr.Condition
	for _, c := range r.Cases {
		if c.Verdict == Yes {
			condition = append(condition, c.When)
		}
	}
	return condition
}

// Witness is one way to fill in what a rate leaves open, with its verdict.
type Witness struct {
	// Choices gives a Member for each parameter, class or sequence.
	Choices []asymptotic.Choice
	// Rate is the rate with those choices.
	Rate    *expr.Expr
	Verdict Verdict
}

// GapReport is the size of the gap at some values of n.
type GapReport struct {
	Reading
	Bound Bound
	// Setting names the numbers that were used: "δ = 0.05, M = 1".
	Setting string
	Points  []Point
}

// Point is the rate and the gap at one n.
type Point struct {
	// At is n as it was written, and N is its value.
	At           *expr.Expr
	N, Beta, Gap eval.Number
	// Vacuous is set if the gap is at least M, so that the bound says nothing.
	Vacuous bool
}

// LimitReport is the limit and the leading term of an expression.
type LimitReport struct {
	Reading
	// Behaviour is what holds for all parameter values. If the cases disagree its Kind is
	// Depends, or Undecided. Its Order is the order of growth.
	asymptotic.Behaviour
	// Approx is Value to 20 digits, or to Settings.Digits; nil if that is not a number.
	Approx *eval.Number
	// Cases is empty unless parameters decide.
	Cases []asymptotic.Case[asymptotic.Behaviour]
	// Summability is set for an infinite series or product, with its cases where parameters decide.
	Summability      *asymptotic.Summability
	SummabilityCases []asymptotic.Case[asymptotic.Summability]
	// Class is what is proved of a recurrence that has no Order, such as Ω(n·log n); else nil.
	Class *expr.Expr
	// UpperBound is set if Order is only an O, and UpperBounds says the same for each case.
	UpperBound  bool
	UpperBounds []bool
	// Series is the expansion if Settings.Terms asks for it, for each region of the parameters.
	Series []asymptotic.Case[asymptotic.Series]
}

// CompareReport says how two expressions grow against each other. Its Reading is that of the
// quotient F/G.
type CompareReport struct {
	Reading
	// F and G are the two sides as they were read.
	F, G *expr.Expr
	// Growth is what holds for all parameter values. If the cases disagree its Relation is
	// RelationDepends, or RelationUndecided.
	asymptotic.Growth
	// Cases is empty unless parameters decide.
	Cases []asymptotic.Case[asymptotic.Growth]
	// Several is set if several variables grow, or if two Õ bounds are compared.
	Several *Several
}

// EvalReport is the value of an expression.
type EvalReport struct {
	Reading
	// At is n as it was written; nil if none was given.
	At    *expr.Expr
	Value eval.Number
}
