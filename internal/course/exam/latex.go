package exam

import (
	"fmt"
	"strings"
)

// latexPreamble needs only packages that every LaTeX distribution has.
const latexPreamble = `\documentclass[11pt,a4paper]{article}
\usepackage[margin=2.2cm]{geometry}
\usepackage{amsmath,amssymb}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.6em}
\newenvironment{task}[2]{\par\bigskip\begin{minipage}{\linewidth}\setlength{\parskip}{0.5em}\linespread{1.1}\selectfont
  \setlength{\emergencystretch}{3em}{\large\bfseries #1}\hfill #2\par}{\end{minipage}\par}
\begin{document}
`

func (e *Exam) latex(solved bool) string {
	var b strings.Builder
	subtitle := `Name: \rule{7cm}{0.4pt}`
	if solved {
		subtitle = e.origin()
	}
	fmt.Fprintf(&b, "%s{\\LARGE\\bfseries %s}\n\n\\medskip %s\\hfill %s in all\n\n%s\n\\[ %s \\]\n",
		latexPreamble, e.title(), subtitle, pointsOf(e.tasks...), e.preamble.typeset(), e.bound.latex)
	for i, t := range e.tasks {
		fmt.Fprintf(&b, "\n\\begin{task}{%d. %s}{%s}\n%s\n\n", i+1, t.title, pointsOf(t), t.intro.typeset())
		if t.ticked {
			t.latexTable(&b, solved)
		} else {
			t.latexList(&b, solved)
		}
		b.WriteString("\\end{task}\n")
	}
	return b.String() + "\n\\end{document}\n"
}

func (t task) latexTable(b *strings.Builder, solved bool) {
	columns, header := "llcc", "& Rate & Yes & No"
	if solved {
		columns, header = "llcl", "Id & Rate & Answer & Why"
	}
	fmt.Fprintf(b, "\\everymath{\\displaystyle}\\renewcommand{\\arraystretch}{2.5}\n\\begin{tabular}{%s}\n%s \\\\ \\hline\n", columns, header)
	for _, p := range t.parts {
		rest := `$\square$ & $\square$`
		if solved {
			rest = `\textbf{` + p.answer + `} & ` + p.Working.typeset()
		}
		fmt.Fprintf(b, "(%s) & %s & %s \\\\\n", p.letter(), p.Prompt.typeset(), rest)
	}
	b.WriteString("\\end{tabular}\n")
}

func (t task) latexList(b *strings.Builder, solved bool) {
	b.WriteString("\\begin{itemize}\n")
	for _, p := range t.parts {
		fmt.Fprintf(b, "\\item[(%s)] %s \\mbox{(%s)}\n\n", p.letter(), p.Prompt.typeset(), countPoints(p.row.points))
		if solved {
			fmt.Fprintf(b, "\\textbf{Answer:} %s. %s\n", p.Answer.typeset(), p.Working.typeset())
		} else {
			b.WriteString("\\vspace{1.2em}\\hfill Answer: \\rule{4.5cm}{0.4pt}\n")
		}
	}
	b.WriteString("\\end{itemize}\n")
}
