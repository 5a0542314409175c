package parser

import "slices"

// endsInInterval reports whether a chain ends as a ∈ (0, 1] does.
func (o *outline) endsInInterval(chain []*member) bool {
	if len(chain) < 2 {
		return false
	}
	last := chain[len(chain)-1]
	sign, tokens := o.signBefore(last), o.tokensOf(o.formulaOf(last))
	bracketed := len(tokens) > 0 && tokens[0].kind == openToken && groupSize(tokens) == len(tokens)
	return o.tokens[sign.from].is(relationToken, "in") && !sign.negated && bracketed && slices.ContainsFunc(tokens, token.partsList)
}

// within ends a part that has come as far as "∈", with a part for each subject and each finite end.
func (s *statementReader) within(part Part, subjects []Member, bracket *piece) []Part {
	interval := s.tokensOf(bracket)
	opener, closer := &interval[0], &interval[len(interval)-1]
	var commas []int
	for i := 1; i < len(interval)-1; i += groupSize(interval[i:]) {
		if interval[i].partsList() {
			commas = append(commas, i)
		}
	}
	if len(commas) != 1 || commas[0] == 1 || commas[0] == len(interval)-2 || !isOneOf(opener.text[0], "([") || !isOneOf(first(closer.text), ")]") {
		fault := &Error{"this is not an interval", s.column(opener.at), "write it as (0, 1]"}
		part.Members = append(part.Members, Member{Span: s.span(interval), Err: fault})
		return []Part{part}
	}
	var parts []Part
	last := len(part.Links) - 1
	if last > 0 {
		parts = append(parts, Part{Span: part.Span, Members: part.Members, Links: part.Links[:last]})
	}
	signs := [2]Sign{Greater, Less}
	if opener.text == "[" {
		signs[0] = GreaterOrEqual
	}
	if closer.text == "]" {
		signs[1] = LessOrEqual
	}
	comma := bracket.from + commas[0]
	for side, end := range [2]piece{{from: bracket.from + 1, to: comma}, {from: comma + 1, to: bracket.to - 1}} {
		bound, link := s.member(&end), Link{Span: part.Links[last].Span, Sign: signs[side]}
		if saysNothing(link, bound) && (side == 0 || len(parts) > 0) {
			continue
		}
		for _, subject := range append(slices.Clip(subjects), part.Members[last]) {
			parts = append(parts, Part{Span: part.Span, Members: []Member{subject, bound}, Links: []Link{link}})
		}
	}
	return parts
}

// saysNothing reports whether a link and its right member are "< ∞" or "> −∞".
func saysNothing(link Link, right Member) bool {
	if right.Expr == nil || !isInfinite(right.Expr) || link.Negated {
		return false
	}
	negative := len(right.Expr.Args()) > 0
	return link.Sign.direction() < 0 && !negative || link.Sign.direction() > 0 && negative
}
