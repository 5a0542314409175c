package scan

import (
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/text/chars"
	"github.com/ratecheck/ratecheck/parser"
)

// A claim is one link, with what it takes to test it. Its Truth is empty until that is done.
type claim struct {
	Finding
	*passage
	chain parser.Part
	link  parser.Link
	sides [2]parser.Member
	used  []definition
	// trees are the sides with those definitions put in.
	trees [2]*expr.Expr
	// verb is what is said of a series, such as "diverges". The claim then has no link.
	verb string
	// derives is set if the chain has an asymptotic link, or is a display that works out a sum, so that its other links are steps.
	derives  bool
	premises []*claim
	// restated is set if the link stands alone above an answer that denies something.
	restated bool
	// refuted is set if the link is false as written, whether or not it is asserted.
	refuted bool
}

// claim returns link i of a part, which is skipped already if it does not stand on its own.
func (p *passage) claim(part parser.Part, i int, names *glossary) *claim {
	c := &claim{passage: p, chain: part, link: part.Links[i], sides: [2]parser.Member(part.Members[i:])}
	c.Line = p.Line(chars.Offset(p.Text, c.link.Column))
	c.Input = strings.Join(strings.Fields(c.sides[0].Text+" "+c.link.Text+" "+c.sides[1].Text), " ")
	for j := range part.Links {
		c.derives = c.derives || isAsymptotic(part.Links[j], [2]parser.Member(part.Members[j:]))
	}
	c.derives = c.derives || p.Display && c.follows(func(m parser.Member) bool { return m.Expr.Any(op.IsRun) })
	c.Reason = c.formFault(isDefinition(part, i, p.Var))
	if c.Reason == "" {
		c.used, c.Reason = names.uses(p.Var, c.sides[0].Expr, c.sides[1].Expr)
	}
	if c.Reason == "" {
		c.trees = c.resolved(func(m parser.Member) *expr.Expr { return m.Expr })
		c.Reason = c.contentFault()
	}
	if c.Reason != "" {
		c.Truth = Skipped
	}
	return c
}

// follows reports whether the link is an = after a member of some kind.
func (c *claim) follows(kind func(parser.Member) bool) bool {
	return c.link.Sign == parser.Equals && slices.ContainsFunc(c.chain.Members, func(m parser.Member) bool {
		return m.Expr != nil && m.Column < c.sides[0].Column && kind(m)
	})
}

func (c *claim) leadsToClass() bool {
	last := c.chain.Members[len(c.chain.Members)-1].Expr
	return last != nil && op.IsClass(last)
}

// isAsymptotic reports whether a link speaks of a limit in so many words, as a plain = or ≤ does not.
func isAsymptotic(link parser.Link, sides [2]parser.Member) bool {
	_, ranks := link.Sign.Class()
	return ranks || link.Sign == parser.Asymptotic || link.Sign == parser.TendsTo ||
		slices.ContainsFunc(sides[:], func(m parser.Member) bool { return m.Limit != nil || m.Expr != nil && op.HasClass(m.Expr) })
}

// formFault says why the very form of a link is no claim, or returns "".
func (c *claim) formFault(defines bool) string {
	left, right := c.sides[0], c.sides[1]
	isVariable := left.Expr != nil && left.Expr.Equal(expr.Symbol(c.Var))
	switch sign := c.link.Sign; {
	case isMarked(c.Comments):
		return "a comment marks it as false on purpose"
	case defines, sign == parser.Defines, sign == parser.DefinedAs:
		return "it is a definition"
	case left.Text == "" || right.Text == "":
		return "one side is left to the prose"
	case left.Err != nil:
		return "the left side cannot be read: " + left.Err.Message
	case right.Err != nil:
		return "the right side cannot be read: " + right.Err.Message
	case sign == parser.Approximately:
		return "≈ has no exact meaning"
	case sign == parser.In && !op.HasClass(right.Expr):
		return "it names a set"
	case sign == parser.TendsTo && isVariable:
		return "it says where the variable goes"
	case sign == parser.TendsTo && (right.Expr.Has(c.Var) || op.HasClass(right.Expr)):
		return "the arrow does not point to a limit"
	case isVariable && left.Limit == nil && !right.Expr.Has(c.Var):
		return "it is a condition on " + words.Name(c.Var)
	}
	return c.unclear
}

// contentFault says why a link, with its definitions put in, is no claim about the variable.
func (c *claim) contentFault() string {
	if c.trees[0] == nil || c.trees[1] == nil {
		return "its definitions go round in a circle, or grow too large"
	}
	var changes, valued [2]bool
	for i, tree := range c.trees {
		changes[i] = tree.Has(c.Var) && c.sides[i].Limit == nil
		valued[i] = c.sides[i].Limit != nil || !changes[i] && tree.Any(op.IsSeries)
		if names := tree.Names(); !changes[i] && !valued[i] && len(names) > 0 && (i == 0 || op.HasClass(tree)) {
			return "it is about " + words.Names(names) + ", of which nothing is known here"
		}
	}
	switch {
	case valued[0] && changes[1] || valued[1] && changes[0] && c.link.Sign != parser.TendsTo:
		return "one side is a limit, and the other is not"
	case valued[0] || valued[1]:
		return ""
	case !changes[0] && !changes[1]:
		if len(c.trees[1].Names()) == 0 && c.follows(func(m parser.Member) bool { return m.Limit != nil || m.Expr.Any(op.IsSeries) }) {
			return "" // it works out the value
		}
		return "nothing in it grows"
	case isAsymptotic(c.link, c.sides) && (op.HasClass(c.sides[1].Expr) || !op.HasClass(c.sides[0].Expr)):
		return ""
	case c.link.Sign == parser.TendsTo && !op.IsClass(c.sides[0].Expr):
		return ""
	case op.HasClass(c.sides[0].Expr):
		return "a class on the left only is shorthand"
	case (!changes[0] || !changes[1]) && (!c.trees[0].Any(op.IsRun) || !c.isUniversal()):
		return "it is a condition, or an equation to be solved"
	}
	return ""
}

// both returns one tree that holds the two sides.
func (c *claim) both() *expr.Expr { return expr.Sub(c.trees[0], c.trees[1]) }

// restsOnDoubt reports whether the link follows a ⇒ whose premises were not all found true.
func (c *claim) restsOnDoubt() bool {
	return slices.ContainsFunc(c.premises, func(premise *claim) bool { return premise.Truth != ask.Holds })
}

// isPlain reports whether the remarks of a formula leave it as it stands for all large values.
func (p *passage) isPlain() bool {
	return !slices.ContainsFunc(p.Remarks, func(r parser.Remark) bool {
		switch r.Kind {
		case parser.Proviso:
			return !boundsFromBelow(r.Parts, p.Var)
		case parser.Prose:
			return !isUniversal(r.Text) && !namesHopital(r.Text)
		}
		return isParity(r)
	})
}

func isParity(r parser.Remark) bool { return r.Kind == parser.Even || r.Kind == parser.Odd }

// boundsFromBelow reports whether parts say no more than n ≥ 2 does.
func boundsFromBelow(parts []parser.Part, variable string) bool {
	condition, err := parser.Statement{Parts: parts}.Condition()
	return err == nil && len(condition) == 1 && !slices.ContainsFunc(condition[0], func(c expr.Comparison) bool {
		return c.Left.Name() != variable || c.Relation&^expr.Equal != expr.Greater || c.Right.Has(variable)
	})
}
