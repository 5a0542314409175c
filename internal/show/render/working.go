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
	leading := []role{roleReading, roleNote, roleWarning, roleResult, roleYes, roleNo, roleDepends, roleUndecided}
	at := 0
	for at < len(d) && slices.Contains(leading, roleOf(d[at])) {
		at++
	}
	if at < len(d) && roleOf(d[at]) == roleCases { // they are part of the result, with all that is said of them
		for at < len(d) && roleOf(d[at]) != roleAside {
			at++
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
