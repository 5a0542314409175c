package asymptotic

import (
	"fmt"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
)

// Rule names a kind of step in a derivation.
type Rule uint8

// The rules. Gives is the leading term of Of, unless a rule says otherwise.
const (
	RuleLeading  Rule = iota // the whole expression is like its leading term
	RuleScale                // the order Of goes as its fastest factor Gives does: to Name, "0" or "∞"
	RuleDominant             // a sum goes with its largest term
	RuleCancel               // the largest terms of a sum cancel
	RuleTaylor               // a function is expanded about the limit of its argument
	RuleExpLog               // a power is written as exp(exponent·log base)
	RuleStirling
	RuleHarmonic
	RuleLambert
	RuleLogStar
	RulePiece   // abs, min, max, floor or ceil settles on one piece
	RuleBounded // a part that oscillates is taken as bounded
	RuleClass   // a class is taken as its order times a bounded sequence
	RuleSum     // a sum or product is found by the method Name
	RuleSqueeze // Of lies between Low and High
	RuleMember  // the member Gives is put in for the class or unknown sequence Of
)

// String returns a name such as "exp-log".
func (r Rule) String() string {
	return nameOf(r, "leading", "scale", "dominant", "cancel", "taylor", "exp-log", "stirling", "harmonic", "lambert",
		"log-star", "piece", "bounded", "class", "sum", "squeeze", "member")
}

// A Step is something that the engine did on its way to an answer. Each tree but Of is nil if
// there is no formula for it.
type Step struct {
	Rule Rule
	// Of is the part of the question to which the rule was applied.
	Of *expr.Expr
	// Gives is what came of it, and Next the term after that where the rule is an expansion.
	Gives, Next *expr.Expr
	// Low and High are the leading terms of the bounds of a squeeze.
	Low, High *expr.Expr
	Name      string
	// When is the region of the parameters, and the variable leaves Residue on division by Modulus.
	When             expr.Clause
	Modulus, Residue int
}

// String returns the step as one line in explicit ASCII.
func (s Step) String() string {
	var text strings.Builder
	if len(s.When) > 0 {
		fmt.Fprintf(&text, "[%s] ", s.When)
	}
	if s.Modulus > 1 {
		fmt.Fprintf(&text, "[%d mod %d] ", s.Residue, s.Modulus)
	}
	fmt.Fprintf(&text, "%s: %s", s.Rule, s.Of)
	for i, part := range [...]*expr.Expr{s.Gives, s.Next, s.Low, s.High} {
		if part != nil {
			fmt.Fprintf(&text, [...]string{" gives %s", ", then %s", ", at least %s", ", at most %s"}[i], part)
		}
	}
	if s.Name != "" {
		fmt.Fprintf(&text, " (%s)", s.Name)
	}
	return text.String()
}
