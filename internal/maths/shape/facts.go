package shape

import (
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

func every(args []*expr.Expr, holds func(*expr.Expr) bool) bool {
	return !slices.ContainsFunc(args, func(arg *expr.Expr) bool { return !holds(arg) })
}

// Holds reports whether the structure of e gives it a positive value everywhere.
func (p Positive) Holds(e *expr.Expr) bool {
	switch e.Op() {
	case expr.OpNumber:
		return e.Decimal().IsPositive()
	case expr.OpSymbol:
		return p(e.Name())
	case expr.OpE, expr.OpPi, expr.OpEulerGamma:
		return true
	case expr.OpExp, expr.OpCosh:
		return p.Total(e.Arg(0))
	case expr.OpPow:
		return p.Holds(e.Arg(0)) && p.Total(e.Arg(1))
	case expr.OpAdd, expr.OpMul, expr.OpDiv, expr.OpSqrt, expr.OpAbs, expr.OpMin, expr.OpMax, expr.OpCeil, expr.OpFactorial, expr.OpGamma:
		return every(e.Args(), p.Holds)
	}
	return false
}

// Total reports whether the structure of e gives it a value everywhere.
func (p Positive) Total(e *expr.Expr) bool {
	switch e.Op() {
	case expr.OpSequence:
		return p.Total(e.Arg(0))
	case expr.OpDiv:
		return p.Total(e.Arg(0)) && p.Holds(e.Arg(1))
	case expr.OpPow:
		if k := e.Arg(1); k.Op() == expr.OpNumber && k.Decimal().IsInteger() && k.Decimal().IsPositive() {
			return p.Total(e.Arg(0))
		}
		return p.Holds(e)
	case expr.OpSqrt, expr.OpLog, expr.OpFactorial, expr.OpGamma, expr.OpHarmonic:
		return p.Holds(e.Arg(0))
	}
	return op.Of(e.Op()).Domain == op.Reals && !op.IsClass(e) && every(e.Args(), p.Total)
}

// Subscripted reports whether name is a sequence in the index, as eta_t, eta_t_i and eta_ti are in t.
func Subscripted(name, index string) bool {
	_, subscripts, found := strings.Cut(name, "_")
	if !found || !strings.Contains(subscripts, index) {
		return false
	}
	return strings.Contains("_"+subscripts+"_", "_"+index+"_") || slices.Contains(nameParts(name)[1:], index)
}

// nameParts returns the stem of a name, and then its subscripts one by one.
func nameParts(name string) (parts []string) {
	for word := range strings.SplitSeq(name, "_") {
		if parts != nil && isRunOfIndices(word) {
			parts = append(parts, strings.Split(word, "")...)
		} else {
			parts = append(parts, word)
		}
	}
	return parts
}

// isRunOfIndices tells a_ijk and a_st from a word, as in L_tr or c_min.
func isRunOfIndices(word string) bool {
	if len(word) == 2 {
		return strings.Trim(word, "dijklmpqrst") == "" && !slices.Contains([]string{"lr", "pi", "tr"}, word)
	}
	return strings.Trim(word, "ijklt") == ""
}

// Family returns a name without those of its subscripts that are indices, and the first of them, or "".
// Both a_i_j and a_kj are members of a_j, if the indices are i and k.
func Family(name string, indices []string) (family, first string) {
	parts := nameParts(name)
	kept := parts[:1:1]
	for _, part := range parts[1:] {
		if !slices.Contains(indices, part) {
			kept = append(kept, part)
		} else if first == "" {
			first = part
		}
	}
	if at := slices.IndexFunc(indices, func(index string) bool { return Subscripted(name, index) }); first == "" && at >= 0 {
		return strings.Replace(name, "_"+indices[at], "", 1), indices[at] // an index of several words, as i′ is
	}
	return strings.Join(kept, "_"), first
}

// Depends reports whether e holds the name, or a sequence in it.
func Depends(e *expr.Expr, name string) bool {
	return e.Has(name) || e.Any(func(node *expr.Expr) bool { return Subscripted(node.Name(), name) })
}

// Depends reports whether f holds the name, or a sequence in it.
func (f Factor) Depends(name string) bool { return Depends(f.Base, name) || f.Exponent.Depends(name) }

// Depends reports whether s holds the name, or a sequence in it.
func (s Sum) Depends(name string) bool {
	return slices.ContainsFunc(s, func(t Term) bool {
		return slices.ContainsFunc(t.Factors, func(f Factor) bool { return f.Depends(name) })
	})
}

// Integer reports whether e is an integer wherever the names that whole accepts are. A power counts
// if natural accepts its exponent, which is an integer, as not negative.
func Integer(e *expr.Expr, whole func(name string) bool, natural func(exponent *expr.Expr) bool) bool {
	integer := func(arg *expr.Expr) bool { return Integer(arg, whole, natural) }
	switch e.Op() {
	case expr.OpNumber:
		return e.Decimal().IsInteger()
	case expr.OpSymbol:
		return whole(e.Name())
	case expr.OpFloor, expr.OpCeil, expr.OpLogStar:
		return true
	case expr.OpPow:
		return every(e.Args(), integer) && natural(e.Arg(1))
	case expr.OpSum, expr.OpProd:
		index := e.Arg(1).Name()
		return e.Arg(3).Op() != expr.OpInfinity &&
			Integer(e.Arg(0), func(name string) bool { return name == index || whole(name) }, func(k *expr.Expr) bool { return k.Op() == expr.OpNumber })
	case expr.OpAdd, expr.OpSub, expr.OpMul, expr.OpNeg, expr.OpAbs, expr.OpMin, expr.OpMax, expr.OpFactorial, expr.OpBinomial:
		return every(e.Args(), integer)
	}
	return false
}
