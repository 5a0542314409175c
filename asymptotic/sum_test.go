package asymptotic_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/testcases"
)

func convergenceOf(t testing.TB, text string, opts asymptotic.Options) asymptotic.Answer[asymptotic.Summability] {
	t.Helper()
	answer, err := asymptotic.Converges(t.Context(), parse(t, text), opts)
	require.NoError(t, err, text)
	return answer
}

func TestSeriesTable(t *testing.T) {
	for _, row := range testcases.Read(t, "series.tsv") {
		answer, err := asymptotic.Converges(t.Context(), parse(t, row["input"]), asymptotic.Options{})
		if row["converges"] == "error" {
			var undefined *asymptotic.UndefinedError
			assert.ErrorAs(t, err, &undefined, row["input"])
			continue
		}
		require.NoError(t, err, row["input"])
		assert.False(t, answer.OutOfSteps, row["input"])
		switch got := answer.Cases[0].Result; {
		case len(answer.Cases) > 1:
			assert.Equal(t, "depends", row["converges"], row["input"])
		case row["hard"] != "" && got.Convergence == asymptotic.ConvergenceUndecided:
			assert.NotEmpty(t, got.Reason, row["input"])
		default:
			assert.Equal(t, row["converges"], got.Convergence.String(), "%s: %s", row["input"], got.Reason)
			assert.NotEmpty(t, got.Test, row["input"])
		}
	}
}

func TestSeriesNameTheirTest(t *testing.T) {
	for term, want := range map[string]string{
		"n/(n+1)":               "the nth-term test",
		"3*(-2/3)^n":            "the geometric series test",
		"1/sqrt(n)":             "the p-series test",
		"2^n/n!":                "the ratio test",
		"(n/(2n+1))^n":          "the root test",
		"1/(n*log(n)^2)":        "the integral test",
		"(n+1)/(n^3+2)":         "the limit comparison test",
		"sin(n)/n^2":            "the comparison test",
		"2^(-floor(n/2))":       "the comparison test",
		"binomial(2n,n)/4^n":    "Raabe's test",
		"(-1)^n/log(n)":         "the alternating series test",
		"(-1)^n/(n+(-1)^n)":     "Dirichlet's test",
		"cos(n)/n":              "Dirichlet's test",
		"(-1)^n/(n^0.5+(-1)^n)": "the comparison test",
	} {
		assert.Equal(t, want, convergenceOf(t, "sum("+term+",n,2,inf)", asymptotic.Options{}).Cases[0].Result.Test.String(), term)
	}
}

func TestSeriesWithParametersAndClasses(t *testing.T) {
	for term, want := range map[string]string{
		"n^(-p)":              "p <= 1: no; p > 1: absolutely",
		"(-1)^n/n^p":          "p <= 1: conditionally; p > 1: absolutely",
		"sin(n)/n^p":          "p <= 1: conditionally; p > 1: absolutely",
		"(-1)^n/(n^p+(-1)^n)": "p <= 1 and p > 1/2: conditionally; p <= 1/2: no; p > 1: absolutely",
		"1/(n^a*log(n)^b)":    "a < 1: no; a = 1 and b <= 1: no; a = 1 and b > 1: absolutely; a > 1: absolutely",
		"q^n*n!/n^n":          "q < e: absolutely; q >= e: no",
		"x^n/n!":              "absolutely",
		"x^n/n":               "x < -1: no; x < 1 and x >= 0: absolutely; x <= 0 and x > -1: absolutely; x = -1: conditionally; x >= 1: no",
		"cos(n*y)/n":          "cos(y) != 1: conditionally; cos(y) = 1: no",
		"sin(n*y)/n":          "cos(y) != -1 and cos(y) != 1: conditionally; cos(y) = -1: absolutely; cos(y) = 1: absolutely",
		"(-1)^n*cos(n*y)/n":   "cos(y) != -1: conditionally; cos(y) = -1: no",
		"sin(n*x)/n^2":        "absolutely",
		"O(1/n^2)":            "absolutely",
		"O(1/n)":              "depends",
		"Theta(1/n)":          "no",
		"1/(n-a)^2":           "a < 2: absolutely; a > 2: undecided; needs a != 2",
	} {
		answer := convergenceOf(t, "sum("+term+",n,2,inf)", asymptotic.Options{Real: []string{"x"}})
		assert.Equal(t, want, summary(answer, func(s asymptotic.Summability) string { return s.Convergence.String() }), term)
	}
}

func TestAFourierSeriesConvergesAwayFromWholeTurns(t *testing.T) {
	opts := asymptotic.Options{Assume: []expr.Comparison{{Left: expr.Symbol("x"), Relation: expr.Less, Right: expr.New(expr.OpPi)}}}
	answer := convergenceOf(t, "sum(sin(n*x)/n,n,1,inf)", opts)
	assert.Equal(t, "conditionally", summary(answer, func(s asymptotic.Summability) string { return s.Convergence.String() }))
}

func TestASubscriptedNameInASeriesIsASequence(t *testing.T) {
	assert.Equal(t, asymptotic.ConvergenceDepends, convergenceOf(t, "sum(a_k/k^2,k,1,inf)", asymptotic.Options{}).Cases[0].Result.Convergence)
}

func TestAnIndexCountsWhereverItStandsInASubscript(t *testing.T) {
	for text, want := range map[string]string{
		`\sum_{k=1}^n a_{k,j}/n^2`:                                           "depends",
		`\sum_{k=1}^n a_{kj}/n^2`:                                            "depends",
		`\sum_{k=1}^n a_{k^2}/n^2`:                                           "depends",
		`\sum_{t=1}^n \eta_t^{\max}/n^2`:                                     "depends",
		`\sum_{k=1}^n \|x_k\|_1/n^2`:                                         "depends",
		`\sum_{s=1}^n a_{st}/n^2`:                                            "depends",
		`\sum_{k=1}^n a_{mk}/n^2`:                                            "depends",
		`\sum_{k=1}^n (a_{k,1}-a_{k,2})`:                                     "depends",
		`sum(a_k,k,1,n)-sum(a_i,i,1,n)`:                                      "undecided",
		`sum(a_{kj},k,1,n)-sum(a_{ij},i,1,n)`:                                "undecided",
		`\sum_{i=1}^n\sum_{j=1}^n (a_{ij}-a_{ji})`:                           "undecided",
		`\sum_{t=1}^n L_{tr}/n^2`:                                            "0",
		`\sum_{k=1}^2 (-1)^k a_{n,k}`:                                        "undecided",
		`n\sum_{i=1}^2\sum_{j=1}^2 (-1)^i a_{ij}`:                            "undecided",
		`n\sum_{i=1}^2\sum_{j=1}^2 (i-j) a_{i,j}`:                            "undecided",
		`n*(sum(a_{i,j},i,1,2)-sum(a_{i,j},j,1,2))`:                          "undecided",
		`n(\sum_{i=1}^2\sum_{j=1}^3 a_{ij}-\sum_{j=1}^3\sum_{i=1}^2 a_{ij})`: "0",
	} {
		assert.Equal(t, want, limitName(limitOf(t, parse(t, text))), text)
	}
	for _, term := range []string{"a_{k,j}/k^2", "a_{n,k}/k^2"} {
		assert.Equal(t, asymptotic.ConvergenceDepends, convergenceOf(t, `\sum_{k=1}^\infty `+term, asymptotic.Options{}).Cases[0].Result.Convergence, term)
	}
}

func TestWhatIsAssumedOfASequenceIsNotContradicted(t *testing.T) {
	compared := func(relation expr.Relation, level int64) expr.Clause {
		return expr.Clause{{Left: expr.Symbol("a_t"), Relation: relation, Right: expr.Int(level)}}
	}
	negative := asymptotic.Options{Real: []string{"a_t"}, Assume: compared(expr.Less, 0)}
	for _, c := range []struct {
		text, want string
		opts       asymptotic.Options
	}{
		{"sum(a_t,t,1,n)/n^2", "undecided", asymptotic.Options{Assume: compared(expr.LessOrEqual, 1)}},
		{"sum(a_t,t,1,n)/n", "depends", asymptotic.Options{Assume: compared(expr.LessOrEqual, 1)}},
		{"sum(a_t,t,1,n)/n^2", "depends", asymptotic.Options{Assume: compared(expr.Greater, 0)}},
		{"sum(a_t,t,1,n)/n", "depends", asymptotic.Options{Assume: parseCondition(t, "a_t <= 2/b")[0]}},
		{"n*sum(a_t,t,1,2)", "undecided", negative},
		{"n*sum(a_t,t,1,n)", "undecided", negative},
		{"sum(1+a_t,t,1,n)", "undecided", negative},
		{"sum(1+a_t,t,1,n)", "+inf", asymptotic.Options{Real: negative.Real, Assume: compared(expr.GreaterOrEqual, 0)}},
		{"sum(a_t,t,1,2)/n", "0", negative},
	} {
		answer, err := asymptotic.Limit(t.Context(), parse(t, c.text), c.opts)
		require.NoError(t, err, c.text)
		assert.Equal(t, c.want, limitName(answer.Cases[0].Result), c.text)
	}
	assert.Equal(t, asymptotic.ConvergenceUndecided, convergenceOf(t, "sum(1/t+a_t,t,1,inf)", negative).Cases[0].Result.Convergence)
	bounded := asymptotic.Options{Assume: compared(expr.Less, 1)}
	assert.Equal(t, asymptotic.ConvergenceUndecided, convergenceOf(t, "sum(a_t/t^2,t,1,inf)", bounded).Cases[0].Result.Convergence)
}

func TestADivergentSeriesHasALimitWhateverItsSmallerTermsDo(t *testing.T) {
	for _, text := range []string{"sum(k+k^(-a),k,1,inf)", "sum(1/k+(a-1)/k^2,k,1,inf)"} {
		assertLimit(t, "+inf", limitOf(t, parse(t, text)), nil, text)
	}
}

func TestOnlySeriesConverge(t *testing.T) {
	for _, text := range []string{"1/n", "sum(1/k^2,k,1,n)"} {
		_, err := asymptotic.Converges(t.Context(), parse(t, text), asymptotic.Options{})
		assert.Error(t, err, text)
	}
}

func TestLeadingTermsOfSumsAndProducts(t *testing.T) {
	for text, want := range map[string]string{
		"sum(prod(1+c/k,k,t+1,n)/t,t,1,n)":          "n^c/(c^2*gamma(c))",
		"sum(prod(1-c/k,k,t+1,n)/t^2,t,1,n)":        "c < 1: sum(1/(t^2*prod(1 - c/k, k, 2, t)), t, 1, inf)*n^(-c)/(gamma(1 - c)*(1 - c)); c = 1: log(n)/n; c > 1: 1/((c - 1)*n)",
		"sum(prod(1-1/(2k^(2/3)),k,t+1,n)/t,t,1,n)": "2/n^(1/3)",
		"sum(prod(1-2/k,k,t+1,n)/t^3,t,1,n)":        "log(n)/n^2",
		"sum(prod(1-2/k,k,t+1,n)/t^4,t,1,n)":        "O(1/n^2)",
		"prod(1-c/k,k,1,n)":                         "c < 1: n^(-c)/gamma(1 - c); c = 1: 0; c > 1: O(n^(-c))",
		"sum((1-c)^(n-t)/t,t,1,n)":                  "c != 1 and c < 2: 1/(c*n); c = 1: 1/n; c = 2: O(1); c > 2: O((c - 1)^n)",
		"sum(binomial(n,k)^3,k,0,n)":                "2*8^n/(pi*sqrt(3)*n)",
		"sum(n!/((n-k)!*n^k),k,1,n)":                "sqrt(pi)*sqrt(n)/sqrt(2)",
		"sum(k^(-p),k,1,inf)/n":                     "zeta(p)/n; needs p > 1",
		"sum((-1)^k/log(k),k,2,n)":                  "sum((-1)^k/log(k), k, 2, inf)",
		"sum((-1)^k/log(k),k,3,n)":                  "sum((-1)^k/log(k), k, 3, inf)",
		"prod(1+O(1/k^2),k,1,n)":                    "O(1)",
		"prod(1+1/2^k,k,1,n)":                       "prod(1 + 1/2^k, k, 1, inf)",
	} {
		answer, err := asymptotic.Leading(t.Context(), parse(t, text), asymptotic.Options{})
		require.NoError(t, err, text)
		assert.Equal(t, want, summary(answer, func(b asymptotic.Behaviour) string {
			if b.Leading != nil {
				return b.Leading.String()
			}
			return fmt.Sprintf("O(%v)", b.Order)
		}), text)
	}
}

func TestAnUndefinedTermIsAnError(t *testing.T) {
	for _, text := range []string{
		"sum(1/k^2,k,0,inf)", "sum(1/(k-500)^2,k,1,n)", "sum(1/(k-10^12)^2,k,1,inf)", "sum(1/(n-k),k,1,n)", "sum(1/(2k-2n),k,1,3n)", "sum(log(1-k/n),k,1,n)",
		"prod(1/(k-50),k,1,n)", "prod((k-1)/(k-3),k,1,n)", "prod(1+1/(k-50)^2,k,1,n)", "prod(sqrt(k-2),k,1,n)", "sum(1/k,k,1,inf)/n",
	} {
		_, err := asymptotic.Limit(t.Context(), parse(t, text), asymptotic.Options{})
		var undefined *asymptotic.UndefinedError
		assert.ErrorAs(t, err, &undefined, text)
	}
}

// benchmarkRows reports the time of the median row.
func benchmarkRows(b *testing.B, file, column string, ask func(*expr.Expr)) {
	b.Helper()
	rows := testcases.Read(b, file)
	times := make([]time.Duration, len(rows))
	for b.Loop() {
		for i, row := range rows {
			start := time.Now()
			ask(parse(b, row[column]))
			times[i] += time.Since(start)
		}
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000/float64(b.N), "ms/median")
}

func BenchmarkSumsAndProducts(b *testing.B) {
	benchmarkRows(b, "limits-sums.tsv", "expr", func(e *expr.Expr) { limitOf(b, e) })
}

func BenchmarkSeries(b *testing.B) {
	benchmarkRows(b, "series.tsv", "input", func(e *expr.Expr) {
		_, _ = asymptotic.Converges(b.Context(), e, asymptotic.Options{}) // Some rows are errors.
	})
}
