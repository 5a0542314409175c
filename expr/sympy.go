package expr

import (
	"strconv"
	"strings"

	"github.com/ratecheck/ratecheck/internal/text/glyph"
)

// SymPy returns e as text for sympy.sympify, with decimals kept exact. What SymPy has no function
// for, such as log* or a class, is an undefined function of that name. A recurrence is the list
// of its equations; inside a formula it is only the sequence's name.
func (e *Expr) SymPy() string {
	l := line{sympy: true}
	if !e.isDefinition() {
		l.write(e, follower{})
		return l.String()
	}
	return "[" + join(e.Recurrence().comparisons(), func(c Comparison) string {
		return c.Relation.oneOf("Lt", "Eq", "Le", "Gt", "Ne", "Ge") + "(" + c.Left.SymPy() + ", " + c.Right.SymPy() + ")"
	}, ", ", "") + "]"
}

// forSymPy writes a node that SymPy spells otherwise than explicit ASCII, and reports whether e is one.
func (l *line) forSymPy(e *Expr) bool {
	switch name, args := e.asCall(); {
	case e.op.isArithmetic():
		return false
	case e.op == OpNumber:
		if digits, whole := e.digits(); whole {
			l.put(digits)
		} else {
			l.put("Rational('" + numberText(e.number) + "')")
		}
	case e.op == OpSymbol && isFreeInSymPy(e.name):
		l.put(e.name)
	case e.op == OpSymbol:
		l.put("Symbol(" + pythonString(e.name) + ")")
	case e.op == OpSequence:
		l.undefined(e.name, args...)
	case e.op == OpRecurrence:
		l.undefined(e.Recurrence().Name(), args[2])
	case e.op == OpLogStar || e.op.IsClass():
		l.undefined(name, e.args...)
	case e.op.isLarge():
		l.fenced(sympyName(name)+"(", args[0], ", ")
		l.list(args[1:]...)
		l.put(")")
	default:
		if l.put(sympyName(name)); len(args) > 0 {
			l.list(args...)
		}
	}
	return true
}

func (l *line) undefined(name string, args ...*Expr) {
	l.put("Function(" + pythonString(name) + ")")
	l.list(args...)
}

func sympyName(name string) string {
	switch name {
	case "e", "abs", "min", "max", "sum":
		return strings.ToUpper(name[:1]) + name[1:]
	case "prod":
		return "Product"
	case "ceil":
		return "ceiling"
	case "lambertw":
		return "LambertW"
	case "euler_gamma":
		return "EulerGamma"
	case "inf":
		return "oo"
	}
	return name
}

// isFreeInSymPy reports whether a name is a letter that neither Python nor SymPy has a use for.
func isFreeInSymPy(name string) bool {
	switch name {
	case "C", "E", "I", "N", "O", "Q", "S", "beta", "gamma", "zeta", "lambda", "Lambda", "pi":
		return false
	}
	base, _, _ := strings.Cut(name, "_")
	_, greek := glyph.Greek(base)
	return (greek || len(base) == 1 && !isDigits(base)) && !strings.ContainsFunc(name, func(r rune) bool {
		return r != '_' && (r < '0' || r > '9') && (r|' ' < 'a' || r|' ' > 'z')
	})
}

func pythonString(text string) string {
	quoted := strconv.Quote(text)
	return "'" + strings.ReplaceAll(quoted[1:len(quoted)-1], "'", `\'`) + "'"
}
