package scan_test

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/course/scan"
	"github.com/ratecheck/ratecheck/internal/files/document"
	"github.com/ratecheck/ratecheck/internal/testcases"
)

func check(tb testing.TB, name, text string, settings ask.Settings) *scan.Report {
	tb.Helper()
	checker, err := ask.New(settings)
	require.NoError(tb, err)
	doc, err := document.Read(name, strings.NewReader(text), document.Options{Folder: os.DirFS(testcases.Path("documents"))})
	require.NoError(tb, err)
	report, err := scan.Check(tb.Context(), checker, doc)
	require.NoError(tb, err)
	return report
}

func truths(report *scan.Report) string {
	var all []string
	for _, f := range report.Findings {
		all = append(all, string(f.Truth))
	}
	return strings.Join(all, " ")
}

// In a passage, ¶ is a blank line and ↵ a line break.
func laidOut(text string) string { return strings.NewReplacer("¶", "\n\n", "↵", "\n").Replace(text) }

func TestPassages(t *testing.T) {
	for _, row := range testcases.Read(t, "passages.tsv") {
		report := check(t, "notes.md", laidOut(row["text"]), ask.Settings{})
		assert.Equal(t, row["truths"], truths(report), "%s %v", row["text"], report.Findings)
	}
}

// Each passage has a planted error, or else a formula that is false as written but is no false claim.
func TestAlarms(t *testing.T) {
	for _, row := range testcases.Read(t, "alarms.tsv") {
		report := check(t, "notes.md", laidOut(row["text"]), ask.Settings{})
		assert.Equal(t, row["alarm"] == "yes", report.Count(ask.Fails) > 0, "%s %v", row["text"], report.Findings)
	}
}

func TestAFindingShowsItsWholeSign(t *testing.T) {
	report := check(t, "a.tex", `So $n^2 \not\le O(n)$ and $n \overset{(a)}{=} O(n)$.`, ask.Settings{})
	assert.Equal(t, `n^2 \not\le O(n)`, report.Findings[0].Input)
	assert.Equal(t, `n \overset{(a)}{=} O(n)`, report.Findings[1].Input)
}

func TestDocuments(t *testing.T) {
	for _, row := range testcases.Read(t, "documents.tsv") {
		text, err := os.ReadFile(testcases.Path(row["file"]))
		require.NoError(t, err)
		lines := map[ask.Truth][]string{}
		for _, f := range check(t, row["file"], string(text), ask.Settings{}).Findings {
			lines[f.Truth] = append(lines[f.Truth], strconv.Itoa(f.Line))
		}
		assert.Equal(t, strings.Fields(row["false"]), slices.Compact(lines[ask.Fails]), row["file"])
		assert.Subset(t, lines[ask.Holds], strings.Fields(row["true"]), row["file"])
	}
}

func TestSettings(t *testing.T) {
	const text = `We have $2^{\log n} = \Theta(n^2)$, $x^2 = O(x^3)$ and $n^2 = \Oof{1}$.`
	assert.Equal(t, "false true skipped", truths(check(t, "a.tex", text, ask.Settings{})))
	assert.Equal(t, "false true false", truths(check(t, "a.tex", text, ask.Settings{Macros: `\def\Oof#1{O(#1)}`})))
	assert.Equal(t, "skipped false skipped", truths(check(t, "a.tex", text, ask.Settings{As: "x -> 0"})))
	assert.Equal(t, "true", truths(check(t, "a.tex", `$2^{\log n} = \Theta(n)$`, ask.Settings{LogBase: "2"})))
}

func TestAMacroHoldsFromItsDefinitionOn(t *testing.T) {
	const text = `\newcommand{\f}{n} So $\f = O(n)$. \renewcommand{\f}{n^2} So $\f = O(n)$. \def\f{\f} So $\f = O(n)$.`
	assert.Equal(t, "true false skipped", truths(check(t, "a.tex", text, ask.Settings{})))
}

func TestCancelling(t *testing.T) {
	checker, err := ask.New(ask.Settings{})
	require.NoError(t, err)
	doc, err := document.Read("a.md", strings.NewReader("$n = O(n)$"), document.Options{})
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = scan.Check(ctx, checker, doc)
	assert.ErrorIs(t, err, context.Canceled)
}

// BenchmarkTenThousandLines scans 1,000 problems of ten lines, with 8,000 links that all differ.
func BenchmarkTenThousandLines(b *testing.B) {
	var text strings.Builder
	for i := 2; i < 1002; i++ {
		fmt.Fprintf(&text, `\section{Problem %[1]d}
Let $g(n) = %[1]d n \log n + 3n$, and choose $n \ge %[1]d$. Then $g(n) = \Theta(n \log n)$.
The time obeys $T(n) = 2T(n/2) + %[1]d n$, so $T(n) = \Theta(n \log n)$.
\begin{align*}
  \frac{%[1]d}{n}\sum_{t=1}^n \frac{1}{\sqrt t} &\le \frac{2 \cdot %[1]d}{\sqrt n} \\
    &= O(n^{-1/2}) \\
    &= o(1/(%[1]d \sqrt n)).
\end{align*}
We also have $\log(1+%[1]d x) = %[1]d x + O(x^2) \text{ as } x \to 0$.

`, i)
	}
	for b.Loop() {
		require.Equal(b, 1000, check(b, "long.tex", text.String(), ask.Settings{}).Count(ask.Fails))
	}
}

func FuzzCheck(f *testing.F) {
	for _, row := range testcases.Read(f, "passages.tsv") {
		f.Add(row["text"])
	}
	checker, err := ask.New(ask.Settings{})
	require.NoError(f, err)
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := document.Read("", strings.NewReader(text), document.Options{})
		if err != nil {
			return
		}
		report, err := scan.Check(t.Context(), checker, doc)
		require.NoError(t, err)
		for _, finding := range report.Findings {
			require.Positive(t, finding.Line)
			require.NotEmpty(t, finding.Reason)
			require.NotContains(t, finding.Reason, "ratecheck failed")
		}
	})
}
