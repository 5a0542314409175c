package ask

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/parser"
)

// Truth says whether a claim holds.
type Truth string

// TruthDepends is a proved fact: the claim holds for some values of the parameters and not for
// others. TruthUndecided is a failure to find a proof.
const (
	Holds          Truth = "true"
	Fails          Truth = "false"
	TruthDepends   Truth = "depends"
	TruthUndecided Truth = "undecided"
)

// TruthCase is the truth wherever When holds.
type TruthCase struct {
	When  expr.Clause
	Truth Truth
}

// ClaimReport says whether a statement is true. Its Reading is that of all the members together.
type ClaimReport struct {
	Reading
	// Truth is that of all the links together, and Reason is that of the link which decides.
	Truth  Truth
	Reason string
	// Cases is empty unless parameters decide. It then covers all their values.
	Cases []TruthCase
	Links []ClaimLink
	// Ambiguous is set if another reading, the base 2 for log, or words that were left out may
	// give another answer.
	Ambiguous bool
}

// ClaimLink is one relation of a claim.
type ClaimLink struct {
	// Text is the link as it was typed, and Column is where its sign stands.
	Text   string
	Column int
	// Left and Right are its members as they were read, and Limits are set for those under lim.
	Left, Right *expr.Expr
	Limits      [2]*parser.Approach
	// Sides are the members with the values of their names put in.
	Sides   [2]*expr.Expr
	Sign    parser.Sign
	Negated bool
	// Continues is set if its left member is the right one of the link before.
	Continues bool

	Truth Truth
	// Reason is a clause that gives the proof or the obstacle, and what is true instead.
	Reason string
	Cases  []TruthCase
}

// A finding is the truth of a link in one region of the parameters. It is never TruthDepends.
type finding struct {
	truth  Truth
	reason string
}

type findings = asymptotic.Answer[finding]

func found(truth Truth, format string, args ...any) (findings, error) {
	return only(finding{truth, fmt.Sprintf(format, args...)}), nil
}

func truthIf(holds bool) Truth {
	if holds {
		return Holds
	}
	return Fails
}

func truthOf(truth asymptotic.Truth) Truth {
	return [...]Truth{asymptotic.Unknown: TruthUndecided, asymptotic.True: Holds, asymptotic.False: Fails, asymptotic.Varies: TruthUndecided}[truth]
}

// Claim decides whether a statement such as n log n = O(n²) is true, link by link.
func (c *Checker) Claim(ctx context.Context, text string) (*ClaimReport, error) {
	statement, err := c.ReadStatement(text)
	if err != nil {
		return nil, err
	}
	return c.claimText(ctx, text, statement)
}

// ClaimStatement is Claim for a statement that has been read, or put together.
func (c *Checker) ClaimStatement(ctx context.Context, statement parser.Statement) (*ClaimReport, error) {
	return c.claimText(ctx, textOf(statement), statement)
}

func textOf(statement parser.Statement) string {
	var texts []string
	for _, part := range statement.Parts {
		texts = append(texts, part.Text)
	}
	return strings.Join(texts, "; ")
}

func (c *Checker) claimText(ctx context.Context, text string, statement parser.Statement) (*ClaimReport, error) {
	src, err := c.claimIn(text, statement)
	if err != nil {
		return nil, err
	}
	report, err := answerEachReading(ctx, c, src, (*question).claim)
	if err != nil {
		return nil, err
	}
	quantifies := func(r parser.Remark) bool { return r.Kind == parser.Positive || r.Kind == parser.Proviso }
	if report.Truth == TruthDepends && slices.ContainsFunc(statement.Remarks, quantifies) {
		report.note(`"for some" and "for all" are not applied; the answer says for which values the claim holds`)
	}
	if report.Truth == Holds && src.scope.untested != "" {
		report.Truth, report.Reason = TruthUndecided, "what was tested holds, but "+src.scope.untested
	}
	if at := src.scope.afterIff; at > 0 && (report.Truth == TruthDepends || report.Truth == Fails && (src.scope.iffsApart || !oneSideHolds(report.Links, at))) {
		report.Truth, report.Reason, report.Cases = TruthUndecided, "the two sides are not compared; together, "+report.Reason, nil
	}
	report.Ambiguous = report.question.ambiguous || src.scope.unread
	return report, nil
}

// oneSideHolds reports whether all links before a column hold, or all after it. Two false sides agree.
func oneSideHolds(links []ClaimLink, column int) bool {
	holds := func(before bool) bool {
		return !slices.ContainsFunc(links, func(l ClaimLink) bool { return (l.Column < column) == before && l.Truth != Holds })
	}
	return holds(true) || holds(false)
}

func (c *Checker) claimIn(text string, statement parser.Statement) (Input, error) {
	variables := withNew(c.others, statement.Var)
	for _, a := range approachesIn(statement) {
		variables = withNew(variables, a.Var)
	}
	statement, conclusion := withoutConclusion(statement, variables)
	settled := c.withoutSettledRecurrences(statement)
	parts, s, err := c.sift(scope{tests: true}, text, withOwnDirections(settled))
	if err != nil {
		return Input{}, err
	}
	if len(settled.Parts) > 1 && len(settled.Parts[0].Links) > len(statement.Parts[0].Links) {
		s.warn("with no starting value, the formula is only tested to be one solution of the recurrence")
	}
	restricted := map[int]bool{}
	for _, r := range statement.Remarks {
		if r.Kind == parser.Proviso {
			restricted[r.Part] = true
		}
	}
	if len(parts) > 1 && len(restricted) > 1 {
		s.warn("each condition is applied to all parts; test a part on its own to keep them apart")
	}
	for i, part := range parts {
		label := part.Members[0]
		if len(part.Links) > 1 && hasLabel(part, statement.Var) && s.written[nameOf(label)] == nil && c.written[nameOf(label)] == nil &&
			(label.Expr == nil || label.Expr.Op() == expr.OpSequence || holdsName(part.Members[1], statement.Var) && isNaming(part.Links[0].Sign)) {
			s.note("%s is taken as given, since it names what follows", quoted(strings.TrimSpace(label.Text+" "+part.Links[0].Text)))
			parts[i] = withoutLabel(part, statement.Var)
		}
		if part.Iff && s.afterIff == 0 {
			s.afterIff = part.Column
		} else if part.Iff && !parts[i-1].Iff {
			s.iffsApart = true
		}
		if err := needFormulas(text, parts[i].Members...); err != nil {
			return Input{}, err
		}
		for _, l := range part.Links {
			if l.Monotone {
				s.warn("%s is read as →; whether the left side is monotone is not tested", quoted(l.Text))
			}
		}
		switch {
		case len(parts[i].Links) == 0:
			return Input{}, badInputAt("", text, part.Column, "%s claims nothing; write a relation, as in n log n = O(n²)", quoted(part.Text))
		case part.Joint == parser.Or:
			return Input{}, badInputAt("", text, part.Column, `a claim cannot hold "or"; test each alternative on its own`)
		case part.Joint == parser.Implies && i > 0:
			s.warn("each part is tested on its own, and not whether one follows from another")
			if names := op.AllNames(FormulasIn(parts[i : i+1])...); isRestriction(part) && len(names) == 1 && slices.Contains(variables, names[0]) {
				s.leaveUntested("%s is tested only in the limit, where it goes without saying", quoted(part.Text))
			}
		}
	}
	if conclusion != nil {
		conclusion.addTo(&s, c)
	}
	src := *chainOf(text, parts)
	src.scope, src.conclusion = s, conclusion
	return src, nil
}

// withOwnDirections gives each part of "A as x → 0 and B as x → ∞" the direction that follows it.
func withOwnDirections(statement parser.Statement) parser.Statement {
	remarks, directed, done := statement.Remarks, false, 0
	statement.Parts, statement.Remarks = slices.Clone(statement.Parts), nil
	for _, r := range remarks {
		if r.Kind == parser.Direction && !directed {
			directed, done = true, r.Part+1
		} else if r.Kind == parser.Direction && done > 0 && r.Part >= done {
			for ; done <= r.Part; done++ {
				links := slices.Clone(statement.Parts[done].Links)
				for i := range links {
					links[i].Limit = cmp.Or(links[i].Limit, r.Limit)
				}
				statement.Parts[done].Links = links
			}
			continue
		}
		statement.Remarks = append(statement.Remarks, r)
	}
	return statement
}

// withoutSettledRecurrences reads a recurrence as a claim, if its sequence is given by a formula.
func (c *Checker) withoutSettledRecurrences(statement parser.Statement) parser.Statement {
	statement.Parts = slices.Clone(statement.Parts)
	for i, part := range statement.Parts {
		m := part.Members[0]
		if len(part.Links) > 0 || m.Expr == nil || m.Expr.Op() != expr.OpRecurrence {
			continue
		}
		r := m.Expr.Recurrence()
		defines := func(other parser.Part) bool {
			name, _ := definitionIn(other, statement.Var)
			return len(other.Links) > 0 && name == r.Name()
		}
		if len(r.Starts) > 0 || c.written[r.Name()] == nil && !slices.ContainsFunc(statement.Parts, defines) {
			continue
		}
		sign := map[expr.Relation]parser.Sign{
			expr.Less: parser.Less, expr.LessOrEqual: parser.LessOrEqual, expr.Greater: parser.Greater, expr.GreaterOrEqual: parser.GreaterOrEqual,
		}[r.Relation]
		side := func(e *expr.Expr) parser.Member {
			return parser.Member{Span: parser.Span{Text: e.Unicode(), Column: m.Column}, Expr: e}
		}
		statement.Parts[i].Members = []parser.Member{side(r.Left), side(r.Right)}
		statement.Parts[i].Links = []parser.Link{{Span: parser.Span{Text: r.Relation.Unicode(), Column: m.Column}, Sign: sign, Negated: r.Relation == expr.NotEqual}}
	}
	return statement
}

func isNaming(sign parser.Sign) bool { return sign == parser.Equals || sign == parser.Defines }

func (q *question) claim() (*ClaimReport, error) {
	if err := q.poseClaim(); err != nil {
		return nil, err
	}
	src := &q.source
	read, members := src.unfold(q.Parsed), src.unfold(q.Expr)
	report := &ClaimReport{}
	var open []link
	var domains []expr.Condition
	regions := 1
	for i, l := range src.links {
		answer, err := q.decideLink(l, members, nil)
		if err != nil {
			return nil, translate(err, "", src.Text, "one side")
		}
		accept(q, answer)
		domains = append(domains, answer.Domain)
		q.warnOfBareName(l, members)
		decided := ClaimLink{
			Text: l.text, Column: l.Column, Left: read[l.left], Right: read[l.left+1], Limits: l.limits,
			Sides: [2]*expr.Expr(members[l.left:]), Sign: l.Sign, Negated: l.Negated, Continues: i > 0 && src.links[i-1].left+1 == l.left,
		}
		if own := l.Limit; own != nil && own.Point != nil && src.scope.towards != nil && !src.scope.goesAs(own) {
			if l.Sign == parser.TendsTo {
				decided.Limits[0] = own
			} else {
				q.note("%s is tested as %s", quoted(l.text), directionOf(own).Format(own.Var))
			}
		}
		if decided.Truth, decided.Reason, decided.Cases = q.summarise(answer.Cases); decided.Truth == TruthDepends {
			open, regions = append(open, l), min(regions*len(answer.Cases), maxRegions+1)
		}
		report.Links = append(report.Links, decided)
	}
	weight := map[Truth]int{TruthDepends: 1, TruthUndecided: 2, Fails: 3}
	worst := slices.MaxFunc(report.Links, func(a, b ClaimLink) int { return weight[a.Truth] - weight[b.Truth] })
	report.Truth, report.Reason, report.Cases = worst.Truth, worst.Reason, worst.Cases
	if report.Truth == Holds && len(report.Links) > 1 {
		report.Reason = "each link holds"
	}
	switch {
	case report.Truth != TruthDepends || len(open) < 2:
	case regions > maxRegions:
		report.Truth, report.Cases = TruthUndecided, nil
		report.Reason = fmt.Sprintf("together the links split the parameters into more than %d cases", maxRegions)
	default:
		all, err := q.decideTogether(open, members, nil)
		if err != nil {
			return nil, translate(err, "", src.Text, "one side")
		}
		if report.Truth, report.Reason, report.Cases = q.summarise(all.Cases); report.Truth == Fails {
			report.Reason = "no values of the parameters make all the links hold"
		}
	}
	if src.conclusion != nil {
		q.conclude(report, *src.conclusion, domains)
	}
	return report, nil
}

func (q *question) poseClaim() error {
	varying, asymptotical := []string{unreadable}, false
	for _, l := range q.source.links {
		for _, a := range append(l.limits[:], l.Limit) {
			if a != nil {
				varying, asymptotical = append(varying, a.Var), true
			}
		}
		_, plain := relationOfSign(l.Sign)
		asymptotical = asymptotical || !plain && l.Sign != parser.Approximately
	}
	if err := q.pose(varying...); err != nil || !asymptotical && !op.HasClass(q.Expr) {
		return err // a + b ≥ 2√(ab) needs no variable
	}
	return q.needVariable(append(varying, q.Others...)...)
}

// decideTogether finds where all of some links hold.
func (q *question) decideTogether(links []link, members []*expr.Expr, given expr.Clause) (findings, error) {
	first, err := q.decideLink(links[0], members, given)
	if len(links) == 1 {
		return first, err
	}
	return refine(q.prover().given(given), first, err, func(p prover, f finding) (findings, error) {
		if f.truth != Holds {
			return only(f), nil
		}
		return q.decideTogether(links[1:], members, p.opts.Assume[len(q.opts.Assume):])
	})
}

// summarise gives one truth for all the cases, and the cases themselves if they differ.
func (q *question) summarise(cases []asymptotic.Case[finding]) (truth Truth, reason string, regions []TruthCase) {
	merged := mergeCases(q.prover(), cases, func(a, b finding) bool { return a.truth == b.truth })
	if len(merged) == 1 {
		if first := cases[0]; len(cases) > 1 {
			return first.Result.truth, "that is so for all values of the parameters; if " + first.When.Unicode() + ", " + first.Result.reason, nil
		}
		return merged[0].Result.truth, merged[0].Result.reason, nil
	}
	where := map[Truth]expr.Condition{}
	for _, c := range merged {
		regions = append(regions, TruthCase{c.When, c.Result.truth})
		if where[c.Result.truth] = append(where[c.Result.truth], c.When); c.Result.truth == TruthUndecided {
			reason = "if " + c.When.Unicode() + ", " + c.Result.reason
		}
	}
	switch {
	case where[Holds] == nil || where[Fails] == nil:
		return TruthUndecided, reason, regions
	case where[TruthUndecided] != nil:
		return TruthDepends, "it holds if " + where[Holds].Unicode() + ", and fails if " + where[Fails].Unicode(), regions
	}
	return TruthDepends, "it holds exactly when " + where[Holds].Unicode(), regions
}

func (r *ClaimReport) outcome() string {
	var truths []string
	for _, l := range r.Links {
		switch l.Truth {
		case TruthDepends:
			truths = append(truths, "true for some values only")
		case TruthUndecided:
			if len(r.Links) == 1 {
				return ""
			}
			fallthrough
		default:
			truths = append(truths, string(l.Truth))
		}
	}
	return words.Agree(truths, "the claim is ", "the links are ") + words.List(truths)
}
