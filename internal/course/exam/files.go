package exam

import (
	"encoding/csv"
	"fmt"
	"strings"
)

// File is one file of an exam.
type File struct{ Name, Content string }

// Files returns the sheet and the solutions in Markdown and LaTeX, the Moodle quiz and the key.
func (e *Exam) Files() []File {
	return []File{
		{"sheet.md", e.markdown(false)}, {"solutions.md", e.markdown(true)},
		{"sheet.tex", e.latex(false)}, {"solutions.tex", e.latex(true)},
		{"moodle.xml", e.moodle()}, {"key.csv", e.key()},
	}
}

// key is all ASCII, which every spreadsheet opens alike.
func (e *Exam) key() string {
	records := [][]string{{"id", "ask", "rate", "answer", "n", "delta", "M", "points", "note"}}
	for _, t := range e.tasks {
		for _, p := range t.parts {
			r := p.row
			records = append(records, []string{p.id, string(r.Kind), r.Rate, p.keyAnswer(), r.N, r.delta, r.m, r.points, r.topic})
		}
	}
	var b strings.Builder
	_ = csv.NewWriter(&b).WriteAll(records) // a Builder never fails
	return b.String()
}

// letter is the last character of a part's id.
func (p Part) letter() string { return p.id[len(p.id)-1:] }

// origin stands on the solutions only: whoever knows the seed can draw them.
func (e *Exam) origin() string { return fmt.Sprintf("Solutions (seed %d)", e.seed) }

func (e *Exam) markdown(solved bool) string {
	var b strings.Builder
	subtitle := "Name: " + strings.Repeat(`\_`, 30)
	if solved {
		subtitle = e.origin()
	}
	fmt.Fprintf(&b, "# %s\n\n%s\n\n%s in all. %s\n\n$$%s$$\n", e.title(), subtitle, pointsOf(e.tasks...), e.preamble.typeset(), e.bound.latex)
	for i, t := range e.tasks {
		fmt.Fprintf(&b, "\n## %d. %s (%s)\n\n%s\n", i+1, t.title, pointsOf(t), t.intro.typeset())
		if t.ticked {
			t.markdownTable(&b, solved)
			continue
		}
		for _, p := range t.parts {
			fmt.Fprintf(&b, "\n**(%s)** %s (%s)\n", p.letter(), p.Prompt.typeset(), countPoints(p.row.points))
			if solved {
				fmt.Fprintf(&b, "\n> **Answer:** %s. %s\n", p.Answer.typeset(), p.Working.typeset())
			}
		}
	}
	return b.String()
}

func (t task) markdownTable(b *strings.Builder, solved bool) {
	if solved {
		b.WriteString("\n| Id | Rate | Answer | Why |\n|---|---|---|---|\n")
	} else {
		b.WriteString("\n| | Rate | Yes | No |\n|---|---|:-:|:-:|\n")
	}
	for _, p := range t.parts {
		if solved {
			fmt.Fprintf(b, "| (%s) | %s | **%s** | %s |\n", p.letter(), p.Prompt.typeset(), p.answer, p.Working.typeset())
		} else {
			fmt.Fprintf(b, "| (%s) | %s | ☐ | ☐ |\n", p.letter(), p.Prompt.typeset())
		}
	}
}
