package posynomial_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/posynomial"
	"github.com/ratecheck/ratecheck/parser"
)

// The tables of cases are tested in package stability, which reads their options.

func parse(t testing.TB, text string) *expr.Expr {
	t.Helper()
	reading, err := parser.Parse(text)
	require.NoError(t, err)
	return reading.Expr
}

func growing(names ...string) posynomial.Problem {
	var p posynomial.Problem
	for _, name := range names {
		p.Variables = append(p.Variables, posynomial.Variable{Name: name, Course: posynomial.Growing})
	}
	return p
}

// logOf returns the logarithm of a positive e, from the logarithms of its names. It uses floats alone.
func logOf(e *expr.Expr, logs map[string]float64) float64 {
	arg := func(i int) float64 { return logOf(e.Arg(i), logs) }
	switch e.Op() {
	case expr.OpNumber:
		return math.Log(e.Decimal().InexactFloat64())
	case expr.OpSymbol:
		return logs[e.Name()]
	case expr.OpAdd:
		x, y := arg(0), arg(1)
		return max(x, y) + math.Log1p(math.Exp(-math.Abs(x-y)))
	case expr.OpMul:
		return arg(0) + arg(1)
	case expr.OpDiv:
		return arg(0) - arg(1)
	case expr.OpSqrt:
		return arg(0) / 2
	case expr.OpPow:
		return arg(0) * math.Exp(arg(1))
	case expr.OpLog:
		return math.Log(arg(0))
	case expr.OpMin:
		return min(arg(0), arg(1))
	case expr.OpMax:
		return max(arg(0), arg(1))
	}
	panic("no number for " + e.String())
}

func randomBound(random *rand.Rand, names []string, depth int) string {
	pick := func(items ...string) string { return items[random.IntN(len(items))] }
	if depth == 0 {
		shape := pick("X", "X", "X^2", "sqrt(X)", "X^(1/3)", "X*Y", "X/Y", "log(X)", "X*log(Y)", "log(X+Y)", "log(2+X/Y)")
		return strings.NewReplacer("X", pick(names...), "Y", pick(names...)).Replace(shape)
	}
	shape := pick("%s+%s", "%s+%s", "(%s)*(%s)", "min(%s,%s)", "max(%s,%s)", "sqrt(%s+%s)", "(%s)/(%s)")
	return fmt.Sprintf(shape, randomBound(random, names, random.IntN(depth)), randomBound(random, names, depth-1))
}

// Along a path of powers that is this far out, the logarithm of a ratio is either below 6 in size or
// above it by the share of one logarithm, log(10¹²)/3 > 9.
func TestRelationsHoldAlongRandomPowerLaws(t *testing.T) {
	const pairs, farOut, constant = 150, 1e12, 6
	random := rand.New(rand.NewPCG(15, 4))
	decided := 0
	for range pairs {
		names := []string{"n", "d", "k"}[:2+random.IntN(2)]
		text := randomBound(random, names, 2)
		f, g := parse(t, text), parse(t, randomBound(random, names, 2))
		if random.IntN(2) == 0 {
			g = parse(t, text+"+"+randomBound(random, names, 1))
		}
		p, ordered := growing(names...), random.IntN(3) == 0
		if ordered {
			p.Given = expr.Clause{{Left: expr.Symbol("d"), Relation: expr.LessOrEqual, Right: expr.Symbol("n")}}
		}
		cases, err := posynomial.Compare(t.Context(), p, f, g, false)
		require.NoError(t, err)
		growth := cases[0].Result
		if growth.Relation == asymptotic.RelationUndecided {
			continue
		}
		decided++
		for range 30 {
			logs := map[string]float64{}
			for _, name := range names {
				logs[name] = farOut * []float64{1, 2, 3, 4, 6, 12}[random.IntN(6)] / 3
			}
			if ordered && logs["d"] > logs["n"] {
				logs["d"], logs["n"] = logs["n"], logs["d"]
			}
			gap := logOf(f, logs) - logOf(g, logs)
			about := fmt.Sprintf("%s ; %s is %v, but log ratio %g at %v", f, g, growth.Relation, gap, logs)
			switch growth.Relation {
			case asymptotic.LittleO:
				assert.Less(t, gap, -float64(constant), about)
			case asymptotic.LittleOmega:
				assert.Greater(t, gap, float64(constant), about)
			case asymptotic.Theta:
				assert.InDelta(t, 0, gap, constant, about)
			case asymptotic.BigO:
				assert.Less(t, gap, float64(constant), about)
			case asymptotic.BigOmega:
				assert.Greater(t, gap, -float64(constant), about)
			}
			if growth.SmallerWhen != nil {
				assert.Equal(t, gap < -constant, meets(growth.SmallerWhen, logs), "%s: %s", about, growth.SmallerWhen)
			}
			if growth.LargerWhen != nil {
				assert.Equal(t, gap > constant, meets(growth.LargerWhen, logs), "%s: %s", about, growth.LargerWhen)
			}
		}
	}
	assert.Greater(t, decided, pairs*95/100)
}

func meets(condition expr.Condition, logs map[string]float64) bool {
	const constant = 6
clauses:
	for _, clause := range condition {
		for _, c := range clause {
			gap := logOf(c.Left, logs) - logOf(c.Right.Arg(0), logs)
			if !map[expr.Op]bool{
				expr.OpLittleO: gap < -constant, expr.OpBigO: gap < constant, expr.OpBigOmega: gap > -constant, expr.OpLittleOmega: gap > constant,
			}[c.Right.Op()] {
				continue clauses
			}
		}
		return true
	}
	return false
}

func TestHugeComparisonsRunOutOfWork(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	names := []string{"n", "d", "k", "m", "s", "T"}
	f := randomBound(random, names, 1)
	for range 40 {
		f = "(" + f + ")*(" + randomBound(random, names, 1) + ")"
	}
	cases, err := posynomial.Compare(t.Context(), growing(names...), parse(t, f), parse(t, "n"), false)
	require.NoError(t, err)
	assert.Contains(t, cases[0].Result.Obstacle, "budget")
}

func BenchmarkCompare(b *testing.B) {
	f, g := parse(b, "n^2*d*log(n)"), parse(b, "n^3+d^3")
	for b.Loop() {
		_, err := posynomial.Compare(b.Context(), growing("n", "d"), f, g, false)
		require.NoError(b, err)
	}
}
