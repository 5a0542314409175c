package exam

import (
	"fmt"
	"strings"
)

func (e *Exam) markdown(solved bool) string {
	var b strings.Builder
	subtitle := "Name: " + strings.Repeat(`\_`, 30)
	if solved {
		subtitle = e.origin()
	}
	fmt.Fprintf(&b, "# %s\n\n%s\n\n%s in all.", escapeMarkdown(e.title()), subtitle, pointsOf(e.parts()...))
	if e.preamble != nil {
		fmt.Fprintf(&b, " %s\n\n$$%s$$", e.preamble.markdown(), e.bound.latex)
	}
	for _, t := range e.tasks {
		fmt.Fprintf(&b, "\n\n## %s (%s)", escapeMarkdown(t.heading()), pointsOf(t.parts...))
		if t.intro != nil {
			b.WriteString("\n\n" + t.intro.markdown())
		}
		if t.ticked {
			t.markdownTable(&b, solved)
			continue
		}
		for _, p := range t.parts {
			p.markdown(&b, solved)
		}
	}
	return b.String() + "\n"
}

func (p Part) markdown(b *strings.Builder, solved bool) {
	if p.letter == "" {
		b.WriteString("\n\n" + p.Prompt.markdown())
	} else {
		fmt.Fprintf(b, "\n\n**%s** %s (%s)", p.mark(), p.Prompt.markdown(), pointsOf(p))
	}
	if solved {
		b.WriteString(strings.TrimRight(fmt.Sprintf("\n\n> **Answer:** %s. %s", p.Answer.markdown(), p.Working.markdown()), " "))
		return
	}
	fmt.Fprintf(b, "\n\n%sAnswer: %s", strings.Repeat("<br>", p.linesForWorking()), strings.Repeat(`\_`, 20))
}

func (t task) markdownTable(b *strings.Builder, solved bool) {
	if solved {
		b.WriteString("\n\n| Id | Rate | Answer | Why |\n|---|---|---|---|")
	} else {
		b.WriteString("\n\n| | Rate | Yes | No |\n|---|---|:-:|:-:|")
	}
	for _, p := range t.parts {
		if solved {
			fmt.Fprintf(b, "\n| %s | %s | **%s** | %s |", p.mark(), p.Prompt.cell(), p.answer, p.Working.cell())
		} else {
			fmt.Fprintf(b, "\n| %s | %s | ☐ | ☐ |", p.mark(), p.Prompt.cell())
		}
	}
}
