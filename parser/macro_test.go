package parser_test

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/parser"
)

const preamble = `
\documentclass{article}
\newcommand{\tilO}{\widetilde{O}}
\renewcommand{\l}{\left}  \renewcommand{\r}{\right}
\def\dimension{d}
\newcommand{\bigO}[1]{\mathcal{O}\!\left(#1\right)}
\newcommand*\e{\varepsilon}
\providecommand{\e}{e}
% \renewcommand{\dimension}{p}
\newcommand{\logb}[2][2]{%
  \log_{#1} #2}
\def\ratio#1#2{\frac{#1}{#2}}
\def\upto#1;{#1}
\let\oldsqrt\sqrt
\renewcommand{\sqrt}[1]{\oldsqrt{2#1}}
\let\size=\dimension
\DeclareMathOperator*{\plog}{polylog}
\DeclarePairedDelimiter\abs{\lvert}{\rvert}
\DeclarePairedDelimiterX{\up}[1]{\lceil}{\rceil}{#1}
\NewDocumentCommand{\power}{O{2} m}{{#2}^{#1}}
\newcommand{\samples}{\ensuremath{n}\xspace}
\newcommand{\both}{a+b}
\newcommand{\forever}{1+\forever}
\newcommand{\twice}[1]{\twice{#1#1}}
\iffalse \ifx\a\b \else \fi \def\dimension{7} \else \def\width{w} \fi
\begin{comment} \def\dimension{8} \end{comment}
\newenvironment{narrow}[1][x]{\def\dimension{9}}{}
\let\originalleft\left
\renewcommand{\left}{\mathopen{}\mathclose\bgroup\originalleft}
\let\oldabs\abs
\def\modulus{\@ifstar{\oldabs}{\oldabs*}}
\DeclarePairedDelimiterXPP\expo[1]{\exp}{(}{)}{}{#1}
\newcommand{\ord}[2][]{O_{#1}(#2)}
\def\rank{3}\edef\kept{\rank}\def\rank{5}
\newcommand{\broken}{\frac{1}{\foo}}
`

func macros() *parser.Macros {
	var m parser.Macros
	m.Read(preamble)
	return &m
}

func readWithMacros(text string) string {
	s, err := parser.ParseStatement(text, parser.Options{Macros: macros()})
	if err != nil {
		return err.Error()
	}
	reading, err := s.Formula()
	if err != nil {
		return err.Error()
	}
	return reading.Expr.String()
}

func TestMacros(t *testing.T) {
	for text, want := range map[string]string{
		`\tilO\l(\frac{\dimension}{n}\r)`: "Otilde(d/n)",
		`\bigO{\e^2}`:                     "O(epsilon^2)",
		`\logb{n} + \logb[3]{n}`:          "log(n)/log(2) + log(n)/log(3)",
		`\ratio1\size`:                    "1/d",
		`\sqrt n`:                         "sqrt(2*n)",
		`\plog n`:                         "log(n)^(O(1))",
		`\abs*{x} + \abs[\big]{y}`:        "abs(x) + abs(y)",
		`\up{n/2}`:                        "ceil(n/2)",
		`\power{n} + \power[3]{n}`:        "n^2 + n^3",
		`\log\samples`:                    "log(n)",
		`\frac\both\samples`:              "(a + b)/n",
		`\modulus{\width}`:                "abs(w)",
		`\expo*{n}`:                       "exp(n)",
		`\ord{n}`:                         "O(n)",
		`\kept/\rank`:                     "3/5",
		`2\both`:                          "2*a + b",
		`α + \broken`:                     `column 5: unknown command "\foo"; if it is a macro of your own, give its definition`,
		`\bigO{n + \bar}`:                 `column 1: an accent must stand on a single letter`,
		`\bigO{n + @}`:                    `column 11: "@" has no meaning in a formula`,
		`1/\ratio{1}`:                     `column 3: the macro "\ratio" is short of an argument`,
		`\upto n;`:                        `column 1: the macro "\upto" takes its arguments in a way that is not supported; write out what it stands for`,
		`n + \forever`:                    `column 5: the macro "\forever" grows too long: the limit is 200000 symbols; see whether it calls itself`,
		`\twice{n}`:                       `column 1: the macro "\twice" grows too long: the limit is 200000 symbols; see whether it calls itself`,
	} {
		assert.Equal(t, want, readWithMacros(text), text)
	}
}

func TestSpansShowMacrosAsTyped(t *testing.T) {
	s, err := parser.ParseStatement(`\e \le \bigO{\e^2} = \dimension`, parser.Options{Macros: macros()})
	require.NoError(t, err)
	var texts []string
	for _, m := range s.Parts[0].Members {
		texts = append(texts, m.Text)
	}
	assert.Equal(t, []string{`\e`, `\bigO{\e^2}`, `\dimension`}, texts)
}

func TestACopyKeepsItsMacros(t *testing.T) {
	later := *macros()
	earlier := later
	later.Read(`\renewcommand{\e}{e}`)
	for m, want := range map[*parser.Macros]string{&earlier: `\varepsilon`, &later: "e", nil: `\e`} {
		expanded, err := m.Expand(`\e`)
		require.NoError(t, err)
		assert.Equal(t, want, expanded)
	}
}

func FuzzMacros(f *testing.F) {
	for line := range strings.Lines(preamble) {
		f.Add(line, `\e \le \bigO{\ratio1\size}, \logb[3]{n} \abs*{x}\forever`)
	}
	f.Add(preamble, `\tilO\l(\frac\both\samples\r) = \power[3]{\sqrt n}`)
	f.Fuzz(func(t *testing.T, definitions, text string) {
		var m parser.Macros
		m.Read(definitions)
		_, err := m.Expand(text)
		if fault, ok := errors.AsType[*parser.Error](err); err != nil {
			require.True(t, ok)
			require.LessOrEqual(t, fault.Column, utf8.RuneCountInString(text))
		}
		requireStatement(t, text, parser.Options{Macros: &m})
	})
}
