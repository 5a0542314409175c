package expr

import (
	"strconv"
	"strings"

	"github.com/shopspring/decimal"
)

// String returns e in explicit ASCII, such as "4*L^2/(mu*n)".
//
// This, [Expr.Unicode] and [Expr.LaTeX] each parse back to e, with no second reading. They drop
// only the brackets that cannot matter inside a product: a*(b*c) is a*b*c, and -(a/b) is -a/b.
func (e *Expr) String() string { return inLine(e, false) }

// MarshalText returns e in explicit ASCII.
func (e *Expr) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// Unicode returns e as a person would write it on one line, such as "4L²/(μn)".
func (e *Expr) Unicode() string { return inLine(e, true) }

// LaTeX returns e as LaTeX for math mode, with no dollar signs. It needs the amsmath package.
func (e *Expr) LaTeX() string { return typeset(e, latex{}) }

// MathML returns e as one <math> element, which is safe to put into a page as it is.
func (e *Expr) MathML() string {
	return `<math xmlns="http://www.w3.org/1998/Math/MathML"><mrow>` + typeset(e, mathML{}) + "</mrow></math>"
}

func (e *Expr) isAdditive() bool { return e.op == OpAdd || e.op == OpSub }

func (e *Expr) isLeaf() bool { return len(e.args) == 0 }

func (e *Expr) isOne() bool { return e.op == OpNumber && numberText(e.number) == "1" }

func (e *Expr) isSymbol(name string) bool { return e.op == OpSymbol && e.name == name }

// isPlain reports whether e is a name or a number that needs no brackets anywhere.
func (e *Expr) isPlain() bool {
	return e.isLeaf() && (e.op != OpNumber || !strings.Contains(numberText(e.number), "e"))
}

// digits returns the digits of a literal that is a whole number.
func (e *Expr) digits() (string, bool) {
	if e.op != OpNumber {
		return "", false
	}
	text := numberText(e.number)
	return text, isDigits(text)
}

// takesBareArgument reports whether e is written without brackets, as log log n is.
func (e *Expr) takesBareArgument() bool {
	if !e.op.isLogOrTrig() && !e.isStarred() {
		return false
	}
	arg := e.args[0]
	if arg.op == OpLog && e.op == OpLog {
		return arg.takesBareArgument()
	}
	return arg.isPlain() && !arg.isOne()
}

// isStarred reports whether e is written as log* n or log₂* n.
func (e *Expr) isStarred() bool {
	return e.op == OpLogStar && (e.args[1].op == OpE || e.args[1].Equal(Int(2)))
}

// isOpenFunction reports whether e, set in print, needs brackets under a power or a factorial sign.
func (e *Expr) isOpenFunction() bool {
	return e.op == OpSqrt || e.op.isFactorial() || e.op.isLarge() || e.op.isLogOrTrig() || e.isStarred()
}

// hasOpenTerm reports whether the term of a sum or product needs brackets to show where it ends.
func (e *Expr) hasOpenTerm() bool {
	term := e.args[0]
	return term.isAdditive() || term.isNegated() || e.op == OpProd && term.op == OpMul
}

// isFunctionPower reports whether e is written as log² n is.
func (e *Expr) isFunctionPower() bool {
	if e.op != OpPow || !e.args[0].op.isLogOrTrig() {
		return false
	}
	_, whole := e.args[1].digits()
	return whole
}

// isNegated reports whether e is a product or quotient that starts with a minus sign.
func (e *Expr) isNegated() bool {
	for e.op == OpMul || e.op == OpDiv {
		e = e.args[0]
	}
	return e.op == OpNeg
}

func (e *Expr) firstTerm() *Expr {
	for e.isAdditive() {
		e = e.args[0]
	}
	return e
}

// unsigned returns e without the minus sign that isNegated found.
func (e *Expr) unsigned() *Expr {
	if e.op == OpNeg {
		return e.args[0]
	}
	return New(e.op, e.args[0].unsigned(), e.args[1])
}

// appendFactors appends the factors of a product, however they are grouped.
func (e *Expr) appendFactors(factors []*Expr) []*Expr {
	if e.op != OpMul {
		return append(factors, e)
	}
	return e.args[1].appendFactors(e.args[0].appendFactors(factors))
}

// sequenceSymbol returns the subscripted name, such as T_n, of a sequence at a plain symbol.
func (e *Expr) sequenceSymbol() (string, bool) {
	if e.args[0].op != OpSymbol || strings.Contains(e.args[0].name, "_") {
		return "", false
	}
	return e.name + "_" + e.args[0].name, true
}

// isCalledSequence reports whether a sequence is written with brackets: the one that a recurrence
// defines, as in T(n/2), and H(n), since H_n is the harmonic number.
func (e *Expr) isCalledSequence(defined string) bool { return e.name == defined || e.name == "H" }

// looksLikeBinomial reports whether e is Cₙ, which with a superscript could be a binomial coefficient.
func (e *Expr) looksLikeBinomial(defined string) bool {
	return e.op == OpSequence && e.name == "C" && !e.isCalledSequence(defined)
}

// looksLikeTwoIndices reports whether a power is like L_k^t, whose exponent could be a second index.
func (e *Expr) looksLikeTwoIndices() bool {
	isIndex := func(name string) bool { return len(name) == 1 && strings.ContainsAny(name, "ijkt") }
	base, exponent := e.args[0], e.args[1]
	below := base.name[strings.LastIndexByte(base.name, '_')+1:]
	if base.op == OpSequence {
		below = base.args[0].name
	}
	return below != base.name && isIndex(below) && exponent.op == OpSymbol && isIndex(exponent.name) && below != exponent.name
}

// isDefinition reports whether e is a recurrence at its own index, which a whole formula shows bare.
// Any other is written recurrence(T(n) = …)(2n).
func (e *Expr) isDefinition() bool { return e.op == OpRecurrence && e.args[2].Equal(e.args[1]) }

// eulerName stands for Euler's constant in print, where a bare γ is a parameter.
const eulerName = "gamma_Euler"

// maxPaddingZeros is how many zeros a number may gain by being written without an exponent.
const maxPaddingZeros = 9

func numberText(d decimal.Decimal) string {
	if d.Exponent() == 0 && d.NumDigits() < 18 { // the common case, which needs no big integer
		return strconv.FormatInt(d.CoefficientInt64(), 10)
	}
	digits, exponent := d.Coefficient().String(), int(d.Exponent())
	if exponent == 0 || digits == "0" {
		return digits
	}
	if exponent <= maxPaddingZeros && -exponent-len(digits) < maxPaddingZeros {
		return d.String()
	}
	mantissa := strings.TrimRight(digits[:1]+"."+digits[1:], "0")
	return strings.TrimSuffix(mantissa, ".") + "e" + strconv.Itoa(exponent+len(digits)-1)
}
