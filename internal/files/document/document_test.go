package document

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/internal/files/source"
)

func read(t testing.TB, name, content string) *Document {
	t.Helper()
	d, err := Read(name, strings.NewReader(content), Options{})
	require.NoError(t, err)
	return d
}

func each(d *Document, show func(Formula) string) string {
	var shown []string
	for _, f := range d.Formulas {
		shown = append(shown, show(f))
	}
	return strings.Join(shown, " ¦ ")
}

func texts(d *Document) string { return each(d, func(f Formula) string { return f.Text }) }

func latexCases() map[string]string {
	align := func(rows string) string { return `\begin{align*}` + rows + `\end{align*}` }
	return map[string]string{
		`$a$$b$ \(c\) \[d.\] $$e,$$ \ensuremath{f} \begin{math}g\end{math} \$5 \\[2pt]`: "a ¦ b ¦ c ¦ d ¦ e ¦ f ¦ g",
		`$a \text{ if $b$}$`:                              `a \text{ if $b$}`,
		"% $a$\n\\% $b % c\n+ d$":                         "b + d",
		`\verb|$a$| \url{%$} $b$ \texttt{$c$} \sout{$d$}`: "b",
		"\\begin{verbatim}$a$\\end{verbatim}\\begin{algorithmic}$i = i+1$\\end{algorithmic}$b$":             "b",
		`\iffalse $a$ \ifx ab\fi $b$ \else $c$ \fi \let\ifdraft\iffalse $d$`:                                "c ¦ d",
		`\newcommand{\f}[1][x]{$a$}\def\g#1{$b$}\newenvironment{e}{$}{$} $c$ \end{document} $d$`:            "c",
		`\def\be{\begin{equation}}\def\ee{\end{equation}} \be a \ee`:                                        "a",
		`\newcommand{\al}[1]{\begin{align}#1\end{align}}\newcommand{\ignore}[1]{} \al{a &= b} \ignore{$c$}`: "a = b",
		`\begin{tabular}{>{$}c<{$}} $a$ \end{tabular}`:                                                      "a",
		`\begin{tabulary}{5cm}{>{$}C<{$}} $a$ \end{tabulary}`:                                               "a",
		"$a and\n\n$b$ \\[ c\n\n\\[ d \\] $$ e\n\n$$f$$":                                                    "b ¦ d ¦ f",
		"so $a = 1 and $b$ or $c$": "b ¦ c",
		"$a $b $c$":                "a ¦ c",
		"\\[ a\n% remark\n= b \\]": "a = b",

		align(`a &= b \label{x} \\[2pt] &\le c, \nonumber \\ &= d. \tag{1}`):                    `a = b \le c = d`,
		align(`a &= b \\ c &= d \\ -e &= f`):                                                    "a = b ¦ c = d ¦ -e = f",
		align(`a &= b & c &= d \\ &= e & &= f`):                                                 "a = b = e ¦ c = d = f",
		align(`a &= b & -c &= d`):                                                               "a = b ¦ -c = d",
		align(`a &= b \\ &\quad - c = d`):                                                       "a = b - c = d",
		align(`a &= b + \\ & + c \\ &\qquad (d)`):                                               "a = b + c (d)",
		align(`& a \\ &= b \\ & c \\ ={}& d`):                                                   "a = b ¦ c ={} d",
		align(`a &= b \quad\text{by (1)} \\ \intertext{so} &= c`):                               "a = b = c",
		align(`a &= b && \text{why} \\ &= c && (n > 1)`):                                        `a = b = c ¦ \text{why} ¦ (n > 1)`,
		align(`a &= \left( b \right. \\ &\left. + c \right)`):                                   `a = \left( b + c \right)`,
		align(`a &= \begin{cases} 1 & b \\ 2 & c \end{cases} \\ &= \sum_{\substack{i \\ j}} d`): `a = \begin{cases} 1 & b \\ 2 & c \end{cases} = \sum_{\substack{i \\ j}} d`,
		`\begin{gather} a = b \\ [c] = d \\ = e \end{gather}`:                                   "a = b ¦ [c] = d = e",
		`\begin{multline} a = b \\ c \end{multline}`:                                            "a = b c",
		`\begin{eqnarray} \lefteqn{a} \\ &=& b \\ && + c \\ d &<& e \end{eqnarray}`:             "a = b + c ¦ d < e",
		`\begin{alignat}{2} a &= b &\quad c &= d \end{alignat}`:                                 `a = b ¦ \quad c = d`,
		`\begin{equation}\label{x}\begin{split} a &= b \\ &= c \end{split}\end{equation}`:       "a = b = c",
		`\[\begin{array}{rcl} a & = & b \\ & = & c \end{array}\]`:                               "a = b = c",
		`\[\begin{array}{cc} n & n = 1 \end{array}\]`:                                           "n ¦ n = 1",
		`\[ a = \left\{\begin{array}{ll} 1 & b \\ 2 & c \end{array}\right. \]`:                  `a = \left\{\begin{array}{ll} 1 & b \\ 2 & c \end{array}\right.`,
	}
}

func markdownCases() map[string]string {
	return map[string]string{
		"$a$, $ b $, \\(c\\), \\\\(d\\\\), \\\\[e\\\\], $`f`$\n\n```math\ng\n```":             "a ¦ b ¦ c ¦ d ¦ e ¦ f ¦ g",
		"It costs $5 or $6, $7-$8.\n\n9$ or 10$, and $a$ is $2$.":                             "a ¦ 2",
		"`$a$` ``$b` $`` <!-- $c$ --> ~~$d$~~ <code>$e$</code> `<!--` $f$ `-->`":              "f",
		"1. ```\n   $a$\n   ```\n\n$b$\n\n    $c$\n\n!!! note\n\n    $d$":                     "b ¦ d",
		"$$\na\n\nText $b$.\n\n$$\nc\n$$":                                                     "b ¦ c",
		"$$\na\n=\n    b\n+ c\n- d\n> e\n$$\n$f$":                                             "a = b + c - d > e ¦ f",
		"> $$\n> a\n> = b\n> $$":                                                              "a = b",
		`$a^\* \\{b\_1\\} &lt; c$ $\\log n\\,$ 5% $d$`:                                        `a^* \{b_1\} < c ¦ \log n ¦ d`,
		"$$\\begin{aligned} a &= b \\\\\\\\\n\n&= c \\\\\\\n&= d \\\\e &= f \\end{aligned}$$": "a = b = c = d ¦ e = f",
		"\\begin{align}\na &= b\n\\end{align}":                                                "a = b",
		"$$a = b$$\n\n$$+ c$$\n$$= d$$\n\n$e$ = $f$ - $g$ $-h$":                               "a = b + c = d ¦ e = f ¦ g ¦ -h",
		"$\\log\u00a0n$":                   `\log n`,
		"# On $a$\n\n| $b$ | $c$ |\n|-|-|": "a ¦ b ¦ c",
	}
}

func TestFormulas(t *testing.T) {
	for name, cases := range map[string]map[string]string{"a.tex": latexCases(), "a.md": markdownCases()} {
		for content, want := range cases {
			for _, lineBreak := range []string{"\n", "\r\n", "\r"} {
				assert.Equal(t, want, texts(read(t, name, strings.ReplaceAll(content, "\n", lineBreak))), "%s with %q", content, lineBreak)
			}
		}
	}
}

func TestEachSignKnowsItsLine(t *testing.T) {
	f := read(t, "a.tex", "Text\n\\begin{align}\n√a &= b \\\\ % one\n\n  &< c && \\text{if so}\\\\\n  &> d \\tag{why}\n\\end{align}").Formulas[0]
	var lines []int
	for _, sign := range "=<>" {
		lines = append(lines, f.Line(strings.IndexRune(f.Text, sign)))
	}
	assert.Equal(t, []int{3, 5, 6}, lines)
	assert.Equal(t, `\text{if so} why`, f.Aside)
	assert.True(t, f.Display)
}

func TestProse(t *testing.T) {
	for _, name := range []string{"a.tex", "a.md"} {
		d := read(t, name, "Other.\n\nAs $x \\to 0$,\nwe have\n\n$$a$$\n\nfor all of them.\n\nNext $b$")
		assert.Equal(t, `As $x \to 0$, we have`, d.Formulas[1].Before, name)
		assert.Equal(t, "for all of them.", d.Formulas[1].After, name)
		assert.Equal(t, d.Formulas[0].Paragraph, d.Formulas[1].Paragraph, name)
		assert.Less(t, d.Formulas[1].Paragraph, d.Formulas[2].Paragraph, name)
	}
}

func TestSectionsAndParts(t *testing.T) {
	place := func(f Formula) string { return fmt.Sprintf("%d %s %s", f.Section, f.Part, f.Environments) }
	assert.Equal(t, "1 1 [enumerate] ¦ 1 2.a [enumerate enumerate] ¦ 1 2.c [enumerate enumerate] ¦ 1 2.a [enumerate] ¦ 1 b [] ¦ 2 a [problem enumerate] ¦ 2 a [solution]",
		each(read(t, "a.tex", `\section{A}\begin{enumerate}\item $x$ \item \begin{enumerate}\item $x$ \item[(c)] $x$ \end{enumerate}

\noindent\textbf{(a)} $x$ \end{enumerate} \subsection*{Part B} $x$
\begin{problem}\begin{enumerate}[label=(\alph*)]\item $x$\end{enumerate}\end{problem}\begin{solution}
(a) $x$ \end{solution}`), place))
	assert.Equal(t, "1 a [quote] ¦ 1 b [quote] ¦ 1  [] ¦ 1 a [] ¦ 1 a [] ¦ 1 b [] ¦ 2 3 [] ¦ 2 4.a [] ¦ 3  []",
		each(read(t, "a.md", "# 1\n\n> **a.** $x$\n> b) $x$\n\n## Solution\n\ni.e. $x$\n\n**a.** $x$\n\n$x$\n\n### (b)\n\n$x$\n\n# 2\n\n3. $x$\n4. ( a ) $x$\n\n**Problem 3.** $x$"), place))
}

func TestComments(t *testing.T) {
	comments := func(f Formula) string { return strings.Join(f.Comments, "+") }
	assert.Equal(t, "above+beside ¦  ¦ row+all ¦ all",
		each(read(t, "a.tex", "% above\n$a$ % beside\n$b$\n%% all\n\\begin{gather}\nc = d \\\\ % row\ne = f\n\\end{gather}"), comments))
	assert.Equal(t, "above ¦ beside", each(read(t, "a.md", "<!-- above -->\n\n$$\na\n$$\n\n$b$ <!-- beside -->"), comments))
}

func TestDefinitions(t *testing.T) {
	folder := fstest.MapFS{
		"macros.tex":   {Data: []byte("% \\def\\old{}\n\\def\\a{1}\\input macros \\input{sub/more.tex}")},
		"sub/more.tex": {Data: []byte(`\let\b=\a`)},
		"own.sty":      {Data: []byte(`\newif\ifx \DeclarePairedDelimiter\c{\lceil}{\rceil}`)},
		"chapter.tex":  {Data: []byte(`$x$`)},
	}
	const content = "\\usepackage[x]{amsmath, own}\\input{./macros}\n\\input{../up}\\input{/abs}\n$y$ \\renewcommand*{\\a} [1] {#1}\\include{chapter}"
	d, err := Read("a.tex", strings.NewReader(content), Options{Folder: folder})
	require.NoError(t, err)
	assert.Equal(t, []Definition{
		{`\DeclarePairedDelimiter\c{\lceil}{\rceil}`, 0},
		{`\def\a{1}`, 0},
		{`\let\b=\a`, 0},
		{`\renewcommand*{\a} [1] {#1}`, 1},
	}, d.Definitions)
	assert.Regexp(t, `^\[\{2 .*up.tex.*folder\} \{2 .*abs.tex.*folder\} \{3 only the macros of "chapter.tex".*\}\]$`, fmt.Sprint(d.Warnings))

	d = read(t, "a.md", "$\\newcommand{\\e}{\\varepsilon}$\n\n$$\\def\\f{1} \\e$$")
	assert.Equal(t, `\e`, texts(d))
	assert.Equal(t, []Definition{{`\newcommand{\e}{\varepsilon}`, 0}, {`\def\f{1}`, 0}}, d.Definitions)
}

func TestAFormulaThatIsNotClosedIsReported(t *testing.T) {
	assert.Equal(t, []Warning{{2, "a $ is not closed, so its formula is not read"}}, read(t, "a.md", "$5\nand $n = 1").Warnings)
	assert.Len(t, read(t, "a.tex", strings.Repeat("\\[ a\n\n", 200)).Warnings, maxWarnings+1)
}

func TestLimits(t *testing.T) {
	for want, content := range map[string]string{
		"limit of 200000 formulas": strings.Repeat("$a$\n\n", maxFormulas+1),
		"never closed":             strings.Repeat(`\[`, 1e5),
		"this is a PDF":            "%PDF-1.5",
		"--encoding":               "\xe9",
	} {
		_, err := Read("a.tex", strings.NewReader(content), Options{})
		assert.ErrorContains(t, err, want)
	}
}

// FuzzRead holds that any text is read or refused, and that each byte of a formula is on the line that it claims.
func FuzzRead(f *testing.F) {
	for content := range latexCases() {
		f.Add(content, true)
	}
	for content := range markdownCases() {
		f.Add(content, false)
	}
	f.Add("\\input{a}\\section{x}\\begin{enumerate}[a]\\item[(b)] % c\n(a) $x$\\end{enumerate}", true)
	f.Fuzz(func(t *testing.T, content string, latex bool) {
		name := map[bool]string{true: "a.tex", false: "a.md"}[latex]
		d, err := Read(name, strings.NewReader(content), Options{Folder: fstest.MapFS{"a.tex": {Data: []byte(content)}}})
		if err != nil {
			return
		}
		text, err := source.Decode([]byte(content), "")
		require.NoError(t, err)
		text = strings.ReplaceAll(text, "\u00a0", " ")
		lines := append(source.IndexLines(text), len(text))
		for _, formula := range d.Formulas {
			require.Len(t, formula.lines, len(formula.Text))
			require.NotEmpty(t, formula.Text)
			for i, c := range []byte(formula.Text) {
				if line := formula.Line(i); c != ' ' && c != '<' && c != '>' {
					require.GreaterOrEqual(t, strings.IndexByte(text[lines[line-1]:lines[line]], c), 0)
				}
			}
		}
	})
}

// BenchmarkRead reads 10,000 lines.
func BenchmarkRead(b *testing.B) {
	content := strings.Repeat("(a) Since $f(n) = n \\log n$ and $g(n) = n^2$, the claim follows, for we have\n"+
		"\\begin{align}\nf(n) &= \\sum_{k=1}^n \\log n \\\\\n&\\le n^2 \\\\\n&= O(g(n)).\n\\end{align}\nas $n \\to \\infty$.\n\nMore text.\n\n", 1000)
	for _, name := range []string{"a.tex", "a.md"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				read(b, name, content)
			}
		})
	}
}
