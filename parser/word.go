package parser

import (
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/internal/text/glyph"
)

// longestWord bounds the runs of letters worth splitting, and the words within them.
const longestWord = 24

// quantities are words that name a constant of the problem, as in VCdim(H).
var quantities = [...]string{
	"VC", "VCdim", "VCDim", "Pdim", "Ldim", "Ndim", "diam", "dim", "rank", "Var", "tr", "Tr", "OPT", "Lip", "const",
}

var modules = [...]string{"np", "numpy", "math", "Math", "sympy", "sp", "scipy", "special", "torch", "jnp", "mp", "mpmath", "self"}

// shortWords would otherwise pass for products of two letters.
var shortWords = [...]string{"is", "it", "of", "on", "no", "No", "NO", "to", "ja", "ok", "NA", "Pr", "In", "Ig", "lo", "sq", "ld", "lb"}

func (s *scanner) word() {
	if s.owed > 0 { // \frac ab
		s.pos++
		s.emitName(s.text[s.start:s.pos])
		return
	}
	s.pos += span(s.rest(), isLetter)
	word := s.text[s.start:s.pos]
	word += s.afterHyphen(word)
	switch {
	case s.abbreviation():
	case len(s.tokens) == 0 && (word == "return" || word == "lambda" && s.accept(" "+s.variable+":")):
	case len(word) == 1:
		s.letter(word)
	case slices.Contains(modules[:], word) && first(s.rest()) == '.' && isLetter(first(s.rest()[1:])):
		s.pos++
	case s.isSpacedWord(word):
		s.refuseWord(word)
	case s.wholeWord(word):
	case s.namesQuantity(word):
		s.emitName("v").details().subscripts = []string{word}
		s.remark(s.start, quote(word)+" is read as one name, v_"+word)
	case s.currentFont() == uprightFont || !s.split(word):
		s.refuseWord(word)
	}
}

// afterHyphen moves past the second half of VC-dim or \text{poly-log}, whose hyphen is no minus.
func (s *scanner) afterHyphen(word string) string {
	rest, found := strings.CutPrefix(s.rest(), "-")
	half := rest[:span(rest, isLetter)]
	if !found || len(word) < 2 || len(half) < 2 || s.innermost().font != uprightFont && word+half != "VCdim" {
		return ""
	}
	s.pos += 1 + len(half)
	return half
}

func (s *scanner) abbreviation() bool {
	if first(s.rest()) != '.' {
		return false
	}
	for _, short := range [...]string{"w.h.p", "w.p", "a.s", "s.t", "i.e"} {
		if strings.HasPrefix(s.text[s.start:], short+".") {
			s.pos = s.start + len(short) + 1
			s.emit(proseToken, short)
			return true
		}
	}
	return false
}

func (s *scanner) letter(letter string) {
	switch {
	case letter == "x" && s.back(1).kind == numberToken && strings.HasPrefix(skipBlanks(s.rest()), "10"):
		s.emit(operatorToken, "*") // 3 x 10^-2
	case letter == "E" && s.isEulersE():
		s.emitName("e")
	default:
		s.emitName(letter)
	}
}

// isEulersE reports whether a capital E is the constant, as it is in Mathematica and SymPy.
func (s *scanner) isEulersE() bool {
	if s.start > 0 && s.text[s.start-1] == '.' {
		return true
	}
	power, found := strings.CutPrefix(s.rest(), "^")
	if !found {
		power, found = strings.CutPrefix(s.rest(), "**")
	}
	if !found || s.tex || !strings.HasPrefix(strings.TrimPrefix(power, "("), "-") {
		return s.mathematica
	}
	return s.mathematica || s.readOtherwise(s.start, "E is read as a name, and the constant is e")
}

// wholeWord scans a word that has a meaning of its own.
func (s *scanner) wholeWord(word string) bool {
	lower := strings.ToLower(word)
	switch {
	case word == "Pi" && s.mathematica:
		s.emitName("pi")
	case greekNamed(word) != "":
		if word == "lambda" && !isLetter(first(s.rest()[min(1, len(s.rest())):])) && strings.HasPrefix(s.rest(), "_") {
			s.pythonLambda()
		}
		if word == "Sigma" && s.startsSeries() {
			s.function("sum")
		} else {
			s.emitName(greekNamed(word))
		}
	case slices.Contains(quantities[:], word) || word == "KL" && s.isDivergence():
		s.quantity(word)
	case functionNamed(lower) != "" && (word == lower || len(word) > 2 || s.isCapitalLn(lower)):
		s.function(functionNamed(lower))
		s.back(1).natural = lower == "ln" || s.python || s.mathematica
	case word == "lim":
		s.lim()
	case word == "recurrence":
		s.recurrence()
	case slices.Contains(proseWords[:], lower) && (len(word) > 2 || word == "or" || s.standsApart() && (lower != "as" || word == lower || s.opensDirection())):
		s.emit(proseToken, lower)
	case word == "EulerGamma" || word == "euler" && s.accept("_gamma"):
		s.emitName("gamma").details().subscripts = []string{"Euler"}
	case lower == "inf" || lower == "infinity" || lower == "infty" || word == "oo":
		s.emit(infinityToken, "")
	case word == "choose":
		s.emit(operatorToken, "choose")
	case word == "in" && s.standsApart():
		s.link(word)
	default:
		return false
	}
	return true
}

// opensDirection tells the word in "As ε → 0, …" from the product of A and s.
func (s *scanner) opensDirection() bool {
	clause, _, found := strings.Cut(s.rest(), ",")
	return len(s.tokens) == 0 && found && holdsArrow(clause)
}

// startsSeries reports whether a Σ opens a member and has a term but no limits.
func (s *scanner) startsSeries() bool {
	next := first(skipBlanks(s.rest()))
	return (len(s.tokens) == 0 || s.back(1).isLink()) && s.typed(s.start, s.pos) == "Σ" && (isDigit(next) || isLetter(next) || next == '(')
}

// standsApart tells a short word such as "as" from a product of its letters.
func (s *scanner) standsApart() bool {
	return s.innermost().font == uprightFont || (s.gap != noGap || len(s.tokens) == 0) && isOneOf(first(s.rest()), ` \(`)
}

// isSpacedWord tells the "all" of "for all n" from a product of its letters.
func (s *scanner) isSpacedWord(word string) bool {
	afterWord := s.back(1).kind == proseToken || s.back(1).kind == badToken
	return (slices.Contains(spacedWords[:], strings.ToLower(word)) || afterWord && (word == "an" || word == "be" || word == "absolute")) &&
		(s.gap != noGap || len(s.tokens) == 0) && isOneOf(first(s.rest()), " \n,.;)")
}

// isCapitalLn tells the logarithm in Ln(n) from the product in 1/(Ln).
func (s *scanner) isCapitalLn(lower string) bool {
	next := first(skipBlanks(s.rest()))
	if lower != "ln" || s.tex || next != '(' && next != '[' && !isLetter(next) {
		return false
	}
	return strings.HasPrefix(s.rest(), "("+s.variable+")") || !s.readOtherwise(s.start, s.quoted()+" is read as the logarithm")
}

// pythonLambda skips the underscore of lambda_, which is how Python spells λ.
func (s *scanner) pythonLambda() {
	if c := first(s.rest()[1:]); !isDigit(c) && !isOneOf(c, `{(\`) {
		s.pos++
	}
}

// greekNamed returns the usual spelling of a Greek letter, or "".
func greekNamed(word string) string {
	switch word {
	case "eps":
		return "epsilon"
	case "lam", "lamb", "lambd", "lamda", "lmbda":
		return "lambda"
	case "PI":
		return "pi"
	}
	word = strings.TrimPrefix(word, "var")
	if _, ok := glyph.Greek(word); ok {
		return word
	}
	return ""
}

// function emits a function, with the digits that belong to its name.
func (s *scanner) function(name string) {
	switch {
	case name == "sum" || name == "prod":
		s.sawSum = true
		s.emit(sumToken, name)
		return
	case name == "factorial" && strings.HasPrefix(s.rest(), "2(") && s.accept("2"):
		name = "factorial2"
	case name == "log" && s.accept("1p"):
		name = "log1p"
	case name == "expm" && s.accept("1"):
		name = "expm1"
	case name == "exp" && strings.HasPrefix(s.rest(), "2(") && s.accept("2"):
		name = "exp2"
	case name == "log" && isDigit(first(s.rest())):
		if name = s.logWithDigits(); name == "" {
			return
		}
	}
	s.emit(functionToken, name)
}

// logWithDigits tells the base in log2(n) from the argument in log2/n. It returns "" after a refusal.
func (s *scanner) logWithDigits() string {
	digits := s.rest()[:span(s.rest(), isDigit)]
	after := s.rest()[len(digits):]
	next := first(skipBlanks(after))
	operand := isLetter(next) || isDigit(next) || next == '(' || next == '[' || next == '\\' && !s.tex || next == '^' && !s.tex
	glued, isBase := isLetter(first(after)) || first(after) == '\\', digits == "2" || digits == "10"
	command := s.text[s.start] == '\\'
	switch {
	case !operand || !isBase && (glued || command):
		return "log"
	case !isBase || !strings.EqualFold(s.text[s.start:s.pos], "log") && !command:
		s.pos += len(digits)
		s.refuse(s.quoted()+" could mean a base, a power or a factor", "write log_"+digits+"(x), log(x)^"+digits+" or log("+digits+"x)")
		return ""
	case command && !s.readOtherwise(s.pos, `the digits after \log are read as part of its argument`):
		return "log"
	case !command && glued && s.readOtherwise(s.pos, "the digits after log are read as its base"):
		return "log"
	}
	s.pos += len(digits)
	return "log" + digits
}
