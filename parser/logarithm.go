package parser

import (
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// logarithm builds log x or log* x where no base is written beside the function's name.
func (b *builder) logarithm(t *token, x *expr.Expr) *expr.Expr {
	base := expr.New(expr.OpE)
	switch name := strings.TrimSuffix(t.text, "*"); {
	case name == "lg":
		b.remark(t.at, "lg is read as the logarithm to base 2")
		fallthrough
	case name == "log2":
		base = expr.Int(2)
	case name == "log10":
		base = expr.Int(10)
	case t.natural || name == "logstar":
	case b.logBase != nil:
		base = b.logBase
	case b.binary:
		b.bareLogs = append(b.bareLogs, logarithmOf(t.text, x, base))
		return b.bareLogs[len(b.bareLogs)-1]
	}
	return logarithmOf(t.text, x, base)
}

func logarithmOf(name string, x, base *expr.Expr) *expr.Expr {
	switch {
	case strings.HasSuffix(name, "*") || name == "logstar":
		return expr.New(expr.OpLogStar, x, base)
	case base.Op() == expr.OpE:
		return op.Log(x)
	}
	return expr.Div(op.Log(x), op.Log(base))
}

// toBaseTwo returns e with the bare logarithms that have just been built taken to base 2.
func (r *reader) toBaseTwo(e *expr.Expr) *expr.Expr {
	return e.Replace(func(node *expr.Expr) *expr.Expr {
		if node.Op() != expr.OpLog && node.Op() != expr.OpLogStar || !slices.Contains(r.bareLogs, node) {
			return nil
		}
		return logarithmOf(node.Op().String(), r.toBaseTwo(node.Arg(0)), expr.Int(2))
	})
}
