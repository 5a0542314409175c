package ask

import (
	"context"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/schedule"
	"github.com/ratecheck/ratecheck/parser"
)

// Matches decides whether an answer such as "T = o(n^0.5)", "T²/n → 0", "T ≪ √n", "always" or
// "never" allows the same sequences as the report's schedule. It is Unknown if a second
// reading of the answer fares differently. Its error is an *InputError if the answer cannot be
// read as a schedule.
func (c *Checker) Matches(ctx context.Context, report *SolveReport, answer string) (asymptotic.Truth, error) {
	switch catalogueName(answer) {
	case "always", "any":
		return report.same(ctx, schedule.Result{Kind: schedule.Always}), ctx.Err()
	case "never", "none":
		return report.same(ctx, schedule.Result{Kind: schedule.Never}), ctx.Err()
	}
	opts := c.ParserOptions()
	opts.Var = report.Var
	statement, err := parser.ParseStatement(answer, opts)
	if err != nil {
		return asymptotic.Unknown, syntaxError(err, "", answer)
	}
	return matches(ctx, report, answer, statement)
}

// MatchesStatement is Matches for an answer that has been read.
func (c *Checker) MatchesStatement(ctx context.Context, report *SolveReport, statement parser.Statement) (asymptotic.Truth, error) {
	return matches(ctx, report, textOf(statement), statement)
}

func matches(ctx context.Context, report *SolveReport, text string, statement parser.Statement) (asymptotic.Truth, error) {
	answer, err := scheduleIn(report, text, statement)
	if err != nil {
		return asymptotic.Unknown, err
	}
	claim, err := limitsOf(report, answer, answer.Expr)
	if err != nil {
		return asymptotic.Unknown, err
	}
	first := report.same(ctx, claim)
	for _, note := range answer.Notes {
		if note.Other == nil {
			continue
		}
		if claim, err := limitsOf(report, answer, note.whole); err == nil && report.same(ctx, claim) != first {
			return asymptotic.Unknown, ctx.Err()
		}
	}
	return first, ctx.Err()
}

func (r *SolveReport) same(ctx context.Context, claim schedule.Result) asymptotic.Truth {
	return schedule.Same(ctx, r.problem, r.result, claim)
}

func notASchedule(report *SolveReport, text string) error {
	return badInput("", text, "%q is not a condition on the growth of %[2]s, such as %[2]s = o(√n)", strings.TrimSpace(text), words.Name(report.Unknown))
}

// scheduleIn returns the links of an answer, all of which must hold.
func scheduleIn(report *SolveReport, text string, statement parser.Statement) (Input, error) {
	parts := slices.Clone(statement.Parts)
	for _, remark := range statement.Remarks {
		switch a := remark.Limit; {
		case remark.Kind == parser.Eventually, remark.Kind == parser.Heading:
		case remark.Kind == parser.Direction && a.Var == report.Var && directionOf(a).Point == nil:
		default:
			return Input{}, refuseRemark("", text, remark)
		}
	}
	for i, part := range parts {
		if len(part.Links) == 0 { // a bare o(√n)
			parts[i].Members = []parser.Member{{Expr: expr.Symbol(report.Unknown)}, part.Members[0]}
			parts[i].Links = []parser.Link{{Sign: parser.Equals}}
		}
		if err := needFormulas(text, part.Members...); err != nil {
			return Input{}, err
		}
	}
	if len(parts) == 0 || slices.ContainsFunc(parts, func(p parser.Part) bool { return p.Joint == parser.Or }) {
		return Input{}, notASchedule(report, text)
	}
	return *chainOf(text, parts), nil
}

// limitsOf turns each link of an answer into a limit on the unknown. Whole holds the members.
func limitsOf(report *SolveReport, answer Input, whole *expr.Expr) (schedule.Result, error) {
	claim := schedule.Result{Kind: schedule.Limited}
	whole = whole.Substitute(definitions{report.Unknown: expr.Symbol(report.Unknown)})
	if !report.problem.Gap.Has(sizeName) {
		whole = rename(whole, sizeName, report.Var)
	}
	if foreign := without(op.AllNames(whole), append(op.AllNames(report.problem.Gap), report.Var)...); len(foreign) > 0 {
		return claim, notInRate(answer.Text, foreign)
	}
	members := answer.unfold(whole)
	for _, l := range answer.links {
		limit := schedule.Limit{Left: members[l.left], Right: growthAsked(l, members[l.left+1], report.Var)}
		if limit.Right == nil || op.HasClass(limit.Left) || isInfinite(limit.Left) || !expr.Div(limit.Left, limit.Right).Has(report.Unknown) {
			return claim, notASchedule(report, answer.Text)
		}
		claim.Limits = append(claim.Limits, limit)
	}
	return claim, nil
}

// growthAsked returns the class that a link puts its left member in; nil if it is none of the five.
func growthAsked(l link, right *expr.Expr, variable string) *expr.Expr {
	for _, a := range []*parser.Approach{l.Limit, l.limits[0]} {
		if a != nil && a.Point != nil && (a.Var != variable || directionOf(a).Point != nil) {
			return nil
		}
	}
	class, ofOrder := l.Sign.Class()
	relation, _ := relationOfSign(l.Sign)
	switch tends := l.Sign == parser.TendsTo || l.limits[0] != nil && relation == expr.Equal; {
	case l.Negated || l.limits[1] != nil:
	case tends && op.IsZero(right):
		return expr.New(expr.OpLittleO, expr.Int(1))
	case tends && infinitySign(right) > 0:
		return expr.New(expr.OpLittleOmega, expr.Int(1))
	case tends || l.limits[0] != nil || isInfinite(right):
	case ofOrder && !op.HasClass(right):
		return expr.New(class, right)
	case relation == expr.Equal && op.IsClass(right) && !isUpToLogs(right.Op()) && !op.HasClass(right.Arg(0)):
		return right
	}
	return nil
}

func notInRate(text string, names []string) error {
	return badInput("", text, "%s %s of the rate", words.Names(names), words.Agree(names, "is not a parameter", "are not parameters"))
}
