package stability_test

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
	"github.com/ratecheck/ratecheck/internal/testcases"
	"github.com/ratecheck/ratecheck/stability"
)

func minimize(t testing.TB, text, over, options string) *stability.MinimizeReport {
	t.Helper()
	_, flags := settings(t, options)
	report, err := checker(t, options).Minimize(t.Context(), text, stability.Goal{Over: over, Training: flags["--training"]})
	require.NoError(t, err, text)
	return report
}

// float evaluates e in floating point, independently of the product. A name without a value takes one
// above 1 that depends on its spelling, except that δ and ρ are below 1.
func float(e *expr.Expr, values map[string]float64) float64 {
	arg := func(i int) float64 { return float(e.Arg(i), values) }
	switch e.Op() {
	case expr.OpNumber:
		return e.Decimal().InexactFloat64()
	case expr.OpSymbol:
		if value, given := values[e.Name()]; given {
			return value
		}
		if e.Name() == "delta" || e.Name() == "rho" {
			return 0.3
		}
		return 1.2 + float64(int(e.Name()[0])%7+len(e.Name()))/10
	case expr.OpE:
		return math.E
	case expr.OpNeg:
		return -arg(0)
	case expr.OpAdd:
		return arg(0) + arg(1)
	case expr.OpSub:
		return arg(0) - arg(1)
	case expr.OpMul:
		return arg(0) * arg(1)
	case expr.OpDiv:
		return arg(0) / arg(1)
	case expr.OpPow:
		return math.Pow(arg(0), arg(1))
	case expr.OpSqrt:
		return math.Sqrt(arg(0))
	case expr.OpExp:
		return math.Exp(arg(0))
	case expr.OpLog:
		return math.Log(arg(0))
	case expr.OpMin, expr.OpMax:
		best := arg(0)
		for i := range e.Args() {
			if next := arg(i); next > best == (e.Op() == expr.OpMax) {
				best = next
			}
		}
		return best
	}
	panic("no number for " + e.String())
}

func assertSameOrder(t *testing.T, report *stability.MinimizeReport, f, g *expr.Expr) {
	t.Helper()
	opts := asymptotic.Options{Var: report.Var, Assume: expr.Clause{{Left: expr.Symbol("kappa"), Relation: expr.Greater, Right: expr.Int(1)}}}
	answer, err := asymptotic.Compare(t.Context(), f, g, opts)
	require.NoError(t, err)
	for _, c := range answer.Cases {
		assert.Equal(t, asymptotic.Theta, c.Result.Relation, "%s against %s", f, g)
	}
}

// A row with a choice is exact. Otherwise the choice, put in, must reach the order of the minimum.
func TestMinima(t *testing.T) {
	for _, row := range testcases.Read(t, "minima.tsv") {
		t.Run(row["input"]+" "+row["options"], func(t *testing.T) {
			report := minimize(t, row["input"], row["over"], row["options"])
			if row["minimum"] == "undecided" {
				assert.Nil(t, report.Minimum)
				assert.NotEmpty(t, report.Reason)
				return
			}
			require.NotNil(t, report.Minimum, report.Reason)
			want, at := parse(t, row["minimum"]), map[string]float64{"n": 37}
			if row["at"] != "" {
				assert.True(t, report.Exact)
				assert.InEpsilon(t, 1+float(want, at), 1+float(report.Minimum, at), 1e-12, report.Minimum)
				if assert.Equal(t, row["at"] != "inf" && row["at"] != "0", report.Attained); report.Attained {
					assert.InEpsilon(t, float(parse(t, row["at"]), at), float(report.At[0], at), 1e-12, report.At[0])
				} else {
					assert.Equal(t, row["at"], report.At[0].String())
				}
				return
			}
			assertSameOrder(t, report, report.Minimum, want)
			if values := map[string]*expr.Expr{}; report.Attained {
				for i, name := range report.Over {
					values[name] = report.At[i]
				}
				assertSameOrder(t, report, report.Objective.Substitute(values), want)
			}
		})
	}
}

// leastValue scans log x, and then narrows in on the best point.
func leastValue(f *expr.Expr, name string, n float64) float64 {
	at := func(logX float64) float64 {
		x := math.Exp(logX)
		if name == "T" {
			x = max(1, math.Round(x))
		}
		return float(f, map[string]float64{"n": n, name: x})
	}
	best, reach := 0.0, 330.0
	for range 6 {
		centre := best
		for i := -300.0; i <= 300; i++ {
			if logX := centre + i*reach/300; at(logX) < at(best) {
				best = logX
			}
		}
		reach /= 150
	}
	return at(best)
}

// From n = 10¹⁵ to 10³⁰ a stray factor of √(log n) would change the ratio by more than is allowed.
func TestRandomMinimaAgreeWithANumericalMinimiser(t *testing.T) {
	const objectives, small, large = 120, 1e15, 1e30
	random := rand.New(rand.NewPCG(15, 1))
	pick := func(items ...string) string { return items[random.IntN(len(items))] }
	decided := 0
	for range objectives {
		name := pick("x", "T")
		terms := []string{
			pick("X", "X^2", "3*sqrt(X)", "X*log(X+1)", "X^(3/2)", "(X+1)") + "/" + pick("n", "sqrt(n)", "n^2", "(n*log(n))"),
			pick("1/X", "2/X^2", "1/sqrt(X)", "exp(-X)", "1/(X+1)", "2^(-X)", "log(X+2)/X", "exp(-X/n^(1/4))") + "*" + pick("1", "1", "log(n)", "n^(1/4)"),
			pick("X^3/n^3", "1/(X^2*n)", "1/n", "1/sqrt(n)", "sqrt(X/n)", "X^2/n^2", "1/(X*n)"),
		}[:2+random.IntN(2)]
		text := strings.ReplaceAll(fmt.Sprintf(pick("%s", "%s", "%s", "sqrt(%s)"), strings.Join(terms, " + ")), "X", name)
		report := minimize(t, text, name, "")
		if report.Minimum == nil {
			continue
		}
		decided++
		var ratios []float64
		for _, n := range []float64{small, large} {
			least := leastValue(report.Objective, name, n)
			ratios = append(ratios, least/float(report.Minimum, map[string]float64{"n": n}))
			if report.Attained && n == large {
				reached := float(report.Objective, map[string]float64{"n": n, name: float(report.At[0], map[string]float64{"n": n})})
				assert.Less(t, reached/least, 12.0, "%s at %s", text, report.At[0])
			}
		}
		if report.Exact {
			assert.InEpsilon(t, 1, ratios[1], 1e-6, "%s has %s", text, report.Minimum)
		} else {
			assert.InDelta(t, 0, math.Log(ratios[1]/ratios[0]), 0.25, "%s has %s, at ratios %v", text, report.Minimum, ratios)
		}
	}
	assert.Greater(t, decided, objectives*9/10)
}

func TestMinimizeSaysWhatItBalancedAndAssumed(t *testing.T) {
	report := minimize(t, "R^2/(eta*T) + eta*sigma^2 + eta^2*L", "eta", "--assume eta<=1/L")
	assert.Equal(t, "T", report.Var)
	assert.Equal(t, "[eta*sigma^2 R^2/(eta*T)]", fmt.Sprint(report.Balanced))
	assert.Equal(t, "min((R^2/(L*T))^(1/3), R/(sigma*sqrt(T)), 1/L)", report.Uniform.At[0].String())

	report = minimize(t, "log(T)/T + T/n", "T", "")
	assert.Contains(t, report.Assumptions, "T ≥ 2, where each term is positive")
	assert.Equal(t, []string{"T = 1 is left out, and gives less: 1/n"}, report.Warnings)

	// At n = 1, T = 32 gives far less than the exact minimum.
	assert.Contains(t, minimize(t, "T*n + 1000/T", "T", "").Assumptions, "n is large")
	assert.NotContains(t, minimize(t, "x*n + 1000/x", "x", "").Assumptions, "n is large")
	assert.Contains(t, fmt.Sprint(minimize(t, "x + x^2 + 1/(n*x)", "x", "--assume x<1/n").Notes), "just inside")
	assert.Contains(t, fmt.Sprint(minimize(t, "T/n + 1/T", "T", "--assume T<=sqrt(n)/2").Notes), "round down")
}

func TestAChoiceStaysWholeIfItsLeadingTermWouldNotDo(t *testing.T) {
	report := minimize(t, "exp((x - n - sqrt(n))^2)*(T/n + 1/T)", "x,T", "")
	assert.InDelta(t, 110, float(report.At[0], map[string]float64{"n": 100}), 1e-9)
}

func TestMinimizeRefusesWhatItCannotUse(t *testing.T) {
	for _, c := range [][4]string{
		{"x + 1/x", "", "", "which name"}, {"x + 1/x", "y", "", "no y"}, {"x + n/x", "n", "", "tends to infinity"},
		{"λ + N(λ)/n", "λ", "", "changes with λ"}, {"x + n/(x*y) + y", "x,y", "--assume x*y<1", "one unknown alone"},
		{"x^2", "x", "--assume x>-1", "must be too"}, {"T + n/T", "T", "--assume T<1/2", "no T has both"},
		{"x + n/x + d", "x", "--assume d<n", "constants"}, {"x + n/x + d", "x", "--var n,d", "one name grows"},
		{"T + n/T", "T", "--assume T>1 --assume T<=3/2", "no T has both"}, {"T + n/T", "T", "--assume T=5/2", "no T has both"},
		{"x + 1/x + sqrt(1-n)", "x", "", "undefined"}, {"x/(n-n) + 1/x", "x", "", "undefined"},
	} {
		_, err := checker(t, c[2]).Minimize(t.Context(), c[0], stability.Goal{Over: c[1]})
		require.ErrorAs(t, err, new(*stability.InputError), c)
		assert.ErrorContains(t, err, c[3])
	}
}

func BenchmarkMinimize(b *testing.B) {
	for _, text := range []string{"D/x + x*G*n", "exp(-x) + x/n"} {
		b.Run(text, func(b *testing.B) {
			for b.Loop() {
				minimize(b, text, "x", "")
			}
		})
	}
}
