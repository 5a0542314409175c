package parser

import (
	"slices"

	"github.com/alecthomas/participle/v2/lexer"
)

// Much of a formula can nest in one way only, and is called plain: a number, a name, a bracket of
// plain factors, a function of one, and a ^ or _ with its plain operand. The grammar is shown such
// a stretch as one terminal, or as none if it is a whole factor of a row. Its nodes are added afterwards.

// measurePlain gives each token the length of the plain stretch that it starts.
func measurePlain(tokens []token) {
	for i := range slices.Backward(tokens) {
		t, end := &tokens[i], i
		if t.isInfix() {
			continue
		}
		switch next := operandAfter(tokens, i); {
		case t.startsOperand() && t.endsOperand():
			end = i + 1
		case t.kind == openToken && isPlainFactor(tokens, next):
			for isPlainFactor(tokens, next) {
				end = next + tokens[next].plain
				next = operandAfter(tokens, end-1)
			}
			if end++; tokens[end-1].kind != closeToken {
				end = i
			}
		case t.kind == scriptToken && isPlainAtom(tokens, next), (t.kind == caretToken || t.isPrefix()) && isPlainFactor(tokens, next):
			end = next + tokens[next].plain
		}
		t.plain = end - i
	}
}

// operandAfter returns the index of the first token after i that is no operator.
func operandAfter(tokens []token, i int) int {
	for i++; i < len(tokens) && tokens[i].isInfix(); {
		i++
	}
	return i
}

func isPlainAtom(tokens []token, i int) bool {
	return i < len(tokens) && tokens[i].startsOperand() && tokens[i].plain > 0
}

func isPlainFactor(tokens []token, i int) bool {
	return isPlainAtom(tokens, i) && !isMark(tokens, i+tokens[i].plain)
}

func isMark(tokens []token, i int) bool {
	return i < len(tokens) && tokens[i].kind >= caretToken && tokens[i].kind <= bangToken
}

// wholeRow returns the row that starts at a token, given the factors of it that the grammar has seen.
func wholeRow(tokens []token, from int, seen row) row {
	whole := make(row, 0, len(seen)+3)
	for i := from; i < len(tokens) && tokens[i].kind != closeToken; i += groupSize(tokens[i:]) {
		if tokens[i].inRow && isPlainFactor(tokens, i) {
			whole = append(whole, wholeFactor(tokens, i-1, nil))
		} else if tokens[i].inRow {
			whole = append(whole, wholeFactor(tokens, i-1, seen.pop()))
		}
	}
	return whole
}

// wholeFactor completes the factor after a token, which is nil if the grammar has not seen it.
func wholeFactor(tokens []token, after int, f *factor) *factor {
	if f == nil {
		f = &factor{atom: atom{Pos: lexer.Position{Offset: operandAfter(tokens, after)}}}
	}
	wholeAtom(tokens, after, &f.atom)
	for i := range f.Suffixes {
		switch s := &f.Suffixes[i]; tokens[s.Pos.Offset].kind {
		case scriptToken:
			s.Braced = wholeAtom(tokens, s.Pos.Offset, s.Braced)
		case caretToken:
			s.Exponent = wholeFactor(tokens, s.Pos.Offset, s.Exponent)
		}
	}
	return f
}

// wholeAtom does the same for an atom.
func wholeAtom(tokens []token, after int, a *atom) *atom {
	if a == nil {
		a = &atom{Pos: lexer.Position{Offset: operandAfter(tokens, after)}}
	}
	switch at := a.Pos.Offset; {
	case tokens[at].kind == openToken:
		a.Row = wholeRow(tokens, at+1, a.Row)
	case tokens[at].kind == stackToken:
		wholeAtom(tokens, at, a.Top)
		wholeAtom(tokens, at, a.Bottom)
	case tokens[at].isPrefix():
		for i, s := range a.Scripts {
			a.Scripts[i].Value = wholeAtom(tokens, s.Pos.Offset, s.Value)
		}
		a.Argument = wholeFactor(tokens, at, a.Argument)
	}
	return a
}
