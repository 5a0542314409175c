package parser

import (
	"slices"
	"strings"
)

type font uint8

const (
	plainFont font = iota
	boldFont
	fancyFont
	blackboardFont
	uprightFont // holds words, never products
)

var fontCommands = [...][]string{
	uprightFont: {
		"mathrm", "text", "textrm", "textnormal", "textup", "textsf", "texttt", "textsc", "mathsf", "mathtt",
		"operatorname", "mbox", "hbox", "rm", "sf",
	},
	fancyFont:      {"mathcal", "mathscr", "mathfrak", "cal"},
	blackboardFont: {"mathbb", "mathds", "mathbbm"},
	boldFont: { // and all others that only dress their argument
		"mathbf", "boldsymbol", "bm", "pmb", "textbf", "bf", "mathit", "textit", "emph", "it", "vec", "boxed",
		"mathnormal", "mathop", "mathord", "mathrel", "mathbin", "mathopen", "mathclose", "ensuremath", "mathclap",
		"mathlarger", "mathsmaller", "lefteqn", "smash", "substack",
	},
}

// fontNamed returns the font that a command sets, or plainFont if it sets none.
func fontNamed(command string) font {
	for f, commands := range &fontCommands {
		if slices.Contains(commands, command) {
			return font(f)
		}
	}
	return plainFont
}

// idleCommands have no argument, and change nothing that is read.
var idleCommands = [...]string{
	"big", "Big", "bigg", "Bigg", "bigm", "Bigm", "middle", "displaystyle", "textstyle", "scriptstyle",
	"scriptscriptstyle", "limits", "nolimits", "nonumber", "notag", "qedhere", "qed", "strut", "mathstrut",
	"xspace", "relax", "protect", "allowbreak", "negthinspace", "small", "footnotesize", "large", "Large",
	"normalsize", "boldmath", "displaybreak", "leavevmode",
}

// command scans what starts with a backslash.
func (s *scanner) command() {
	s.pos++
	size := span(s.rest(), isLetter)
	if size == 0 {
		s.escapedSign()
		return
	}
	name := s.rest()[:size]
	s.pos += size
	count, gap := len(s.tokens), s.gap
	if k, text := simpleCommand(name); k != noToken {
		s.simple(k, text)
	} else if !s.link(name) && !s.letterCommand(name) && !s.layoutCommand(name) && !s.structureCommand(name) {
		s.refuseCommand(name)
	}
	if len(s.tokens) == count && s.gap == gap && s.lead < 0 && name != "begin" && name != "right" && name != "boxed" {
		s.lead = s.start
	}
	// The space that ends a command is no gap.
	if t := s.back(1); (s.accept(" ") || s.accept(commandEnd)) && t.end == s.pos-1 && s.text[s.pos-1] != ' ' {
		t.end = s.pos
	}
}

func (s *scanner) simple(k kind, text string) {
	switch k {
	case openToken:
		s.open(text)
	case closeToken:
		s.close(text)
	case barToken:
		s.bar(text)
	case stackToken:
		s.emit(k, text)
		s.owed += 2
	default:
		s.emit(k, text)
	}
}

func (s *scanner) escapedSign() {
	c := first(s.rest())
	s.pos = min(len(s.text), s.pos+1)
	switch c {
	case '!', '/':
	case ',', ';', ':', ' ', '>', '\n':
		s.widen(spaceGap)
	case '(', ')', '[', ']':
		s.widen(lineGap)
	case '\\':
		if s.widen(lineGap); first(s.rest()) == '[' && isDigit(first(s.rest()[1:])) {
			s.balanced('[', ']')
		}
		if s.inCases() {
			s.emit(stopToken, rowEnd)
		}
	case '*':
		s.sign(c)
	case '{':
		s.open(`\{`)
	case '}':
		s.close(`\}`)
	case '|':
		s.bar("‖")
	case '_':
		s.subscript()
	default:
		s.refuse("unknown command "+s.quoted(), "")
	}
}

// letterCommand scans a command that is a letter, an accent or a function.
func (s *scanner) letterCommand(name string) bool {
	switch name {
	case "hat", "widehat", "tilde", "widetilde", "bar":
		s.accentAhead("_" + strings.TrimPrefix(name, "wide") + s.accent)
	case "Hat", "Tilde", "Bar":
		s.accentAhead("_" + strings.ToLower(name) + s.accent)
	case "overline", "widebar":
		s.accentAhead("_bar" + s.accent)
	case "check", "dot", "breve", "mathring":
		s.accentAhead(s.accent + "_" + name)
	case "underline":
		s.accentAhead(s.accent + "_under")
	case "hatted":
		s.accentBehind("_hat")
	case "tilded":
		s.accentBehind("_tilde")
	case "barred":
		s.accentBehind("_bar")
	case "prime":
		s.mark("_prime")
	case "sqrt":
		s.root()
	case "Oh", "order", "bigo", "bigoh", "BigO", "bigOh":
		s.emit(functionToken, "O")
	case "tO", "tildeO", "Otil", "otil", "wtO", "tcO", "bigOt", "bigOtilde":
		s.emit(functionToken, "Otilde")
	case "KL":
		s.quantity(name)
	case "inf", "choose", "not":
		return false
	default:
		return s.wholeWord(name) || s.fancyMacro(name)
	}
	return true
}

// fancyMacro scans \cH, \calH or \Hcal, the customary macros for \mathcal{H}.
func (s *scanner) fancyMacro(name string) bool {
	for _, letter := range [...]string{strings.TrimPrefix(name, "c"), strings.TrimPrefix(name, "cal"), strings.TrimSuffix(name, "cal")} {
		if len(letter) == 1 && len(name) > 1 && isUpper(letter[0]) {
			s.font = fancyFont
			s.emitName(letter)
			return true
		}
	}
	return false
}

func (s *scanner) root() {
	if first(skipBlanks(s.rest())) == '[' {
		s.simple(stackToken, "root")
	} else {
		s.emit(rootToken, "sqrt")
	}
}

// layoutCommand moves past a command that changes only how the formula looks.
func (s *scanner) layoutCommand(name string) bool {
	if f := fontNamed(name); f != plainFont {
		if s.accept("*"); name == "smash" {
			s.option()
		}
		s.openHidden(f)
		return true
	}
	switch name {
	case "left", "bigl", "Bigl", "biggl", "Biggl", "mleft":
		s.sized(openToken)
	case "right", "bigr", "Bigr", "biggr", "Biggr", "mright":
		s.sized(closeToken)
	case "thinspace", "medspace", "thickspace", "enspace", "space":
		s.widen(spaceGap)
	case "quad", "qquad", "hfill":
		s.widen(wideGap)
		s.closingWords()
	case "cite", "citep", "citet", "footnote":
		s.option()
		s.argument()
	case "stackrel", "overset", "underset":
		s.caption = s.extentOf(func() { s.argument() })
	case "label", "tag", "hspace", "vspace", "mspace", "phantom", "hphantom", "vphantom", "color":
		s.accept("*")
		s.argument()
	case "kern", "mkern", "hskip", "mskip":
		s.pos += span(s.rest(), func(c byte) bool { return isDigit(c) || isOneOf(c, " +-.") })
		s.pos += min(len("mu"), span(s.rest(), isLetter))
	case "textcolor", "mathcolor", "colorbox", "scalebox":
		s.option()
		s.argument()
		s.openHidden(boldFont)
	default:
		return slices.Contains(idleCommands[:], name)
	}
	return true
}

// closingWords scans the words that end a line such as 1/n \quad \text{(convex case)}.
func (s *scanner) closingWords() {
	rest := skipBlanks(s.rest())
	words, isText := strings.CutPrefix(strings.TrimPrefix(rest, "("), `\text{`)
	if !isText || !s.back(1).endsOperand() {
		return
	}
	if words, after, _ := strings.Cut(words, "}"); !strings.ContainsAny(words, `$\=`) && strings.Trim(after, `).,; $\]`) == "" {
		s.start, s.pos = len(s.text)-len(rest), len(s.text)
		s.emit(proseToken, "words")
	}
}

// sized notes which side the next bracket is on; \left. and \right. draw none.
func (s *scanner) sized(side kind) {
	if s.pos += span(s.rest(), isBlank); !s.accept(".") {
		s.side = side
	}
}

func (s *scanner) structureCommand(name string) bool {
	switch name {
	case "begin", "end":
		s.environment(strings.TrimSuffix(s.argument(), "*"))
	case "underbrace", "overbrace":
		if s.pos += span(s.rest(), isBlank); s.accept("{") {
			s.open("{")
			s.groups[len(s.groups)-1].captions = true
		}
	case "xrightarrow":
		if first(s.rest()) == '[' {
			s.caption = s.extentOf(func() { s.balanced('[', ']') })
		}
		if above := s.extentOf(func() { s.argument() }); s.caption.to-s.caption.from <= len("[]") {
			s.caption = above
		}
		s.link("to")
	case "not":
		s.negated = true
	case "negated":
		if t := s.back(1); t.isLink() {
			t.negated, t.text = !t.negated, name
		} else {
			s.refuse("a stroke must stand on a sign", "")
		}
	default:
		return false
	}
	return true
}

func (s *scanner) refuseCommand(name string) {
	switch name {
	case "pm", "mp":
		s.refuse(s.quoted()+" stands for two formulas", "choose one sign")
	case "int", "sup", "inf", "limsup", "liminf", "Pr", "E", "nabla", "partial", "det", "top":
		s.refuse(s.quoted()+" is not supported", "put a name, or a bound in n, in its place")
	default:
		suggestion := "if it is a macro of your own, give its definition"
		if known := nearest(name, []string{"frac", "sqrt", "cdot", "left", "right", "log", "exp"}, longGreekNames[:]); known != "" {
			suggestion = `did you mean \` + known + "?"
		}
		s.refuse("unknown command "+quote(`\`+name), suggestion)
	}
}
