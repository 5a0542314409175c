package recurrence_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
)

// agrees holds what is proved of a recurrence against its members, which logMember computes in floats
// as log|T(n)|: their ratio to a leading term is near 1, and that to an order has all but settled.
func agrees(t *testing.T, text string, near, far float64, logMember func(n float64) float64) {
	t.Helper()
	solution := solve(t, text, asymptotic.Options{})
	require.NotNil(t, solution.Form, "%s: %s", text, solution.Obstacle)
	answer, err := asymptotic.Leading(t.Context(), solution.Form, asymptotic.Options{})
	require.NoError(t, err)
	b := answer.Cases[0].Result
	require.NotNil(t, b.Order, text)
	logRatio := func(claimed *expr.Expr, n float64) float64 {
		value, err := eval.Value(t.Context(), claimed, map[string]*expr.Expr{"n": read(t, fmt.Sprintf("%.0f", n))}, 15)
		require.NoError(t, err, text)
		return logMember(n) - value.Log10()*math.Ln10
	}
	switch {
	case b.Leading != nil && !b.Leading.Any(func(e *expr.Expr) bool { return e.Op().IsClass() }):
		assert.InDelta(t, 0, logRatio(b.Leading, far), 0.15, "%s ~ %s", text, b.Leading)
	case growth(t, solution.Form, b.Order, asymptotic.Options{}).Relation == asymptotic.Theta:
		assert.InDelta(t, logRatio(b.Order, near), logRatio(b.Order, far), 0.4, "%s = Θ(%s)", text, b.Order)
	default:
		assert.Less(t, logRatio(b.Order, far), logRatio(b.Order, near)+0.4, "%s = O(%s)", text, b.Order)
	}
}

func TestDivideAndConquerAgreesWithItsMembers(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 1))
	for range 40 {
		halves, quarters := random.IntN(5), 1+random.IntN(8)
		power, logs := float64(random.IntN(5))/2, random.IntN(2)
		text := fmt.Sprintf("T(n) = %d*T(n/2) + %d*T(n/4) + n^%g*log(n)^%d", halves, quarters, power, logs)
		agrees(t, text, 0x1p100, 0x1p240, func(n float64) float64 {
			older, newer := 1.0, 1.0
			for m := 4.0; m <= n; m *= 2 {
				older, newer = newer, float64(halves)*newer+float64(quarters)*older+math.Pow(m, power)*math.Pow(math.Log(m), float64(logs))
			}
			return math.Log(newer)
		})
	}
}

func TestFirstOrderAgreesWithItsMembers(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 2))
	for range 30 {
		c, decay, power := float64(random.IntN(9)-5)/2, []float64{1, 1, 2}[random.IntN(3)], float64(random.IntN(6))/2
		text := fmt.Sprintf("a(n+1) = (1 + (%g)/(n+2)^%g)*a(n) + 1/n^%g", c, decay, power)
		agrees(t, text, 3e3, 3e5, func(n float64) float64 {
			member := 0.5
			for m := 1.0; m < n; m++ {
				member = (1+c/math.Pow(m+2, decay))*member + math.Pow(m, -power)
			}
			return math.Log(member)
		})
	}
}

func TestConstantCoefficientsAgreeWithTheirMembers(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 3))
	for range 30 {
		r, s := 1+random.IntN(3), 1+random.IntN(3)
		first, second, base := random.IntN(3), 1+random.IntN(3), 1+random.IntN(3)
		driving := random.IntN(3) - 1
		text := fmt.Sprintf("a(n) = %d*a(n-1) - %d*a(n-2) + (%d)*%d^n, a(0) = %d, a(1) = %d", r+s, r*s, driving, base, first, second)
		agrees(t, text, 100, 300, func(n float64) float64 {
			// The floats would lose a start that cancels the leading term.
			member, err := eval.Value(t.Context(), read(t, text), map[string]*expr.Expr{"n": expr.Int(int64(n))}, 15)
			require.NoError(t, err)
			return member.Log10() * math.Ln10
		})
	}
}

func TestOrbitsAgreeWithTheirMembers(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 4))
	for range 20 {
		c, power := float64(1+random.IntN(4))/4, []float64{-2, -1, -0.5, 0.5, 2, 3}[random.IntN(6)]
		if power > 1 {
			c = -c
		}
		text := fmt.Sprintf("a(n+1) = a(n) + (%g)*a(n)^(%g), a(0) = 1/2", c, power)
		agrees(t, text, 1e3, 1e5, func(n float64) float64 {
			member := 0.5
			for range int(n) {
				member += c * math.Pow(member, power)
			}
			return math.Log(member)
		})
	}
}

func TestRecurrencesThatAreNotLinearAgreeWithTheirMembers(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 5))
	for range 5 {
		c, p := float64(1+random.IntN(4))/4, float64(random.IntN(5)-1)/2
		for right, step := range map[string]func(a, g float64) float64{
			"a(n) + %s/a(n)":     func(a, g float64) float64 { return a + g/a },
			"a(n) + %s/a(n)^2":   func(a, g float64) float64 { return a + g/(a*a) },
			"sqrt(a(n)^2 + %s)":  func(a, g float64) float64 { return math.Sqrt(a*a + g) },
			"a(n)/(1 + %s*a(n))": func(a, g float64) float64 { return a / (1 + g*a) },
			"sqrt(%s*a(n))":      func(a, g float64) float64 { return math.Sqrt(g * a) },
		} {
			text := "a(n+1) = " + fmt.Sprintf(right, fmt.Sprintf("%g*n^(%g)", c, p)) + ", a(1) = 1/2"
			agrees(t, text, 1e3, 1e5, func(n float64) float64 {
				member := 0.5
				for m := 1.0; m < n; m++ {
					member = step(member, c*math.Pow(m, p))
				}
				return math.Log(member)
			})
		}
	}
}

func TestMaximaAgreeWithTheirMembers(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 6))
	for range 15 {
		halves, quarters, power := 1+random.IntN(4), 1+random.IntN(16), float64(2+random.IntN(2))
		text := fmt.Sprintf("T(n) = max(%d*T(n/2), %d*T(n/4)) + n^%g", halves, quarters, power)
		agrees(t, text, 0x1p200, 0x1p240, func(n float64) float64 {
			older, newer := 1.0, 1.0
			for m := 4.0; m <= n; m *= 2 {
				older, newer = newer, max(float64(halves)*newer, float64(quarters)*older)+math.Pow(m, power)
			}
			return math.Log(newer)
		})
	}
}
