package exam

import (
	"fmt"
	"strings"
)

// latexPreamble needs only packages that every LaTeX distribution has. A page never breaks inside
// a block, which is a part with its room for working, and with the heading if it is the first.
const latexPreamble = `\documentclass[11pt,a4paper]{article}
\usepackage[margin=2.2cm]{geometry}
\usepackage{amsmath,amssymb}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.6em}
\newenvironment{block}{\par\begin{minipage}{\linewidth}\setlength{\parskip}{0.5em}\linespread{1.1}\selectfont
  \setlength{\emergencystretch}{3em}}{\end{minipage}\par\medskip}
\newcommand{\task}[2]{\vspace*{1em}{\large\bfseries #1}\hfill #2\par}
\begin{document}
`

func (e *Exam) latex(solved bool) string {
	var b strings.Builder
	subtitle := `Name: \rule{7cm}{0.4pt}`
	if solved {
		subtitle = e.origin()
	}
	fmt.Fprintf(&b, "%s{\\LARGE\\bfseries %s}\n\n\\medskip %s\\hfill %s in all\n", latexPreamble, escapeLaTeX(e.title()), subtitle, pointsOf(e.parts()...))
	if e.preamble != nil {
		fmt.Fprintf(&b, "\n%s\n\\[ %s \\]\n", e.preamble.latex(), e.bound.latex)
	}
	for _, t := range e.tasks {
		fmt.Fprintf(&b, "\n\\begin{block}\n\\task{%s}{%s}\n%s\n\n", escapeLaTeX(t.heading()), pointsOf(t.parts...), t.intro.latex())
		if t.ticked {
			t.latexTable(&b, solved)
		} else {
			t.latexList(&b, solved)
		}
		b.WriteString("\\end{block}\n")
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
			rest = `\textbf{` + p.answer + `} & ` + p.Working.latex()
		}
		fmt.Fprintf(b, "%s & %s & %s \\\\\n", p.mark(), p.Prompt.latex(), rest)
	}
	b.WriteString("\\end{tabular}\n")
}

func (t task) latexList(b *strings.Builder, solved bool) {
	for i, p := range t.parts {
		if i > 0 {
			b.WriteString("\\end{block}\n\\begin{block}\n")
		}
		fmt.Fprintf(b, "\\begin{itemize}\n\\item[%s] %s", p.mark(), p.Prompt.latex())
		if p.letter != "" {
			fmt.Fprintf(b, " \\mbox{(%s)}", pointsOf(p))
		}
		if solved {
			fmt.Fprintf(b, "\n\n\\textbf{Answer:} %s. %s\n", p.Answer.latex(), p.Working.latex())
		} else {
			fmt.Fprintf(b, "\n\n\\vspace{%d\\baselineskip}\\hfill Answer: \\rule{4.5cm}{0.4pt}\n", p.linesForWorking())
		}
		b.WriteString("\\end{itemize}\n")
	}
}
