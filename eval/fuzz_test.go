package eval_test

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/parser"
)

// requireConsistent checks that a short value is a longer one rounded, or fails with a typed error.
func requireConsistent(t *testing.T, e *expr.Expr, values map[string]*expr.Expr) {
	t.Helper()
	short, err := eval.Value(t.Context(), e, values, 6)
	if err != nil {
		require.True(t, errors.As(err, new(*eval.UndefinedError)) || errors.As(err, new(*eval.UnprovedError)) ||
			errors.As(err, new(*eval.LimitError)), "%v: %v", e, err)
		return
	}
	long, err := eval.Value(t.Context(), e, values, 40)
	if err != nil {
		require.NotErrorAs(t, err, new(*eval.UndefinedError), e)
		return
	}
	carry := new(big.Int).Sub(short.Exponent(), long.Exponent())
	require.LessOrEqual(t, carry.BitLen(), 1, e)
	difference := short.Mantissa().Shift(int32(carry.Int64())).Sub(long.Mantissa()).Abs()
	require.LessOrEqual(t, difference.InexactFloat64(), 5e-6, "%v is %v or %v", e, short, long)
	require.True(t, !short.Exact() || difference.IsZero(), e)
}

func randomExpr(random *rand.Rand, depth int) *expr.Expr {
	if depth == 0 {
		leaves := []*expr.Expr{expr.Symbol("n"), expr.New(expr.OpPi), expr.Int(random.Int64N(4)), expr.Rat(big.NewRat(random.Int64N(40)+1, 12))}
		return leaves[random.IntN(len(leaves))]
	}
	x, y := randomExpr(random, depth-1), randomExpr(random, random.IntN(depth))
	if random.IntN(2) == 0 {
		binary := []expr.Op{expr.OpAdd, expr.OpSub, expr.OpMul, expr.OpDiv, expr.OpPow, expr.OpMin, expr.OpMax}
		return expr.New(binary[random.IntN(len(binary))], x, y)
	}
	unary := []expr.Op{
		expr.OpNeg, expr.OpSqrt, expr.OpExp, expr.OpLog, expr.OpAbs, expr.OpFloor, expr.OpCeil, expr.OpFactorial,
		expr.OpHarmonic, expr.OpSin, expr.OpCos, expr.OpTan, expr.OpAtan, expr.OpSinh, expr.OpCosh, expr.OpTanh,
	}
	return expr.New(unary[random.IntN(len(unary))], x)
}

func TestMoreDigitsNeverContradictFewer(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 400 {
		requireConsistent(t, randomExpr(random, 3), map[string]*expr.Expr{"n": expr.Int(1 + random.Int64N(30))})
	}
}

func FuzzValue(f *testing.F) {
	for _, seed := range []string{
		"log n/√n", "(1+1/n)^n", "floor(log(n)/log(2))", "sin(pi n/6)^2 + tan(atan n)", "binomial(2n, n)/n!",
		"zeta(-n) + harmonic(1/n) + gamma(-1/n)", "sum((-1)^t/(t+n), t, 1, n^3)", "sum(log(t)^2/t + t/2^t, t, 1, 10^n)",
		"max(sinh n, cosh n) - exp(n)/2", "9^9^9^9",
		"sum(sin(n*t)/(t + n), t, 1, inf)", "prod(1 + n/t^2, t, 1, inf)", "lambertw(n)/logstar(n!!)",
	} {
		f.Add(seed, uint16(8))
	}
	f.Fuzz(func(t *testing.T, text string, n uint16) {
		if reading, err := parser.Parse(text); err == nil {
			requireConsistent(t, reading.Expr, map[string]*expr.Expr{"n": expr.Int(int64(n))})
		}
	})
}
