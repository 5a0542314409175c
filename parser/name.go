package parser

import (
	"slices"
	"strings"
)

// maxNameParts bounds the accents and subscripts of one name.
const maxNameParts = 16

func (s *scanner) emitName(letter string) *token {
	f := s.currentFont()
	if f == blackboardFont && s.back(1).text == "|" || f == blackboardFont && s.back(1).is(openToken, "{") && s.back(2).text == "|" {
		f = fancyFont // the size of a set
	}
	if f == blackboardFont || letter == "E" && first(s.rest()) == '[' {
		t := s.refuse("an expectation, a probability or a set is not a rate", "put a name, or a bound in n, in its place")
		t.text = numberSet(letter)
		return t
	}
	t := s.emit(nameToken, letter)
	if s.accent != "" || f == fancyFont {
		t.parts = &nameParts{accents: s.accent, fancy: f == fancyFont}
		s.accent = ""
		s.limitName(t)
	}
	return t
}

func numberSet(letter string) string {
	switch letter {
	case "R":
		return "ℝ"
	case "N":
		return "ℕ"
	case "Z":
		return "ℤ"
	}
	return ""
}

// separateFonts keeps \mathcal{L} apart from L where a text has both.
func separateFonts(tokens []token) {
	var plain [128]bool
	for i := range tokens {
		if t := &tokens[i]; t.kind == nameToken && len(t.text) == 1 && !t.isFancy() {
			plain[t.text[0]] = true
		}
	}
	for i := range tokens {
		if t := &tokens[i]; t.kind == nameToken && t.isFancy() && len(t.text) == 1 && (plain[t.text[0]] || t.text == "N") {
			t.parts.subscripts = append([]string{"cal"}, t.parts.subscripts...)
		}
	}
}

// refuseMergedNames refuses two subscripts that differ, but would be spelled as one name.
func (r *reader) refuseMergedNames(tokens []token) {
	met := map[string]*token{}
	for i := range tokens {
		t := &tokens[i]
		if t.kind != nameToken || t.subscripts() == nil {
			continue
		}
		index := r.changing(t.subscripts())
		name := t.spellingWith(without(t.subscripts(), index)) + " " + index
		if other := met[name]; other == nil {
			met[name] = t
		} else if other.parts.signs != t.parts.signs || other.spelling() != t.spelling() {
			r.fail(t.at, r.show(other)+" and "+r.show(t)+" cannot be told apart as names", "give one of them another letter")
		}
	}
}

func without(words []string, unwanted string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == unwanted })
}

func (s *scanner) limitName(t *token) {
	if strings.Count(t.parts.accents+t.parts.marks, "_")+len(t.parts.subscripts) > maxNameParts {
		s.fail(t.at, "this name has too many accents and subscripts", "")
	}
}

// addSubscripts takes the text just scanned into a name, as these words.
func (s *scanner) addSubscripts(t *token, words ...string) {
	t.details().subscripts, t.end = append(t.subscripts(), words...), s.pos
	s.limitName(t)
}

// accentAhead sets the accents that wait for the next letter.
func (s *scanner) accentAhead(accents string) {
	s.accent = accents
	s.limitName(&token{at: s.start, parts: &nameParts{accents: accents}})
}

// accentBehind puts a combining accent on the letter before it.
func (s *scanner) accentBehind(accent string) {
	if t := s.back(1); t.kind == nameToken && s.gap == noGap {
		t.details().accents += accent
		s.limitName(t)
	} else if s.typed(s.start, s.pos) == "˜" { // a PDF gives the tilde of Õ first
		s.accent = accent
	} else {
		s.refuse("an accent must stand on a single letter", "")
	}
}

// mark adds a prime or a star to the name before it.
func (s *scanner) mark(mark string) {
	t := s.back(1)
	if t.kind != nameToken || t.sealed {
		s.refuse("a prime or a star must follow a name", "")
		return
	}
	t.details().marks += mark
	t.end = s.pos
	s.limitName(t)
}

// caret scans ^, which may start a power or only mark a name, as in w^*.
func (s *scanner) caret() {
	from := s.pos
	rest := skipBlanks(s.rest())
	if c := first(strings.TrimLeft(rest, "{ ")); c == '*' || c == '\\' || c == '\'' {
		script := s.argument()
		if marks, ok := marksIn(script); ok {
			s.marks(marks)
			return
		}
		if t := s.back(1); t.kind == nameToken && !t.sealed && s.isCaption(script) {
			s.addSubscripts(t, s.subscriptWords(script)...)
			return
		}
		s.pos = from
	}
	if s.capitalsAbove(rest) || s.indexAbove(rest) {
		return
	}
	if first(rest) == '{' {
		s.emit(scriptToken, "^")
	} else {
		s.emit(caretToken, "^")
	}
}

// capitalsAbove takes the superscript of R^{ERM} into the name, and reports whether it has.
func (s *scanner) capitalsAbove(rest string) bool {
	t, word := s.back(1), strings.TrimPrefix(rest, "{")
	word = word[:span(word, isUpper)]
	if first(rest) != '{' || len(word) < 2 || first(rest[1+len(word):]) != '}' || t.kind != nameToken || t.sealed || t.isName("e") || t.isName(s.variable) {
		return false
	}
	if len(word) == 2 && !s.readOtherwise(s.start, "two capitals in a superscript are read as an exponent") ||
		len(word) > 2 && s.readOtherwise(s.start, "capitals in a superscript are read as part of the name") {
		return false
	}
	s.pos = len(s.text) - len(rest) + len(word) + len("{}")
	s.addSubscripts(t, word)
	return true
}

// indexAbove weighs a superscript that may be no power, as in L_k^t, and reports whether
// it has taken it into the name.
func (s *scanner) indexAbove(rest string) bool {
	t, letter, size := s.back(1), rest[:min(len(rest), 1)], 1
	if len(rest) > 2 && rest[0] == '{' && rest[2] == '}' {
		letter, size = rest[1:2], len("{t}")
	}
	if t.kind != nameToken || t.sealed || letter == "" || letter == s.variable || size == 1 && (first(rest[1:]) == '_' || !s.tex && isLetter(first(rest[1:]))) {
		return false
	}
	below := t.subscripts()
	if len(below) != 1 || len(below[0]) != 1 || !isOneOf(below[0][0], "ijkt") || below[0] == letter || !isOneOf(letter[0], "ijkt") ||
		!s.readOtherwise(s.start, "a superscript beside an index is read as a power") {
		return false
	}
	s.pos = len(s.text) - len(rest) + size
	s.addSubscripts(t, letter)
	return true
}

// isCaption reports whether a superscript is a word, as in \eta^{\max} or R^{\mathrm{emp}}.
func (s *scanner) isCaption(script string) bool {
	command := strings.TrimPrefix(script, `\`)
	command = command[:span(command, isLetter)]
	words := s.subscriptWords(script)
	return len(words) == 1 && len(words[0]) > 2 && isLetter(words[0][0]) && greekNamed(words[0]) == "" &&
		(fontNamed(command) == uprightFont || slices.Contains([]string{"max", "min", "dagger", "diamond", "circ"}, command))
}

func (s *scanner) marks(marks []string) {
	if slices.Equal(marks, []string{"_star"}) && s.star() {
		return
	}
	if t := s.back(1); t.kind == functionToken {
		s.start = t.at
		s.refuse(s.quoted()+" is not supported", "")
		return
	}
	for _, mark := range marks {
		s.mark(mark)
	}
}

// star turns the logarithm before it, which may have a base, into log*, and reports whether there is one.
func (s *scanner) star() bool {
	t := s.back(1)
	if s.back(2).is(scriptToken, "_") {
		t = s.back(3)
	}
	if t.kind != functionToken || !isLogarithm(t.text) || s.gap != noGap {
		return false
	}
	t.text += "*"
	return true
}

// marksIn returns the primes and stars of a superscript that holds nothing else.
func marksIn(script string) ([]string, bool) {
	var marks []string
	for script = skipBlanks(script); script != ""; script = skipBlanks(script) {
		size := 1
		if strings.HasPrefix(script, `\*`) { // as Markdown escapes it
			script = script[1:]
		} else if script[0] == '\\' {
			size += span(script[1:], isLetter)
		}
		switch script[:size] {
		case "*", `\star`, `\ast`:
			marks = append(marks, "_star")
		case "'", `\prime`:
			marks = append(marks, "_prime")
		default:
			return nil, false
		}
		script = script[size:]
	}
	return marks, marks != nil
}

// scriptBase returns the index of the token that a script here belongs to, looking back past
// an exponent as in σ^2_t. It is −1 at the start of the text.
func (s *scanner) scriptBase() int {
	last := len(s.tokens) - 1
	exponent := last
	if s.back(1).is(closeToken, "}") {
		exponent = s.closed
	}
	if exponent < 2 || s.tokens[exponent-1].text != "^" || !s.back(1).endsOperand() {
		return last
	}
	base := &s.tokens[exponent-2]
	// In n^a_1 the subscript is the exponent's, unless TeX's rule can be meant.
	if t := s.back(1); t.kind == nameToken && !t.sealed && base.kind != sumToken &&
		(!s.tex || base.kind != nameToken || base.isName("e") || base.isName(s.variable)) {
		return last
	}
	return exponent - 2
}

// promoteLetter turns a letter into a function when a bracket follows, as in O(…) and Γ(…).
func (s *scanner) promoteLetter(bracket string) {
	i := s.scriptBase()
	if i < 0 || s.owed > 0 || s.tokens[i].kind != nameToken || s.tokens[i].sealed || slices.Contains(s.sequences, s.tokens[i].spelling()) {
		return
	}
	t, name := &s.tokens[i], ""
	switch letter := t.spellingWith(nil); letter {
	case "O", "o", "Theta", "Omega", "omega":
		if i == len(s.tokens)-1 && (t.subscripts() == nil || letter != "omega" || strings.HasPrefix(s.rest(), "1)")) {
			name = letter
		}
	case "O_tilde", "Theta_tilde", "Omega_tilde":
		if i == len(s.tokens)-1 {
			name = strings.Replace(letter, "_", "", 1)
		}
	case "O_star", "O_hat", "O_bar", "Theta_star", "Omega_star":
		if i == len(s.tokens)-1 && t.subscripts() == nil && bracket == "(" {
			t.kind, t.text = badToken, ""
			t.fault = &Error{quote(s.span(s.tokens[i:]).Text) + " hides different things for different authors", s.column(t.at), "write them out, as in O(poly(n) 2^n)"}
		}
	case "Gamma", "gamma", "zeta":
		if t.subscripts() == nil && (letter != "gamma" || !t.command) {
			name = strings.ToLower(letter)
		}
	}
	// Bare braces count only round a bracket.
	inner := strings.TrimPrefix(skipBlanks(s.rest()), `\left`)
	if name == "" || bracket == "{" && first(inner) != '(' || s.isScript(i) {
		return
	}
	if slices.ContainsFunc(t.subscripts(), func(word string) bool { return word == "p" || word == "P" }) {
		s.remark(t.at, "a bound in probability is read as a plain bound")
	}
	t.kind, t.text, t.parts = functionToken, name, nil
}

// isScript reports whether token i is a whole script, as in \log_\gamma(x) or n^\omega(1+x).
func (s *scanner) isScript(i int) bool {
	return i > 0 && (s.tokens[i-1].kind == scriptToken || s.tokens[i-1].kind == caretToken && s.tokens[i].command && s.tex)
}

// joinSequence turns the tokens T ( n into the sequence T(n), as the bracket closes.
func (s *scanner) joinSequence() bool {
	name, opener := s.back(3), s.back(2)
	if name.kind != nameToken || name.sealed || !opener.is(openToken, "(") || !s.back(1).isName(s.variable) ||
		name.mentions(s.variable) {
		return false
	}
	if (name.isName("e") || name.isName("pi")) && !s.readOtherwise(opener.at, "a constant before ("+s.variable+") is read as a factor") {
		return false
	}
	if opener.gap != noGap && !s.tex && !slices.Contains(s.sequences, name.spelling()) && s.readOtherwise(opener.at, "a name before ("+s.variable+") is read as a sequence") {
		return false
	}
	if s.back(4).kind == caretToken && s.back(5).kind != numberToken && !s.back(5).isName("e") && s.tex {
		return false // \log^k(n)
	}
	if s.back(4).kind == caretToken && s.back(5).isPrefix() || s.back(4).kind == scriptToken {
		return false
	}
	parts := name.details()
	parts.subscripts, parts.called, name.end = append(parts.subscripts, s.variable), true, s.pos
	s.tokens = s.tokens[:len(s.tokens)-2]
	s.gap = noGap
	return true
}
