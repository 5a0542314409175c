package scan

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/parser"
)

func (c *claim) judge(ctx context.Context, checker *ask.Checker) (truth ask.Truth, reason string) {
	defer func() {
		if fault := recover(); fault != nil { // one formula must not stop the rest
			truth, reason = ask.TruthUndecided, fmt.Sprintf("ratecheck failed on it: %v", fault)
		}
	}()
	trees, _ := c.trees(asWritten)
	written := version{trees: trees, sign: c.link.Sign}
	truth, reason = c.test(ctx, checker, written)
	if truth == ask.Holds {
		return truth, reason
	}
	if !c.directed && (!isCount(c.Var) || c.Var != "n" && speaksOfSmall(c.Before+" "+c.After)) {
		written.towards = &parser.Approach{Var: c.Var, Point: expr.Int(0)}
		if near, why := c.test(ctx, checker, written); near == ask.Holds && isAsymptotic(c.link, c.sides) {
			return near, "as " + words.Name(c.Var) + " → 0, " + why
		}
		return Skipped, "the text does not say where " + words.Name(c.Var) + " goes"
	}
	if truth != ask.Fails {
		return truth, reason
	}
	if excuse := c.excuse(trees); excuse != "" {
		return Skipped, excuse
	}
	for _, v := range c.otherVersions(written) {
		if other, _ := c.test(ctx, checker, v); other != ask.Fails {
			return Skipped, "it is false as written, but not known to be " + v.how
		}
	}
	return truth, reason
}

func (c *claim) test(ctx context.Context, checker *ask.Checker, v version) (ask.Truth, string) {
	part := parser.Part{Span: parser.Span{Text: c.Input}, Links: []parser.Link{c.link}}
	part.Links[0].Sign = v.sign
	for i, m := range c.sides {
		part.Members = append(part.Members, parser.Member{Span: m.Span, Expr: v.trees[i], Limit: m.Limit})
	}
	s := parser.Statement{Var: c.Var, Parts: []parser.Part{part}, Remarks: slices.Clip(c.Remarks)}
	if v.towards != nil {
		s.Remarks = append(s.Remarks, parser.Remark{Kind: parser.Direction, Limit: v.towards})
	}
	if v.real {
		s.Remarks = append(s.Remarks, parser.Remark{Kind: parser.Real, Names: []string{c.Var}})
	}
	if v.ranges != nil {
		s.Remarks = append(s.Remarks, parser.Remark{Kind: parser.Proviso, Parts: v.ranges})
	}
	report, err := checker.ClaimStatement(ctx, s)
	switch {
	case err != nil:
		return Skipped, ask.Reword(err, func(ask.Mention) string { return "a setting" })
	case report.Truth == ask.TruthDepends:
		return Skipped, report.Reason
	case report.Truth == ask.Fails && len(report.Warnings) > 0 && !c.isPlain():
		return Skipped, report.Warnings[0]
	}
	return report.Truth, report.Reason
}

// excuse says why a link that is false may yet be no false claim, or returns "".
func (c *claim) excuse(trees [2]*expr.Expr) string {
	both := expr.Sub(trees[0], trees[1])
	for _, d := range c.used {
		if d.hearsay && !c.sharesSentence(d) {
			return words.Name(d.name) + " may no longer have the value that it was given"
		}
		if at := strings.LastIndex(c.Before, d.source); !strings.Contains(c.Text, d.source) && turnsAway(c.Before[max(0, at):]) {
			return "the text may have moved on to another " + words.Name(d.name)
		}
	}
	if doubt := c.notationInDoubt(both); doubt != "" {
		return doubt
	}
	for _, name := range both.Names() {
		if name != c.Var && !c.isConstant(name) {
			return words.Name(name) + " may depend on " + words.Name(c.Var)
		}
	}
	switch {
	case slices.ContainsFunc(c.Parts, func(p parser.Part) bool { return p.Joint == parser.Or }):
		return "it is one of several alternatives"
	case both.Has(c.Var) && (bounds(c.sentence(), c.Var) || c.Var != "n" && !c.directed && bounds(c.Before, c.Var)):
		return "its sentence keeps " + words.Name(c.Var) + " bounded"
	case c.restated:
		return "it may be the question that the text below answers"
	case c.isPremise():
		return "it is a premise"
	case !c.isPlain() && !slices.ContainsFunc(c.Remarks, func(r parser.Remark) bool { return r.Kind == parser.Even || r.Kind == parser.Odd }):
		return "a remark beside it may restrict it"
	case trees[0].Any(isClass) && (c.link.Negated || isInequality(c.link.Sign)) && trees[1].Any(isClass):
		return "it compares classes as sets"
	case c.sides[0].Limit != nil || c.sides[1].Limit != nil || !both.Has(c.Var):
		if both.Any(isEndless) && !strings.ContainsAny(c.sides[0].Text+c.sides[1].Text, "=>≥") && !strings.Contains(c.Input, `\ge`) {
			return "the text does not say where the series starts"
		}
	case !isAsymptotic(c.link, c.sides):
		if excuse := c.plainExcuse(both); excuse != "" {
			return excuse
		}
	case !trees[0].Has(c.Var) && !trees[0].Any(isClass), !both.Any(isClass) && c.link.Sign != parser.TendsTo && !trees[1].Has(c.Var):
		return "it is a condition on " + words.Name(c.Var)
	}
	return c.notAsserted()
}

// plainExcuse is excuse for =, < and their like, which are conditions more often than claims.
func (c *claim) plainExcuse(both *expr.Expr) string {
	switch {
	case !c.derives && !both.Any(isRun), c.link.Sign == parser.Equals && c.sides[0].Expr.Name() == c.Var:
		return "it may be a condition, or an equation to be solved"
	case wordIn(c.sentence(), "asymptotically", isSame) != "":
		return "its sentence says that it is meant asymptotically"
	case len(c.used) > 0 || both.Any(func(e *expr.Expr) bool { return e.Op() == expr.OpRecurrence }):
		return "it may be a guess, or hold for other starting values"
	case both.Any(needsDivisibility) || c.Aside != "" || restricts(c.Before+" "+c.After, c.Var):
		return "it may be meant for some " + words.Name(c.Var) + " only"
	}
	return ""
}

// needsDivisibility reports whether a node is one that authors simplify by taking n even, or a power of 2.
func needsDivisibility(e *expr.Expr) bool {
	uneven := func(node *expr.Expr) bool {
		o := node.Op()
		return o == expr.OpDiv || o == expr.OpLog || o == expr.OpSqrt
	}
	return e.Op() == expr.OpFloor || e.Op() == expr.OpCeil || isRun(e) && (e.Arg(2).Any(uneven) || e.Arg(3).Any(uneven))
}

func isInequality(sign parser.Sign) bool {
	return sign == parser.Less || sign == parser.LessOrEqual || sign == parser.Greater || sign == parser.GreaterOrEqual
}

func (c *claim) isPremise() bool {
	return slices.ContainsFunc(c.Parts, func(p parser.Part) bool { return p.Joint == parser.Implies && p.Column > c.link.Column })
}

func (c *claim) sharesSentence(d definition) bool {
	return strings.Contains(sentenceBefore(c.Before)+c.Text, d.source)
}

// isConstant reports whether a name is fixed by custom, or because the sentence says so.
func (c *claim) isConstant(name string) bool {
	letter, _, _ := strings.Cut(name, "_")
	introduced := strings.Contains(c.Before+c.After, "$"+name+"$") && !saysConstant(c.Before+" "+c.After)
	return (letter == "c" || letter == "C") && !introduced || saysConstant(c.sentence())
}
