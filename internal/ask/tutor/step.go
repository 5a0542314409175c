package tutor

import (
	"strings"

	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
)

// Step is one line of an explanation.
type Step struct {
	// Claim is a statement such as "√n·βₙ = log n".
	Claim string
	// Why is a comment on it, such as "the powers of n cancel". It may be empty.
	Why string
	// LaTeX is Claim for math mode.
	LaTeX string
}

// A sign is a piece of a claim that is no formula.
type sign struct{ unicode, latex string }

func equals() sign    { return sign{" = ", " = "} }
func about() sign     { return sign{" ≈ ", ` \approx `} }
func like() sign      { return sign{" ~ ", ` \sim `} }
func sameOrder() sign { return sign{" ≍ ", ` \asymp `} }
func tendsTo() sign   { return sign{" → ", ` \to `} }
func staysOff() sign  { return sign{" ↛ ", ` \not\to `} }
func atMost() sign    { return sign{" ≤ ", ` \le `} }
func exactlyIf() sign { return sign{" ⇔ ", ` \iff `} }

func word(text string) sign { return sign{text, `\text{` + text + `}`} }

// Unicode returns the sign for a terminal.
func (s sign) Unicode() string { return s.unicode }

// LaTeX returns the sign for math mode.
func (s sign) LaTeX() string { return s.latex }

// A piece of a claim is a sign, a formula or a condition.
type piece interface {
	Unicode() string
	LaTeX() string
}

func claim(pieces ...piece) Step {
	var s Step
	for _, p := range pieces {
		s.Claim, s.LaTeX = s.Claim+p.Unicode(), s.LaTeX+p.LaTeX()
	}
	return s
}

func (s Step) since(why string) Step {
	s.Why = why
	return s
}

func (s Step) then(pieces ...piece) Step {
	more := claim(pieces...)
	s.Claim, s.LaTeX = s.Claim+more.Claim, s.LaTeX+more.LaTeX
	return s
}

func zero() *expr.Expr     { return expr.Int(0) }
func infinity() *expr.Expr { return expr.New(expr.OpInfinity) }
func theGap() sign         { return word("gap") }

// number writes a rounded value, with a power of ten in LaTeX.
func number(n eval.Number) sign {
	text := n.String()
	if mantissa, _, scaled := strings.Cut(text, "e"); scaled {
		return sign{text, mantissa + ` \cdot 10^{` + n.Exponent().String() + `}`}
	}
	return sign{text, text}
}

// valued gives a number after the sign that suits it.
func valued(n eval.Number) []piece {
	if n.Exact() {
		return []piece{equals(), number(n)}
	}
	return []piece{about(), number(n)}
}
