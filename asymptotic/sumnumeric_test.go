package asymptotic_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// These tests add up the terms in floating point, which shares nothing with the engine.

func floating(e *expr.Expr, values map[string]float64) float64 {
	arg := func(i int) float64 { return floating(e.Arg(i), values) }
	switch e.Op() {
	case expr.OpNumber:
		return e.Decimal().InexactFloat64()
	case expr.OpSymbol:
		return values[e.Name()]
	case expr.OpE, expr.OpPi, expr.OpEulerGamma:
		return map[expr.Op]float64{expr.OpE: math.E, expr.OpPi: math.Pi, expr.OpEulerGamma: 0.5772156649015329}[e.Op()]
	case expr.OpAdd:
		return arg(0) + arg(1)
	case expr.OpSub:
		return arg(0) - arg(1)
	case expr.OpMul:
		return arg(0) * arg(1)
	case expr.OpDiv:
		return arg(0) / arg(1)
	case expr.OpNeg:
		return -arg(0)
	case expr.OpPow:
		return math.Pow(arg(0), arg(1))
	case expr.OpFactorial:
		return math.Gamma(arg(0) + 1)
	case expr.OpHarmonic:
		sum := 0.0
		for k := range int(arg(0)) {
			sum += 1 / float64(k+1)
		}
		return sum
	case expr.OpBinomial:
		product, top := 1.0, arg(0)
		for i := range int(arg(1)) {
			product *= (top - float64(i)) / float64(i+1)
		}
		return product
	case expr.OpSum, expr.OpProd:
		return floatingBinder(e, values)
	}
	return map[expr.Op]func(float64) float64{
		expr.OpSqrt: math.Sqrt, expr.OpExp: math.Exp, expr.OpLog: math.Log, expr.OpSin: math.Sin, expr.OpCos: math.Cos,
		expr.OpTan: math.Tan, expr.OpAtan: math.Atan, expr.OpFloor: math.Floor, expr.OpAbs: math.Abs,
	}[e.Op()](arg(0))
}

func floatingBinder(e *expr.Expr, values map[string]float64) float64 {
	sum, product, high := 0.0, 1.0, floating(e.Arg(3), values)
	inner := maps.Clone(values)
	for k := math.Ceil(floating(e.Arg(2), values)); k <= high; k++ {
		inner[e.Arg(1).Name()] = k
		term := floating(e.Arg(0), inner)
		sum, product = sum+term, product*term
	}
	if e.Op() == expr.OpProd {
		return product
	}
	return sum
}

// instances fills in each template: A and B are small positive integers, S is one of either sign, and X lies in (−1, 1).
func instances(templates ...string) (all []string) {
	const perTemplate = 6
	random := rand.New(rand.NewPCG(14, 14))
	for _, template := range templates {
		for range perTemplate {
			all = append(all, strings.NewReplacer(
				"A", strconv.Itoa(1+random.IntN(4)), "B", strconv.Itoa(1+random.IntN(4)), "S", fmt.Sprintf("(%d)", random.IntN(7)-3),
				"X", fmt.Sprintf("(%d/%d)", [...]int{1, -1, 2, -2}[random.IntN(4)], 3+random.IntN(4)),
			).Replace(template))
		}
	}
	return all
}

func valueAt(t *testing.T, e *expr.Expr, n int) float64 {
	t.Helper()
	number, err := eval.Value(t.Context(), expr.Add(e, parse(t, "1e-200")), map[string]*expr.Expr{"n": expr.Int(int64(n))}, 17)
	require.NoError(t, err, e)
	value, err := strconv.ParseFloat(number.String(), 64)
	require.NoError(t, err, e)
	return value
}

func assertClosedForms(t *testing.T, n int, tolerance float64, templates ...string) {
	t.Helper()
	for _, text := range instances(templates...) {
		f := parse(t, text)
		got := limitOf(t, f)
		if assert.NotNil(t, got.Value, "%s: %s", text, got.Reason) && assert.False(t, got.Value.Any(op.IsSeries), text) {
			want := floating(f, map[string]float64{"n": float64(n)})
			assert.InDelta(t, want, valueAt(t, got.Value, n), tolerance*(1+math.Abs(want)), "%s: %s", text, got.Value)
		}
	}
}

func TestClosedFormsOfFastSeries(t *testing.T) {
	assertClosedForms(t, 150, 1e-10,
		"sum((k+S)^A*X^k,k,B,n)", "sum(X^k*(k+S)/((k+A)*(k+A+B)),k,0,n)", "sum(X^k/(2k+2S+1),k,A-1,n)", "sum(X^k*cos(A*k+S),k,B-2,n)",
		"sum((k^A+S)*(3X)^k/(k+B-1)!,k,0,n)", "sum(X^k/(k!*(k+A)),k,B-1,n)", "sum((k+S)^(A-1)*(5X)^k/(2k+B-1)!,k,1,n)",
		"sum(k^A*binomial(2k,k)*(X/4)^k,k,B-1,n)", "sum(binomial(k+A,k)*X^k,k,B-1,n)", "sum(binomial(A+1/2,k)*X^k,k,B-1,n)",
		"sum(k^(A-1)*(2X^2)^k/binomial(2k,k),k,B,n)", "sum(X^k*prod((3j+A)/(3j),j,1,k),k,B,n)", "sum(X^floor(k/(A+1)),k,B,9n)",
		"sum(harmonic(k)*X^k,k,B-1,n)", "prod(cos(A/2^k),k,B-1,n)", "prod(1+X^(2^k),k,A-1,n)",
	)
}

func TestClosedFormsOfSlowSeries(t *testing.T) {
	assertClosedForms(t, 20_000, 2e-3,
		"sum((k+S)/((k+A)*(2k+B)^2),k,0,n)", "sum((-1)^k/(A*k+B),k,0,n)", "sum(1/(k^2+S*k+A+2),k,B-2,n)", "sum((-1)^k/(k^2+A),k,B,n)",
		"sum(sin(A*k)/k,k,B,n)", "sum((-1)^k*cos(A*k)/k^2,k,B,n)", "sum(cos(2*A*k)/k,k,1,n)", "sum(sin(A*k)/k^3,k,1,n)",
		"sum(atan(A/(k^2+k+A^2)),k,B-1,n)", "sum(1/((k+A)*log(k+A+1))-1/((k+A+B)*log(k+A+B+1)),k,0,n)",
		"prod(1+S/(2k+1)^2,k,A-1,n)", "prod((k+A)*(k+B-1/2)/((k+A+B)*(k-1/2)),k,0,n)", "prod(1+(-1)^k/(k+A+1),k,B,n)",
	)
}

// Whether its limit has a closed form or shows as a series, a sum must come near it.
func TestLimitsThatMayBeSeries(t *testing.T) {
	for n, templates := range map[int][]string{
		150: {"sum(cos(A*k)/(k*(B+1)^k),k,1,n)", "sum(X^k*sin(A*k)/k,k,B,n)", "sum(X^k*cos(A*k)/k^2,k,B,n)"},
		20_000: {
			"sum((k/n)^(A-1)*exp(X*k^2/n^2),k,1,B*n)/n", "sum(sin(X*(k/n)^B)/k,k,1,n)", "sum(S*cos(A*k^2/n^2),k,1,n)/n", "sum(atan(X*k/n)/k,k,1,n)",
			"sum(log(1+X*(k/n)^A)/k,k,1,n)", "sum((A+1+X*k^3/n^3)^(B-5/2),k,1,n)/n", "sum(n^4/(A*n^5+k^5),k,1,n)",
		},
	} {
		for _, text := range instances(templates...) {
			f := parse(t, text)
			if got := limitOf(t, f); assert.NotNil(t, got.Value, "%s: %s", text, got.Reason) {
				want := floating(f, map[string]float64{"n": float64(n)})
				assert.InDelta(t, want, valueAt(t, got.Value, n), 2e-3*(1+math.Abs(want)), "%s: %s", text, got.Value)
			}
		}
	}
}

func TestRiemannSumsAndTheirNextTerms(t *testing.T) {
	const n = 4000
	for _, text := range instances(
		"sum((k+S*n)/(k^2+k*n+A*n^2+S),k,B-2,A*n+S)", "sum(k^(A-1)*n^(2-A)/(n*sqrt(B*n^2+k^2)),k,1,n)", "sum((k/n)^(A-1)*exp(X*k/n)*cos(B*k/n),k,0,n-1)/n",
		"sum((k/n)^(A-1)*log(B+k/n),k,1,2n)/n", "sum(1/(A+1+sin(B*k*pi/n)),k,1,n)/n", "sum(1/(A*n+B*k+S),k,n,3n)", "sum(k*sqrt(A*n+B*k),k,1,n)/n^(5/2)",
		"sum(sin(k/n)^A*cos(k/n)^B,k,1,n)/n", "sum(k*atan(A*k/n),k,1,n)/n^2", "sum(sqrt((A+1)*n^2-k^2),k,B-1,n)/n^2", "prod(1+(A*k+S)/n^2,k,1,B*n)",
	) {
		f := parse(t, text)
		limit := limitOf(t, f).Value
		require.NotNil(t, limit, text)
		next := limitOf(t, expr.Mul(parse(t, "n"), expr.Sub(f, limit))).Value
		require.NotNil(t, next, text)
		// The term after the next falls off as 1/n, so two sums are enough to take it out.
		at := func(n float64) float64 { return n * (floating(f, map[string]float64{"n": n}) - valueAt(t, limit, 1)) }
		want := 2*at(n) - at(n/2)
		assert.InDelta(t, want, valueAt(t, next, 1), 1e-3*(1+math.Abs(want)), text)
	}
}

func TestLeadingTermsAgreeWithTheAddedTerms(t *testing.T) {
	for _, text := range instances(
		"sum(prod(1+A/(2k),k,t+1,n)/t,t,B,n)", "sum(prod(1-(A+1)/k,k,t+1,n-1)/t^2,t,1,n-1)", "sum(prod(1-X/k,k,t,n)*t^(A-1),t,1,n)",
		"prod(1+(S+1/2)/k,k,1,n)", "prod((A*k+S+1/3)/(A*k+B),k,n,2n)", "sum((k+1)^(A-1)*binomial(n,k)*(1+X)^k,k,0,n)", "sum(binomial(n,k)*X^(2k)/(k+A),k,0,n)",
		"sum(k^(A-1)*binomial(n,k)*binomial(n+B,k),k,0,n)", "sum(k^(A/2)*(n-k)^(B/2),k,1,n)", "sum((k/n)^(A*n),k,1,n)", "sum(binomial(k+A,A)*k,k,B,n)",
		"sum(sum((i+S)*j^A,j,i,n),i,1,n)", "sum(A/(k^2*(n-k+B)),k,1,n)*n", "sum(k*sin(A*k)^2,k,1,n)",
		"sum(sqrt(k^(2*A)+B)*exp(X*k/n),k,1,n)", "sum(cos(k/n)/(k^2+A),k,B,n)", "sum((binomial(n,k)/2^n)^(A+2),k,0,n)",
	) {
		f := parse(t, text)
		leading := limitOf(t, f).Leading
		require.NotNil(t, leading, text)
		miss := func(n int) float64 {
			return math.Abs(floating(f, map[string]float64{"n": float64(n)})/valueAt(t, leading, n) - 1)
		}
		assert.Less(t, miss(400), min(0.25, 0.75*miss(50)+0.01), "%s: %s", text, leading)
	}
}
