package render

import (
	"slices"

	"github.com/ratecheck/ratecheck/stability"
)

// Worked adds the working to an answer, after its result.
func Worked(answer Answer, steps []stability.Step) Answer { return workedAnswer{answer, steps} }

type workedAnswer struct {
	Answer
	steps []stability.Step
}

func (a workedAnswer) Document() Document {
	d := a.Answer.Document()
	if len(a.steps) == 0 {
		return d
	}
	leads := func(b block) bool {
		p, ok := b.(paragraph)
		return ok && slices.Contains([]role{roleReading, roleNote, roleWarning, roleResult, roleYes, roleNo, roleDepends, roleUndecided}, p.role)
	}
	at := 0
	for at < len(d) && leads(d[at]) {
		at++
	}
	if at < len(d) {
		if t, ok := d[at].(table); ok && t.role == roleCases {
			at = slices.IndexFunc(append(slices.Clip(d), paragraph{role: roleAside}), func(b block) bool { p, ok := b.(paragraph); return ok && p.role == roleAside })
		}
	}
	return slices.Insert(d, at, block(working(a.steps)))
}

func working(steps []stability.Step) table {
	t := table{role: roleSteps}
	for _, step := range steps {
		t.addRow(phrase{{words: step.Claim, latex: step.LaTeX}}, step.Why)
	}
	return t
}
