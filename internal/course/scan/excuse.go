package scan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/text/pattern"
	"github.com/ratecheck/ratecheck/parser"
)

// excuse says why a link that is false may yet be no false claim, or returns "".
func (c *claim) excuse(towards *parser.Approach) string {
	grows := c.both().Has(c.Var) && (towards == nil || towards.Point.Op() == expr.OpInfinity)
	if grows && (bounds(c.sentence(), c.Var) || c.Var != "n" && !c.directed && bounds(c.Before, c.Var) || c.countsAsConstant()) {
		return "the text may keep " + words.Name(c.Var) + " bounded"
	}
	return cmp.Or(c.nameExcuse(), c.notationInDoubt(), c.signInDoubt(), c.formExcuse(), c.notAsserted())
}

// nameExcuse says which name may not mean what it was taken for.
func (c *claim) nameExcuse() string {
	for _, d := range c.used {
		changed := hasStem(c.sentence(), changes) || d.value.Expr.Op() != expr.OpRecurrence && opensCase().MatchString(c.Before)
		if at := strings.LastIndex(c.Before, d.source); !strings.Contains(c.Text, d.source) && turnsAway(c.Before[max(0, at):]) {
			changed = true
		}
		if d.hearsay && !c.sharesSentence(d) || changed {
			return words.Name(d.name) + " may no longer have the value that it was given"
		}
	}
	for _, name := range c.both().Names() {
		if name != c.Var && !c.isConstant(name) && !c.isCoefficient(name) {
			return words.Name(name) + " may depend on " + words.Name(c.Var)
		}
	}
	if said := explanation().FindStringSubmatch(sentenceAfter(c.After)); said != nil && !saysConstant(c.sentence()) {
		known := slices.ContainsFunc(c.used, func(d definition) bool { return d.name == said[1] })
		if !known && said[1] != c.Var && strings.Contains(c.Input, said[1]) {
			return "the text after it says what " + said[1] + " is"
		}
	}
	return ""
}

var (
	opensCase   = pattern.Lazy(`(?i)case \w+\W*:\W*$`)
	explanation = pattern.Lazy(`\b(?:where|with) \$([^$=<>]*?) *[$=]`)
)

// formExcuse is for a link whose place or form may make it a condition.
func (c *claim) formExcuse() string {
	both := c.both()
	switch {
	case slices.ContainsFunc(c.Parts, func(p parser.Part) bool { return p.Joint == parser.Or }):
		return "it is one of several alternatives"
	case c.restated:
		return "it may be the question that the text below answers"
	case c.isPremise():
		return "it is a premise"
	case !c.isPlain() && !slices.ContainsFunc(c.Remarks, isParity):
		return "a remark beside it may restrict it"
	case c.sides[0].Limit != nil || c.sides[1].Limit != nil || !both.Has(c.Var):
		if both.Any(op.IsSeries) && !strings.ContainsAny(c.sides[0].Text+c.sides[1].Text, "=>≥") && !strings.Contains(c.Input, `\ge`) {
			return "the text does not say where the series starts"
		}
	case !isAsymptotic(c.link, c.sides):
		return c.plainExcuse(both)
	case !c.trees[0].Has(c.Var) && !op.HasClass(c.trees[0]), !op.HasClass(both) && c.link.Sign != parser.TendsTo && !c.trees[1].Has(c.Var):
		return "it is a condition on " + words.Name(c.Var)
	}
	return ""
}

// countsAsConstant reports whether a link is like 2^k = O(1), by which an author says that k is small.
func (c *claim) countsAsConstant() bool {
	if o := c.trees[1].Op(); o != expr.OpBigO && o != expr.OpTheta || c.trees[1].Has(c.Var) || c.directed {
		return false
	}
	return c.Var != "n" || op.IsClass(c.trees[0]) || hasStem(c.around(), smallness)
}

// plainExcuse is excuse for =, < and their like, which are conditions more often than claims.
func (c *claim) plainExcuse(both *expr.Expr) string {
	switch {
	case !c.derives && !both.Any(op.IsRun) && !c.isUniversal(), c.link.Sign == parser.Equals && c.sides[0].Expr.Name() == c.Var:
		return "it may be a condition, or an equation to be solved"
	case hasStem(c.sentence(), looseness), strings.HasSuffix(c.Before, " with"):
		return "it may be meant loosely, or as an equation to be solved"
	case len(c.used) > 0 || op.Occurs(both, expr.OpRecurrence):
		return "it may be a guess, or hold for other starting values"
	case both.Any(needsDivisibility) || strings.ContainsAny(c.Aside, "=<>≤≥$") || strings.Contains(c.Aside, `\le`) || restricts(c.Before+" "+c.Aside+" "+c.After, c.Var):
		return "it may be meant for some " + words.Name(c.Var) + " only"
	}
	return ""
}

const (
	forAll   = `(?:[Ff]or (?:all|every|any)(?: integers?)?|[Ff]or(?: all)?(?: sufficiently)? large|\\forall)`
	fromSome = `n(?: ?(?:\\geq?|>|≥) ?\w+)?`
)

var (
	universalBefore = pattern.Lazy(forAll + ` \$` + fromSome + `\$,?(?: we (?:have|get))?(?: that)?:?$`)
	universalAfter  = pattern.Lazy(`^,? ?` + forAll + ` \$` + fromSome + `\$(?:[.;]|$)`)
	universalWithin = pattern.Lazy(forAll + `[ }]+` + fromSome + `$`)
)

// isUniversal reports whether a link in n alone is said, right beside it, to hold for all large n.
func (c *claim) isUniversal() bool {
	return slices.Equal(namesIn(c.Statement), []string{"n"}) && !c.isOpposed() &&
		(universalBefore().MatchString(c.Before) || universalAfter().MatchString(c.After) || universalWithin().MatchString(c.Text))
}

// needsDivisibility reports whether a node is one that authors simplify by taking n even, or a power of 2.
func needsDivisibility(e *expr.Expr) bool {
	uneven := func(node *expr.Expr) bool {
		o := node.Op()
		return o == expr.OpDiv || o == expr.OpLog || o == expr.OpSqrt
	}
	return e.Op() == expr.OpFloor || e.Op() == expr.OpCeil || op.IsRun(e) && (e.Arg(2).Any(uneven) || e.Arg(3).Any(uneven))
}

func (c *claim) isPremise() bool {
	return slices.ContainsFunc(c.Parts, func(p parser.Part) bool { return p.Joint == parser.Implies && p.Column > c.link.Column })
}

func (c *claim) sharesSentence(d definition) bool {
	return strings.Contains(sentenceBefore(c.Before)+c.Text, d.source)
}

// isConstant reports whether a name is fixed by custom, or because the sentence calls it so.
func (c *claim) isConstant(name string) bool {
	letter, _, _ := strings.Cut(name, "_")
	introduced := strings.Contains(c.Before+c.After, "$"+name+"$") && !saysConstant(c.around())
	return !c.tied[name] && ((letter == "c" || letter == "C") && !introduced || c.isTolerance(name)) || callsConstant(c.sentence(), name)
}

// isCoefficient reports whether a name is left out of the bound, and stands where it is seldom
// small. It may yet be large, which [claim.otherVersions] tries.
func (c *claim) isCoefficient(name string) bool {
	if c.tied[name] || c.trees[1].Has(name) {
		return false
	}
	switch name {
	case "B", "D", "G", "K", "L", "M", "R":
		return c.trees[1].Has(c.Var)
	case "a", "b":
		return c.trees[1].Has(c.Var) && c.trees[0].Op() == expr.OpAdd
	}
	return false
}

// isTolerance reports whether a name is the δ of log(1/δ), the ε of n^(1+ε), or such an exponent on
// both sides, and stands nowhere else.
func (c *claim) isTolerance(name string) bool {
	left, right := c.sides[0].Expr, c.sides[1].Expr
	exponent := name == "epsilon" || left.Has(name) && right.Has(name)
	both := expr.Sub(left, right)
	return both.Has(name) && !both.Replace(func(e *expr.Expr) *expr.Expr {
		switch {
		case name == "delta" && e.Op() == expr.OpLog:
			return expr.Int(1)
		case exponent && e.Op() == expr.OpPow && len(e.Arg(0).Names()) > 0:
			return e.Arg(0)
		}
		return nil
	}).Has(name)
}
