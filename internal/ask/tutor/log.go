package tutor

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// mostWorking is how many steps of the engine's log one piece of working shows.
const mostWorking = 5

// method words the rule of a step; "" for one that a student would not write down.
func method(s asymptotic.Step) string {
	switch s.Rule {
	case asymptotic.RuleDominant:
		return "keeping the dominant terms"
	case asymptotic.RuleCancel:
		return "the largest terms cancel"
	case asymptotic.RuleTaylor:
		return "by Taylor's formula"
	case asymptotic.RuleExpLog:
		return "writing fᵍ as exp(g·log f)"
	case asymptotic.RuleStirling:
		return "by Stirling's formula"
	case asymptotic.RuleHarmonic:
		return "by the expansion of the harmonic numbers"
	case asymptotic.RuleLambert:
		return "by the expansion of Lambert's W"
	case asymptotic.RuleLogStar:
		return "log* grows more slowly than any iterated logarithm"
	case asymptotic.RulePiece:
		return "in the end one piece applies"
	case asymptotic.RuleBounded:
		return "an oscillating part is bounded"
	case asymptotic.RuleSum:
		return "summing the terms (" + s.Name + ")"
	case asymptotic.RuleSqueeze:
		return "squeezed between two bounds"
	}
	return ""
}

// outermostMethods names what the engine did to the largest parts of e that needed a rule.
func outermostMethods(e *expr.Expr, log []asymptotic.Step) []string {
	var methods []string
	e.Replace(func(node *expr.Expr) *expr.Expr {
		i := slices.IndexFunc(log, func(s asymptotic.Step) bool { return method(s) != "" && s.Of.Equal(node) })
		special := func(s asymptotic.Step) bool {
			return slices.Contains([]asymptotic.Rule{asymptotic.RuleStirling, asymptotic.RuleHarmonic, asymptotic.RuleSum}, s.Rule) && s.Of.Equal(node.Arg(0))
		}
		if i < 0 || log[i].Rule == asymptotic.RuleTaylor && slices.ContainsFunc(log, special) {
			return nil // in log n! the work is Stirling's
		}
		if !slices.Contains(methods, method(log[i])) {
			methods = append(methods, method(log[i]))
		}
		return node
	})
	return methods
}

// wordLog turns the steps that hold for every value of the variable into lines, the last ones if
// there are many.
func wordLog(log []asymptotic.Step) []Step {
	var lines []Step
	for _, s := range log {
		line, ok := wordStep(s)
		if ok && !goesWithoutSaying(s, log) && s.Modulus <= 1 && len(s.When) == 0 && !slices.ContainsFunc(lines, func(l Step) bool { return l.Claim == line.Claim }) {
			lines = append(lines, line.since(method(s)))
		}
	}
	return lines[max(0, len(lines)-mostWorking):]
}

// goesWithoutSaying marks n + 1 ~ n inside a larger step, and the rewriting of a plain exponential.
func goesWithoutSaying(s asymptotic.Step, log []asymptotic.Step) bool {
	inside := func(outer asymptotic.Step) bool {
		return method(outer) != "" && !outer.Of.Equal(s.Of) && outer.Of.Any(s.Of.Equal)
	}
	switch s.Rule {
	case asymptotic.RuleDominant:
		return len(s.Of.Args()) == 0 || slices.ContainsFunc(log, inside)
	case asymptotic.RuleExpLog:
		return len(s.Of.Args()) == 2 && len(s.Of.Arg(0).Names()) == 0
	}
	return false
}

func wordStep(s asymptotic.Step) (Step, bool) {
	if s.Rule == asymptotic.RuleStirling {
		s.Next = nil
	}
	tooLong := func(e *expr.Expr) bool { return e != nil && !isShort(e) }
	switch {
	case method(s) == "" || slices.ContainsFunc([]*expr.Expr{s.Of, s.Gives, s.Next, s.Low, s.High}, tooLong):
		return Step{}, false
	case s.Rule == asymptotic.RuleSqueeze && s.Low != nil && s.High != nil:
		return claim(s.Of, word(" lies between terms like "), s.Low, word(" and "), s.High), true
	case s.Gives == nil || s.Gives.Equal(s.Of):
		return Step{}, false
	case op.IsZero(s.Gives):
		return claim(s.Of, equals(), s.Gives), true
	case s.Next == nil:
		return claim(s.Of, like(), s.Gives), true
	}
	return claim(s.Of, equals(), words.Plus(s.Gives, s.Next), sign{" + …", ` + \dots`}), true
}
