package parser

// trim returns the tokens that are left without closing punctuation, references, and braces round everything.
func (o *outline) trim() (from, to int) {
	for to = len(o.tokens); from < to; {
		tokens := o.tokens[from:to]
		switch last, size := &tokens[len(tokens)-1], referenceSize(tokens); {
		case last.kind == stopToken || last.is(operatorToken, ","):
			to--
		case size > 0:
			o.references = append(o.references, Remark{Span: o.span(tokens[len(tokens)-size:]), Kind: Citation})
			o.limitParts(last.at, len(o.references))
			to -= size
		case tokens[0].is(openToken, "{") && last.is(closeToken, "}") && groupSize(tokens) == len(tokens):
			from, to = from+1, to-1
		default:
			return from, to
		}
	}
	return from, to
}

// referenceSize returns how many tokens at the end are an equation's number, or a citation such as [3, 7].
func referenceSize(tokens []token) int {
	last := len(tokens) - 1
	if last < 3 || tokens[last].kind != closeToken || tokens[last-1].kind != numberToken {
		return 0
	}
	if before, opener := &tokens[last-3], &tokens[last-2]; opener.is(openToken, "(") && tokens[last].text == ")" &&
		(before.kind == stopToken || before.is(operatorToken, ",") || before.endsOperand() && opener.gap >= wideGap) {
		return 3
	}
	i := last - 1
	for i > 1 && (tokens[i].isWholeNumber() || tokens[i].is(operatorToken, ",")) {
		i--
	}
	if tokens[i].is(openToken, "[") && tokens[i].gap != noGap && tokens[last].text == "]" && tokens[i-1].endsOperand() {
		return len(tokens) - i
	}
	return 0
}
