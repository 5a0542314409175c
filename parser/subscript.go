package parser

import (
	"slices"
	"strings"
)

// subscript scans _. On a name it is as a rule part of the name, which may hold any words. It is
// left to the grammar where it is a formula: the base of a log, the limits of a sum, T_{n+1}.
func (s *scanner) subscript() {
	base := s.scriptBase()
	if base < 0 || s.tokens[base].kind == openToken {
		s.refuse("a subscript needs a name before it", "")
		return
	}
	t, from := &s.tokens[base], s.pos
	switch {
	case t.kind == numberToken && s.back(2).kind == arrowToken && isOneOf(first(strings.TrimPrefix(s.rest(), "{")), "+-"): // x → 0₊
		s.emit(scriptToken, "^")
	case t.kind == nameToken && !t.sealed:
		s.nameSubscript(t)
	case t.isLink(): // ≲_δ
		t.details().caption = s.extentOf(func() { s.argument() })
	case t.kind == barToken || t.kind == closeToken && (t.text == "|" || t.text == "‖"):
		words := s.subscriptWords(s.subscriptText())
		t.details().subscripts, t.end = words, s.pos
	case t.kind == closeToken && strings.TrimSpace(s.argument()) == "+":
		s.emit(bangToken, "+") // (x)₊ is the positive part
	default:
		s.pos = from
		s.emit(scriptToken, "_")
		if rest := s.rest(); t.kind == functionToken && isLetter(first(rest)) && greekNamed(rest[:span(rest, isLetter)]) == "" {
			s.owed++ // log_bn
		}
	}
}

func (s *scanner) nameSubscript(t *token) {
	from := s.pos
	text := s.subscriptText()
	words := s.subscriptWords(text)
	switch {
	case (t.isName("Sigma") || t.isName("Pi")) && isRange(text):
		if t.kind, s.sawSum = sumToken, true; t.text == "Pi" {
			t.text = "prod"
		} else {
			t.text = "sum"
		}
		fallthrough
	case s.isIndex(text, words), len(words) > 1 && slices.Contains(s.sequences, t.spelling()) && isOneOf(s.text[from], "{("):
		s.pos = from
		s.emit(scriptToken, "_")
		return
	case strings.ContainsAny(text, "=<>") || strings.Contains(text, `\sim`):
		s.refuse("only a sum or a product can have a range as its subscript", "")
		return
	case s.text[from:s.pos] == "{}" && (t.isName("O") || t.isName("o") || t.isName("Theta") || t.isName("Omega")): // as a macro's optional argument leaves it
		t.end = s.pos
		return
	case len(words) == 0:
		s.refuse("the subscript is missing", "")
		return
	case len(text) == 2 && len(words) == 2 && s.text[from] != '{' && slices.Contains(words, s.variable):
		s.refuse("it is unclear where this subscript ends", "write _{"+text+"} or _"+text[:1]+"*"+text[1:])
		return
	}
	parts := t.details()
	for len(words) > 0 && parts.subscripts == nil && isAccentWord(words[0]) {
		if words[0] == "prime" || words[0] == "star" {
			parts.marks += "_" + words[0]
		} else {
			parts.accents += "_" + words[0]
		}
		words = words[1:]
	}
	if s.addSubscripts(t, words...); first(skipBlanks(s.text[from:])) == '(' { // These brackets only group.
		text = text[1 : len(text)-1]
	}
	parts.signs += unspelledSigns(text, "^!.()_:|")
	if t.text == "D" && slices.Equal(parts.subscripts, []string{"KL"}) {
		s.absorbArguments(t)
	}
}

func isAccentWord(word string) bool {
	return word == "hat" || word == "tilde" || word == "bar" || word == "prime" || word == "star"
}

func isRange(text string) bool {
	return strings.ContainsAny(text, "=<>") || strings.Contains(text, `\le`) || strings.Contains(text, `\ge`) || strings.Contains(text, `\in`) && !strings.Contains(text, `\inf`)
}

// subscriptText moves past a subscript and returns it. Without braces it is a whole word in plain
// text, as in rho_max, but may be a single letter in TeX, as in \eta_tL.
func (s *scanner) subscriptText() string {
	s.pos += span(s.rest(), isBlank)
	from, rest := s.pos, s.rest()
	switch c := first(rest); {
	case c == '(':
		s.balanced('(', ')')
	case isDigit(c):
		s.digits()
	case isLetter(c):
		size := span(rest, isLetter)
		if s.tex && span(rest, isLower) < 3 && span(rest, isUpper) < 3 || isLower(c) && isUpper(first(rest[1:])) {
			size = 1
		} else if !s.tex {
			size += span(rest[size:], isDigit)
		}
		s.pos += size
	case c == '{' || c == '\\' || c == '*' || c == '+':
		return s.argument()
	}
	return s.text[from:s.pos]
}

// isIndex reports whether a subscript is a formula that changes with the variable or in a sum.
func (s *scanner) isIndex(text string, words []string) bool {
	text = skipBlanks(text)
	changes := slices.Contains(words, s.variable)
	if first(text) == '(' {
		return (len(words) > 1 || strings.ContainsAny(text, "!|")) &&
			slices.ContainsFunc(words, func(word string) bool { return !isDigit(word[0]) })
	}
	if strings.ContainsAny(text, ",:") || strings.Contains(text, `\text`) || strings.Contains(text, `\mathrm`) {
		return false
	}
	if strings.ContainsAny(text, "+-/") {
		return changes || s.sawSum && (isLetter(text[0]) || text[0] == '\\')
	}
	return changes && (isDigit(text[0]) || strings.ContainsAny(text, `^!\`) && len(words) > 1 && !strings.Contains(text, "_"))
}

// subscriptWords returns the words and numbers of a subscript, whatever stands between them.
func (s *scanner) subscriptWords(text string) []string {
	var words []string
	for text != "" && len(words) <= maxNameParts {
		size := 1
		switch c := text[0]; {
		case isDigit(c):
			size = span(text, isDigit)
			words = append(words, text[:size])
		case isLetter(c):
			if size = span(text, isLetter); s.isTwoIndices(text[:size]) {
				size = 1
			}
			words = append(words, text[:size])
		case c == '\\':
			size += span(text[1:], isLetter)
			if word := commandWord(text[1:size]); s.isTwoIndices(word) {
				size = 1
			} else if word != "" {
				words = append(words, word)
			}
		case signWord(c) != "":
			words = append(words, signWord(c))
		}
		text = text[size:]
	}
	return words
}

// unspelledSigns returns those of the signs, which have a meaning but no word, that stand in a subscript.
// A full stop at its end only abbreviates.
func unspelledSigns(text, signs string) string {
	return strings.Map(func(c rune) rune {
		if strings.ContainsRune(signs, c) {
			return c
		}
		return -1
	}, strings.TrimRight(text, ".} "))
}

// isTwoIndices tells x_{nk} and x_{tL} from a word such as x_{in}.
func (s *scanner) isTwoIndices(run string) bool {
	if len(run) < 2 {
		return false
	}
	withVariable := len(run) == 2 && (run[:1] == s.variable || run[1:] == s.variable)
	return withVariable && run != "in" && run != "nn" && greekNamed(run) == "" || isLower(run[0]) && isUpper(run[1])
}

func signWord(c byte) string {
	switch c {
	case '*':
		return "star"
	case '\'':
		return "prime"
	case '+':
		return "plus"
	case '-':
		return "minus"
	case '/':
		return "over"
	}
	return ""
}

// commandWord returns the word that a command adds to a name, or "" if it adds none.
func commandWord(command string) string {
	if fontNamed(command) != plainFont {
		return ""
	}
	switch command {
	case "left", "right", "big", "bigl", "bigr", "Vert", "mid", "middle", "parallel", "scriptscriptstyle":
		return ""
	case "infty":
		return "inf"
	case "ast":
		return "star"
	}
	if letter := greekNamed(command); letter != "" {
		return letter
	}
	return command
}
