package parser

import (
	"cmp"
	"slices"
	"strings"
)

// isDivergence tells KL(Q‖P) from the product of K and L.
func (s *scanner) isDivergence() bool {
	if s.currentFont() == uprightFont || s.text[s.start] == '\\' {
		return true
	}
	rest := strings.TrimPrefix(s.rest(), `\left`)
	inside, _, _ := strings.Cut(rest[:min(len(rest), 2*maxQuotedText)], ")")
	if first(rest) == '(' && (strings.ContainsAny(inside, "|,") || strings.Contains(inside, "Vert") || strings.Contains(inside, "parallel")) {
		return true
	}
	return !s.tex && first(rest) != '('
}

// quantity scans a word such as VCdim(H) or KL(Q‖P) as one name, with its arguments as subscripts.
func (s *scanner) quantity(word string) {
	if t := s.emitName(word); t.kind == nameToken {
		t.details()
	}
	s.closeHidden()
	if word != "const" && word != "OPT" {
		s.absorbArguments(s.back(1))
	}
}

// absorbArguments adds to a name the words in the round or square brackets that follow it.
func (s *scanner) absorbArguments(t *token) {
	rest := strings.TrimLeft(s.rest(), " "+commandEnd)
	for _, size := range [...]string{`\!`, `\left`, `\bigl`, `\big`} {
		rest = strings.TrimPrefix(rest, size)
	}
	if t.kind != nameToken || first(rest) != '(' && first(rest) != '[' {
		return
	}
	closer := byte(')')
	if rest[0] == '[' {
		closer = ']'
	}
	s.pos = len(s.text) - len(rest)
	text := s.balanced(rest[0], closer)
	words := s.subscriptWords(text)
	s.addSubscripts(t, words...)
	t.parts.signs += unspelledSigns(text, "^!.()")
	t.parts.called, t.parts.arguments = true, len(words)
}

// nameQuantities settles the names of quantities with arguments. A divergence or a dimension goes
// by its bare name, KL for KL(Q‖P), unless its arguments change or tell it from another one.
func (r *reader) nameQuantities(tokens []token) {
	var called []*token
	for i := range tokens {
		if t := &tokens[i]; t.kind == nameToken && t.parts != nil && t.parts.arguments > 0 {
			called = append(called, t)
		}
	}
	if len(called) == 0 {
		return
	}
	q := called[0]
	bare := q.subscripts()[:len(q.subscripts())-q.parts.arguments]
	rival := func(t token) bool {
		return t.kind == sumToken || t.kind == nameToken && t.spelling() != q.spelling() &&
			strings.HasPrefix(t.spelling(), q.spellingWith(bare))
	}
	if slices.Contains(bareQuantities[:], q.spellingWith(bare)) && !q.mentions(r.variable) && !slices.ContainsFunc(tokens, rival) {
		full := q.spelling()
		for _, t := range called {
			if t.spelling() == full {
				t.parts.subscripts = bare
			}
		}
	}
	for _, t := range called {
		r.remark(t.at, quote(r.typed(t.at, t.end))+" is read as one name, "+t.spelling())
	}
}

var bareQuantities = [...]string{"KL", "D_KL", "VC", "VCdim", "VCDim", "Pdim", "Ldim", "Ndim"}

// namesQuantity reports whether an upright word, such as \mathrm{SNR}, is an operand. One that an
// operand follows may be a function, and one outside all arithmetic may be prose.
func (s *scanner) namesQuantity(word string) bool {
	rest, closed := strings.CutPrefix(s.rest(), "}")
	if s.currentFont() != uprightFont || !closed || s.start == 0 || s.text[s.start-1] != '{' || len(word) > longestWord {
		return false
	}
	rest = strings.TrimLeft(afterScripts(rest), " "+commandEnd)
	command := strings.TrimPrefix(rest, `\`)
	command = command[:span(command, isLetter)]
	k, _ := simpleCommand(cmp.Or(command, "?"))
	operates := isOneOf(first(rest), "+-*/") || first(rest) == '\\' && k == operatorToken
	ends := rest == "" || isOneOf(first(rest), ")}],") || strings.HasPrefix(rest, `\right`)
	inArgument := slices.ContainsFunc(s.groups, func(g group) bool { return g.index > 0 && (g.argument || s.tokens[g.index-1].isPrefix()) })
	return operates || ends && (s.back(1).isArithmetic() || inArgument)
}

// afterScripts returns what follows the short subscript and superscript that a text may start with.
func afterScripts(text string) string {
	for range 2 {
		if len(text) < 2 || !isOneOf(text[0], "^_") {
			break
		}
		size := 2
		switch text[1] {
		case '{':
			size = max(size, 1+strings.IndexByte(text[:min(len(text), maxQuotedText)], '}'))
		case '\\':
			size += span(text[2:], isLetter)
		}
		text = text[size:]
	}
	return text
}
