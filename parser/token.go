package parser

import (
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
)

type kind uint8

const (
	noToken kind = iota
	numberToken
	nameToken
	infinityToken
	functionToken // text is the function's usual name
	rootToken     // √ and ∛, which take one factor
	sumToken
	stackToken // a command with two arguments: frac, binom, or root for \sqrt[3]{n}
	openToken
	closeToken
	barToken    // opens or closes, as its place decides
	caretToken  // ^ before a signed factor
	scriptToken // ^ before braces, or _
	bangToken
	operatorToken
	relationToken
	arrowToken
	proseToken // a word such as "for" or "where"
	stopToken  // . ; : or ⇒
	badToken   // an error, unless it lies in a label
)

// gap is the room before a token.
type gap uint8

const (
	noGap gap = iota
	spaceGap
	wideGap // \quad, or a run of spaces
	lineGap // \\, &, $ or a line break
)

type token struct {
	kind      kind
	gap       gap
	sealed    bool // it is a whole argument, as in \frac{a}{b}, so nothing after it joins it
	braced    bool // it stood alone in braces
	command   bool // it was written as a LaTeX command or a Unicode sign
	natural   bool // a logarithm whose base is e whatever the settings say
	inRow     bool // it starts a factor that is no operand of another
	negated   bool
	sign      Sign // of a relation or an arrow
	at, end   int
	lead      int // where the commands start that dress it, as \hat does
	operators int // how many stand before it and are not yet used
	plain     int // the length of the plain stretch that it starts, or 0
	text      string
	parts     *nameParts // nil for a name that is a bare letter
	fault     *Error
}

// nameParts is what a name has beside its letter, and a few other tokens beside their text.
type nameParts struct {
	accents    string // "_hat"
	marks      string // "_prime"
	subscripts []string
	signs      string // those of the subscripts that the spelling leaves out, as the ^ of a_{i^2}
	arguments  int    // how many of the subscripts, at the end, stood in brackets: KL(Q‖P)
	fancy      bool   // \mathcal{H}, which is not the H of H_n
	called     bool   // T(n)

	caption    extent     // under a lim or on a sign
	definition *expr.Expr // of recurrence(…)
}

func (t *token) is(k kind, text string) bool { return t.kind == k && t.text == text }

func (t *token) isName(name string) bool {
	return t.kind == nameToken && strings.HasPrefix(name, t.text) && t.spelling() == name
}

func (t *token) isFancy() bool { return t.parts != nil && t.parts.fancy }

// namesFunction reports whether t is written as functions are: 𝒩, R̂ or λ_max.
func (t *token) namesFunction() bool {
	return t.isFancy() || t.parts != nil && t.parts.accents != "" ||
		slices.ContainsFunc(t.subscripts(), func(word string) bool { return span(word, isLetter) > 1 && greekNamed(word) == "" })
}

// details returns the parts of a name, for changing them.
func (t *token) details() *nameParts {
	if t.parts == nil {
		t.parts = &nameParts{}
	}
	return t.parts
}

func (t *token) subscripts() []string {
	if t.parts == nil {
		return nil
	}
	return t.parts.subscripts
}

// spelling returns a name in explicit ASCII.
func (t *token) spelling() string { return t.spellingWith(t.subscripts()) }

func (t *token) spellingWith(subscripts []string) string {
	if t.parts == nil {
		return t.text
	}
	name := t.text + t.parts.accents + t.parts.marks
	if len(subscripts) == 0 {
		return name
	}
	return name + "_" + strings.Join(subscripts, "_")
}

// mentions reports whether t is the name, or has it as a subscript.
func (t *token) mentions(name string) bool {
	return t.kind == nameToken && (t.isName(name) || slices.Contains(t.subscripts(), name))
}

func (t *token) endsOperand() bool {
	return t.kind >= numberToken && t.kind <= infinityToken || t.kind == closeToken || t.kind == bangToken
}

func (t *token) startsOperand() bool { return t.kind >= numberToken && t.kind <= openToken }

// nesting returns how t changes the depth of brackets.
func (t *token) nesting() int {
	switch t.kind {
	case openToken:
		return 1
	case closeToken:
		return -1
	default:
		return 0
	}
}

func (t *token) isInfix() bool { return t.kind >= operatorToken }

func (t token) isLink() bool { return t.kind == relationToken || t.kind == arrowToken }

func (t token) isClass() bool { return t.kind == functionToken && operation(t.text).IsClass() }

func (t token) partsList() bool { return t.text == "," || t.text == ";" }

func (t *token) isArithmetic() bool {
	return t.kind == operatorToken && t.text != "," && t.text != "∧" && t.text != "∨"
}

func (t *token) isPrefix() bool { return t.kind >= functionToken && t.kind <= sumToken }

func (t *token) isSign() bool { return t.is(operatorToken, "-") || t.is(operatorToken, "+") }

func (t *token) isWholeNumber() bool {
	return t.kind == numberToken && span(t.text, isDigit) == len(t.text)
}

func mention(tokens []token, name string) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return t.mentions(name) })
}

func isDigit(c byte) bool  { return c >= '0' && c <= '9' }
func isLower(c byte) bool  { return c >= 'a' && c <= 'z' }
func isUpper(c byte) bool  { return c >= 'A' && c <= 'Z' }
func isLetter(c byte) bool { return isLower(c) || isUpper(c) }
func isBlank(c byte) bool  { return c == ' ' || c == '\t' || c == commandEnd[0] }

func isOneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

// span returns how many bytes at the start of text are of one class.
func span(text string, class func(byte) bool) int {
	i := 0
	for i < len(text) && class(text[i]) {
		i++
	}
	return i
}

// first returns the first byte of text, or a line break if there is none.
func first(text string) byte {
	if text == "" {
		return '\n'
	}
	return text[0]
}

func skipBlanks(text string) string { return text[span(text, isBlank):] }
