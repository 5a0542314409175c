package eval_test

import (
	"math"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

func TestEveryOperatorHasItsOwnValueOrIsRefused(t *testing.T) {
	const x, y = 2.5, 2.0
	k, three := expr.Symbol("k"), expr.Int(3)
	tripling := expr.Recurrence{
		Left: expr.Sequence("a", k), Right: expr.Mul(three, expr.Sequence("a", expr.Sub(k, expr.Int(1)))),
		Relation: expr.Equal, Index: "k", At: three, Starts: []expr.Start{{At: expr.Int(0), Value: expr.Int(2)}},
	}
	trees := map[expr.Op]*expr.Expr{
		expr.OpNumber: three, expr.OpSymbol: expr.Symbol("n"), expr.OpSequence: expr.Sequence("T", three),
		expr.OpSum: expr.New(expr.OpSum, k, k, three, expr.Int(5)), expr.OpProd: expr.New(expr.OpProd, k, k, three, expr.Int(5)),
		expr.OpLambertWLower: expr.New(expr.OpLambertWLower, parse(t, "-1/4")), expr.OpRecurrence: tripling.Expr(),
	}
	values := map[expr.Op]float64{
		expr.OpNumber: 3, expr.OpSymbol: 7, expr.OpE: math.E, expr.OpPi: math.Pi, expr.OpEulerGamma: 0.5772156649015329,
		expr.OpAdd: x + y, expr.OpSub: x - y, expr.OpMul: x * y, expr.OpDiv: x / y, expr.OpPow: x * x, expr.OpNeg: -x,
		expr.OpSqrt: math.Sqrt(x), expr.OpExp: math.Exp(x), expr.OpLog: math.Log(x), expr.OpLogStar: 2,
		expr.OpLambertW: 0.9585863567287029, expr.OpLambertWLower: -2.15329236411035,
		expr.OpAbs: x, expr.OpMin: y, expr.OpMax: x, expr.OpFloor: 2, expr.OpCeil: 3,
		expr.OpFactorial: math.Gamma(x + 1), expr.OpGamma: math.Gamma(x), expr.OpBinomial: 1.875,
		expr.OpDoubleFactorial: math.Pow(2, x/2) * math.Gamma(x/2+1) * math.Pow(2/math.Pi, 0.25),
		expr.OpHarmonic:        46.0/15 - 2*math.Ln2, expr.OpZeta: 1.341487257250917,
		expr.OpSin: math.Sin(x), expr.OpCos: math.Cos(x), expr.OpTan: math.Tan(x), expr.OpAtan: math.Atan(x),
		expr.OpSinh: math.Sinh(x), expr.OpCosh: math.Cosh(x), expr.OpTanh: math.Tanh(x),
		expr.OpSum: 12, expr.OpProd: 60, expr.OpRecurrence: 54,
	}
	for o := range op.All() {
		tree := trees[o]
		if tree == nil {
			tree = expr.New(o, []*expr.Expr{parse(t, "2.5"), parse(t, "2")}[:op.Of(o).Least]...)
		}
		got, err := eval.Value(t.Context(), tree, at(t, "7"), 17)
		if o.IsClass() || o == expr.OpSequence || o == expr.OpInfinity {
			assert.ErrorAs(t, err, new(*eval.UndefinedError), o)
			continue
		}
		require.NoError(t, err, o)
		require.Contains(t, values, o)
		number, err := strconv.ParseFloat(got.String(), 64)
		require.NoError(t, err)
		assert.InEpsilon(t, values[o], number, 1e-13, o)
	}
}

func TestAMalformedTreeIsRefused(t *testing.T) {
	for _, tree := range []*expr.Expr{
		expr.New(expr.Op(200), expr.Int(1)), expr.New(expr.OpLog, expr.Int(8), expr.Int(2)), expr.New(expr.OpAdd, expr.Int(1)),
		expr.New(expr.OpSqrt, nil), expr.New(expr.OpSum, expr.Int(1), expr.Int(1), expr.Int(1), expr.Int(2)),
	} {
		_, err := eval.Value(t.Context(), tree, nil, 10)
		assert.ErrorAs(t, err, new(*eval.UndefinedError))
	}
}
