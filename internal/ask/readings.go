package ask

import (
	"cmp"
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/internal/ask/words"
)

// maxSecondReadings bounds the second readings that are answered for a list of formulas.
const maxSecondReadings = 32

// A reporter is any report.
type reporter interface {
	reading() *Reading
	// outcome words the answer as a clause about a second reading. It is empty if that is undecided.
	outcome() string
}

func (r *Reading) reading() *Reading { return r }

// outcome is empty for a report that has no answer to contrast.
func (r *Reading) outcome() string { return "" }

// answerEachReading is the one way in for every question. It puts the statement's own settings in
// force, answers, speaks up wherever a second reading has another answer, and vets the rest of the
// statement.
func answerEachReading[R reporter](ctx context.Context, outer *Checker, src Input, answer func(*question) (R, error)) (R, error) {
	var none R
	c, err := outer.within(src.scope)
	if err != nil {
		return none, outer.blame(err, src.scope)
	}
	q := c.question(ctx, src)
	report, err := answer(q)
	if err != nil {
		return none, outer.blame(err, src.scope)
	}
	if report.outcome() != "" {
		q.contrastReadings(report, func(second *question) (reporter, error) { return answer(second) })
	}
	q.reportScope(outer)
	q.vetChain()
	if err := ctx.Err(); err != nil {
		return none, err
	}
	*report.reading() = q.Reading
	return report, nil
}

func (q *question) contrastReadings(first reporter, answer func(*question) (reporter, error)) {
	change := func(other *question, note *Note) string {
		second, err := answer(other)
		switch check, isCheck := first.(*CheckReport); {
		case err != nil:
			return ""
		case isCheck:
			return q.contrastVerdicts(check, second.(*CheckReport), note)
		case second.outcome() == first.outcome():
			return ""
		}
		return second.outcome()
	}
	for i := range q.Notes {
		note := &q.Notes[i]
		if other := q.reread(*note); other != nil {
			if outcome := change(other, note); outcome != "" {
				note.Text = words.Sentence(note.Text) + " Read that way, " + outcome
				note.ChangesVerdict, q.ambiguous = true, true
			}
		}
	}
	for _, rival := range q.rivals(first) {
		if outcome := change(rival.question, new(Note)); outcome != "" {
			q.warn("%s, %s%s", rival.premise, outcome, rival.advice)
			q.ambiguous = q.ambiguous || rival.question.source.Expr != q.source.Expr
		}
	}
}

// again returns the question as it was before it was posed, for the caller to vary.
func (q *question) again() *question {
	own := *q.checker
	second := own.question(q.ctx, q.source)
	second.brief = true
	return second
}

// reread returns the question under the second reading of one note; nil if it has none.
func (q *question) reread(note Note) *question {
	if note.Other == nil && (note.redefines == "" || note.value == nil) {
		return nil
	}
	second := q.again()
	if note.Other != nil {
		second.source.Expr = cmp.Or(note.whole, note.Other)
	} else if second.checker.define(definitions{note.redefines: note.value}) != nil {
		return nil
	}
	return second
}

// A rival is a reading that a convention rules out. It gets a word only if it changes the answer.
type rival struct {
	premise, advice string
	question        *question
}

func (q *question) rivals(report reporter) []rival {
	var rivals []rival
	c := q.checker
	if q.source.binary != nil && q.baseMayMatter(report) {
		binary := q.again()
		binary.source.Expr = q.source.binary
		rivals = append(rivals, rival{"log is natural here; to base 2", " (" + c.mention(logBaseFlag, "2") + ")", binary})
	}
	if q.Towards.Side > c.towards.Side && c.towards.Side == 0 {
		below := q.again()
		below.checker.towards.Side = -1
		rivals = append(rivals, rival{words.Name(q.Var) + " comes to 0 from above, since names are positive; from below", "", below})
	}
	if q.mayBeMeantReal() {
		continuous := q.again()
		continuous.checker.premises.real = append(slices.Clip(c.premises.real), q.Var)
		rivals = append(rivals, rival{words.Name(q.Var) + " is an integer here; for real " + words.Name(q.Var), "", continuous})
	}
	return rivals
}
