package parser

var bracketPairs = [...]struct{ open, close, command string }{
	{"(", ")", "paren"}, {"{", "}", "group"}, {"[", "]", "brack"}, {`\{`, `\}`, "brace"},
	{"⌊", "⌋", "floor"}, {"⌈", "⌉", "ceil"}, {"⟨", "⟩", "angle"}, {"|", "|", "vert"}, {"‖", "‖", "Vert"},
}

func closerOf(opener string) string {
	for _, pair := range &bracketPairs {
		if pair.open == opener {
			return pair.close
		}
	}
	return opener
}

// level is a bracket, with how deep the grammar has gone in the factor being read inside it.
type level struct {
	opener *token
	base   int // the depth at the opener
	depth  int
	owed   int // operands that the factor still needs
}

// pass follows the depth past t. Each link of a chain such as √√n or n^n^n is one level more.
func (l *level) pass(t *token) {
	if t.startsOperand() {
		if t.inRow = l.owed == 0; t.inRow {
			l.depth = l.base
		}
		l.owed = max(0, l.owed-1)
	}
	switch {
	case t.kind == stackToken:
		l.owed += 2
	case t.isPrefix() || t.kind == caretToken || t.kind == scriptToken:
		l.owed++
	case t.kind != bangToken && !t.isSign():
		return
	}
	l.depth++
}

// pairBrackets gives each bar its side and counts the operators before each token. It refuses
// brackets that do not pair, and nesting that would overflow the grammar's stack.
func (r *reader) pairBrackets(tokens []token) {
	levels := make([]level, 1, 8)
	for i := range tokens {
		t, top := &tokens[i], &levels[len(levels)-1]
		if t.is(openToken, casesBracket) {
			r.fail(t.at, "a formula with cases is not supported", "give one case at a time")
		}
		if t.kind == barToken {
			if t.kind = openToken; i > 0 && tokens[i-1].endsOperand() && top.opener != nil && top.opener.text == t.text {
				t.kind = closeToken
			}
		}
		if t.operators = 0; i > 0 && tokens[i-1].isInfix() {
			t.operators = tokens[i-1].operators + 1
		}
		top.pass(t)
		r.limitDepth(t.at, top.depth)
		if t.kind == openToken {
			levels = append(levels, level{opener: t, base: top.depth + 1, depth: top.depth + 1})
		}
		if t.kind == closeToken {
			r.checkPair(top.opener, t)
			top.opener.parts = t.parts // the subscript of a norm
			levels = levels[:len(levels)-1]
		}
	}
	if opener := levels[len(levels)-1].opener; opener != nil {
		r.fail(opener.at, r.show(opener)+" is never closed", "add "+quote(closerOf(opener.text)))
	}
}

func (r *reader) checkPair(opener, closer *token) {
	if opener == nil {
		r.fail(closer.at, r.show(closer)+" closes nothing", "remove it, or add the opening bracket")
	}
	if want := closerOf(opener.text); want != closer.text {
		r.fail(closer.at, r.show(closer)+" does not close "+r.show(opener), "write "+quote(want))
	}
}

// show quotes a token as it was typed.
func (r *reader) show(t *token) string { return quote(r.typed(t.at, t.end)) }

// groupSize returns the length of the bracket that tokens start with, or 1 if they start with none.
func groupSize(tokens []token) int {
	size := 1
	for depth := tokens[0].nesting(); depth > 0 && size < len(tokens); size++ {
		depth += tokens[size].nesting()
	}
	return size
}
