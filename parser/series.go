package parser

import (
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
)

// series builds Σ with no limits. It is an infinite series only as a whole formula whose index is
// plain, since Σ ηₜ in a bound runs to some T.
func (b *builder) series(a *atom, sub *script, r *row) *expr.Expr {
	t, index := b.head(a), b.variable
	if sub != nil {
		index = b.head(sub.Value).spelling()
	}
	b.indices = append(b.indices, index)
	term := b.summand(a, index, r)
	b.indices = b.indices[:len(b.indices)-1]
	names := term.Names()
	if sub == nil && len(names) == 1 {
		index = names[0]
	}
	rival := func(name string) bool {
		return name != index && (name == b.variable || strings.Contains(name, "_") || len(name) == 1 && isOneOf(name[0], "ijktT"))
	}
	if a.Pos.Offset > 0 || len(*r) > 0 || !slices.Contains(names, index) || strings.Contains(index, "_") || slices.ContainsFunc(names, rival) {
		b.fail(t.at, t.noun()+" needs an index and limits", t.example())
	}
	start := expr.Int(firstIndex(term, index))
	b.remark(t.at, t.noun()+" has no limits, and is read as running from "+index+" = "+start.String()+" to ∞")
	return b.summed(t, limits{expr.Symbol(index), start, expr.New(expr.OpInfinity)}, func() *expr.Expr { return term })
}

// firstIndex returns where a textbook would start a series: past the zeros of log n, log log n and n − 1.
func firstIndex(term *expr.Expr, index string) int64 {
	first := int64(1)
	term.Any(func(e *expr.Expr) bool {
		if e.Op() == expr.OpSub && e.Arg(0).Has(index) {
			if k, whole := wholeNumber(e.Arg(1)); whole {
				first = max(first, k+1)
			}
		}
		for depth := 0; e.Op() == expr.OpLog && depth < 3; depth++ {
			if e = e.Arg(0); e.Name() == index {
				first = max(first, [...]int64{2, 3, 16}[depth])
			}
		}
		return false
	})
	return first
}
