package parser

import "strings"

// group is a bracket that the scanner has seen open.
type group struct {
	index    int  // of its token
	owed     int  // arguments still owed after it
	argument bool // it is the argument of a command or a script
	accented bool
	font     font
	hidden   bool // the braces of \mathrm{…} and the like leave no tokens
	captions bool // \underbrace, whose script is a caption
}

func (s *scanner) innermost() group {
	if len(s.groups) == 0 {
		return group{index: -1}
	}
	return s.groups[len(s.groups)-1]
}

func (s *scanner) currentFont() font { return max(s.font, s.innermost().font) }

func (s *scanner) push(g group) {
	s.limitDepth(s.start, len(s.groups))
	s.groups = append(s.groups, g)
}

func (s *scanner) pop() group {
	g := s.innermost()
	s.groups = s.groups[:max(0, len(s.groups)-1)]
	s.owed = g.owed
	return g
}

// expectsArgument reports whether a group that opens here belongs to what stands before it.
func (s *scanner) expectsArgument() bool {
	k := s.back(1).kind
	return s.owed > 0 || k == scriptToken || k == caretToken || k == rootToken
}

func (s *scanner) open(bracket string) {
	if isOneOf(bracket[0], `([\{`) {
		s.promoteLetter(bracket)
	}
	s.push(group{
		index: len(s.tokens), owed: max(0, s.owed-1), argument: s.expectsArgument(),
		accented: s.accent != "", font: s.currentFont(),
	})
	s.owed = 0
	s.emit(openToken, bracket)
}

func (s *scanner) close(bracket string) {
	g := s.pop()
	if bracket == ")" && g.index == len(s.tokens)-2 && s.joinSequence() {
		return
	}
	s.owed = 0
	s.closed = g.index
	s.emit(closeToken, bracket)
	s.owed = g.owed
}

func (s *scanner) openBrace() {
	// Editors write {(} and {\Big )}, whose braces pair up across the brackets.
	if rest := afterSize(s.rest()); isOneOf(first(rest), "()[]|") && first(skipBlanks(rest[1:])) == '}' {
		s.start, s.pos = len(s.text)-len(rest), len(s.text)-len(skipBlanks(rest[1:]))+1
		s.sign(rest[0])
		return
	}
	s.open("{")
}

// afterSize returns what follows any blanks and a size such as \Big at the start of text.
func afterSize(text string) string {
	if text = skipBlanks(text); strings.HasPrefix(text, `\big`) || strings.HasPrefix(text, `\Big`) {
		return skipBlanks(text[1+span(text[1:], isLetter):])
	}
	return text
}

// openHidden opens the braces of a command that changes only the look of its argument.
func (s *scanner) openHidden(f font) {
	s.font = f
	if first(skipBlanks(s.rest())) != '{' || s.expectsArgument() {
		return
	}
	s.pos += span(s.rest(), isBlank) + 1
	s.push(group{index: -1, hidden: true, font: f})
}

// closeHidden moves past the brace after the word of \mathrm{…}, so that its arguments can be seen.
func (s *scanner) closeHidden() {
	if s.innermost().hidden && s.accept("}") {
		s.pop()
	}
}

// closeBrace drops braces round a single token, so that {\beta}_n and {\log}^2 n read as without.
func (s *scanner) closeBrace() {
	g := s.innermost()
	inside := len(s.tokens) - g.index - 1
	switch {
	case g.hidden:
		s.pop()
		s.font = plainFont
	case g.index >= 0 && s.tokens[g.index].text == "{" && (inside == 1 || inside == 0 && !g.argument):
		s.pop()
		if opener := s.tokens[g.index]; inside == 1 {
			t := s.back(1)
			t.lead, t.gap, t.braced, t.sealed, t.end = opener.lead, opener.gap, true, g.argument, s.pos
		}
		s.tokens = append(s.tokens[:g.index], s.tokens[g.index+1:]...)
		s.gap = noGap
	case g.accented:
		s.refuse("an accent must stand on a single letter", "")
		fallthrough
	default:
		s.close("}")
	}
	if g.captions {
		s.skipCaption()
	}
}

func (s *scanner) skipCaption() {
	if rest := skipBlanks(s.rest()); first(rest) == '_' || first(rest) == '^' {
		s.pos = len(s.text) - len(rest) + 1
		s.argument()
	}
}

// argument moves past one TeX argument and returns it, without its braces.
func (s *scanner) argument() string {
	s.pos += span(s.rest(), isBlank)
	from := s.pos
	switch {
	case s.pos == len(s.text):
	case s.text[s.pos] == '{':
		return s.balanced('{', '}')
	case s.accept(`\`):
		size := span(s.rest(), isLetter)
		name := s.rest()[:size]
		s.pos = min(len(s.text), s.pos+max(1, size))
		if fontNamed(name) != plainFont && first(skipBlanks(s.rest())) != '\\' {
			s.argument()
		}
	default:
		s.pos++
	}
	return s.text[from:s.pos]
}

// option moves past a TeX argument in square brackets, if one follows.
func (s *scanner) option() {
	if first(s.rest()) == '[' {
		s.balanced('[', ']')
	}
}

// balanced moves past the bracket at the scanner's place and returns what it holds.
func (s *scanner) balanced(opener, closer byte) string {
	from := s.pos
	for depth := 0; s.pos < len(s.text); {
		c := s.text[s.pos]
		s.pos++
		switch c {
		case opener:
			depth++
		case closer:
			if depth--; depth == 0 {
				return s.text[from+1 : s.pos-1]
			}
		}
	}
	s.fail(from, quote(s.typed(from, from+1))+" is never closed", "add "+quote(string(closer)))
	return ""
}

// bar emits | or ‖, which \left and \right may already have given a side.
func (s *scanner) bar(text string) {
	switch s.side {
	case openToken:
		s.open(text)
	case closeToken:
		s.close(text)
	default:
		s.emit(barToken, text)
	}
}
