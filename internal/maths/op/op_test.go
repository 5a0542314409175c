package op_test

import (
	"math/big"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

func TestEveryOperatorHasARowAndANameOfItsOwn(t *testing.T) {
	var names []string
	for o := range op.All() {
		assert.NotPanics(t, func() { op.Of(o) }, o)
		assert.NotEmpty(t, o.String())
		assert.NotContains(t, names, o.String())
		names = append(names, o.String())
	}
	next := slices.Max(slices.Collect(op.All())) + 1
	assert.Contains(t, next.String(), "Op(", "an operator has a name but no row")
	assert.Panics(t, func() { op.Of(next) })
}

func TestCheck(t *testing.T) {
	n, one, infinity := expr.Symbol("n"), expr.Int(1), expr.New(expr.OpInfinity)
	recurrence := expr.Recurrence{Left: expr.Sequence("T", n), Relation: expr.Equal, Right: expr.Sequence("T", expr.Sub(n, one)), Index: "n", At: n}
	for _, tree := range []*expr.Expr{expr.New(expr.OpMax, n, n, one), expr.New(expr.OpProd, n, n, one, infinity), recurrence.Expr()} {
		assert.NoError(t, op.Check(tree))
	}
	for want, tree := range map[string]*expr.Expr{
		"log cannot take 2 arguments":                              expr.Neg(expr.New(expr.OpLog, expr.Int(8), expr.Int(2))),
		"min cannot take 1 arguments":                              expr.New(expr.OpMin, n),
		"a part of the formula is missing":                         expr.Add(n, nil),
		"there is no rule for the operator Op(200)":                expr.New(200, n),
		"infinity is not a number":                                 expr.New(expr.OpSum, n, n, infinity, one),
		"a symbol needs a name":                                    expr.New(expr.OpSymbol),
		"the index of sum must be a name":                          expr.New(expr.OpSum, n, one, one, n),
		"a recurrence needs a sequence on its left and a relation": expr.New(expr.OpRecurrence, n, n, n),
	} {
		assert.EqualError(t, op.Check(tree), want)
	}
}

func TestDomainsAndTrendsAgreeWithTheEvaluator(t *testing.T) {
	for o := range op.All() {
		facts := op.Of(o)
		if facts.Most != 1 || o == expr.OpSequence || o.IsClass() {
			continue
		}
		var before *expr.Expr
		for tenths := int64(-25); tenths <= 25; tenths++ {
			value := expr.New(o, expr.Rat(big.NewRat(tenths, 10)))
			_, err := eval.Value(t.Context(), value, nil, 5)
			inside := facts.Domain == op.Reals || tenths > 0 || tenths == 0 && facts.Domain == op.NonNegative
			if facts.Domain != op.Restricted {
				assert.Equal(t, inside, err == nil, value)
			}
			if err != nil {
				continue
			}
			if before != nil && facts.Trend != op.Varies {
				step, err := eval.Sign(t.Context(), expr.Sub(value, before), nil)
				require.NoError(t, err)
				allowed := map[op.Trend][]int{op.NeverFalling: {0, 1}, op.StrictlyRising: {1}, op.StrictlyFalling: {-1}}
				assert.Contains(t, allowed[facts.Trend], step, value)
			}
			before = value
		}
	}
}
