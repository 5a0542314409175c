package recurrence_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/recurrence"
	"github.com/ratecheck/ratecheck/internal/testcases"
	"github.com/ratecheck/ratecheck/parser"
)

func read(t testing.TB, text string) *expr.Expr {
	t.Helper()
	statement, err := parser.ParseStatement(text, parser.Options{})
	require.NoError(t, err, text)
	require.Len(t, statement.Parts, 1, text)
	require.Len(t, statement.Parts[0].Members, 1, text)
	return statement.Parts[0].Members[0].Expr
}

func assuming(t testing.TB, facts string) asymptotic.Options {
	t.Helper()
	if facts == "" {
		return asymptotic.Options{}
	}
	condition, err := parser.ParseCondition(facts)
	require.NoError(t, err)
	return asymptotic.Options{Assume: condition[0]}
}

func solve(t testing.TB, text string, opts asymptotic.Options) recurrence.Solution {
	t.Helper()
	answer, err := recurrence.Resolve(t.Context(), read(t, text), opts)
	require.NoError(t, err, text)
	require.Len(t, answer.Cases, 1, text)
	return answer.Cases[0].Result
}

func growth(t testing.TB, f, g *expr.Expr, opts asymptotic.Options) asymptotic.Growth {
	t.Helper()
	answer, err := asymptotic.Compare(t.Context(), f, g, opts)
	require.NoError(t, err)
	require.Len(t, answer.Cases, 1)
	return answer.Cases[0].Result
}

// The column growth gives the strongest statement that must be proved: ~, Θ, O or Ω, and a function.
func TestGrowth(t *testing.T) {
	for _, row := range testcases.Read(t, "recurrences.tsv") {
		t.Run(row["input"], func(t *testing.T) {
			opts := assuming(t, row["assume"])
			kind, order, _ := strings.Cut(row["growth"], " ")
			if kind == "error" {
				_, err := recurrence.Resolve(t.Context(), read(t, row["input"]), opts)
				assert.ErrorAs(t, err, new(*asymptotic.UndefinedError))
				return
			}
			solution := solve(t, row["input"], opts)
			if kind == "undecided" {
				assert.Nil(t, solution.Form)
				assert.NotEmpty(t, solution.Obstacle)
				return
			}
			require.NotNil(t, solution.Form, solution.Obstacle)
			assert.NotEmpty(t, solution.Working)
			found := growth(t, solution.Form, read(t, order), opts)
			relations := map[string]asymptotic.Relation{"~": asymptotic.Theta, "Θ": asymptotic.Theta, "O": asymptotic.BigO, "Ω": asymptotic.BigOmega}
			require.Equal(t, relations[kind], found.Relation, solution.Form.String())
			if kind == "~" {
				require.NotNil(t, found.Ratio.Value, solution.Form.String())
				isOne, err := asymptotic.Eventually(t.Context(), expr.Comparison{Left: found.Ratio.Value, Relation: expr.Equal, Right: expr.Int(1)}, opts)
				require.NoError(t, err)
				assert.Equal(t, asymptotic.True, isOne.Cases[0].Result, solution.Form.String())
			}
		})
	}
}

func TestEnclosuresThatAreNoOrder(t *testing.T) {
	for text, class := range map[string]string{
		"T(n) = 2*T(n/2) + Otilde(n)":     "Otilde(n)",
		"T(n) = T(n/2)^2, T(1) = 2":       "exp(Theta(n))",
		"a(n+1) = 2 - 1/a(n), a(1) = 2":   "1 + (1 + o(1))/n",
		"a(n+1) = a(n)^2 + 1/4, a(1) = 0": "1/2 - (1 + o(1))/n",
	} {
		answer, err := asymptotic.Belongs(t.Context(), solve(t, text, asymptotic.Options{}).Form, read(t, class), asymptotic.Options{})
		require.NoError(t, err, text)
		assert.Equal(t, asymptotic.True, answer.Cases[0].Result.Truth, text)
	}
}

func TestALimitWithNoClosedFormIsEnclosed(t *testing.T) {
	// The solution of cos x = x is 0.7390851332…
	assert.Contains(t, solve(t, "a(n+1) = cos(a(n)), a(0) = 1", asymptotic.Options{}).Working[0], "between 0.739085122 and 0.739085144")
}

func TestParametersSplitIntoCases(t *testing.T) {
	answer, err := recurrence.Resolve(t.Context(), read(t, "a(n+1) = (1 - c/n)*a(n) + b/n^2"), asymptotic.Options{})
	require.NoError(t, err)
	var cases []string
	for _, c := range answer.Cases {
		require.NotNil(t, c.Result.Form, c.Result.Obstacle)
		cases = append(cases, c.When.String())
	}
	assert.ElementsMatch(t, []string{"c > 1", "c = 1", "c < 1"}, cases)
}

func TestValuesThatMakeNoRecurrenceLeaveTheDomain(t *testing.T) {
	answer, err := recurrence.Resolve(t.Context(), read(t, "T(n) = T(n/b) + 1"), asymptotic.Options{})
	require.NoError(t, err)
	assert.Equal(t, "b > 1", answer.Domain.String())
}

func TestWhatIsAssumedOfTheStartIsSaid(t *testing.T) {
	for text, assumed := range map[string]string{
		"T(n) = 4*T(n/2) + n":           "the starting values of T are positive",
		"T(n) = 2*T(n-1) - 1":           "does not cancel",
		"a(n) = 5*a(n-1) - 6*a(n-2)":    "neither cancels nor reverses",
		"T(n) <= 2*T(n/2) + n":          "T is never negative",
		"T(n) = 4*T(n/3) + n, T(1) = 1": "that are not given are positive",
		"T(n) = T(n/3)^2, T(1) = 2":     "log(Tₙ) that are not given are positive",
		"a(n+1)^2 = a(n)^2 + 1":         "the larger root",
	} {
		assert.Contains(t, strings.Join(solve(t, text, asymptotic.Options{}).Assumed, "; "), assumed, text)
	}
	assert.Empty(t, solve(t, "T(n) = 2*T(n-1) + 1, T(0) = 0", asymptotic.Options{}).Assumed)
}

// The distance between two runs of SGD after n steps, where n is in the coefficients too.
func TestARecurrenceThatHoldsTheVariableIsUnrolled(t *testing.T) {
	r := read(t, "d(t+1) = (1 + 1/(2*t))*d(t) + 1/(t*n), d(1) = 0").Recurrence()
	r.At = expr.Symbol("n")
	answer, err := recurrence.Resolve(t.Context(), r.Expr(), asymptotic.Options{})
	require.NoError(t, err)
	solution := answer.Cases[0].Result
	require.True(t, solution.Exact, solution.Obstacle)
	assert.Equal(t, asymptotic.Theta, growth(t, solution.Form, read(t, "1/sqrt(n)"), asymptotic.Options{}).Relation)
}

func BenchmarkRecurrences(b *testing.B) {
	for _, row := range testcases.Read(b, "recurrences.tsv") {
		tree, opts := read(b, row["input"]), assuming(b, row["assume"])
		b.Run(row["input"], func(b *testing.B) {
			for b.Loop() {
				if answer, err := recurrence.Resolve(b.Context(), tree, opts); err == nil && answer.Cases[0].Result.Form != nil {
					_, _ = asymptotic.Leading(b.Context(), answer.Cases[0].Result.Form, opts)
				}
			}
		})
	}
}
