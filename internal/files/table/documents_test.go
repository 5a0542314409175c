package table

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

type documentCase struct{ name, content, want, warning string }

func (c documentCase) run(t *testing.T, file string) {
	t.Run(c.name, func(t *testing.T) {
		for _, lineBreak := range []string{"\n", "\r\n", "\r"} {
			read := read(t, file, strings.ReplaceAll(c.content, "\n", lineBreak))
			assert.Equal(t, c.want, dump(read))
			assert.Equal(t, c.warning, strings.Join(read.Warnings, "\n"))
		}
	})
}

func markdownCases() []documentCase {
	const head, header = "| rate | answer |\n|-|-|\n", "1: rate¦answer\n"
	return []documentCase{
		{"subheading", head + "**Part B**\n| a | b |", header + "3: Part B\n4: a¦b", ""},
		{"heading", head + "| a | b |\n\n## Part B\n\n| c | d |\n\nSo |x| is small.", header + "3: a¦b\n7: c¦d\n\n9: So¦x¦is small.", ""},
		{"another table", head + "| a | b |\nRooms\n| c | d |\n|-|-|", header + "3: a¦b\n4: Rooms\n\n5: c¦d", ""},
		{"a rule under each row", head + "| a | b |\n|-|-|\n| c | d |\n|-|-|", header + "3: a¦b\n5: c¦d", ""},
		{"fence in a list", "1. ```\n   a | b\n   ```\n\n" + head, "5: rate¦answer", ""},
		{"table in a list", "1. | rate | answer |\n   |-|-|\n   | a | b |", header + "3: a¦b", ""},
		{"indented in a note", "!!! note\n\n    | rate | answer |\n    |-|-|", "3: rate¦answer", ""},
		{"comment mark in code", "Type `<!--`.\n\n" + head + "\nAnd `-->`.", "3: rate¦answer", ""},
		{"commented out", "<!--\n\n" + head + "\n-->", "", ""},
		{"brackets", head + `| \[√n + 1\]/n² | \(n+1\)/n |` + "\n" + `| \[\frac1n\] | \\(\\log n\\) |` + "\n" + `| n^-1^/2 | \[0, 1\] |`,
			header + "3: [√n + 1]/n²¦(n+1)/n\n4: \\frac1n¦\\log n\n5: n^(-1)/2¦[0, 1]", ""},
		{"struck", head + "| ~~a~~ | ~~b~~ |\n| c | <del>d</del> e |", header + "4: c¦e", "lines 3, 4: " + struckText},
		{"entities", head + `| &alpha; &lt; \{1\} | &#8730;n &c |`, header + `3: α < \{1\}¦√n &c`, ""},
		{"HTML", "`<table>`\n\n<TABLE><tr><td>a</td></tr></TABLE>", "", "line 3: " + htmlTable},
		{"simple", "  rate     answer\n  -------- ------\n  |a|/√n   no\n  1/n\n\n  : Caption", header + "3: |a|/√n¦no\n4: 1/n¦", ""},
		{"multiline", "--------------\nthe     answer\nrate\n------- ------\nlog n   no\n/ n\n\n1/n     yes\n--------------\n\nText",
			"2: the rate¦answer\n5: log n / n¦no\n8: 1/n¦yes", ""},
		{"grid", "+------+--------+\n| rate | answer |\n+======+========+\n| 1/n  | yes    |\n| + 1  |        |\n+------+--------+\n| n    | no     |\n+------+--------+",
			"2: rate¦answer\n4: 1/n + 1¦yes\n7: n¦no", ""},
		{"dividers", "--- ---\n\n" + head + "\n--- ---\n" + head, "3: rate¦answer\n\n7: rate¦answer", ""},
		{"framed", "+---+---+\n| a | b |\n+---+---+\n| c | d |\n| e | f |\n+---+---+", "2: a¦b\n4: c¦d\n5: e¦f", ""},
	}
}

func TestNoRowOfMarkdownIsLost(t *testing.T) {
	for _, c := range markdownCases() {
		c.run(t, "a.md")
	}
}

func latexCases() []documentCase {
	table := func(rows string) string { return `\begin{tabular}{lll}` + rows + `\end{tabular}` }
	return []documentCase{
		{"let", `\let\ifdraft\iffalse` + table("a") + `\ifdraft D\fi` + table("b"), "1: a\n\n1: b", ""},
		{"nested conditionals", `\iffalse \ifx ab \fi $a \iff b$` + table("a") + `\else` + table("b") + `\fi`, "1: b", ""},
		{"zero", `\if0 ` + table("a") + `\fi \if0\blind` + table("b") + `\fi`, "1: b", ""},
		{"hiding macros", `\def\hide{\iffalse}` + table("a") + `\def\show{\fi}`, "1: a", ""},
		{"verbatim", `\verb|%| \url{a%20b}` + table("a") + `\verb+\begin{tabular}+`, "1: a", ""},
		{"environment", `\newenvironment{key}{\begin{tabular}{ll}}{\end{tabular}}` + table("a"), "1: a", ""},
		{"across", table(`a & \multicolumn{2}{c}{b} \\ \multicolumn{2}{c}{c} & d \\ e & \multicolumn{2}{c}{answer}`), "1: a¦b¦b\n1: c¦¦d\n1: e¦answer¦", ""},
		{"down and up", table(`\multirow[t]{2}{=}[1ex]{a} & \\ & \multirow{-2}*{b} \\ & c`), "1: a¦b\n1: a¦b\n1: ¦c", ""},
		{"tabu", `\begin{tabu} to 0.8\linewidth {X[l]X} a & b \end{tabu}`, "1: a¦b", ""},
		{"nicematrix", `\begin{NiceTabular}{ll}[hvlines] \CodeBefore \rowcolor{red}{1} \Body a & \Block{2-2}{b} & \\ \Hline c & & \CodeAfter x \end{NiceTabular}`,
			"1: a¦b¦b\n1: c¦b¦b", ""},
		{"tabularray", `\begin{tblr}{ll} a & \SetCell[r=2]{c} b \\ c & \end{tblr}`, "1: a¦b\n1: c¦b", ""},
		{"exam class", table(`\fillin[{[0,1]}][1in] & \fillin & \ifprintanswers a\else\hspace{1cm}\fi`), "1: [0,1]¦¦a", ""},
		{"pandoc", table("\\begin{minipage}[b]{\\linewidth}\\raggedright\na\\\\ b\\strut\n\\end{minipage} & {[}n\\^{}2{]} \\textless{} n\\textsuperscript{3}"),
			"1: a  b¦[n^2] < n^{3}", ""},
		{"cases", table(`$\begin{cases} 1 & a \\ 2 & b \end{cases}$ & c`), `1: \begin{cases} 1 & a   2 & b \end{cases}¦c`, ""},
		{"macros", `\newcommand{\root}[1][n]{\sqrt{#1}}\def\ans#1{\fillin[#1]}` + table(`$1/\root$ & \ans{no}`), `1: 1/\sqrt{n}¦no`, ""},
		{"row macro", `\newcommand{\row}[2]{$#1$ & #2 \\ \hline}` + table("\\row{a}{b}\n\\row{c}{d}\ne & f"), "1: a¦b\n2: c¦d\n3: e¦f", ""},
		{"macro for solutions", `\ifsolutions\def\a#1{#1}\else\def\a#1{}\fi` + table(`b & \a{c}`), "1: b¦c", ""},
		{"struck", table(`a & \sout{b} c`), "1: a¦c", "line 1: " + struckText},
	}
}

func TestAMacroThatCallsItselfSpoilsOnlyItsCell(t *testing.T) {
	row := read(t, "a.tex", `\def\a{x\a}\begin{tabular}{ll} \a & b \end{tabular}`).Tables[0].Rows[0]
	assert.ErrorContains(t, row.Cell(0).Damage(), "calls itself")
	assert.NoError(t, row.Cell(1).Damage())
}

func TestNoRowOfLaTeXIsLost(t *testing.T) {
	for _, c := range latexCases() {
		c.run(t, "a.tex")
	}
}
