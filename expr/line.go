package expr

import "strings"

// line writes a formula on one line, in explicit ASCII, in Unicode or for SymPy.
type line struct {
	strings.Builder
	unicode    bool
	sympy      bool
	insideBars bool
	defined    string // the sequence of the recurrence being written
}

// follower is what comes after a part of a formula. It decides whether an open end, as in
// log n, n^2 or Σ x, would swallow or seem to swallow more than it should.
type follower struct {
	exists  bool
	divisor *Expr // set when a slash comes next
}

func inLine(e *Expr, unicode bool) string {
	l := line{unicode: unicode}
	if e.isDefinition() {
		l.definition(e.Recurrence())
	} else {
		l.write(e, follower{})
	}
	return l.String()
}

func (l *line) put(text string) { l.WriteString(text) }

func (l *line) either(ascii, unicode string) {
	if l.unicode {
		ascii = unicode
	}
	l.put(ascii)
}

func (l *line) write(e *Expr, next follower) {
	if l.sympy && l.forSymPy(e) {
		return
	}
	switch e.op {
	case OpNumber:
		l.put(numberText(e.number))
	case OpSymbol:
		l.name(e.name)
	case OpSequence:
		l.sequence(e)
	case OpE, OpPi:
		l.name(e.op.String())
	case OpEulerGamma:
		l.either("euler_gamma", unicodeName(eulerName))
	case OpInfinity:
		l.either("inf", "∞")
	case OpRecurrence:
		l.put(e.op.String() + "(")
		l.definition(e.Recurrence())
		l.put(")")
		l.list(e.args[2])
	case OpAdd, OpSub:
		l.terms(e, next)
	case OpMul:
		l.product(e, next)
	case OpDiv:
		if l.isQuotient(e) {
			l.quotient(e, next)
		} else {
			l.put("log₂")
			l.argument(e.args[0], next)
		}
	case OpPow:
		l.power(e, next)
	case OpNeg:
		l.either("-", "−")
		l.bracketIf(e.args[0].isAdditive() || e.args[0].isNegated(), e.args[0], next)
	default:
		if !l.unicode || !l.symbolic(e, next) {
			name, args := e.asCall()
			l.put(name)
			l.list(args...)
		}
	}
}

func (l *line) definition(r Recurrence) {
	outer := l.defined
	l.defined = r.Name()
	for i, c := range r.comparisons() {
		if i > 0 {
			l.put(", ")
		}
		l.write(c.Left, follower{})
		l.either(" "+c.Relation.String()+" ", " "+c.Relation.Unicode()+" ")
		l.write(c.Right, follower{})
	}
	l.defined = outer
}

func (l *line) name(name string) {
	if l.unicode {
		name = unicodeName(name)
	}
	l.put(name)
}

// list writes its arguments in one pair of brackets.
func (l *line) list(args ...*Expr) {
	l.put("(")
	for i, arg := range args {
		if i > 0 {
			l.put(", ")
		}
		l.write(arg, follower{})
	}
	l.put(")")
}

func (l *line) bracketIf(needed bool, e *Expr, next follower) {
	if needed {
		l.list(e)
	} else {
		l.write(e, next)
	}
}

func (l *line) sequence(e *Expr) {
	called := e.isCalledSequence(l.defined)
	if name, ok := e.sequenceSymbol(); ok && !called {
		l.name(name)
		return
	}
	l.name(e.name)
	if !called {
		l.put("_")
	}
	l.list(e.args[0])
}

func (l *line) terms(e *Expr, next follower) {
	l.write(e.args[0], follower{exists: true})
	if e.op == OpAdd {
		l.put(" + ")
	} else {
		l.either(" - ", " − ")
	}
	l.bracketIf(e.args[1].isAdditive() || e.args[1].isNegated(), e.args[1], next)
}

func (l *line) product(e *Expr, next follower) {
	factors := e.appendFactors(make([]*Expr, 0, 8))
	for i, factor := range factors {
		bracketed := factor.isAdditive() || l.isQuotient(factor) && (i > 0 || l.unicode) || i > 0 && factor.op == OpNeg
		if i > 0 && (!l.unicode || !joinsWithoutDot(factors[i-1], factor)) {
			l.either("*", "·")
		}
		if i < len(factors)-1 {
			l.bracketIf(bracketed, factor, follower{exists: true})
		} else {
			l.bracketIf(bracketed, factor, next)
		}
	}
}

// isQuotient reports whether e is written with a slash, which log₂ n is not.
func (l *line) isQuotient(e *Expr) bool {
	if e.op != OpDiv {
		return false
	}
	top, bottom := e.args[0], e.args[1]
	return !l.unicode || top.op != OpLog || bottom.op != OpLog || !bottom.args[0].Equal(Int(2))
}

func (l *line) quotient(e *Expr, next follower) {
	top, bottom := e.args[0], e.args[1]
	l.bracketIf(top.isAdditive() || l.unicode && l.isQuotient(top), top, follower{true, bottom})
	l.put("/")
	l.bracketIf(bottom.isAdditive() || bottom.op == OpMul || l.isQuotient(bottom) || bottom.op == OpNeg, bottom, next)
}

func (l *line) power(e *Expr, next follower) {
	base, exponent := e.args[0], e.args[1]
	if l.unicode && l.superscriptPower(e, next) {
		return
	}
	bare := exponent.isPlain()
	if bare && next.divisor != nil && looksLikeFraction(exponent, next.divisor) {
		l.list(e) // n^2/3 would look like n^(2/3)
		return
	}
	if base.isSymbol("E") && exponent.firstTerm().isNegated() || e.looksLikeTwoIndices() {
		l.list(base) // E^(-n) would look like Mathematica's e^(-n)
	} else {
		l.base(base)
	}
	if l.sympy {
		l.put("**")
	} else {
		l.put("^")
	}
	l.bracketIf(!bare, exponent, follower{})
}

// looksLikeFraction reports whether x^exponent/divisor could be taken for x^(exponent/divisor).
func looksLikeFraction(exponent, divisor *Expr) bool {
	if divisor.op == OpPow || divisor.op.isFactorial() {
		divisor = divisor.args[0]
	}
	return exponent.isOne() || divisor.op == OpNumber && (!exponent.isEven() || !divisor.isEven())
}

func (e *Expr) isEven() bool {
	digits, whole := e.digits()
	return whole && digits[len(digits)-1]%2 == 0
}

// base writes what a power or a factorial sign applies to.
func (l *line) base(e *Expr) {
	open := e.op.isArithmetic() || e.looksLikeBinomial(l.defined) || e.op == OpNumber && !e.isPlain() || l.unicode && e.isOpenFunction()
	l.bracketIf(open, e, follower{exists: true})
}
