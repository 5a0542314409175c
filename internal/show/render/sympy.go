package render

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/ratecheck/ratecheck/expr"
)

// sympyRecord holds formulas as SymPy's sympify reads them, each under the name of its field.
type sympyRecord struct {
	Parsed  string `json:"parsed"`
	Limit   string `json:"limit,omitempty"`
	Leading string `json:"leading,omitempty"`
	Order   string `json:"order,omitempty"`
}

// sympy writes a formula that may be absent. SymPy gives lambda, beta, gamma, N, S and many other
// names a meaning, so each name but a single small letter is declared.
func sympy(e *expr.Expr) string {
	if e == nil {
		return ""
	}
	args := make([]string, len(e.Args()))
	for i, arg := range e.Args() {
		args[i] = sympy(arg)
	}
	call := func(name string, args ...string) string { return name + "(" + strings.Join(args, ", ") + ")" }
	unknown := func(name string, args ...string) string { return call("Function('"+name+"')", args...) }
	operand := func(i int) string {
		if _, infix := sympySign(e.Arg(i).Op()); infix || e.Arg(i).Op() == expr.OpNeg {
			return "(" + args[i] + ")"
		}
		return args[i]
	}
	if sign, infix := sympySign(e.Op()); infix {
		return operand(0) + sign + operand(1)
	}
	switch op := e.Op(); {
	case op == expr.OpNumber && e.Decimal().IsInteger() && e.Decimal().Exponent() <= 0:
		return e.Decimal().String()
	case op == expr.OpNumber:
		return "Rational('" + e.String() + "')"
	case op == expr.OpSymbol && len(e.Name()) == 1 && unicode.IsLower(rune(e.Name()[0])):
		return e.Name()
	case op == expr.OpSymbol:
		return "Symbol('" + e.Name() + "')"
	case op == expr.OpNeg:
		return "-" + operand(0)
	case op == expr.OpSum, op == expr.OpProd:
		return call(map[bool]string{true: "Sum", false: "Product"}[op == expr.OpSum], args[0], call("", args[1:]...))
	case op == expr.OpLambertWLower:
		return call("LambertW", args[0], "-1")
	case op == expr.OpSequence:
		return unknown(e.Name(), args...)
	case op == expr.OpRecurrence:
		return unknown(e.Recurrence().Name(), sympy(e.Recurrence().At))
	case op == expr.OpLogStar, op.IsClass():
		return unknown(op.String(), args...)
	}
	name := cmp.Or(map[expr.Op]string{
		expr.OpE: "E", expr.OpEulerGamma: "EulerGamma", expr.OpInfinity: "oo", expr.OpAbs: "Abs", expr.OpMin: "Min", expr.OpMax: "Max",
		expr.OpCeil: "ceiling", expr.OpDoubleFactorial: "factorial2", expr.OpLambertW: "LambertW",
	}[e.Op()], e.Op().String())
	if len(args) == 0 {
		return name
	}
	return call(name, args...)
}

func sympySign(op expr.Op) (string, bool) {
	sign, infix := map[expr.Op]string{expr.OpAdd: " + ", expr.OpSub: " - ", expr.OpMul: "*", expr.OpDiv: "/", expr.OpPow: "**"}[op]
	return sign, infix
}
