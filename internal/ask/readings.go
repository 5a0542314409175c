package ask

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/ratecheck/ratecheck/internal/ask/words"
)

// maxSecondReadings bounds the second readings that are answered for a list of formulas.
const maxSecondReadings = 32

// A reporter is any report.
type reporter interface{ reading() *Reading }

func (r *Reading) reading() *Reading { return r }

// A contrast puts into a clause how the answer to a second reading differs from the first. The
// clause is empty if they agree, or if either is undecided.
type contrast[R any] func(note *Note, first, second R) string

// answerEachReading answers the first reading, and speaks up wherever a second one has another
// answer. Tell puts an answer into a clause, which is empty if it is undecided.
func answerEachReading[R reporter](ctx context.Context, c *Checker, src Input, tell func(R) string, ask func(*Checker, Input) (R, error)) (R, error) {
	return contrastReadings(ctx, c, src, ask, ask, func(_ *Note, first, second R) string {
		if tell(first) == "" || tell(first) == tell(second) {
			return ""
		}
		return tell(second)
	})
}

// answerOnce is answerEachReading for a report that has no answer to contrast.
func answerOnce[R reporter](ctx context.Context, c *Checker, src Input, ask func(*Checker, Input) (R, error)) (R, error) {
	return contrastReadings(ctx, c, src, ask, nil, nil)
}

// contrastReadings is the one way in for every question. It puts the statement's own settings in
// force, answers, and vets the rest of the statement. Again answers a second reading, and may do
// less than ask.
func contrastReadings[R reporter](ctx context.Context, outer *Checker, src Input, ask, again func(*Checker, Input) (R, error), differs contrast[R]) (R, error) {
	var none R
	c, err := outer.within(src.scope)
	if err != nil {
		return none, outer.blame(err, src.scope)
	}
	report, err := ask(c, src)
	if err != nil {
		return none, outer.blame(err, src.scope)
	}
	r := report.reading()
	change := func(note *Note, c *Checker, src Input) string {
		if again == nil {
			return ""
		}
		second, err := again(c, src)
		if err != nil {
			return ""
		}
		return differs(note, report, second)
	}
	for i := range r.Notes {
		if other, otherSrc, ok := c.reread(src, r.Notes[i]); ok {
			if outcome := change(&r.Notes[i], other, otherSrc); outcome != "" {
				r.Notes[i].ChangesVerdict = true
				r.Notes[i].Text = words.Sentence(r.Notes[i].Text) + " Read that way, " + outcome
				r.ambiguous = true
			}
		}
	}
	for _, rival := range c.rivals(src, report) {
		if outcome := change(new(Note), rival.checker, rival.src); outcome != "" {
			r.warn("%s, %s%s", rival.premise, outcome, rival.advice)
			r.ambiguous = r.ambiguous || rival.src.Expr != src.Expr
		}
	}
	c.reportScope(ctx, outer, src.scope, r)
	c.vetChain(ctx, src, r)
	if err := ctx.Err(); err != nil {
		return none, err
	}
	return report, nil
}

// reread returns the question as it would stand under the second reading of one note.
func (c *Checker) reread(src Input, note Note) (*Checker, Input, bool) {
	if note.Other != nil {
		src.Expr = cmp.Or(note.whole, note.Other)
		return c, src, true
	}
	if note.redefines == "" || note.value == nil {
		return nil, src, false
	}
	redefined := *c
	redefined.written = maps.Clone(c.written)
	redefined.written[note.redefines] = note.value
	var err error
	redefined.values, err = redefined.written.expanded(c.size())
	return &redefined, src, err == nil
}

// A rival is a reading that a convention rules out. It gets a word only if it changes the answer.
type rival struct {
	premise, advice string
	checker         *Checker
	src             Input
}

func (c *Checker) rivals(src Input, report reporter) []rival {
	var rivals []rival
	if src.binary != nil && baseMayMatter(src, report) {
		binary := src
		binary.Expr = src.binary
		rivals = append(rivals, rival{"log is natural here; to base 2", " (" + c.mention(logBaseFlag, "2") + ")", c, binary})
	}
	if r := report.reading(); r.Towards.Side > c.towards.Side && c.towards.Side == 0 {
		below := *c
		below.towards.Side = -1
		rivals = append(rivals, rival{words.Name(r.Var) + " comes to 0 from above, since names are positive; from below", "", &below, src})
	}
	if q := report.reading().question; q != nil && q.mayBeMeantReal() {
		continuous := *c
		continuous.premises.real = append(slices.Clip(c.premises.real), q.Var)
		rivals = append(rivals, rival{words.Name(q.Var) + " is an integer here; for real " + words.Name(q.Var), "", &continuous, src})
	}
	return rivals
}
