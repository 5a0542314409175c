package parser

import (
	"cmp"
	"strings"
)

// scanner turns spelled-out text into tokens. What it cannot read becomes a bad token, since a
// label that is cut off later may hold anything.
type scanner struct {
	*reader
	text     string // ends where the scanner must stop
	pos      int
	start    int // of the token being scanned
	tokens   []token
	groups   []group
	closed   int // where the bracket that closed last had opened
	bad      int
	sawSum   bool
	sawArray bool
	nested   int      // recurrences
	numbered []string // the letters seen with a number straight after them, as in μ1

	// What the text so far says about the next token.
	gap     gap
	owed    int // arguments that a command such as \frac still waits for
	lead    int // where the commands before it start, or −1
	negated bool
	caption extent
	accent  string
	font    font
	side    kind // openToken after \left, closeToken after \right
}

func (r *reader) scan() []token {
	tokens := r.scanPart(cmp.Or(r.window, extent{0, len(r.text)}))
	separateFonts(tokens)
	r.refuseMergedNames(tokens)
	r.nameQuantities(tokens)
	return tokens
}

func (r *reader) scanPart(part extent) []token {
	s := scanner{reader: r, text: r.text[:part.to], pos: part.from, lead: -1, tokens: make([]token, 0, min(part.to-part.from, len(r.original), 64))}
	for s.pos < len(s.text) {
		s.start = s.pos
		switch c := s.text[s.pos]; {
		case isLetter(c):
			s.word()
		case isDigit(c) || isDecimalTail(s.rest()) && !s.joinsOperand():
			s.number()
		case c == '\\':
			s.command()
		case !s.space(c) && !s.compoundSign():
			s.pos++
			s.sign(c)
		}
	}
	if s.accent != "" {
		s.refuse("an accent needs a letter under it", "")
	}
	if s.negated {
		s.refuse(`\not needs a sign after it`, "")
	}
	return s.tokens
}

func (s *scanner) rest() string { return s.text[s.pos:] }

// accept moves past prefix if the text goes on with it.
func (s *scanner) accept(prefix string) bool {
	found := strings.HasPrefix(s.rest(), prefix)
	if found {
		s.pos += len(prefix)
	}
	return found
}

// back returns the token n places from the end, or a token of no kind.
func (s *scanner) back(n int) *token {
	if n > len(s.tokens) {
		return &token{}
	}
	return &s.tokens[len(s.tokens)-n]
}

func (s *scanner) joinsOperand() bool { return s.gap == noGap && s.back(1).endsOperand() }

func (s *scanner) emit(k kind, text string) *token {
	if len(s.tokens) == maxTokens {
		panic(tooLong())
	}
	if s.accent != "" && k != nameToken && k != openToken {
		s.accent = ""
		return s.refuse("an accent must stand on a single letter", "")
	}
	if s.negated {
		s.negated = false
		return s.refuse(`\not needs a sign after it`, "")
	}
	t := token{kind: k, gap: s.gap, at: s.start, lead: s.start, end: s.pos, text: text, command: s.text[s.start] == '\\'}
	if s.owed > 0 && k != openToken {
		s.owed--
		t.sealed = true
	}
	if s.lead >= 0 {
		t.lead = s.lead
	}
	if k != openToken && k != functionToken { // braces, or \operatorname, may come between a caption and its sign
		s.caption = extent{}
	}
	s.gap, s.side, s.font, s.lead = noGap, noToken, plainFont, -1
	s.tokens = append(s.tokens, t)
	return s.back(1)
}

// refuse emits a bad token for the text just scanned.
func (s *scanner) refuse(message, suggestion string) *token {
	if s.bad++; s.bad > maxBadWords {
		s.refuseBad(s.tokens)
	}
	s.accent, s.negated = "", false
	t := s.emit(badToken, "")
	t.fault = &Error{message, s.column(s.start), suggestion}
	return t
}

// quoted returns the text just scanned, as it was typed.
func (s *scanner) quoted() string { return quote(s.typed(s.start, s.pos)) }

func (r *reader) refuseBad(tokens []token) {
	for i := range tokens {
		if tokens[i].fault != nil {
			panic(tokens[i].fault)
		}
	}
}

func (s *scanner) widen(g gap) { s.gap = max(s.gap, g) }

// space moves past c if it only parts tokens.
func (s *scanner) space(c byte) bool {
	switch c {
	case commandEnd[0]:
	case ' ', '"', '`':
		if s.widen(spaceGap); strings.HasPrefix(s.rest(), "  ") {
			s.widen(wideGap)
		}
	case '\t', '\n', '\r':
		if s.widen(wideGap); !s.tex {
			s.widen(lineGap)
		}
	case '$':
		s.widen(lineGap)
	case '&':
		if s.condition && !s.tex || s.inCases() {
			return false
		}
		s.widen(lineGap)
	case '~':
		if !s.tex || s.isTildeSign() {
			return false
		}
		s.widen(spaceGap)
	default:
		return false
	}
	s.pos++
	return true
}

// isTildeSign reports whether a ~ among TeX is the only relation of its text, and so no space.
func (s *scanner) isTildeSign() bool {
	if len(s.groups) > 0 || !s.back(1).endsOperand() || s.text[s.pos-1] != ' ' || first(s.rest()[1:]) != ' ' ||
		strings.IndexByte(s.text, '~') < s.pos || strings.Contains(s.rest()[1:], "~") {
		return false
	}
	for rest := s.text; rest != ""; rest = rest[1:] {
		name := rest[:1]
		switch name {
		case `\`:
			name = rest[1 : 1+span(rest[1:], isLetter)]
		case "{": // such as the limits of a sum
			rest = rest[max(0, strings.IndexByte(rest[:min(len(rest), maxQuotedText)], '}')):]
		}
		if sign, _, found := signNamed(name); found && name != "~" && sign != TendsTo {
			return false
		}
	}
	return true
}

var compoundSigns = [...]struct {
	written string
	kind    kind
	text    string
}{
	{"**", caretToken, "^"}, {".^", caretToken, "^"}, {".*", operatorToken, "*"}, {"./", operatorToken, "/"},
	{"//", operatorToken, "//"}, {"...", operatorToken, "..."}, {"..", operatorToken, "..."},
	{"<==>", stopToken, "⇔"}, {"<=>", stopToken, "⇔"}, {"==>", stopToken, "⇒"}, {"=>", stopToken, "⇒"}, {"&&", proseToken, "and"},
}

func (s *scanner) compoundSign() bool {
	if !isOneOf(first(s.text[s.pos+1:]), "*^/.-<>=~:&|") {
		return false
	}
	if s.inCases() && first(s.rest()) == '&' {
		return false
	}
	if s.condition && s.gap != noGap && s.accept("|| ") {
		s.emit(proseToken, "or")
		return true
	}
	if (s.condition || s.gap != noGap) && s.accept("!=") { // n!=… is a factorial
		return s.link("!=")
	}
	for _, sign := range &compoundSigns {
		if s.accept(sign.written) {
			s.emit(sign.kind, sign.text)
			return true
		}
	}
	for _, size := range [...]int{3, 2} {
		if sign := s.rest()[:min(size, len(s.rest()))]; sign != "!=" {
			if _, _, found := signNamed(sign); found && s.accept(sign) {
				return s.link(sign)
			}
		}
	}
	return false
}

func (s *scanner) sign(c byte) {
	text := s.text[s.start : s.start+1]
	switch c {
	case '-':
		s.minus()
	case '*':
		if !s.star() {
			s.emit(operatorToken, "*")
		}
	case '+', '/', ',':
		s.emit(operatorToken, text)
	case '=', '<', '>', '~':
		if c == '=' && s.back(1).is(stopToken, ":") && len(s.tokens) > 1 { // : = and \colon=
			s.tokens, text = s.tokens[:len(s.tokens)-1], ":="
		}
		s.link(text)
	case '.', ';', ':', '?':
		s.emit(stopToken, text)
	case '(', '[':
		s.open(text)
	case ')', ']':
		s.close(text)
	case '{':
		s.openBrace()
	case '}':
		s.closeBrace()
	case '|':
		s.bar("|")
	case '^':
		s.caret()
	case '_':
		s.subscript()
	case '\'':
		s.mark("_prime")
	case '!':
		s.bang()
	case '&':
		s.ampersand()
	case '%', '#':
		s.comment()
	default:
		s.refuse(s.quoted()+" has no meaning in a formula", "")
	}
}

func (s *scanner) bang() {
	if t := s.back(1); t.is(bangToken, "!!") {
		s.refuse("a triple factorial is not supported", "write (n!!)! for a repeated factorial")
	} else if t.is(bangToken, "!") && s.gap == noGap {
		t.text, t.end = "!!", s.pos
	} else {
		s.emit(bangToken, "!")
	}
	if !s.tex && first(s.rest()) == '=' {
		s.remark(s.start, `"!=" is read as a factorial and =; with a space before it, it is ≠`)
	}
}

// comment skips a TeX or Python comment, which a space must set apart: n%2 is not one.
func (s *scanner) comment() {
	if s.gap == noGap || s.text[s.start] == '%' && !s.tex {
		s.refuse(s.quoted()+" has no meaning in a formula", "")
		return
	}
	s.pos += span(s.rest(), func(c byte) bool { return c != '\n' })
}
