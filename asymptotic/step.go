package asymptotic

import "github.com/ratecheck/ratecheck/asymptotic/internal/reading"

// A Step is something that the engine did on its way to an answer: it applied a Rule to the part Of
// of the question, which Gives a leading term, and perhaps the Next. Low and High are the leading
// terms of the bounds of a squeeze. Each of these but Of is nil if there is no formula for it. The
// step holds When the parameters satisfy a clause, and the variable leaves Residue on division by Modulus.
type Step = reading.Step

// Rule names a kind of step.
type Rule = reading.Rule

// The rules.
const (
	RuleLeading  = reading.RuleLeading  // the whole expression is like its leading term
	RuleScale    = reading.RuleScale    // the order Of goes as its fastest factor Gives does: to Name, "0" or "∞"
	RuleDominant = reading.RuleDominant // a sum goes with its largest term
	RuleCancel   = reading.RuleCancel   // the largest terms of a sum cancel
	RuleTaylor   = reading.RuleTaylor   // a function is expanded about the limit of its argument
	RuleExpLog   = reading.RuleExpLog   // a power is written as exp(exponent·log base)
	RuleStirling = reading.RuleStirling
	RuleHarmonic = reading.RuleHarmonic
	RuleLambert  = reading.RuleLambert
	RuleLogStar  = reading.RuleLogStar
	RulePiece    = reading.RulePiece   // abs, min, max, floor or ceil settles on one piece
	RuleBounded  = reading.RuleBounded // a part that oscillates is taken as bounded
	RuleClass    = reading.RuleClass   // a class is taken as its order times a bounded sequence
	RuleSum      = reading.RuleSum     // a sum or product is found by the method Name
	RuleSqueeze  = reading.RuleSqueeze // Of lies between Low and High
	RuleMember   = reading.RuleMember  // the member Gives is put in for the class or unknown sequence Of
)
