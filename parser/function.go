package parser

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// functionNames are the usual names, the commonest first, since a slip is matched to the first.
var functionNames = [...]string{
	"log", "sqrt", "exp", "min", "max", "abs", "floor", "ceil", "sum", "factorial", "binomial", "harmonic",
	"sin", "cos", "tan", "atan", "sinh", "cosh", "tanh", "cot", "sec", "csc", "coth", "sech", "csch",
	"asin", "acos", "acot", "asinh", "acosh", "atanh", "lg", "cbrt", "root", "pow", "square", "expm",
	"loggamma", "polylog", "poly", "polyloglog", "prod", "logstar", "lambertw", "float", "range",
}

// joiningFunctions may be written with no space round them, as in nlogn.
var joiningFunctions = [...]string{
	"log", "ln", "lg", "sqrt", "exp", "sin", "cos", "tan", "sinh", "cosh", "tanh", "min", "max", "abs", "floor", "ceil",
}

// synonyms has a function's usual name, and then its others in lower case.
var synonyms = [...][]string{
	{"log", "ln"}, {"loggamma", "lgamma", "gammaln"}, {"lambertw", "productlog"},
	{"asin", "arcsin"}, {"acos", "arccos"}, {"atan", "arctan"}, {"acot", "arccot"},
	{"asinh", "arcsinh", "arsinh"}, {"acosh", "arccosh", "arcosh"}, {"atanh", "arctanh", "artanh"},
	{"min", "minimum"}, {"max", "maximum"}, {"abs", "fabs", "absolute", "norm"}, {"ceil", "ceiling"},
	{"factorial", "fact"}, {"binomial", "binom", "comb", "ncr", "nchoosek"}, {"harmonic", "harmonicnumber"},
	{"pow", "power"}, {"cbrt", "cuberoot"}, {"root", "nthroot", "surd"}, {"quotient", "rational", "fraction"},
	{"sum", "summation"}, {"prod", "product"},
	{"O", "bigo"}, {"Otilde", "otilde", "tildeo", "softo"}, {"Thetatilde", "thetatilde"}, {"Omegatilde", "omegatilde"},
}

// functionNamed returns the usual name of the function that a lower-case word stands for, or "".
func functionNamed(word string) string {
	if slices.Contains(functionNames[:], word) {
		return word
	}
	for _, names := range &synonyms {
		if slices.Contains(names[1:], word) {
			return names[0]
		}
	}
	return ""
}

func isLogarithm(name string) bool {
	return name == "log" || name == "lg" || name == "log2" || name == "log10"
}

func takesBareArgument(name string) bool {
	return name != "recurrence" && name != "min" && name != "max" && arity(name) == 1 && !operation(name).IsClass()
}

// argumentExample suggests how to call a function.
func argumentExample(name string) string {
	if name == "min" || name == "max" {
		return "write " + name + "(a, b), or L_" + name + " for a name"
	}
	if arity(name) == 2 {
		return "write two arguments in brackets, with a comma between"
	}
	return "write it in brackets, as in " + name + "(n)"
}

func arity(name string) int {
	if name == "binomial" || name == "pow" || name == "root" || name == "quotient" {
		return 2
	}
	return 1
}

// operation returns the node that a function is, or OpNumber if it must be rewritten.
func operation(name string) expr.Op {
	for o := range op.All() {
		if o.String() == name {
			return o
		}
	}
	return expr.OpNumber
}

// apply builds the function t at its arguments.
func (b *builder) apply(t *token, args ...*expr.Expr) *expr.Expr {
	switch name := t.text; {
	case (name == "log" || name == "log*" || name == "logstar") && len(args) == 2:
		return logarithmOf(name, args[0], args[1])
	case name == "lambertw" && len(args) == 2:
		return b.lambert(t, args[0], args[1])
	case name == "poly" || name == "polylog" || name == "polyloglog":
		return polynomial(name, b.product(nil, args))
	case name == "min" || name == "max":
		if len(args) < 2 {
			b.fail(t.at, b.show(t)+" needs two or more arguments", argumentExample(name))
		}
	case len(args) != arity(name):
		b.fail(t.at, fmt.Sprintf("%s takes %s, not %d", b.show(t), [...]string{1: "one argument", 2: "two arguments"}[arity(name)], len(args)), "")
	}
	if name := strings.TrimSuffix(t.text, "*"); isLogarithm(name) || name == "logstar" {
		return b.logarithm(t, args[0])
	}
	if t.text == "recurrence" {
		r := t.parts.definition.Recurrence()
		r.At = args[0]
		return r.Expr()
	}
	if o := operation(t.text); o != expr.OpNumber {
		return expr.New(o, args...)
	}
	return b.rewrite(t, args[0], args[len(args)-1])
}

// rewrite builds a function that the tree has no node for, from those that it has.
func (b *builder) rewrite(t *token, x, y *expr.Expr) *expr.Expr {
	switch t.text {
	case "log1p":
		return op.Log(expr.Add(expr.Int(1), x))
	case "expm1":
		return expr.Sub(op.Exp(x), expr.Int(1))
	case "exp2":
		return expr.Pow(expr.Int(2), x)
	case "loggamma":
		return op.Log(expr.New(expr.OpGamma, x))
	case "cbrt":
		return nthRoot(x, expr.Int(3))
	case "fourthroot":
		return nthRoot(x, expr.Int(4))
	case "root":
		return nthRoot(x, y)
	case "pow":
		return expr.Pow(x, y)
	case "square":
		return expr.Pow(x, expr.Int(2))
	case "quotient":
		return expr.Div(x, y)
	case "float":
		return x
	}
	return b.trigonometric(t, x)
}

func (b *builder) trigonometric(t *token, x *expr.Expr) *expr.Expr {
	x.Any(func(*expr.Expr) bool { b.countCopy(); return false })
	one, square := expr.Int(1), expr.Pow(x, expr.Int(2))
	of := func(o expr.Op) *expr.Expr { return expr.New(o, x) }
	sqrt := func(e *expr.Expr) *expr.Expr { return expr.New(expr.OpSqrt, e) }
	switch t.text {
	case "cot":
		return expr.Div(of(expr.OpCos), of(expr.OpSin))
	case "sec":
		return expr.Div(one, of(expr.OpCos))
	case "csc":
		return expr.Div(one, of(expr.OpSin))
	case "coth":
		return expr.Div(one, of(expr.OpTanh))
	case "sech":
		return expr.Div(one, of(expr.OpCosh))
	case "csch":
		return expr.Div(one, of(expr.OpSinh))
	case "acot":
		return expr.New(expr.OpAtan, expr.Div(one, x))
	case "asin", "acos":
		// The half-angle form holds at ±1 too.
		asin := expr.Mul(expr.Int(2), expr.New(expr.OpAtan, expr.Div(x, expr.Add(one, sqrt(expr.Sub(one, square))))))
		if t.text == "asin" {
			return asin
		}
		return expr.Sub(expr.Div(expr.New(expr.OpPi), expr.Int(2)), asin)
	case "asinh":
		return op.Log(expr.Add(x, sqrt(expr.Add(square, one))))
	case "acosh":
		return op.Log(expr.Add(x, sqrt(expr.Sub(square, one))))
	case "atanh":
		return expr.Div(op.Log(expr.Div(expr.Add(one, x), expr.Sub(one, x))), expr.Int(2))
	}
	b.fail(t.at, t.text+" is not supported", "")
	return nil
}

// lambert builds W on the branch that its second argument names.
func (b *builder) lambert(t *token, x, branch *expr.Expr) *expr.Expr {
	if branch.Equal(expr.Int(-1)) {
		return expr.New(expr.OpLambertWLower, x)
	}
	if !branch.Equal(expr.Int(0)) {
		b.fail(t.at, "only the branches 0 and -1 of "+b.show(t)+" are real", "")
	}
	return expr.New(expr.OpLambertW, x)
}

// polynomial builds poly(x), which is x^O(1), and polylog(x). Several arguments come as their product.
func polynomial(name string, x *expr.Expr) *expr.Expr {
	for range strings.Count(name, "log") {
		x = op.Log(x)
	}
	return expr.Pow(x, expr.New(expr.OpBigO, expr.Int(1)))
}

func nthRoot(x, degree *expr.Expr) *expr.Expr { return expr.Pow(x, expr.Div(expr.Int(1), degree)) }
