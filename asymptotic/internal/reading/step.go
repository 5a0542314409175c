package reading

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
)

// Rule names a kind of step in a derivation.
type Rule uint8

// The rules, which package asymptotic describes.
const (
	RuleLeading Rule = iota
	RuleScale
	RuleDominant
	RuleCancel
	RuleTaylor
	RuleExpLog
	RuleStirling
	RuleHarmonic
	RuleLambert
	RuleLogStar
	RulePiece
	RuleBounded
	RuleClass
	RuleSum
	RuleSqueeze
	RuleMember
)

// String returns a name such as "exp-log".
func (r Rule) String() string {
	names := [...]string{"leading", "scale", "dominant", "cancel", "taylor", "exp-log", "stirling", "harmonic", "lambert",
		"log-star", "piece", "bounded", "class", "sum", "squeeze", "member"}
	if int(r) >= len(names) {
		return strconv.Itoa(int(r))
	}
	return names[r]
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
