package ask

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
)

// otherReading is a question as it would stand under the second reading of one note.
type otherReading struct {
	*Checker
	src Input
}

// otherReadings yields each note that offers a second reading, of the input or of a setting.
func (c *Checker) otherReadings(src Input, notes []Note) iter.Seq2[*Note, otherReading] {
	return func(yield func(*Note, otherReading) bool) {
		for i := range notes {
			if other, ok := c.reread(src, &notes[i]); ok && !yield(&notes[i], other) {
				return
			}
		}
	}
}

func (c *Checker) reread(src Input, note *Note) (other otherReading, ok bool) {
	if note.Other != nil {
		src.Expr = cmp.Or(note.whole, note.Other)
		return otherReading{c, src}, true
	}
	if note.redefines == "" || note.value == nil {
		return otherReading{}, false
	}
	redefined := *c
	redefined.written = maps.Clone(c.written)
	redefined.written[note.redefines] = note.value
	var err error
	redefined.values, err = redefined.written.expanded(c.size())
	return otherReading{&redefined, src}, err == nil
}

func (n *Note) changes(outcome string) {
	n.ChangesVerdict = true
	n.Text = words.Sentence(n.Text) + " Read that way, " + outcome
}

// contrastVerdicts records the verdict under the second reading, and speaks up if it differs.
func (n *Note) contrastVerdicts(ctx context.Context, first, second *CheckReport) {
	n.Verdict = second.Verdict
	switch {
	case second.Verdict == Undecided:
	case second.Verdict != first.Verdict:
		n.changes("the verdict changes to " + strings.ToUpper(string(second.Verdict)))
	case len(second.Cases) > 0 && len(first.Cases) > 0:
		if same, _ := asymptotic.Equivalent(ctx, first.Condition(), second.Condition(), first.question.opts); same == asymptotic.False {
			n.changes("the verdict changes to YES exactly when " + second.Condition().Unicode())
		}
	}
}

func (r *Reading) notes() []Note { return r.Notes }

// answerEachReading answers the first reading, and speaks up wherever a second one has another
// answer. Tell puts an answer into a clause, which is empty if it is undecided.
func answerEachReading[R interface{ notes() []Note }](ctx context.Context, c *Checker, src Input, tell func(R) string, ask func(*Checker, Input) (R, error)) (R, error) {
	var none R
	report, err := ask(c, src)
	if err != nil {
		return none, err
	}
	for note, other := range c.otherReadings(src, report.notes()) {
		first := tell(report)
		if first == "" {
			break
		}
		if second, err := ask(other.Checker, other.src); err == nil && tell(second) != "" && tell(second) != first {
			note.changes(tell(second))
		}
	}
	if err := ctx.Err(); err != nil {
		return none, err
	}
	return report, nil
}

func tellCondition(r *SolveReport) string {
	if r.Kind == Unsolved {
		return ""
	}
	return "the answer changes to " + r.Format((*expr.Expr).Unicode)
}

func tellLimit(r *LimitReport) string {
	if r.Kind == asymptotic.Finite && r.Value != nil {
		return "the limit is " + r.Value.Unicode()
	}
	return map[asymptotic.Kind]string{
		asymptotic.Zero:          "the limit is 0",
		asymptotic.PlusInfinity:  "the limit is ∞",
		asymptotic.MinusInfinity: "the limit is −∞",
		asymptotic.NoLimit:       "there is no limit",
		asymptotic.Depends:       "the limit depends on what is left open",
	}[r.Kind]
}

func tellGrowth(r *CompareReport) string {
	return map[asymptotic.Relation]string{
		asymptotic.LittleO:         "F = o(G)",
		asymptotic.Theta:           "F = Θ(G)",
		asymptotic.LittleOmega:     "F = ω(G)",
		asymptotic.BigO:            "F = O(G)",
		asymptotic.BigOmega:        "F = Ω(G)",
		asymptotic.Incomparable:    "F and G are incomparable",
		asymptotic.RelationDepends: "the answer depends on what is left open",
	}[r.Relation]
}

func tellGap(r *GapReport) string {
	gaps := make([]string, len(r.Points))
	for i, point := range r.Points {
		gaps[i] = point.Gap.String()
	}
	return "the gap is " + words.List(gaps)
}

func tellSamples(r *SamplesReport) string {
	if r.N == string(Undecided) {
		return ""
	}
	return "the answer changes to " + r.N
}

func tellValue(r *EvalReport) string { return "the value is " + r.Value.String() }
