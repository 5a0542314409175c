package asymptotic

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
)

// maxParts bounds the products into which a summand is multiplied out.
const maxParts = 64

// part is one product in a summand: outer is free of the index, and either may be nil for 1.
type part struct{ outer, inner *expr.Expr }

// dependsOn reports whether e holds the index, or a sequence in it.
func dependsOn(e *expr.Expr, index string) bool {
	return e.Has(index) || e.Any(func(node *expr.Expr) bool {
		return node.Op() == expr.OpSymbol && subscripted(node.Name(), index)
	})
}

// varies reports whether e changes with n, or with the index of a sum around it.
func (r *reader) varies(e *expr.Expr, own string) bool {
	return own != r.Variable && e.Has(r.Variable) || slices.ContainsFunc(r.indices, func(i index) bool {
		return i.name != own && dependsOn(e, i.name)
	})
}

// separate writes a summand as a sum of parts, with n outside wherever it can be taken out.
func (r *reader) separate(e *expr.Expr, index string) []part {
	r.Spend(8)
	switch {
	case !dependsOn(e, index):
		return []part{{outer: e}}
	case e.Op() == expr.OpMul:
		if parts := multiplyParts(r.separate(e.Arg(0), index), r.separate(e.Arg(1), index)); parts != nil {
			return parts
		}
	case e.Op() == expr.OpDiv:
		if below := r.separate(e.Arg(1), index); len(below) == 1 {
			inverse := below[0].mapped(func(x *expr.Expr) *expr.Expr { return expr.Div(expr.Int(1), x) })
			return multiplyParts(r.separate(e.Arg(0), index), []part{inverse})
		}
	case r.varies(e, index):
		if rewritten := r.loosen(e, index); rewritten != nil {
			return rewritten
		}
	}
	return []part{{inner: e}}
}

// loosen separates the summands that are no products, or returns nil.
func (r *reader) loosen(e *expr.Expr, index string) []part {
	switch e.Op() {
	case expr.OpAdd:
		return append(r.separate(e.Arg(0), index), r.separate(e.Arg(1), index)...)
	case expr.OpSub:
		return r.separate(expr.Add(e.Arg(0), expr.Neg(e.Arg(1))), index)
	case expr.OpNeg:
		return r.separate(expr.Mul(expr.Int(-1), e.Arg(0)), index)
	case expr.OpSqrt:
		return r.loosen(expr.Pow(e.Arg(0), expr.Div(expr.Int(1), expr.Int(2))), index)
	case expr.OpLog:
		if p, ok := r.positivePart(e.Arg(0), index); ok {
			return []part{{outer: expr.New(expr.OpLog, p.outer)}, {inner: expr.New(expr.OpLog, p.inner)}}
		}
	case expr.OpExp:
		return r.loosenPower(expr.New(expr.OpE), e.Arg(0), index)
	case expr.OpPow:
		return r.loosenPower(e.Arg(0), e.Arg(1), index)
	}
	return nil
}

func (r *reader) loosenPower(base, exponent *expr.Expr, index string) []part {
	if dependsOn(exponent, index) {
		if r.varies(base, index) || dependsOn(base, index) {
			return nil
		}
		powers := []part{{}}
		for _, p := range r.separate(exponent, index) {
			if p.inner != nil && p.outer != nil {
				p = part{inner: expr.Mul(p.outer, p.inner)}
			}
			powers = multiplyParts(powers, []part{p.mapped(func(x *expr.Expr) *expr.Expr { return expr.Pow(base, x) })})
		}
		return powers
	}
	if p, ok := r.positivePart(base, index); ok {
		return []part{p.mapped(func(x *expr.Expr) *expr.Expr { return expr.Pow(x, exponent) })}
	}
	if exponent.Op() != expr.OpNumber {
		return nil
	}
	k, whole := r.number(exponent).Int()
	if !whole || k > series.MaxMultipliedOut {
		return nil
	}
	parts := []part{{}}
	for range k {
		parts = multiplyParts(parts, r.separate(base, index))
	}
	return parts
}

// positivePart writes e as outer·inner with a positive outer, so that roots and logarithms split.
func (r *reader) positivePart(e *expr.Expr, index string) (part, bool) {
	parts := r.separate(e, index)
	if len(parts) != 1 || parts[0].outer == nil || parts[0].inner == nil {
		return part{}, false
	}
	return parts[0], r.Sign(r.read(parts[0].outer)) > 0
}

func (p part) mapped(change func(*expr.Expr) *expr.Expr) part {
	if p.outer != nil {
		p.outer = change(p.outer)
	}
	if p.inner != nil {
		p.inner = change(p.inner)
	}
	return p
}

// multiplyParts returns nil if there would be too many.
func multiplyParts(left, right []part) []part {
	if min(len(left), len(right)) > 1 && len(left)*len(right) > maxParts {
		return nil
	}
	times := func(x, y *expr.Expr) *expr.Expr {
		switch {
		case x == nil:
			return y
		case y == nil:
			return x
		}
		return expr.Mul(x, y)
	}
	var result []part
	for _, p := range left {
		for _, q := range right {
			result = append(result, part{times(p.outer, q.outer), times(p.inner, q.inner)})
		}
	}
	return result
}

// geometric reports whether the ratio of successive terms is free of the index.
func geometric(e *expr.Expr, index string) bool {
	switch {
	case !dependsOn(e, index):
		return true
	case e.Op() == expr.OpMul || e.Op() == expr.OpDiv:
		return geometric(e.Arg(0), index) && geometric(e.Arg(1), index)
	case e.Op() == expr.OpExp:
		return linear(e.Arg(0), index)
	}
	return e.Op() == expr.OpPow && !dependsOn(e.Arg(0), index) && linear(e.Arg(1), index)
}

func linear(e *expr.Expr, index string) bool {
	if !dependsOn(e, index) {
		return true
	}
	switch e.Op() {
	case expr.OpSymbol:
		return e.Name() == index
	case expr.OpNeg:
		return linear(e.Arg(0), index)
	case expr.OpAdd, expr.OpSub:
		return linear(e.Arg(0), index) && linear(e.Arg(1), index)
	case expr.OpMul, expr.OpDiv:
		if !dependsOn(e.Arg(1), index) {
			return linear(e.Arg(0), index)
		}
		return e.Op() == expr.OpMul && !dependsOn(e.Arg(0), index) && linear(e.Arg(1), index)
	}
	return false
}

func polynomial(e *expr.Expr, index string) bool {
	if linear(e, index) {
		return !e.Any(isClass)
	}
	switch e.Op() {
	case expr.OpAdd, expr.OpSub, expr.OpMul, expr.OpNeg:
		return !slices.ContainsFunc(e.Args(), func(arg *expr.Expr) bool { return !polynomial(arg, index) })
	case expr.OpDiv:
		return polynomial(e.Arg(0), index) && !dependsOn(e.Arg(1), index)
	}
	return e.Op() == expr.OpPow && polynomial(e.Arg(0), index) && e.Arg(1).Op() == expr.OpNumber && e.Arg(1).Decimal().IsInteger()
}

// smooth reports whether e has no jump, corner or unknown part.
func smooth(e *expr.Expr) bool {
	return !e.Any(func(node *expr.Expr) bool {
		op := node.Op()
		return op >= expr.OpAbs && op <= expr.OpCeil || op == expr.OpSum || op.IsClass()
	})
}
