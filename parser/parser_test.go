package parser_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/parser"
)

// table returns the rows below the header of a file in testdata, each with all the columns.
func table(tb testing.TB, name string) [][]string {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	require.NoError(tb, err)
	var rows [][]string
	for line := range strings.Lines(string(data)) {
		rows = append(rows, append(strings.Split(strings.TrimSuffix(line, "\n"), "\t"), "", ""))
	}
	return rows[1:]
}

func TestFormulas(t *testing.T) {
	for _, row := range table(t, "formulas.tsv") {
		reading, err := parser.Parse(row[0])
		if !assert.NoError(t, err, row[0]) {
			continue
		}
		var notes []string
		for _, note := range reading.Notes {
			if note.Other == nil {
				notes = append(notes, "remark")
			} else {
				notes = append(notes, note.Other.String())
			}
		}
		assert.Equal(t, row[1], reading.Expr.String(), row[0])
		assert.Equal(t, row[2], strings.Join(notes, " | "), row[0])
	}
}

func TestErrors(t *testing.T) {
	for _, row := range table(t, "errors.tsv") {
		_, err := parser.Parse(row[0])
		assert.EqualError(t, err, row[1], row[0])
	}
}

func TestConditions(t *testing.T) {
	for _, row := range table(t, "conditions.tsv") {
		condition, err := parser.ParseCondition(row[0])
		if row[1] == "" {
			assert.EqualError(t, err, row[2], row[0])
			continue
		}
		require.NoError(t, err, row[0])
		assert.Equal(t, row[1], condition.String(), row[0])
		for _, printed := range []string{condition.String(), condition.Unicode(), condition.LaTeX()} {
			again, err := parser.ParseCondition(printed)
			require.NoError(t, err, printed)
			assert.Equal(t, row[1], again.String(), printed)
		}
	}
}

func TestVariableDecidesWhatIsASequence(t *testing.T) {
	for _, c := range []struct {
		text, variable string
		want           expr.Op
	}{
		{"T_k", "n", expr.OpSymbol}, {"T_k", "k", expr.OpSequence},
		{"T(N)", "n", expr.OpMul}, {"T(N)", "N", expr.OpSequence},
		{"H_m", "n", expr.OpSymbol}, {"H_m", "m", expr.OpHarmonic}, {"H_{2m}", "m", expr.OpHarmonic},
		{`L_\mu`, "m", expr.OpSymbol}, {"T_n", "k", expr.OpSymbol}, {"n_0", "n_0", expr.OpSymbol}, {"L_η", "eta", expr.OpSequence},
	} {
		reading, err := parser.ParseIn(c.text, c.variable)
		require.NoError(t, err)
		assert.Equal(t, c.want, reading.Expr.Op(), "%s in %s", c.text, c.variable)
	}
}

func TestNames(t *testing.T) {
	for text, want := range map[string]string{
		"η_t": "eta_t", `\eta_t`: "eta_t", "eta_t": "eta_t", "ηₜ": "eta_t", `$\eta_{t}$`: "eta_t", "T": "T",
		"T(n)": "T", "T_n": "T", "n": "n", "lambda": "lambda", `\hat\sigma`: "sigma_hat", "w^*": "w_star",
		"gamma": "gamma", "δ": "delta", "eps": "epsilon",
	} {
		name, err := parser.ParseName(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, name)
	}
	for _, text := range []string{"", "2", "ab", "a b", "e", "pi", "log", "T+1", "speed"} {
		_, err := parser.ParseName(text)
		assert.Error(t, err, text)
	}
}

func TestLabel(t *testing.T) {
	for text, want := range map[string]string{"1/n": "", "βₙ = 1/n": "βₙ =", `$\Delta \le a \le 2/n$`: `\Delta \le a \le`, "≈ 1/n": "≈"} {
		reading, err := parser.Parse(text)
		require.NoError(t, err)
		assert.Equal(t, want, reading.Label)
	}
}

func TestLinesAreNotMultiplied(t *testing.T) {
	for _, text := range []string{"1/n\n1/√n", "1/n\t2"} {
		_, err := parser.Parse(text)
		assert.ErrorContains(t, err, "a second formula starts here")
	}
	reading, err := parser.Parse("\\frac{1}{n} % the rate\n\\log n")
	require.NoError(t, err)
	assert.Equal(t, "1/n*log(n)", reading.Expr.String())
}

func TestErrorsShowNoControlCharacters(t *testing.T) {
	_, err := parser.Parse("1/n\x1b[2J")
	require.Error(t, err)
	assert.NotContains(t, err.Error(), "\x1b")
}

func TestLimits(t *testing.T) {
	const tooLong, tooDeep = "too long", "nested too deeply"
	for _, c := range []struct{ text, want string }{
		{strings.Repeat("(", 1_000_000), tooLong},
		{strings.Repeat("-", 1_000_000) + "n", tooLong},
		{strings.Repeat("n+", 100_000) + "n", tooLong},
		{strings.Repeat("(", 1000) + "n" + strings.Repeat(")", 1000), tooDeep},
		{strings.Repeat("|", 1000) + "n" + strings.Repeat("|", 1000), tooDeep},
		{strings.Repeat("-", 1000) + "n", tooDeep},
		{strings.Repeat("√", 1000) + "n", tooDeep},
		{strings.Repeat("n^", 1000) + "n", tooDeep},
		{strings.Repeat("log ", 1000) + "n", tooDeep},
		{strings.Repeat("log^2 ", 1000) + "n", tooDeep},
		{strings.Repeat("log_{2}^{a+b} ", 1000) + "n", tooDeep},
		{strings.Repeat("n^log^2 ", 1000) + "n", tooDeep},
		{strings.Repeat(`\frac1`, 1000) + "n", tooDeep},
		{strings.Repeat(`\frac{a+b}`, 1000) + "n", tooDeep},
		{strings.Repeat(`\sum_{t=1}^n t `, 1000), tooDeep},
		{"n" + strings.Repeat("'", 1000), "too many accents"},
		{strings.Repeat(`\hat`, 50_000) + " n", "too many accents"},
		{strings.Repeat("asin(", 60) + "n" + strings.Repeat(")", 60), "grows too large"},
		{strings.Repeat("-(", 100) + strings.Repeat("n*", 5000) + "n" + strings.Repeat(")", 100), "grows too large"},
		{"1e999999999", "exponent is too large"},
		{"1e-99999999999999999999999", "exponent is too large"},
		{strings.Repeat("9", 50_000), "number is too long"},
		{strings.Repeat("word ", 10_000), "unknown word"},
		{strings.Repeat("n = ", 20_000) + "n", "too many parts"},
		{strings.Repeat("n, ", 20_000) + "n", "too many parts"},
		{"n" + strings.Repeat(" [1]", 15_000), "too many parts"},
		{strings.Repeat("(a > 1 or b > 1) and ", 40) + "c > 1", "too many parts"},
		{strings.Repeat("(1 + 2 + … + n)", 100), "too many ellipses"},
		{strings.Repeat("recurrence(", 100) + strings.Repeat(")", 100), "too many recurrences"},
	} {
		_, err := parser.Parse(c.text)
		assert.ErrorContains(t, err, c.want, c.text[:min(len(c.text), 30)])
	}
	_, err := parser.ParseCondition(strings.Repeat("(a > 1 or b > 1) and ", 40) + "c > 1")
	assert.ErrorContains(t, err, "too many parts")
}

func longSum(terms int) string {
	texts := make([]string, terms)
	for i := range texts {
		texts[i] = strconv.Itoa(i+2) + "*log(n)/n^" + strconv.Itoa(i+2)
	}
	return strings.Join(texts, " + ")
}

func TestLargeInputWithinTheLimits(t *testing.T) {
	for _, text := range []string{longSum(5000), "0." + strings.Repeat("3", 10_000), strings.Repeat("exp(", 100) + "n" + strings.Repeat(")", 100)} {
		reading, err := parser.Parse(text)
		require.NoError(t, err)
		assert.Equal(t, text, reading.Expr.String())
	}
}

func TestManyDoubtsAreSummedUp(t *testing.T) {
	reading, err := parser.Parse(strings.Repeat("1/2n + ", 20) + "1")
	require.NoError(t, err)
	require.Len(t, reading.Notes, 9)
	assert.Contains(t, reading.Notes[8].Text, "more places")
}

func TestConcurrentUse(t *testing.T) {
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if reading, err := parser.Parse("4L²/μn"); assert.NoError(t, err) {
				assert.Equal(t, "4*L^2/(mu*n)", reading.Expr.String())
			}
		})
	}
	group.Wait()
}

func benchmarkParse(b *testing.B, texts ...string) {
	b.Helper()
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if _, err := parser.Parse(texts[i%len(texts)]); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkParse(b *testing.B) {
	b.Run("exam rate", func(b *testing.B) {
		benchmarkParse(b, "1/n", "1/√n", "log n/n", "n^(−3/4)", "1/log n", "log n/√n")
	})
	b.Run("LaTeX", func(b *testing.B) {
		benchmarkParse(b, `\Delta_{\sup} \le \frac{2L^2}{n}\sum_{t=1}^T \eta_t`)
	})
	for _, terms := range []int{50, 500, 5000} {
		b.Run(strconv.Itoa(terms)+" terms", func(b *testing.B) { benchmarkParse(b, longSum(terms)) })
	}
}
