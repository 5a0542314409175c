package ask

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/parser"
)

// A link is a relation between two formulas of an input.
type link struct {
	parser.Link
	// text runs from its left member to its right.
	text string
	// left counts the formulas before its left member. The right one is the next.
	left int
	// limits are set for the members that stand under lim.
	limits [2]*parser.Approach
}

// FormulasIn returns the members of some parts that could be read.
func FormulasIn(parts []parser.Part) []*expr.Expr {
	var formulas []*expr.Expr
	for _, part := range parts {
		for _, m := range part.Members {
			if m.Expr != nil {
				formulas = append(formulas, m.Expr)
			}
		}
	}
	return formulas
}

func holdsName(m parser.Member, name string) bool { return m.Expr != nil && m.Expr.Has(name) }

// nameOf returns the name that a member consists of, as T and T(n) do; "" if it is more than that.
func nameOf(m parser.Member) string {
	if m.Expr == nil || m.Limit != nil || m.Expr.Op() == expr.OpSequence && m.Expr.Arg(0).Op() != expr.OpSymbol {
		return ""
	}
	return m.Expr.Name()
}

// isLabel reports whether a member only names what it is linked to, as βₙ and E[Δ] do.
func isLabel(m parser.Member, variable string) bool {
	return m.Expr == nil || nameOf(m) != "" && nameOf(m) != variable
}

func hasLabel(part parser.Part, variable string) bool {
	return len(part.Links) > 0 && part.Links[0].Sign != parser.TendsTo && !part.Links[0].Negated && isLabel(part.Members[0], variable)
}

// withoutLabel drops the names at either end of a chain.
func withoutLabel(part parser.Part, variable string) parser.Part {
	if hasLabel(part, variable) {
		part.Members, part.Links = part.Members[1:], part.Links[1:]
	}
	if last := len(part.Links) - 1; last >= 0 && part.Links[last].Sign == parser.DefinedAs {
		part.Members, part.Links = part.Members[:last+1], part.Links[:last]
	}
	return part
}

// formulaOf cuts a chain down to the member that counts. Of β ≤ 2/n = O(1/n) → 0 that is O(1/n).
func (s *scope) formulaOf(text string, part parser.Part, variable string) (Input, error) {
	at, err := memberThatCounts(text, part, variable)
	if err != nil {
		return Input{}, err
	}
	m := part.Members[at]
	if err := needFormulas(text, m); err != nil {
		return Input{}, err
	}
	if isInfinite(m.Expr) {
		return Input{}, badInputAt("", text, m.Column, "∞ is no formula")
	}
	in := fromMember(m)
	s.underLim = s.underLim || m.Limit != nil
	if m.Limit != nil && m.Limit.Point != nil && !s.goesAs(m.Limit) {
		return Input{}, badInputAt("", text, m.Column, "this limit has a direction of its own; give one direction at a time")
	}
	if label := part.Members[0]; hasLabel(part, variable) && label.Expr == nil && label.Text != "" {
		if holdsName(m, variable) {
			s.note("%s is taken to be a label", quoted(label.Text))
		} else { // as in "sin(n)/n near n = 0"
			s.warn("%s cannot be read, and is taken to be a label of the constant after it", quoted(label.Text))
		}
	}
	if at == 1 && hasLabel(part, variable) {
		in = in.boundedBy(part.Links[0], s)
	}
	chain := withoutLabel(part, variable)
	if len(chain.Links) == 0 {
		return in, nil
	}
	if at > 0 {
		before := part.Members[at-1]
		if m.Limit == nil && holdsName(before, variable) && nameOf(before) == "" && (!holdsName(m, variable) || nameOf(m) != "") {
			in.Notes = append(in.Notes, Note{Text: "the last member of a chain counts; the other reading is " + before.Expr.Unicode(), Other: before.Expr})
		}
	}
	s.note("only %s is taken from the statement", quoted(m.Text))
	in.chain = chainOf(text, []parser.Part{chain})
	return in, nil
}

func memberThatCounts(text string, part parser.Part, variable string) (int, error) {
	if at := slices.IndexFunc(part.Members, func(m parser.Member) bool { return m.Limit != nil }); at >= 0 {
		return at, nil
	}
	rises := false
	for i, l := range part.Links {
		switch {
		case l.Sign == parser.TendsTo && (part.Members[i+1].Text == "" || holdsName(part.Members[i+1], variable)):
			return 0, badInputAt("", text, l.Column, "an arrow can only stand between a formula and its limit")
		case l.Sign == parser.TendsTo, l.Sign == parser.DefinedAs:
			return i, nil
		case l.Negated:
			return 0, badInputAt("", text, l.Column, "%s does not give a rate; to test the statement, use claim", quoted(l.Text))
		case l.Sign == parser.Less, l.Sign == parser.LessOrEqual:
			rises = true
		case rises && (l.Sign == parser.Greater || l.Sign == parser.GreaterOrEqual):
			return 0, badInputAt("", text, l.Column, "this chain of inequalities turns round")
		}
	}
	return len(part.Links), nil
}

func needFormulas(text string, members ...parser.Member) error {
	switch i := slices.IndexFunc(members, func(m parser.Member) bool { return m.Expr == nil }); {
	case i < 0:
		return nil
	case members[i].Err != nil:
		return syntaxError(members[i].Err, "", text)
	default:
		return badInputAt("", text, members[i].Column, "a formula is missing here")
	}
}

// boundedBy reads a formula as the sign after its label says.
func (in Input) boundedBy(l parser.Link, s *scope) Input {
	switch l.Sign {
	case parser.MuchLess, parser.MuchGreater:
		class, _ := l.Sign.Class()
		return in.changed(func(e *expr.Expr) *expr.Expr { return expr.New(class, e) })
	case parser.Greater, parser.GreaterOrEqual, parser.AtLeastOrder:
		s.warn("the formula is given as a lower bound, and is read as the rate itself")
	case parser.AtMostOrder, parser.SameOrder:
		s.note("%s hides a constant factor, which is taken to be 1", quoted(l.Text))
	}
	return in
}

// chainOf makes one input of the links of some chains. A member that cannot be read stands as a
// name that no user can type, about which nothing is proved.
func chainOf(text string, parts []parser.Part) *Input {
	var inputs []Input
	var links []link
	for _, part := range parts {
		for i, l := range part.Links {
			left, right := part.Members[i], part.Members[i+1]
			links = append(links, link{
				Link: l, left: len(inputs) + i, limits: [2]*parser.Approach{left.Limit, right.Limit},
				text: strings.TrimSpace(left.Text + " " + l.Text + " " + right.Text),
			})
		}
		for _, m := range part.Members {
			m.Expr = cmp.Or(m.Expr, expr.Symbol(unreadable))
			inputs = append(inputs, fromMember(m))
		}
	}
	chain := together(inputs...)
	chain.Text, chain.links = text, links
	return &chain
}

const unreadable = "?"

// vetChain warns of each link that is not proved in the chain that the formula was cut from.
func (q *question) vetChain() {
	if q.source.chain == nil {
		return
	}
	chain := *q.source.chain
	chain.scope = q.source.scope
	report, err := q.checker.question(q.ctx, chain).claim()
	if err != nil {
		q.warn("the rest of the statement is not proved: %v", err)
		return
	}
	for _, l := range report.Links {
		switch {
		case l.Truth != Holds && slices.Contains(expr.Sub(l.Sides[0], l.Sides[1]).Names(), rateName):
			q.warn("%s is left out; only a β that stands first and alone names the rate", quoted(l.Text))
		case l.Truth == Fails:
			q.warn("%s is false: %s", quoted(l.Text), l.Reason)
		case l.Truth != Holds:
			q.warn("%s is not proved: %s", quoted(l.Text), l.Reason)
		}
	}
}
