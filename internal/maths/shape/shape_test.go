package shape_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
	"github.com/ratecheck/ratecheck/parser"
)

var known = shape.AllBut("x", "y", "t")

func of(t *testing.T, text string) shape.Sum {
	t.Helper()
	parsed, err := parser.Parse(text)
	require.NoError(t, err)
	return known.Of(parsed.Expr)
}

func texts(sums ...shape.Sum) (result []string) {
	for _, s := range sums {
		result = append(result, s.Expr().String())
	}
	return result
}

func TestSpellingsShareAForm(t *testing.T) {
	for _, pair := range [][2]string{
		{"1-exp(-T/n)", "-e^(-(1/n)*T)+1"}, {"1/(t+1+n)", "-2/(-2*n-2*(t+1))"}, {"sqrt(n)*n", "n^1.5"},
		{"2*(a+b)*c", "c*(2*a+2*b)"}, {"n/n", "1"}, {"x*x", "x^2"}, {"sqrt(n*x)", "sqrt(x)*sqrt(n)"},
		{"1/2^t", "2^(-t)"}, {"(1/2)^t", "2^(-t)"}, {"min(a,b+1)", "min(1+b,a)"}, {"sqrt(2)^2", "2"}, {"1/(-1)^t", "(-1)^(-t)"},
	} {
		assert.Equal(t, texts(of(t, pair[1])), texts(of(t, pair[0])))
	}
}

func TestDomainsAndClassesAreKept(t *testing.T) {
	for _, pair := range [][2]string{
		{"x/x", "1"}, {"sqrt(x^2)", "x"}, {"sqrt(x)^2", "x"}, {"1/(1/x)", "x"}, {"log(x)-log(x)", "0"}, {"0/x", "0"},
		{"O(n)-O(n)", "0"}, {"sqrt(x*y)", "sqrt(x)*sqrt(y)"}, {"sum(n/n,n,0,3)", "sum(1,n,0,3)"},
	} {
		assert.NotEqual(t, texts(of(t, pair[1])), texts(of(t, pair[0])))
	}
}

func TestMatching(t *testing.T) {
	slope, offset, ok := known.Linear(of(t, "(3-t*a)/n+t"), "t")
	assert.True(t, ok)
	assert.Equal(t, texts(of(t, "1-a/n"), of(t, "3/n")), texts(slope, offset))
	for _, text := range []string{"t*t", "eta_t*t", "t/t", "sqrt(t)"} {
		_, _, ok = known.Linear(of(t, text), "t")
		assert.False(t, ok, text)
	}
	top, bottom, ok := known.Rational(of(t, "1/(1+c/t)"), "t")
	assert.True(t, ok)
	assert.Equal(t, []string{"0", "1", "c", "1"}, texts(append(top, bottom...)...))
	ratio, ok := known.Geometric(of(t, "-n*q^(2*t+1)/(3^t*x^t)"), "t")
	assert.True(t, ok)
	assert.Equal(t, texts(of(t, "q^2/(3*x)")), texts(ratio))
	free, bound := known.Split(of(t, "3*n*2^(t+n)/t")[0], "t")
	assert.Equal(t, texts(of(t, "3*n*2^n"), of(t, "2^t/t")), texts(free, bound))
}

func randomTree(random *rand.Rand, depth int) *expr.Expr {
	if depth == 0 {
		return []*expr.Expr{expr.Symbol("x"), expr.Symbol("x"), expr.Symbol("n"), expr.Int(2), expr.Int(1), expr.Int(0)}[random.IntN(6)]
	}
	a, b := randomTree(random, depth-1), randomTree(random, random.IntN(depth))
	return []*expr.Expr{
		expr.Add(a, b), expr.Sub(a, b), expr.Mul(a, b), expr.Div(a, b), expr.Neg(a), expr.New(expr.OpSqrt, a),
		expr.Pow(a, expr.Int(random.Int64N(5)-2)), expr.Pow(a, randomTree(random, 0)),
	}[random.IntN(8)]
}

// value is NaN where e has none. Results near an integer are rounded, so that zeros stay zeros.
func value(e *expr.Expr, x float64) float64 {
	var v [2]float64
	for i, arg := range e.Args() {
		if v[i] = value(arg, x); math.IsNaN(v[i]) {
			return v[i]
		}
	}
	result := map[expr.Op]float64{
		expr.OpNumber: e.Decimal().InexactFloat64(), expr.OpSymbol: map[string]float64{"x": x, "n": 3}[e.Name()],
		expr.OpAdd: v[0] + v[1], expr.OpSub: v[0] - v[1], expr.OpMul: v[0] * v[1], expr.OpDiv: v[0] / v[1],
		expr.OpNeg: -v[0], expr.OpSqrt: math.Sqrt(v[0]), expr.OpPow: math.Pow(v[0], v[1]),
	}[e.Op()]
	if math.IsInf(result, 0) {
		return math.NaN()
	}
	if math.Abs(result-math.Round(result)) < 1e-14 {
		return math.Round(result)
	}
	return result
}

func TestValueAndDomainStay(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 4000 {
		e := randomTree(random, 1+random.IntN(4))
		normal := known.Normal(e)
		for _, x := range []float64{-2, -0.5, 0, 1, 1.5} {
			want, got := value(e, x), value(normal, x)
			require.InDelta(t, want, got, 1e-9*math.Abs(want), "%s became %s, at x = %v", e, normal, x)
		}
	}
}

func TestPowersKeepTheirSpellingAndTheirPlace(t *testing.T) {
	for text, want := range map[string][]string{
		"3*c*log(1+n)^2/sqrt(n)":     {"log(1 + n)", "2", "n", "-1/2"},
		"log(n)^b/log(n)":            {"log(n)", "b - 1"},
		"1/(1/log(n)^x)":             {"log(n)", "x"},
		"exp(n)^2*exp(-sqrt(n))*2^c": {"exp(n)", "2", "exp(-sqrt(n))", "1"},
		"((1-n)^2)^(1/4)":            {"(1 - n)^2", "1/4"},
	} {
		parsed, err := parser.Parse(text)
		require.NoError(t, err)
		var got []string
		for _, f := range known.Powers(parsed.Expr, "n") {
			got = append(got, f.Base.String(), f.Exponent.Expr().String())
		}
		assert.Equal(t, want, got, text)
	}
}
