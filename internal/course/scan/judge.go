package scan

import (
	"context"
	"fmt"
	"slices"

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
	if c.verb != "" {
		return c.judgeSeries(ctx, checker)
	}
	written := version{trees: c.trees, sign: c.link.Sign}
	var others []version
	if truth, reason = c.test(ctx, checker, written); c.needsDirection() {
		written, others = c.directions(ctx, checker, written, truth)
		if written.towards != nil {
			truth, reason = c.test(ctx, checker, written)
			reason = "as " + written.how + ", " + reason
		}
		if truth != ask.Holds && written.towards == nil {
			return Skipped, "the text does not say where " + words.Name(c.Var) + " goes"
		}
	}
	if truth != ask.Fails {
		return truth, reason
	}
	c.refuted = true
	if excuse := c.excuse(written.towards); excuse != "" {
		return Skipped, excuse
	}
	for _, v := range append(others, c.otherVersions(written)...) {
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
		return Skipped, withoutFlags(err)
	case report.Truth == ask.TruthDepends:
		return Skipped, report.Reason
	case report.Truth == ask.Fails && len(report.Warnings) > 0 && !c.isPlain():
		return Skipped, report.Warnings[0]
	}
	return report.Truth, report.Reason
}

func withoutFlags(err error) string {
	return ask.Reword(err, func(ask.Mention) string { return "a setting" })
}
