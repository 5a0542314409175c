package expr

import (
	"strings"
	"unicode/utf8"

	"github.com/ratecheck/ratecheck/internal/text/glyph"
)

// symbolic writes a function that has a sign of its own in Unicode, and reports whether it has.
func (l *line) symbolic(e *Expr, next follower) bool {
	arg := e.args[0]
	if name, ok := e.op.functionLetter(); ok {
		l.put(strings.Replace(unicodeName(name), "O\u0303", "Õ", 1))
		l.list(arg)
		return true
	}
	switch {
	case e.op == OpSqrt:
		l.put("√")
		l.bracketIf(!arg.isPlain() || arg.isOne(), arg, next)
	case e.op.isLogOrTrig():
		l.put(e.op.String())
		l.argument(e, next)
	case e.isStarred():
		if l.put("log"); e.args[1].op != OpE {
			l.put("₂")
		}
		l.put("*")
		l.argument(e, next)
	case e.op == OpAbs && !l.insideBars:
		l.insideBars = true
		l.fenced("|", arg, "|")
		l.insideBars = false
	case e.op == OpFloor:
		l.fenced("⌊", arg, "⌋")
	case e.op == OpCeil:
		l.fenced("⌈", arg, "⌉")
	case e.op == OpFactorial:
		l.base(arg)
		l.put("!")
	case e.op == OpDoubleFactorial:
		l.base(arg)
		l.put("!!")
	case e.op == OpHarmonic && arg.isSymbol("n"):
		l.put("Hₙ")
	case e.op.isLarge():
		l.sum(e, next)
	default:
		return false
	}
	return true
}

func (l *line) fenced(left string, e *Expr, right string) {
	l.put(left)
	l.write(e, follower{})
	l.put(right)
}

// argument writes the argument of a logarithm or a trigonometric function.
func (l *line) argument(call *Expr, next follower) {
	// log n/δ would look like log(n/δ).
	if !call.takesBareArgument() || next.divisor != nil && !startsClearOfLog(next.divisor) {
		l.list(call.args[0])
		return
	}
	l.put(" ")
	l.write(call.args[0], next)
}

// startsClearOfLog reports whether nobody would take the divisor to lie inside a log before it.
func startsClearOfLog(divisor *Expr) bool {
	for divisor.op == OpPow || divisor.op.isFactorial() {
		divisor = divisor.args[0]
	}
	return divisor.op != OpNumber && divisor.op != OpSymbol || divisor.name == "n"
}

func (l *line) sum(e *Expr, next follower) {
	if next.exists {
		l.list(e)
		return
	}
	term, index, low, high := e.args[0], e.args[1], e.args[2], e.args[3]
	if e.op == OpSum {
		l.put("Σ_{")
	} else {
		l.put("∏_{")
	}
	l.name(index.name)
	l.fenced("=", low, "}^")
	if _, short := shortName(high); short || high.op == OpInfinity || high.op == OpNumber && high.isPlain() {
		l.write(high, follower{})
	} else {
		l.fenced("{", high, "}")
	}
	l.put(" ")
	l.bracketIf(e.hasOpenTerm() || e.op == OpProd && term.op == OpDiv, term, next)
}

// superscriptPower writes n⁻², eⁿ or log² n, and reports whether e is of such a form.
func (l *line) superscriptPower(e *Expr, next follower) bool {
	raised, ok := superscript(e.args[1])
	if !ok {
		return false
	}
	if e.isFunctionPower() {
		l.put(e.args[0].op.String() + raised)
		l.argument(e.args[0], next)
	} else {
		l.base(e.args[0])
		l.put(raised)
	}
	return true
}

func superscript(exponent *Expr) (string, bool) {
	sign := ""
	if exponent.op == OpNeg {
		sign, exponent = "-", exponent.args[0]
	}
	if exponent.isSymbol("n") {
		return glyph.Raise(sign + "n")
	}
	if digits, ok := exponent.digits(); ok {
		return glyph.Raise(sign + digits)
	}
	return "", false
}

// joinsWithoutDot reports whether two factors can stand side by side, as in 2L²η. Two Latin
// letters cannot, since they might spell a word such as ln.
func joinsWithoutDot(left, right *Expr) bool {
	if left.op == OpNeg {
		left = left.args[0]
	}
	afterNumber := left.op == OpNumber && left.isPlain()
	if right.op == OpSqrt {
		return afterNumber
	}
	if right.op == OpPow {
		right = right.args[0]
	}
	if right.isAdditive() {
		return afterNumber || left.isAdditive()
	}
	after, ok := shortName(right)
	if !ok || afterNumber {
		return ok
	}
	if left.op == OpPow {
		_, raised := superscript(left.args[1])
		_, named := shortName(left.args[0])
		return raised && named
	}
	before, ok := shortName(left)
	return ok && (before[len(before)-1] >= utf8.RuneSelf || after[0] >= utf8.RuneSelf)
}

// shortName returns the Unicode of a one-letter name with at most a lowered subscript.
func shortName(e *Expr) (string, bool) {
	if e.op == OpPi {
		return "π", true
	}
	// Σx would be a sum and Πx a product, and E may have brackets of its own.
	if e.op != OpSymbol || strings.HasPrefix(e.name, "Sigma") || strings.HasPrefix(e.name, "Pi") || e.name == "E" {
		return "", false
	}
	text := unicodeName(e.name)
	return text, utf8.RuneCountInString(letter(spell(e.name).base)) == 1 && !strings.Contains(text, "_")
}
